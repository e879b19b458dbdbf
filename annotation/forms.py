import re
from typing import Any

from django import forms

from annotation.gold.content import SLOTS
from annotation.gold.reading import BETWEEN_DATES, BETWEEN_PHRASES, BETWEEN_WORDS
from annotation.judging.rounds import USUAL_SAMPLE, usual_overlap
from annotation.models import GoldEvent
from corpora.imports.forms import FilesInput
from corpora.models import Corpus
from corpora.readers.dates import read_dates
from eventsite import limits
from eventsite.errors import Refusal
from extraction.exploring.settings import described, presets_of
from extraction.methods.registry import method_for
from extraction.models import Run


class Phrases(forms.CharField):
    """A list, typed with semicolons between its items."""

    widget = forms.Textarea({"rows": 1})

    def __init__(self, separators: str = BETWEEN_PHRASES, **options: Any) -> None:
        super().__init__(**{"required": False, **options})
        self.separators = separators

    def prepare_value(self, value: Any) -> Any:
        return "; ".join(map(str, value)) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[Any]:
        return [item for part in re.split(self.separators, super().clean(value)) if (item := part.strip())]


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


class RunChoice(forms.ModelChoiceField):
    def __init__(self, corpus: Corpus, **options: Any) -> None:
        runs = corpus.runs.done().select_related("job", "corpus").defer("facts").order_by("-pk")
        super().__init__(runs, empty_label=None, **options)

    def label_from_instance(self, run: Run) -> str:
        return f"{run} · {run.preset}, seed {run.settings.get('seed')} · {run.event_count:,} tuples"


class RoundForm(forms.Form):
    sample = forms.IntegerField(
        label="Tuples to judge",
        min_value=1,
        required=False,
        initial=USUAL_SAMPLE,
        help_text="A larger run gives a random sample of this size. Leave it empty to judge all.",
    )
    overlap = forms.IntegerField(
        label="Overlap, in percent", min_value=0, max_value=100, help_text="The share that several people judge."
    )
    judges = forms.IntegerField(
        label="People for each of those", min_value=2, max_value=limits.JUDGES_PER_TUPLE, initial=2
    )

    def __init__(self, *args: Any, corpus: Corpus, **options: Any) -> None:
        super().__init__(*args, **options)
        self.initial["overlap"] = usual_overlap(corpus)
        self.fields = {"run": RunChoice(corpus), **self.fields}


class ProtocolForm(forms.Form):
    guidelines = forms.CharField(required=False)
    gold_complete = forms.NullBooleanField()


class HeldForm(forms.Form):
    held = Ids()


class MergeForm(forms.Form):
    gold = Ids()


class GoldForm(forms.Form):
    version = forms.IntegerField(required=False, widget=forms.HiddenInput)
    minor = forms.BooleanField(required=False, label="A minor event, which counts neither for nor against a run")

    news = False

    def __init__(self, *args: Any, gold: GoldEvent | None = None, **options: Any) -> None:
        if gold:
            slots = {slot: getattr(gold, field) for slot, field in SLOTS[self.news].items()}
            kept = {"summary": gold.summary, "sentence": gold.sentence, "version": gold.version}
            options["initial"] = {**slots, **kept, "minor": not gold.core}
        super().__init__(*args, **options)

    def content(self) -> dict[str, Any]:
        given = self.cleaned_data
        content = {field: given[slot] for slot, field in SLOTS[self.news].items()}
        return (
            content
            | {name: given[name] for name in ("summary", "sentence") if name in given}
            | {"core": not given["minor"]}
        )


class TweetGoldForm(GoldForm):
    summary = forms.CharField(required=False, label="What happened", widget=Phrases.widget)
    entities = Phrases(help_text="Every name that you would accept, with semicolons between them.")
    locations = Phrases()
    dates = Days(BETWEEN_DATES, help_text="Such as 2024-05-06; 2024-05-07. With none, any date is accepted.")
    keywords = Phrases(BETWEEN_WORDS + r"|\s", help_text="Endings do not matter: “win” accepts “winning”.")
    add = Ids()
    drop = Ids()


class TripleGoldForm(GoldForm):
    news = True

    sentence = forms.CharField(required=False)
    subjects = Phrases(help_text="Other accepted wordings go after semicolons.")
    triggers = Phrases()
    objects = Phrases()


class GoldImportForm(forms.Form):
    file = forms.Field(
        label="Files", widget=FilesInput(attrs={"autofocus": True}), help_text="JSON Lines, CSV, TSV or Excel."
    )
    model_labelled = forms.BooleanField(required=False, label="A model wrote this gold, not people")
    complete = forms.BooleanField(
        required=False,
        label="The gold then lists every event in these posts",
        help_text="If so, a tuple that matches none of it counts as wrong. Otherwise it waits for a verdict.",
    )

    def __init__(self, *args: Any, corpus: Corpus, **options: Any) -> None:
        super().__init__(*args, **options)
        if corpus.kind != Corpus.Kind.TWEETS:
            del self.fields["complete"]


class CompareForm(forms.Form):
    def __init__(self, *args: Any, corpus: Corpus, **options: Any) -> None:
        super().__init__(*args, **options)
        self.fields = {"a": RunChoice(corpus, label="Before"), "b": RunChoice(corpus, label="After")}


class SweepForm(forms.Form):
    setting = forms.ChoiceField(initial="seed")
    values = Phrases(
        r"[\s,;，；、]",
        required=True,
        widget=forms.TextInput,
        initial="1, 2, 3, 4, 5",
        help_text=f"Up to {limits.SWEEP_RUNS}, such as 5, 10, 25, 50. Each launches a run.",
    )
    preset = forms.ChoiceField(initial="default")

    def __init__(self, *args: Any, corpus: Corpus, **options: Any) -> None:
        super().__init__(*args, **options)
        method = method_for(corpus.kind).name
        settings = [(name, setting.title) for name, setting in described(method).items()]
        self.fields["setting"].choices = settings  # type: ignore[attr-defined]
        self.fields["preset"].choices = [(name, name) for name in presets_of(method)]  # type: ignore[attr-defined]
