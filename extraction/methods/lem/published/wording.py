"""The published models choose among the dictionary's names. Each is then shown as its event's tweets write it."""

import numpy as np

from extraction.languages.posts import Field, Known, Sign
from extraction.methods.lem.events import Choice, Event
from extraction.methods.lem.naming.geography import readings_of
from extraction.methods.lem.tweets import NONE, Tweets
from extraction.places.gazetteer import NOWHERE


def put_in_own_words(tweets: Tweets, events: list[Event], labels: np.ndarray) -> None:
    """Turn the events' entities and locations from rows of the vocabulary's names into rows of its spellings."""
    entities = _usual_spellings(tweets, tweets.features.entities, labels)
    places = _usual_spellings(tweets, tweets.features.locations, labels)
    for number, event in enumerate(events):
        event.entity = _respelled(event.entity, number, entities)
        event.location = _respelled(event.location, number, places)
        if event.location.chosen:
            event.location.place = (*readings_of(event.location.first, tweets.vocabulary), NOWHERE)[0]


def _respelled(choice: Choice, event: int, spellings: dict[tuple[int, int], int]) -> Choice:
    chosen = [spellings[event, name] for name in choice.chosen]
    return Choice(chosen, [(spellings[event, name], share) for name, share in choice.candidates])


def _usual_spellings(tweets: Tweets, field: Field, labels: np.ndarray) -> dict[tuple[int, int], int]:
    """By event and name: a person's entry, or else the usual form, or else the commonest, of those that it has."""
    mentions, known = tweets.features.mentions, tweets.vocabulary.spellings.known.tolist()
    listed = np.flatnonzero(mentions.uses & Sign.LISTED.value)
    listed_positions = (mentions.tweets()[listed].astype(np.int64) << 32) + mentions.starts[listed]
    positions = (field.tweets().astype(np.int64) << 32) + field.starts
    spelled = mentions.values[listed[np.searchsorted(listed_positions, positions)]]
    uses = np.column_stack([labels[field.tweets()], field.values, spelled])
    distinct, counts = np.unique(uses[uses[:, 0] != NONE], axis=0, return_counts=True)

    def preference(use: tuple[list[int], int]) -> tuple[int, ...]:
        (_, _, spelling), count = use
        flags = known[spelling]
        return flags & Known.ENTERED.value, flags & Known.USUAL.value, -(flags & Known.DEMONYM.value), count

    best_last = sorted(zip(distinct.tolist(), counts.tolist(), strict=True), key=preference)
    return {(event, name): spelling for (event, name, spelling), _ in best_last}
