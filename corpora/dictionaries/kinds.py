"""What each kind of dictionary holds, and what makes an entry of it valid."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, cast

from corpora.lexicon import Term
from eventsite import limits
from eventsite.errors import Refusal

# Each type of name, with the other words that people and taggers have for it.
NAME_TYPES = {
    "place": "places location loc gpe geo city town region country ns 地名 地点",
    "person": "people persons per nr 人名 人物",
    "organisation": "organisations organization organizations org company group nt 机构 机构名 组织",
    "outlet": "outlets media 媒体",
    "other": "others misc entity nz 其他",
}
TYPE_BY_WORD = {word: name for name, words in NAME_TYPES.items() for word in [name, *words.split()]}
TAG = re.compile("[a-z]{0,8}")
INVISIBLE = re.compile("[\u200b\u2060\ufeff\u00ad]")


@dataclass(frozen=True)
class Kind:
    name: str
    label: str
    purpose: str
    text_label: str = "Word"
    type_label: str = ""  # Empty where entries have no type.
    aliases_label: str = ""
    for_posts: bool = False
    ignores_case: bool = False

    def identity(self, text: str) -> str:
        """Texts with one identity are one entry."""
        return text.lower() if self.ignores_case else text

    @property
    def columns(self) -> list[str]:
        return ["text", *["type"] * bool(self.type_label), *["aliases"] * bool(self.aliases_label)]


KINDS = {
    kind.name: kind
    for kind in [
        Kind(
            "names",
            "Names",
            "People, places and organisations, with the other ways of writing them.",
            "Name",
            "Type",
            "Aliases",
            for_posts=True,
            ignores_case=True,
        ),
        Kind("blocked", "Blocked words", "Words and names that never fill a slot of an event.", for_posts=True),
        Kind("triggers", "Triggers", "Words that signal an event, besides those that a run finds by itself."),
        Kind(
            "thesaurus",
            "Thesaurus",
            "Synonyms, by which the triggers are widened. A Tongyici Cilin file can be imported as it is.",
            aliases_label="Synonyms",
        ),
        Kind(
            "segmentation",
            "Segmentation",
            "Words that must be kept whole when Chinese is split into words.",
            type_label="Part of speech",
        ),
        Kind(
            "types",
            "Event types",
            "Types of your own, and cue words that give an event a type. A built-in type entered with no cue words is "
            "switched off.",
            "Event type",
            aliases_label="Cue words",
            ignores_case=True,
        ),
    ]
}


def tidy(text: str) -> str:
    """A word or name without stray spaces and invisible marks, which would keep it from ever matching."""
    tidied = " ".join(unicodedata.normalize("NFC", INVISIBLE.sub("", text)).split())
    if len(tidied) > limits.ENTRY_CHARACTERS:
        raise Refusal(f"“{tidied[:40]}…” is longer than the limit of {limits.ENTRY_CHARACTERS} characters.")
    return tidied


def checked(kind: Kind, text: str, type: str = "", aliases: Iterable[str] = ()) -> Term:
    """A person's entry, tidied."""
    text = tidy(text)
    if not text:
        raise Refusal(f"The {kind.text_label.lower()} is empty.")
    others = tuple(dict.fromkeys(alias for alias in map(tidy, aliases) if alias and alias != text))
    if others and not kind.aliases_label:
        raise Refusal(f"Entries of “{kind.label}” have no aliases.")
    if len(others) > limits.ENTRY_ALIASES:
        raise Refusal(f"“{text}” has more than the limit of {limits.ENTRY_ALIASES:,} aliases.")
    return Term(cast(Any, kind.name), text, _type(kind, type), others, edited=True)


def _type(kind: Kind, typed: str) -> str:
    given = unicodedata.normalize("NFKC", tidy(typed)).lower().strip(".-")
    if given and not kind.type_label:
        raise Refusal(f"Entries of “{kind.label}” have no type.")
    if given and kind.name == "names":
        if given not in TYPE_BY_WORD:
            raise Refusal(f"“{given}” is not a type of name. Use {', '.join(NAME_TYPES)}, or leave it empty.")
        return TYPE_BY_WORD[given]
    if not TAG.fullmatch(given):
        raise Refusal(f"“{given}” is not a part-of-speech tag. Use one of jieba's, such as n, nr, ns, nt or v.")
    return given
