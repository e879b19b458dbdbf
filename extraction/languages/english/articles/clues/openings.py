"""The dateline, the lead, and the days and places that they name."""

import datetime
import re

from extraction.languages.clues import Mention, Opening
from extraction.languages.english.articles.clues.words import headline_words, meaningful_words
from extraction.languages.english.articles.furniture import BLANK, LONGEST_HEADLINE, Stripped, stripped
from extraction.languages.english.articles.proper_names import place_size, proper_names
from extraction.languages.english.articles.triples import ANY_DAY
from extraction.languages.english.dates.expressions import find_days

LEAD_CHARACTERS = 450  # About three sentences.
LOOKED_AT = 2000  # Characters after the title, within which the lead ends.
ANY_MOMENT = datetime.datetime.combine(ANY_DAY, datetime.time(12))
MAY_NAME_A_DAY = re.compile(
    r"day|night|morning|afternoon|evening|morrow|[A-Za-z]\.? \d|\d[/-]\d|\d(?:th|st|nd|rd)? [A-Z]"
)
LONGER_WORD = re.compile(r"[A-Za-z]{4,}")
CAPITALISED_SHARE = 0.8  # From which a headline is in title case, as a company's own is.
FORMS = {
    "question": r"\?",
    "exclamation": "!",
    "colon": ":",
    "quotation": '["“]',
    "figure": r"\d",
    "money": "[$£€]",
    "dash": " [-–—] ",
    "comma": ",",
    "person": r"\b(?:I|[Ww]e|[Yy]our?|[Oo]ur)\b",
}
FORM_PATTERNS = {name: re.compile(pattern) for name, pattern in FORMS.items()}


def opening(text: str, title_length: int) -> Opening:
    bare = stripped(text[: title_length + LOOKED_AT], title_length)
    kept, dateline = bare.text, bare.dateline
    lead = dateline.end() if dateline else min(title_length + 1, len(text)) if title_length else 0
    end = min(lead + LEAD_CHARACTERS, len(kept))
    headline, lead_text = kept[:title_length], kept[lead:end]
    if not (title_length or dateline) and len(text) <= LONGEST_HEADLINE:
        headline, lead_text = lead_text, ""

    parts = [part for part in ((0, title_length), (lead, end)) if part[0] < part[1]]
    days = [day for part in parts for day in _days(kept, *part)]
    places = [place for part in parts for place in _places(kept, *part)]
    if dateline and dateline["place"]:
        places.append(Mention(*dateline.span("place"), []))
    days += [Mention(*dateline.span(group), []) for group in ("day", "only_day") if dateline and dateline[group]]
    span = dateline.span() if dateline else (0, 0)
    cues = _cues(bare, headline, lead_text)
    return Opening(lead, end, span, headline_words(headline), meaningful_words(lead_text), days, places, cues)


def _cues(bare: Stripped, headline: str, lead: str) -> list[str]:
    cues = [f"label:{label}" for label in bare.labels]
    for part, text in (("headline", headline), ("lead", lead[: LEAD_CHARACTERS // 2])):
        cues += [f"{part} has {name}" for name, pattern in FORM_PATTERNS.items() if text and pattern.search(text)]
    words = LONGER_WORD.findall(headline)
    if sum(word[0].isupper() for word in words) >= CAPITALISED_SHARE * len(words) > 0:
        cues += ["title case", "no wire's headline"]  # Twice, since each cue of a form counts for little.
    if headline.endswith(BLANK):
        cues.append("credited")
    return [*cues, f"headline starts:{words[0].lower()}"] if words else cues


def _around(text: str, start: int, end: int) -> list[str]:
    before = text[max(start - 20, 0) : start].replace(BLANK, " ").lower().split()[-1:]
    after = text[end : end + 20].replace(BLANK, " ").lower().split()[:1]
    return [f"before:{''.join(before)}", f"after:{''.join(after)}"]


def _days(text: str, start: int, end: int) -> list[Mention]:
    found = find_days(text[start:end], ANY_MOMENT) if MAY_NAME_A_DAY.search(text, start, end) else []
    spans = [(start + day.start, start + day.end) for day in found]
    return [Mention(*span, _around(text, *span)) for span in spans]


def _places(text: str, start: int, end: int) -> list[Mention]:
    sizes = {span: place_size(text[slice(*span)]) for span in proper_names(text, start, end)}
    return [Mention(*span, [*_around(text, *span), size]) for span, size in sizes.items() if size]
