"""The outlines of countries as an SVG path. `training.places.outlines` builds the file from Natural Earth."""

from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from extraction.maps.frames import ASPECT, Frame

FILE = Path(__file__).with_name("outlines.npz")
STEPS_IN_A_DEGREE = 100
HEIGHT = 600
WIDTH = HEIGHT * ASPECT
GRAIN = 2  # Detail that is finer than this, in the path's units, is left out.
OVERHANG = 4  # Points outside the frame are drawn in to this distance, where their line is still out of sight.


class Rings(NamedTuple):
    longitudes: np.ndarray
    latitudes: np.ndarray
    numbers: np.ndarray  # Of the ring that each point belongs to.


@cache
def _rings() -> Rings:
    with np.load(FILE) as stored:
        longitudes, latitudes = stored["points"].T / STEPS_IN_A_DEGREE
        lengths = stored["lengths"]
    return Rings(longitudes, latitudes, np.repeat(np.arange(len(lengths)), lengths))


@lru_cache(32)
def land_in(frame: Frame) -> str:
    """For a `viewBox` of WIDTH by HEIGHT."""
    rings = _rings()
    xs = np.clip(frame.across(rings.longitudes) * WIDTH, -OVERHANG, WIDTH + OVERHANG)
    ys = np.clip(frame.down(rings.latitudes) * HEIGHT, -OVERHANG, HEIGHT + OVERHANG)
    points = np.column_stack([rings.numbers, xs, ys]).round().astype(np.int32)
    points = _without_straight_runs(_thinned(points))
    starts = np.flatnonzero(np.diff(points[:, 0])) + 1
    return "".join(_path(ring[:, 1:]) for ring in np.split(points, starts) if len(ring) > 2)


def _thinned(points: np.ndarray) -> np.ndarray:
    """Rows of ring, x and y, without those that lie in the same grain as the one before."""
    cells = points // (1, GRAIN, GRAIN)
    moves_on = np.diff(cells, axis=0, prepend=-1).any(axis=1)
    return points[moves_on]


def _without_straight_runs(points: np.ndarray) -> np.ndarray:
    """Only the ends of a level or upright line matter. All that was outside the frame lies on such lines."""
    same_ring, same_x, same_y = ((points[:-2] == points[1:-1]) & (points[1:-1] == points[2:])).T
    needless = np.pad(same_ring & (same_x | same_y), 1)
    return points[~needless]


def _path(ring: np.ndarray) -> str:
    steps = " ".join(map(str, np.diff(ring, axis=0).ravel().tolist()))
    return f"M{ring[0, 0]} {ring[0, 1]}l{steps}z".replace(" -", "-")
