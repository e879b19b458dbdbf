"""Charts as inline SVG. Widths are percentages, so they fit any screen while their text keeps its size."""

import datetime
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils.dateformat import format as format_date
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext, gettext_noop

from eventsite.web.translating import translated

MOST_BARS = 120
MOST_LABELS = 8
MOST_DOTS = 40
HOUR = datetime.timedelta(hours=1)
DAY = datetime.timedelta(days=1)

Point = tuple[float, float]
Range = tuple[float, float]


class Bar(NamedTuple):
    label: str
    value: float
    href: str = ""
    selected: bool = False


class Period(NamedTuple):
    first: datetime.date
    last: datetime.date
    label: str


class Series(NamedTuple):
    name: str
    points: Sequence[Point]


def bars(values: Sequence[Bar], title: str) -> SafeString:
    """Columns, which are links where they have an `href`. If any is selected, the others fade."""
    if not values:
        return SafeString()
    top, step = max(bar.value for bar in values) or 1, 100 / len(values)
    # A lone bar as wide as the page would not look like a bar.
    width = min(step * 0.8, 8)
    columns = []
    for place, bar in enumerate(values):
        height = max(100 * bar.value / top, 1.5) if bar.value else 0
        shape = {"left": place * step, "x": place * step + (step - width) / 2, "y": 100 - height, "height": height}
        columns.append({"bar": bar, "value": _number(bar.value), **{name: f"{at:.3f}" for name, at in shape.items()}})
    labelled = values if len(values) <= MOST_LABELS else [values[0], values[len(values) // 2], values[-1]]
    context = {
        "title": title,
        "columns": columns,
        "step": f"{step:.3f}",
        "width": f"{width:.3f}",
        "top": _number(top),
        "labels": [bar.label for bar in labelled],
        "centred": len(labelled) == len(values),
        "selective": any(bar.selected for bar in values),
    }
    return render_to_string("parts/bars.html", context)


def timeline(
    counts: Mapping[datetime.date, int],
    title: str,
    href: Callable[[datetime.date, datetime.date], str] | None = None,
    selected: tuple[datetime.date | None, datetime.date | None] = (None, None),
) -> SafeString:
    """Counts by day as bars of a day, a week, a month or a year. `href` is given a bar's first and last day."""
    if not counts:
        return SafeString()
    since, until = selected[0] or datetime.date.min, selected[1] or datetime.date.max
    drawn = []
    for first, last, label in periods(min(counts), max(counts)):
        total = sum(count for day, count in counts.items() if first <= day <= last)
        is_selected = any(selected) and first <= until and last >= since
        drawn.append(Bar(label, total, href(first, last) if href and total else "", is_selected))
    return bars(drawn, title)


def periods(first: datetime.date, last: datetime.date) -> list[Period]:
    """The days, weeks, months or years that cover these days, whichever are the finest that fit in a chart."""
    length = (last - first).days
    period_of, pattern = next((period, pattern) for days, period, pattern in PERIODS if length < days * MOST_BARS)
    spans = [period_of(first)]
    while spans[-1][1] < last:
        spans.append(period_of(spans[-1][1] + DAY))
    return [Period(start, end, format_date(start, gettext(pattern))) for start, end in spans]


def hourly(
    counts: Mapping[datetime.datetime, int],
    title: str,
    href: Callable[[datetime.date, datetime.date], str] | None = None,
) -> SafeString:
    """Counts by the hour, for a few days at most. A bar leads to its day."""
    first = min(counts)
    hours = (first + step * HOUR for step in range((max(counts) - first) // HOUR + 1))
    return bars(
        [
            Bar(date_format(at, "DATETIME_FORMAT"), counts.get(at, 0), href(at.date(), at.date()) if href else "")
            for at in hours
        ],
        title,
    )


def _week(day: datetime.date) -> tuple[datetime.date, datetime.date]:
    monday = day - day.weekday() * DAY
    return monday, min(monday, datetime.date.max - 6 * DAY) + 6 * DAY


def _month(day: datetime.date) -> tuple[datetime.date, datetime.date]:
    last = day.replace(day=31) if day.month == 12 else day.replace(month=day.month + 1, day=1) - DAY
    return day.replace(day=1), last


def _years(length: int) -> Callable[[datetime.date], tuple[datetime.date, datetime.date]]:
    def period(day: datetime.date) -> tuple[datetime.date, datetime.date]:
        first = day.year // length * length
        return datetime.date(max(first, 1), 1, 1), datetime.date(first + length - 1, 12, 31)

    return period


# Roughly how many days a bar covers, the first and last day of the bar that a day falls in, and its label.
PERIODS: list[tuple[int, Callable[[datetime.date], tuple[datetime.date, datetime.date]], str]] = [
    (1, lambda day: (day, day), gettext_noop("j M Y")),
    (7, _week, gettext_noop(r"\W\e\e\k \o\f j M Y")),
    (30, _month, gettext_noop("M Y")),
    (365, _years(1), gettext_noop("Y")),
    (36_500, _years(100), gettext_noop(r"Y\s")),
]


def lines(
    series: Sequence[Series],
    title: str,
    x_label: str = "",
    *,
    x_range: Range | None = None,
    y_range: Range | None = None,
) -> SafeString:
    """Up to four lines on shared axes, which span the data unless a range is given."""
    points = [point for line in series for point in line.points]
    if not points:
        return SafeString()
    across, up = x_range or _extent([x for x, _ in points]), y_range or _extent([y for _, y in points])
    drawn = []
    for line in series:
        placed = _placed(line.points, across, up)
        dots = [(*at, _number(x), _number(y)) for at, (x, y) in zip(placed, line.points, strict=True)]
        drawn.append({"name": line.name, "path": _path(placed), "dots": dots if len(dots) <= MOST_DOTS else []})
    context = {"title": title, "x_label": x_label, "lines": drawn, "xs": _ticks(across), "ys": _ticks(up)[::-1]}
    return render_to_string("parts/lines.html", context)


def sparkline(values: Sequence[float], title: str = "Trend") -> SafeString:
    if not any(values):
        return SafeString()
    padded = [0, *values, 0]
    path = _path(_placed(list(enumerate(padded)), (0, len(padded) - 1), (0, max(padded))))
    return format_html(
        '<svg class="sparkline" viewBox="0 0 100 100" preserveAspectRatio="none" role="img" aria-label="{}">'
        '<polyline points="{}"/></svg>',
        translated(title),
        path,
    )


def _extent(values: list[float]) -> Range:
    low, high = min(values), max(values)
    return (low, high) if low < high else (low - 1, high + 1)


def _placed(points: Sequence[Point], across: Range, up: Range) -> list[tuple[str, str]]:
    width, height = across[1] - across[0] or 1, up[1] - up[0] or 1
    return [(f"{100 * (x - across[0]) / width:.2f}", f"{100 * (up[1] - y) / height:.2f}") for x, y in points]


def _path(placed: list[tuple[str, str]]) -> str:
    return " ".join(f"{x},{y}" for x, y in placed)


def _ticks(extent: Range) -> list[str]:
    return [_number(value) for value in (extent[0], sum(extent) / 2, extent[1])]


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
