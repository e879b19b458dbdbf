"""The type of an event: by the cue words of the corpus's own list, or else by a fitted model."""

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from corpora.lexicon import Term
from extraction.languages.clues import Clues

if TYPE_CHECKING:  # Pages import this module for the list alone.
    from extraction.methods.news.linear import Features, Linear

TYPES = {
    "accident": "A crash, fire, collapse or leak",
    "acquisition": "A company, a stake or an asset changes hands",
    "agreement": "A treaty, contract or deal is signed or reached",
    "aid": "Money, goods or helpers are given",
    "appointment": "Somebody is appointed or elected",
    "arrest": "Somebody is arrested, wanted or investigated",
    "attack": "A strike, a battle or an assault",
    "award": "A prize or an honour is given",
    "closure": "Something closes, stops or goes bankrupt",
    "death": "Somebody dies",
    "disaster": "An earthquake, a flood, severe weather or a warning of it",
    "discovery": "Research finds or develops something",
    "family": "A wedding, a birth or a separation",
    "figures": "Prices, trade, output or earnings are reported or move",
    "founding": "An organisation is set up",
    "gathering": "A conference, fair, ceremony or contest is held or attended",
    "illness": "Cases of a disease, an injury or a treatment",
    "investment": "Money is raised or invested, or shares are listed",
    "launch": "A product, service, building or spacecraft is started or released",
    "lawsuit": "A suit, a trial or a sentence",
    "meeting": "Talks, a call, a working meeting or a press conference",
    "policy": "A law, rule or measure is made or changed",
    "protest": "A demonstration, a strike or a condemnation",
    "publication": "A report, a list or a book comes out",
    "resignation": "Somebody resigns, retires or is dismissed",
    "result": "A win, a defeat or a score in sport",
    "sanction": "A fine, a ban or another penalty",
    "transfer": "A player signs for a team or leaves it",
    "visit": "Somebody visits or inspects a place",
}
NO_TYPE = ""
LEAST_CHANCE = 0.6  # A wrong type misleads a filter more than a missing one does.

Words = tuple[str, str, str]  # Subject, trigger and object, in the reader's plain form.


def type_features(clues: Clues, subject: str, trigger: str, object_: str) -> "Features":
    """What is undergone is the object, or the subject where there is none: both 'held a forum' and 'a forum opened'."""
    undergone = object_ or subject
    head = clues.head(undergone)
    role = "object" if object_ else "alone"
    cues = ["bias", f"trigger:{trigger}", f"{role}:{trigger}", f"head:{head}", f"{trigger}+{head}"]
    cues += [f"subject:{clues.head(subject)}", f"{trigger}+{head[-1:]}"]
    features = dict.fromkeys(cues, 1.0)
    for slot, phrase in (("of trigger:", trigger), ("of head:", head), ("of phrase:", undergone)):
        pieces = clues.pieces(phrase)
        weight = 0.8 / (len(pieces) or 1) ** 0.5
        for piece in pieces:
            features[slot + piece] = weight
    return features


class Typist:
    def __init__(self, clues: Clues, model: "Linear", terms: Sequence[Term], plain: Callable[[str], str]) -> None:
        self.clues, self.model = clues, model
        entries = [term for term in terms if term.kind == "types"]
        self.switched_off = {term.text.casefold() for term in entries if not term.aliases}
        self.by_cue = {plain(cue).casefold(): term.text for term in entries for cue in term.aliases}
        longest_first = sorted(self.by_cue, key=lambda cue: (-len(cue), cue))
        self.cues = re.compile("|".join(map(re.escape, longest_first)))

    def _tells_a_type(self, trigger: str) -> bool:
        """An event has a type only if the model has seen its trigger with one. The first output is no type."""
        row = self.model.rows.get(f"trigger:{trigger}")
        return row is not None and max(self.model.weights[row, 1:].tolist()) > 0

    def types(self, events: Sequence[Words]) -> list[str]:
        distinct = list(dict.fromkeys(events))
        telling = set(filter(self._tells_a_type, {trigger for _, trigger, _ in distinct}))
        typable = [words for words in distinct if words[1] in telling]
        chances = self.model.classes([type_features(self.clues, *words) for words in typable])
        found = {}
        for words, best, chance in zip(typable, chances.argmax(axis=1), chances.max(axis=1), strict=True):
            if chance >= LEAST_CHANCE and self.model.outputs[best] not in self.switched_off:
                found[words] = self.model.outputs[best]
        if self.by_cue:
            found |= {
                words: self.by_cue[cue[0]]
                for words in distinct
                if (cue := self.cues.search("".join(words[1:]).casefold()))
            }
        return [found.get(words, NO_TYPE) for words in events]
