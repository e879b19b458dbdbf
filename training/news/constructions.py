"""Invented sentences from patterns, for constructions that real labels have too few of to outweigh the common order."""

import random
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

from extraction.languages.articles import Span
from training.news.examples import MARK_WORDS, SPAN_KEYS, Example, Label

PART = re.compile(r"<(\w+?)(\d?)>|[^<]+")
NAME = re.compile(r"\[(.*?)\]")


def constructions(patterns_file: Path, count: int, seed: int) -> Iterator[Example]:
    recipe = tomllib.loads(patterns_file.read_text(encoding="utf-8"))
    fillers = {blank: words.split() for blank, words in recipe["fillers"].items()}
    pick = random.Random(seed)
    for _ in range(count):
        sentence, *triples = pick.choice(recipe["patterns"]).split(" ; ")
        text, spans, names = "", {}, {}
        for part in PART.finditer(sentence):
            filled = _filled(part[0], fillers, pick)
            blank, plain = part[0].strip("<>"), NAME.sub(r"\1", filled)
            spans[blank] = len(text), len(text) + len(plain)
            if name := NAME.search(filled):
                names[blank] = len(text) + name.start(), len(text) + name.start() + len(name[1])
            text += plain
        yield Example(text, [_label(triple.split(), spans, names) for triple in triples])


def _filled(text: str, fillers: dict[str, list[str]], pick: random.Random) -> str:
    """A filler may have blanks of its own. A lone hyphen is nothing."""

    def fill(part: re.Match[str]) -> str:
        return _filled(pick.choice(fillers[part[1]]), fillers, pick) if part[1] else part[0]

    return "" if text == "-" else PART.sub(fill, text)


def _label(words: list[str], spans: dict[str, Span], names: dict[str, Span]) -> Label:
    """The words are those of a label file, with a blank's name in place of each span."""
    blanks = dict(zip(("subject", "trigger", "object"), (word for word in words if word in spans), strict=False))
    slots = {slot: [spans[blank]] for slot, blank in blanks.items()}
    slots |= {f"{slot}_name": [names[blank]] for slot, blank in blanks.items() if blank in names}
    keyed = (word.split("=") for word in words if "=" in word)
    slots |= {SPAN_KEYS[key]: [spans[blank]] for key, blank in keyed}
    marks = frozenset(MARK_WORDS[word] for word in words if word in MARK_WORDS)
    return Label(slots, marks, has_circumstances=True, has_names=True)
