"""Score the shipped tagger on tweets that it was not fitted on: `python -m benchmarks.tagger DATA_FOLDER`."""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np

from extraction.languages.english.tagging.tagger import NAME_LABELS, Kind, Part, Span, name_spans, tag
from training.english.labelled import SETS, Example, has_parts, read_set, token_labels


def accuracy_of_parts(examples: list[Example]) -> float:
    tokens, labels = token_labels(examples)
    return float(np.mean(tag(tokens).part == [Part[label] for label in labels]))


def f1_of_names(examples: list[Example]) -> float:
    """A name is right only with its exact span and type."""
    tokens, labels = token_labels(examples)
    tags, numbers = tag(tokens), np.array([NAME_LABELS.index(label) for label in labels])
    unlabelled_kinds = {Kind.OTHER} if examples[0].source == "names-btc" else set()

    def names(span: np.ndarray, kind: np.ndarray) -> set[tuple[int, int, int]]:
        spans = zip(*name_spans(span), strict=True)
        return {(start, end, kind[end - 1]) for start, end in spans if kind[end - 1] not in unlabelled_kinds}

    true_spans = np.select([numbers == 0, numbers <= len(Kind)], [Span.OUTSIDE, Span.BEGIN], Span.INSIDE)
    found, wanted = names(tags.span, tags.kind), names(true_spans, (numbers - 1) % len(Kind))
    return 2 * len(found & wanted) / (len(found) + len(wanted))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    folder = parser.parse_args().data
    print("| Set | Texts | Measure | As written | In lower case |\n|---|---|---|---|---|")
    for source in SETS:
        examples = [example for example in read_set(folder, source) if example.held_out]
        lowered = [replace(example, text=example.text.replace("İ", "I").lower()) for example in examples]
        measure, score = ("Accuracy", accuracy_of_parts) if has_parts(source) else ("F1", f1_of_names)
        print(f"| {source} | {len(examples):,} | {measure} | {score(examples):.3f} | {score(lowered):.3f} |")


if __name__ == "__main__":
    main()
