"""A column of dates, however they are written."""

import datetime as dt
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any

from corpora.readers.clocks import CLOCK, at_clock, clock_at_start, normalised
from corpora.readers.zones import zone_named
from eventsite.errors import Refusal

ORDERS = {"dmy": "day first", "mdy": "month first", "ymd": "year first"}
BLANKS = frozenset({"", "-", "--", "0", "na", "n/a", "#n/a", "nan", "nat", "null", "none", "\\n", "无", "未知"})
YEARS = range(1800, 2200)
MONTHS = {
    spelling: number
    for number, name in enumerate(
        "january february march april may june july august september october november december".split(),  # noqa: SIM905
        1,
    )
    for spelling in (name, name[:3], name[:4])
}

FILLER = re.compile(
    r"\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|(?:星期|周)[一二三四五六日天]|(?<=\d)(?:st|nd|rd|th)\b|\b(?:at|of)\b|[年月日号]"
)
NUMBER = re.compile(r"\d{1,19}(\.\d*)?", re.ASCII)
X_TIME = re.compile(r"\w{3} (\w{3}) (\d\d) (\d\d:\d\d:\d\d) ([-+]\d{4}) (\d{4})")
MONTH = rf"(?:{'|'.join(MONTHS)})\b\.?"
DAY_IN_TEXT = re.compile(
    rf"""(?<![\d/.-])
    (?: \d{{4}} \ ?[-/.年]\ ? \d\d? \ ?[-/.月]\ ? (?:\d\d|\d(?!\d)) (?:\ ?[日号])?
      | \d\d?[-/.]\d\d?[-/.](?:\d{{4}}|\d\d)(?!\d)
      | \d\d?(?:st|nd|rd|th)? [-.\ ]* (?:of\ )? {MONTH} [-,\ ]* \d{{4}}
      | \b{MONTH} \ ? \d\d?(?:st|nd|rd|th)? [,\ ]+ \d{{4}} )""",
    re.VERBOSE,
)
BEFORE_CLOCK = re.compile(r"(?:[-\s,|·@()]|(?:星期|周)[一二三四五六日天]|at\b)*")


class OrderNeeded(Exception):
    """The value is like 01/02/2024, and only its whole column or the user can say which part is the month."""


def read_date(value: Any, order: str = "", zone: dt.tzinfo | None = None) -> dt.datetime | None:
    """The time to the second, in `zone` unless it names its own; None for a blank. ValueError if it is no date."""
    try:
        moment = _read(value, order, zone)
    except OverflowError:
        raise ValueError(value) from None
    if moment is None:
        return None
    if moment.year not in YEARS:
        raise ValueError(value)
    if moment.microsecond:
        moment = moment.replace(microsecond=0)
    return moment if moment.tzinfo else moment.replace(tzinfo=zone)


def plain_time(value: Any) -> dt.datetime | None:
    """A quick reading of the spellings that most files have, ISO 8601 to the second and X's. None for any other."""
    if not isinstance(value, str):
        return None
    if x_time := len(value) == 30 and X_TIME.fullmatch(value):
        month, day, clock, offset, year = x_time.groups()
        value = f"{year}-{MONTHS.get(month.lower(), 0):02}-{day}T{clock}{offset}"
    try:
        moment = dt.datetime.fromisoformat(value)
    except ValueError:
        return None
    return moment if value[4] == "-" and moment.year in YEARS and not moment.microsecond else None


def _read(value: Any, order: str, zone: dt.tzinfo | None) -> dt.datetime | None:
    if isinstance(value, str) and (value[4:5] == "-" or value[8:9] == "T"):
        try:
            return dt.datetime.fromisoformat(value)
        except ValueError:
            pass
    if isinstance(value, dt.datetime):  # A spreadsheet's times are fractions of a day, a hair off the second.
        return value + dt.timedelta(milliseconds=1)
    if isinstance(value, dt.date):
        return dt.datetime(value.year, value.month, value.day)
    if value is None:
        return None
    if isinstance(value, list | dict):
        raise ValueError(value)
    text = normalised(value)
    if text in BLANKS:
        return None
    if NUMBER.fullmatch(text):
        return _from_number(text)
    if not (clock := CLOCK.search(text)):
        return _day(text, order)
    return at_clock(_day(f"{text[: clock.start()]} {text[clock.end() :]}", order), clock, zone)


def date_within(value: Any) -> str:
    """The date and clock among other words, as in "2024年5月13日 09:15 来源：青岚日报". ValueError if there is none."""
    text = normalised(value)
    if not isinstance(value, str) or not (day := DAY_IN_TEXT.search(text)):
        raise ValueError(value)
    after = BEFORE_CLOCK.sub("", text[day.end() :], count=1)
    if not (clock := clock_at_start(after) or CLOCK.search(text, 0, day.start())):
        return day[0]
    # A zone is written in capitals or as a place, and any other word is only the start of the text that follows.
    zone = clock["zone"] or ""
    is_word = zone.upper() not in value and not ("/" in zone and zone_named(zone))
    return f"{day[0]} {clock.string[clock.start() : clock.start('zone') if is_word else clock.end()]}"


