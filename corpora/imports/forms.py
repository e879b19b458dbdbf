from typing import Any

from django import forms
from django.utils.datastructures import MultiValueDict
from django.utils.translation import gettext

from corpora.models import Corpus
from corpora.readers.dates import ORDERS
from corpora.readers.options import ENCODINGS, FIELDS, HEAD_ROWS, NO_COLUMN
from corpora.readers.sheet_reader import Source
from corpora.services import time_zones
from eventsite.web.translating import translated

FIELD_LABELS = {field: field.capitalize() for field in FIELDS} | {"clock": "Time of day"}
DATE_ORDERS = {"dmy": "Day first: 31/01/2024", "mdy": "Month first: 01/31/2024", "ymd": "Year first: 24/01/31"}


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class UploadForm(forms.Form):
    """The service checks what was sent."""

    file = forms.Field(
        label="Files",
        required=False,
        widget=FilesInput(attrs={"autofocus": True}),
        help_text="Choose or drop one or several. Put folders in a zip file.",
    )
    text = forms.Field(label="Or paste text", required=False, widget=forms.Textarea(attrs={"rows": 6}))

    def __init__(self, *args: Any, corpus: Corpus, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields["text"].help_text = (
            "One post to a line, or cells copied from a spreadsheet with their header."
            if corpus.kind == Corpus.Kind.TWEETS
            else "An article with its title on the first line (put --- between articles), or one headline to a line."
        )


class OptionsForm(forms.Form):
    """The choices beside a preview, each starting with what was worked out. `Options` checks the answers."""

    def __init__(self, chosen: dict[str, str], corpus: Corpus, sources: list[Source], asked: str = "") -> None:
        super().__init__(chosen, MultiValueDict())
        if any(source.columns for source in sources):
            self._offer_columns(sources, corpus.kind)
        if tables := [source for source in sources if source.header_row is not None]:
            rows = {str(number): f"Row {number}" for number in range(1, HEAD_ROWS + 1)}
            found = translated(f"row {tables[0].header_row}") if tables[0].header_row else gettext("none")
            self._offer("header_row", "Header", found, {NO_COLUMN: "None", **rows})
        lists = {path: is_read for source in sources for path, is_read in source.lists.items()}
        if lists or chosen.get("records_path"):
            found = ", ".join(path for path, is_read in lists.items() if is_read)
            paths = {path: path for path in lists if path}
            self._offer("records_path", "List of records", found, {**paths, NO_COLUMN: "The top level"})
        encoding = next((source.encoding for source in sources if source.encoding), "")
        self._offer("encoding", "Encoding", encoding, ENCODINGS)
        order = next((source.date_order for source in sources if source.date_order), "")
        self._offer("date_order", "Date order", translated(ORDERS.get(order, "")), DATE_ORDERS)
        zones = {zone: zone for zone in time_zones()}
        self._offer("time_zone", "Zone of times that name none", corpus.time_zone, zones)
        if asked in self.fields:
            self.fields[asked].widget.attrs["aria-invalid"] = "true"

    def _offer_columns(self, sources: list[Source], kind: str) -> None:
        mapping = next(source.mapping for source in sources if source.columns)
        columns = {
            column: f"{column}: {value}" if value else column
            for source in sources
            for column, value in source.columns.items()
        }
        for field, label in FIELD_LABELS.items():
            if field != "title" or kind != Corpus.Kind.TWEETS:
                self._offer(
                    f"{field}_column", label, mapping.get(field, gettext("none")), {**columns, NO_COLUMN: "None"}
                )

    def _offer(self, name: str, label: str, found: str, choices: dict[str, str]) -> None:
        chosen = self.data.get(name, "")
        automatic = f"Automatic ({found})" if found and not chosen else "Automatic"
        offered = {"": automatic, **choices, chosen: choices.get(chosen, chosen or automatic)}
        self.fields[name] = forms.ChoiceField(label=label, required=False, choices=list(offered.items()))
