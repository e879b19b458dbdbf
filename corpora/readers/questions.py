"""Refusals that an option answers. A failed job keeps only its message, so the message names the option."""

import re
from typing import NamedTuple

from eventsite.errors import Refusal

HOW_TO_ANSWER = re.compile(r" Answer with the option (\w+) \(--[\w-]+\)\.\Z")


class Question(NamedTuple):
    text: str
    option: str


def how_to_answer(option: str) -> str:
    return f"Answer with the option {option} (--{option.replace('_', '-')})."


def ask(text: str, option: str) -> Refusal:
    return Refusal(f"{text} {how_to_answer(option)}")


def question_in(message: str) -> Question | None:
    """What a refusal asks, for a page that has its own way to answer."""
    ending = HOW_TO_ANSWER.search(message)
    return Question(message[: ending.start()], ending[1]) if ending else None
