"""Trying a pipeline on a few rows, without a database."""

from dataclasses import replace

import numpy as np

from extraction.methods.registry import language_for
from extraction.pipeline.documents import Documents, ShardSize
from extraction.pipeline.memory import MemoryRun

USUAL_LANGUAGES = {"tweets": "en", "articles": "zh"}


def documents_of(rows):
    """Rows have `text`, and may have `id`, `title` and `time` (ISO, no zone). Evidence names rows by their position."""
    ids = sorted(range(len(rows)), key=lambda i: (rows[i].get("time") or "~", rows[i].get("id", ""), i))
    rows = [rows[i] for i in ids]
    return Documents(
        ids=ids,
        texts=[f"{row['title']}\n{row['text']}" if row.get("title") else row["text"] for row in rows],
        title_lengths=[len(row.get("title") or "") for row in rows],
        times=np.array([row.get("time") or "NaT" for row in rows], dtype="datetime64[s]"),
    )


def memory_run(
    method, rows, preset="default", terms=(), headlines=(), cache=None, shard_size=None, language="", **settings
):
    """Call `run()` on it for the findings. It then has `facts`."""
    pipeline = method.pipeline(language_for(method, language or USUAL_LANGUAGES[method.kind]))
    if shard_size:
        pipeline = replace(pipeline, shard_size=ShardSize(shard_size))
    return MemoryRun(pipeline, method.settings(preset, settings), documents_of(rows), terms, headlines, cache)
