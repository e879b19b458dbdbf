"""Whether a file's event is one that is already known.

Two files may both number their events from 1, so an id alone says nothing. In doubt they are two events, since a second
copy is seen and merged, and an overwritten event is lost.
"""

from collections.abc import Callable, Collection, Hashable
from typing import Any

from annotation.arithmetic.words import name_key, stem
from annotation.gold.content import Content
from annotation.models.gold import LISTS


def wordings(content: Content) -> Hashable:
    """Events with equal wordings are the same, whatever else is said of them."""
    return content["summary"], content["sentence"], *(tuple(content[name]) for name in LISTS)


def share_most_posts(one: Collection[int], other: Collection[int]) -> bool:
    return 2 * len(set(one).intersection(other)) > min(len(one), len(other)) > 0


def is_same_happening(new: Content, known: Content, has_same_posts: bool = False) -> bool:
    """For two tuple events with one id: whether the new one is the known one, perhaps corrected."""
    entities = _overlap(new["entities"], known["entities"], name_key)
    locations = _overlap(new["locations"], known["locations"], name_key)
    dates = _overlap(new["dates"], known["dates"], str)
    keywords = _overlap(new["keywords"], known["keywords"], stem)
    summaries = new["summary"] == known["summary"] if new["summary"] and known["summary"] else None
    if not (entities or locations):
        return False
    if has_same_posts or summaries:
        return True
    if False in (entities, locations, dates, keywords):
        return False
    if keywords:
        return True
    if summaries is False:
        return False
    # Much happens in one place, so that is enough only where the new event adds to the known one and drops nothing.
    only_adds = all(set(known[name]) <= set(new[name]) for name in LISTS)
    return bool(entities) or (only_adds and not new["entities"])


def _overlap(one: Collection[Any], other: Collection[Any], simplified: Callable[[Any], str]) -> bool | None:
    """None if either gives nothing to compare."""
    if not (one and other):
        return None
    return not set(map(simplified, one)).isdisjoint(map(simplified, other))
