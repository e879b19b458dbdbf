"""A language's catalogue: what the source says today, with the translations that have been made."""

import re
from collections.abc import Iterator
from pathlib import Path

import polib

from eventsite.web.translating import catalogue_of
from extraction.exploring.settings import described
from extraction.methods.news.types import TYPES
from extraction.methods.registry import METHODS
from translating import Message, python, templates

TERMS = Path(__file__).with_name("terms.txt")
VALUE = re.compile(r"%\(\w+\)s|\{\w+(?=(?::t)?\})")
# A translation goes into its page unescaped, so it may have these only as the English has them.
MARKUP = re.compile(r'<[^<>]*>|[<>"&]|%%')
# A translation has no use for an English plural's ending.
DISPENSABLE = {"{ending"}


def source_of(language: str) -> Path:
    return catalogue_of(language).with_suffix(".po")


def wanted() -> dict[Message, str]:
    """Every message, with the first file that has it."""
    found: dict[Message, str] = {}
    for message, file in (*templates.messages(), *python.messages(), *_terms()):
        found.setdefault(message, file)
    return found


def updated(language: str) -> polib.POFile:
    old = polib.pofile(str(source_of(language)))
    made = {Message(entry.msgid, entry.msgid_plural, entry.msgctxt): entry for entry in old}
    forms = int(re.findall(r"nplurals=(\d)", old.metadata["Plural-Forms"])[0])
    entries = []
    for message, file in wanted().items():
        entry = made.get(message) or _blank(message, forms)
        entry.occurrences = [(file, "")]
        entries.append(entry)
    new = polib.POFile(wrapwidth=0)
    new.header, new.metadata = old.header, old.metadata
    new.extend(sorted(entries, key=lambda entry: not entry.translated()))
    return new


def save(catalogue: polib.POFile, language: str) -> None:
    catalogue.save(str(source_of(language)))
    catalogue.save_as_mofile(str(catalogue_of(language)))


def faults(catalogue: polib.POFile) -> list[str]:
    return [f"{fault}: {entry.msgid}" for entry in catalogue if (fault := _fault(entry))]


def _fault(entry: polib.POEntry) -> str:
    if not entry.translated():
        return "Missing"
    english = entry.msgid_plural or entry.msgid
    values = set(VALUE.findall(english))
    for translation in entry.msgstr_plural.values() or [entry.msgstr]:
        if not values - DISPENSABLE <= set(VALUE.findall(translation)) <= values:
            return "Other placeholders"
        if not set(MARKUP.findall(translation)) <= set(MARKUP.findall(english)):
            return "Other markup"
    return ""


def _blank(message: Message, forms: int) -> polib.POEntry:
    plurals = dict.fromkeys(range(forms), "") if message.plural else {}
    return polib.POEntry(
        msgid=message.english, msgid_plural=message.plural, msgctxt=message.context, msgstr_plural=plurals
    )


def _terms() -> Iterator[tuple[Message, str]]:
    for line in TERMS.read_text(encoding="utf-8").splitlines():
        if line and not line.startswith("#"):
            yield Message(line), "translating/terms.txt"
    for method in METHODS:
        for name in described(method):
            yield Message(name.replace("_", " ")), "extraction/methods/registry.py"
    for name in TYPES:
        yield Message(name, context="event type"), "extraction/methods/news/types.py"
