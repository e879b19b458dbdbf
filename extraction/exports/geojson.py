"""Events as GeoJSON (RFC 7946): a point for each, with the export's columns as its properties."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import msgspec

from eventsite.batching import batched
from eventsite.web.exports import BATCH_ROWS
from extraction.places.lookup import place_of_event


def chunks(rows: Iterable[Mapping[str, Any]]) -> Iterator[bytes]:
    yield b'{"type":"FeatureCollection","features":['
    for number, batch in enumerate(batched(rows, BATCH_ROWS)):
        features = b",\n".join(msgspec.json.encode(_feature(row)) for row in batch)
        yield (b",\n" if number else b"\n") + features
    yield b"\n]}\n"


def _feature(row: Mapping[str, Any]) -> dict[str, Any]:
    """An event that is nowhere on the map has a null geometry."""
    latitude, longitude = row["latitude"], row["longitude"]
    if latitude is None and (place := place_of_event(row["location"] or "")):  # As the map has it.
        latitude, longitude = place.latitude, place.longitude
    point = None if latitude is None else {"type": "Point", "coordinates": [longitude, latitude]}
    return {"type": "Feature", "id": row["key"], "geometry": point, "properties": row}
