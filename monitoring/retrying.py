"""How long to wait after a failure."""

import datetime

MOST_DOUBLINGS = 20  # Past any longest pause, and short of an overflow.


def doubled(pause: datetime.timedelta, times: int, longest: datetime.timedelta) -> datetime.timedelta:
    return min(pause * (1 << min(times, MOST_DOUBLINGS)), longest)
