"""Build the outlines that maps are drawn from: python -m training.places.outlines FOLDER

FOLDER is the `data` folder of the R package rnaturalearthdata 0.1.0, which has Natural Earth's countries at 1:50
million. Debian's r-cran-rnaturalearthdata puts it at /usr/lib/R/site-library/rnaturalearthdata/data.
"""

import argparse
import lzma
import warnings
from pathlib import Path
from typing import Any

import numpy as np
import rdata

from extraction.maps.outlines import FILE, STEPS_IN_A_DEGREE

LAYER = "countries50"
HEADER_BYTES = 5  # An entry of an R lazy-load database starts with its length and a letter for its compression.


def read_layer(folder: Path) -> Any:
    offset, length = rdata.read_rds(folder / "Rdata.rdx")["variables"][LAYER]
    packed = (folder / "Rdata.rdb").read_bytes()[offset + HEADER_BYTES : offset + length]
    serialised = lzma.LZMADecompressor(lzma.FORMAT_RAW, filters=[{"id": lzma.FILTER_LZMA2}]).decompress(packed)
    with warnings.catch_warnings(action="ignore"):  # rdata warns of each class of R's that it leaves as plain fields.
        return rdata.conversion.convert(rdata.parser.parse_data(serialised, extension=".rds"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    countries = read_layer(parser.parse_args().folder).polygons
    rings = [np.asarray(ring.coords) for country in countries for ring in country.Polygons]
    points = np.round(np.concatenate(rings) * STEPS_IN_A_DEGREE).astype(np.int16)
    np.savez_compressed(FILE, points=points, lengths=np.array([len(ring) for ring in rings], np.int32))
    print(f"{FILE}: {len(rings):,} rings, {len(points):,} points")


if __name__ == "__main__":
    main()
