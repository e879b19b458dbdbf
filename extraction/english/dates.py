"""Time expressions that name a day, resolved against the day on which the tweet was posted."""

import re
from collections.abc import Callable, Iterator
from datetime import date, timedelta
from typing import NamedTuple

from extraction.english import days
from extraction.english.days import Tense

MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905
WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()  # noqa: SIM905
SHORT_MONTHS = [*(month[:3] for month in MONTHS), "sept"]
SHORT_WEEKDAYS = [*(weekday[:3] for weekday in WEEKDAYS), "tues", "weds", "thur", "thurs"]
COUNTS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "ten": 10}
NEAR_DAYS = {
    **dict.fromkeys(["today", "todays", "tdy", "2day", "tonight", "tonights", "tonite", "2nite", "2night", "tn8"], 0),
    **dict.fromkeys(["yesterday", "yesterdays", "yday", "ystrdy", "yest", "lastnight"], -1),
    **dict.fromkeys(["tomorrow", "tomorrows", "tommorow", "tommorrow", "tomorow", "tomoz", "tomolo", "tomoro"], 1),
    **dict.fromkeys(["tmr", "tmrw", "tmrow", "tmw", "trmw", "tml", "2morrow", "2moro", "2mrw", "2morow"], 1),
}
TIMES_OF_DAY = ["morning", "afternoon", "evening", "night", "nite", "arvo"]
# Every expression has one of these words, or digits with signs between them.
CUES = frozenset([
    *MONTHS, *SHORT_MONTHS, *WEEKDAYS, *SHORT_WEEKDAYS, *NEAR_DAYS, *TIMES_OF_DAY, *(f"{time}s" for time in TIMES_OF_DAY),
    *("ago", "day", "days", "eve", "christmas", "xmas", "halloween", "easter", "thanksgiving"),
])  # fmt: skip

MONTH = f"(?P<month>{'|'.join(MONTHS + SHORT_MONTHS)})"
DAY = r"(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?"
DAYS = rf"(?P<days>{DAY}(?: ?(?:-|–|&amp;|&|,|to|and) ?{DAY}\b(?![:.]\d| ?[ap]m)){{0,12}})"
YEAR = r"(?:,? ?(?P<year>(?:19|20)\d\d)\b)?"
WHICH = r"(?:(?P<which>this past|this coming|last|next|this|every|each) )?"
COUNT = rf"(?P<count>\d\d?|{'|'.join(COUNTS)})"
PAST = re.compile(
    r"\b(?:was|were|had|did|went|said|won|lost|took|came|saw|since|(?!\w*eed)[a-z]{2,}ed(?! (?:to|for)))\b"
)
FUTURE = re.compile(
    r"['’]ll\b|\b(?:will|gonna|going to|wait|join|see you|until|till?|due|set (?:to|for)|ready|starts)\b"
)
# What makes a weekday of "sat" or "sun", and a month of "may" or "march".
DATE_BEFORE = re.compile(r"\b(?:on|from|until|till?|by|since|for|of|due) $")
TIME_AFTER = re.compile(rf"[.,]? ?(?:(?:at |@ ?)?\d\d?(?::\d\d|\d* ?[ap]m)|(?:{'|'.join(TIMES_OF_DAY)})\b)")
CLAUSE_END = re.compile(r" ?(?:$|[^\w ]|(?:at|in|on|and|to|for|from|is|http)\b)")
UNIT_AFTER = re.compile(r" ?(?:%|(?:people|dead|killed|miles?|km|years?|days?|hours?|times|million|percent)\b)")


class Day(NamedTuple):
    start: int
    end: int
    day: date


Found = Iterator[tuple[int, int, date | None]]


def find_days(text: str, today: date) -> list[Day]:
    """The days that the text names, in its order."""
    lowered = text.replace("İ", "i").lower()  # The one letter whose lower case is longer.
    found: list[Day] = []
    taken = bytearray(len(text))
    for hint, pattern, resolve in RULES:
        for match in pattern.finditer(lowered) if hint.search(lowered) else ():
            if not any(taken[match.start() : match.end()]):
                try:
                    named = [Day(start, end, day) for start, end, day in resolve(match, today) if day]
                except (ValueError, OverflowError):  # 31 June, or past the year 9999
                    continue
                found += named
                taken[match.start() : match.end()] = [bool(named)] * len(match.group())
    return sorted(found)


def _tense(match: re.Match[str]) -> Tense:
    """That of the nearest word that shows one."""
    start, end = max(match.start() - 150, 0), match.end() + 150
    cues = [
        (abs(cue.start() - match.start()), tense)
        for pattern, tense in ((PAST, Tense.PAST), (FUTURE, Tense.FUTURE))
        for cue in pattern.finditer(match.string, start, end)
    ]
    return min(cues, default=(0, Tense.UNKNOWN))[1]


def _after_preposition(match: re.Match[str]) -> bool:
    return bool(DATE_BEFORE.search(match.string, max(match.start() - 8, 0), match.start()))


def _month_and_days(match: re.Match[str], today: date) -> Found:
    certain = match["year"] or not match["days"][-1].isdigit() or _after_preposition(match)
    if not certain and UNIT_AFTER.match(match.string, match.end()):
        return
    if not certain and match["month"] in ("may", "march", "mar") and not CLAUSE_END.match(match.string, match.end()):
        return
    month, numbers = SHORT_MONTHS.index(match["month"][:3]) + 1, list(re.finditer(r"(\d+)\w*", match["days"]))
    for number in numbers:
        start = match.start() if number is numbers[0] else match.start("days") + number.start()
        end = match.end() if number is numbers[-1] else match.start("days") + number.end()
        day_in = days.every_year(month, int(number[1]))
        yield (
            start,
            end,
            day_in(int(match["year"]))
            if match["year"]
            else days.nearest(days.yearly(day_in, today), today, _tense(match)),
        )


