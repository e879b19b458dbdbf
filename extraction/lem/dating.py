"""The day on which an event happened, which need not be the day of most talk."""

import numpy as np

from extraction.english.features import Use
from extraction.lem.events import Choice, ranked
from extraction.lem.sparse import row
from extraction.lem.tweets import Tweets, count_pairs, used

STATED_SHARE = 0.15
ONSET = 0.15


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
        """The day, and a sentence on how it was reached."""
        stated, posted = (
            {int(self.days[day]): share for day, share in row(matrix, event).items()}
            for matrix in (self.stated, self.posted)
        )
        candidates = ranked({day: max(stated.get(day, 0), posted.get(day, 0)) for day in stated | posted})
        if not posted:
            return Choice([], candidates), "Its tweets have no times."
        busiest = ranked(posted)[0][0]
        onset = min(day for day, share in posted.items() if share >= ONSET * posted[busiest] and day >= busiest - 2)
        for day, share in ranked(stated):
            if share >= STATED_SHARE and share * size > 1.5 and onset - 7 <= day <= busiest + 1:
                return Choice([day], candidates), f"{share:.0%} of its tweets state this day."
        return Choice(
            [onset], candidates
        ), f"Its tweets began on this day, when {posted[onset]:.0%} of them were posted."
