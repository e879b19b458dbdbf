"""A pronoun, or a phrase such as "the company", names what an earlier name of its article does, or else nobody."""

from collections.abc import Sequence
from typing import NamedTuple

from extraction.languages.articles import NO_PHRASE, Phrase, Span, Triple
from extraction.languages.clues import Clues, Mention
from extraction.methods.news.linear import Features, Linear, present

LEAST_CHANCE = 0.7  # A wrong name is a false statement about somebody, which is worse than none.
FARTHEST_COUNTED = 5


class Telling(NamedTuple):
    """An article, and the triples that were read in it."""

    text: str
    plain_text: str
    triples: list[Triple]


def known_names(triples: Sequence[Triple]) -> set[Span]:
    return {name.span for triple in triples for name in (triple.subject_name, triple.object_name) if name.text}


def reference_options(
    text: str, kind: str, at: int, names: Sequence[Mention], triples: Sequence[Triple]
) -> list[Features]:
    """One for each name, and a last one for none of them."""
    subjects = {triple.subject_name.span for triple in triples}
    options = []
    for position, name in enumerate(names):
        written = text[name.start : name.end]
        names_between = sum(other.start >= name.end for other in names[position:])
        features = present([*name.cues, f"names between:{min(names_between, FARTHEST_COUNTED)}"])
        features["distance"] = (at - name.end) / 100
        features["is a subject"] = (name.start, name.end) in subjects
        features["is repeated"] = text.count(written) > 1
        features["is often repeated"] = text.count(written) > 3
        features["is in the headline"] = written in text.partition("\n")[0]
        features["is part of another"] = any(
            other is not name and other.start <= name.start and name.end <= other.end for other in names
        )
        options.append(features)
    return [*options, present(["none", f"none:{kind}"])]


def resolve(articles: Sequence[Telling], clues: Clues, model: Linear) -> None:
    """Sets the name of each subject and object that is a reference. The model is asked once, for them all."""
    questions, choices = [], []
    for text, plain_text, triples in articles:
        kinds = {
            phrase.span: kind
            for triple in triples
            for phrase in (triple.subject, triple.object)
            if (kind := clues.reference(plain_text[slice(*phrase.span)]))
        }
        known = known_names(triples) - kinds.keys() if kinds else set()
        for span, kind in kinds.items():
            names = clues.antecedents(plain_text, *span, known)
            questions.append((text, triples, span, names))
            choices.append(reference_options(plain_text, kind, span[0], names, triples))
    for (text, triples, span, names), chances in zip(questions, model.chances(choices), strict=True):
        name = likeliest_name(text, names, chances) if names else NO_PHRASE
        for triple in triples:
            if triple.subject.span == span:
                triple.subject_name = name
            if triple.object.span == span:
                triple.object_name = name


def likeliest_name(text: str, names: Sequence[Mention], chances: Sequence[float]) -> Phrase:
    """Mentions of one name pool their chances."""
    pooled: dict[str, float] = {}
    spans = {}
    for name, chance in zip(names, chances, strict=False):
        written = text[name.start : name.end]
        pooled[written] = pooled.get(written, 0) + chance
        spans[written] = name.start, name.end
    best = max(pooled, key=pooled.__getitem__)
    return Phrase(best, spans[best]) if pooled[best] >= LEAST_CHANCE else NO_PHRASE
