"""The timing corpora, cut down or multiplied."""

import datetime
import gzip
import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

Row = dict[str, Any]


def rows_in(path: Path) -> list[Row]:
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as lines:
        return [json.loads(line) for line in lines]


def saved(path: Path, rows: Iterable[Row]) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8") as file:
        file.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)
    return path


def tenfold(tweets: list[Row], days_apart: int) -> Iterator[Row]:
    """Ten copies. Each tweet ends in a number of its own, so that no text is like any other and no cache helps."""
    for copy in range(10):
        for number, tweet in enumerate(tweets):
            time = datetime.datetime.fromisoformat(tweet["created_at"]) + datetime.timedelta(days=copy * days_apart)
            serial = copy * len(tweets) + number
            yield {"id": str(serial), "text": f"{tweet['text']} {serial}", "created_at": time.isoformat()}
