"""Closed classes of English words. data/word_classes.toml lists them, and says what each is."""

import tomllib
from pathlib import Path

FILE = Path(__file__).parents[1] / "data" / "word_classes.toml"
LISTS = {name: words.split() for name, words in tomllib.loads(FILE.read_text(encoding="utf-8")).items()}

PERSONAL = frozenset(LISTS["personal"])
STOP_WORDS = PERSONAL.union(LISTS["stop_words"])
PLAIN_TITLES = frozenset(LISTS["titles"])
TITLES = PLAIN_TITLES.union(LISTS["lesser_titles"])
ABBREVIATIONS = frozenset(LISTS["abbreviations"])
STORMS = frozenset(LISTS["storms"])
SETTINGS = frozenset(LISTS["settings"])
COMPASS = frozenset(LISTS["compass"])
PLACE_ENDINGS = frozenset(LISTS["place_endings"])
FILLERS = frozenset(LISTS["fillers"])
PARTICLES = frozenset(LISTS["particles"])
COMPANY_ENDINGS = frozenset(LISTS["company_endings"])
OUTLET_ENDINGS = frozenset(LISTS["outlet_endings"])
AGENCIES = frozenset(LISTS["agencies"])
CREDITING = frozenset(LISTS["crediting"])
REPORTING = frozenset(LISTS["reporting"])
CONTESTS = frozenset(LISTS["contests"])
JOINERS = frozenset(LISTS["joiners"])

MONTHS, WEEKDAYS, TIMES_OF_DAY = LISTS["months"], LISTS["weekdays"], LISTS["times_of_day"]
SHORT_MONTHS = [*(month[:3] for month in MONTHS), "sept"]
SHORT_WEEKDAYS = [*(weekday[:3] for weekday in WEEKDAYS), "tues", "weds", "thur", "thurs"]
# Days from the posting day.
NEAR_DAYS = {word: days for name, days in {"today": 0, "yesterday": -1, "tomorrow": 1}.items() for word in LISTS[name]}
CALENDAR_WORDS = frozenset([*MONTHS, *SHORT_MONTHS, *WEEKDAYS, *NEAR_DAYS])
