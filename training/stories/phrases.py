"""The two models that work on single phrases and triples: types, and references."""

import itertools
from collections.abc import Iterator

import numpy as np

from extraction.languages.articles import Article
from extraction.languages.clues import Mention
from extraction.methods.news.linear import Linear
from extraction.methods.news.reading import Desk
from extraction.methods.news.references import known_names, reference_options
from extraction.methods.news.types import NO_TYPE, Words, type_features
from training.stories.labels import FOLDER, rows_of, span_of, words_at
from training.stories.solving import Choice, fit_choices, fit_classes

TYPE_PENALTY, REFERENCE_PENALTY = 0.15, 1.5
TYPE_EMPHASES = {"trigger": 2.0, "object": 2.0, "alone": 2.0, "subject": 0.5}  # The penalty spares larger features.
INVENTED_SUBJECTS = ("王芳", "海川公司", "中国", "政府", "他", "云杉队", "北京市")
INVENTED_PER_WORD = 3.0  # A line of invented examples counts as this many for each of its triggers or objects.
LONGEST_ADDITION = 10  # Characters by which an organisation's full name may exceed the labelled part of it.

TypeExample = tuple[Words, str, float]  # With how much it counts.


def labelled_types(articles: dict[str, Article]) -> Iterator[TypeExample]:
    for row in rows_of("types.tsv"):
        text = articles[row["id"]].text
        subject, trigger, object_ = ("".join(words_at(text, row[slot])) for slot in ("subject", "trigger", "object"))
        yield (subject, trigger, object_), row["type"].replace("-", NO_TYPE), 1.0


def invented_types() -> Iterator[TypeExample]:
    for line in (FOLDER / "invented_types.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("#"):
            continue
        [type_], triggers, objects, *given = ([word.strip("-") for word in part.split()] for part in line.split("|"))
        subjects = given[0] if given else INVENTED_SUBJECTS
        if objects == [""]:
            triples = list(itertools.product(subjects, triggers, objects))
        else:
            pairs = itertools.product(triggers, objects)
            triples = [(subjects[number % len(subjects)], *pair) for number, pair in enumerate(pairs)]
        share = min(INVENTED_PER_WORD * max(len(triggers), len(objects)) / len(triples), 2.0)
        yield from ((words, type_, share) for words in triples)


def fit_types(desk: Desk, examples: list[TypeExample]) -> Linear:
    triples, types, shares = zip(*examples, strict=True)
    features = [type_features(desk.clues, *map(desk.reader.plain, words)) for words in triples]
    emphasised = [{name: value * _emphasis(name) for name, value in one.items()} for one in features]
    model = fit_classes(emphasised, types, shares, TYPE_PENALTY)
    model.weights[:-1] *= np.array([_emphasis(name) for name in model.features])[:, None]
    return model


def _emphasis(feature: str) -> float:
    return TYPE_EMPHASES.get(feature.partition(":")[0], 1.0)


def reference_choices(desk: Desk, articles: dict[str, Article]) -> list[tuple[str, list[Mention], Choice]]:
    """Each labelled reference that has names to choose from, with its article's text and those names."""
    rows = list(rows_of("references.tsv"))
    choices = []
    for row, triples in zip(rows, desk.triples([articles[row["id"]] for row in rows]), strict=True):
        text = desk.reader.plain(articles[row["id"]].text)
        start, end = span_of(row["reference"])
        kind = desk.clues.reference(text[start:end])
        if names := desk.clues.antecedents(text, start, end, known_names(triples)):
            wanted = words_at(text, row["names"])
            right = [any(_is_name(text[name.start : name.end], one, kind) for one in wanted) for name in names]
            options = reference_options(text, kind, start, names, triples)
            choices.append((text, names, (options, [*right, not any(right)])))
    return choices


def _is_name(found: str, wanted: str, kind: str) -> bool:
    """A person may go by one part of a foreign name, and a place or an organisation by a fuller one."""
    if kind == "person":
        return not set(_parts(found)).isdisjoint(_parts(wanted)) and len(found) <= len(wanted) + 5
    return wanted in found and len(found) <= len(wanted) + LONGEST_ADDITION


def _parts(name: str) -> list[str]:
    return name.replace("-", "·").split("·")


def fit_references(choices: list[tuple[str, list[Mention], Choice]]) -> Linear:
    return fit_choices([choice for _, _, choice in choices], REFERENCE_PENALTY)
