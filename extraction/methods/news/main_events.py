"""Which triple is an article's main event, whether the article reports one at all, and how much it matters."""

import math
from typing import NamedTuple

from extraction.languages.articles import Triple
from extraction.methods.news.linear import Features, present
from extraction.methods.news.ranking import Parts, log_odds
from extraction.methods.news.reading import Desk, ReadArticle

LEAD_SENTENCES = 3
# About the spread of each level's gain, so that the fitting's penalty treats it like a feature that is 0 or 1.
LEVEL_SCALES = {"sentence": 8.0, "report": 3.0, "topic": 2.0}
NONE_IS_RIGHT = present(["none"])


class Page(NamedTuple):
    """An article with its text, which the stages do not hand on."""

    article: ReadArticle
    text: str
    plain_text: str
    title_length: int

    @property
    def headline(self) -> str:
        return self.plain_text[: self.title_length]

    @property
    def lead(self) -> str:
        return self.plain_text[self.article.opening.lead : self.article.opening.end]


def candidate_rows(article: ReadArticle) -> list[int]:
    """The triples of the headline and the lead."""
    return [row for row, triple in enumerate(article.triples) if triple.sentence[0] < article.opening.end]


def _position(page: Page, triple: Triple, lead_starts: list[int]) -> str:
    if triple.sentence_number == 0:
        return "headline"
    if triple.trigger.span[0] < page.article.opening.lead:
        return "subhead"
    return f"lead {min(lead_starts.index(triple.sentence[0]), LEAD_SENTENCES)}"


def _share_in(pieces: tuple[str, ...], text: str) -> float:
    return sum(map(text.__contains__, pieces)) / len(pieces) if pieces else 0.0


def _level_features(levels: Parts) -> Features:
    return {f"{name} level": gain / LEVEL_SCALES[name] for name, gain in levels.items()}


def main_options(desk: Desk, page: Page, rows: list[int], levels: list[Parts]) -> list[Features]:
    """One for each candidate, and a last one for none of them being right."""
    article, clues = page.article, desk.clues
    triples = [article.triples[row] for row in rows]
    lead_starts = sorted({triple.sentence[0] for triple in triples if triple.trigger.span[0] >= article.opening.lead})
    headline, lead = page.headline, page.lead
    options = []
    for number, (row, triple) in enumerate(zip(rows, triples, strict=True)):
        subject, trigger, object_ = desk.plain_words(triple)
        position = _position(page, triple, lead_starts)
        part, counterpart = ("lead", headline) if position.startswith("lead") else ("headline", lead)
        earlier = sum(other.sentence == triple.sentence for other in triples[:number])
        echoes = [other.probability for other in triples if other is not triple and other.trigger.text == trigger]
        start, end = triple.subject.span[0], max(triple.trigger.span[1], triple.object.span[1])
        cues = [position, f"{part}, after {min(earlier, 2)} others", f"type:{article.types[row]}", f"trigger:{trigger}"]
        cues += [f"subject:{clues.head(subject)}", f"object:{clues.head(object_)}"]
        cues += [
            f"{part} before:{page.plain_text[start - 1 : start]}",
            f"{part} after:{page.plain_text[end : end + 1]}",
        ]
        features = present(cues) | _level_features(levels[number])
        features |= {
            "log-odds": log_odds(triple.probability) / 3,
            "probability": triple.probability,
            "echo": max(echoes, default=0.0),
            "typed": bool(article.types[row]),
            "negated": triple.negated,
            "planned": triple.planned,
            "dated": bool(triple.day),
            "placed": bool(triple.place.text),
            "named subject": bool(triple.subject_name.text),
            "named object": bool(triple.object_name.text),
            "reference": bool(clues.reference(subject)),
            "subject length": math.log(len(subject)) / 2,
            "object length": math.log1p(len(object_)) / 2,
            f"{part} share of sentence": len(subject + trigger + object_) / (triple.sentence[1] - triple.sentence[0]),
            f"{part} subject echoed": _share_in(clues.pieces(subject), counterpart),
            f"{part} trigger echoed": _share_in(clues.pieces(trigger), counterpart),
            f"{part} object echoed": _share_in(clues.pieces(object_), counterpart) if object_ else 0.5,
        }
        options.append(features)
    return [*options, NONE_IS_RIGHT]


def _bag(label: str, words: list[str] | tuple[str, ...], weight: float) -> Features:
    distinct = dict.fromkeys(words)
    return dict.fromkeys([label + word for word in distinct], weight / math.sqrt(len(distinct) or 1))


def article_features(desk: Desk, page: Page, row: int, chance: float, levels: Parts) -> Features:
    """For telling a report from a comment, and for its weight. `row` is its likeliest main event."""
    article, opening = page.article, page.article.opening
    triple = article.triples[row]
    subject, trigger, _ = desk.plain_words(triple)
    in_headline = [other.probability for other in article.triples if other.sentence_number == 0]
    cues = [*opening.cues, f"type:{article.types[row]}", f"trigger:{trigger}", f"subject:{desk.clues.head(subject)}"]
    features = dict.fromkeys(cues, 0.4) | _level_features(levels)
    features |= _bag("headline:", opening.headline_words, 1.0)
    features |= _bag("word:", opening.headline_words + opening.lead_words, 1.5)
    features |= _bag("letter:", tuple(page.headline), 1.5)
    return features | {
        "bias": 3.0,
        "chance": chance,
        "probability": triple.probability,
        "best of the headline": max(in_headline, default=0.0),
        "untitled": not page.title_length,
        "a snippet": not page.title_length and len(page.text) <= article.opening.end,
        "typed": bool(article.types[row]),
        "dated": bool(triple.day),
        "named subject": bool(triple.subject_name.text),
        "planned": triple.planned,
        "has a dateline": bool(opening.dateline[1]),
        "names a day": any(opening.source_of(day.start) != "dateline" for day in opening.days),
        "length": min(max(math.log(len(page.text) / 800), -1.5), 1.5) / 2,
    }
