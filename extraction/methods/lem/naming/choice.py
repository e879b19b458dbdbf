"""Each event's entity and place. Both are spellings that the event's own tweets use."""

from collections.abc import Sequence

import numpy as np

from extraction.languages.posts import Known, Sign
from extraction.methods.lem.events import RUNNERS_UP, Choice
from extraction.methods.lem.naming.candidates import find_candidates, name_numbers
from extraction.methods.lem.naming.chooser import Chooser, clues_of, shipped_chooser
from extraction.methods.lem.naming.geography import locate
from extraction.methods.lem.tweets import Tweets
from extraction.places.gazetteer import NOWHERE, gazetteer

ENTITY, PLACE = 0, 1  # The chooser's outputs.
# The chance of being right from which a slot is filled. A wrong name misleads more than an empty slot does.
SURE = 0.75
LISTED = 0.2  # The chance from which a name is among the runners-up.
EVEN = 0.5
NEARLY_ALL = 0.8  # A name of several words that this share of the tweets use needs only an even chance as the entity.
LEAST_SHARE = 0.15  # Of the tweets. A name that fewer use may be right, but does not say who or where.
INNER_SHARE = 0.4  # Of a place's tweets, the share that makes a place inside it the better answer.
# A name that is hardly ever outside a hashtag is mostly a label of the story, so its chance as the entity is cut.
ONLY_A_TAG, TAG_DOUBT = 0.9, 0.7
# Of a name's tweets, the share that makes a longer form the one to show: of a name that is known to have it, or of any.
FULLER_SHARE, PART_SHARE = 0.1, 0.7
TAKEN_WHOLE = 0.5  # The share of a phrase's uses in which it must be taken for one name, to be such a longer form.


