"""Fit the shipped taggers, and score them on tweets that they were not fitted on.

python -m training.english.taggers DATA_FOLDER [--fit]
"""

import argparse
import gzip
import json
import re
import tempfile
import zlib
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
import pycrfsuite

from extraction.languages.english.tagging import clues
from extraction.languages.english.tagging.tagger import FILE, LABELS, NAME_LABELS, Kind, Part, Span, name_spans, taggers
from extraction.languages.english.words.tokens import Shape, Tokens, tokenise
from extraction.pipeline.arrays import shifted

NAME_SETS, PART_SETS = ["names-btc", "names-wnut17", "names-tweebank"], ["pos-ark", "pos-tweebank"]
TAGS = {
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
OURS = {theirs: ours for ours, tags in TAGS.items() for theirs in tags.split()}
CLITIC = re.compile(r"(?i)n['’]t|['’](s|m|d|re|ve|ll)")


@dataclass
class Example:
    source: str
    text: str
    labels: list[str]  # One for each character, so that any tokeniser can be held against them.
    held_out: bool


def read(folder: Path, source: str) -> Iterator[Example]:
    with gzip.open(folder / "language" / f"{source}.jsonl.gz", "rt", encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            text, labels = "", []
            for token, tag in zip(row["tokens"], row["tags"], strict=True):
                gap = "" if not text or text[-2:].strip() in ("@", "#") or CLITIC.fullmatch(token) else " "
                piece = gap + re.sub(r"^URL\d+$", "http://link", token)
                text += piece
                labels += [our_label(source, tag)] * len(piece)
            # The Broad Twitter Corpus comes in no parts, so a tenth is set aside by its text.
            tenth = source == "names-btc" and zlib.crc32(text.encode()) % 10 == 0
            yield Example(source, text, labels, tenth or bool(re.search(r"dev|test", row["id"])))


def our_label(source: str, tag: str) -> str:
    if source in PART_SETS:
        return "OTHER" if (source, tag) == ("pos-tweebank", "X") else OURS.get(tag, "OTHER")
    return tag if tag == "O" else tag[:2] + OURS.get(tag[2:], "OTHER")


def recased(examples: list[Example], change: Callable[[str], str]) -> list[Example]:
    changed = [replace(example, text=change(example.text)) for example in examples]
    return [example for example in changed if len(example.text) == len(example.labels)]


def headline(text: str) -> str:
    return re.sub(r"(?<!\S)(?!http)[a-z](?=\w\w)", lambda letter: letter.group().upper(), text)


def labelled(examples: list[Example]) -> tuple[Tokens, list[str]]:
    """Our tokens, with their labels. Handles are never names: the sets disagree about them."""
    tokens, labels = tokenise([example.text for example in examples]), []
    for example, first, last in zip(examples, tokens.offsets, tokens.offsets[1:], strict=False):
        previous = "O"
        for token in range(first, last):
            start = tokens.start[token]
            label = example.labels[start]
            if tokens.shape[token] >= Shape.LINK:
                label = "OTHER" if example.source in PART_SETS else "O"
            elif label[1:2] == "-":
                joined = token > first and " " not in example.text[tokens.start[token - 1] : start]
                label = ("I" if previous[2:] == label[2:] and (joined or label[0] == "I") else "B") + label[1:]
            labels.append(previous := label)
    return tokens, labels


def sequences(examples: list[Example]) -> Iterator[tuple[list[list[str]], list[str]]]:
    tokens, labels = labelled(examples)
    (words, word), look = clues.seen_words(tokens), clues.looks(tokens)
    seen = {0: clues.WORD_CLUES, 1: clues.NEAR_CLUES, 2: clues.FAR_CLUES}
    of_word = cache(lambda n, by: [f"{by}|{clue}" for clue in clues.word_clues(words[n])[: seen[abs(by)]]])
    of_look = cache(lambda n, by: [f"{by}|{clue}" for clue in clues.look_clues(n)] if n >= 0 and abs(by) < 2 else [])
    near = {by: (shifted(word, tokens.offsets, by, -1), shifted(look, tokens.offsets, by, -1)) for by in clues.REACH}
    for example, first, last in zip(examples, tokens.offsets, tokens.offsets[1:], strict=False):
        # This set labels no products or works. A clue of its own keeps that habit out of the shipped weights.
        habit = ["habit"] if example.source == "names-btc" else []
        items = [
            habit + [clue for by, (w, x) in near.items() for clue in of_word(w[i], by) + of_look(x[i], by)]
            for i in range(first, last)
        ]
        yield items, labels[first:last]


def fit_one(examples: list[Example]) -> tuple[dict, dict]:
    """State and transition weights. Tweets are also seen in lower case, and some as headlines."""
    fitting = [example for example in examples if not example.held_out]
    trainer = pycrfsuite.Trainer(verbose=False)
    for items, labels in sequences(fitting + recased(fitting, str.lower) + recased(fitting[::4], headline)):
        if items:
            trainer.append(items, labels)
    trainer.set_params({"c1": 0.4, "c2": 4.0, "max_iterations": 90, "feature.possible_transitions": True})
    with tempfile.TemporaryDirectory() as folder:
        trainer.train(f"{folder}/model")
        tagger = pycrfsuite.Tagger()
        tagger.open(f"{folder}/model")
        model = tagger.info()
    return model.state_features, model.transitions


def fit(sets: dict[str, list[Example]]) -> None:
    rows: dict[str, int] = {}
    weights, transitions = {}, np.zeros((len(LABELS), len(LABELS)), np.float32)
    for sources in (PART_SETS, NAME_SETS):
        states, moves = fit_one([example for source in sources for example in sets[source]])
        for (before, after), weight in moves.items():
            transitions[LABELS.index(before), LABELS.index(after)] = weight
        for (attribute, label), weight in states.items():
            by, _, clue = attribute.partition("|")
            if clue and abs(weight) >= 0.01:
                cell = rows.setdefault(clue, len(rows)) * len(clues.REACH) + clues.REACH.index(int(by))
                weights[cell * len(LABELS) + LABELS.index(label)] = weight
    np.savez_compressed(
        FILE,
        clues=np.frombuffer("\n".join(rows).encode(), np.uint8),
        places=np.array(list(weights), np.int32),
        weights=np.array(list(weights.values()), np.float16),
        transitions=transitions,
    )


def score_parts(examples: list[Example]) -> str:
    tokens, labels = labelled(examples)
    found, wanted = taggers().tag(tokens).part, np.array([Part[label] for label in labels])
    words = (tokens.shape < Shape.MARK) & (tokens.hashtag == 0)
    return f"accuracy {np.mean(found == wanted):.3f}, on words alone {np.mean((found == wanted)[words]):.3f}"


def score_names(examples: list[Example]) -> str:
    tokens, labels = labelled(examples)
    tags, numbers = taggers().tag(tokens), np.array([NAME_LABELS.index(label) for label in labels])

    def names(span: np.ndarray, kind: np.ndarray) -> set[tuple[int, ...]]:
        found = {(start, end, kind[end - 1]) for start, end in zip(*name_spans(span), strict=True)}
        return {name for name in found if name[2] != Kind.OTHER or examples[0].source != "names-btc"}

    def f1(found: set, wanted: set) -> float:
        return 2 * len(found & wanted) / (len(found) + len(wanted))

    spans = np.select([numbers == 0, numbers <= len(Kind)], [Span.OUTSIDE, Span.BEGIN], Span.INSIDE)
    found, wanted = names(tags.span, tags.kind), names(spans, (numbers - 1) % len(Kind))
    return f"F1 {f1(found, wanted):.3f}, types apart {f1({n[:2] for n in found}, {n[:2] for n in wanted}):.3f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--fit", action="store_true", help="fit the taggers again and replace the shipped ones")
    arguments = parser.parse_args()
    sets = {source: list(read(arguments.data, source)) for source in PART_SETS + NAME_SETS}
    if arguments.fit:
        fit(sets)
    for source, examples in sets.items():
        held_out = [example for example in examples if example.held_out]
        score = score_parts if source in PART_SETS else score_names
        print(f"{source} ({len(held_out)}): {score(held_out)}; lower case: {score(recased(held_out, str.lower))}")


if __name__ == "__main__":
    main()
