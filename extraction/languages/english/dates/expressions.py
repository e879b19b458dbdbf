"""Time expressions that name a day, resolved against the moment at which the tweet was posted."""

import re
from collections.abc import Callable, Iterator
from datetime import date, datetime, timedelta
from typing import NamedTuple

from extraction.languages.english.dates import days
from extraction.languages.english.dates.days import Tense
from extraction.languages.english.words.word_classes import (
    MONTHS,
    NEAR_DAYS,
    SHORT_MONTHS,
    SHORT_WEEKDAYS,
    TIMES_OF_DAY,
    WEEKDAYS,
)

COUNTS = {"a": 1, "an": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "ten": 10}
HOURS = ["sunset", "sunrise", "noon", "midday", "lunchtime", "teatime"]
# Every expression has one of these words, or a word with digits that matches DIGIT_CUE.
CUES = frozenset().union(
    *(MONTHS, SHORT_MONTHS, WEEKDAYS, SHORT_WEEKDAYS, NEAR_DAYS, TIMES_OF_DAY, HOURS, days.HOLIDAYS),
    (f"{time}s" for time in TIMES_OF_DAY),
    ("ago", "day", "days", "eve"),
)
DIGIT_CUE = re.compile(r"\d+[/-]\d+[/-]\d|\d+/\d|\d\d?\.\d\d?\.\d|\d+[a-z]{3}|[a-z]{3,9}\d")

MONTH = f"(?P<month>{'|'.join(MONTHS + SHORT_MONTHS)})"
DAY = r"(?:3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?"
DAYS = rf"(?P<days>{DAY}(?: ?(?:-|–|&amp;|&|,|to|and) ?{DAY}\b(?![:.]\d| ?[ap]m)){{0,12}})"
YEAR = r"(?:,? ?(?P<year>(?:19|20)\d\d)\b)?"
WHICH = r"(?:(?P<which>this past|this coming|last|next|this|every|each) )?"
COUNT = rf"(?P<count>\d\d?|{'|'.join(COUNTS)})"
HOLIDAY = "|".join(name.replace("s ", "['’ ]?s ") for name in days.HOLIDAYS)
WEEKDAY = "|".join(WEEKDAYS + SHORT_WEEKDAYS)
ON_WEEKDAY = rf"(?:(?:{WEEKDAY})[.,]? (?:the )?)?"
TIME_OF_DAY = f"(?:{'|'.join(TIMES_OF_DAY)})"
NO_OTHER_DAY = r"(?! (?:after|before|when|that|i|we|you|he|she|they)\b)"

PAST = re.compile(r"\b(?:was|were|had|did|went|said|won|lost|took|came|saw|since|[a-z]+[a-df-z]ed(?! to| for))\b")
FUTURE = re.compile(r"\b(?:will|ll|gonna|going to|wait|join|see you|until|till?|due|set to|set for|ready|starts)\b")
# What makes a weekday of "sat" or "sun", and a month of "may" or "march".
DATE_BEFORE = re.compile(r"\b(?:on|from|until|till?|by|since|for|of|due) $")
TIME_AFTER = re.compile(rf"[.,]? ?(?:(?:at |@ ?)?\d\d?(?::\d\d|\d* ?[ap]m)|{TIME_OF_DAY}\b|-(?:{WEEKDAY})\b)")
CLAUSE_END = re.compile(r" ?(?:$|[^\w ]|(?:at|in|on|and|to|for|from|is|https?)\b)")
UNIT_AFTER = re.compile(r" ?(?:%|(?:people|dead|killed|miles?|km|years?|days?|hours?|times|million|percent)\b)")
HABIT = re.compile(rf"\b(?:every|each) (?:other )?(?:(?:{WEEKDAY})(?:,? and |,? ?& ?|, ?|-| to ))*$")


class Day(NamedTuple):
    start: int
    end: int
    day: date


class Context(NamedTuple):
    now: datetime
    today: date
    found: list[Day]  # By earlier rules.


Found = Iterator[tuple[int, int, date | None]]
Resolver = Callable[[re.Match[str], Context], Found]


class Rule:
    def __init__(self, hint: str, pattern: str, resolve: Resolver) -> None:
        """The hint is a quick test of whether the pattern is worth trying."""
        self.hint, self.resolve = re.compile(hint), resolve
        # Not in a handle, a link, a price or a longer number.
        self.pattern = re.compile(rf"(?<![\w@/$£€=])(?<!\d[.:,-])(?:{pattern})(?![\w/%]|[.:-]\d)")


