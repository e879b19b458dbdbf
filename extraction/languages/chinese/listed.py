"""Where the words of a corpus's dictionaries stand in a text."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from corpora.lexicon import Term
from extraction.languages.chinese.characters import code_points, folded
from extraction.languages.chinese.segmenters import library

NAME_TAGS = {"person": "nr", "place": "ns", "organisation": "nt", "outlet": "nt"}
CONTEXT = 8  # Characters on each side that are segmented to see whether a listed word is part of another.


class Listed(NamedTuple):
    start: int
    end: int
    term: Term

    @property
    def tag(self) -> str:
        if self.term.kind == "names":
            return NAME_TAGS.get(self.term.type, "nz")
        return "v" if self.term.kind == "triggers" else self.term.type or "n"


class ListedWords:
    def __init__(self, terms: Sequence[Term]) -> None:
        self.terms: dict[str, Term] = {}
        for kind in ("names", "segmentation", "triggers"):  # A word in two dictionaries counts as in the later.
            for term in (term for term in terms if term.kind == kind):
                forms = (term.text, *term.aliases) if kind == "names" else (term.text,)
                self.terms |= {folded(form): term for form in forms if len(form) > 1 or (form and kind == "triggers")}
        self.lengths: dict[str, set[int]] = {}
        for word in self.terms:
            self.lengths.setdefault(word[0], set()).add(len(word))
        self.initials = np.array([ord(initial) for initial in self.lengths], np.uint32)

    def find(self, text: str) -> Iterator[Listed]:
        """The longest listed word at each place of a folded text, without overlaps."""
        if not self.terms:
            return
        done = 0
        for start in np.flatnonzero(np.isin(code_points(text), self.initials)).tolist():
            if start < done:
                continue
            for length in sorted(self.lengths[text[start]], reverse=True):
                end = start + length
                term = self.terms.get(text[start:end]) if end <= len(text) else None
                if term and (term.kind == "segmentation" or not _parts_a_word(text, start, end)):
                    yield Listed(start, end, term)
                    done = end
                    break


def _parts_a_word(text: str, start: int, end: int) -> bool:
    """As 中国 would in 其中国有企业, and art in start."""
    first = max(start - CONTEXT, 0)
    segmenter = library("rjieba")
    words = segmenter.cut(text[first : end + CONTEXT])
    bounds = itertools.pairwise(itertools.accumulate(map(len, words), initial=first))
    return any(
        (word_start < start < word_end or word_start < end < word_end) and (word.isascii() or segmenter.has_word(word))
        for word, (word_start, word_end) in zip(words, bounds, strict=True)
    )
