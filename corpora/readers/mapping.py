"""Which column of a sheet holds which field, or the question that the user must answer."""

import re
from collections.abc import Collection, Sequence
from statistics import median
from typing import Any

from corpora.readers.columns import Schema, simplified
from corpora.readers.dates import looks_like_date
from corpora.readers.names import SUMMARY
from corpora.readers.options import NO_COLUMN
from corpora.readers.sheets import Sheet
from corpora.readers.text import as_text
from eventsite.errors import Refusal

HOW_TO_CHOOSE = "Choose the {0} column in the preview, or with the option {0}_column (--{0}-column)."
OTHER_TIME = re.compile(
    "(?i)user|author|account|join|birth|crawl|scrap|fetch|collect|retriev|export|采集|抓取|爬取|注册"
)


def _quoted(columns: Sequence[str]) -> str:
    return ", ".join(f"“{as_text(column)[:40]}”" for column in columns[:20])


class Mapper:
    """Goes by what the user chose, then by usual names, then by what the first rows hold."""

    def __init__(self, sheet: Sheet, schema: Schema, chosen: dict[str, str], sample: list[dict[str, Any]]) -> None:
        self.sheet, self.schema, self.chosen, self.sample = sheet, schema, chosen, sample
        self.columns = sheet.columns or list(dict.fromkeys(column for row in sample for column in row))
        numbered = {name: column for n, column in enumerate(sheet.columns, 1) for name in (str(n), f"column {n}")}
        self.fixed = {field: numbered[name] for field, name in chosen.items() if name in numbered}
        if len(sheet.columns) == 1 and not sheet.headed and not chosen:
            self.fixed["text"] = sheet.columns[0]
        self.dated = [] if "time" in self.match(self.columns) | chosen else self._columns_of_dates()
        if len(self.dated) == 1:
            self.fixed["time"] = self.dated[0]

    def match(self, columns: Collection[str]) -> dict[str, str]:
        """Each field's column, for rows that have these."""
        return self.schema.match(column for column in columns if column not in self.fixed.values()) | self.fixed

    def check(self) -> None:
        mapping = self.match(self.columns)
        for field, column in self.chosen.items():
            if field not in mapping and column != NO_COLUMN:
                raise Refusal(f"It has no column “{column}” for the {field}. Its columns are {_quoted(self.columns)}.")
        if "text" not in mapping and "title" not in mapping:
            raise Refusal(f"Which column holds the text? {self._described()} {HOW_TO_CHOOSE.format('text')}")
        if "text" not in self.chosen and (body := self._overlooked_body(mapping)):
            raise Refusal(
                f"Is {_quoted([body])} the text? {HOW_TO_CHOOSE.format('text')} For none, choose {NO_COLUMN}."
            )
        if len(self.dated) > 1:
            raise Refusal(f"Which of {_quoted(self.dated)} is the time of publication? {HOW_TO_CHOOSE.format('time')}")

    def _described(self) -> str:
        if self.sheet.headed:
            return f"None has a usual name: they are {_quoted(self.columns)}."
        cells = (f"{n} “{as_text(cell)[:30]}”" for n, cell in enumerate(list(self.sample[0].values())[:20], 1))
        return f"No row names the columns, so say which is which by number. The first row holds {', '.join(cells)}."

    def _unused(self) -> list[str]:
        used = self.match(self.columns).values()
        return [column for column in self.columns[:500] if column not in used]

    def _columns_of_dates(self) -> list[str]:
        def holds_dates(column: str) -> bool:
            values = [text for row in self.sample[:20] if (text := as_text(row.get(column)))]
            return sum(map(looks_like_date, values)) > len(values) / 2

        return [column for column in self._unused() if not OTHER_TIME.search(column) and holds_dates(column)]

    def _overlooked_body(self, mapping: dict[str, str]) -> str | None:
        """A column of prose that is longer than the title or summary that would be taken instead."""
        if "text" in mapping and simplified(mapping["text"]) not in SUMMARY.split():
            return None

        def length(column: str) -> float:
            texts = (as_text(row.get(column)) for row in self.sample)
            return median(0 if text.startswith("http") else len(text) for text in texts)

        longest = max(self._unused(), key=length, default=None)
        return (
            longest if longest and length(longest) > max(40, length(mapping.get("text") or mapping["title"])) else None
        )
