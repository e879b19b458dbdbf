"""From what the network says of a trigger to a triple, as it is shown."""

import re

from extraction.languages.articles import NO_PHRASE, Phrase, Span, Triple
from extraction.languages.chinese.dates import Calendar
from extraction.languages.chinese.passages import Passage
from extraction.languages.chinese.segmenters import library
from extraction.languages.network.sheaves import LIKELY, Reading
from extraction.places.lookup import find_place

SHORTEST_NAME = 2
QUOTES = {"“": "”", "‘": "’", "「": "」", "『": "』"}
QUOTE = re.compile("[“”‘’「」『』]")
LONGEST_QUOTE = 20
# What stands between a subject and a trigger that it undergoes. 被告, 被迫 and 遭遇 are words of their own.
PASSIVE = re.compile("(?:被(?![告迫害动困誉称曝爆指])|遭(?![遇受]))[^，；：|的后]{0,12}$")
TITLE_AFTER = re.compile("副?(?:主席|总书记|总理|总统|委员长|部长)|同志|先生|女士")
# Up to the last 的 that is outside any title or quotation, and is not part of a word.
DESCRIPTION = re.compile("(?:《[^》]*》|“[^”]*”|[^《“])*(?<![目标])的(?![哥士确黎])")
LONG_PHRASE, LONG_NAMED_PHRASE, SHORTEST_DESCRIPTION, SHORTEST_HEAD = 14, 8, 5, 6  # In characters.
ABBREVIATION = re.compile("[(（][A-Z][A-Za-z0-9]{1,7}[)）]")
SHORT_PLACES = {"京": "北京", "沪": "上海", "津": "天津", "渝": "重庆", "穗": "广州", "港": "香港", "华": "中国"}


def circumstances(passage: Passage, reading: Reading) -> Triple:
    """The triple with all but its subject and object."""
    sentence = reading.sentence
    planned = reading.is_to_come
    calendar = Calendar(passage.plain, passage.article.published)
    dated = calendar.read(reading.date, sentence.span[0], planned) if reading.date[0] < reading.date[1] else None
    return Triple(
        sentence=passage.prose.span_in_whole(*sentence.span),
        sentence_number=sentence.number,
        subject=NO_PHRASE,
        trigger=passage.phrase(reading.trigger),
        date=passage.phrase(dated.span) if dated and dated.day else NO_PHRASE,
        day=dated.day if dated else None,
        place=_place(passage, reading),
        negated=reading.negated >= LIKELY,
        planned=planned or bool(dated and dated.is_ahead),
    )


def phrase_triple(passage: Passage, reading: Reading) -> Triple:
    triple = circumstances(passage, reading)
    triple.subject = _shown(passage, reading.subject, reading.subject_name, reading.sentence.span)
    triple.object = _shown(passage, reading.object, reading.object_name, reading.sentence.span)
    triple.subject_name = _name(passage, reading.subject, reading.subject_name)
    triple.object_name = _name(passage, reading.object, reading.object_name)
    triple.trigger = _voiced(passage, reading)
    triple.probability = round(reading.probability, 4)
    return triple


def _shown(passage: Passage, phrase: Span, name: Span, sentence: Span) -> Phrase:
    """习近平主席 is shown as the name alone, and 法国总理 whole."""
    is_name_and_title = name[0] == phrase[0] < name[1] and TITLE_AFTER.fullmatch(passage.plain, name[1], phrase[1])
    if is_name_and_title and _is_person(passage.plain[slice(*name)]):
        return passage.phrase(name)
    shown = passage.phrase(_with_quotes(passage.prose.text, _without_description(passage, phrase, name), sentence))
    return _with_abbreviations(passage, shown)


def _without_description(passage: Passage, phrase: Span, name: Span) -> Span:
    """出生于1973年的王芳 is shown as 王芳. What names somebody is never left out."""
    start, end = phrase
    has_name = name[1] - name[0] >= SHORTEST_NAME
    if end - start < (LONG_NAMED_PHRASE if has_name else LONG_PHRASE):
        return phrase
    description = DESCRIPTION.match(passage.plain, start, name[0] if has_name else end - SHORTEST_HEAD)
    if description is None or description.end() - start < SHORTEST_DESCRIPTION:
        return phrase
    return description.end(), end


def _with_abbreviations(passage: Passage, phrase: Phrase) -> Phrase:
    """世界卫生组织(WHO)大会 keeps its brackets, which the network does not read."""
    start, end = phrase.span
    if end - start == len(phrase.text):
        return phrase
    written = passage.article.text[start:end]
    return Phrase(written, phrase.span) if ABBREVIATION.sub("", written) == phrase.text else phrase


def _is_person(name: str) -> bool:
    """jieba takes some countries for people."""
    return [tag for _, tag in library("rjieba").tag(name)] in (["nr"], ["nrfg"]) and find_place(name) is None


def _voiced(passage: Passage, reading: Reading) -> Phrase:
    """张三被依法逮捕 must not read as though he made the arrest."""
    start, end = reading.trigger
    mark = PASSIVE.search(passage.folded, reading.subject[1], start)
    if mark is None or passage.folded[start] in "被遭":
        return passage.phrase(reading.trigger)
    if mark.start() == start - 1:
        return passage.phrase((start - 1, end))
    trigger = passage.phrase(reading.trigger)
    return Phrase(mark[0][0] + trigger.text, trigger.span)


def _name(passage: Passage, phrase: Span, name: Span) -> Phrase:
    """A listed name that ends the phrase is its name, whatever the network says."""
    listed = passage.listed_in(phrase) if passage.listed else []
    if listed and listed[-1].term.kind == "names" and listed[-1].end == phrase[1]:
        start, end, _ = listed[-1]
        is_part_of_longer = name[0] < start < name[1]
        return passage.phrase(name if is_part_of_longer else (start, end))
    return passage.phrase(name) if name[1] - name[0] >= SHORTEST_NAME else NO_PHRASE


def _place(passage: Passage, reading: Reading) -> Phrase:
    place, plain = passage.phrase(reading.place), passage.plain[slice(*reading.place)]
    return Phrase(SHORT_PLACES[plain], place.span) if plain in SHORT_PLACES else place


def _with_quotes(text: str, phrase: Span, sentence: Span) -> Span:
    """Take in the quotation marks that a phrase stands in or leaves open."""
    start, end = phrase
    earliest, latest = max(start - LONGEST_QUOTE, sentence[0]), min(end + LONGEST_QUOTE, sentence[1])
    if start == end or not QUOTE.search(text, max(start - 1, earliest), end):
        return phrase
    for opening, closing in QUOTES.items():
        opened, closed = text.find(opening, start, end), text.find(closing, start, end)
        if text.rfind(opening, start, end) > text.rfind(closing, start, end):
            end = max(end, text.find(closing, end, latest) + 1)
        elif opened < 0 and earliest < start and end < latest and text[start - 1] + text[end] == opening + closing:
            start, end = start - 1, end + 1
        if closed >= 0 and not 0 <= opened < closed:
            opened = text.rfind(opening, earliest, start)
            start = opened if opened >= 0 else start
    return start, end
