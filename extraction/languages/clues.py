"""What any language gives the news method besides triples: the clues by which its fitted models decide.

A cue is a short string that a model has a weight for, such as "before:在". The method never looks inside one.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import Literal, Protocol

from msgspec import Struct

from extraction.places.lookup import Place

Source = Literal["headline", "dateline", "lead"]


class Mention(Struct, array_like=True, gc=False):
    """A day, a place or a name, where an article has it."""

    start: int
    end: int
    cues: list[str]


class Opening(Struct, array_like=True, gc=False):
    """An article's headline and lead. Offsets are code points of its whole text."""

    lead: int  # Where the lead starts: after any repeated headline, and after the dateline.
    end: int
    dateline: tuple[int, int]  # Zeros without one.
    headline_words: list[str]  # Only words that carry meaning, in their order.
    lead_words: list[str]
    days: list[Mention]
    places: list[Mention]
    cues: list[str]  # Of its form: what tells a report from a comment.

    def source_of(self, offset: int) -> Source:
        if self.dateline[0] <= offset < self.dateline[1]:
            return "dateline"
        return "lead" if offset >= self.lead else "headline"


class Clues(Protocol):
    """Every text and phrase is given in the reader's plain form."""

    @property
    def weights(self) -> Path:
        """The file in which `training.stories.fit` puts this language's models."""

    def opening(self, text: str, title_length: int) -> Opening: ...

    def meaningful_words(self, text: str) -> list[str]: ...

    def head(self, phrase: str) -> str:
        """The word that a phrase is about: "team" of "the winning team"."""

    def pieces(self, phrase: str) -> tuple[str, ...]:
        """Parts that a phrase shares with others of like meaning: its stems, or its words and characters."""

    def reference(self, phrase: str) -> str:
        """The kind of thing that a phrase such as "she" or "the company" stands for; empty for any other phrase."""

    def antecedents(self, text: str, start: int, end: int, known: set[tuple[int, int]]) -> list[Mention]:
        """The names that the reference from `start` to `end` may stand for. `known` are spans of the reader's names."""

    def locate(self, place: str, context: Iterable[str]) -> Place | None:
        """A written place in the gazetteer. The article's other places settle which of one name is meant."""
