"""A method's settings described for forms, pages and the API, from the types that define them."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import msgspec
from msgspec import inspect

from extraction.methods.registry import method_named
from extraction.models import Run

TYPES: dict[type, str] = {inspect.BoolType: "boolean", inspect.IntType: "integer", inspect.FloatType: "number"}


@dataclass(frozen=True)
class Setting:
    name: str
    title: str
    description: str
    type: str  # boolean, integer, number or string.
    nullable: bool
    choices: tuple[Any, ...]
    minimum: float | None
    maximum: float | None
    exclusive_minimum: float | None
    exclusive_maximum: float | None


@cache
def described(method: str) -> dict[str, Setting]:
    struct = inspect.type_info(type(method_named(method).presets["default"]))
    assert isinstance(struct, inspect.StructType)
    return {field.name: _setting(field.name, field.type) for field in struct.fields}


def presets_of(method: str) -> dict[str, dict[str, Any]]:
    return {name: msgspec.to_builtins(settings) for name, settings in method_named(method).presets.items()}


def changes_of(run: Run) -> dict[str, Any]:
    """The settings in which a run differs from its preset."""
    usual = presets_of(run.method).get(run.preset, {})
    return {name: value for name, value in run.settings.items() if name in usual and value != usual[name]}


def _setting(name: str, kind: Any) -> Setting:
    words: dict[str, Any] = {}
    nullable = False
    while isinstance(kind, inspect.Metadata | inspect.UnionType):
        if isinstance(kind, inspect.Metadata):
            words, kind = (kind.extra_json_schema or {}) | words, kind.type
        else:
            nullable, kind = kind.includes_none, next(one for one in kind.types if one != inspect.NoneType())
    return Setting(
        name,
        words.get("title", name.replace("_", " ").capitalize()),
        words.get("description", ""),
        TYPES.get(type(kind), "string"),
        nullable,
        getattr(kind, "values", ()),
        *(getattr(kind, bound, None) for bound in ("ge", "le", "gt", "lt")),
    )
