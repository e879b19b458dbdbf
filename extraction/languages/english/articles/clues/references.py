"""Phrases that stand for a name given earlier, and the names that they may stand for."""

import re

from extraction.languages.clues import Mention
from extraction.languages.english.articles.proper_names import place_size, proper_names
from extraction.languages.english.words.word_classes import COMPANY_ENDINGS, TITLES
from extraction.languages.english.words.wordlist import Listed, wordlist

LOOK_BACK = 400  # Characters.
NOBODY = "nobody"  # The speaker, a crowd or a whole clause: no single earlier name.
KINDS = {
    "person": "he|she|him|her|the (?:president|minister|senator|governor|mayor|singer|actor|actress|suspect)",
    NOBODY: "i|we|you|me|us|they|them|this|that|both|(?:him|her|it)self|themselves|the two(?: sides| companies)?",
    "thing": "it",
    "organisation": "the (?:company|firm|group|bank|airline|carmaker|retailer|agency|club|union|party|lender)",
    "place": "the (?:country|city|state|town|island|province)",
}
REFERENCE = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in KINDS.items()), re.IGNORECASE)
SAYS = re.compile(r"(?:,[^,.]*,)? (?:said|says|told|announced|denied)\b")
FULL_STOP = re.compile(r"(?<![A-Z])[.!?][\"”]?\s|\n")


def reference(phrase: str) -> str:
    found = REFERENCE.fullmatch(phrase)
    return found.lastgroup or "" if found else ""


def antecedents(text: str, start: int, end: int, known: set[tuple[int, int]]) -> list[Mention]:
    kind, first = reference(text[start:end]), max(start - LOOK_BACK, 0)
    if kind == NOBODY:
        return []
    read = {span for span in known if first <= span[0] and span[1] <= start}
    others = [
        span for span in proper_names(text, first, start) if not any(a < span[1] and span[0] < b for a, b in read)
    ]
    return [_mention(text, span, kind, start, span in read) for span in sorted([*read, *others])]


def _looks(text: str, start: int, end: int) -> list[str]:
    """The kinds of thing that a name may be, by its words and the one before it."""
    known, words = wordlist(), text[start:end].lower().split()
    before = "".join(text[max(start - 20, 0) : start].lower().split()[-1:]).rstrip(".")
    signs = {
        "titled": before in TITLES,
        "a full name": len(words) > 1 and known.has(words[0], Listed.GIVEN_NAME) and not known.is_ordinary(words[-1]),
        "a surname": len(words) == 1 and known.has(words[0], Listed.SURNAME),
        "a company": words[-1].rstrip(".") in COMPANY_ENDINGS or (len(words) > 1 and known.is_ordinary(words[-1])),
        "a large place": place_size(text[start:end]) == "large",
        "a setting": before in ("in", "at", "near", "from"),
        "in capitals": text[start:end].isupper(),
    }
    return [sign for sign, holds in signs.items() if holds] or ["nothing known"]


def _mention(text: str, span: tuple[int, int], kind: str, referring: int, is_read: bool) -> Mention:
    start, end = span
    cues = [f"{kind} for {look}" for look in _looks(text, start, end)]
    cues += [f"read:{is_read}", f"sentences between:{min(len(FULL_STOP.findall(text, end, referring)), 3)}"]
    if SAYS.match(text, end):
        cues.append("speaks")
    if text.startswith(("'s", "’s"), end):
        cues.append("owns")
    return Mention(start, end, cues)
