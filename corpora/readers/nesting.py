"""The records inside a JSON value, however it wraps or arranges them."""

import re
from collections import deque
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice
from typing import Any, NamedTuple

from corpora.readers.columns import Schema, simplified
from corpora.readers.fields import Path
from corpora.readers.names import ASIDES, SUMMARY, TITLE
from corpora.readers.options import NO_COLUMN
from corpora.readers.responses import api_error, join_includes
from corpora.readers.shapes import sign_keys
from corpora.readers.sheets import Broken
from eventsite import limits

# Where APIs and export tools usually put their list of records.
WRAPPERS = frozenset(
    "data statuses posts feed tweets items articles results records rows entries messages list docs hits".split()  # noqa: SIM905
)
# A response or a feed has these too, so they do not show that an object is a document.
WEAK_NAMES = frozenset(map(simplified, f"message {SUMMARY} {TITLE}".split()))
IN_PIECES = frozenset({"text", "content", "body", "paragraphs", "正文", "内容"})
CONTAINERS = frozenset({list, dict})
JUDGED = 50  # Objects at one path.
MOST_PATHS = 2000
DIGIT = re.compile(r"\d")


class Place(NamedTuple):
    """The objects at one path, where lists are passed through."""

    path: Path
    listed: Path | None  # The part of the path up to its last list: where the records are.
    objects: list[dict[str, Any]]


