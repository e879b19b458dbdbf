"""The places that a headline or a lead names."""

import functools
import itertools

from extraction.languages.chinese.clues.tagging import JOINERS, PHRASES_REMEMBERED, Tagged
from extraction.languages.clues import Mention
from extraction.places.gazetteer import gazetteer

NAME_TAGS = frozenset(("ns", "nr", "nrt", "nrfg", "nz", "nt", "j"))
UNITS = tuple("省市县州区镇乡村岛")
NOT_NAMES = tuple("各全该本")  # 各乡镇, 全市
LARGE_TOWN = 1_000_000


@functools.lru_cache(maxsize=PHRASES_REMEMBERED)
def _place_length(word: str, tag: str) -> int:
    """How many of a word's first characters name a place: all of 柳州市, and three of 北京市公安局.

    jieba takes many foreign people for places, so its tag alone is never enough.
    """
    if len(word) > 1 and word in gazetteer().readings:
        return len(word)
    if tag == "nt":
        return next((length for length in range(len(word) - 1, 1, -1) if _is_large(word[:length])), 0)
    return len(word) if len(word) > 2 and word.endswith(UNITS) and not word.startswith(NOT_NAMES) else 0


def _is_large(name: str) -> bool:
    """Small towns share their names with common words and with people."""
    known = gazetteer()
    rows = known.readings.get(name, ())[:1]
    return any(known.levels[row] != "town" or known.populations[row] >= LARGE_TOWN for row in rows)


def place_mentions(text: Tagged) -> list[Mention]:
    """Names that follow each other are one place: 广西柳州市."""
    runs: list[tuple[int, int, int]] = []  # The first word, the last word, and the offset of the end.
    for row in itertools.compress(itertools.count(), map(NAME_TAGS.__contains__, text.tags)):
        word, tag = text.words[row], text.tags[row]
        continues = bool(runs) and runs[-1][2] == text.starts[row]
        if length := _place_length(word, tag) or (len(word) if continues and tag == "ns" else 0):
            runs.append((runs.pop()[0] if continues else row, row, text.starts[row] + length))
    return [_mention(text, *run) for run in runs if not _is_part_of_something_else(text, *run[:2])]


def _is_part_of_something_else(text: Tagged, first: int, last: int) -> bool:
    """北京时间 is a clock, and what a dot or a hyphen joins is a foreign name."""
    return text.word(last + 1) in ("时间", *JOINERS) or text.word(first - 1) in JOINERS


def _mention(text: Tagged, first: int, last: int, end: int) -> Mention:
    inside_word = end < text.starts[last + 1]
    after = "an organisation" if inside_word else text.word(last + 1)
    next_tag = text.tags[last + 1][0] if last + 1 < len(text.tags) else ""
    cues = [f"before:{text.word(first - 1)}", f"after:{after}", f"tag after:{next_tag}", f"tag:{text.tags[last]}"]
    cues += [f"name:{text.words[last]}", f"large:{_is_large(text.words[first])}"]
    return Mention(text.starts[first], end, [*cues, "several names"] if last > first else cues)
