"""JSON and JSON Lines, one record at a time."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

from corpora.readers import posts
from corpora.readers.sheets import Broken, Row, Sheet
from corpora.readers.text import Text, check_whole
from eventsite import limits
from eventsite.errors import Refusal

# Comments, a code fence, or the assignment that starts each file of an X archive.
PREAMBLE = re.compile(r"(?:\s*(?://|#|```).*\n)*\s*(?:window\.YTD[\w.]+ *= *)?")
START = re.compile(r'(\[\s*)*(\{\s*["}]|\[\s*"[^\n]*"\s*[,\]]|\[\s*\]\s*\Z)')
BETWEEN = re.compile(r"(?:[\s,\ufeff\0]+|(?://|```).*)*+")
LAST_COMMA = re.compile(r",\s*\}\s*\Z")
REMARK = re.compile(r"[\s\ufeff\0]*(//|#|```|\Z)")
# Where APIs and export tools put their list of records.
WRAPPERS = frozenset({"data", "statuses", "posts", "feed", "tweets", "items", "articles", "results", "records", "rows"})

parse = json.JSONDecoder(strict=False).raw_decode


def _start(head: str) -> int:
    return PREAMBLE.match(head).end()  # type: ignore[union-attr]


def looks_like_json(head: str) -> bool:
    return bool(START.match(head, _start(head)))


def sheet(text: Text) -> Sheet:
    head = text.head()
    first, *later = head[_start(head) :].split("\n")
    # In a value that is spread over lines, only the first object starts at the margin, unless they are in an array.
    opens_value = first.startswith("[") or first.rstrip().endswith(("{", "["))
    if not opens_value and (not later or any(line.startswith("{") for line in later)):
        return Sheet("JSON Lines", lambda: _by_line(text), encoding=text.encoding)
    return Sheet("JSON", lambda: enumerate(_by_value(text), 1), "record", encoding=text.encoding)


def parsed_sheet(values: list[Any]) -> Sheet:
    return Sheet("JSON", lambda: ((n, row) for n, value in enumerate(values, 1) for row in records(value)), "record")


def _by_line(text: Text) -> Iterator[Row]:
    for number, line in enumerate(text.lines(), 1):
        if not line.startswith("{") and REMARK.match(line):
            continue
        position = 0 if line.startswith("{") else _skip(line, 0)
        while position < len(line):
            try:
                value, position = parse(line, position)
            except (ValueError, RecursionError) as error:
                if comma := LAST_COMMA.search(line, len(line) - 20):
                    line = line[: comma.start()] + "}"
                    continue
                yield number, Broken(f"It is not valid JSON ({_fault(error)}).", line)
                break
            for record in records(value if number > 1 else _only_list(value)):
                yield number, record
            if position < len(line):
                position = _skip(line, position)


def _by_value(text: Text) -> Iterator[dict[str, Any] | Broken]:
    """The items of an array without holding it all, or values that follow one another."""
    blocks = text.blocks()
    buffer = next(blocks)
    position, lines, depth, ended = _start(buffer), 0, 0, False
    while (position := _skip(buffer, position)) < len(buffer) or not ended:
        if (bracket := buffer[position : position + 1]) == ("]" if depth else "["):
            position, depth = position + 1, bracket == "["
            continue
        try:
            value, end = parse(buffer, position)
        except (ValueError, RecursionError) as error:
            if ended or isinstance(error, RecursionError):
                line = lines + buffer.count("\n", 0, getattr(error, "pos", position)) + 1
                raise Refusal(f"Line {line} is not valid JSON ({_fault(error)}). Correct it.") from None
            lines += buffer.count("\n", 0, position)
            check_whole(len(buffer) - position, "A JSON value")
            more = list(islice(blocks, 1 + ((len(buffer) - position) >> 18)))  # Doubling keeps the parsing linear.
            buffer, position, ended = "".join([buffer[position:], *more]), 0, not more
        else:
            position = end
            yield from records(value if depth else _only_list(value))
    if depth:
        raise Refusal("The file ends inside a JSON array, so it was cut short. Save or download it again.")


def _skip(text: str, position: int) -> int:
    return BETWEEN.match(text, position).end()  # type: ignore[union-attr]


def _fault(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"{error.msg.removesuffix(' at')} at column {error.colno}"
    return "it is nested too deeply" if isinstance(error, RecursionError) else "a number is too long"


def _holds_records(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], dict)


def _only_list(value: Any) -> Any:
    """`{"anything": [records]}` as the whole file."""
    if isinstance(value, dict) and len(value) == 1 and _holds_records(inner := next(iter(value.values()))):
        return inner
    return value


def records(value: Any, depth: int = 0) -> Iterator[dict[str, Any] | Broken]:
    """The records in a value: itself, or what an API's response wraps."""
    if depth > limits.JSON_DEPTH:
        yield Broken(f"It is nested more than {limits.JSON_DEPTH} levels deep.", "")
    elif isinstance(value, list):
        for item in value:
            yield from records(item, depth + 1)
    elif isinstance(value, str):
        yield {"text": value}
    elif not isinstance(value, dict):
        yield Broken("It is not a JSON object.", str(value))
    elif WRAPPERS.isdisjoint(value) or (inner := _wrapped(value)) is None:
        yield value
    else:
        yield from records(posts.with_includes(inner, value.get("includes")), depth + 1)


def _wrapped(value: dict[str, Any]) -> Any:
    if any(isinstance(value.get(key), str) for key in ("text", "body", "content")):
        return None
    lists = (value[key] for key in sorted(WRAPPERS & value.keys()) if _holds_records(value[key]))
    return next(lists, value["data"] if posts.at(value, "data", "text") else None)
