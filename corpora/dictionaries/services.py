"""Changing dictionaries. What a person wrote or deleted outranks what is built from news, now and at every rebuild."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import F, QuerySet
from django.http import Http404

from corpora.dictionaries.kinds import KINDS, Kind, checked
from corpora.dictionaries.rivals import claim_forms, forms_of
from corpora.lexicon import Term
from corpora.locks import hold_off_deletions
from corpora.models import Corpus, Dictionary, Entry
from eventsite import bulk, limits
from eventsite.errors import Conflict, Refusal


class Additions(NamedTuple):
    added: int
    changed: int
    unchanged: int
    notes: list[str]  # What became of other entries that had the same forms.


class Saved(NamedTuple):
    entry: Entry
    notes: list[str]


def kinds_for(corpus: Corpus) -> list[Kind]:
    return [kind for kind in KINDS.values() if kind.for_posts or corpus.kind == Corpus.Kind.ARTICLES]


def kind_in(corpus: Corpus, name: str) -> Kind:
    if KINDS.get(name) not in kinds_for(corpus):
        raise Http404
    return KINDS[name]


def entries_of(corpus: Corpus, kind: Kind) -> QuerySet[Entry]:
    # By a subquery and not a join, so that PostgreSQL reads the entries in the order of their index.
    dictionary = corpus.dictionaries.filter(kind=kind.name).values("pk")[:1]
    return Entry.objects.filter(dictionary=dictionary, removed=False)


def sizes(corpus: Corpus) -> dict[Kind, int]:
    """How many entries each of the corpus's dictionaries has."""
    return {kind: entries_of(corpus, kind).count() for kind in kinds_for(corpus)}


def terms_for_a_run(corpus: Corpus) -> list[dict[str, Any]]:
    """Every entry, as the fields of a `Term`. A name that has an entry of its own is no other entry's alias."""
    entries = Entry.objects.filter(dictionary__corpus=corpus, removed=False).order_by("dictionary__kind", "text")
    rows = entries.values("text", "type", "aliases", "count", "edited", kind=F("dictionary__kind"))
    terms: list[dict[str, Any]] = [dict(row) for row in rows]
    names = [term for term in terms if term["kind"] == "names" and term["edited"]]
    taken = {name["text"].lower() for name in names}
    for name in names:
        own = name["text"].lower()
        name["aliases"] = [alias for alias in name["aliases"] if alias.lower() == own or alias.lower() not in taken]
    return terms


@contextmanager
def editing(corpus: Corpus, kind: Kind) -> Iterator[Dictionary]:
    """The dictionary, which nobody else can change meanwhile."""
    with transaction.atomic():
        hold_off_deletions(corpus.pk)
        yield Dictionary.objects.select_for_update().get_or_create(corpus=corpus, kind=kind.name)[0]


def save_entry(corpus: Corpus, kind: Kind, text: str, type: str = "", aliases: Iterable[str] = ()) -> Saved:
    """Add an entry."""
    with editing(corpus, kind) as dictionary:
        return _store(dictionary, Entry(dictionary=dictionary), checked(kind, text, type, aliases))


def change_entry(corpus: Corpus, kind: Kind, entry: Entry, version: str = "", **changes: Any) -> Saved:
    """Change any of `text`, `type` and `aliases`. `version`, if given, is the one that the editor saw."""
    with editing(corpus, kind) as dictionary:
        _take(entry, version)
        values = {"text": entry.text, "type": entry.type, "aliases": entry.aliases, **changes}
        return _store(dictionary, entry, checked(kind, **values))


def remove_entry(corpus: Corpus, kind: Kind, entry: Entry, version: str = "") -> None:
    with editing(corpus, kind):
        _take(entry, version)
        entry.removed = entry.edited = True
        entry.save()


def clear(corpus: Corpus, kind: Kind) -> None:
    """Empty the dictionary, and forget which entries were deleted from it."""
    with editing(corpus, kind) as dictionary:
        dictionary.entries.all().delete()


