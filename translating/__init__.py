"""Keeps the catalogues of translations in step with the source. See docs/development.md."""

from pathlib import Path
from typing import NamedTuple

CHECKOUT = Path(__file__).parents[1]


class Message(NamedTuple):
    english: str
    plural: str = ""
    context: str | None = None
