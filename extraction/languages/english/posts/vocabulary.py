"""The shards' names and words joined into one vocabulary, in an order that follows from the data alone."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

import numpy as np
import Stemmer

from extraction.languages.english.names.lookup import Entries, Phrases
from extraction.languages.english.posts.slots import Usages
from extraction.languages.english.posts.spellings import spellings_of
from extraction.languages.english.words.tokens import phrases_of
from extraction.languages.english.words.word_classes import FILLERS
from extraction.languages.english.words.wordlist import wordlist
from extraction.languages.post_parts import places_with_homes
from extraction.languages.posts import Entities, Keywords, Numbering, Places, Vocabulary


def stems_of(words: Sequence[str]) -> list[str]:
    lemmas = wordlist().lemmas
    return Stemmer.Stemmer("english", 0).stemWords([lemmas.get(word, word) for word in words])


def join(
    shards: Sequence[Usages], entries: Entries, phrases: Phrases, min_count: int
) -> tuple[Vocabulary, list[Numbering]]:
    blocked = {phrase for phrase, kind in zip(entries.phrases, entries.types, strict=True) if kind == "blocked"}
    totals = _word_totals(shards)
    keywords, stem_of_form = _keywords(*totals, min_count, set(stems_of(sorted(blocked))))
    counts = np.zeros(len(entries.texts), np.int64)
    for shard in shards:
        counts[shard.names] += shard.name_counts
    used = sorted(np.flatnonzero(counts).tolist(), key=lambda row: (-counts[row], entries.phrases[row]))
    entity_rows = [row for row in used if entries.types[row] not in ("place", "blocked")]
    place_rows = [row for row in used if entries.types[row] == "place"]
    numbers = np.full(len(counts), -1, np.int32)
    numbers[entity_rows], numbers[place_rows] = range(len(entity_rows)), range(len(place_rows))

    names = [entries.texts[row] for row in entity_rows]
    types = [entries.types[row] for row in entity_rows]
    entities = Entities(names, types, counts[entity_rows], _words_in(phrases_of(names), keywords))
    places = _places(entries, place_rows, counts[place_rows], keywords)
    phrase_rows = np.unique(np.concatenate([shard.phrases for shard in shards]))
    spellings = spellings_of(phrases, phrase_rows.tolist(), entries, numbers, partial(_words_in, keywords=keywords))

    form_numbers = {form: number for number, form in enumerate(keywords.forms)}
    numberings = []
    for shard in shards:
        forms = np.array([form_numbers.get(word, -1) for word in shard.words], np.int32)
        stems = np.append(stem_of_form, -1).astype(np.int32)[forms]
        spelled = np.searchsorted(phrase_rows, shard.phrases).astype(np.int32)
        numberings.append(Numbering(numbers[shard.names], spelled, forms, stems))
    return Vocabulary(entities, places, spellings, keywords, sum(shard.tweets for shard in shards)), numberings


def _word_totals(shards: Sequence[Usages]) -> tuple[list[str], np.ndarray]:
    """The words and their counts, the commonest first."""
    words = sorted(set().union(*(shard.words for shard in shards)))
    rows = {word: row for row, word in enumerate(words)}
    totals = np.zeros((len(words), 5))
    for shard in shards:
        totals[[rows[word] for word in shard.words]] += shard.word_counts
    order = np.argsort(-totals[:, 0], kind="stable")
    return [words[row] for row in order.tolist()], totals[order]


def _keywords(words: list[str], totals: np.ndarray, min_count: int, blocked: set[str]) -> tuple[Keywords, np.ndarray]:
    """The keywords, and the stem of each of their forms."""
    stems, counts = stems_of(words), Counter[str]()
    for stem, count in zip(stems, totals[:, 0].tolist(), strict=True):
        counts[stem] += count
    kept = [row for row, stem in enumerate(stems) if counts[stem] >= min_count and stem not in blocked]
    usual = {stems[row]: words[row] for row in reversed(kept)}
    commonest_first = sorted(usual, key=lambda stem: (-counts[stem], stem))
    numbers = {stem: number for number, stem in enumerate(commonest_first)}
    stem_of_form = np.array([numbers[stems[row]] for row in kept], np.int32)
    uses, *classes = (np.bincount(stem_of_form, column, len(numbers)) for column in totals[kept].T)
    verbs, adjectives, hashtags, names = ((column / uses).astype(np.float32) for column in classes)
    shown = [usual[stem] for stem in numbers]
    keywords = Keywords(
        stems=list(numbers),
        words=shown,
        forms=[words[row] for row in kept],
        counts=uses.astype(np.int64),
        verbs=verbs,
        adjectives=adjectives,
        hashtags=hashtags,
        names=names,
        commonness=np.array([wordlist().commonness(word) for word in shown], np.float32),
        fillers=np.array([word in FILLERS or len(word) < 3 for word in shown], bool),
    )
    return keywords, stem_of_form


def _places(entries: Entries, rows: list[int], counts: np.ndarray, keywords: Keywords) -> Places:
    names, sources = [entries.texts[row] for row in rows], [entries.places[row] for row in rows]
    blocked = {text.lower() for text, kind in zip(entries.texts, entries.types, strict=True) if kind == "blocked"}
    return places_with_homes(names, sources, counts, blocked, lambda texts: _words_in(phrases_of(texts), keywords))


def _words_in(names: list[str], keywords: Keywords) -> list[list[int]]:
    numbers = {stem: number for number, stem in enumerate(keywords.stems)}
    phrases = [phrase.split() for phrase in names]
    words = sorted({word for phrase in phrases for word in phrase})
    found = {word: numbers[stem] for word, stem in zip(words, stems_of(words), strict=True) if stem in numbers}
    return [[found[word] for word in phrase if word in found] for phrase in phrases]
