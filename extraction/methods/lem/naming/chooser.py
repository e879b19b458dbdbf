"""The fitted model of whether a name is right as its event's entity, and as its place.

`training.posts.naming` fits it. It sees how a name is used and never which name it is.
"""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from extraction.languages.posts import Known, Sign, Spellings
from extraction.methods.lem.naming.candidates import Candidates
from extraction.methods.lem.naming.geography import Geography
from extraction.places.gazetteer import NOWHERE, gazetteer

FILE = Path(__file__).with_name("chooser.npz")
LEVELS = ("town", "region", "country", "continent")


@dataclass(frozen=True)
class Chooser:
    """A network with one hidden layer, and an output each for the entity and the place."""

    hidden: np.ndarray
    hidden_bias: np.ndarray
    output: np.ndarray
    output_bias: np.ndarray

    def chances(self, clues: np.ndarray) -> np.ndarray:
        units = np.maximum(clues @ self.hidden + self.hidden_bias, 0)
        return 0.5 + 0.5 * np.tanh((units @ self.output + self.output_bias) / 2)  # The logistic function.


@cache
def shipped_chooser() -> Chooser:
    with np.load(FILE) as file:
        return Chooser(**file)


def clues_of(candidates: Candidates, geography: Geography, spellings: Spellings) -> np.ndarray:
    """A row for each candidate. Every column runs from 0 to about 1."""
    known = spellings.known[candidates.spelling]
    words = np.array([spellings.phrases[spelling].count(" ") + 1 for spelling in candidates.spelling.tolist()])
    # In bytes, since a Chinese character says as much as three letters.
    letters = np.array([len(spellings.phrases[spelling].encode()) for spelling in candidates.spelling.tolist()])
    top_share = np.zeros(len(candidates.offsets))
    np.maximum.at(top_share, candidates.event, candidates.name_share)
    is_placelike = candidates.showing(Sign.PLACE)
    top_place_share = np.zeros(len(candidates.offsets))
    np.maximum.at(top_place_share, candidates.event, candidates.name_share * is_placelike)

    places, rows = gazetteer(), geography.place.tolist()
    levels = np.array([places.levels[row] if row != NOWHERE else "" for row in rows], str)
    populations = np.array([places.populations[row] if row != NOWHERE else 0 for row in rows])
    columns = [
        np.sqrt(candidates.share),
        np.sqrt(candidates.name_share),
        candidates.name_share / top_share[candidates.event],
        np.sqrt(top_place_share[candidates.event]),
        1 / np.sqrt(candidates.share * candidates.voices + 1),
        *candidates.signs.T,
        *(known & flag.value > 0 for flag in Known if flag != Known.ENTERED),
        words > 1,
        words > 2,
        letters <= 3,
        *(levels == level for level in LEVELS),
        np.log1p(populations) / 16,
        *(np.sqrt(share) for share in (geography.inside, geography.around, geography.nearby, geography.abroad)),
    ]
    return np.column_stack(columns)
