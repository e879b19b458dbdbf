"""Scored triples as text: what one shard found, before the run's events are ranked."""

import datetime
import re
from collections.abc import Collection, Iterator

import numpy as np
from msgspec import Struct

from extraction.method import Documents, Slot
from extraction.news.dates import Calendar, date_tokens
from extraction.news.features import Reading
from extraction.news.modality import modality
from extraction.news.patterns import ASIDE
from extraction.news.places import place_name, place_tokens
from extraction.news.ranking import Scored
from extraction.news.tokens import Tokens, following

ASIDES = re.compile(rf"\s*(?:{ASIDE})\s*(?![^《]*》)")
QUOTES = {"“": "”", "‘": "’", "「": "」"}
QUOTE = re.compile("[“”‘’「」]")
PRONOUN_OR_VAGUE = re.compile("[我你他她它其该这那此本双各两]")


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
    day: int  # The event's, or else the article's, as an ordinal; 0 for neither.


def reports(reading: Reading, scored: Scored, documents: Documents, blocked: Collection[str]) -> Iterator[Report]:
    """`documents` are those that the tokens were made from."""
    tokens, triples = reading.tokens, scored.triples
    negated, planned, _ = modality(reading, triples)
    published = documents.times.astype("datetime64[D]").tolist()
    calendar, dated = Calendar(tokens, published), date_tokens(tokens, triples, planned)
    opening, closing = tokens.sentence.opening[triples.trigger], tokens.sentence.closing[triples.trigger]
    with_mark = triples.passive & tokens.among("被")[triples.trigger - 1]
    stretches = {
        Slot.SENTENCE: (opening + 1, closing - tokens.among("\n")[closing]),
        Slot.SUBJECT: (triples.subject_first, triples.subject),
        Slot.TRIGGER: (triples.trigger - with_mark, triples.trigger_last),
        Slot.OBJECT: (triples.object_first * triples.has_object, triples.object * triples.has_object),
        Slot.DATE: (dated, dated),
        Slot.LOCATION: place_tokens(reading, triples),
    }
    offsets = np.stack([(tokens.start[a] * (b > 0), tokens.end[b]) for a, b in stretches.values()]).transpose(2, 0, 1)
    columns = (
        tokens.document[triples.trigger],
        offsets,
        dated,
        triples.passive & ~with_mark,
        negated,
        planned,
        scored.score,
        np.column_stack(list(scored.parts.values())).round(4),
        *(_name_lengths(tokens, *stretches[slot]) for slot in (Slot.SUBJECT, Slot.OBJECT)),
    )
    said = set()
    for number, places, date_token, passive, is_negated, is_planned, score, parts, *names in zip(
        *(column.tolist() for column in columns), strict=True
    ):
        text = documents.texts[number]
        places[1], places[3] = _with_quotes(text, *places[1]), _with_quotes(text, *places[3])
        sentence, subject, trigger, object_, date_text, place = (text[start:end] for start, end in places)
        subject, object_ = _without_asides(subject), _without_asides(object_)
        # Many articles say their headline again as their first line.
        key = (number, "".join(sentence.split()), subject, trigger, object_)
        if key in said or (blocked and any(slot in blocked for slot in (subject, trigger, object_))):
            continue
        said.add(key)
        day = calendar.day(date_token, is_planned) if date_token else None
        today = published[number]
        if day is None:
            places[4] = (0, 0)
        if place in blocked:
            place, places[5] = "", (0, 0)
        yield Report(
            documents.ids[number],
            subject,
            "被" * passive + trigger,
            object_,
            place_name(place),
            day,
            date_text if day else "",
            is_negated,
            # A day's grace, since an article's clock may be behind the event's.
            is_planned or bool(day and today and (day - today).days > (date_text[0] != "明")),
            score,
            parts,
            [n for slot, (start, end) in zip(stretches, places, strict=True) if end for n in (slot.value, start, end)],
            "" if PRONOUN_OR_VAGUE.match(subject) and not names[0] else subject[-names[0] :],
            object_[-names[1] :],
            (day or today).toordinal() if day or today else 0,
        )


def _name_lengths(tokens: Tokens, first: np.ndarray, head: np.ndarray) -> np.ndarray:
    """How many of each phrase's last characters are a name that a title goes before, as in 总理李强; or 0."""
    name = tokens.tagged("nr", "nrfg", "nrt", "ns", "nz", "work") & (tokens.length > 1)
    titled = ~(name | tokens.tagged("link"))[head - 1] & (tokens.length[head - 1] > 1) & (head > first)
    alone = (head == first) | titled | tokens.tagged("link")[head - 1]
    listed = following(tokens.among("和与及"))[first] < head
    return tokens.length[head] * (name[head] & alone & ~listed)  # type: ignore[no-any-return]


def _with_quotes(text: str, start: int, end: int) -> tuple[int, int]:
    """Take in the quotation marks that a phrase stands in or leaves open."""
    if not end or not QUOTE.search(text, max(start - 1, 0), end):
        return start, end
    for opening, closing in QUOTES.items():
        inside = text[start:end]
        opened_before = text[start - 1 : start] == opening
        if opened_before and (text[end : end + 1] == closing or inside.count(closing) > inside.count(opening)):
            start -= 1
        if text.count(opening, start, end) > text.count(closing, start, end):
            end = max(end, text.find(closing, end, end + 20) + 1)
        elif text.count(opening, start, end) < text.count(closing, start, end):
            start = found if (found := text.rfind(opening, max(start - 20, 0), start)) >= 0 else start
    return start, end


def _without_asides(phrase: str) -> str:
    return ASIDES.sub("", phrase) if len(phrase) > 4 else phrase
