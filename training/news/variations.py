"""More examples from short, plain ones, by denying, planning, dating and placing them.

Real text has few denials, and a reader that misses one reports what never happened.
"""

import random
import re
import tomllib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from extraction.languages.articles import Span
from training.news.examples import Example, Label

LONGEST_PLAIN = 26
FULL_STOP = "。"
BLANK = re.compile(r"<(\w+)>")


def is_plain(example: Example) -> bool:
    """A subject, a trigger and perhaps an object, one after the other, and nothing else."""
    if len(example.labels) != 1 or len(example.text) > LONGEST_PLAIN:
        return False
    [label] = example.labels
    if label.minor or label.marks or not label.has_circumstances or {"date", "place"} & label.slots.keys():
        return False
    spans = [label.slots[slot][0] for slot in ("subject", "trigger", "object") if slot in label.slots]
    starts, ends = zip(*spans, strict=True)
    return starts == (0, *ends[:-1]) and not any(map(str.isalnum, example.text[ends[-1] :]))


def variations(examples: Sequence[Example], frames_file: Path, count: int, seed: int) -> Iterator[Example]:
    recipe = tomllib.loads(frames_file.read_text(encoding="utf-8"))
    frames = [(frame, marks) for marks, group in recipe["frames"].items() for frame in group]
    plain, pick = [example for example in examples if is_plain(example)], random.Random(seed)
    for _ in range(count):
        frame, marks = pick.choice(frames)
        fillers = {blank: pick.choice(words.split()) for blank, words in recipe["fillers"].items()}
        yield _framed(pick.choice(plain), frame, frozenset(marks.split()) - {"none"}, fillers)


def _framed(plain: Example, frame: str, marks: frozenset[str], fillers: dict[str, str]) -> Example:
    """<s> is the subject, and <v> the trigger with its object. A filler whose name ends in a slot's is that slot."""
    [label] = plain.labels
    subject_end = label.slots["subject"][0][1]
    predicate_end = label.slots.get("object", label.slots["trigger"])[0][1]
    fillers = fillers | {"s": plain.text[:subject_end], "v": plain.text[subject_end:predicate_end]}
    text, places = "", {}
    for number, piece in enumerate(BLANK.split(frame)):
        is_blank = number % 2 == 1
        if is_blank:
            places[piece] = len(text), len(text) + len(fillers[piece])
        text += fillers[piece] if is_blank else piece

    def move(span: Span) -> Span:
        shift = places["s"][0] if span[0] < subject_end else places["v"][0] - subject_end
        return span[0] + shift, span[1] + shift

    slots = label.moved(move).slots
    slots |= {slot: [span] for blank, span in places.items() for slot in ("date", "place") if blank.endswith(slot)}
    return Example(text, [Label(slots, marks, has_circumstances=True, has_names=label.has_names)])


def restopped(example: Example, pick: random.Random) -> Example:
    """A short sentence with or without its full stop, which must not change how it is read."""
    if len(example.text) > LONGEST_PLAIN or pick.random() < 0.5:
        return example
    if example.text.endswith(FULL_STOP):
        text = example.text.removesuffix(FULL_STOP)
        ends = (end for label in example.labels for spans in label.slots.values() for _, end in spans)
        return replace(example, text=text) if max(ends, default=0) <= len(text) else example
    return replace(example, text=example.text + FULL_STOP) if example.text[-1].isalnum() else example
