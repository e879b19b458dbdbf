"""The words of a text, and where its sentences end."""

import re
from collections.abc import Iterator, Sequence

from extraction.languages.articles import Span
from extraction.languages.english.articles.furniture import BLANK

SHORTENED = (
    "Mr|Mrs|Ms|Dr|Prof|St|Jr|Sr|Gen|Gov|Sen|Sec|Rep|Rev|Lt|Col|Sgt|Capt|Inc|INC|Corp|Co|Ltd|Bros|Mt|Ft|vs|Calif|Fla"
    "|Jan|Feb|Aug|Sept?|Oct|Nov|Dec"
)
WORD = re.compile(
    rf"(?:[A-Za-z]\.){{2,}}(?:-\w+)*|(?:{SHORTENED}|[A-Z])\.(?!\w)|No\.(?= ?\d)|['’`][sS]\b"
    rf"|[$£€]?\w+(?:(?:[-.&/$]|['’`](?![sS]\b)|(?<=\d)[,:](?=\d))\w+)*|-+|\.+|[^\s{BLANK}]"
)
STOPS = frozenset(".!?")
QUOTES = frozenset("\"'”’")
# After these words the dot of "U.S." or "Inc." is also a full stop.
OPENERS = frozenset(("The", "He", "She", "It", "They", "But", "This", "In", "We"))
LONGEST_SENTENCE = 90  # Words and marks.
NARROWEST_WRAP, WIDEST_WRAP, RAGGEDNESS = 30, 130, 18


def line_ends(text: str, title_length: int) -> list[int]:
    """The offsets at which a line ends a sentence, as one does that was not merely wrapped."""
    start = title_length + 1 if title_length else 0
    ends = [title_length] if title_length else []
    lines = text[start:].split("\n")
    widest = max(map(len, lines))
    # Lines of a like length with no full stop among them are a list of headlines.
    is_wrapped = NARROWEST_WRAP <= widest <= WIDEST_WRAP and (". " in text[start:] or text.rstrip().endswith("."))
    for line, following in zip(lines, [*lines[1:], ""], strict=True):
        start += len(line) + 1
        next_words = following.strip()
        is_full = is_wrapped and len(line) >= widest - RAGGEDNESS
        if not (next_words and line.strip() and (is_full or next_words[0].islower())):
            ends.append(start - 1)
    return ends


def sentences(words: Sequence[re.Match[str]]) -> Iterator[Span]:
    """Of one paragraph, as ranges of its words. A very long one is cut after a comma."""
    first = after_comma = 0
    for number in range(1, len(words)):
        if words[number - 1][0] in (",", ";"):
            after_comma = number
        if _starts_sentence(words, number):
            yield first, number
            first = number
        elif number - first >= LONGEST_SENTENCE:
            cut = after_comma if after_comma > first + LONGEST_SENTENCE // 3 else number
            yield first, cut
            first = cut
    yield first, len(words)


def _starts_sentence(words: Sequence[re.Match[str]], number: int) -> bool:
    before, word = words[number - 1], words[number]
    last = words[number - 2][0] if before[0] in QUOTES and number > 1 else before[0]
    if last[-1] not in STOPS or before.end() == word.start():
        return False
    return not word[0].islower() if last in STOPS else word[0] in OPENERS
