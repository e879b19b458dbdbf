"""Times of day, however they are written."""

import datetime as dt
import re
import unicodedata
from functools import lru_cache
from typing import Any

from corpora.readers.zones import ABBREVIATIONS, zone_named

MORNING = ("a", "凌晨", "清晨", "早晨", "早上", "上午")
AFTERNOON = ("p", "下午", "傍晚")
NIGHT = ("晚上", "晚间", "夜里", "夜间", "深夜", "半夜", "午夜", "晚")
ZONE = "|".join(["[a-z]+/[a-z_/]+", *ABBREVIATIONS, "[a-z]{1,2}[sd]?t"])  # The last is for unknown ones, to refuse.
CLOCK = re.compile(
    rf"""
    (?:(?P<half>中午|{"|".join([*MORNING[1:], *AFTERNOON[1:], *NIGHT])})\ ?)?
    t?(?<!\d)(?P<hour>\d\d?)
    (?: (?:[:时時点點h]|\.(?=\d\d\ ?[ap]\.?m\b)) (?P<minute>\d\d?)分?
      | [时時点點](?P<half_past>半)?[整钟]? | h\b | (?=\ ?[ap]\.?m\b) )
    (?: :?(?P<second>\d\d)(?:[.,]\d+)?秒?(?![\d/]) )?
    \ ?(?: (?P<meridiem>[ap])\.?m\b\.? | (?:uhr|hrs?|h)\b )?
    \ ?(?: (?P<offset>(?:utc|gmt)?\ ?[-+]\d\d?(?::?\d\d)?)\b(?![-/]) (?:\ ?\([a-z\ ]+\)|\ [a-z]{{2,3}}[tc]\b(?<!oct))?
         | [(\[]? (?P<zone>{ZONE}) \b(?<!oct)(?<!sat)(?<!sept) [)\]]? )?
    """,
    re.VERBOSE,
)
DOTTED = re.compile(r"^(\D{0,3}\d\d?)\.([0-5]\d)(?:\.([0-5]\d))?(?![\d%])")
CHINESE_NUMBER = re.compile(
    "[零〇一二两三四五六七八九十]{1,3}(?=[时時点點分])|(?<=[点點])[零一二三四五六七八九十]{2,3}"
)
CHINESE_DIGITS = str.maketrans("零〇一二两三四五六七八九", "001223456789")
WORDS = re.compile(r"^(?:12 ?)?(?:(?P<noon>noon|midday)|midnight)\b")


def normalised(value: Any) -> str:
    """Lower case, with plain digits and single spaces."""
    text = unicodedata.normalize("NFKC", str(value)[:100]).lower().replace("\0", "")
    return " ".join(text.split()).lstrip("'")


def clock_at_start(text: str) -> re.Match[str] | None:
    """Where a clock is expected, spellings are safe that within a date are not: 9.30, noon, 下午三点."""
    text = WORDS.sub(lambda word: "12:00" if word["noon"] else "0:00", text)
    text = CHINESE_NUMBER.sub(_in_digits, text)
    return CLOCK.match(DOTTED.sub(lambda parts: f"{parts[1]}:{parts[2]}:{parts[3] or '00'}", text))


def _in_digits(number: re.Match[str]) -> str:
    tens, ten, units = number[0].translate(CHINESE_DIGITS).partition("十")
    return f"{tens or 1}{units or 0}" if ten else tens


def clock_in_cell(cell: Any) -> re.Match[str] | None:
    """A cell that holds a time of day and nothing else."""
    if isinstance(cell, dt.datetime) and cell.year <= 1904:  # A spreadsheet's time, on the day that it counts from.
        cell = cell.time()
    if isinstance(cell, dt.time):
        cell = cell.replace(microsecond=0) if cell.microsecond < 999_000 else _next_second(cell)
    elif isinstance(cell, float):
        cell = f"{cell:.2f}".removesuffix(".00") if round(cell, 2) == cell else cell
    return _whole_clock(normalised(cell))


def _next_second(time: dt.time) -> dt.time:
    """A spreadsheet's times are fractions of a day, a hair off the second."""
    return (dt.datetime.combine(dt.date.min, time) + dt.timedelta(seconds=1)).timetz().replace(microsecond=0)


@lru_cache(maxsize=4096)
def _whole_clock(text: str) -> re.Match[str] | None:
    if re.fullmatch(r"0?\.\d{3,}", text):  # A fraction of a day.
        text = str(dt.timedelta(seconds=round(float(text) * 86400)))
    elif text.isdecimal() and len(text) <= 6:  # 9, 930 or 093000.
        digits = f"{text}00" if len(text) <= 2 else text
        digits = digits.zfill(4 if len(digits) <= 4 else 6)
        text = f"{digits[:2]}:{digits[2:4]}:{digits[4:] or '00'}"
    elif re.fullmatch(r"\d\d?\.[0-5]", text):  # 9.30, after a spreadsheet took it for a number.
        text += "0"
    clock = clock_at_start(text)
    if clock and clock.end() == len(clock.string) and int(clock["hour"]) <= 24 and int(clock["minute"] or 0) < 60:
        return clock
    return None


def _hour(clock: re.Match[str]) -> int:
    """From the start of the day. Its night runs past 24: 晚上12点 is the midnight that ends it."""
    hour, half = int(clock["hour"]), clock["meridiem"] or clock["half"]
    if hour > 24:
        raise ValueError(hour)
    if half in NIGHT and (hour == 12 or hour < 5):
        return hour % 12 + 24
    if hour < 12 and (half in AFTERNOON or half in NIGHT or (half == "中午" and hour < 3)):
        return hour + 12
    return 0 if hour == 12 and half in MORNING else hour


def at_clock(day: dt.datetime, clock: re.Match[str], zone: dt.tzinfo | None) -> dt.datetime:
    """That time on that day. It is naive unless the clock names a zone; `zone` settles what CST and the like mean."""
    minute = 30 if clock["half_past"] else int(clock["minute"] or 0)
    moment = day.replace(minute=minute, second=int(clock["second"] or 0)) + dt.timedelta(hours=_hour(clock))
    name = clock["offset"] or clock["zone"]
    if not name or (zone and zone.tzname(moment) == name.upper()):
        return moment
    if (named := zone_named(name, zone.utcoffset(moment) if zone else None)) is None:
        raise ValueError(name)
    return moment.replace(tzinfo=named)
