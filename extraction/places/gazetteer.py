"""Places, the names that they go by, and what they lie in. `training.places.gazetteer` builds the file."""

import gzip
import re
import unicodedata
from functools import cache, cached_property
from pathlib import Path

import msgspec

FILE = Path(__file__).with_name("places.msgpack.gz")
NOWHERE = -1  # In place of a row.
UNWRITTEN = re.compile(r"[.'‘’`\u0300-\u036f]")


class Gazetteer(msgspec.Struct, dict=True):
    """Columns with a row for each place. Rows change from one build to the next, so only ids may be stored."""

    # A town's GeoNames id ("2644688"), a country's ISO code ("GB"), a region's GeoNames code ("GB.ENG") or else its ISO
    # code ("GB-KEN"), the division code of a Chinese county that GeoNames lacks ("CN-540223"),
    # and a word for the rest ("europe", "middle-east").
    ids: list[str]
    names: list[str]
    levels: list[str]  # town, region, country or continent
    # town -> region -> country -> continent -> NOWHERE. A level may be skipped. China's counties and prefectures are
    # both towns, the one within the other.
    parents: list[int]
    populations: list[int]  # 0 where unknown, as for most regions
    latitudes: list[float | None]
    longitudes: list[float | None]
    readings: dict[str, tuple[int, ...]]  # The places that a `name_key` can name, the best known first.
    demonyms: dict[str, int]

    @cached_property
    def rows(self) -> dict[str, int]:
        """By id."""
        return {place_id: row for row, place_id in enumerate(self.ids)}

    def lineage(self, place: int) -> list[int]:
        """The place and all that it lies in, smallest first."""
        return [] if place == NOWHERE else [place, *self.lineage(self.parents[place])]


def name_key(name: str) -> str:
    """Lower case, without accents or signs: "St. Étienne" is "st etienne"."""
    bare = UNWRITTEN.sub("", unicodedata.normalize("NFKD", name).lower())
    return " ".join(bare.replace("-", " ").split())


@cache
def gazetteer() -> Gazetteer:
    return msgspec.msgpack.decode(gzip.decompress(FILE.read_bytes()), type=Gazetteer)
