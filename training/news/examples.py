"""Labelled sentences, and the two kinds of file that hold them."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from extraction.languages.articles import Span
from extraction.languages.network.prose import Prose

SPAN = re.compile(r"(\d+)-(\d+)")
SPAN_KEYS = {"d": "date", "p": "place", "sn": "subject_name", "on": "object_name"}
MARK_WORDS = {"neg": "negated", "plan": "planned", "wish": "wished", "if": "supposed"}

# `news` labels have every happening that is news. `open` labels, by other people, have some of a sentence's
# predicates, news or not. The network has a trigger output for each.
Style = Literal["news", "open"]
STYLES: tuple[Style, ...] = ("news", "open")


@dataclass
class Label:
    """A triple. Each slot lists the spans that are right for it, best first; a slot that is empty has no entry."""

    slots: dict[str, list[Span]]
    marks: frozenset[str] = frozenset()
    minor: bool = False  # True, but no news. A minor label may have nothing but its trigger.
    has_circumstances: bool = False  # Whether its date, place and marks were labelled.
    has_names: bool = False

    def moved(self, move: Callable[[Span], Span | None]) -> "Label":
        """With every span moved, and those left out that have nowhere to go."""
        slots = {slot: [new for span in spans if (new := move(span))] for slot, spans in self.slots.items()}
        return replace(self, slots={slot: spans for slot, spans in slots.items() if spans})


@dataclass
class Example:
    text: str
    labels: list[Label] = field(default_factory=list)
    style: Style = "news"


def read_label_file(path: Path, *, in_full: bool) -> Iterator[tuple[str, Span, list[Label]]]:
    """Each line's source, sentence and labels. `in_full` says that circumstances and names were labelled too."""
    for line in path.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("# "):
            source, sentence, *cells = line.split("\t")
            yield source, _spans(sentence)[0], [_label(cell, in_full) for cell in cells if cell]


def _spans(cell: str) -> list[Span]:
    return [(int(start), int(end)) for start, end in SPAN.findall(cell)]


def _label(cell: str, in_full: bool) -> Label:
    if cell.startswith("~"):
        return Label({"trigger": _spans(cell)}, minor=True)
    words = cell.split()
    phrases = [_spans(word) for word in words if word[0].isdigit()]
    slots = dict(zip(("subject", "trigger", "object"), phrases, strict=False))
    slots |= {SPAN_KEYS[word.partition("=")[0]]: _spans(word) for word in words if "=" in word}
    marks = frozenset(MARK_WORDS[word] for word in words if word in MARK_WORDS)
    return Label(slots, marks, "minor" in words, has_circumstances=in_full, has_names=in_full)


def read_gold(gold: dict[str, Any], text: str) -> Iterator[tuple[Span, list[Label]]]:
    """The sentences of one article of a gold file, which gives phrases as text."""
    done = 0
    for number, sentence in enumerate(gold["sentences"]):
        start = text.find(sentence, done)
        if start >= 0:
            done = start + len(sentence)
            events = [event for event in gold["events"] if event["s"] == number]
            yield (start, done), [label for event in events if (label := _located(event, text, (start, done)))]


def _located(event: dict[str, Any], text: str, sentence: Span) -> Label | None:
    """Of a phrase that is there twice, the place that is nearest to the rest of the triple comes first."""

    def places(phrase: str) -> list[Span]:
        return [match.span() for match in re.compile(re.escape(phrase)).finditer(text, *sentence)]

    subjects, objects = (
        [span for phrase in event[slot] for span in places(phrase)] for slot in ("subjects", "objects")
    )

    def remoteness(trigger: Span) -> int:
        to_object = min((start - trigger[1] for start, _ in objects if start >= trigger[1]), default=50)
        to_subject = min((trigger[0] - end for _, end in subjects if end <= trigger[0]), default=200)
        return to_object + to_subject // 4

    triggers = [min(spans, key=remoteness) for spans in map(places, event["triggers"]) if spans]
    if not (triggers and subjects) or (event["objects"] and not objects):
        return None

    def nearest_first(phrases: list[str], side: int) -> list[Span]:
        def distance(span: Span) -> tuple[bool, int]:
            offset = span[0] - triggers[0][0]
            return offset * side < 0, abs(offset)

        return [span for phrase in phrases for span in sorted(places(phrase), key=distance)]

    slots = {"trigger": triggers, "subject": nearest_first(event["subjects"], -1)}
    slots["object"] = nearest_first(event["objects"], 1)
    return Label(slots, minor=not event["core"])


def examples_in(prose: Prose, sentence: Span, labels: list[Label], style: Style = "news") -> Iterator[Example]:
    """A labelled stretch of a text as the reader will meet it: cleaned, and in pieces if it is long."""
    first, after_last = prose.span_in_prose(*sentence)
    for start, end in prose.sentences:
        start = max(start, first)
        # A label may leave out the marks that end its sentence.
        end = after_last if any(map(str.isalnum, prose.text[after_last:end])) else end
        if end - start < 2:
            continue

        def move(span: Span, start: int = start, end: int = end) -> Span | None:
            span_start, span_end = prose.span_in_prose(*span)
            return (span_start - start, span_end - start) if start <= span_start < span_end <= end else None

        kept = [_within_piece(label, label.moved(move)) for label in labels]
        yield Example(prose.text[start:end], [label for label in kept if "trigger" in label.slots], style)


def _within_piece(whole: Label, moved: Label) -> Label:
    """A triple that has lost a phrase to another piece says only that its trigger might be one."""
    is_complete = all(slot in moved.slots for slot in ("subject", "object") if whole.slots.get(slot))
    if is_complete or "trigger" not in moved.slots:
        return moved
    return Label({"trigger": moved.slots["trigger"]}, minor=True)
