"""Which columns hold which field: by the user's choice, a known shape, usual names, and what the first rows hold."""

from collections.abc import Sequence
from statistics import median

from corpora.readers.columns import Schema, simplified, spellings
from corpora.readers.dates import NUMBER
from corpora.readers.fields import whole_text
from corpora.readers.names import SUMMARY, TEXT, usual_schema
from corpora.readers.options import FIELDS, NO_COLUMN
from corpora.readers.questions import ask
from corpora.readers.sample import Sample
from corpora.readers.shapes import is_aside, parents, recognise
from corpora.readers.text import as_text
from corpora.readers.time_columns import TimeColumns

BODY = Schema({"text": TEXT.split()})
NAMED_FIELDS = ("text", "title", "id", "author", "category")


def _quoted(columns: Sequence[str]) -> str:
    return ", ".join(f"“{as_text(column)[:60]}”" for column in columns[:20])


def _is_number(cell: object) -> bool:
    return bool(NUMBER.fullmatch(as_text(cell)))


class Mapping:
    """For rows that have these columns. A field may have several, of which the first with a value counts."""

    def __init__(self, sample: Sample, columns: Sequence[str], kind: str, chosen: dict[str, str]) -> None:
        self.sample, self.columns, self.kind, self.chosen = sample, columns, kind, chosen
        self.fields: dict[str, list[str]] = {
            field: [] if choice == NO_COLUMN else sample.meant_by(choice, columns) for field, choice in chosen.items()
        }
        self.shape, self.envelope = recognise(columns, enveloped=not BODY.match(columns))
        self.time_from_id = False
        self.rival_times: list[str] = []
        self._by_shape()
        prefixes = self._homes()
        for prefix in prefixes:
            self._by_names(prefix)
        if len(sample.numbered) == 1 and not chosen and not self.used() and not sample.holds_links(columns[0]):
            self.fields["text"] = [columns[0]]
        self._times(prefixes)

    def of(self, field: str) -> list[str]:
        return self.fields.get(field, [])

    def used(self) -> set[str]:
        return {column for field in FIELDS for column in self.of(field)}

    def shown(self) -> dict[str, str]:
        """One column for each field."""
        found = {field: [column for column in self.of(field) if column in self.columns] for field in (*FIELDS, "zone")}
        return {
            field: as_text(next(filter(self.sample.cells, columns), columns[0]))
            for field, columns in found.items()
            if columns
        }

    def _unused(self) -> list[str]:
        used = self.used()
        return [column for column in self.columns if column not in used]

    def _by_shape(self) -> None:
        roots = {self.sample.path(column)[0] for column in self.columns}
        # To choose `text` is to ask for the post, whichever field its site keeps the whole of it in.
        if self.shape.repost and self.of("text") in ([f"{self.envelope}text"], [f"{self.envelope}full_text"]):
            del self.fields["text"]
        own_text = "text" not in self.fields
        for field in ("text", "title", "time", "id", "author", "original_text", "original_author"):
            names = [self.envelope + name for name in self.shape.names(field)]
            possible = [name for name in names if self.sample.path(name)[0] in roots]
            if field == "title" or field.startswith("original"):
                wanted = own_text
            else:  # A stream may have no post among its first records, so a nested path counts unseen.
                wanted = any(name in self.columns for name in possible) or bool(self.shape.id_format)
            if wanted and possible and field not in self.fields:
                self.fields[field] = possible
        if self.of("title"):  # It has a title alone, and no other column is to stand in for the text.
            self.fields.setdefault("text", [])

    def _homes(self) -> list[str]:
        """The object that holds the text and those around it, innermost first. The other fields are sought there."""
        if self.shape.name:
            return list(dict.fromkeys([self.envelope, ""]))
        texts = self.of("text")
        if "text" not in self.fields and not BODY.match(self.columns):
            inner = (prefix for prefix in parents(self.columns) if not is_aside(prefix) and ".0." not in prefix)
            texts = [prefix for prefix in inner if BODY.match(self._under(prefix))]
        return [*reversed(parents(texts[:1])), ""]

    def _under(self, prefix: str) -> list[str]:
        return [column.removeprefix(prefix) for column in self._unused() if column.startswith(prefix)]

    def _by_names(self, prefix: str) -> None:
        schema, names = usual_schema(self.kind), self._under(prefix)
        passed_over: dict[str, list[str]] = {field: [] for field in NAMED_FIELDS}
        while True:
            found = {field: prefix + name for field, name in schema.match(names).items() if field in NAMED_FIELDS}
            unfit = {field: column for field, column in found.items() if self._is_unfit(field, column)}
            if not unfit:
                break
            for field, column in unfit.items():
                names.remove(column.removeprefix(prefix))
                passed_over[field].append(column)
        for field, rejects in passed_over.items():
            # A column that is blank at first may be filled further down, and numbers are better than nothing.
            blank = [column for column in rejects if not self.sample.cells(column)]
            numbers = [column for column in rejects if self.sample.share(column, _is_number) == 1]
            columns = [*blank, found[field]] if field in found else [*blank, *numbers[:1]]
            if columns:
                self.fields.setdefault(field, columns)

    def _is_unfit(self, field: str, column: str) -> bool:
        if field not in ("text", "title"):
            return False
        is_blank = not self.sample.cells(column)
        return is_blank or self.sample.holds_links(column) or self.sample.share(column, _is_number) == 1

    def _times(self, prefixes: list[str]) -> None:
        choice = TimeColumns(self.sample, self._unused(), prefixes)
        if "clock" not in self.fields and self.of("time") and choice.holds_clocks(self.of("time")[0]):
            self.fields["clock"] = self.fields.pop("time")  # The user chose the clock, so the day is to be found.
        if "time" not in self.fields:
            candidates = choice.candidates()
            self.rival_times = candidates if len(candidates) > 1 else []
            self.fields["time"] = [] if self.rival_times else candidates
            may_be_x = self.kind == "tweets" and self.shape.name in ("", "X")
            if not candidates and may_be_x and (ids := choice.x_ids(self.of("id"))):
                self.fields["time"], self.time_from_id = [ids], True
        if self.of("time") and not self.time_from_id:
            if "clock" not in self.fields and (clock := choice.clock_beside(self.of("time")[0])):
                self.fields["clock"] = [clock]
            if zone := choice.zone_column():
                self.fields["zone"] = [zone]

    def check(self) -> None:
        """Ask whatever the user must say before these rows can be read."""
        for field, choice in self.chosen.items():
            meant, option = self.sample.meant_by(choice, self.columns), f"{field}_column"
            if choice != NO_COLUMN and not meant:
                raise ask(f"It has no column “{choice}” for the {field}. It has {_quoted(self.columns)}.", option)
            if choice != NO_COLUMN and len(meant) > 1:
                raise ask(f"Which of {_quoted(meant)} is the {field}?", option)
        if not self.of("text") and not self.of("title"):
            raise ask(f"Which column holds the text? {self._described()}", "text_column")
        if "text" not in self.chosen and (body := self._overlooked_body()):
            raise ask(f"Is {_quoted([body])} the text? If no column is, choose none ({NO_COLUMN}).", "text_column")
        if self.rival_times:
            raise ask(f"Which of {_quoted(self.rival_times)} is the time of publication?", "time_column")

    def _described(self) -> str:
        if not self.columns:
            return "Its records have no fields, or none within the limit on nesting."
        links = [column for column in self.columns[:500] if self.sample.holds_links(column)]
        if links and (len(links) == len(self.columns) or usual_schema(self.kind).score(links)):
            return f"{_quoted(links)} holds only links, and nothing is fetched from an address."
        if not all(column.startswith("column ") for column in self.columns):
            return f"None has a usual name: they are {_quoted(self.columns)}."
        first = list(self.sample.rows[0].values())[:20]
        cells = ", ".join(f"{number} “{as_text(cell)[:30]}”" for number, cell in enumerate(first, 1))
        return f"No row is known to name the columns, so say which is which by number. The first row holds {cells}."

    def _overlooked_body(self) -> str | None:
        """A column of prose that is longer than the title, summary or blank column that would be taken instead."""
        filled = [column for column in self.of("text") if self.sample.cells(column)]
        summaries = set(map(simplified, SUMMARY.split()))
        if self.shape.text or (filled and summaries.isdisjoint(spellings(filled[0]))):
            return None

        def length(column: str) -> float:
            texts = (whole_text(self.sample.cell(row, column)) for row in self.sample.rows)
            return median(0 if text.startswith("http") else len(text) for text in texts)

        taken = max(map(length, filled or self.of("title")), default=0)
        longest = max((column for column in self._unused()[:500] if not is_aside(column)), key=length, default=None)
        return longest if longest and length(longest) > max(40 if taken else 20, taken) else None
