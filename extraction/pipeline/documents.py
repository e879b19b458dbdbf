"""Documents as a method reads them, and how a corpus is cut into shards."""

from dataclasses import dataclass

import numpy as np
from msgspec import Struct

from eventsite.limits import MEGABYTE


class Documents(Struct):
    """One shard of a corpus as columns, ordered by time and then by the user's id, with undated documents last."""

    ids: list[int]  # Only for naming documents in mentions: they follow file order, so no result may depend on them.
    texts: list[str]  # An article is its title, a line break and its body; just its body if it has no title.
    title_lengths: list[int]
    times: np.ndarray  # datetime64[s] on the corpus's own clock; NaT where a document has no time.


@dataclass(frozen=True)
class ShardSize:
    """The most that one shard holds. A step's memory follows the text, so long documents make smaller shards."""

    documents: int
    text_bytes: int = 3 * MEGABYTE

    def cut(self, lengths: np.ndarray) -> list[slice]:
        """The shards of documents whose texts have these lengths in UTF-8. One that is too long has its own."""
        bytes_before = np.append(0, np.cumsum(lengths))
        shards, start = [], 0
        while start < len(lengths):
            fitting_end = int(np.searchsorted(bytes_before, bytes_before[start] + self.text_bytes, "right")) - 1
            end = max(min(fitting_end, start + self.documents), start + 1)
            shards.append(slice(start, end))
            start = end
        return shards
