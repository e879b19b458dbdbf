"""Each event's entity and place. Both are spellings that the event's own tweets use."""

import numpy as np

from extraction.languages.posts import Known, Sign
from extraction.methods.lem.events import Choice
from extraction.methods.lem.naming.candidates import find_candidates, name_numbers
from extraction.methods.lem.naming.chooser import Chooser, clues_of, shipped_chooser
from extraction.methods.lem.naming.geography import locate
from extraction.methods.lem.tweets import Tweets
from extraction.places.gazetteer import NOWHERE, gazetteer

ENTITY, PLACE = 0, 1  # The chooser's outputs.
# The chance of being right from which a slot is filled. A wrong name misleads more than an empty slot does.
SURE = (0.75, 0.75)
LISTED = 0.2  # The chance from which a name is among the runners-up.
LEAST_SHARE = (0.15, 0.05)  # Of the tweets. A name that fewer use may be right, but does not say who or where.
INNER_SHARE = 0.4  # Of a place's tweets, the share that makes a place inside it the better answer.
FULLER_SHARE = 0.1  # Of a name's tweets, the share that makes a longer form of it the one to show.


class Naming:
    def __init__(self, tweets: Tweets, labels: np.ndarray, chooser: Chooser | None = None) -> None:
        self.spellings = tweets.vocabulary.spellings
        self.candidates = candidates = find_candidates(tweets, labels)
        geography = locate(candidates, tweets.vocabulary)
        chances = (chooser or shipped_chooser()).chances(clues_of(candidates, geography, self.spellings))

        known = self.spellings.known[candidates.spelling]
        entered, is_place = known & Known.ENTERED.value > 0, known & Known.PLACE.value > 0
        chances[known & Known.DEMONYM.value > 0] = 0  # An adjective is no name.
        # A person's entry settles what a name is. One that they call an outlet is judged like any other name.
        chances[entered, PLACE] = is_place[entered]
        is_actor = entered & (known & Known.OUTLET.value == 0)
        chances[is_actor, ENTITY] = ~is_place[is_actor]

        self.chances: list[list[float]] = chances.T.tolist()
        self.spelling: list[int] = candidates.spelling.tolist()
        self.share: list[float] = candidates.share.tolist()
        self.name_share: list[float] = candidates.name_share.tolist()
        # A tweet that names a town speaks for its region and country too, if any tweet names those.
        self.support = self.name_share, np.minimum(candidates.name_share + geography.inside, 1).tolist()
        self.name: list[int] = name_numbers(self.spellings)[candidates.spelling].tolist()
        self.known: list[int] = known.tolist()
        self.place: list[int] = geography.place.tolist()
        self.tagged: list[float] = candidates.signs[:, list(Sign).index(Sign.TAGGED)].tolist()

    def fill(self, event: int) -> tuple[Choice, Choice]:
        """The entity and the location. One of them is filled if the event's tweets have any name at all."""
        rows = self.candidates.rows_of(event)
        entities, places = self._ranked(rows, ENTITY), self._ranked(rows, PLACE)
        entity = next((row for row in entities if self._is_sure(row, ENTITY)), None)
        sure_places = [row for row in places if self._is_sure(row, PLACE)]
        if entity is not None and entity in sure_places and self.chances[PLACE][entity] > self.chances[ENTITY][entity]:
            entity = next((row for row in entities if self._is_sure(row, ENTITY) and row not in sure_places), None)
        place = self._innermost([row for row in sure_places if entity is None or self.name[row] != self.name[entity]])
        if entity is None and place is None:
            entity, place = self._likeliest(rows)
        return self._choice(entity, entities, rows, ENTITY), self._choice(place, places, rows, PLACE)

    def _merit(self, row: int, slot: int) -> float:
        return self.chances[slot][row] ** 4 * self.support[slot][row]

    def _ranked(self, rows: range, slot: int) -> list[int]:
        listed = [row for row in rows if self.chances[slot][row] >= LISTED]
        return sorted(listed, key=lambda row: (-self._merit(row, slot), -self.share[row]))

    def _is_sure(self, row: int, slot: int) -> bool:
        return self.chances[slot][row] >= SURE[slot] and self.support[slot][row] >= LEAST_SHARE[slot]

    def _innermost(self, places: list[int]) -> int | None:
        """From the best place, go inwards while the tweets agree."""
        best = places[0] if places else None
        for row in places[1:]:
            is_inside = self.place[best] in gazetteer().lineage(self.place[row])[1:]
            if is_inside and self.support[PLACE][row] >= INNER_SHARE * self.support[PLACE][best]:
                best = row
        return best

    def _likeliest(self, rows: range) -> tuple[int | None, int | None]:
        """Few tweets name anybody, as when all are watching the same thing. The best name must do."""
        options = [(row, slot) for row in rows for slot in (ENTITY, PLACE) if self.chances[slot][row] > 0]
        if not options:
            return None, None
        row, slot = max(options, key=lambda option: self._merit(*option))
        return (row, None) if slot == ENTITY else (None, row)

    def _whole(self, row: int, rows: range, slot: int) -> int:
        """The form in which to show a name: a person's entry, or else the fullest that the event's tweets agree on."""
        same_name = [other for other in rows if self.name[other] == self.name[row]]
        for other in (row, *same_name):
            if self.known[other] & Known.ENTERED.value:
                return other
        phrase = f" {self.spellings.phrases[self.spelling[row]]} "
        fuller = [
            other
            for other in rows
            if other != row and self._is_fuller(other, row, phrase) and self.chances[slot][other] >= 0.5
        ]
        return max(fuller, key=self.share.__getitem__, default=row)

    def _is_fuller(self, other: int, row: int, phrase: str) -> bool:
        if self.name[other] == self.name[row] and self.known[other] & Known.USUAL.value:
            return not self.known[row] & Known.USUAL.value and self.share[other] >= FULLER_SHARE * self.share[row]
        holds_it = phrase in f" {self.spellings.phrases[self.spelling[other]]} "
        return holds_it and self.tagged[other] >= 0.5 and self.share[other] >= 0.5 * self.share[row]

    def _choice(self, chosen: int | None, ranked: list[int], rows: range, slot: int) -> Choice:
        """Each name is listed once, in one form."""
        listed: dict[int, int] = {}
        for row in ranked if chosen is None else [chosen, *ranked]:
            whole = self._whole(row, rows, slot)
            listed.setdefault(self.name[whole], whole)
        shares = [(self.spelling[row], self.name_share[row]) for row in listed.values()]
        if chosen is None:
            return Choice([], shares)
        place = self.place[next(iter(listed.values()))] if slot == PLACE else NOWHERE
        return Choice([shares[0][0]], shares, place)
