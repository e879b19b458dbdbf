"""Places, the names that they go by, and what they lie in. `training.places.gazetteer` builds the file."""

import gzip
from functools import cache
from pathlib import Path

import msgspec

FILE = Path(__file__).with_name("places.msgpack.gz")


class Gazetteer(msgspec.Struct):
    """Columns with a row for each place."""

    names: list[str]
    levels: list[str]  # town, region, country or continent
    parents: list[int]  # -1 for a country or a continent
    populations: list[int]  # 0 where unknown, as for most regions
    readings: dict[str, tuple[int, ...]]  # The places that a plain phrase can name, the best known first.
    demonyms: dict[str, int]

    def lineage(self, place: int) -> list[int]:
        """The place and all that it lies in, smallest first."""
        return [] if place < 0 else [place, *self.lineage(self.parents[place])]


@cache
def gazetteer() -> Gazetteer:
    return msgspec.msgpack.decode(gzip.decompress(FILE.read_bytes()), type=Gazetteer)
