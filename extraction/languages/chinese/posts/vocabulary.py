"""The shards' words joined into one vocabulary, in an order that follows from the data alone."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import repeat

import numpy as np
import rjieba
from msgspec import Struct

from corpora.lexicon import Term
from extraction.languages.chinese.posts.model import EVERYDAY, commonness
from extraction.languages.chinese.posts.names import Name, gather, type_of
from extraction.languages.chinese.posts.tally import POSSIBLE, Usages, Word, tally
from extraction.languages.chinese.posts.word_classes import FILLERS, STOP_WORDS
from extraction.languages.chinese.posts.words import PERSON_TAGS, Part, keys_of, part_of
from extraction.languages.post_parts import TYPES, places_with_homes
from extraction.languages.posts import Entities, Keywords, Known, Numbering, Spellings, Vocabulary
from extraction.languages.settings import PostSettings

FULL_NAME = (Known.GIVEN_NAME | Known.SURNAME).value
NAME_BONUS = 0.5  # What a name's keyness gains.
RARE = 5.0  # A word that is rarer than this is no more telling for it.


class Roles(Struct):
    """What each of a shard's words is in the corpus. The arrays run beside those of its `Numbering`."""

    types: np.ndarray  # `Known` flags of its type as a name.
    keyness: np.ndarray  # Log10 of how much more the corpus uses it than Chinese does, but for a constant.


def join(
    shards: Sequence[Usages], terms: Sequence[Term], settings: PostSettings
) -> tuple[Vocabulary, list[tuple[Numbering, Roles]]]:
    words = tally(shards, settings.min_count)
    gathered = gather(words, settings.names, terms)
    names = {key: gathered[key] for key in words if key in gathered and gathered[key].type != "blocked"}
    unnamed = [word for word in words.values() if word.key not in gathered and _has_content(word)]
    keywords = _keywords([word for word in unnamed if word.uses >= settings.min_count])
    stems = _numbered(keywords.stems)

    uses = Counter[Name]()
    for key, name in names.items():
        uses[name] += int(words[key].uses)
    actors = [name for name, _ in uses.most_common() if name.type != "place"]
    places = [name for name, _ in uses.most_common() if name.type == "place"]
    numbers = {name: number for kind in (actors, places) for number, name in enumerate(kind)}

    doubtful = [word for word in unnamed if word.chance >= POSSIBLE and settings.names == "both"]
    spelled = [(form, word) for word in (*(words[key] for key in names), *doubtful) for form in word.forms]
    blocked = {key for key, name in gathered.items() if name.type == "blocked"}
    vocabulary = Vocabulary(
        entities=Entities(
            names=[name.text for name in actors],
            types=[name.type for name in actors],
            counts=np.array([uses[name] for name in actors], np.int64),
            words=[_words_in(name.key, stems) for name in actors],
        ),
        places=places_with_homes(
            names=[name.text for name in places],
            rows=[name.place for name in places],
            counts=np.array([uses[name] for name in places], np.int64),
            blocked=blocked,
            keywords_in=lambda texts: [_words_in(key, stems) for key in keys_of(texts)],
        ),
        spellings=_spellings(spelled, names, numbers, stems),
        keywords=keywords,
        tweets=sum(shard.posts for shard in shards),
    )

    name_numbers = {key: numbers[name] for key, name in names.items()}
    types = {
        word.key: TYPES.get(names[word.key].type if word.key in names else type_of(word), 0) for _, word in spelled
    }
    keyness = {key: _keyness(words[key].posts, commonness(key), key in names) for key in (*names, *stems)}
    spelling_numbers, forms = _numbered([form for form, _ in spelled]), _numbered(keywords.forms)
    by_shard = []
    for shard in shards:
        keys = shard.keys
        numbering = Numbering(
            names=_looked_up(keys, name_numbers),
            spellings=_looked_up(shard.words, spelling_numbers),
            forms=_looked_up(shard.words, forms),
            stems=_looked_up(keys, stems),
        )
        shard_types = np.array([types.get(key, 0) for key in keys], np.uint16)
        by_shard.append((numbering, Roles(shard_types, np.array([keyness.get(key, 0) for key in keys], np.float32))))
    return vocabulary, by_shard


def _numbered(texts: list[str]) -> dict[str, int]:
    return {text: number for number, text in enumerate(texts)}


def _looked_up(texts: list[str], numbers: dict[str, int]) -> np.ndarray:
    return np.fromiter(map(numbers.get, texts, repeat(-1)), np.int32, len(texts))


def _keyness(posts: float, commonness: float, is_name: bool) -> float:
    return math.log10(posts) - max(commonness, RARE) + NAME_BONUS * is_name


def _has_content(word: Word) -> bool:
    is_open_class = part_of(word.tag) <= Part.ADJECTIVE
    return is_open_class and len(word.key) > 1 and word.key not in STOP_WORDS and any(map(str.isalpha, word.key))


def _keywords(words: list[Word]) -> Keywords:
    parts = np.array([part_of(word.tag) for word in words])
    return Keywords(
        stems=[word.key for word in words],
        words=[word.usual_form for word in words],
        forms=[form for word in words for form in word.forms],
        counts=np.array([word.uses for word in words], np.int64),
        verbs=(parts == Part.VERB).astype(np.float32),
        adjectives=(parts == Part.ADJECTIVE).astype(np.float32),
        hashtags=np.array([word.in_hashtags / word.uses for word in words], np.float32),
        names=np.array([word.chance for word in words], np.float32),
        commonness=np.array([commonness(word.key) for word in words], np.float32),
        fillers=np.array([word.key in FILLERS for word in words], bool),
    )


def _words_in(key: str, stems: dict[str, int]) -> list[int]:
    return [stems[word] for word in dict.fromkeys((key, *rjieba.cut(key))) if word in stems]


def _spellings(
    spelled: list[tuple[str, Word]], names: dict[str, Name], numbers: dict[Name, int], stems: dict[str, int]
) -> Spellings:
    texts, phrases, name_numbers, known = [], [], [], []
    for form, word in spelled:
        name = names.get(word.key)
        texts.append(name.text if name and word.key in name.entered else form)
        # Each character of a name counts as a word, so that the method sees a short form within a longer one.
        phrases.append(word.key if word.key.isascii() or (name and name.type == "place") else " ".join(word.key))
        name_numbers.append(numbers[name] if name else -1)
        known.append(_known_of(form, word, name))
    return Spellings(
        texts=texts,
        phrases=phrases,
        names=np.array(name_numbers, np.int32),
        known=np.array(known, np.uint16),
        words=[_words_in(word.key, stems) for _, word in spelled],
    )


def _known_of(form: str, word: Word, name: Name | None) -> int:
    if name is None:
        return Known.COMMON_HEAD.value | Known.EVERYDAY.value * (commonness(word.key) >= EVERYDAY)
    is_person = name.type == "person" and word.tag in PERSON_TAGS
    return (
        int(TYPES.get(name.type, 0))
        | Known.ENTERED.value * (word.key in name.entered)
        | Known.USUAL.value * (form == name.text)
        | FULL_NAME * is_person
        | Known.FAMOUS_PLACE.value * (name.place >= 0)
    )
