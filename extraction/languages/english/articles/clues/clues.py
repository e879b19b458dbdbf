"""English clues, behind the interface of `extraction.languages.clues`."""

import re
from collections.abc import Iterable
from pathlib import Path

from extraction.languages.english.articles.clues import openings, references, words
from extraction.languages.english.articles.proper_names import RUN
from extraction.places.gazetteer import gazetteer, name_key
from extraction.places.lookup import Place, place_at

OWNER = re.compile(r"['’]s ")


def locate(place: str, context: Iterable[str]) -> Place | None:
    """Its first known name: Chile in "central Chile". Of several places so called, one that lies in another named."""
    known = gazetteer()
    names = [place, *RUN.findall(OWNER.split(place)[-1]), *RUN.findall(place)]
    readings = [rows for name in names if (rows := known.readings.get(name_key(name)))]
    if not readings:
        return None
    options = readings[0]
    others = [*readings[1:], *filter(None, (known.readings.get(name_key(name)) for name in context))]
    around = {rows[0] for rows in others if rows != options}
    return place_at(next((row for row in options if around.intersection(known.lineage(row)[1:])), options[0]))


class EnglishClues:
    weights = Path(__file__).with_name("weights.npz")
    opening = staticmethod(openings.opening)
    meaningful_words = staticmethod(words.meaningful_words)
    head = staticmethod(words.head)
    pieces = staticmethod(words.pieces)
    reference = staticmethod(references.reference)
    antecedents = staticmethod(references.antecedents)
    locate = staticmethod(locate)
