"""Chinese clues, behind the interface of `extraction.languages.clues`."""

from pathlib import Path

from extraction.languages.chinese.clues import openings, references, tagging
from extraction.places.lookup import place_in_address


class ChineseClues:
    weights = Path(__file__).with_name("weights.npz")
    opening = staticmethod(openings.opening)
    meaningful_words = staticmethod(tagging.meaningful_words)
    head = staticmethod(tagging.head)
    pieces = staticmethod(tagging.pieces)
    reference = staticmethod(references.reference)
    antecedents = staticmethod(references.antecedents)
    locate = staticmethod(place_in_address)
