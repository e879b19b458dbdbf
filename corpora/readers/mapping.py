"""Which column of a sheet holds which field, or the question that the user must answer."""

from collections.abc import Collection, Sequence
from statistics import median
from typing import Any

from corpora.readers import posts
from corpora.readers.columns import Schema
from corpora.readers.options import NO_COLUMN
from corpora.readers.sheets import Sheet
from corpora.readers.text import as_text
from eventsite.errors import Refusal

HOW_TO_CHOOSE = "Choose the {0} column in the preview, or with the option {0}_column (--{0}-column)."


def flat(row: dict[str, Any]) -> dict[str, Any]:
    """The row with the fields of its objects as columns, such as `user.name`."""
    if not posts.SIGNS.isdisjoint(row):
        row = posts.flattened(row)
    if dict not in map(type, row.values()):
        return row
    columns = {}
    for name, value in row.items():
        if isinstance(value, dict):
            columns.update({f"{name}.{key}": inner for key, inner in value.items()})
        else:
            columns[name] = value
    return columns


def by_number(sheet: Sheet, chosen: dict[str, str]) -> dict[str, str]:
    """The columns that the user chose by position, under their names."""
    numbered = {name: column for n, column in enumerate(sheet.columns, 1) for name in (str(n), f"column {n}")}
    return {field: numbered[name] for field, name in chosen.items() if name in numbered}


def match(sheet: Sheet, columns: Collection[str], schema: Schema, chosen: dict[str, str]) -> dict[str, str]:
    fixed = by_number(sheet, chosen)
    mapping = schema.match(column for column in columns if column not in fixed.values()) | fixed
    if len(sheet.columns) == 1 and not sheet.headed and not mapping:
        return {"text": sheet.columns[0]}
    return {field: column for field, column in mapping.items() if field in schema.names}


def check(
    sheet: Sheet, sample: Sequence[dict[str, Any]], columns: list[str], mapping: dict[str, str], chosen: dict[str, str]
) -> None:
    listed = ", ".join(f"“{as_text(column)[:40]}”" for column in columns[:20])
    for field, column in chosen.items():
        if field not in mapping and column != NO_COLUMN:
            raise Refusal(f"It has no column “{column}” for the {field}. Its columns are {listed}.")
    if "text" not in mapping and "title" not in mapping:
        if sheet.columns and not sheet.headed:
            cells = ", ".join(f"{n} “{as_text(cell)[:30]}”" for n, cell in enumerate(list(sample[0].values())[:20], 1))
            found = f"No row names the columns, so say which is which, by number. The first row holds {cells}."
        else:
            found = f"None has a usual name: they are {listed}."
        raise Refusal(f"Which column holds the text? {found} {HOW_TO_CHOOSE.format('text')}")
    if "text" not in mapping and "text" not in chosen and (body := _likely_body(sample, columns, mapping)):
        raise Refusal(
            f"Is “{as_text(body)}” the text of the articles? {HOW_TO_CHOOSE.format('text')} For headlines alone,"
            f" choose none ({NO_COLUMN})."
        )


def _likely_body(sample: Sequence[dict[str, Any]], columns: list[str], mapping: dict[str, str]) -> str | None:
    """A column of prose, longer than the titles, that would otherwise be passed over in silence."""

    def length(column: str) -> float:
        texts = (as_text(row.get(column)) for row in sample)
        return median(0 if text.startswith("http") else len(text) for text in texts)

    longest = max((column for column in columns if column not in mapping.values()), key=length, default=None)
    return longest if longest and length(longest) > max(40, length(mapping["title"])) else None
