"""From candidates to scored triples: the sentence level, the early cut, the other two levels, and the last cut."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from extraction.languages.chinese.features import Reading, amount, distance
from extraction.languages.chinese.modality import modality
from extraction.languages.chinese.network import Block, Model
from extraction.languages.chinese.tokens import Tokens
from extraction.languages.chinese.triples import Triples, best_of_each
from extraction.methods.news.levels import Counts, Level, Topics, report_level, sentence_level, topic_level
from extraction.methods.news.settings import NewsSettings

LEVELS = ("sentence", "report", "topic")


class Knowledge(NamedTuple):
    """What was learned from the whole corpus."""

    headlines: Counts
    topics: Topics


class Scored(NamedTuple):
    triples: Triples
    score: np.ndarray
    parts: dict[str, np.ndarray]  # They add up to the score's log-odds; for single words, to its logarithm.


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


def level_functions(tokens: Tokens, knowledge: Knowledge) -> dict[str, Callable[[Triples], Level]]:
    return {
        "sentence": lambda triples: sentence_level(tokens, triples, knowledge.headlines),
        "report": lambda triples: report_level(tokens, triples),
        "topic": lambda triples: topic_level(tokens, triples, knowledge.topics),
    }


def rank(reading: Reading, triples: Triples, knowledge: Knowledge, settings: NewsSettings, model: Model) -> Scored:
    tokens, fitted = reading.tokens, settings.candidates == "phrases"
    levels = level_functions(tokens, knowledge)

    def part(name: str, triples: Triples) -> np.ndarray:
        if not getattr(settings, f"{name}_level"):
            return np.zeros(len(triples))
        log_probability, baseline = levels[name](triples)
        return model.weights[name] * (log_probability - baseline) if fitted else log_probability

    def cut(triples: Triples, parts: dict[str, np.ndarray], most: int) -> tuple[Triples, dict[str, np.ndarray]]:
        rows = best_of_each(tokens.sentence.opening[triples.trigger], np.sum(list(parts.values()), axis=0), most)
        return triples[rows], {name: values[rows] for name, values in parts.items()}

    parts = {"structure": structure(reading, triples, model) if fitted else np.zeros(len(triples))}
    triples, parts = cut(triples, parts | {"sentence": part("sentence", triples)}, settings.early_cut)
    triples, parts = cut(triples, parts | {name: part(name, triples) for name in LEVELS[1:]}, settings.per_sentence)
    score = (expit if fitted else np.exp)(np.sum(list(parts.values()), axis=0))
    kept = score >= settings.threshold
    return Scored(triples[kept], score[kept], {name: parts[name][kept] for name in (*LEVELS, "structure")})
