"""The day of an event, from a time expression in its sentence and the article's own date."""

import contextlib
import functools
import re
import unicodedata
from datetime import date, timedelta
from typing import NamedTuple

from extraction.languages.articles import Span
from extraction.languages.chinese.patterns import DATE

DAYS_AWAY = {"大前": -3, "前": -2, "昨": -1, "今": 0, "明": 1, "后": 2}
YEARS_AWAY = {"前": -2, "去": -1, "今": 0, "明": 1}
YEARS_AFTER_LAST = {"同": 0, "当": 0, "次": 1}
STEPS_AWAY = {"上": -1, "本": 0, "下": 1}
DIGITS = str.maketrans("〇零一二三四五六七八九", "00123456789")

NEAR_DAY = re.compile(r"(大前|[前昨今明后])[天日晚晨早夜]")
WEEKDAY = re.compile(r"([上本下]?)(?:周|星期)(.)")
CALENDAR = re.compile(r"(?:(.+?)[年/-])??(?:([^年/-]+?)个?[月/-])?([^年月/-]+?)[日号]?")
# With no word for the future, a date this far ahead of the article is still taken as ahead of it.
DAYS_AHEAD_BY_MONTH, DAYS_AHEAD_BY_DAY = 60, 3
DAYS_BEHIND = 3  # A plan dated this far back is an article published late.

NAMED_DAY = re.compile(rf"{DATE}|(?<![0-9])[0-9]{{1,2}}号(?![线楼])|[当同次翌][天日晚]")
DAYS_AFTER_LAST = {"当": 0, "同": 0, "次": 1, "翌": 1}
YEAR = re.compile(r"(\d{4})年")
LONGEST_DATE = 16
LOOKING_BACK = 300  # Characters within which an earlier date may be what 当天 or 同年 refers to.


def number(text: str) -> int:
    tens, ten, ones = text.translate(DIGITS).partition("十")
    return int(tens or 1) * 10 + int(ones or 0) if ten else int(tens)


@functools.lru_cache(maxsize=10_000)
def resolve(text: str, published: date | None, planned: bool = False, last_year: int | None = None) -> date | None:
    """`last_year` is the year that the article last named, for 同年 and 次年."""
    text = unicodedata.normalize("NFKC", text)
    with contextlib.suppress(ValueError, OverflowError):  # 2月30日, or a day past the calendar's end.
        if near := NEAR_DAY.fullmatch(text):
            return published and published + timedelta(DAYS_AWAY[near[1]])
        if weekday := WEEKDAY.fullmatch(text):
            return published and _weekday(weekday[1], "一二三四五六日".index(weekday[2]), published, planned)
        if parts := CALENDAR.fullmatch(text):
            return _calendar(parts[1], parts[2], parts[3], published, planned, last_year)
    return None


def _weekday(week: str, day: int, published: date, planned: bool) -> date:
    ahead = day - published.weekday()
    if week:
        return published + timedelta(ahead + 7 * STEPS_AWAY[week])
    return published + timedelta(ahead % 7 if planned else -(-ahead % 7))


def _calendar(
    year: str | None, month: str | None, day: str, published: date | None, planned: bool, last_year: int | None
) -> date | None:
    if year and month:
        if year in YEARS_AWAY:
            return published and date(published.year + YEARS_AWAY[year], number(month), number(day))
        if year in YEARS_AFTER_LAST:
            return date(last_year + YEARS_AFTER_LAST[year], number(month), number(day)) if last_year else None
        return date(number(year), number(month), number(day))
    if published is None:
        return None
    now = published.year * 12 + published.month - 1
    if month in STEPS_AWAY:
        months = [now + STEPS_AWAY[str(month)]]
    elif month:
        months = [(published.year + step) * 12 + number(month) - 1 for step in (-1, 0, 1) if 1 <= number(month) <= 12]
    else:
        months = [now - 1, now, now + 1]
    days = []
    for count in months:
        with contextlib.suppress(ValueError):
            days.append(date(count // 12, count % 12 + 1, number(day)))
    slack = DAYS_AHEAD_BY_MONTH if month else DAYS_AHEAD_BY_DAY
    if planned:
        return next((day for day in days if (published - day).days <= DAYS_BEHIND), days[-1] if days else None)
    return next((day for day in reversed(days) if (day - published).days <= slack), days[0] if days else None)


class Dated(NamedTuple):
    span: Span
    day: date | None
    is_ahead: bool  # Of the article.


class Calendar(NamedTuple):
    """Resolves the dates of one article, whose prose is `text` in simplified characters."""

    text: str
    published: date | None

    def read(self, pointed_at: Span, sentence_start: int, planned: bool) -> Dated | None:
        """The first day named in words that the reader took for an event's time; 15日至17日 is dated by its first."""
        start, end = pointed_at
        around = NAMED_DAY.finditer(self.text, max(start - LONGEST_DATE, sentence_start), end + LONGEST_DATE)
        named = next((match for match in around if match.end() > start and match.start() < end), None)
        if named is None:
            return None
        day = self._day(named, sentence_start, planned)
        # A day's grace, since an article's clock may be behind the event's.
        is_later = bool(day and self.published and (day - self.published).days > 1)
        return Dated(named.span(), day, is_later or named[0].startswith(("明天", "明日", "明晚", "后", "下")))

    def _day(self, named: re.Match[str], sentence_start: int, planned: bool, depth: int = 3) -> date | None:
        words, start = named[0], named.start()
        if words[0] in DAYS_AFTER_LAST and "年" not in words:
            earlier = self._last(NAMED_DAY, start - LOOKING_BACK, start) if depth else None
            anchor = earlier and self._day(earlier, sentence_start, False, depth - 1)
            return anchor + timedelta(DAYS_AFTER_LAST[words[0]]) if anchor and anchor < date.max else None
        # 1949年9月21日开幕，30日闭幕: a partial date carries on from a fuller one in its sentence.
        earlier = self._last(NAMED_DAY, sentence_start, start) if depth and words[0].isdigit() else None
        if earlier and "月" in earlier[0] and (anchor := self._day(earlier, sentence_start, False, depth - 1)):
            if words[:-1].isdigit():
                words = f"{anchor.year}年{anchor.month}月{words}"
            elif "月" in words and "年" not in words and YEAR.match(earlier[0]):
                words = f"{anchor.year}年{words}"
        year = self._last(YEAR, start - LOOKING_BACK, start) if words[0] in YEARS_AFTER_LAST else None
        return resolve(words, self.published, planned, int(year[1]) if year else None)

    def _last(self, pattern: re.Pattern[str], start: int, end: int) -> re.Match[str] | None:
        matches = list(pattern.finditer(self.text, max(start, 0), end))
        return matches[-1] if matches else None
