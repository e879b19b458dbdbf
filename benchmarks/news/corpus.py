"""Runs the news method in memory, with any model, and scores what it finds."""

import importlib.util
from collections.abc import Sequence
from pathlib import Path
from types import ModuleType
from typing import Any
from unittest.mock import patch

import msgspec
import numpy as np

from benchmarks.news.labels import text_of
from extraction.languages.chinese.features import Reading
from extraction.languages.chinese.language import CHINESE
from extraction.languages.chinese.network import Model
from extraction.languages.chinese.reader import Reader
from extraction.languages.chinese.reports import reports
from extraction.languages.chinese.wording import Wording
from extraction.methods.news import steps
from extraction.methods.news.method import NEWS
from extraction.methods.news.ranking import Knowledge, rank
from extraction.methods.news.settings import NewsSettings
from extraction.pipeline.documents import Documents
from extraction.pipeline.memory import MemoryRun
from tests.extraction.running import documents_of

Row = dict[str, Any]


def load_scorer(folder: Path) -> ModuleType:
    """The reference scorer, which comes with the data."""
    spec = importlib.util.spec_from_file_location("score", folder.parent / "score.py")
    assert spec
    assert spec.loader
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def learn_from(rows: Sequence[Row], model: Model, settings: NewsSettings, **given: Any) -> tuple[Knowledge, list[str]]:
    """What a run over these articles learns before it scores any: its two models, and its triggers."""
    articles = [
        {"id": r["id"], "title": r["title"], "text": r["body"], "time": (r.get("published_at") or "")[:19]}
        for r in rows
    ]
    run = MemoryRun(NEWS.pipeline(CHINESE), settings, documents_of(articles), **given)
    with patch.object(steps, "shipped_model", lambda: model):
        run.run()
    return steps.learned(run.workspace()), run.workspace().get(steps.TRIGGERS)


def find_events(
    rows: Sequence[Row], model: Model, settings: NewsSettings, knowledge: Knowledge, triggers: list[str]
) -> list[Row]:
    """What the scoring step makes of these articles, as an export has it."""
    texts, lengths = [text_of(row) for row in rows], [len(row["title"]) for row in rows]
    reader = Reader(settings, [], model)
    reading = Reading(reader.tokens(texts, lengths), model)
    scored = rank(reading, reader.candidates(reading, triggers), knowledge, settings, model)
    documents = Documents(list(range(len(rows))), texts, lengths, np.full(len(rows), "NaT", "datetime64[s]"))
    return [
        msgspec.structs.asdict(report)
        | {"document": rows[report.document]["id"], "sentence": texts[report.document][slice(*report.spans[1:3])]}
        for report in sorted(reports(reading, scored, documents, Wording([])), key=lambda report: -report.score)
    ]
