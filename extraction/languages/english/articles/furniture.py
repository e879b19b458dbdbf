"""What a wire puts round its text: labels, credits, datelines, bylines and asides. None of it fills a slot."""

import re
from typing import NamedTuple

from extraction.languages.english.words.word_classes import SHORT_MONTHS

BLANK = "\0"  # Stands for a character that is not read, so that offsets hold.
DATELINE_WITHIN = 400  # Subheads and bylines may stand before it.
LONGEST_HEADLINE = 300
SHORTEST_CREDITED = 4  # Words. In "Analysis: Markets fall", what follows the colon is no credit.

SLUGS = "UPDATE|WRAPUP|RPT|TEXT|BRIEF|RLPC|POLL|REG|CORRECTED|REFILE|TABLE|FOREX"
SPORTS = "Soccer|Cricket|Tennis|Golf|Rugby|Cycling|Athletics|Olympics|Boxing|Motorcycling|Motor racing|NFL|NBA|NHL|MLB"
DESKS = "Issue|Stocks|stocks|Markets|Crude|Distillates|Naphtha|Power|Fuel Oil"
GENRES = (
    r"analysis|exclusive|factbox|insight|instant view|breaking(?: news)?|breakingviews|update(?:d| \d+)?"
    r"|live|watch|video|opinion|column|comment|editorial|explainer|feature|timeline|interview|highlights"
    r"|special report|newsmaker|correct(?:ion|ed)(?: from source)?|repeat|revised|reminder"
    r"|photo release|press release|(?:\w+ )?(?:advisory|alert)"
)
# UPDATE 2-, US STOCKS-, Soccer-, Analysis:. A short word in capitals starts a name, as in TNK-BP or NATO-led.
LABEL = re.compile(
    rf"[/ ]*(?:(?:{SLUGS})(?: \d+)? ?[-:]"
    r"|(?=.*[a-z])(?:[A-Z]{5,}|[A-Z][A-Z/+&]+(?: [A-Z\d/&]+){1,3}) ?-(?![a-z])"
    rf"|(?:{SPORTS}) ?[-:](?![a-z])|(?:[A-Z][\w/]* ){{1,2}}(?:\w+/)?(?:{DESKS}) ?-(?![a-z])"
    rf"|(?i:{GENRES})(?: ?:| [-–—]+ )) *"
)
SOURCES = (
    "sources?|reports?|papers?|newspaper|magazine|media|press|study|survey|poll|data|statement|filing|testimony|draft"
    "|officials?|minister|ministry|govt|government|regulator|police|prosecutors?|unions?|bankers|traders|diplomats"
    "|lawyers?|witness(?:es)?|exec|company|agency|adviser|term sheet"
)
# Who says so, at the end of a headline: " - sources", ": IMF", "-industry data", "this winter-EIA".
CREDIT = re.compile(
    r"(?:(?: [-–—|]+ ?| ?: | :)[\w.&';]+(?: [\w.&';]+){0,3}"
    rf"|(?<=\w)-(?:(?:industry|govt|state|court) )?(?:{SOURCES})"
    r"|(?P<word>(?<= )[a-z\d]+)-[A-Z][\w.&]*(?: [A-Z][\w.]*){0,2}"
    r"|(?<=[a-z])-(?:FT|WSJ|IFR|(?:[A-Z]\w+ ){1,2}Times)) *$"
)
PREFIXES = frozenset(("anti", "pro", "mid", "ex", "non", "post", "pre", "end", "al", "trans", "sub", "inter"))

DAY = rf"(?i:{'|'.join(SHORT_MONTHS)})[a-z]*\.? \d\d?(?:, \d{{4}})?"
AGENCY = r"\([A-Za-z][\w .&/-]{1,30}\)|/[\w -]{3,30}/"
# LONDON, Oct 15 (Reuters) - ; AUSTIN, Texas (AP) — ; (Reuters) - ; PARIS —
DATELINE = re.compile(
    r"^(?:(?P<place>[A-Z][A-Z.'’-]+(?: [A-Z][A-Z.'’-]+){0,3})(?:/[A-Z. ]{2,30})*"
    rf"(?:, (?!{DAY})[A-Z][A-Za-z. ]{{1,25}}?)?(?:,? (?P<day>{DAY}))?(?:(?: |--)(?:{AGENCY})| ?(?=[–—:]|-[- ]))"
    rf"|(?:(?P<only_day>{DAY}) )?(?:{AGENCY})) ?[-–—:]+ *",
    re.MULTILINE,
)
BYLINE = re.compile(
    r"^(?:By|Reporting by|Editing by) [A-Z][\w.'’-]*(?:,? (?:and|[A-Z][\w.'’-]*)){1,8} *$", re.MULTILINE
)
# Brackets, tickers, links, trade marks, unseen characters, and the semicolon that bad unescaping leaves after AT&T.
ASIDE = re.compile(
    r" ?(?:\([^()]{0,300}\)|\[[^][]{0,300}\]|<[\w.=^]{1,20}>|https?://\S+)|[®™\xad\u200b\ufeff]|(?<=&[A-Z]);"
)
FULL_STOP = re.compile(r"[a-z\d]\.\W*$")


class Stripped(NamedTuple):
    text: str  # At the same offsets.
    labels: list[str]  # Of the headline.
    dateline: re.Match[str] | None


def stripped(text: str, title_length: int) -> Stripped:
    """A text without a title is taken for a headline if it is one short line and no sentence."""
    is_headline = len(text) <= LONGEST_HEADLINE and "\n" not in text.rstrip() and not FULL_STOP.search(text)
    headline_end = title_length or len(text) * is_headline
    dateline = DATELINE.search(text, headline_end, headline_end + DATELINE_WITHIN)
    labels, start = [], 0
    while label := LABEL.match(text, start, min(headline_end, LONGEST_HEADLINE)):
        labels.append(label[0].strip("/-:–— 0123456789").lower())
        start = label.end()
    end = _credit_start(text, start, headline_end)
    rest = text[headline_end:]
    if dateline:
        rest = text[headline_end : dateline.start()] + _blanks(dateline) + text[dateline.end() :]
    kept = BLANK * start + text[start:end] + BLANK * (headline_end - end) + BYLINE.sub(_blanks, rest)
    return Stripped(ASIDE.sub(_blanks, kept), labels, dateline)


def _blanks(found: re.Match[str]) -> str:
    return BLANK * len(found[0])


def _credit_start(text: str, start: int, end: int) -> int:
    credit = CREDIT.search(text, max(start, end - 60), end)
    if not credit or credit["word"] in PREFIXES:
        return end
    credit_start = credit.end("word") if credit["word"] else credit.start()
    return credit_start if text.count(" ", start, credit_start) + 1 >= SHORTEST_CREDITED else end