def add_terms(corpus: Corpus, kind: Kind, terms: Collection[Term]) -> Additions:
    """Take in a person's terms, each with its own text. An entry that exists gains aliases and loses none."""
    with editing(corpus, kind) as dictionary:
        stored = list(dictionary.entries.order_by("-text"))
        by_text = {entry.text: entry for entry in stored if not entry.removed}
        by_identity = {kind.identity(text): entry for text, entry in by_text.items()}
        fresh, touched, changed = [], [], 0
        owners: dict[str, str] = {}  # By form, for the forms that are new to their entries.
        texts = set()
        for term in terms:
            entry = by_text.get(term.text) or by_identity.get(kind.identity(term.text))
            text = entry.text if entry else term.text
            texts.add(text)
            owners |= dict.fromkeys(forms_of(term) - (forms_of(entry) if entry else set()), text)
            if entry is None:
                fresh.append(term)
                continue
            was_built = not entry.edited
            differs = _widen(kind, entry, term)
            changed += differs
            if differs or was_built:
                touched.append(entry)
        if len(stored) + len(fresh) > limits.DICTIONARY_ENTRIES:
            raise Refusal(f"A dictionary can hold {limits.DICTIONARY_ENTRIES:,} entries.")
        dictionary.entries.filter(
            pk__in=[entry.pk for entry in stored if entry.removed and entry.text in texts]
        ).delete()
        _update(touched)
        _insert(dictionary, fresh)
        notes = claim_forms(dictionary, owners, spared=texts)
    return Additions(len(fresh), changed + len(notes), len(terms) - len(fresh) - changed, notes)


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


def _take(entry: Entry, version: str) -> None:
    """Read the entry again, now that nobody else can change it."""
    if not Entry.objects.filter(pk=entry.pk, removed=False).exists():
        raise Conflict(f"“{entry.text}” has been deleted or merged meanwhile.")
    entry.refresh_from_db()
    if version and version != entry.version:
        now = "; ".join(filter(None, [entry.text, entry.type, ", ".join(entry.aliases[:20])]))
        raise Conflict(f"Somebody has changed this entry since you opened it. It now reads: {now}.")


def _store(dictionary: Dictionary, entry: Entry, term: Term) -> Saved:
    text_before = entry.text
    if term.text != text_before:
        _require_free(dictionary, entry, term.text)
    new_forms = forms_of(term) - forms_of(entry)
    dictionary.entries.filter(text=term.text, removed=True).delete()
    entry.text, entry.type, entry.aliases, entry.edited = term.text, term.type, list(term.aliases), True
    entry.save()
    if dictionary.kind == "names" and text_before and text_before.lower() not in forms_of(entry):
        dictionary.entries.create(text=text_before, edited=True, removed=True)  # So that rebuilding leaves it out.
    notes = claim_forms(dictionary, dict.fromkeys(new_forms, entry.text), spared=[entry.text])
    entry.refresh_from_db()
    return Saved(entry, notes)


def _require_free(dictionary: Dictionary, entry: Entry, text: str) -> None:
    kind = KINDS[dictionary.kind]
    others = dictionary.entries.filter(removed=False).exclude(pk=entry.pk).values_list("text", flat=True)
    for other in others if kind.ignores_case else others.filter(text=text):
        if kind.identity(other) == kind.identity(text):
            spelling = "" if other == text else f", as “{other}”, and case does not count"
            raise Refusal(f"“{text}” is already in the dictionary{spelling}. Search for it to change it.")


def _widen(kind: Kind, entry: Entry, term: Term) -> bool:
    """Give the entry the term's type and aliases, and say whether that changed it."""
    has_other_type = entry.edited and term.type and entry.type not in ("", term.type)
    if has_other_type and term.text != entry.text:
        raise Refusal(
            f"“{term.text}” is {term.type} in the file, and “{entry.text}” is {entry.type} in the dictionary. "
            "Case does not tell names apart, so keep one."
        )
    both = checked(kind, entry.text, term.type or entry.type, [*entry.aliases, *term.aliases])
    differs = (both.type, list(both.aliases)) != (entry.type, entry.aliases)
    entry.type, entry.aliases, entry.edited = both.type, list(both.aliases), True
    return differs


def _without(aliases: Iterable[str], taken: Collection[str]) -> tuple[str, ...]:
    return tuple(alias for alias in aliases if alias.lower() not in taken)


def _insert(dictionary: Dictionary, terms: Iterable[Term]) -> None:
    rows = ((dictionary.pk, t.text, t.type, list(t.aliases), t.count, t.edited, False) for t in terms)
    bulk.copy_rows(Entry, ["dictionary", "text", "type", "aliases", "count", "edited", "removed"], rows)
    bulk.analyse(Entry, "dictionary_id", "removed")


def _update(entries: list[Entry]) -> None:
    # An upsert, because bulk_update's CASE per row takes minutes on a thesaurus.
    changing = ["type", "aliases", "edited"]
    Entry.objects.bulk_create(entries, 2000, update_conflicts=True, update_fields=changing, unique_fields=["pk"])