def find_days(text: str, now: datetime) -> list[Day]:
    """The days that the text names, in its order."""
    lowered = text.replace("İ", "i").lower()  # The one letter whose lower case is longer.
    return _apply(RULES, lowered, now) or _apply(LAST_RESORTS, lowered, now)


def _apply(rules: list[Rule], text: str, now: datetime) -> list[Day]:
    context, taken = Context(now, now.date(), []), bytearray(len(text))
    for rule in rules:
        for match in rule.pattern.finditer(text) if rule.hint.search(text) else ():
            start, end = match.span()
            if not any(taken[start:end]):
                try:
                    named = [Day(first, last, day) for first, last, day in rule.resolve(match, context) if day]
                except (ValueError, OverflowError):  # 31 June, or past the year 9999
                    continue
                context.found.extend(named)
                taken[start:end] = [bool(named)] * (end - start)
    return sorted(context.found)


def _tense(match: re.Match[str]) -> Tense:
    """That of the nearest word that shows one."""
    cues = [
        (abs(cue.start() - match.start()), tense)
        for pattern, tense in ((PAST, Tense.PAST), (FUTURE, Tense.FUTURE))
        for cue in pattern.finditer(match.string, max(match.start() - 150, 0), match.end() + 150)
    ]
    return min(cues, default=(0, Tense.UNKNOWN))[1]


def _follows(pattern: re.Pattern[str], match: re.Match[str]) -> bool:
    return bool(pattern.search(match.string, max(match.start() - 60, 0), match.start()))


def _precedes(match: re.Match[str], pattern: re.Pattern[str]) -> bool:
    return bool(pattern.match(match.string, match.end()))


def _month_and_days(match: re.Match[str], context: Context) -> Found:
    if not (match["year"] or match["days"][-1].isalpha() or _follows(DATE_BEFORE, match)):
        may_be_verb = match["month"] in ("may", "march", "mar") and not _precedes(match, CLAUSE_END)
        if may_be_verb or _precedes(match, UNIT_AFTER):
            return
    month, numbers = SHORT_MONTHS.index(match["month"][:3]) + 1, list(re.finditer(r"(\d+)\w*", match["days"]))
    for number in numbers:
        start = match.start() if number is numbers[0] else match.start("days") + number.start()
        end = match.end() if number is numbers[-1] else match.start("days") + number.end()
        day_in = days.every_year(month, int(number[1]))
        options = [day_in(int(match["year"]))] if match["year"] else days.yearly(day_in, context.today.year)
        yield start, end, days.nearest(options, context.today, _tense(match))


def _iso(match: re.Match[str], context: Context) -> Found:
    yield *match.span(), date(int(match[1]), int(match[2]), int(match[3]))


def _digits(match: re.Match[str], context: Context) -> Found:
    """Day and month come in either order, so the reading nearer to today is taken."""
    a, b, written = int(match["a"]), int(match["b"]), match["year"] or ""
    if not written and (match["sign"] != "/" or not _follows(DATE_BEFORE, match) or (a, b) == (24, 7) or a < b <= 4):
        return
    year = int(written) + (2000 if len(written) == 2 else 0) if written else context.today.year
    readings = [day for order in ((a, b), (b, a)) for day in days.yearly(days.every_year(*order), year)]
    day = days.nearest([day for day in readings if not written or day.year == year], context.today)
    # Without a full year these are as often scores, versions or fractions, unless they fall close by.
    if day and (len(written) == 4 or abs((day - context.today).days) <= (400 if written else 45)):
        yield *match.span(), day


def _holiday(match: re.Match[str], context: Context) -> Found:
    day_in, which = days.HOLIDAYS[re.sub("['’ ]s ", "s ", match["holiday"])], match["which"] or ""
    if match["year"]:
        yield *match.span(), day_in(int(match["year"]))
    elif which not in ("every", "each"):
        yield *match.span(), days.pick(days.yearly(day_in, context.today.year), context.today, which, Tense.UNKNOWN)


