"""Articles made ready for the network: the sentences to read in each, and the words that no phrase may part."""

import bisect
import functools
import re
from collections.abc import Iterator

import numpy as np

from extraction.languages.articles import NO_PHRASE, Article, Phrase, Span
from extraction.languages.chinese.characters import folded, simplified
from extraction.languages.chinese.listed import NAME_TAGS, Listed, ListedWords
from extraction.languages.chinese.segmenters import library
from extraction.languages.chinese.sentences import prose
from extraction.languages.network.sheaves import Sentence, Sheaf

SHORTEST_SENTENCE = 3
CLOSING_MARKS = "。！"
SOME_NAME = "某"  # What the network is shown of a listed name in which it would find a verb.
WORK = re.compile("《[^《》\n]{1,80}》")


class Passage:
    """One article's prose: as written, simplified (`plain`) and folded, all at the same offsets."""

    def __init__(self, article: Article, listed: ListedWords) -> None:
        self.article = article
        self.prose = prose(article.text, article.title_length)
        self.plain, self.folded = simplified(self.prose.text), folded(self.prose.text)
        self.listed: list[Listed] = list(listed.find(self.folded))
        self.sentences = list(self._distinct_sentences())
        for start, end, term in self.listed:
            if term.kind == "names" and term.type not in NAME_TAGS and _reads_as_a_clause(self.folded[start:end]):
                self.folded = self.folded[:start] + SOME_NAME * (end - start) + self.folded[end:]

    def phrase(self, span: Span) -> Phrase:
        start, end = span
        return Phrase(self.prose.text[start:end], self.prose.span_in_whole(start, end)) if start < end else NO_PHRASE

    def listed_in(self, span: Span) -> list[Listed]:
        first, after_last = (bisect.bisect_left(self.listed, place, key=lambda word: word.start) for place in span)
        return self.listed[first:after_last]

    def _distinct_sentences(self) -> Iterator[Sentence]:
        """Many articles say their headline again as their first line."""
        _, title_end = self.prose.span_in_prose(0, self.article.title_length)
        said = set()
        number = 0
        for start, end in self.prose.sentences:
            words = self.folded[start:end].rstrip(CLOSING_MARKS)
            if len(words) >= SHORTEST_SENTENCE and words not in said:
                said.add(words)
                number += start >= title_end
                yield Sentence((start, end), number)


@functools.lru_cache(maxsize=10_000)
def _reads_as_a_clause(name: str) -> bool:
    """As the title of a film may."""
    return any(tag == "v" for _, tag in library("rjieba").tag(name))


def joined_characters(sheaf: Sheaf[Passage]) -> np.ndarray:
    """Those that go on a Latin word, a number, the title of a work or a listed word."""
    # Codes are unsigned, so one below the range wraps round to far above it.
    is_letter, is_digit = sheaf.codes - ord("a") < 26, sheaf.codes - ord("0") < 10
    joined = np.zeros(len(sheaf.codes), bool)
    joined[1:] = (is_letter[1:] & is_letter[:-1]) | (is_digit[1:] & is_digit[:-1])
    for passage, offset in zip(sheaf.passages, sheaf.starts.tolist(), strict=False):
        joined[offset : offset + 1] = False
        works = (work.span() for work in WORK.finditer(passage.folded))
        for start, end in (*works, *((word.start, word.end) for word in passage.listed)):
            joined[offset + start + 1 : offset + end] = True
    return joined
