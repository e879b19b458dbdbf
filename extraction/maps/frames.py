"""The part of the world that a map shows, and where a point falls in it."""

import math
from collections.abc import Sequence
from typing import NamedTuple, TypeVar

import numpy as np

N = TypeVar("N", float, np.ndarray)

ASPECT = 2  # Width over height.
LEAST_HEIGHT = 3  # Degrees. The outlines have no finer detail.
MARGIN = 1.3
HIGHEST_STANDARD_PARALLEL = 60


class Frame(NamedTuple):
    """An equirectangular projection, in degrees."""

    west: float
    north: float
    width: float
    height: float

    def across(self, longitude: N) -> N:
        """From 0 at the left edge to 1 at the right."""
        return (longitude - self.west) / self.width

    def down(self, latitude: N) -> N:
        return (self.north - latitude) / self.height


WORLD = Frame(west=-180, north=90, width=360, height=180)


def frame_around(latitudes: Sequence[float], longitudes: Sequence[float]) -> Frame:
    """Shapes are true at its middle latitude."""
    if not latitudes:
        return WORLD
    middle_latitude = (min(latitudes) + max(latitudes)) / 2
    middle_longitude = (min(longitudes) + max(longitudes)) / 2
    narrowing = math.cos(math.radians(min(abs(middle_latitude), HIGHEST_STANDARD_PARALLEL)))
    height_for_latitudes = max(latitudes) - min(latitudes)
    height_for_longitudes = (max(longitudes) - min(longitudes)) * narrowing / ASPECT
    height = max(LEAST_HEIGHT, MARGIN * height_for_latitudes, MARGIN * height_for_longitudes)
    width = height * ASPECT / narrowing
    if width >= WORLD.width:
        return WORLD
    west = min(max(middle_longitude - width / 2, -180), 180 - width)
    return Frame(west, middle_latitude + height / 2, width, height)
