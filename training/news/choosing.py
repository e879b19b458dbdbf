"""Which sentences are most worth the teacher's time: those where an early student finds events, or is unsure."""

from collections.abc import Callable, Collection, Sequence

import numpy as np

from extraction.languages.network.running import Network, Sentences

LEAST_TRIGGER = 0.08
SURE_WORTH = 0.25  # Of an event that the student is sure of; one that it is wholly unsure of is worth one more.
OVERHEAD = 15  # Characters added to each sentence's cost, so that not only the shortest are chosen.
FAVOUR = 1.6


def most_telling(
    network: Network, sentences: Sequence[str], favoured: Collection[str], fold: Callable[[str], str]
) -> list[str]:
    """The sentences in order of their worth for each character."""
    codes = np.frombuffer(fold("".join(sentences)).encode("utf-32-le"), np.uint32)
    lengths = np.array([len(sentence) for sentence in sentences])
    spans = np.column_stack([lengths.cumsum() - lengths, lengths.cumsum()])
    nothing = np.zeros(len(codes), bool)
    readings = network.read(Sentences(codes, nothing, nothing.view(np.int8), spans, np.full(len(spans), LEAST_TRIGGER)))
    chance = readings.probability
    worth = np.bincount(readings.sentence, 4 * chance * (1 - chance) + SURE_WORTH * chance, len(sentences))
    worth *= np.where([sentence in favoured for sentence in sentences], FAVOUR, 1)
    return [sentences[number] for number in np.argsort(-worth / (lengths + OVERHEAD), kind="stable")]
