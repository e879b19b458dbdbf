"""Scored triples as text: what one shard found, before the run's events are ranked."""

import numpy as np

from extraction.languages.chinese.features import Reading
from extraction.languages.chinese.places import place_tokens
from extraction.languages.chinese.tokens import Tokens, following
from extraction.languages.chinese.triples import Triples
from extraction.pipeline.findings import Slot

SLOTS = (Slot.SENTENCE, Slot.SUBJECT, Slot.TRIGGER, Slot.OBJECT, Slot.DATE, Slot.LOCATION)


def _offsets(reading: Reading, triples: Triples, dated: np.ndarray) -> np.ndarray:
    """For each triple and each of SLOTS, a start and an end in its text; zeros for an empty slot."""
    tokens, trigger = reading.tokens, triples.trigger
    closing = tokens.sentence.closing[trigger]
    stretches = (
        (tokens.sentence.opening[trigger] + 1, closing - tokens.among("\n")[closing]),
        (triples.subject_first, triples.subject),
        (trigger - (triples.passive & tokens.among("被")[trigger - 1]), triples.trigger_last),
        (triples.object_first * triples.has_object, triples.object * triples.has_object),
        (dated, dated),
        place_tokens(reading, triples),
    )
    return np.stack([(tokens.start[first], tokens.end[last]) for first, last in stretches]).transpose(2, 0, 1)


def _name_lengths(tokens: Tokens, first: np.ndarray, head: np.ndarray) -> np.ndarray:
    """How many of each phrase's last characters are a name that a description goes before, as in 总理李强; or 0."""
    name = tokens.tagged("nr", "nrfg", "nrt", "ns", "nz", "work") & (tokens.length > 1)
    described = ~name[head - 1] & (tokens.length[head - 1] > 1) | tokens.tagged("link")[head - 1]
    listed = following(tokens.among("和与及"))[first] < head
    return tokens.length[head] * (name[head] & described & (first < head) & ~listed)
