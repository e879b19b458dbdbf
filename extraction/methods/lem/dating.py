"""The day on which an event happened, which need not be the day of most talk."""

import numpy as np

from extraction.languages.posts import Use
from extraction.methods.lem.events import Choice, ranked
from extraction.methods.lem.sparse import row
from extraction.methods.lem.tweets import Tweets, count_pairs, used

STATED = 0.15  # The share of an event's tweets that must state a day,
RECALLED = 0.07  # or that must state one of the two days before the first reports: "yesterday", "last night".
ONSET = 0.08  # The first reports are on the first day with this fraction of the busiest day's tweets.


class Calendar:
    def __init__(self, tweets: Tweets, labels: np.ndarray):
        dates = tweets.features.dates
        stated = ~used(dates, Use.POSTED)
        posting_days = (tweets.hours // 24).astype(int)
        self.days = np.union1d(dates.values, posting_days)
        shape = len(tweets), len(self.days)
        said = count_pairs(dates.tweets()[stated], np.searchsorted(self.days, dates.values[stated]), shape)
        posted = count_pairs(np.arange(len(posting_days)), np.searchsorted(self.days, posting_days), shape)
        self.stated, self.posted = tweets.shares(labels, said.sign()), tweets.shares(labels, posted)

    def date(self, event: int, size: int) -> tuple[Choice, str]:
        """The day, and a sentence on how it was reached. One tweet alone never moves it."""
        stated, posted = (
            {int(self.days[day]): share for day, share in row(matrix, event).items()}
            for matrix in (self.stated, self.posted)
        )
        candidates = ranked({day: max(stated.get(day, 0), posted.get(day, 0)) for day in stated | posted})
        if not posted:
            return Choice([], candidates), "Its tweets have no times."
        several, (busiest, peak) = 1.7 / size, ranked(posted)[0]
        early = [day for day in (busiest - 2, busiest - 1) if posted.get(day, 0) >= max(ONSET * peak, several)]
        onset = min([*early, busiest])
        for day, share in ranked(stated):
            # A day far from the talk is something that the event is about: a deadline, a premiere, an anniversary.
            near = onset - 7 <= day <= busiest + 1
            if near and share >= max(RECALLED if onset - 2 <= day < onset else STATED, several):
                return Choice([day], candidates), f"{share:.0%} of its tweets state this day."
        reason = f"Its tweets agree on no day, so this is the day of the first reports ({posted[onset]:.0%} of them)."
        return Choice([onset], candidates), reason
