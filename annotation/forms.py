"""The forms for judging, comparing and sweeping."""

from typing import Any

from django import forms
from django.utils.translation import gettext

from annotation.gold.forms import Ids, Phrases
from annotation.judging.rounds import USUAL_SAMPLE, usual_overlap
from annotation.templatetags.scores import set_up
from corpora.models import Corpus
from eventsite import limits
from eventsite.web.translating import translated
from extraction.exploring.settings import described, presets_of
from extraction.methods.registry import method_for
from extraction.models import Run


class RunChoice(forms.ModelChoiceField):
    def __init__(self, corpus: Corpus, **options: Any) -> None:
        runs = corpus.runs.done().select_related("job", "corpus").defer("facts").order_by("-pk")
        super().__init__(runs, empty_label=None, **options)

    def label_from_instance(self, run: Run) -> str:
        tuples = gettext("%(event_count)s tuples") % {"event_count": f"{run.event_count:,}"}
        return f"{translated(run)} · {set_up(run)} · {tuples}"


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


class DisputesForm(forms.Form):
    after = forms.IntegerField(required=False)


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
        presets = [(name, translated(name)) for name in presets_of(method)]
        self.fields["preset"].choices = presets  # type: ignore[attr-defined]
