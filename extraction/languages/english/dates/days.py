"""Arithmetic on days: the one that a weekday, a holiday or a date without a year stands for."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from datetime import date, timedelta
from enum import IntEnum


class Tense(IntEnum):
    PAST = -1
    UNKNOWN = 0
    FUTURE = 1


def easter(year: int) -> date:
    """The Gregorian computus, in Oudin's form."""
    century, golden = year // 100, year % 19
    moon = (century - century // 4 - (8 * century + 13) // 25 + 19 * golden + 15) % 30
    moon -= moon // 28 * (1 - 29 // (moon + 1) * ((21 - golden) // 11))
    return date(year, 3, 28) + timedelta(moon - (year + year // 4 + moon + 2 - century + century // 4) % 7)


def thanksgiving(year: int) -> date:
    return on_or_after(date(year, 11, 22), 3)


def on_or_after(day: date, weekday: int) -> date:
    return day + timedelta((weekday - day.weekday()) % 7)


def every_year(month: int, day: int) -> Callable[[int], date]:
    return lambda year: date(year, month, day)


def nearest(days: Iterable[date], today: date, tense: Tense = Tense.UNKNOWN) -> date | None:
    """The closest day. One on the wrong side for the tense counts as three times as far."""
    return min(days, key=lambda day: abs(gap := (day - today).days) * (3 if gap * tense < 0 else 1), default=None)


def yearly(day_in: Callable[[int], date], around: int) -> list[date]:
    """The day in that year and in the two beside it, where it exists."""
    days = []
    for year in range(around - 1, around + 2):
        with suppress(ValueError):
            days.append(day_in(year))
    return days


def pick(days: list[date], today: date, which: str, tense: Tense) -> date | None:
    """One of a recurring day's occurrences, by the word before it or else by the tense."""
    if which.endswith(("last", "past")):
        return max((day for day in days if day < today), default=None)
    if which.endswith(("next", "coming")):
        return min((day for day in days if day > today), default=None)
    return nearest(days, today, tense)


def weekday_near(weekday: int, today: date, which: str, tense: Tense) -> date | None:
    coming = on_or_after(today, weekday)
    days = [coming - timedelta(7), coming, coming + timedelta(7)]
    if which in ("", "this"):
        side = tense or (Tense.FUTURE if which else Tense.UNKNOWN)
        days = [day for day in days if (day - today).days * side >= 0]
    return pick(days, today, which, tense)


def months_later(day: date, months: int) -> date:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    first = date(year, month + 1, 1)
    last = (first + timedelta(31)).replace(day=1) - timedelta(1)
    return first.replace(day=min(day.day, last.day))


HOLIDAYS: dict[str, Callable[[int], date]] = {
    "christmas eve": every_year(12, 24),
    "xmas eve": every_year(12, 24),
    "christmas": every_year(12, 25),
    "xmas": every_year(12, 25),
    "boxing day": every_year(12, 26),
    "new years eve": every_year(12, 31),
    "new years day": every_year(1, 1),
    "valentines day": every_year(2, 14),
    "patricks day": every_year(3, 17),
    "halloween": every_year(10, 31),
    "good friday": lambda year: easter(year) - timedelta(2),
    "easter monday": lambda year: easter(year) + timedelta(1),
    "easter sunday": easter,
    "easter": easter,
    "thanksgiving": thanksgiving,
    "black friday": lambda year: thanksgiving(year) + timedelta(1),
}
