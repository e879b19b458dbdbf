"""Changing dictionaries. What a person wrote or deleted outranks what is built from news, now and at every rebuild."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from corpora.dictionaries.kinds import KINDS, Kind, checked, kinds_for
from corpora.lexicon import Term
from corpora.models import Corpus, Dictionary, Entry
from eventsite import bulk, limits
from eventsite.errors import Conflict, Refusal


class Report(NamedTuple):
    added: int
    changed: int
    unchanged: int


def entries_of(corpus: Corpus, kind: Kind) -> QuerySet[Entry]:
    # By a subquery and not a join, so that PostgreSQL reads the entries in the order of their index.
    dictionary = corpus.dictionaries.filter(kind=kind.name).values("pk")[:1]
    return Entry.objects.filter(dictionary=dictionary, removed=False)


def sizes(corpus: Corpus) -> dict[Kind, int]:
    """How many entries each of the corpus's dictionaries has."""
    return {kind: entries_of(corpus, kind).count() for kind in kinds_for(corpus)}


@contextmanager
def editing(corpus: Corpus, kind: Kind) -> Iterator[Dictionary]:
    """The dictionary, which nobody else can change meanwhile."""
    with transaction.atomic():
        yield Dictionary.objects.select_for_update().get_or_create(corpus=corpus, kind=kind.name)[0]


def save_entry(
    corpus: Corpus, kind: Kind, text: str, type: str = "", aliases: Iterable[str] = (), *, entry: Entry | None = None
) -> Entry:
    """Add an entry, or replace what `entry` says."""
    term = checked(kind, text, type, aliases)
    with editing(corpus, kind) as dictionary:
        if entry and not entries_of(corpus, kind).filter(pk=entry.pk).exists():
            raise Conflict(f"“{entry.text}” has been deleted or merged meanwhile.")
        if entries_of(corpus, kind).filter(text=term.text).first() not in (None, entry):
            raise Refusal(f"“{term.text}” is already in the dictionary. Search for it to change it.")
        saved = entry or Entry(dictionary=dictionary)
        dictionary.entries.filter(text=term.text, removed=True).delete()
        before, saved.text, saved.type, saved.aliases = saved.text, term.text, term.type, list(term.aliases)
        saved.edited = True
        saved.save()
        if before and before.lower() not in forms_of(saved):
            dictionary.entries.create(text=before, edited=True, removed=True)
        _claim(dictionary, [term])
    saved.refresh_from_db()
    return saved


def remove_entry(entry: Entry) -> None:
    Entry.objects.filter(pk=entry.pk).update(removed=True, edited=True)


def clear(corpus: Corpus, kind: Kind) -> None:
    """Empty the dictionary, and forget which entries were deleted from it."""
    with editing(corpus, kind) as dictionary:
        dictionary.entries.all().delete()


def add_terms(corpus: Corpus, kind: Kind, terms: Collection[Term]) -> Report:
    """Take in a person's terms, each with its own text. An entry that exists gains aliases and loses none."""
    with editing(corpus, kind) as dictionary:
        known = {entry.text: entry for entry in dictionary.entries.all()}
        if len(known.keys() | {term.text for term in terms}) > limits.DICTIONARY_ENTRIES:
            raise Refusal(f"A dictionary can hold {limits.DICTIONARY_ENTRIES:,} entries.")
        fresh, touched, changed = [], [], 0
        for term in terms:
            entry = known.get(term.text)
            if entry is None or entry.removed:
                fresh.append(term)
                continue
            both = checked(kind, term.text, term.type or entry.type, [*entry.aliases, *term.aliases])
            differs = (both.type, list(both.aliases)) != (entry.type, entry.aliases)
            changed += differs
            if differs or not entry.edited:
                entry.type, entry.aliases, entry.edited = both.type, list(both.aliases), True
                touched.append(entry)
        dictionary.entries.filter(text__in=[term.text for term in fresh if term.text in known]).delete()
        _update(touched)
        _insert(dictionary, fresh)
        _claim(dictionary, terms)
    return Report(len(fresh), changed, len(terms) - len(fresh) - changed)


def store_built(corpus: Corpus, terms: Sequence[Term]) -> None:
    """Replace the names that were built before, leaving out every form that a person has edited or deleted."""
    with editing(corpus, KINDS["names"]) as dictionary:
        dictionary.entries.filter(edited=False, removed=False).delete()
        taken = {form for entry in dictionary.entries.all() for form in forms_of(entry)}
        free = {
            term.text: Term("names", term.text, term.type, _without(term.aliases, taken), term.count)
            for term in terms
            if term.text.lower() not in taken and len(term.text) <= limits.ENTRY_CHARACTERS
        }
        _insert(dictionary, free.values())


def forms_of(entry: Entry | Term) -> set[str]:
    return {form.lower() for form in [entry.text, *entry.aliases]}


def _without(aliases: Iterable[str], taken: Collection[str]) -> tuple[str, ...]:
    return tuple(alias for alias in aliases if alias.lower() not in taken)


def _claim(dictionary: Dictionary, terms: Collection[Term]) -> None:
    """Make each form of these names mean them alone: other entries give it up, or are merged in if it is their text."""
    if dictionary.kind != "names":
        return
    texts = {term.text for term in terms}
    owners = {form: term.text for term in terms for form in forms_of(term)}
    others = dictionary.entries.filter(removed=False).values_list("pk", "text", "aliases")
    rivals = [
        pk for pk, text, aliases in others if text not in texts and any(f.lower() in owners for f in [text, *aliases])
    ]
    for rival in dictionary.entries.filter(pk__in=rivals):
        rival.aliases = list(_without(rival.aliases, owners))
        if rival.text.lower() in owners:
            _absorb(dictionary.entries.get(text=owners[rival.text.lower()]), rival)
        else:
            rival.save()


def _absorb(entry: Entry, other: Entry) -> None:
    entry.type = entry.type or other.type
    entry.aliases = list(dict.fromkeys([*entry.aliases, *other.aliases]))
    entry.count += other.count
    entry.save()
    other.delete()


def _insert(dictionary: Dictionary, terms: Iterable[Term]) -> None:
    rows = ((dictionary.pk, t.text, t.type, list(t.aliases), t.count, t.edited, False) for t in terms)
    bulk.copy_rows(Entry, ["dictionary", "text", "type", "aliases", "count", "edited", "removed"], rows)
    bulk.analyse(Entry, "dictionary_id", "removed")


def _update(entries: list[Entry]) -> None:
    # An upsert, because bulk_update's CASE per row takes minutes on a thesaurus.
    changing = ["type", "aliases", "edited"]
    Entry.objects.bulk_create(entries, 2000, update_conflicts=True, update_fields=changing, unique_fields=["pk"])
