"""Recognising the known shapes that shapes.toml describes."""

from collections.abc import Collection, Iterable
from functools import cache
from importlib import resources

import msgspec
from msgspec import Struct

from corpora.readers.names import ASIDES

Names = tuple[str, ...]


class Shape(Struct, frozen=True, forbid_unknown_fields=True):
    """shapes.toml says what each entry means."""

    name: str = ""
    signs: tuple[Names, ...] = ()
    text: Names = ()
    title: Names = ()
    time: Names = ()
    id: Names = ()
    author: Names = ()
    id_format: str = ""
    wrapped_in: Names = ()
    original: Names = ()
    original_text: Names = ()
    original_author: Names = ()
    repost: str = ""
    placeholders: Names = ()
    html: bool = False

    def names(self, field: str) -> list[str]:
        """Every path at which a field may be."""
        if field.startswith("original_"):
            inner = self.names(field.removeprefix("original_"))
            return [
                *getattr(self, field),
                *(f"{post}.{name}" for post in self._wrapped(self.original) for name in inner),
            ]
        return self._wrapped(getattr(self, field, ()))

    def _wrapped(self, names: Names) -> list[str]:
        return [*names, *(f"{key}.{name}" for key in self.wrapped_in for name in names)]


UNKNOWN = Shape()


@cache
def known_shapes() -> list[Shape]:
    table = resources.files(__package__).joinpath("shapes.toml").read_bytes()
    return msgspec.toml.decode(table, type=dict[str, list[Shape]])["shape"]


@cache
def sign_keys() -> list[frozenset[str]]:
    """The keys at the top of a record of each known shape."""
    groups = (group for shape in known_shapes() for group in shape.signs)
    return [frozenset(name.partition(".")[0] for name in group) for group in groups]


def parents(columns: Iterable[str]) -> list[str]:
    """The objects that hold these columns, as prefixes like `data.`, outermost first."""
    found = {name[: end + 1] for name in columns if "." in name for end, mark in enumerate(name[:1000]) if mark == "."}
    return sorted(found, key=lambda prefix: (prefix.count("."), prefix))


def is_aside(name: str) -> bool:
    return not ASIDES.isdisjoint(name.split(".")[:-1])


def recognise(columns: Collection[str], enveloped: bool) -> tuple[Shape, str]:
    """The shape of a record with these columns, and its prefix if it may be, and is, inside an envelope."""
    objects = parents(columns)
    present = {*columns, *(prefix[:-1] for prefix in objects)}
    envelopes = [prefix for prefix in objects if not is_aside(prefix)] if enveloped else []
    for prefix in ["", *envelopes]:
        for shape in known_shapes():
            if any(all(prefix + name in present for name in group) for group in shape.signs):
                for key in shape.wrapped_in:
                    prefix = prefix.removesuffix(f"{key}.")
                return shape, prefix
    return UNKNOWN, ""
