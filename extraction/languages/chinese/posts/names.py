"""Which of a corpus's words are names, of what, and which of them are one name."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from corpora.lexicon import Term
from extraction.languages.chinese.posts.model import EVERYDAY, commonness
from extraction.languages.chinese.posts.tally import LIKELY, Word
from extraction.languages.chinese.posts.word_classes import FILLERS, KINDS_OF_BODY, OUTLET_ENDINGS, OUTLETS, PLACE_UNITS
from extraction.languages.chinese.posts.words import COMPOUND, PERSON_TAGS, keys_of
from extraction.places.gazetteer import NOWHERE, gazetteer

LARGE_TOWN = 1_000_000
ADDRESSED = 0.1  # The share of a smaller town's uses that must be in addresses.
SHORT_FOR = 0.2  # The uses that a long name needs, for each one of a name that it starts or ends with, to stand for it.


@dataclass(eq=False)
class Name:
    text: str  # Its usual form.
    key: str
    type: str  # As in a `Term`, or "blocked".
    place: int = NOWHERE
    entered: frozenset[str] = frozenset()  # The keys that a person's dictionary has for it.


def gather(words: dict[str, Word], source: str, terms: Sequence[Term]) -> dict[str, Name]:
    """By the key of each word that stands for one. `source` is the setting that says where names come from."""
    names = _places(words)
    if source != "news":
        names |= _actors([word for word in words.values() if word.key not in names])
    if source == "both":
        _join_short_forms(names, words)
        _join_long_forms(names, words)
    return _with_entries(names, [term for term in terms if term.kind in ("names", "blocked")])


def _places(words: dict[str, Word]) -> dict[str, Name]:
    names: dict[str, Name] = {}
    by_row: dict[int, Name] = {}
    for key, word in words.items():
        row = _place_of(word)
        if row != NOWHERE:
            names[key] = by_row.setdefault(row, Name(word.usual_form, key, "place", row))
        elif _is_unlisted_place(word):
            names[key] = Name(word.usual_form, key, "place")
            if (bare := words.get(key[:-1])) and bare.tag == COMPOUND:
                names.setdefault(bare.key, names[key])
    return names


def _place_of(word: Word) -> int:
    """Towns share their short names with everyday words, with brands and with people."""
    known = gazetteer()
    if word.key.isascii() or word.key not in known.readings:
        return NOWHERE
    row = known.readings[word.key][0]
    is_large = known.levels[row] != "town" or (known.populations[row] >= LARGE_TOWN and word.tag == "ns")
    is_plain = len(word.key) > 2 and (word.key.endswith(PLACE_UNITS) or word.tag not in PERSON_TAGS)
    is_everyday = word.tag != "ns" and commonness(word.key) >= EVERYDAY
    is_addressed = word.in_addresses >= ADDRESSED * word.uses and not is_everyday
    return row if is_large or is_plain or is_addressed else NOWHERE


def _is_unlisted_place(word: Word) -> bool:
    """A village or an island, say. 地震灾区 is none."""
    has_unit = len(word.key) > 2 and word.key.endswith(PLACE_UNITS) and not word.key.endswith(("区", "市", "盟", "旗"))
    return has_unit and word.tag in ("ns", COMPOUND)


def _actors(words: list[Word]) -> dict[str, Name]:
    names = {}
    for word in words:
        if word.key in OUTLETS or (word.key.endswith(OUTLET_ENDINGS) and word.key not in OUTLET_ENDINGS):
            names[word.key] = Name(word.usual_form, word.key, "outlet")
        elif len(word.key) > 1 and word.chance >= LIKELY and _may_be_name(word):
            names[word.key] = Name(word.usual_form, word.key, type_of(word))
    return names


def _may_be_name(word: Word) -> bool:
    is_small_latin = word.key.isascii() and word.usual_form.islower()
    return not is_small_latin and word.key not in FILLERS and word.key not in KINDS_OF_BODY


def type_of(word: Word) -> str:
    is_person = word.tag in PERSON_TAGS or "·" in word.usual_form
    return "person" if is_person else "organisation"


def _join_short_forms(names: dict[str, Name], words: dict[str, Word]) -> None:
    """A compound stands also for the names that it starts or ends with: 玛丽·居里 for 居里."""
    actors = {key for key, name in names.items() if name.type not in ("place", "outlet")}
    taken: set[str] = set()
    for key, word in words.items():
        if key not in actors or word.tag != COMPOUND or key in taken:
            continue
        for part in actors.intersection(_ends_of(key)) - taken:
            if word.uses >= SHORT_FOR * words[part].uses:
                names[part] = names[key]
                taken.add(part)


def _join_long_forms(names: dict[str, Name], words: dict[str, Word]) -> None:
    """A rare compound stands for a far commoner name that it starts or ends with, to which a word has stuck."""
    uses = defaultdict[Name, float](float)
    for key, name in names.items():
        if name.type not in ("place", "outlet"):
            uses[name] += words[key].uses
    for key in [key for key, name in names.items() if name in uses and words[key].tag == COMPOUND]:
        within = [names[part] for part in _ends_of(key) if part in names and names[part] in uses]
        commonest = max(within, key=uses.__getitem__, default=None)
        if commonest and uses[names[key]] < SHORT_FOR * uses[commonest]:
            names[key] = commonest


def _ends_of(key: str) -> list[str]:
    return [part for cut in range(2, len(key)) for part in (key[:cut], key[-cut:])]


def _with_entries(inferred: dict[str, Name], terms: list[Term]) -> dict[str, Name]:
    """A term without a type has the one that was inferred. A name that was shown as one of its forms joins it."""
    entered: dict[str, Name] = {}
    joins: dict[Name, Name] = {}
    readings = gazetteer().readings
    for term in sorted(terms, key=lambda term: (term.kind == "blocked", term.edited)):  # The last has its way.
        keys = keys_of([term.text, *term.aliases])
        before = [inferred[key] for key in keys if key in inferred]
        kind = "blocked" if term.kind == "blocked" else term.type or (before[0].type if before else "other")
        rows = [readings[key][0] for key in keys if key in readings and kind == "place"]
        name = Name(term.text, keys[0], kind, rows[0] if rows else NOWHERE, frozenset(keys))
        joins |= {other: name for other in before if other.key in keys}
        entered |= dict.fromkeys(keys, name)
    return {key: joins.get(name, name) for key, name in inferred.items()} | entered