class Naming:
    def __init__(self, tweets: Tweets, labels: np.ndarray, chooser: Chooser | None = None) -> None:
        self.spellings = tweets.vocabulary.spellings
        self.candidates = candidates = find_candidates(tweets, labels)
        geography = locate(candidates, tweets.vocabulary)
        chances = (chooser or shipped_chooser()).chances(clues_of(candidates, geography, self.spellings))

        known = self.spellings.known[candidates.spelling]
        entered, is_place = known & Known.ENTERED.value > 0, known & Known.PLACE.value > 0
        chances[known & Known.DEMONYM.value > 0] = 0  # An adjective is no name.
        chances[candidates.showing(Sign.HASHTAG) >= ONLY_A_TAG, ENTITY] *= TAG_DOUBT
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
        self.names = name_numbers(self.spellings)
        self.name: list[int] = self.names[candidates.spelling].tolist()
        self.known: list[int] = known.tolist()
        self.place: list[int] = geography.place.tolist()
        self.phrase = [f" {self.spellings.phrases[spelling]} " for spelling in self.spelling]
        taken_whole = np.maximum(candidates.showing(Sign.TAGGED), candidates.showing(Sign.LISTED))
        self.is_whole: list[bool] = (taken_whole >= TAKEN_WHOLE).tolist()
        self.is_source: list[bool] = (candidates.showing(Sign.SOURCE) > 0.5).tolist()
        self.is_person: list[bool] = (candidates.showing(Sign.PERSON) > 0.5).tolist()

    def fill(self, event: int, story: Choice | None = None) -> tuple[Choice, Choice]:
        """The entity and the location. One of them is filled if the event's tweets have any name at all.

        For a development, `story` is its parent's entity.
        """
        rows = self.candidates.rows_of(event)
        entities, places = self._ranked(rows, ENTITY), self._ranked(rows, PLACE)
        if story and story.chosen:
            entities = [row for row in entities if not self._names_the_story(row, story.first)]
        sure_places = [row for row in places if self._is_sure(row, PLACE)]
        sure_entities = [row for row in entities if self._is_sure(row, ENTITY)]
        # A country may be sure as both. It then fills the slot that it is surer of.
        rather_places = {row for row in sure_places if self.chances[PLACE][row] > self.chances[ENTITY][row]}
        entity = next((row for row in sure_entities if row not in rather_places), None)
        place = self._innermost([row for row in sure_places if entity is None or self.name[row] != self.name[entity]])
        if entity is None and place is None:
            entity, place = self._likeliest(rows)
        return self._choice(entity, entities, rows, ENTITY), self._choice(place, places, rows, PLACE)

    def _names_the_story(self, row: int, story: int) -> bool:
        """All of a story's tweets name its storm or its race, so that says nothing of who acts in one development."""
        phrase = f" {self.spellings.phrases[story]} "
        same = self.name[row] == self.names[story] or self.phrase[row] in phrase or phrase in self.phrase[row]
        return same and not self.spellings.known[story] & Known.PERSON.value

    def _merit(self, row: int, slot: int) -> float:
        return self.chances[slot][row] ** 4 * self.support[slot][row]

    def _ranked(self, rows: range, slot: int) -> list[int]:
        listed = [row for row in rows if self.chances[slot][row] >= LISTED]
        return sorted(listed, key=lambda row: (-self._merit(row, slot), -self.share[row]))

    def _is_sure(self, row: int, slot: int) -> bool:
        is_long_name = self.is_whole[row] and " " in self.phrase[row].strip()
        is_outlet = self.known[row] & Known.OUTLET.value or self.is_source[row]
        is_the_subject = slot == ENTITY and is_long_name and not is_outlet and self.share[row] >= NEARLY_ALL
        least_chance = EVEN if is_the_subject else SURE
        return self.chances[slot][row] >= least_chance and self.support[slot][row] >= LEAST_SHARE

    def _innermost(self, places: list[int]) -> int | None:
        """From the best place, go inwards while the tweets agree."""
        if not places:
            return None
        best = places[0]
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

    def _whole(self, row: int, rows: Sequence[int], slot: int) -> int:
        """The form in which to show a name: a person's entry, or else the fullest that the event's tweets agree on."""
        same_name = [other for other in rows if self.name[other] == self.name[row]]
        for other in (row, *same_name):
            if self.known[other] & Known.ENTERED.value:
                return other
        fuller = [other for other in rows if other != row and self._is_fuller(other, row, slot)]
        best = max(fuller, key=self.share.__getitem__, default=None)
        if best is None:
            return row
        is_longer = self.phrase[row] in self.phrase[best]
        return self._whole(best, [other for other in rows if other != row], slot) if is_longer else best

    def _is_fuller(self, other: int, row: int, slot: int) -> bool:
        is_part, is_same_name = self.phrase[row] in self.phrase[other], self.name[other] == self.name[row]
        if not is_part and not is_same_name:
            return False
        share = self.share[other] / self.share[row]
        is_usual_form = is_same_name and self.known[other] & ~self.known[row] & Known.USUAL.value
        is_full_name = is_part and self.is_person[row] and self.is_person[other] and self.is_whole[other]
        chance = self.chances[slot][other]
        if (is_usual_form or is_full_name) and chance >= EVEN:
            return share >= FULLER_SHARE
        # A town's name is part of many names that are no places, so a longer place must be sure in its own right.
        least_chance = SURE if slot == PLACE else LISTED if self.is_whole[other] else EVEN
        return is_part and share >= PART_SHARE and chance >= least_chance

    def _choice(self, chosen: int | None, ranked: list[int], rows: range, slot: int) -> Choice:
        """Each name is listed once, in one form."""
        listed: dict[int, int] = {}
        runners_up = [row for row in ranked if self.chances[slot][row] >= self.chances[1 - slot][row]][: RUNNERS_UP + 2]
        for row in runners_up if chosen is None else [chosen, *runners_up]:
            whole = self._whole(row, rows, slot)
            listed.setdefault(self.name[whole], whole)
        shares = [(self.spelling[row], self.name_share[row]) for row in listed.values()]
        if chosen is None:
            return Choice([], shares)
        place = self.place[next(iter(listed.values()))] if slot == PLACE else NOWHERE
        return Choice([shares[0][0]], shares, place)
