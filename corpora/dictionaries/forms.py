import re
from typing import Any

from django import forms

from corpora.dictionaries.fixes import Fix
from corpora.dictionaries.kinds import NAME_TYPES, Kind
from corpora.models import Entry
from eventsite import limits

MERGING = "One that has an entry of its own is merged into this one, unless that has another type."


class EntryForm(forms.Form):
    text = forms.CharField(max_length=limits.ENTRY_CHARACTERS)

    def __init__(self, *args: Any, kind: Kind, entry: Entry | None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.stored_aliases = entry.aliases if entry else []
        if entry:
            self.fields["version"] = forms.CharField(required=False, widget=forms.HiddenInput)
            aliases = "\n".join(entry.aliases)
            self.initial = {"text": entry.text, "type": entry.type, "aliases": aliases, "version": entry.version}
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
                help_text=f"One to a line. {MERGING}" if is_name else "One to a line.",
            )

    def clean_aliases(self) -> list[str]:
        """People type semicolons too, but an alias that came with one stays whole."""
        aliases = []
        for line in self.cleaned_data["aliases"].splitlines():
            aliases += [line] if line in self.stored_aliases else re.split("[;；]", line)
        return aliases


class FileForm(forms.Form):
    file = forms.FileField()


class FixForm(forms.Form):
    action = forms.ChoiceField(choices=Fix.choices)
    text = forms.CharField()
    into = forms.CharField(required=False)
    type = forms.CharField(required=False)
