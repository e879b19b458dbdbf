"""The data folder's files, and which of their labelled rows are for fitting, for tuning and for testing."""

import gzip
import json
import zlib
from pathlib import Path
from typing import Any, NamedTuple

Row = dict[str, Any]

# How many tenths of each labelled set are tested on and tuned on. A set that is not here is all fitted on.
HELD_OUT_TENTHS = {"four": (4, 3), "open": (2, 1), "kinds": (1, 0), "openings": (0, 1)}


class Pretrained(NamedTuple):
    name: str
    revision: str


def part_of(name: str, row_id: str) -> str:
    tested, tuned = HELD_OUT_TENTHS.get(name, (0, 0))
    tenth = zlib.crc32(row_id.encode()) % 10
    if tenth < tested:
        return "test"
    return "tune" if tenth < tested + tuned else "fit"


def read_rows(path: Path) -> list[Row]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def read_set(folder: Path, name: str) -> tuple[list[Row], list[Row]]:
    """The articles and the gold of `four` or `open`."""
    return read_rows(next(folder.glob(f"news/{name}.jsonl*"))), read_rows(folder / f"news/{name}.gold.jsonl")


def text_of(row: Row) -> str:
    return f"{row['title']}\n{row['body']}" if row["title"] else row["body"]
