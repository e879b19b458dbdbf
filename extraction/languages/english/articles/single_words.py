"""Candidates as the paper has them: every name, place or day before a trigger with every one after it."""

from collections.abc import Collection

from extraction.languages.articles import Span
from extraction.languages.english.articles.passages import Passage
from extraction.languages.english.articles.proper_names import place_size, proper_names
from extraction.languages.english.articles.verbs import verb_key
from extraction.languages.english.words.word_classes import NEAR_DAYS, WEEKDAYS
from extraction.languages.network.pairing import NEAREST_ELEMENTS, Element, Sides

DAY_WORDS = frozenset((*WEEKDAYS, *NEAR_DAYS))


def triggers_with_sides(passage: Passage, triggers: Collection[str]) -> dict[Span, Sides]:
    """The triggers that have an element on each side in their sentence. `triggers` are base forms."""
    found = {}
    for sentence in passage.sentences:
        numbers = range(passage.word_at[sentence.span[0]], passage.word_at[sentence.span[1] - 1] + 1)
        names = map(passage.phrase_in_whole, proper_names(passage.text, *passage.span_in_whole(sentence.span)))
        elements = [Element(name, "ns" if place_size(name.text) == "large" else "nr") for name in names]
        days = (passage.words[number] for number in numbers if passage.words[number][0].lower() in DAY_WORDS)
        elements += [Element(passage.phrase_in_whole(day.span()), "t") for day in days]
        elements.sort(key=lambda element: element.phrase.span)
        for number in numbers:
            word = passage.words[number]
            if word[0].islower() and verb_key(word[0]) in triggers:
                before = [element for element in elements if element.phrase.span[1] <= word.start()]
                after = [element for element in elements if element.phrase.span[0] >= word.end()]
                if before and after:
                    span = passage.word_starts[number], passage.word_starts[number + 1]
                    found[span] = Sides(before[-NEAREST_ELEMENTS:], after[:NEAREST_ELEMENTS])
    return found
