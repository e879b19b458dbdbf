"""The part of a text that is read."""

from typing import NamedTuple

import numpy as np

from extraction.languages.articles import Span


class Prose(NamedTuple):
    text: str  # The characters that were kept, as written.
    offsets: np.ndarray  # Where each of them stands in the whole text.
    sentences: list[Span]  # In `text`.

    def span_in_whole(self, start: int, end: int) -> Span:
        return self.offsets.item(start), self.offsets.item(end - 1) + 1

    def span_in_prose(self, start: int, end: int) -> Span:
        first, after_last = np.searchsorted(self.offsets, (start, end)).tolist()
        return first, after_last
