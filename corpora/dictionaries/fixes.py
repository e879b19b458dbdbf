"""The corrections that take one click from a wrong event."""

from django.db.models import TextChoices

from corpora.dictionaries import services
from corpora.dictionaries.filters import SEARCHED
from corpora.dictionaries.kinds import KINDS, checked, tidy
from corpora.dictionaries.rivals import absorb, forms_of
from corpora.models import Corpus, Entry
from eventsite.errors import Refusal
from eventsite.web.search import matching

NAMES = KINDS["names"]


class Fix(TextChoices):
    PLACE = "place", "This is a place"
    NOT_PLACE = "not_place", "This is not a place"
    MERGE = "merge", "These two are one"
    BLOCK = "block", "Never an entity"


def apply_fix(corpus: Corpus, action: str, text: str, into: str = "", type: str = "") -> str:
    """Make the correction, and say what it did. Making it twice changes nothing more.

    `type` is what a merged name is if neither entry says: a place, where the wrong form stood as an event's place.
    """
    text, into = tidy(text), tidy(into)
    if action == Fix.BLOCK:
        services.add_terms(corpus, KINDS["blocked"], [checked(KINDS["blocked"], text)])
        return f"“{text}” will never fill a slot."
    with services.editing(corpus, NAMES):
        if action == Fix.MERGE:
            return f"“{text}” is now another name for “{_merge(corpus, text, into, type).text}”."
        entry = _named(corpus, text) or services.save_entry(corpus, NAMES, text).entry
        if action == Fix.PLACE:
            services.change_entry(corpus, NAMES, entry, type="place")
            return f"“{text}” is now a place."
        services.change_entry(corpus, NAMES, entry, type="other" if entry.type in ("", "place") else entry.type)
        return f"“{text}” is no longer a place."


def _merge(corpus: Corpus, text: str, into: str, type: str) -> Entry:
    if not text or not into or into == text:
        raise Refusal(f"Give the other name that “{text}” is the same as.")
    source, target = _named(corpus, text), _named(corpus, into)
    # Asked to merge a name into its own alias, make that alias the usual form.
    usual = into if target is None or (target == source and text == target.text) else target.text
    kept = target or source
    if kept is None:
        return services.save_entry(corpus, NAMES, usual, type, [text]).entry
    aliases = [*target.aliases, target.text, text] if target else [text]
    aliases += [source.text, *source.aliases] if source else []
    if source and source != kept:
        absorb(kept, source)
    return services.change_entry(corpus, NAMES, kept, text=usual, type=kept.type or type, aliases=aliases).entry


def _named(corpus: Corpus, name: str) -> Entry | None:
    """The entry with that text; failing that, with that text in another case; failing that, with that alias."""
    entries = services.entries_of(corpus, NAMES)
    if exact := entries.filter(text=name).first():
        return exact
    similar = entries.filter(matching(name, *SEARCHED)).order_by("-edited", "-count", "text")
    holders = [entry for entry in similar if name.lower() in forms_of(entry)]
    return min(holders, key=lambda entry: entry.text.lower() != name.lower(), default=None)
