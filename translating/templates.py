"""What templates mark for translation, and the English that they and the scripts leave unmarked."""

import ast
import re
from collections.abc import Iterator
from html.parser import HTMLParser

from django.utils.translation import templatize

from translating import CHECKOUT, Message

STRING = r"""u?(?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")"""
CALL = re.compile(rf"\b(n?p?gettext|_)\(({STRING}(?:, {STRING})*)")
NOT_TEXT = re.compile(
    r"\{% (blocktranslate|comment|block section)\b.*?\{% end\w+ %\}|\{%.*?%\}|\{\{.*?\}\}|\{#.*?#\}", re.S
)
WORDS_IN_A_FILTER = re.compile(r"""\|(?:default|yesno):["']([A-Z][a-z].*?)["']""")
SENTENCE_IN_A_SCRIPT = re.compile(r"""["`]([A-Z][a-z]+(?:[ :…][^"`]*))["`]""")
# Names that are the same in every language.
NAMES = re.compile(r"Eventsite|CSV|Excel|JSON Lines|N-Triples|GeoJSON|Atom")


class Prose(HTMLParser):
    """The pieces of a page that are there to be read or heard, but for code and what says `translate="no"`."""

    SPOKEN = ("alt", "aria-label", "data-confirm", "data-label", "placeholder", "title")
    VERBATIM = ("code", "kbd", "pre", "script", "style", "textarea")

    def __init__(self, html: str) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self.skipping = ""
        self.feed(html)
        self.close()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.pieces += [value for name, value in attrs if name in self.SPOKEN and value]
        if not self.skipping and (tag in self.VERBATIM or ("translate", "no") in attrs):
            self.skipping = tag

    def handle_endtag(self, tag: str) -> None:
        if tag == self.skipping:
            self.skipping = ""

    def handle_data(self, data: str) -> None:
        if not self.skipping:
            self.pieces.append(data.strip())


def messages() -> Iterator[tuple[Message, str]]:
    """`templatize` is what Django's makemessages reads templates with."""
    for file, source in _sources("templates/**/*.html"):
        for function, arguments in CALL.findall(templatize(source)):
            strings = list(ast.literal_eval(f"[{arguments}]"))
            context = strings.pop(0) if "p" in function else None
            yield Message(strings[0], "".join(strings[1:]), context), file


def unmarked() -> list[str]:
    found = []
    for file, source in _sources("templates/**/*.html"):
        pieces = Prose(NOT_TEXT.sub("x", source)).pieces  # A letter, so that `<{% if … %}` is still a tag.
        english = [piece for piece in pieces if re.search("[A-Za-wyz]{2}", NAMES.sub("", piece))]
        found += [f"Unmarked in {file}: {text}" for text in english + WORDS_IN_A_FILTER.findall(source)]
    for file, source in _sources("*/static/**/*.js"):
        code = re.sub(r"// .*", "", source)
        found += [f"Unmarked in {file}: {text}" for text in SENTENCE_IN_A_SCRIPT.findall(code)]
    return found


def _sources(pattern: str) -> Iterator[tuple[str, str]]:
    for path in sorted(CHECKOUT.glob(pattern)):
        yield path.relative_to(CHECKOUT).as_posix(), path.read_text(encoding="utf-8")
