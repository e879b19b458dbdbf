"""The day of an event, from a time expression in its sentence and the article's own date."""

import contextlib
import functools
import re
import unicodedata
from datetime import date, timedelta

import numpy as np

from extraction.languages.chinese.tokens import Tokens, previous
from extraction.languages.chinese.triples import Triples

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

# What is dated by these is the telling, or a span of time, and not the event.
TELLING = ("获悉", "表示", "说", "称", "报道", "消息", "透露", "显示", "介绍", "指出", "了解")
ANNOUNCING = ("宣布", "公告", "决定", "发布", "确认", "证实", "官宣")
BOUND_BEFORE, BOUND_AFTER = ("截至", "截止", "比", "较", "继"), ("以来", "前", "之前", "以前", "后", "之后", "以后")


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


def _date_tokens(tokens: Tokens, triples: Triples, planned: np.ndarray) -> np.ndarray:
    """The token that gives each triple's day; 0 where the sentence gives none."""
    trigger, is_date = triples.trigger, tokens.tagged("date")
    # 15日至17日 is dated by its first day.
    range_end = np.roll(tokens.among("至到-—~～"), 1) & np.roll(is_date, 2)
    # 2023年世界杯 is a name, while 2023年， and 去年5月 set a time that no earlier day is in.
    period = tokens.tagged("period") & ~np.roll(tokens.tagged("n", "nz", "nt", "ns", "j", "eng", "uj"), -1)
    before = previous(is_date & ~range_end | period)
    token = before[trigger]
    token = np.where((triples.subject_first <= token) & (token < triples.subject), before[triples.subject_first], token)
    told = previous(tokens.among(TELLING))[trigger] > token
    told |= planned & (previous(tokens.among(ANNOUNCING))[trigger] > token)
    bound = tokens.among(BOUND_BEFORE)[token - 1] | tokens.among(BOUND_AFTER)[token + 1]
    token = token * ((token > tokens.sentence.opening[trigger]) & is_date[token] & ~told & ~bound)
    after = np.minimum(trigger + 2, len(tokens) - 1)
    return np.where(tokens.among("于在")[trigger + 1] & is_date[after], after, token)  # 成立于2015年9月22日


def event_days(
    tokens: Tokens, triples: Triples, planned: np.ndarray, published: list[date | None]
) -> tuple[np.ndarray, list[date | None], np.ndarray]:
    """Each triple's date token and day, and `planned` with the events added that lie after their article."""
    calendar, dated, planned = Calendar(tokens, published), _date_tokens(tokens, triples, planned), planned.copy()
    days: list[date | None] = [None] * len(triples)
    for row in np.flatnonzero(dated).tolist():
        token = dated[row]
        day = days[row] = calendar.day(token, bool(planned[row]))
        today = published[tokens.document[token]]
        # A day's grace, since an article's clock may be behind the event's.
        planned[row] |= tokens.text(token)[0] in "明后下" or bool(day and today and (day - today).days > 1)
        dated[row] *= day is not None
    return dated, days, planned


class Calendar:
    """Resolves the date tokens of a shard."""

    def __init__(self, tokens: Tokens, published: list[date | None]) -> None:
        self.tokens, self.published = tokens, published
        self.last_date = previous(tokens.tagged("date"))
        self.last_year = previous(tokens.matching(re.compile(r"\d{4}年.*")))

    def day(self, token: int, planned: bool, depth: int = 3) -> date | None:
        tokens = self.tokens
        text, published = tokens.text(token), self.published[tokens.document[token]]
        earlier, named = self.last_date[token], self.last_year[token]
        # 1949年9月21日开幕，30日闭幕: a partial date carries on from a fuller one in its sentence.
        if depth and earlier > tokens.sentence.opening[token] and "月" in tokens.text(earlier) and text[0].isdigit():
            anchor = self.day(earlier, False, depth - 1)
            if anchor and "月" not in text:
                text = f"{anchor.year}年{anchor.month}月{text}"
            elif anchor and "年" not in text and tokens.text(earlier)[0].isdigit() and "年" in tokens.text(earlier):
                text = f"{anchor.year}年{text}"
        has_year = named > 0 and tokens.document[named] == tokens.document[token]
        return resolve(text, published, planned, int(tokens.text(named)[:4]) if has_year else None)
