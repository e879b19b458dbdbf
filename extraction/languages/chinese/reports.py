"""Scored triples as text: what one shard found, before the run's events are ranked."""

import datetime
import re
from collections.abc import Iterator

import numpy as np
from msgspec import Struct

from extraction.languages.chinese.dates import event_days
from extraction.languages.chinese.features import Reading
from extraction.languages.chinese.modality import modality
from extraction.languages.chinese.places import place_name, place_tokens
from extraction.languages.chinese.tokens import Tokens, following
from extraction.languages.chinese.triples import Triples
from extraction.languages.chinese.wording import Wording, with_quotes
from extraction.methods.news.ranking import Scored
from extraction.pipeline.documents import Documents
from extraction.pipeline.findings import Slot

SLOTS = (Slot.SENTENCE, Slot.SUBJECT, Slot.TRIGGER, Slot.OBJECT, Slot.DATE, Slot.LOCATION)
PRONOUN_OR_VAGUE = re.compile(
    "[我你他她它其该这那此本双各两](?!国)|(?:公司|会议|球队|记者|警方|企业|比赛|活动|影片|[前后]者)$"
)


class Report(Struct, array_like=True, gc=False):
    """One triple in one sentence."""

    document: int
    subject: str
    trigger: str
    object: str
    location: str
    date: datetime.date | None
    date_text: str
    negated: bool
    planned: bool
    score: float
    parts: list[float]
    spans: list[int]
    subject_name: str  # What other articles would call the subject; empty if only this one knows who is meant.
    object_name: str
    day: int  # The event's, or else the article's, as an ordinal; 1 for neither.


def reports(reading: Reading, scored: Scored, documents: Documents, wording: Wording) -> Iterator[Report]:
    """`documents` are those that the tokens were made from."""
    tokens, triples = reading.tokens, scored.triples
    negated, planned, _ = modality(reading, triples)
    published = documents.times.astype("datetime64[D]").tolist()
    dated, days, planned = event_days(tokens, triples, planned, published)
    columns = (
        tokens.document[triples.trigger],
        _offsets(reading, triples, dated),
        triples.passive,
        negated,
        planned,
        scored.score,
        np.column_stack(list(scored.parts.values())).round(4) + 0.0,  # Adding zero takes the sign off -0.0.
        _name_lengths(tokens, triples.subject_first, triples.subject),
        _name_lengths(tokens, triples.object_first, triples.object),
    )
    said = set()
    for row, day in zip(zip(*(column.tolist() for column in columns), strict=True), days, strict=True):
        number, spans, passive, is_negated, is_planned, score, parts, subject_name, object_name = row
        text = documents.texts[number]
        spans[1], spans[3] = with_quotes(text, *spans[1]), with_quotes(text, *spans[3])
        sentence, subject, trigger, object_, date_text, place = [text[start:end] for start, end in spans]
        subject, object_, place = (
            wording.shown(subject),
            wording.shown(object_),
            place and wording.shown(place_name(place)),
        )
        trigger = "被" + trigger.removeprefix("被") if passive else trigger
        # Many articles say their headline again as their first line.
        key = (number, "".join(sentence.split()), subject, trigger, object_)
        if key in said or not wording.allows(subject, trigger, object_):
            continue
        said.add(key)
        if place in wording.not_places or not wording.allows(place):
            place, spans[5] = "", (0, 0)
        yield Report(
            *(
                documents.ids[number],
                subject,
                trigger,
                object_,
                place,
                day,
                date_text,
                is_negated,
                is_planned,
                score,
                parts,
            ),
            [n for slot, (start, end) in zip(SLOTS, spans, strict=True) if end for n in (int(slot), start, end)],
            "" if PRONOUN_OR_VAGUE.match(subject) and not subject_name else _name(subject, subject_name, wording),
            _name(object_, object_name, wording),
            (day or published[number] or datetime.date.min).toordinal(),
        )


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


def _name(phrase: str, length: int, wording: Wording) -> str:
    return wording.shown(phrase[-length:]) if length and phrase not in wording.names else phrase