def _iso(match: re.Match[str], today: date) -> Found:
    yield *match.span(), date(int(match[1]), int(match[2]), int(match[3]))


def _digits(match: re.Match[str], today: date) -> Found:
    """Day and month come in either order, so the reading nearer to today is taken."""
    a, b, year = int(match["a"]), int(match["b"]), match["year"] or ""
    if not year and (match["sign"] != "/" or not _after_preposition(match) or (a, b) == (24, 7) or a < b <= 4):
        return
    around = today.replace(year=int(year) + (2000 if len(year) == 2 else 0), day=1) if year else today
    readings = [day for order in ((a, b), (b, a)) for day in days.yearly(days.every_year(*order), around)]
    day = days.nearest([day for day in readings if not year or day.year == around.year], today)
    # Without a full year these are as often scores, versions or fractions, unless they fall close by.
    if day and (len(year) == 4 or abs((day - today).days) <= (400 if year else 45)):
        yield *match.span(), day


def _holiday(match: re.Match[str], today: date) -> Found:
    day_in = days.HOLIDAYS[re.sub("['’]", "", match["holiday"])]
    if match["year"]:
        yield *match.span(), day_in(int(match["year"]))
    elif match["which"] not in ("every", "each"):
        yield *match.span(), days.pick(days.yearly(day_in, today), today, match["which"] or "", Tense.UNKNOWN)


def _weekday(match: re.Match[str], today: date) -> Found:
    which, name = match["which"] or "", match["weekday"]
    timed = TIME_AFTER.match(match.string, match.end())
    marked = which or _after_preposition(match)
    if name in ("sat", "sun", "wed", "mon") and not (timed or (marked and CLAUSE_END.match(match.string, match.end()))):
        return
    if which not in ("every", "each"):
        yield *match.span(), days.weekday_near(SHORT_WEEKDAYS.index(name[:3]), today, which, _tense(match))


def _counted(match: re.Match[str], today: date) -> Found:
    count = (COUNTS.get(match["count"]) or int(match["count"])) * (-1 if match.group().endswith("ago") else 1)
    unit = match["unit"]
    if unit in ("day", "week"):
        yield *match.span(), today + timedelta(count * (7 if unit == "week" else 1))
    else:
        yield *match.span(), days.months_later(today, count * (12 if unit == "year" else 1))


def _near_day(match: re.Match[str], today: date) -> Found:
    yield *match.span(), today + timedelta(NEAR_DAYS[match["near"]] * (2 if match["twice"] else 1))


def _offset(offset: int) -> Callable[[re.Match[str], date], Found]:
    return lambda match, today: iter([(*match.span(), today + timedelta(offset))])


def _rule(hint: str, pattern: str, resolve: Callable[[re.Match[str], date], Found]) -> tuple:
    """The hint is a quick test of whether the pattern is worth trying. Links and handles hold no dates."""
    return re.compile(hint), re.compile(rf"(?<![\w@/$£€=])(?<!\d[.:,-])(?:{pattern})(?![\w/%]|[.:-]\d)"), resolve


HOLIDAY = "|".join(name.replace("s ", "['’]?s ") for name in days.HOLIDAYS)
WEEKDAY = "|".join(WEEKDAYS + SHORT_WEEKDAYS)
ON_WEEKDAY = rf"(?:(?:{WEEKDAY})[.,]? (?:the )?)?"
TIME_OF_DAY = f"(?:{'|'.join(TIMES_OF_DAY)})"
# An earlier rule takes its words from the later ones.
RULES = [
    _rule(r"\d\d\d\d-", r"((?:19|20)\d\d)-(\d\d)-(\d\d)", _iso),
    _rule(r"\d", rf"{ON_WEEKDAY}{DAYS}(?: of |[ /-]?){MONTH}\b(?:[/-](?=\d{{4}}))?{YEAR}", _month_and_days),
    _rule(r"\d", rf"{ON_WEEKDAY}{MONTH}\.? ?(?:the )?{DAYS}\b{YEAR}", _month_and_days),
    _rule(r"\d[./-]\d", r"(?P<a>\d\d?)(?P<sign>[./-])(?P<b>\d\d?)(?:(?P=sign)(?P<year>(?:19|20)?\d\d))?", _digits),
    _rule("mas|ween|easter|giving| eve| day|friday", rf"{WHICH}(?P<holiday>{HOLIDAY})(?: day)?{YEAR}", _holiday),
    _rule("mon|tue|wed|thu|fri|sat|sun", rf"{WHICH}(?P<weekday>{WEEKDAY})", _weekday),
    _rule(" ago", rf"{COUNT} (?P<unit>day|week|month|year)s? ago", _counted),
    _rule("days", rf"in {COUNT} (?P<unit>day)s(?=['’]? time)", _counted),
    _rule("", rf"(?P<twice>day (?:after|before) )?(?<!usa )(?P<near>{'|'.join(NEAR_DAYS)})", _near_day),
    _rule("last ", r"(?<!the )(?<!my )(?<!our )last (?:night|nite|evening)s?", _offset(-1)),
    _rule("this ", rf"(?<!to )this (?:{TIME_OF_DAY}s?|day)", _offset(0)),
]
