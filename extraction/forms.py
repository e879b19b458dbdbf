from collections.abc import Mapping
from typing import Any

from django import forms

from corpora.access import Right, corpora_for
from corpora.models import Corpus
from extraction.exploring.settings import Setting, described, presets_of
from extraction.methods.registry import method_for

PRESET_LABELS = {
    "default": "Default: the best events that Eventsite can find",
    "paper": "Paper: the method as it was published, for comparison",
    "twical": "TwiCal: the paper's baseline, for comparison",
}


class LaunchForm(forms.Form):
    preset = forms.ChoiceField(widget=forms.RadioSelect, initial="default", required=False)
    since = forms.DateField(label="First day", required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))
    until = forms.DateField(label="Last day", required=False, widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"))

    def __init__(self, *args: Any, corpus: Corpus, user: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        method = method_for(corpus.kind)
        choices = [(name, PRESET_LABELS.get(name, name.capitalize())) for name in method.presets]
        self.fields["preset"].choices = choices  # type: ignore[attr-defined]
        if method.takes_headlines:
            self.fields["titles"] = forms.ModelChoiceField(
                corpora_for(user, Right.VIEW).filter(kind=corpus.kind).exclude(pk=corpus.pk).order_by("name", "pk"),
                label="More headlines",
                required=False,
                empty_label="None",
                help_text="Another corpus, whose headlines teach the sentence level as well as this one's.",
            )


class SettingsForm(forms.Form):
    """Every setting of a method. Only what differs from the preset that the form showed counts as a change."""

    prefix = "settings"
    shown = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, method: str, preset: str, changes: Mapping[str, Any], **options: Any) -> None:
        self.presets, self.settings = presets_of(method), described(method)
        values = self.presets.get(preset, self.presets["default"])
        super().__init__(*args, **options)
        self.initial = {**values, **changes, "shown": preset}
        self.fields.update({name: _field(setting) for name, setting in self.settings.items()})

    def changes(self) -> dict[str, Any]:
        usual = self.presets.get(self.cleaned_data["shown"])
        if usual is None:
            return {}
        given = {name: None if self.cleaned_data[name] == "" else self.cleaned_data[name] for name in self.settings}
        changed = {name: value for name, value in given.items() if value != usual[name]}
        return {name: value for name, value in changed.items() if value is not None or self.settings[name].nullable}


def _field(setting: Setting) -> forms.Field:
    common: dict[str, Any] = {"label": setting.title, "help_text": setting.description, "required": False}
    if setting.choices:
        choices = [("", "None")] * setting.nullable + [(str(choice), str(choice)) for choice in setting.choices]
        by_text = {str(choice): choice for choice in setting.choices}
        return forms.TypedChoiceField(choices=choices, coerce=by_text.get, **common)
    if setting.type in ("integer", "number"):
        number: Any = forms.IntegerField if setting.type == "integer" else forms.FloatField
        return number(min_value=setting.minimum, max_value=setting.maximum, **common)
    return (forms.BooleanField if setting.type == "boolean" else forms.CharField)(**common)
