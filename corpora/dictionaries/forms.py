from typing import Any

from django import forms

from corpora.dictionaries.fixes import Fix
from corpora.dictionaries.kinds import NAME_TYPES, Kind
from eventsite import limits


class EntryForm(forms.Form):
    text = forms.CharField(max_length=limits.ENTRY_CHARACTERS)

    def __init__(self, *args: Any, kind: Kind, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["text"].label = kind.text_label
        is_name = kind.name == "names"
        if is_name:
            choices = [("", "Let the run decide"), *((name, name.capitalize()) for name in NAME_TYPES)]
            self.fields["type"] = forms.ChoiceField(choices=choices, required=False)
        elif kind.type_label:
            hint = "Optional: n noun, nr person, ns place, nt organisation, v verb."
            self.fields["type"] = forms.CharField(label=kind.type_label, required=False, help_text=hint)
        if kind.aliases_label:
            self.fields["aliases"] = forms.CharField(
                label=kind.aliases_label,
                required=False,
                widget=forms.Textarea(attrs={"rows": 4}),
                help_text="One to a line." + " One that has an entry of its own is merged into this one." * is_name,
            )

    def clean_aliases(self) -> list[str]:
        return self.cleaned_data["aliases"].replace(";", "\n").replace("；", "\n").splitlines()


class FileForm(forms.Form):
    file = forms.FileField()


class FixForm(forms.Form):
    action = forms.ChoiceField(choices=Fix.choices)
    text = forms.CharField()
    into = forms.CharField(required=False)