def _from_number(text: str) -> dt.datetime:
    digits, number = text.partition(".")[0], float(text)
    if len(digits) in (8, 12, 14) and digits.startswith(("19", "20")):
        return dt.datetime.fromisoformat(f"{digits[:8]}T{digits[8:] or '00'}")
    if len(digits) == 5:  # A spreadsheet's day number.
        return dt.datetime(1899, 12, 30) + dt.timedelta(seconds=round(number * 86400))
    for scale in (1, 10**3, 10**6, 10**9):
        if 3e8 < number / scale < 5e9:
            return dt.datetime.fromtimestamp(int(digits) // scale, dt.UTC)
    raise ValueError(text)


@lru_cache(maxsize=4096)
def _day(text: str, order: str) -> dt.datetime:
    parts = re.findall(r"\d+|[^\W\d_]+", FILLER.sub(" ", text))
    if len(parts) != 3:
        return _from_number(parts[0]) if len(parts) == 1 and len(parts[0]) == 8 else _no_date(text)
    if month := next((part for part in parts if part in MONTHS), None):
        parts.remove(month)
        year, day = parts if len(parts[0]) == 4 else parts[::-1]
        return _assembled(year, str(MONTHS[month]), day)
    if len(parts[0]) == 4 or "年" in text:
        return _assembled(*parts)
    if not all(map(str.isdecimal, parts)) or len(parts[2]) not in (2, 4):
        return _no_date(text)
    if not order:
        raise OrderNeeded
    return _assembled(*(parts[order.index(letter)] for letter in "ymd"))


def _no_date(text: str) -> dt.datetime:
    raise ValueError(text)


def _assembled(year: str, month: str, day: str) -> dt.datetime:
    if len(year) not in (2, 4):
        raise ValueError(year)
    century = 0 if len(year) == 4 else 1900 if int(year) >= 69 else 2000
    return dt.datetime(century + int(year), int(month), int(day))


def settle_order(column: Iterable[tuple[str, Any]], fix: str) -> str:
    """The one order that reads a column, given as places and values. `fix` tells the user how to say it instead."""
    readings: dict[str, bool] = dict.fromkeys(ORDERS, True)
    doubts: dict[frozenset[str], str] = {}  # The first value that each pair of orders reads differently.
    cells: set[tuple[int, int]] = set()
    typed = ""
    for place, value in column:
        if isinstance(value, dt.date):
            cells.add((value.day, value.month))
        if not (days := _readings(value)):
            continue
        typed = typed or f'"{value}" at {place}'
        if not any(readings[order] for order in days):
            raise Refusal(f'The dates mix orders: "{value}" at {place} does not fit those before it. {fix}')
        for order in ORDERS:
            readings[order] &= order in days
            for other in days:
                if order in days and days[order] != days[other]:
                    doubts.setdefault(frozenset({order, other}), f'"{value}" at {place}')
    # A spreadsheet that expects the other order converts dates up to the 12th, wrongly, and leaves the rest as text.
    if typed and any(day != month for day, month in cells) and max(cells)[0] <= 12:
        raise Refusal(
            f"Only some dates are text, such as {typed}, so the spreadsheet may have swapped day and month"
            f" in the others. Import the file that it was made from. If they are right, give their order. {fix}"
        )
    left = [order for order in ORDERS if readings[order]]
    if doubt := next((doubt for pair, doubt in doubts.items() if pair <= set(left)), None):
        raise Refusal(f"The date {doubt} could be {' or '.join(ORDERS[order] for order in left)}. {fix}")
    return left[0]


def _readings(value: Any) -> dict[str, dt.datetime | None]:
    """What each order makes of a value that needs one."""
    days = {}
    for order in ("", *ORDERS):
        try:
            days[order] = read_date(value, order)
        except (OrderNeeded, ValueError) as error:
            if not order and isinstance(error, ValueError):
                return {}
        if "" in days:
            return {}
    return days


def looks_like_date(text: str) -> bool:
    """A bare number could be anything, and so could 1.2.10. A sentence is no date, though it may hold one."""
    if not re.search(r"\d{4}|[/:]", text) or NUMBER.fullmatch(text):
        return False
    if len(text) <= 40 and DAY_IN_TEXT.match(normalised(text)):
        text = date_within(text)
    try:
        return read_date(text) is not None
    except (OrderNeeded, ValueError):
        return bool(_readings(text))


def read_dates(values: Sequence[Any], order: str = "") -> list[dt.datetime | None]:
    """A whole column at once. Times are naive unless they name a zone."""
    fix = "Write dates year first, as in 2024-01-31."
    order = order or settle_order(((f"entry {n}", value) for n, value in enumerate(values, 1)), fix)
    dates = []
    for value in values:
        try:
            dates.append(read_date(value, order))
        except ValueError:
            raise Refusal(f'"{str(value)[:60]}" is not a date that can be read. {fix}') from None
    return dates
