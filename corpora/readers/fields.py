"""The fields of a record at any depth, each named by its path, such as `data.legacy.full_text`."""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from operator import methodcaller
from typing import Any

from corpora.readers.text import as_text
from eventsite import limits
from eventsite.text import plain

Path = tuple[str, ...]  # In a list, a step is a position from 0, or `key=value` for the first item that has it.
Getter = Callable[[Mapping[str, Any]], Any]

MOST_FIELDS = 2000  # Of one record. The shallowest come first.
LONGEST_PATH = 1000
PIECE_KEYS = ("text", "content", "value", "children", "runs")
INLINE_PIECES = frozenset({"plain", "bold", "italic", "link", "text_link", "mention", "hashtag", "code", "text"})


def at(value: Any, path: Path) -> Any:
    for step in path:
        if isinstance(value, dict):
            value = value.get(step)
        elif isinstance(value, list):
            value = _item(value, step)
        else:
            return None
    return value


def _item(items: list[Any], step: str) -> Any:
    if step.isdecimal():
        return items[int(step)] if int(step) < len(items) else None
    key, _, wanted = step.partition("=")
    return next((item for item in items if isinstance(item, dict) and item.get(key) == wanted), None)


def getter(paths: Sequence[Path]) -> Getter:
    """A function that gives a row's value at the first of these paths that has one."""
    if len(paths) == 1 and len(paths[0]) == 1:
        return methodcaller("get", paths[0][0])

    def first_value(row: Mapping[str, Any]) -> Any:
        for path in paths:
            if (value := at(row, path)) is not None and value != "":
                return value
        return None

    return first_value


def fields_of(record: Mapping[str, Any]) -> dict[str, Path]:
    """Each field's name and path. Of a list of objects, the first item stands for all."""
    found: dict[str, Path] = {}
    waiting: deque[tuple[Path, Mapping[str, Any]]] = deque([((), record)])
    while waiting and len(found) < MOST_FIELDS:
        parent, members = waiting.popleft()
        for key, value in members.items():
            if parent and len(key) + sum(map(len, parent)) > LONGEST_PATH:
                continue
            path = (*parent, key)
            if isinstance(value, dict) and "runs" not in value:
                if len(path) < limits.JSON_DEPTH:
                    waiting.append((path, value))
                continue
            found.setdefault(".".join(path), path)
            if isinstance(value, list) and value and isinstance(value[0], dict) and len(path) < limits.JSON_DEPTH:
                waiting.append(((*path, "0"), value[0]))
    return found


def whole_text(value: Any) -> str:
    """A text that may come in pieces: paragraphs, or runs of plain and styled words."""
    return plain(value if isinstance(value, str) else _joined(value, 0)).strip()


def _joined(value: Any, depth: int) -> str:
    if isinstance(value, str):
        return value
    if depth > limits.JSON_DEPTH:
        return ""
    if isinstance(value, dict):
        return _joined(next((value[key] for key in PIECE_KEYS if value.get(key)), ""), depth + 1)
    if not isinstance(value, list):
        return as_text(value)
    texts = [_joined(piece, depth + 1) for piece in value]
    styles = {str(piece.get("type")) for piece in value if isinstance(piece, dict)}
    mixed = bool(styles) and any(isinstance(piece, str) for piece in value)
    spaced = any(text.startswith(" ") or text.endswith(" ") for text in texts) and "paragraph" not in styles
    if mixed or spaced or (styles & INLINE_PIECES and styles != {"text"}):
        return "".join(texts)
    return "\n".join(map(str.strip, texts))