class Finder:
    """Finds the records in each value of one file, and remembers which lists it saw."""

    def __init__(self, schema: Schema, records_path: str = "") -> None:
        self.schema, self.named = schema, records_path
        self.lists: dict[str, bool] = {}  # By path, whether it was read.
        self.passed_over: list[str] = []
        self._searches = records_path in ("", NO_COLUMN)
        self._likeliest = "text" if schema.needed else ""
        self._text_keys = lru_cache(maxsize=1024)(self._find_text_keys)

    def records(self, value: Any, alone: bool = False, depth: int = 0) -> Iterator[dict[str, Any] | Broken]:
        """`alone` says that the value is the whole file, and so less likely to be a record itself."""
        if depth > limits.JSON_DEPTH:
            yield Broken(f"It is nested more than {limits.JSON_DEPTH} levels deep.", "")
        elif isinstance(value, list):
            for item in value:
                yield from self.records(item, depth=depth + 1)
        elif isinstance(value, str):
            yield {"text": value}
        elif not isinstance(value, dict):
            yield Broken("It is not a JSON object.", str(value))
        elif self.is_record(value):
            yield value
        elif self._searches and CONTAINERS.isdisjoint(map(type, value.values())) and not alone:
            yield api_error(value) or value
        else:
            yield from self._unwrapped(value, alone, depth)

    def is_record(self, value: dict[str, Any]) -> bool:
        """The quick test that most records pass. Nothing does if the user has said where they are."""
        return self._searches and (isinstance(value.get(self._likeliest), str) or self._has_text(value))

    def _find_text_keys(self, keys: tuple[str, ...]) -> list[str]:
        return [key for key in keys if simplified(key) not in WEAK_NAMES and "text" in self.schema.match([key])]

    def _has_text(self, value: dict[str, Any]) -> bool:
        if not self.schema.needed:  # In a table of other things than documents, any known field makes a record.
            wraps = any(_holds_objects(value[key]) for key in value if key in WRAPPERS or len(value) == 1)
            return not wraps and self.schema.score(value) > 0
        for key in self._text_keys(tuple(value)):
            text = value[key]
            if isinstance(text, str) or (text is None and key in IN_PIECES) or self._is_in_pieces(key, text, value):
                return True
        return False

    def _is_in_pieces(self, key: str, text: Any, holder: dict[str, Any]) -> bool:
        """A list may be one text's pieces, several records, or a column of a table."""
        if isinstance(text, dict):
            return "runs" in text
        if not isinstance(text, list) or key not in IN_PIECES or _as_columns(holder):
            return False
        return all(self.schema.score(piece) <= 1 for piece in text[:JUDGED] if isinstance(piece, dict))

    def _unwrapped(self, value: dict[str, Any], alone: bool, depth: int) -> Iterator[dict[str, Any] | Broken]:
        join_includes(value)
        if self.named and self.named != NO_COLUMN:
            path = tuple(filter(None, re.split(r"\.|\[\*?\]", self.named.removeprefix("$"))))
            found = list(_walk(value, (self.named,) if self.named in value else path))
            self._note(list(_places(value)), [path] if found else [])
            for item in found:
                yield from Finder(self.schema, NO_COLUMN).records(item, depth=depth + 1)
        elif not self.named and (rows := self._table(value, alone)) is not None:
            yield from rows
        elif not self.named and (paths := self._paths(value, alone)):
            for item in chain.from_iterable(_walk(value, path) for path in paths):
                yield from self._listed(item, depth + 1)
        elif error := api_error(value):
            yield error
        elif not any(value.get(key) == [] for key in WRAPPERS) or self.schema.score(value):  # Not an empty page.
            yield value

    def _listed(self, item: Any, depth: int) -> Iterator[dict[str, Any] | Broken]:
        """An item of the list of records, and the replies that a thread nests in it."""
        if not isinstance(item, dict) or depth > limits.JSON_DEPTH:
            yield from self.records(item, depth=depth)
            return
        yield item
        post = item["data"] if isinstance(item.get("data"), dict) else item
        for reply in _walk(post.get("replies"), ("data", "children")):
            yield from self._listed(reply, depth + 1)

    def _table(self, value: dict[str, Any], alone: bool) -> Iterator[dict[str, Any]] | None:
        """The rows of pandas's layouts by column, split, and of a series."""
        names, rows = value.get("columns"), value.get("data")
        if isinstance(names, list) and isinstance(rows, list) and all(isinstance(row, list) for row in rows):
            labels = value["index"] if isinstance(value.get("index"), list) else []
            records = (dict(zip(map(str, names), row, strict=False)) for row in rows)
            return (_labelled(*pair) for pair in zip(chain(labels, [""] * len(rows)), records, strict=False))
        if not alone:
            return None
        if value and all(key.isdecimal() and isinstance(text, str) for key, text in value.items()):
            return (_labelled(label, {"text": text}) for label, text in value.items())
        if not (columns := _as_columns(value)):
            return None
        if len(columns) == 1 and not self.schema.score(columns) and _lists_texts(value, next(iter(value)), alone):
            return None
        labels = list(next(iter(columns.values())))
        if self.schema.score(label for label in labels[:JUDGED] if isinstance(label, str)):
            return None  # These are records by their ids.
        return (_labelled(label, {name: cells[label] for name, cells in columns.items()}) for label in labels)

    def _paths(self, value: dict[str, Any], alone: bool) -> list[Path]:
        """The list that most looks like documents, with any beside it that have the same fields."""
        places = list(_places(value, stop=self._is_document))
        best = max(places, key=self._likeness)
        if not self._likeness(best)[0]:  # No usual names: the longest list, where a list is to be expected.
            lists = [
                place for place in places if place.path == place.listed and (alone or WRAPPERS & {*place.path[:1]})
            ]
            best = max(lists, key=lambda place: len(place.objects), default=best)
            if best.listed is None:
                texts: list[Path] = [(key,) for key in value if _lists_texts(value, key, alone)]
                return texts[:1]
        if best.listed is None:
            return []
        own_fields = self.schema.match(value)
        if not alone and "time" in own_fields and len(own_fields) > 1 and WRAPPERS.isdisjoint(best.listed):
            self._note(places, [])
            return []  # One of many dated things is a document, whatever it lists.
        siblings = [place for place in places if len(place.path) == len(best.path) and _keys(place) == _keys(best)]
        paths = list(dict.fromkeys(place.listed for place in siblings if place.listed is not None))
        self._note(places, paths)
        return paths

    def _is_document(self, value: dict[str, Any]) -> bool:
        return self._has_text(value) or any(keys <= value.keys() for keys in sign_keys())

    def _likeness(self, place: Place) -> tuple[int, int]:
        """The fields that the objects name, with credit for a known shape and for a usual place; then their number."""
        if not ASIDES.isdisjoint(place.path):
            return 0, 0
        names = {key for item in place.objects for key, inner in item.items() if not _holds_objects(inner)}
        fields = self.schema.score(names)
        if any(map(self._is_document, place.objects)):
            fields = max(fields, 1) + 2
        if fields and place.listed and not WRAPPERS.isdisjoint(place.listed):
            fields += 2
        return fields, len(place.objects)

    def _note(self, places: list[Place], read: list[Path]) -> None:
        for place in places:
            name = ".".join(place.path)
            if place.path == place.listed and name not in self.lists and len(self.lists) < JUDGED:
                self.lists[name] = place.path in read
                is_within = any(place.path[: len(path)] == path for path in read)
                is_included = place.path[:1] in (("includes",), ("errors",))
                if not is_within and not is_included and any(map(self._has_text, place.objects)):
                    self.passed_over.append(name)


