"""Which columns say when a row was published: a day or a whole time, perhaps with a clock and a zone beside it."""

import datetime as dt
import re
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from corpora.readers.clocks import clock_in_cell
from corpora.readers.columns import Schema, simplified, spellings
from corpora.readers.dates import NUMBER, ORDERS, looks_like_date
from corpora.readers.names import TIME, ZONE
from corpora.readers.sample import Sample
from corpora.readers.text import as_text
from corpora.readers.timing import MIDNIGHT, read_time, time_in_x_id
from corpora.readers.zones import split_header

RANKS = {simplified(name): rank for rank, name in reversed(list(enumerate(TIME.split())))}
ZONE_SCHEMA = Schema({"zone": ZONE.split()})
OTHER_TIME = re.compile(
    "(?i)user|author|account|join|birth|crawl|scrap|fetch|collect|retriev|export|采集|抓取|爬取|注册|源微博"
)
CLOCK_NAME = re.compile(r"(?i)time|hour|clock|zeit|heure|\b(?:uhr|hora|ora|tijd|when|at)\b|时间|時間|时刻|钟点|几点")
MEASURE_NAME = re.compile(
    r"(?i)duration|length|elapsed|(?:read|watch|play|run|response|load)\w*.?time|zone|offset|video|score|price|cost"
    r"|amount|rat(?:e|ing|io)|value|sentiment|version|verse|magnitude|\blat|\blon|时长|时区|比分|评分|价"
)
WIDEST_OFFSET = dt.timedelta(hours=14)


def _rank(name: str) -> int | None:
    """How likely a name is, whatever it says of its zone."""
    bare, zone = split_header(name)
    if zone and not simplified(bare):
        bare = "time"
    return min((RANKS[spelling] for spelling in spellings(bare) if spelling in RANKS), default=None)


def _readings(cell: Any) -> list[dt.datetime]:
    """What each order of day and month makes of a cell. They are naive unless it names a zone."""
    times = []
    for order in ORDERS:
        with suppress(ValueError):
            times.append(read_time(cell, order, None))
    return [time for time in times if time]


def _has_clock(cell: Any) -> bool:
    return any(time.time() != MIDNIGHT for time in _readings(cell))


def _has_zone(cell: Any) -> bool:
    return any(time.tzinfo for time in _readings(cell))


def _is_date(cell: Any) -> bool:
    return looks_like_date(as_text(cell))


def _is_plain_clock(cell: Any) -> bool:
    """One that could not be a number."""
    return not NUMBER.fullmatch(as_text(cell)) and bool(clock_in_cell(cell))


def _is_dotted_clock(cell: Any) -> bool:
    return bool(re.fullmatch(r"\d\d?\.\d\d", as_text(cell)) and clock_in_cell(cell))


def _is_past_x_id(cell: Any) -> bool:
    """Other sites' ids are as long, but would lie in the future."""
    time = time_in_x_id(cell)
    return time is not None and time < dt.datetime.now(dt.UTC) + dt.timedelta(days=1)


class TimeColumns:
    """Chooses among the columns that no other field has taken. `prefixes` are the objects that hold the text."""

    def __init__(self, sample: Sample, columns: Sequence[str], prefixes: Sequence[str]) -> None:
        self.sample, self.columns = sample, columns
        self.named: list[str] = []
        for prefix in prefixes:
            ranks = {column: _rank(column.removeprefix(prefix)) for column in columns if column.startswith(prefix)}
            ranked = [(rank, column) for column, rank in ranks.items() if rank is not None]
            self.named += [column for _, column in sorted(ranked, key=lambda pair: pair[0])]
        deepest = max(prefix.count(".") for prefix in prefixes) + 1
        self.others = [
            column for column in columns[:500] if column.count(".") <= deepest and not OTHER_TIME.search(column)
        ]

    def candidates(self) -> list[str]:
        """The column of publication. If several are as likely, the user must choose."""
        readable = [column for column in self.named if self.sample.share(column, _readings)]
        found = readable[:1] or [column for column in self.others if self.sample.share(column, _is_date) > 0.5]
        if not found:
            return [column for column in self.named if not self.holds_clocks(column)][:1]
        return list(dict.fromkeys(map(self._most_exact, found)))

    def _most_exact(self, column: str) -> str:
        """A column that gives the same times in UTC, or with their clocks, is better."""
        own = self._exactness(column)
        if own == (True, True):
            return column
        # Many a column falls on the same day by chance, so only a usual name or a UTC header vouches for that.
        rivals = [*self.named, *(other for other in self.others if own[0] or split_header(other)[1])]
        twins = [other for other in rivals if self._exactness(other) > own and self._agree(column, other)]
        return max(twins, key=self._exactness, default=column)

    def _exactness(self, column: str) -> tuple[bool, bool]:
        zoned = bool(split_header(column)[1]) or self.sample.share(column, _has_zone) > 0.5
        return self.sample.share(column, _has_clock) > 0, zoned

    def _agree(self, local: str, other: str) -> bool:
        """Whether two columns differ by no more than a zone's offset, and a missing clock."""
        names = {simplified(split_header(column)[0]) for column in (local, other)}
        if len(names) == 1:
            return True
        has_clock = self._exactness(local)[0]

        def same(one: dt.datetime, two: dt.datetime) -> bool:
            gap = abs(one.replace(tzinfo=None) - two.replace(tzinfo=None))
            if has_clock:
                return gap <= WIDEST_OFFSET and (one.minute - two.minute) % 15 == 0
            return gap <= WIDEST_OFFSET + dt.timedelta(days=1)

        rows = self.sample.rows[:20]
        pairs = [(_readings(self.sample.cell(row, local)), _readings(self.sample.cell(row, other))) for row in rows]
        return all(any(same(one, two) for one in ones for two in twos) for ones, twos in pairs if ones)

    def holds_clocks(self, column: str) -> bool:
        test = clock_in_cell if CLOCK_NAME.search(column) else _is_plain_clock
        return self.sample.share(column, test) > 0.5

    def clock_beside(self, day: str) -> str | None:
        """The column with the time of day, under any name, if `day` lacks it."""
        if self.sample.share(day, _has_clock) > 0.5:
            return None
        following = dict(zip(self.sample.numbered, self.sample.numbered[1:], strict=False)).get(day)

        def fits(column: str) -> bool:
            if column == day or MEASURE_NAME.search(column):
                return False
            # 9.30 may be a price, so it takes a name, a plainer clock below it, or a place just after the day.
            dotted = self.sample.share(column, _is_dotted_clock)
            plain = self.sample.share(column, _is_plain_clock)
            return self.holds_clocks(column) or (dotted + plain > 0.9 and (plain > 0 or column == following))

        def likelihood(column: str) -> tuple[bool, bool, bool]:
            same_zone = split_header(column)[1].lower() == split_header(day)[1].lower()
            return same_zone, bool(CLOCK_NAME.search(column)), column == following

        return max(filter(fits, self.others), key=likelihood, default=None)

    def zone_column(self) -> str | None:
        return ZONE_SCHEMA.match(self.columns).get("zone")

    def x_ids(self, id_columns: Sequence[str]) -> str | None:
        """The column of X's ids, or of links that end in them."""
        links = [column for column in self.others if simplified(column) in ("url", "link", "permalink", "tweeturl")]
        return next(
            (column for column in [*id_columns, *links] if self.sample.share(column, _is_past_x_id) > 0.9), None
        )
