"""How far people who judged the same tuples agree."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction

from msgspec import Struct


class Agreement(Struct):
    tuples: int  # Judged by two people or more.
    raw: float | None  # The chance that two verdicts on one tuple are the same.
    kappa: float | None  # Fleiss's. None also where everybody always gave one answer: chance then explains it all.


def agreement(patterns: Mapping[tuple[str, ...], int]) -> Agreement:
    """`patterns` counts the tuples that were given each list of answers. The lists may differ in length."""
    tuples, agreeing = 0, Fraction()
    usage: dict[str, Fraction] = {}
    for answers, count in patterns.items():
        people = len(answers)
        if people < 2:
            continue
        tuples += count
        for answer, votes in Counter(answers).items():
            agreeing += Fraction(count * votes * (votes - 1), people * (people - 1))
            usage[answer] = usage.get(answer, Fraction()) + Fraction(count * votes, people)
    if not tuples:
        return Agreement(0, None, None)
    observed, expected = agreeing / tuples, sum((used / tuples) ** 2 for used in usage.values())
    return Agreement(tuples, float(observed), float((observed - expected) / (1 - expected)) if expected < 1 else None)
