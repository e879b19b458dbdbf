"""How likely a candidate triple is to be right and to be news."""

import numpy as np

from extraction.languages.chinese.features import Reading, amount, distance
from extraction.languages.chinese.modality import modality
from extraction.languages.chinese.network import Block, Model
from extraction.languages.chinese.tokens import Tokens
from extraction.languages.chinese.triples import Triples


def salience_features(reading: Reading, triples: Triples) -> list[Block]:
    """What tells a piece of news from an aside or a misreading."""
    tokens, words, trigger = reading.tokens, reading.words, triples.trigger
    opening, closing = tokens.sentence.opening[trigger], tokens.sentence.closing[trigger]
    negated, planned, _ = modality(reading, triples)
    features = [
        (negated + 2 * planned, 4),
        (triples.has_object + 2 * (triples.object < trigger), 4),
        distance((closing - opening) // 3),
        reading.within("predicate", opening, closing),
        reading.within("name", triples.subject_first - 1, triples.subject + 1),
        reading.within("name", triples.object_first - 1, triples.object + 1),
        reading.within("time", opening, trigger),
        distance(np.abs(triples.object - trigger)),
        distance(trigger - triples.subject),
    ]
    for first, head in ((triples.subject_first, triples.subject), (triples.object_first, triples.object)):
        features += [
            *words.kind(head, 1000),
            (words.last[head], 600),
            (words.number[first], 300),
            (reading.role[head], 20),
        ]
        features += [distance(tokens.end[head] - tokens.start[first]), amount(reading.masses["subject"][head])]
    return [reading.view.at(trigger), Block.of(features)]


def article_inputs(tokens: Tokens, triples: Triples) -> dict[str, np.ndarray]:
    """Where a triple stands in its article, and whether the headline has its words."""
    trigger, document = triples.trigger, tokens.document[triples.trigger]
    in_title = tokens.in_title[trigger]
    titled = (np.bincount(tokens.document, tokens.in_title & tokens.is_word) > 0)[document]
    title_words = tokens.word_in_document[tokens.in_title]
    inputs = {"no object": ~triples.has_object, "in title": in_title, "titled": titled}
    for slot in ("subject", "trigger", "object"):
        inputs[f"{slot} in title"] = np.isin(tokens.word_in_document[getattr(triples, slot)], title_words) & ~in_title
    return inputs


def ranker_inputs(reading: Reading, triples: Triples, salience: np.ndarray) -> dict[str, np.ndarray]:
    certainties = triples.inputs
    return {
        "bias": np.ones(len(triples)),
        "salience": salience,
        **certainties,
        **{f"{name} probability": np.exp(values) for name, values in certainties.items()},
        **article_inputs(reading.tokens, triples),
    }


def structure(reading: Reading, triples: Triples, model: Model) -> np.ndarray:
    logits = model.networks["salience"](salience_features(reading, triples))
    inputs = ranker_inputs(reading, triples, logits[1] - logits[0])
    return sum(model.weights[name] * values for name, values in inputs.items())  # type: ignore[return-value]
