"""Telling a plain list, in which every line is one entry whatever it holds, from a table."""

import re
from collections.abc import Iterator

from corpora.dictionaries.kinds import TYPE_BY_WORD, Kind
from corpora.readers.columns import Schema

SEPARATOR = re.compile(r"[,;|\t]")
# People put a space after punctuation, and programs put none after a separator. 1,000 is a number.
TIGHT_SEPARATOR = re.compile(r"\t|[;|](?! )|,(?! |\d{3}\b)")
QUOTED = re.compile(r'"((?:[^"]|"")*)"')  # As a spreadsheet saves a cell with a comma in it.
LINE_END = re.compile(r"\r\n?|\n")


def numbered_lines(text: str) -> list[tuple[int, str]]:
    """The lines that hold something."""
    lines = enumerate(LINE_END.split(text), 1)
    return [(number, line) for number, line in lines if line.strip()]


def is_plain_list(kind: Kind, schema: Schema, lines: list[tuple[int, str]]) -> bool:
    if kind.aliases_label and not kind.type_label:
        return False  # A word without its synonyms says nothing, so what follows a comma is one of them.
    return not any(_is_row(kind, schema, line, is_first=place == 0) for place, (_, line) in enumerate(lines))


def list_entries(schema: Schema, lines: list[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Only the first line can be a header: further down, “name” is a word like any other."""
    for place, (number, line) in enumerate(lines):
        quoted = QUOTED.fullmatch(line.strip())
        entry = quoted[1].replace('""', '"') if quoted else line.strip()
        is_header = place == 0 and "text" in schema.match([entry])
        if entry and not is_header:
            yield number, entry


def _is_row(kind: Kind, schema: Schema, line: str, is_first: bool) -> bool:
    """Whether the line is a table's header, or one of its rows."""
    cells = [cell.strip(' "') for cell in SEPARATOR.split(line)]
    if len(cells) == 1 or QUOTED.fullmatch(line.strip()):
        return False
    is_tight = bool(TIGHT_SEPARATOR.search(line))
    columns_named = schema.score(cells)
    if columns_named > 1 or (columns_named and (is_first or is_tight)):
        return True
    if kind.name == "names":
        return is_tight or cells[1].lower() in TYPE_BY_WORD
    return bool(kind.type_label)  # No Chinese word holds a separator.
