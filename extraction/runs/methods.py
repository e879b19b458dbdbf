"""The methods by name, and their settings."""

from collections.abc import Mapping
from typing import Any

import msgspec
from django.utils.module_loading import import_string

from corpora.models import Corpus
from eventsite.errors import Refusal
from extraction.models import Run
from extraction.pipeline.method import Method, MethodSettings

PATHS: dict[str, str] = {
    Run.Method.TWEETS: "extraction.methods.lem.method.METHOD",
    Run.Method.NEWS: "extraction.methods.news.method.METHOD",
}


def method_name(corpus: Corpus) -> str:
    return Run.Method.TWEETS if corpus.kind == Corpus.Kind.TWEETS else Run.Method.NEWS


def method_named(name: str) -> Method[Any]:
    return import_string(PATHS[name])


def settings_of(method: Method[Any], preset: str, changes: Mapping[str, Any]) -> MethodSettings:
    """A preset's settings with some changed. Numbers and flags may be given as text."""
    if preset not in method.presets:
        raise Refusal(f"There is no preset “{preset}”. Choose one of: {', '.join(method.presets)}.")
    usual = method.presets[preset]
    if unknown := sorted(set(changes) - set(usual.__struct_fields__)):
        raise Refusal(f"There is no setting “{unknown[0]}”. There are: {', '.join(usual.__struct_fields__)}.")
    try:
        return msgspec.convert({**msgspec.to_builtins(usual), **changes}, type(usual), strict=False)
    except msgspec.ValidationError as error:
        problem, _, name = str(error).partition(" - at `$.")
        raise Refusal(f"The setting “{name.rstrip('`')}” is wrong: {problem}." if name else problem) from None
