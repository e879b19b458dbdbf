"""The public sets of tagged tweets, in our tokens and labels."""

import gzip
import json
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from extraction.languages.english.words.tokens import Shape, Tokens, tokenise

# Tweebank's licence is non-commercial, so it is measured on and never fitted on.
FITTED_SETS = ["names-btc", "names-wnut17", "pos-ark"]
SETS = [*FITTED_SETS, "names-tweebank", "pos-tweebank"]
THEIR_TAGS = {
    "PERSON": "PER person",
    "ORGANISATION": "ORG group corporation",
    "PLACE": "LOC location",
    "NOUN": "N S NOUN",
    "PROPER": "^ Z M PROPN",
    "VERB": "V VERB AUX",
    "ADJECTIVE": "A ADJ",
    "ADVERB": "R ADV",
    "PRONOUN": "O L PRON",
    "DETERMINER": "D X DET",
    "PREPOSITION": "P T ADP SCONJ PART",
}
OUR_TAGS = {theirs: ours for ours, tags in THEIR_TAGS.items() for theirs in tags.split()}
CLITIC = re.compile(r"(?i)n['’]t|['’](s|m|d|re|ve|ll)")


@dataclass
class Example:
    source: str
    text: str
    labels: list[str]  # One for each character, so that any tokeniser can be held against them.
    held_out: bool


def has_parts(source: str) -> bool:
    """Whether the set labels parts of speech. The others label names."""
    return source.startswith("pos-")


def read_set(folder: Path, source: str) -> Iterator[Example]:
    with gzip.open(folder / "language" / f"{source}.jsonl.gz", "rt", encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            text, labels = "", []
            for token, tag in zip(row["tokens"], row["tags"], strict=True):
                attached = not text or text[-2:].strip() in ("@", "#") or CLITIC.fullmatch(token)
                piece = ("" if attached else " ") + re.sub(r"^URL\d+$", "http://link", token)
                text += piece
                labels += [_our_label(source, tag)] * len(piece)
            # The Broad Twitter Corpus comes in no parts, so a tenth is set aside by its text.
            tenth = source == "names-btc" and zlib.crc32(text.encode()) % 10 == 0
            yield Example(source, text, labels, tenth or bool(re.search(r"dev|test", row["id"])))


def _our_label(source: str, tag: str) -> str:
    if has_parts(source):
        return "OTHER" if (source, tag) == ("pos-tweebank", "X") else OUR_TAGS.get(tag, "OTHER")
    return tag if tag == "O" else tag[:2] + OUR_TAGS.get(tag[2:], "OTHER")


def token_labels(examples: list[Example]) -> tuple[Tokens, list[str]]:
    """Our tokens, with their labels. Handles are never names: the sets disagree about them."""
    tokens, labels = tokenise([example.text for example in examples]), []
    for example, (first, last) in zip(examples, pairwise(tokens.offsets), strict=True):
        previous = "O"
        for token in range(first, last):
            start = tokens.start[token]
            label = example.labels[start]
            if tokens.shape[token] >= Shape.LINK:
                label = "OTHER" if has_parts(example.source) else "O"
            elif label[1:2] == "-":
                same_word = token > first and " " not in example.text[tokens.start[token - 1] : start]
                goes_on = previous[2:] == label[2:] and (same_word or label[0] == "I")
                label = ("I" if goes_on else "B") + label[1:]
            labels.append(label)
            previous = label
    return tokens, labels
