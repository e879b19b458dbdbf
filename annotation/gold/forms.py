"""The forms in which gold is typed and uploaded."""

import re
from collections.abc import Mapping
from typing import Any

from django import forms

from annotation.gold.content import slots_of
from annotation.gold.importing import is_unannotated
from annotation.gold.reading import BETWEEN_DATES, BETWEEN_PHRASES, BETWEEN_WORDS
from annotation.models import GoldEvent
from annotation.shapes import TRIPLE_LISTS, TUPLE_LISTS, shape_of
from corpora.imports.forms import FilesInput
from corpora.models import Corpus
from corpora.readers.dates import read_dates
from eventsite.errors import Refusal


class Phrases(forms.CharField):
    """A list, typed with semicolons between its items. Those that it showed come back whole, whatever they hold."""

    widget = forms.Textarea({"rows": 1})

    def __init__(self, separators: str = BETWEEN_PHRASES, **options: Any) -> None:
        super().__init__(**{"required": False, **options})
        self.separators = separators
        self.stored: list[str] = []

    def prepare_value(self, value: Any) -> Any:
        return "; ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[Any]:
        text = super().clean(value).replace("\r\n", "\n")
        separators, items = self.separators_in(text), list[str]()
        for place, piece in enumerate(self._around_stored(text)):
            is_stored = place % 2
            items += [piece] if is_stored else re.split(separators, piece)
        return [item.strip() for item in items if item.strip()]

    def separators_in(self, text: str) -> str:
        return self.separators

    def _around_stored(self, text: str) -> list[str]:
        """The text in pieces, of which every second is a stored item."""
        if not self.stored:
            return [text]
        longest_first = "|".join(map(re.escape, sorted(self.stored, key=len, reverse=True)))
        return re.split(rf"(?:^|;)\s*({longest_first})\s*(?=;|\Z)", text)


class Keywords(Phrases):
    def separators_in(self, text: str) -> str:
        """Spaces separate keywords only where nothing else does."""
        return self.separators if re.search(self.separators, text) else r"\s"


class Days(Phrases):
    def clean(self, value: Any) -> list[Any]:
        try:
            return [moment.date() for moment in read_dates(super().clean(value)) if moment]
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from None


class Ids(forms.TypedMultipleChoiceField):
    """Ticked rows. The service checks that they exist."""

    def __init__(self) -> None:
        super().__init__(coerce=int, required=False)

    def valid_value(self, value: str) -> bool:
        return value.isdecimal() and len(value) < 19


class TickedGoldForm(forms.Form):
    gold = Ids()


class GoldForm(forms.Form):
    version = forms.IntegerField(required=False, widget=forms.HiddenInput)
    minor = forms.BooleanField(required=False, label="A minor event, which counts neither for nor against a run")

    lists: Mapping[str, str]
    single_fields: tuple[str, ...]

    def __init__(self, *args: Any, gold: GoldEvent | None = None, **options: Any) -> None:
        super().__init__(*args, **options)
        if gold is None:
            return
        self.initial = {name: getattr(gold, name) for name in [*self.single_fields, "version"]}
        self.initial |= {**slots_of(gold), "minor": not gold.core}
        for slot, wordings in slots_of(gold).items():
            self.fields[slot].stored = list(map(str, wordings))  # type: ignore[attr-defined]

    def content(self) -> dict[str, Any]:
        given = self.cleaned_data
        content = {field: given[slot] for slot, field in self.lists.items()}
        content |= {name: given[name] for name in self.single_fields}
        return content | {"core": not given["minor"]}


class TupleGoldForm(GoldForm):
    lists, single_fields = TUPLE_LISTS, ("summary", "development")

    summary = forms.CharField(required=False, label="What happened", widget=Phrases.widget)
    entities = Phrases(help_text="Every name that you would accept, with semicolons between them.")
    locations = Phrases()
    dates = Days(BETWEEN_DATES, help_text="Such as 2024-05-06; 2024-05-07. With none, any date is accepted.")
    keywords = Keywords(BETWEEN_WORDS, help_text="Endings do not matter: “win” accepts “winning”.")
    development = forms.BooleanField(required=False, label="A development within a larger event")
    add = Ids()
    drop = Ids()

    def ticked(self, name: str) -> list[int]:
        """The posts to `add` or to `drop`, also when another field is wrong."""
        return getattr(self, "cleaned_data", {}).get(name, [])


class TripleGoldForm(GoldForm):
    lists, single_fields = TRIPLE_LISTS, ("sentence",)

    sentence = forms.CharField(required=False)
    subjects = Phrases(help_text="Other accepted wordings go after semicolons.")
    triggers = Phrases()
    objects = Phrases()

    @property
    def is_blank(self) -> bool:
        return not any(self.cleaned_data[slot] for slot in self.lists)


class MarkForm(forms.Form):
    whole = forms.BooleanField(required=False)
    gold = forms.IntegerField(required=False, min_value=1, max_value=10**18)  # The triple that the page was editing.


class GoldImportForm(forms.Form):
    file = forms.Field(
        label="Files", widget=FilesInput(attrs={"autofocus": True}), help_text="JSON Lines, CSV, TSV or Excel."
    )
    model_labelled = forms.BooleanField(required=False, label="A model wrote this gold, not people")
    complete = forms.BooleanField(
        required=False,
        label="The gold then lists every event in these posts",
        help_text="If so, a tuple that matches none of it counts as wrong. Otherwise it waits for a verdict. "
        "Gold that was exported as incomplete stays so.",
    )

    def __init__(self, *args: Any, corpus: Corpus, **options: Any) -> None:
        super().__init__(*args, **options)
        self.initial["complete"] = is_unannotated(corpus)
        if shape_of(corpus).in_one_sentence:
            del self.fields["complete"]

    def clean_complete(self) -> bool | None:
        """A tick that was there from the start is nobody's decision, so the file has its say."""
        is_ticked = self.cleaned_data["complete"]
        return None if is_ticked and self.initial["complete"] else is_ticked
