"""The days that posts state, resolved against their own times."""

import datetime
import re
from collections.abc import Iterator, Sequence

import numpy as np

from extraction.languages.chinese.dates import number, resolve
from extraction.languages.chinese.patterns import DATE
from extraction.languages.posts import EPOCH

AGO = r"(?<![0-9十几多一二三四五六七八九])(?P<ago>[0-9]{1,2}|[一两三四五六七八九十])天前"
# Looking at the first character first makes the search several times faster.
DAY = re.compile(rf"(?=[0-9〇零一二两三四五六七八九十今去明前同当次本上下昨大后周星])(?:{DATE}|{AGO})")
AHEAD = re.compile("将|定于|拟于|预计|计划")
CLAUSE = 8  # Characters on each side of a date in which a word for the future puts it ahead.


def stated_days(texts: Sequence[str], times: np.ndarray) -> np.ndarray:
    """Rows of post, start, end and days since 1970. The texts are folded."""
    found = [
        (post, *span, (day - EPOCH).days)
        for post, (text, time) in enumerate(zip(texts, times.tolist(), strict=True))
        if time
        for span, day in _days_in(text, time)
    ]
    return np.array(found, np.int64).reshape(-1, 4)


def _days_in(text: str, now: datetime.datetime) -> Iterator[tuple[tuple[int, int], datetime.date]]:
    for named in DAY.finditer(text):
        start, end = named.span()
        day: datetime.date | None
        if named["ago"]:
            day = _days_before(now.date(), number(named["ago"].replace("两", "二")))
        else:
            day = resolve(named[0], now.date(), bool(AHEAD.search(text, max(start - CLAUSE, 0), end + CLAUSE)))
        if day:
            yield (start, end), day


def _days_before(day: datetime.date, days: int) -> datetime.date:
    return datetime.date.fromordinal(max(day.toordinal() - days, 1))