def _keys(place: Place) -> set[str]:
    return set(place.objects[0]) if ASIDES.isdisjoint(place.path) else set()


def _holds_objects(value: Any) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and bool(value) and isinstance(value[0], dict))


def _lists_texts(value: dict[str, Any], key: str, alone: bool) -> bool:
    texts = value[key]
    is_expected = key in WRAPPERS or (alone and len(value) == 1)
    return is_expected and isinstance(texts, list) and bool(texts) and all(isinstance(text, str) for text in texts)


def _as_columns(value: dict[str, Any]) -> dict[str, dict[Any, Any]]:
    """Each column's cells by their labels, if all members are lists of one length or objects with the same keys."""
    if not all(isinstance(cells, list | dict) for cells in value.values()) or all(map(DIGIT.search, value)):
        return {}
    if any(isinstance(cells, list) for cells in value.values()) and all(map(_holds_objects, value.values())):
        return {}
    columns = {name: cells if isinstance(cells, dict) else dict(enumerate(cells)) for name, cells in value.items()}
    first, *others = columns.values()
    if not others and (_is_keyed(first) or not all(DIGIT.search(str(label)) for label in first)):
        return {}
    return columns if first and all(cells.keys() == first.keys() for cells in others) else {}


def _labelled(label: Any, record: dict[str, Any]) -> dict[str, Any]:
    """A record with its key or pandas index, which may be its id or its time."""
    label = str(label)
    if label.isdecimal() and len(label) < 13:  # Only a row's number.
        return record
    name = "index" if not label.isdecimal() else "timestamp" if len(label) == 13 else "id"
    return {name: label} | record if label else record


def _is_keyed(value: dict[Any, Any]) -> bool:
    """Whether an object is a list in all but form: records under their ids or numbers."""
    first = list(islice(value.items(), JUDGED))
    if not first or not all(isinstance(record, dict) for _, record in first):
        return False
    alike = len(first) > 2 and all(record.keys() == first[0][1].keys() for _, record in first)
    return alike or all(DIGIT.search(str(key)) for key, _ in first)


def _items(value: Any) -> Iterator[Any] | None:
    """What a list holds, or None if this is no list."""
    if isinstance(value, list):
        return chain.from_iterable(
            item if _holds_objects(item) and isinstance(item, list) else [item] for item in value
        )
    if isinstance(value, dict) and _is_keyed(value):
        return (_labelled(key, record) for key, record in value.items() if isinstance(record, dict))
    return None


def _walk(value: Any, path: Path) -> Iterator[Any]:
    """Everything at a path, through any lists on the way."""
    listed = _items(value)
    for item in [value] if listed is None else listed:
        if not path:
            if item is not None:
                yield item
        elif isinstance(item, dict):
            yield from _walk(item.get(path[0]), path[1:])


def _places(value: dict[str, Any], stop: Any = None) -> Iterator[Place]:
    """Every path that leads to objects, shallowest first. It does not go inside an object for which `stop` holds."""
    waiting: deque[tuple[Path, Path | None, list[Any]]] = deque([((), None, [value])])
    for _ in range(MOST_PATHS):
        if not waiting:
            return
        path, listed, values = waiting.popleft()
        if any(_items(inner) is not None for inner in values):
            listed = path
        found = (item for inner in values for item in _walk(inner, ()) if isinstance(item, dict))
        if not (objects := list(islice(found, JUDGED))):
            continue
        yield Place(path, listed, objects)
        if len(path) < limits.JSON_DEPTH and not (stop and any(map(stop, objects))):
            for key in dict.fromkeys(key for item in objects for key in item if _holds_objects(item[key])):
                waiting.append(((*path, key), listed, [item[key] for item in objects if key in item]))
