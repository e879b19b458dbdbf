"""Showing in the visitor's language what Python has said in English.

Refusals, notes and stage names come from code that has no Django, and are stored and served by the API in English. So
they are translated as a page shows them, a sentence at a time. The catalogue has each sentence with a `{name}` for
each of its f-string's values, and a sentence that fits such a pattern gives its values to the translation. They go in
as they are, since most are people's own text. Where the translation says `{name:t}`, the value is translated too.
"""

import re
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import polib
from django.conf import settings
from django.utils.translation import get_language, gettext, to_locale

PLACEHOLDER = re.compile(r"\{(\w+)(:t)?\}")
BETWEEN_SENTENCES = re.compile(r"(?<=[.?])\s+")
NUMBERS = ("pk", "number")  # Placeholders that take digits alone, so that "Run {pk}" does not fit "Run it again".
LONGEST_MESSAGE = 5_000  # Anything longer is mostly somebody's input, and is shown as it is.
MOST_PIECES = 8  # That the full stops in a quoted text may cut one sentence into.
FRAME_LETTERS = 3  # A pattern with no more letters than this is a frame.
DEEPEST = 3  # Messages within messages.


class Pattern(NamedTuple):
    english: re.Pattern[str]
    translation: str
    is_frame: bool  # Like "{where}: {problem}" it would fit too much, so it holds only around what is known.


def translated(message: Any) -> Any:
    """`message` in the active language, as far as the catalogue knows it. Never give it people's own text alone."""
    if get_language() == settings.LANGUAGE_CODE or not message:
        return message
    text = str(message)
    return (len(text) <= LONGEST_MESSAGE and _message(text, DEEPEST)) or message


def catalogue_of(language: str) -> Path:
    return Path(settings.LOCALE_PATHS[0]) / to_locale(language) / "LC_MESSAGES" / "django.mo"


def _message(text: str, depth: int) -> str | None:
    """None if no sentence of it is known."""
    breaks = [found.span() for found in BETWEEN_SENTENCES.finditer(text)]
    starts = [0, *(after for _, after in breaks)]
    ends = [*(before for before, _ in breaks), len(text)]
    shown, first, any_known = [], 0, False
    while first < len(starts):
        for last in range(first, min(first + MOST_PIECES, len(ends))):
            if sentence := _sentence(text[starts[first] : ends[last]], depth):
                any_known = True
                break
        else:
            last, sentence = first, text[starts[first] : ends[first]] + " "
        shown.append(sentence)
        first = last + 1
    return "".join(shown).rstrip() if any_known else None


def _sentence(text: str, depth: int) -> str | None:
    for spelling in (text, text[:1].swapcase() + text[1:]):  # "entity" stands for "Entity" too.
        if (exact := gettext(spelling)) != spelling and not PLACEHOLDER.search(spelling):
            return exact
    for pattern in _patterns(get_language()) if depth else []:
        found = pattern.english.fullmatch(text)
        if found and (filled := _filled(pattern, found.groupdict(), depth - 1)):
            return filled
    return None


def _filled(pattern: Pattern, values: dict[str, str], depth: int) -> str | None:
    to_translate = [name for name, is_marked in PLACEHOLDER.findall(pattern.translation) if is_marked]
    inner = {name: _sentence(values[name], depth) for name in to_translate}
    if pattern.is_frame and not all(inner.values()):
        return None
    return PLACEHOLDER.sub(lambda place: inner.get(place[1]) or values[place[1]], pattern.translation)


@cache
def _patterns(language: str) -> list[Pattern]:
    """Those with the most words come first."""
    entries = [entry for entry in polib.mofile(str(catalogue_of(language))) if PLACEHOLDER.search(entry.msgid)]
    patterns = []
    for entry in sorted(entries, key=lambda entry: -len(PLACEHOLDER.sub("", entry.msgid))):
        letters = sum(map(str.isalpha, PLACEHOLDER.sub("", entry.msgid)))
        patterns.append(Pattern(_compiled(entry.msgid), entry.msgstr, letters <= FRAME_LETTERS))
    return patterns


def _compiled(english: str) -> re.Pattern[str]:
    """Each value ends where the words after it first appear, with no going back, so that no text can make it slow."""
    opening, *rest = re.split(r"\{(\w+)\}", english)
    names, words = rest[::2], rest[1::2]
    steps = [
        f"(?P<{name}>{'[0-9,]+' if name in NUMBERS else '.*?'}){re.escape(after)}"
        for name, after in zip(names, words, strict=True)
    ]
    settled = "".join(f"(?>{step})" for step in steps[:-1])
    return re.compile(re.escape(opening) + settled + steps[-1], re.DOTALL)
