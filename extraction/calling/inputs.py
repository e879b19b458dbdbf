"""What a caller passes, as documents in the order in which a run on the site would see them."""

import datetime
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from corpora.readers.collecting import Collected, ReadDocument, documents_at, documents_in
from corpora.readers.options import Options
from eventsite.errors import Refusal
from extraction.pipeline.documents import Documents

LAST_MOMENT = datetime.datetime.max.replace(tzinfo=datetime.UTC)


def collect(data: Any, kind: str, options: Options, zone: datetime.tzinfo) -> Collected:
    """`data` is a path, a table, or an iterable of texts, of dicts or of `pathlib` paths."""
    if isinstance(data, str | os.PathLike):
        return documents_at([existing(data)], kind, options, zone)
    rows = _rows_of(data)
    if rows and all(isinstance(row, os.PathLike) for row in rows):
        return documents_at([existing(row) for row in rows], kind, options, zone)
    return documents_in(rows, kind, options, zone)


def existing(path: Any) -> str:
    expanded = os.path.expanduser(path)  # noqa: PTH111 (a long text must fail as a missing file, not as a bad path)
    if not os.path.exists(expanded):  # noqa: PTH110
        raise Refusal(f"There is no file “{expanded[:200]}”. To pass one text, put it in a list.")
    return expanded


def _rows_of(data: Any) -> list[Any]:
    if hasattr(data, "to_dicts"):  # Polars
        return data.to_dicts()
    if hasattr(data, "to_pylist"):  # Arrow
        return data.to_pylist()
    if hasattr(data, "columns") and hasattr(data, "reset_index"):  # pandas
        return _with_index(data).to_dict("records")
    if isinstance(data, Mapping):
        return _rows_of_columns(data)
    if isinstance(data, bytes) or not isinstance(data, Iterable):
        raise Refusal(f"The data is of type {type(data).__name__}. Pass a DataFrame, dicts, strings or a path.")
    return list(data)


def _with_index(frame: Any) -> Any:
    """An index that has a name, or that holds times, is data like any column."""
    if frame.index.name is None and frame.index.dtype.kind == "M":
        frame = frame.rename_axis("time")
    names = [name for name in frame.index.names if name is not None and name not in frame.columns]
    return frame.reset_index(names) if names else frame


def _rows_of_columns(columns: Mapping[Any, Any]) -> list[Any]:
    """A dict of equally long lists is a table. Any other dict is one record."""
    lengths = {len(cells) if isinstance(cells, list | tuple | np.ndarray) else None for cells in columns.values()}
    if None in lengths or len(lengths) != 1:
        return [columns]
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def in_order(documents: Sequence[ReadDocument]) -> list[int]:
    """Their positions, by time, then by the user's id, with the undated last."""

    def standing(position: int) -> tuple[datetime.datetime, str, bytes]:
        document = documents[position]
        time = document.published_at.astimezone(datetime.UTC) if document.published_at else LAST_MOMENT
        return time, document.external_id, document.digest

    return sorted(range(len(documents)), key=standing)


def for_the_pipeline(documents: Sequence[ReadDocument], zone: datetime.tzinfo) -> Documents:
    """A document's id is its position in `documents`."""
    positions = in_order(documents)
    ordered = [documents[position] for position in positions]
    moments = (document.published_at for document in ordered)
    local_times = [moment and moment.astimezone(zone).replace(tzinfo=None) for moment in moments]
    return Documents(
        ids=positions,
        texts=[document.text for document in ordered],
        title_lengths=[document.title_length for document in ordered],
        times=np.array(local_times, "datetime64[s]"),
    )
