"""An article's prose, cut into sentences, without its datelines, credits, asides, tags and accidents of layout."""

import itertools
import re
from collections.abc import Iterator

import numpy as np

from extraction.languages.articles import Span
from extraction.languages.chinese.characters import HAN, code_points, from_code_points, simplified
from extraction.languages.chinese.patterns import ASIDE, DATELINE, LETTER
from extraction.languages.network.prose import Prose

LONGEST_SENTENCE = 160  # A longer one is read in pieces, cut between clauses.
SPACE = r"[^\S\n]"
LATIN = f"[{LETTER}0-9.]"

LINE_OPENING = re.compile(rf"{SPACE}*(?:#[^#\n]{{1,40}}#{SPACE}*(?=\S))*(?:{DATELINE})?{SPACE}*")
# A pattern that starts with one character of a set is searched for several times faster than any other.
OPENING_MARK = re.compile(r"[(（【\[《#\u200b\ufeff]")
ASIDE_OR_WORK = re.compile(rf"(?P<work>《[^《》\n]{{1,80}}》)|{ASIDE}|.")
SPACES = re.compile(f"{SPACE}{SPACE}*")
BETWEEN_LATIN = re.compile(f"(?<=[{LETTER}.]){SPACE}+(?={LATIN})|(?<={LATIN}){SPACE}+(?=[{LETTER}])")
# Some houses set every number and Latin word off by spaces. They are no pause, as a space in a headline is.
PADDED = re.compile(rf"{SPACE}[!-~]+(?: [!-~]+)*{SPACE}(?=[{HAN}])")
BESIDE_MARK = frozenset("，。、；：！？,;:\n")
LONGEST_MEAN_WORD = 3.5  # Spaces that come more often than this stand between words.

ENDS_SENTENCE = frozenset("。！？!?”」』")
NARROWEST_WRAP, WIDEST_WRAP = 8, 120
RAGGEDNESS = 2  # A wrapped line may be this much short of the width, to keep a mark off the start of the next.

SENTENCE = re.compile(r"(?:[^。！？!?\n《]+|《[^《》\n]{1,80}》|《)+[。！？!?]*(?:(?<=[。！？!?])[”’」』]+)?")
LAST_CLAUSE_END = re.compile(r".*[；;]|.*[，,：: ]|.*、")


def prose(text: str, title_length: int = 0) -> Prose:
    """`text` is the title, a line break and the body; or the body alone."""
    kept = Prose(simplified(text), np.arange(len(text), dtype=np.int32), [])
    kept = _without(kept, list(_wraps(text, title_length)))
    kept = _without(kept, list(_word_spaces(kept.text)))
    kept = _without(kept, list(_furniture(kept.text)))
    kept = _without(kept, list(_idle_spaces(kept.text)))
    as_written = from_code_points(code_points(text)[kept.offsets])
    return Prose(as_written, kept.offsets, list(_sentences(kept.text)))


def _without(whole: Prose, spans: list[Span]) -> Prose:
    if not spans:
        return whole
    kept = np.ones(len(whole.text), bool)
    for start, end in spans:
        kept[start:end] = False
    return Prose(from_code_points(code_points(whole.text)[kept]), whole.offsets[kept], [])


def _wraps(text: str, title_length: int) -> Iterator[Span]:
    """The line breaks that a fixed width put in: those after a full line that ends no sentence."""
    start = title_length + 1 if title_length else 0
    lines = text[start:].split("\n")
    longest = max(map(len, lines))
    # Lines of a like length with no full stop among them are a list of headlines.
    if not NARROWEST_WRAP <= longest <= WIDEST_WRAP or "。" not in text[start:]:
        return
    widest = max(map(_columns, lines))
    for line, following in itertools.pairwise(lines):
        start += len(line) + 1
        is_full = len(line) >= longest - RAGGEDNESS or _columns(line) >= widest - 2 * RAGGEDNESS
        written = line.rstrip()
        if is_full and following.strip() and written and written[-1] not in ENDS_SENTENCE:
            yield start - 1 - line.endswith("\r"), start


def _columns(line: str) -> int:
    return 2 * len(line) - len(line.encode("ascii", "ignore"))


def _word_spaces(text: str) -> Iterator[Span]:
    """The spaces of a text that a segmenter has been over, but for those between Latin words."""
    words = text.split()
    spaces = len(words) - 1 - text.count("\n")
    if spaces < 2 or sum(map(len, words)) > LONGEST_MEAN_WORD * len(words):
        return
    yield from (space.span() for space in SPACES.finditer(text) if not BETWEEN_LATIN.match(text, space.start()))


def _furniture(text: str) -> Iterator[Span]:
    """Leading #tags#, datelines and credits; then brackets, unless they are in the title of a work."""
    start = 0
    for line in text.split("\n"):
        opening = LINE_OPENING.match(text, start)
        if opening and opening.end() > start:
            yield opening.span()
        start += len(line) + 1
    done = 0
    while (mark := OPENING_MARK.search(text, done)) and (found := ASIDE_OR_WORK.match(text, mark.start())):
        done = found.end()
        if not found["work"]:
            yield found.span()


def _idle_spaces(text: str) -> Iterator[Span]:
    """All spaces but single ones that part two Latin words or the halves of a headline."""
    for padded in PADDED.finditer(text):
        if not BETWEEN_LATIN.match(text, padded.start()):
            yield padded.start(), padded.start() + 1
        yield padded.end() - 1, padded.end()
    for spaces in SPACES.finditer(text):
        start, end = spaces.span()
        at_edge = start == 0 or end == len(text) or text[start - 1] in BESIDE_MARK or text[end] in BESIDE_MARK
        if at_edge or end > start + 1:
            yield start + (not at_edge), end


def _sentences(text: str) -> Iterator[Span]:
    for sentence in SENTENCE.finditer(text):
        start, end = sentence.span()
        while end - start > LONGEST_SENTENCE:
            clauses = LAST_CLAUSE_END.match(text, start + LONGEST_SENTENCE // 3, start + LONGEST_SENTENCE)
            cut = clauses.end() if clauses else start + LONGEST_SENTENCE
            yield start, cut
            start = cut
        yield start, end
