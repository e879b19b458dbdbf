from typing import Any

from django import forms
from django.utils.datastructures import MultiValueDict

from corpora.models import Corpus
from corpora.readers.dates import ORDERS
from corpora.readers.documents import Source
from corpora.readers.options import ENCODINGS, FIELDS, NO_COLUMN
from corpora.services import time_zones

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

    def __init__(self, chosen: dict[str, str], corpus: Corpus, sources: list[Source]) -> None:
        super().__init__(chosen, MultiValueDict())
        first = next((source for source in sources if source.columns), None)
        columns = {
            column: f"{column}: {value}" if value else column
            for source in sources
            for column, value in source.columns.items()
        }
        for field in FIELDS:
            if first and (field != "title" or corpus.kind != Corpus.Kind.TWEETS):
                found = first.mapping.get(field, "none")
                self._offer(f"{field}_column", field.capitalize(), found, {**columns, NO_COLUMN: "None"})
        encoding = next((source.encoding for source in sources if source.encoding), "")
        self._offer("encoding", "Encoding", encoding, ENCODINGS)
        order = next((source.date_order for source in sources if source.date_order), "")
        self._offer("date_order", "Date order", ORDERS.get(order, ""), DATE_ORDERS)
        self._offer(
            "time_zone", "Zone of times that name none", corpus.time_zone, {zone: zone for zone in time_zones()}
        )

    def _offer(self, name: str, label: str, found: str, choices: dict[str, str]) -> None:
        chosen = self.data.get(name, "")
        automatic = f"Automatic ({found})" if found and not chosen else "Automatic"
        offered = {"": automatic, **choices, chosen: choices.get(chosen, chosen or automatic)}
        self.fields[name] = forms.ChoiceField(label=label, required=False, choices=list(offered.items()))
