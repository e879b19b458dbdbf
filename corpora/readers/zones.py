"""Time zones as values, headers and columns name them."""

import datetime as dt
import re
import zoneinfo
from functools import cache, lru_cache

# Hours east of UTC. Where an abbreviation has several meanings, the usual one is first.
ABBREVIATIONS: dict[str, tuple[float, ...]] = {
    **dict.fromkeys(["z", "ut", "utc", "gmt", "wet"], (0,)),
    **dict.fromkeys(["cet", "met", "mez", "west", "wat"], (1,)),
    **dict.fromkeys(["cest", "mest", "mesz", "eet", "sast", "cat"], (2,)),
    **dict.fromkeys(["eest", "msk", "eat", "trt", "idt"], (3,)),
    **dict.fromkeys(["ict", "wib"], (7,)),
    **dict.fromkeys(["hkt", "sgt", "myt", "pht", "awst", "wita", "bjt", "北京时间", "香港时间", "台北时间"], (8,)),
    **dict.fromkeys(["jst", "kst", "wit"], (9,)),
    **dict.fromkeys(["brt", "art", "adt"], (-3,)),
    **{"gst": (4,), "irst": (3.5,), "pkt": (5,), "npt": (5.75,), "acst": (9.5,), "acdt": (10.5,)},
    **{"aest": (10,), "aedt": (11,), "nzst": (12,), "nzdt": (13,), "nst": (-3.5,), "ndt": (-2.5,)},
    **{"est": (-5,), "edt": (-4,), "cdt": (-5,), "mst": (-7,), "mdt": (-6,), "pdt": (-7,), "cot": (-5,)},
    **{"akst": (-9,), "akdt": (-8,), "hst": (-10,)},
    **{"cst": (-6, 8), "pst": (-8, 8), "ist": (5.5, 1, 2), "bst": (1, 6), "ast": (-4, 3)},
}
# Names that follow summer time.
REGIONS = {
    **dict.fromkeys(["et", "eastern", "美东时间"], "America/New_York"),
    **dict.fromkeys(["ct", "central"], "America/Chicago"),
    **dict.fromkeys(["mt", "mountain"], "America/Denver"),
    **dict.fromkeys(["pt", "pacific"], "America/Los_Angeles"),
    "beijing": "Asia/Shanghai",
}
OFFSET = re.compile(r"(?:utc|gmt)? ?(?P<sign>[-+−])(?P<hours>\d\d?)(?::?(?P<minutes>[0-5]\d))?(?::00)?")
IN_BRACKETS = re.compile(r"[(\[（]\s*(?:in )?([^()\[\]（）]+?)(?: time)?\s*[)\]）]", re.IGNORECASE)
# Outside brackets only capitals make an abbreviation, since "date_est" may be an estimate.
HEADER_WORD = re.compile(r"(?i:utc|gmt)(?: ?[-+]\d[\d:]*)?(?![a-z])|(?<![A-Za-z])[A-Z]{2,4}(?![A-Za-z])|北京时间")
LOCAL = re.compile(r"(?i)local|本地|当地")


@cache
def _places() -> dict[str, str]:
    return {name.lower(): name for name in zoneinfo.available_timezones()}


def zone_named(name: str, likely_offset: dt.timedelta | None = None) -> dt.tzinfo | None:
    """The zone of "+02:00", "CEST" or "Europe/Paris". CST is China's if that is likely, and otherwise Chicago's."""
    return _zone_named(name.strip().lower()[:64], likely_offset)


@lru_cache(maxsize=1024)
def _zone_named(name: str, likely_offset: dt.timedelta | None) -> dt.tzinfo | None:
    if name in ABBREVIATIONS:
        meanings = [dt.timedelta(hours=hours) for hours in ABBREVIATIONS[name]]
        return dt.timezone(likely_offset if likely_offset in meanings else meanings[0])
    if (written := OFFSET.fullmatch(name)) and int(written["hours"]) < 24:
        offset = dt.timedelta(hours=int(written["hours"]), minutes=int(written["minutes"] or 0))
        return dt.timezone(offset if written["sign"] == "+" else -offset)
    place = _places().get(name) if "/" in name else REGIONS.get(name)
    return zoneinfo.ZoneInfo(place) if place else None


def zone_in_cell(text: str, likely_offset: dt.timedelta | None) -> dt.tzinfo | None:
    """A spreadsheet makes the number 200 of +0200, and programs give an offset in hours or in seconds."""
    if re.fullmatch(r"[-+]?\d{1,5}(\.\d+)?", text, re.ASCII):
        number = float(text)
        if abs(number) <= 14:
            return dt.timezone(dt.timedelta(minutes=round(number * 60)))
        if 3600 <= abs(number) <= 14 * 3600:
            return dt.timezone(dt.timedelta(seconds=int(number)))
        text = f"{int(number):+05}"
    return zone_named(text, likely_offset)


@lru_cache(maxsize=4096)
def split_header(column: str) -> tuple[str, str]:
    """A column's name without what it says of its zone, and that zone's name: "Sent (UTC)" is "Sent" in "UTC"."""
    for pattern, group in (IN_BRACKETS, 1), (HEADER_WORD, 0):
        for found in pattern.finditer(column[:200]):
            if zone_named(found[group]):
                return column[: found.start()] + column[found.end() :], found[group]
    return LOCAL.sub("", column), ""
