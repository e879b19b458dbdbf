"""The extended model's last part: events and their developments are found, and put into slots."""

from collections.abc import Callable

import numpy as np

from extraction.methods.lem.dating import Calendar
from extraction.methods.lem.events import Event, Outcome
from extraction.methods.lem.grouping.happenings import Happenings, find_developments, find_events
from extraction.methods.lem.grouping.judges import Judges
from extraction.methods.lem.grouping.pool import Pool
from extraction.methods.lem.grouping.windows import Grouped
from extraction.methods.lem.keywords import KeywordChooser
from extraction.methods.lem.naming.choice import Naming
from extraction.methods.lem.naming.chooser import Chooser
from extraction.methods.lem.tweets import NONE, Tweets, first_members, members, sizes


def _described(tweets: Tweets, found: Happenings, chooser: Chooser | None, within: Outcome | None = None) -> Outcome:
    """Events or, `within` those, their developments."""
    labels, chances = found.labels, found.chances.tolist()
    if not chances:
        return Outcome([], labels)
    naming, calendar = Naming(tweets, labels, chooser), Calendar(tweets, labels)
    words = KeywordChooser(tweets, labels, within.labels if within else None)
    parents = within.labels[first_members(labels)].tolist() if within else [NONE] * len(chances)
    # Copies count for less than posts in people's own words, and each further voice for less than the one before.
    reach = np.sqrt(members(labels, tweets.voices).sum(axis=1)).tolist()
    events = []
    for number, (size, parent) in enumerate(zip(sizes(labels).tolist(), parents, strict=True)):
        entity, location = naming.fill(number, within.events[parent].entity if within else None)
        date, date_reason = calendar.date(number, size)
        keywords, parts = words.keywords(number, entity, location), {"happening": chances[number]}
        events.append(Event(entity, date, location, keywords, date_reason, parts, reach[number], parent))
    return Outcome(events, labels)


def conclude(
    pool: Pool,
    grouped: Grouped,
    least: int,
    judges: Judges,
    progress: Callable[[float], None],
    chooser: Chooser | None = None,
) -> Outcome:
    """`least` is the fewest posts that make an event or a development."""
    events = find_events(pool, grouped.clusters, least, judges)
    progress(0.3)
    developments = find_developments(pool, events, grouped.fragments, least, judges)
    progress(0.6)
    outcome = _described(pool.tweets, events, chooser)
    outcome.developments = _described(pool.tweets, developments, chooser, within=outcome)
    return outcome
