"""Finding a word in many texts at once."""

import re
from collections.abc import Iterable

import numpy as np

from eventsite.batching import batched

TEXTS_IN_A_BATCH = 20_000
END = b"\0"  # After each text. No stored text and no search holds it.
# Each starts with plain letters, which a regular expression finds many times faster than a choice of them.
LINKS = [
    re.compile(rb"https?://[!-~]*"),
    re.compile(rb"www\.(?<![a-z]www\.)[!-~]+"),
    re.compile(rb"pic\.twitter\.com/[!-~]*"),
]


class Texts:
    """Many texts as one string of bytes, in one case and without their links."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.data = b"".join(_searchable(batch) for batch in batched(texts, TEXTS_IN_A_BATCH))
        self.ends = np.flatnonzero(np.frombuffer(self.data, np.uint8) == ord(END))

    def holding(self, term: str) -> np.ndarray:
        """Which of the texts hold the term."""
        wanted, find = term.casefold().encode(), self.data.find
        offsets = []
        offset = find(wanted)
        while offset >= 0:
            offsets.append(offset)
            offset = find(wanted, find(END, offset) + 1)
        found = np.zeros(len(self.ends), bool)
        found[np.searchsorted(self.ends, offsets)] = True
        return found


def _searchable(texts: Iterable[str]) -> bytes:
    data = END.join(text.casefold().encode() for text in texts) + END
    for link in LINKS:
        data = link.sub(b" ", data)
    return data
