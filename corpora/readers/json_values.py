"""JSON and JSON Lines, one record at a time."""

import json
import re
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

import msgspec

from corpora.readers.columns import Schema
from corpora.readers.nesting import Finder
from corpora.readers.options import HEAD_ROWS
from corpora.readers.sheets import Broken, Row, Sheet, find_header, table_sheet
from corpora.readers.text import Text, check_whole
from eventsite.errors import Refusal

# Comments, a code fence, or the assignment that starts each file of an X archive.
PREAMBLE = re.compile(r"(?:\s*(?://|#|```).*\n)*\s*(?:window\.YTD[\w.]+ *= *)?")
START = re.compile(r'(\[\s*)*(\{\s*["}]|\[\s*"[^\n]*"\s*[,\]]|\[\s*\]\s*\Z)|\[\s*\[\s*(\d+|null)\s*,')
BETWEEN = re.compile(r"(?:[\s,;\ufeff\0]+|(?://|```).*)*+")
LAST_COMMA = re.compile(r",\s*\}\s*\Z")
REMARK = re.compile(r"[\s\ufeff\0]*(//|#|```|\Z)")

parse = json.JSONDecoder(strict=False).raw_decode
parse_strictly = msgspec.json.Decoder().decode  # Several times as fast, for lines that are as they should be.


def _start(head: str) -> int:
    return PREAMBLE.match(head).end()  # type: ignore[union-attr]


def looks_like_json(head: str) -> bool:
    return bool(START.match(head, _start(head)))


def sheet(text: Text, schema: Schema, records_path: str = "") -> Sheet:
    head = text.head()
    first, *later = head[_start(head) :].split("\n")
    finder = Finder(schema, records_path)
    details: dict[str, Any] = {"encoding": text.encoding, "lists": finder.lists, "passed_over": finder.passed_over}
    # In a value that is spread over lines, only the first object starts at the margin, unless they are in an array.
    opens_value = first.startswith("[") or first.rstrip().endswith(("{", "["))
    if not opens_value and (not later or any(line.startswith("{") for line in later)):
        if any(line.strip() for line in later):
            return Sheet("JSON Lines", lambda: _records(_by_line(text), finder), **details)
        return Sheet("JSON", _whole_file(lambda: (value for _, value in _by_line(text)), finder), "record", **details)
    if not first.startswith("["):
        return Sheet("JSON", _whole_file(lambda: _by_value(text), finder), "record", **details)
    if _is_row(next(_by_value(text), None)):
        header = find_header([_cells(row) for row in islice(_by_value(text), HEAD_ROWS)], schema)
        return table_sheet("JSON", header, lambda: enumerate(map(_cells, _by_value(text)), 1), unit="record")
    return Sheet("JSON", lambda: _numbered(_by_value(text), finder), "record", **details)


def parsed_sheet(values: list[Any], schema: Schema, records_path: str = "") -> Sheet:
    finder = Finder(schema, records_path)
    return Sheet("JSON", lambda: _records(enumerate(values, 1), finder), "record", lists=finder.lists)


def _is_row(value: Any) -> bool:
    """An array of arrays of cells is a table, as pandas writes its values."""
    return isinstance(value, list) and len(value) > 1 and not isinstance(value[0], dict | list)


def _cells(row: Any) -> list[Any]:
    return row if isinstance(row, list) else [row]


def _records(values: Iterator[tuple[int, Any]], finder: Finder) -> Iterator[Row]:
    for number, value in values:
        if isinstance(value, Broken) or (isinstance(value, dict) and finder.is_record(value)):
            yield number, value
        else:
            for record in finder.records(value):
                yield number, record


def _numbered(values: Iterator[Any], finder: Finder) -> Iterator[Row]:
    return enumerate((record for _, record in _records(enumerate(values), finder)), 1)


def _whole_file(values: Callable[[], Iterator[Any]], finder: Finder) -> Callable[[], Iterator[Row]]:
    """A file that may be one value. That has to be held whole, so it is parsed only once."""
    first = list(islice(values(), 2))
    if len(first) == 1 and not isinstance(first[0], Broken):
        return lambda: enumerate(finder.records(first[0], alone=True), 1)
    return lambda: _numbered(values(), finder)


def _by_line(text: Text) -> Iterator[tuple[int, Any]]:
    for number, line in enumerate(text.utf8_lines(), 1):
        try:
            yield number, parse_strictly(line)
        except (ValueError, RecursionError):
            odd_line = line.decode(errors="mark")
            if not REMARK.match(odd_line):
                yield from ((number, value) for value in _in_odd_line(odd_line))


def _in_odd_line(line: str) -> Iterator[Any]:
    """Values with NaN or control characters in them, a comma at their end, or no line end between them."""
    position = _skip(line, 0)
    while position < len(line):
        try:
            value, position = parse(line, position)
        except (ValueError, RecursionError) as error:
            if comma := LAST_COMMA.search(line, len(line) - 20):
                line = line[: comma.start()] + "}"
                continue
            yield Broken(f"It is not valid JSON ({_fault(error)}).", line)
            return
        yield value
        position = _skip(line, position)


def _by_value(text: Text) -> Iterator[Any]:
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
            yield value
    if depth:
        raise Refusal("The file ends inside a JSON array, so it was cut short. Save or download it again.")


def _skip(text: str, position: int) -> int:
    return BETWEEN.match(text, position).end()  # type: ignore[union-attr]


def _fault(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"{error.msg.removesuffix(' at')} at column {error.colno}"
    return "it is nested too deeply" if isinstance(error, RecursionError) else "a number is too long"
