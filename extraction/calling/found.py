"""What `eventsite.extract` gives."""

import datetime
from collections.abc import Sequence
from html import escape
from typing import Any

import msgspec

from corpora.readers.collecting import Collected, ReadDocument
from extraction.pipeline.findings import Finding, sentence_of
from extraction.shapes.shape import Record, Shape

ROWS_SHOWN = 20
COPIED_FIELDS = [name for name in Record.__struct_fields__ if name in Finding.__struct_fields__]


class Found:
    """The events of one call.

    Attributes:
        events: The rows of the .jsonl export, as dicts, best first.
        labels: For each row of the data, in its order, the `key` of its event, or None. A post that reports a
            development has the development's. An article has its main event's or, with none, its best triple's.
        event_of: The same by each document's id.
        rejected: The rows that could not be read, each with its `place` and `reason`.
        notes: What the run has to say, such as how many documents it left out.
    """

    def __init__(self, shape: Shape, findings: Sequence[Finding], read: Collected, facts: dict[str, Any]) -> None:
        self._shape = shape
        documents = read.documents
        keys = {finding.rank: _key(shape, finding, documents) for finding in findings}
        rows = [shape.row(_record(finding, keys, documents)) for finding in findings]
        self.events: list[dict[str, Any]] = msgspec.to_builtins(rows)
        self._leading = [row for row, finding in zip(self.events, findings, strict=True) if _leads_its_story(finding)]

        key_of_document = _key_of_each_document(findings, keys)
        self.labels = [None if position is None else key_of_document.get(position) for position in read.of_row]
        self.event_of = {document.external_id: key_of_document.get(n) for n, document in enumerate(documents)}
        self.rejected = [{"place": f"{row.file}, {row.place}", "reason": row.reason} for row in read.rejected]
        left_out = facts["skipped"] | ({"unreadable (see rejected)": len(read.rejected)} if read.rejected else {})
        self.notes: list[str] = [f"Left out, {why}: {count:,}." for why, count in left_out.items()] + facts["notes"]

    def __len__(self) -> int:
        return len(self.events)

    def to_pandas(self) -> Any:
        """The events as a DataFrame, with real dates."""
        try:
            import pandas
        except ImportError as error:
            raise ImportError("to_pandas() needs pandas: pip install pandas") from error
        frame = pandas.DataFrame(self.events, columns=list(self._shape.columns))
        frame["date"] = pandas.to_datetime(frame["date"], errors="coerce")
        frame["first_reported"] = pandas.to_datetime(frame["first_reported"], utc=True, format="ISO8601")
        return frame

    def __repr__(self) -> str:
        lines = [f"{row['rank']:>4}  {' '.join(row['headline'].split())[:110]}" for row in self._leading[:ROWS_SHOWN]]
        return "\n".join([self._caption(), *lines, *self.notes])

    def _repr_html_(self) -> str:
        columns = ["rank", "headline", *dict.fromkeys([*self._shape.slots, "date", "location"]), "size", "score"]
        head = "".join(f"<th>{column}</th>" for column in columns)
        body = "".join(
            "<tr>" + "".join(_html_cell(row[column]) for column in columns) + "</tr>"
            for row in self._leading[:ROWS_SHOWN]
        )
        notes = "".join(f"<p>{escape(note)}</p>" for note in self.notes)
        # Without these classes, Jupyter would set the text between two dollar signs as mathematics.
        table = (
            f'<table class="tex2jax_ignore mathjax_ignore"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
        )
        return f"<p>{self._caption()}</p>{table}{notes}"

    def _caption(self) -> str:
        caption = f"{len(self.events):,} event{'' if len(self.events) == 1 else 's'}"
        shown = min(len(self._leading), ROWS_SHOWN)
        return caption if shown == len(self.events) else f"{caption}, of which the first {shown} stories are shown"


def _html_cell(value: Any) -> str:
    if isinstance(value, list):
        value = ", ".join(value)
    text = f"{value:.2f}" if isinstance(value, float) else "" if value is None else str(value)
    return f'<td style="text-align: left">{escape(text)}</td>'


def _leads_its_story(finding: Finding) -> bool:
    return finding.story == finding.rank and finding.parent is None


def _key(shape: Shape, finding: Finding, documents: Sequence[ReadDocument]) -> str:
    telling = documents[finding.most_telling.document]
    return shape.key(finding, telling.external_id, telling.digest)


def _record(finding: Finding, keys: dict[int, str], documents: Sequence[ReadDocument]) -> Record:
    evidence = finding.evidence_in_order()
    telling = documents[evidence[0].document]
    first = telling if finding.first_report is None else documents[finding.first_report]
    return Record(
        **{name: getattr(finding, name) for name in COPIED_FIELDS},
        key=keys[finding.rank],
        change="",
        category=telling.category,
        first_reported=first.published_at and first.published_at.astimezone(datetime.UTC),
        parent_key=None if finding.parent is None else keys[finding.parent],
        document=telling.external_id,
        link=telling.link,
        sentence=sentence_of(telling.text, evidence[0].spans),
        documents=[documents[item.document].external_id for item in evidence],
    )


def _key_of_each_document(findings: Sequence[Finding], keys: dict[int, str]) -> dict[int, str]:
    def precedence(finding: Finding) -> tuple[bool, int]:
        return not (finding.main or finding.parent is not None), finding.rank

    found: dict[int, str] = {}
    for finding in sorted(findings, key=precedence):
        for item in finding.evidence:
            found.setdefault(item.document, keys[finding.rank])
    return found