def _weekday(match: re.Match[str], context: Context) -> Found:
    which, name = match["which"] or "", match["weekday"]
    marked = (which or _follows(DATE_BEFORE, match)) and _precedes(match, CLAUSE_END)
    if name in ("sat", "sun", "wed", "mon") and not (marked or _precedes(match, TIME_AFTER)):
        return
    if which not in ("every", "each") and not _follows(HABIT, match):
        weekday = SHORT_WEEKDAYS.index(name[:3])
        # In "5 May (Tuesday)" the weekday only repeats the date.
        repeated = [day for _, _, day in context.found[:20] if day.weekday() == weekday and not which]
        yield (
            *match.span(),
            repeated[0] if repeated else days.weekday_near(weekday, context.today, which, _tense(match)),
        )


def _counted(match: re.Match[str], context: Context) -> Found:
    count = (COUNTS.get(match["count"]) or int(match["count"])) * (-1 if match.group().endswith("ago") else 1)
    if match["unit"] in ("month", "year"):
        yield *match.span(), days.months_later(context.today, count * (12 if match["unit"] == "year" else 1))
    else:
        hours = {"h": 1, "d": 24, "w": 7 * 24}[match["unit"][0]]
        yield *match.span(), (context.now + timedelta(hours=count * hours)).date()


def _near_day(match: re.Match[str], context: Context) -> Found:
    yield *match.span(), context.today + timedelta(NEAR_DAYS[match["near"]] * (2 if match["twice"] else 1))


def _offset(offset: int) -> Resolver:
    return lambda match, context: iter([(*match.span(), context.today + timedelta(offset))])


def _unless_past(offset: int) -> Resolver:
    """In a story about the past, "the next day" and "at sunset" count from some day that the tweet does not give."""
    return lambda match, context: iter([]) if _tense(match) == Tense.PAST else _offset(offset)(match, context)


NEAR_HINT = "|".join(sorted({word[:3] for word in NEAR_DAYS}))
MONTH_HINT = rf"(?:{'|'.join(SHORT_MONTHS)})"
# An earlier rule takes its words from the later ones.
RULES = [
    Rule(r"-\d\d-", r"((?:19|20)\d\d)-(\d\d)-(\d\d)", _iso),
    Rule(
        rf"\d[a-z /-]{{0,6}}{MONTH_HINT}",
        rf"{ON_WEEKDAY}{DAYS}(?: of |[ /-]?){MONTH}(?:[/-](?=\d{{4}}))?{YEAR}",
        _month_and_days,
    ),
    Rule(rf"{MONTH_HINT}[a-z. ]{{0,12}}\d", rf"{ON_WEEKDAY}{MONTH}\.? ?(?:the )?{DAYS}\b{YEAR}", _month_and_days),
    Rule(r"[./-]\d", r"(?P<a>\d\d?)(?P<sign>[./-])(?P<b>\d\d?)(?:(?P=sign)(?P<year>(?:19|20)?\d\d))?", _digits),
    Rule(
        "mas|ween|easter|giving|s eve|[sg] day|[dk] friday", rf"{WHICH}(?P<holiday>{HOLIDAY})(?: day)?{YEAR}", _holiday
    ),
    Rule("mon|tue|wed|thu|fri|sat|sun", rf"{WHICH}(?P<weekday>{WEEKDAY})", _weekday),
    Rule(" ago", rf"{COUNT}\+? ?(?P<unit>hour|hr|day|week|month|year)s? ago", _counted),
    Rule(" time", rf"in {COUNT} (?P<unit>day|week)s?['’]? time", _counted),
    Rule(NEAR_HINT, rf"(?P<twice>day (?:after|before) )?(?<!usa )(?P<near>{'|'.join(NEAR_DAYS)})", _near_day),
    Rule("last ", r"(?<!the )(?<!my )(?<!our )last (?:night|nite|evening)s?", _offset(-1)),
    Rule("this ", rf"(?<!to )this (?:{TIME_OF_DAY}s?|day)", _offset(0)),
    Rule("next day|following day", "the (?:next|following) day", _unless_past(1)),
]
# These mean the posting day, but only if nothing else in the tweet names a day.
LAST_RESORTS = [
    Rule("sun|noon|midday|time", "|".join(HOURS), _unless_past(0)),
    Rule("good ", "good (?:morning|afternoon|evening)", _offset(0)),
    Rule(" day|ning|noon", rf"(?:the|the same|last) (?:day|morning|afternoon|evening){NO_OTHER_DAY}", _unless_past(0)),
]
