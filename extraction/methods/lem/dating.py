"""The day on which an event happened, which need not be the day of most talk."""

import numpy as np
from scipy.sparse import csr_array

from extraction.languages.posts import Use
from extraction.methods.lem.events import Choice, ranked
from extraction.methods.lem.sparse import row
from extraction.methods.lem.tweets import Tweets, count_pairs, shares_of, used

STATED = 0.15  # The share of an event's reports that must state a day,
RECALLED = 0.07  # or that must state one of the two days before the first reports: "yesterday", "last night".
ONSET = 0.12  # The first reports are on the first of the days in a row that have this fraction of the busiest day's.
LATE_HOURS = 6  # Talk that breaks out in a day's last hours has had little time, so it counts twice.
SEVERAL = 1.7  # Tweets. One alone never moves the date.
REMARK = 0.2  # What a tweet counts for if it surely reports nothing. Talk ahead of an event is mostly of that kind.
LONG_AGO = 7  # Days before the first reports. An earlier day is an anniversary or the like.

IS_STATED = "Its posts state this day."
IS_ONSET = "Its posts agree on no day, so this is the day of the first reports."
UNDATED = "Its posts have no times."


class Calendar:
    def __init__(self, tweets: Tweets, labels: np.ndarray):
        dates = tweets.features.dates
        is_stated, posting_days = ~used(dates, Use.POSTED), (tweets.hours // 24).astype(int)
        self.days = np.union1d(dates.values, posting_days)

        def by_day(rows: np.ndarray, days: np.ndarray) -> csr_array:
            return count_pairs(rows, np.searchsorted(self.days, days), (len(tweets), len(self.days))).sign()

        stated = by_day(dates.tweets()[is_stated], dates.values[is_stated])
        posted = by_day(np.arange(len(posting_days)), posting_days)
        weights = tweets.voices * (REMARK + tweets.features.reporting)
        self.stated, self.posted = shares_of(labels, weights, stated), shares_of(labels, weights, posted)
        is_late = np.zeros(len(tweets), bool)
        is_late[: len(tweets.hours)] = tweets.hours % 24 >= 24 - LATE_HOURS
        self.posted_late = shares_of(labels, weights, posted.multiply(is_late[:, None]).tocsr())
        self.either = tweets.plain_shares(labels, stated.maximum(posted))

    def _by_day(self, shares: csr_array, event: int) -> dict[int, float]:
        return {int(self.days[column]): share for column, share in row(shares, event).items()}

    def date(self, event: int, size: int) -> tuple[Choice, str]:
        """The day, and a sentence on how it was reached."""
        posted, candidates = self._by_day(self.posted, event), ranked(self._by_day(self.either, event))
        if not posted:
            return Choice([], candidates), UNDATED
        (busiest, peak), several = ranked(posted)[0], SEVERAL / size
        onset, late = busiest, self._by_day(self.posted_late, event)
        while posted.get(onset - 1, 0) >= max(ONSET * peak - late.get(onset - 1, 0), several):
            onset -= 1
        for day, share in ranked(self._by_day(self.stated, event)):
            # A day far from the talk is something that the event is about: a deadline, a premiere, an anniversary.
            is_near = onset - LONG_AGO <= day <= busiest + 1
            needed = RECALLED if onset - 2 <= day < onset else STATED
            if is_near and share >= max(needed, several):
                return Choice([day], candidates), IS_STATED
        return Choice([onset], candidates), IS_ONSET
