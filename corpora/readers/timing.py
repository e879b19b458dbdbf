"""When a row was published, from the columns that say so."""

import datetime as dt
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from corpora.readers.clocks import at_clock, clock_in_cell
from corpora.readers.dates import date_within, plain_time, read_date
from corpora.readers.fields import Getter
from corpora.readers.text import as_text
from corpora.readers.zones import zone_in_cell, zone_named

# An X id is the milliseconds since this moment, and 22 more bits. Shorter ids are older than that, or are Weibo's.
X_EPOCH_MILLISECONDS = 1_288_834_974_657
X_ID = re.compile(r"""(?:[="']*|\S*(?:twitter|x)\.com/\w+/status/)([1-9]\d{16,18})(?:["']*|[/?]\S*)""", re.ASCII)
LAST_WORD = re.compile(r" [A-Z]{2,5}\Z")
MIDNIGHT = dt.time()


def time_in_x_id(cell: Any) -> dt.datetime | None:
    if not (found := X_ID.fullmatch(as_text(cell))):
        return None
    milliseconds = (int(found[1]) >> 22) + X_EPOCH_MILLISECONDS
    return dt.datetime.fromtimestamp(milliseconds // 1000, dt.UTC)


def read_time(value: Any, order: str, zone: dt.tzinfo | None) -> dt.datetime | None:
    """`read_date`, passing over any words around the date."""
    try:
        return read_date(value, order, zone)
    except ValueError:
        return read_date(date_within(value), order, zone)


@dataclass
class Timing:
    time: Getter
    clock: Getter | None = None
    zone: Getter | None = None
    header_zone: str = ""
    from_id: bool = False

    def __post_init__(self) -> None:
        self._stands_alone = not (self.clock or self.zone or self.header_zone or self.from_id)

    def read(self, row: Mapping[str, Any], order: str, zone: dt.tzinfo) -> dt.datetime | None:
        """A zone in the value counts first, then the header's, the row's and `zone`. ValueError if it is no time."""
        value = self.time(row)
        if self._stands_alone and (moment := plain_time(value)):
            return moment if moment.tzinfo else moment.replace(tzinfo=zone)
        if self.from_id:
            return time_in_x_id(value)
        if self.header_zone:
            zone = zone_named(self.header_zone, _offset(zone)) or zone
        elif self.zone and (own_zone := zone_in_cell(as_text(self.zone(row)), _offset(zone))):
            zone = own_zone
            if isinstance(value, str) and (word := LAST_WORD.search(value)) and _is_unknown_zone(word[0]):
                value = value[: word.start()]
        moment = read_time(value, order, zone)
        if self.clock and moment and moment.time() == MIDNIGHT and (clock := clock_in_cell(self.clock(row))):
            moment = at_clock(moment.replace(tzinfo=None), clock, zone)
            return moment if moment.tzinfo else moment.replace(tzinfo=zone)
        return moment

    def written_date(self, row: Mapping[str, Any]) -> Any:
        """The part of the row that an order of day and month must fit."""
        value = self.time(row)
        try:
            return date_within(value)
        except ValueError:
            return value


def _offset(zone: dt.tzinfo) -> dt.timedelta | None:
    return zone.utcoffset(dt.datetime(2020, 1, 1))


def _is_unknown_zone(word: str) -> bool:
    return word.endswith("T") and not zone_named(word)
