from typing import Any

from django import forms

from corpora.languages import language_names
from corpora.models import Corpus, Role
from corpora.services import time_zones
from eventsite.accounts.forms import username_field

KINDS = [
    (Corpus.Kind.TWEETS, "Posts, as from X, Bluesky or Weibo: who, when, where and what"),
    (Corpus.Kind.ARTICLES, "News articles or headlines: who did what to whom"),
]


class CorpusForm(forms.Form):
    name = forms.CharField(max_length=200)
    description = forms.CharField(
        required=False, label="Description (optional)", widget=forms.Textarea(attrs={"rows": 2})
    )
    language = forms.ChoiceField(required=False, help_text="Documents in another are counted and left out of runs.")
    time_zone = forms.ChoiceField(
        help_text="Where “today” and “yesterday” are meant, and the clock that times are shown on."
    )
    keep_up_to_date = forms.BooleanField(
        required=False, help_text="When documents arrive, by upload, API or feed, the events are updated by themselves."
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        language: Any = self.fields["language"]
        language.choices = [("", "Told from the documents"), *language_names().items()]
        zone: Any = self.fields["time_zone"]
        zone.choices = [(name, name) for name in dict.fromkeys([*time_zones(), self.initial.get("time_zone", "UTC")])]


class NewCorpusForm(CorpusForm):
    kind = forms.ChoiceField(label="It holds", choices=KINDS, initial=Corpus.Kind.TWEETS, widget=forms.RadioSelect)
    field_order = ["name", "kind", "language", "time_zone"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        zone: Any = self.fields["time_zone"]
        zone.required, zone.choices = False, [("", "UTC for English, Asia/Shanghai for Chinese"), *zone.choices]


class DeletionForm(forms.Form):
    confirmation = forms.CharField(label="Type its name to confirm", widget=forms.TextInput({"autocomplete": "off"}))


class RoleForm(forms.Form):
    role = forms.ChoiceField(choices=Role.choices, initial=Role.ANNOTATOR)


class MemberForm(RoleForm):
    username = username_field()
    new_account = forms.BooleanField(required=False, label="They have no account yet: create one")
    field_order = ["username", "new_account"]
