"""From what the network says of a trigger to a triple, as it is shown."""

import datetime
import re
from collections.abc import Sequence

from extraction.languages.articles import NO_PHRASE, Phrase, Span, Triple
from extraction.languages.english.articles.listed import Listed
from extraction.languages.english.articles.passages import Passage
from extraction.languages.english.dates.expressions import find_days
from extraction.languages.english.words.word_classes import STOP_WORDS
from extraction.languages.network.sheaves import LIKELY, Reading

ANY_DAY = datetime.date(2000, 7, 1)  # To count from where the result does not depend on it.
YEAR = re.compile(r"\b(?:19|20)\d\d\b")
# What stands before a participle whose subject undergoes it.
PASSIVE = re.compile(r"\b(was|were|is|are|be|been|being) (?:(?:not|also|later|\w+ly) )?$", re.IGNORECASE)
SHOWN_AUXILIARIES = {"been": "was", "being": "is"}
PARTICIPLE = re.compile(r"(?:\w+(?:ed|en|wn)|sold|held|shot|hit|hurt|found|bought|sent|caught|won|built|made|cut)\b")
ROLE_AND_NAME = re.compile(
    r"(?:['’]s)?(?P<role>(?:\s+(?:[a-z]+|C[EFO]O)){1,3})\s+(?P<name>[A-Z][a-z][\w-]*(?:\s+[A-Z][\w-]+){0,2})"
)
QUOTES = {'"': '"', "“": "”", "‘": "’"}
LONGEST_QUOTE = 40


def resolve_day(words: str, published: datetime.date | None, planned: bool = False) -> datetime.date | None:
    """An undated article gives only full dates."""
    if published is None and not YEAR.search(words):
        return None
    noon = datetime.datetime.combine(published or ANY_DAY, datetime.time(12))
    found = find_days(f"{'will' if planned else 'was'} on {words}", noon)
    return found[0].day if found else None


def circumstances(passage: Passage, reading: Reading) -> Triple:
    """The triple with all but its subject and object."""
    published, date = passage.article.published, passage.phrase(reading.date)
    day = resolve_day(date.text, published, reading.is_to_come) if date.text else None
    trigger = passage.phrase(reading.trigger)
    return Triple(
        sentence=passage.span_in_whole(reading.sentence.span),
        sentence_number=reading.sentence.number,
        subject=NO_PHRASE,
        trigger=Phrase(trigger.text.lower(), trigger.span),  # "Buys" in a headline is "buys".
        date=date if day else NO_PHRASE,
        day=day,
        place=passage.phrase(reading.place),
        negated=reading.negated >= LIKELY,
        planned=reading.is_to_come or bool(day and published and day > published),
    )


def phrase_triple(passage: Passage, reading: Reading, listed: Sequence[Listed]) -> Triple:
    triple = circumstances(passage, reading)
    triple.subject = _with_quotes(passage, passage.phrase(reading.subject), triple.sentence)
    triple.object = _with_quotes(passage, passage.phrase(reading.object), triple.sentence)
    triple.subject_name = _name(passage, reading.subject, reading.subject_name, listed)
    triple.object_name = _name(passage, reading.object, reading.object_name, listed)
    triple.trigger = _voiced(passage, triple)
    triple.probability = round(reading.probability, 4)
    return triple


def _voiced(passage: Passage, triple: Triple) -> Phrase:
    """ "He was arrested" must not read as though he made the arrest."""
    trigger = triple.trigger
    before = passage.phrase_in_whole((max(triple.sentence[0], trigger.span[0] - 30), trigger.span[0]))
    auxiliary = PASSIVE.search(before.text + " ") if PARTICIPLE.match(trigger.text) else None
    if auxiliary is None:
        return trigger
    word = auxiliary[1].lower()
    return Phrase(f"{SHOWN_AUXILIARIES.get(word, word)} {trigger.text}", trigger.span)


def _name(passage: Passage, phrase: Span, name: Span, listed: Sequence[Listed]) -> Phrase:
    """A listed name that ends the phrase is its name, whatever the network says. Any other has a capital."""
    for (start, end), kind in listed:
        if kind == "names" and phrase[0] <= start and end == phrase[1] and not name[0] < start < name[1]:
            return passage.phrase((start, end))
    found = passage.phrase(name)
    if found.text == found.text.lower():
        return NO_PHRASE
    # The network's first name in "Tarvo chief Nina Falk" only says whose chief she is.
    holder = ROLE_AND_NAME.fullmatch(passage.text, found.span[1], passage.span_in_whole(phrase)[1])
    if holder and STOP_WORDS.isdisjoint(holder["role"].split()):
        return passage.phrase_in_whole(holder.span("name"))
    return found


def _with_quotes(passage: Passage, phrase: Phrase, sentence: Span) -> Phrase:
    """Take in the quotation mark that a phrase leaves open, or else leave out the one that it ends with."""
    start, end = phrase.span
    for opening, closing in QUOTES.items():
        opened = phrase.text.count(opening)
        if opened % 2 if opening == closing else opened > phrase.text.count(closing):
            closed = passage.text.find(closing, end, min(end + LONGEST_QUOTE, sentence[1]))
            if closed >= 0:
                return passage.phrase_in_whole((start, closed + 1))
            if phrase.text.endswith(closing) and end - start > 1:
                return passage.phrase_in_whole((start, end - 1))
    return phrase
