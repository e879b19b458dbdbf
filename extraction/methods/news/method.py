"""The news method's stages. Their code is loaded when a step runs, since the web server only needs the settings."""

from importlib import import_module
from typing import Any

from extraction.methods.news.settings import PRESETS, NewsSettings
from extraction.pipeline.method import Method, Stage, Workspace


def _from_steps(name: str) -> Any:
    return lambda *arguments: getattr(import_module("extraction.methods.news.steps"), name)(*arguments)


def _shards(workspace: Workspace[NewsSettings]) -> int:
    return workspace.shards


METHOD = Method(
    presets=PRESETS,
    stages=[
        Stage("Segmenting", _from_steps("segment"), _shards),
        Stage("Choosing triggers", _from_steps("choose")),
        Stage("Learning topics and headlines", _from_steps("learn"), _from_steps("learning_steps")),
        Stage("Scoring", _from_steps("score"), _shards),
        Stage("Grouping", _from_steps("group")),
        Stage("Writing events", _from_steps("store"), _shards),
    ],
    shard_size=500,
    libraries=["rjieba", "jieba", "opencc", "gensim", "numpy", "scipy"],
)
