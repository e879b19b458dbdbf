"""The corrections that take one click from a wrong event."""

from django.db.models import TextChoices

from corpora.dictionaries import services
from corpora.dictionaries.filters import SEARCHED
from corpora.dictionaries.kinds import KINDS, checked, tidy
from corpora.models import Corpus, Entry
from eventsite.errors import Refusal
from eventsite.web.search import matching

NAMES = KINDS["names"]


class Fix(TextChoices):
    PLACE = "place", "This is a place"
    NOT_PLACE = "not_place", "This is not a place"
    MERGE = "merge", "These two are one"
    BLOCK = "block", "Never an entity"


def apply_fix(corpus: Corpus, action: str, text: str, into: str = "") -> str:
    """Make the correction, and say what it did. Making it twice changes nothing more."""
    if action == Fix.BLOCK:
        services.add_terms(corpus, KINDS["blocked"], [checked(KINDS["blocked"], text)])
        return f"“{text}” will never fill a slot."
    if action == Fix.MERGE and (not tidy(into) or tidy(into) == tidy(text)):
        raise Refusal(f"Give the other name that “{text}” is the same as.")
    with services.editing(corpus, NAMES):
        if action == Fix.MERGE:
            return f"“{text}” is now another name for “{_merge(corpus, tidy(text), tidy(into)).text}”."
        entry = _named(corpus, tidy(text))
        other = entry.type if entry and entry.type not in ("", "place") else "other"
        _amend(corpus, entry, entry.text if entry else text, "place" if action == Fix.PLACE else other)
        return f"“{text}” is now a place." if action == Fix.PLACE else f"“{text}” is no longer a place."


def _merge(corpus: Corpus, text: str, into: str) -> Entry:
    source, target = _named(corpus, text), _named(corpus, into)
    # Asked to merge a name into its own alias, make that alias the usual form.
    usual = into if target is None or (target == source and text == target.text) else target.text
    return _amend(corpus, target, usual, "", text, *([source.text] if source else []))


def _amend(corpus: Corpus, entry: Entry | None, text: str, type: str, *aliases: str) -> Entry:
    if entry:
        type, aliases = type or entry.type, (*entry.aliases, entry.text, *aliases)
    return services.save_entry(corpus, NAMES, text, type, aliases, entry=entry)


def _named(corpus: Corpus, name: str) -> Entry | None:
    """The entry with that text or, failing that, with that form in any case."""
    entries = services.entries_of(corpus, NAMES)
    holding = entries.filter(matching(name, *SEARCHED)).order_by("-edited", "-count", "text")
    return entries.filter(text=name).first() or next((e for e in holding if name.lower() in services.forms_of(e)), None)
