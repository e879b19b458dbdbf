"""Words with their parts of speech, which the published method works from."""

import functools
import gzip
import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from importlib.metadata import version
from pathlib import Path

import msgspec

from extraction.languages.articles import Cache, VerbCounts
from extraction.languages.chinese.characters import folded
from extraction.languages.chinese.listed import ListedWords
from extraction.languages.chinese.patterns import DATE, LATIN, NUMBER, PERIOD
from extraction.languages.chinese.segmenters import Tagged, library

VERBS_FILE = Path(__file__).with_name("model") / "verbs.txt.gz"
# Each is one word, whatever the segmenter would make of it. A group's name is its tag.
FIXED_FORMS = re.compile(rf"(?P<work>《[^《》\n]{{1,80}}》)|(?P<t>{DATE}|{PERIOD})|(?P<eng>{LATIN})|(?P<m>{NUMBER})")
NAME_TAGS = ("nr", "ns", "nt")
# Guessing at an unknown name, jieba often takes in one of these too.
STRAY_BEFORE, STRAY_AFTER = "由对在与被将从及也已则", "将于以因在对与等则也已被把及曾还就都却并从"
# jieba has one tag for each word, and gives many verbs one of these.
MAYBE_VERBS = frozenset(("v", "vn", "vd", "vg", "n", "l", "i", "j", "nz", "ns", "nr", "x"))
NEVER_AFTER_AUXILIARY = frozenset(("ns", "nr", "nz", "j"))  # After these words, 将 is "take" and not "will".


@functools.cache
def known_verbs() -> frozenset[str]:
    return frozenset(gzip.decompress(VERBS_FILE.read_bytes()).decode().split())


class Tagger:
    """Cuts a text in simplified characters into words that, joined, are that text."""

    def __init__(self, segmenter: str, listed: ListedWords, cached: Cache | None) -> None:
        self.segmenter, self.listed, self.cached = segmenter, listed, cached
        self.mend = functools.lru_cache(maxsize=200_000)(self._mend)

    def tag(self, texts: Sequence[str]) -> Iterator[list[Tagged]]:
        # rjieba cuts a text in about the time that it takes to fetch one.
        if self.cached is None or self.segmenter == "rjieba":
            yield from map(self._tag, texts)
            return
        recipe = msgspec.json.encode([version("jieba"), FIXED_FORMS.pattern, self.listed.terms, sorted(known_verbs())])
        name = f"jieba-{hashlib.sha256(recipe).hexdigest()[:16]}"
        for packed in self.cached(name, texts, lambda new: [msgspec.msgpack.encode(self._tag(text)) for text in new]):
            yield msgspec.msgpack.decode(packed, type=list[Tagged])

    def _tag(self, text: str) -> list[Tagged]:
        words: list[Tagged] = []
        done = 0
        for listed in self.listed.find(folded(text)):
            words += self._tag_unlisted(text[done : listed.start])
            words.append((text[listed.start : listed.end], listed.tag))
            done = listed.end
        return [*words, *self._tag_unlisted(text[done:])]

    def _tag_unlisted(self, text: str) -> Iterator[Tagged]:
        done = 0
        for fixed in FIXED_FORMS.finditer(text):
            yield from self._segment(text[done : fixed.start()])
            yield fixed[0], str(fixed.lastgroup)
            done = fixed.end()
        yield from self._segment(text[done:])

    def _segment(self, text: str) -> list[Tagged]:
        return [piece for tagged in library(self.segmenter).tag(text) for piece in self.mend(tagged)] if text else []

    def _mend(self, tagged: Tagged) -> list[Tagged]:
        """Part a word that hides a verb (出席会议) or a word of grammar (贾樟柯于, 由该)."""
        word, tag = tagged
        segmenter, verbs = library(self.segmenter), known_verbs()
        if len(word) < 2 or word in verbs:
            return [tagged]
        if not segmenter.has_word(word):
            is_short_name = len(word) == 2 and tag.startswith("nr") and word[-1] != "将"
            if word[-1] in STRAY_AFTER and not is_short_name:
                return [*self.mend((word[:-1], tag)), *segmenter.tag(word[-1])]
            if word[0] in STRAY_BEFORE:
                return [*segmenter.tag(word[0]), *self.mend((word[1:], tag))]
        halves = word[:2], word[2:]
        is_compound = len(word) == 4 and tag != "i" and not tag.startswith(NAME_TAGS)
        if is_compound and all(map(segmenter.has_word, halves)) and not verbs.isdisjoint(halves):
            return [piece for half in halves for piece in segmenter.tag(half)]
        return [tagged]


def count_verbs(texts: Iterable[list[Tagged]]) -> VerbCounts:
    """A verbal use is one before 了, or after 将 or 已."""
    uses: Counter[str] = Counter()
    verbal_uses: Counter[str] = Counter()
    known = set()
    for tagged in texts:
        neighbours = ["", *(word for word, _ in tagged), ""]
        for (word, tag), before, after in zip(tagged, neighbours, neighbours[2:], strict=False):
            if tag not in MAYBE_VERBS or not word.isalnum():
                continue
            uses[word] += 1
            if tag == "v" or word in known_verbs():
                known.add(word)
            if after == "了" or (before in ("将", "已") and tag not in NEVER_AFTER_AUXILIARY):
                verbal_uses[word] += 1
    return VerbCounts(dict(uses), sorted(known), dict(verbal_uses))
