"""Examples for the two models that work on single phrases and triples: types, and references."""

import itertools
import re
from collections.abc import Iterable, Iterator

from extraction.languages.articles import Article
from extraction.methods.news.reading import Desk
from extraction.methods.news.references import known_names, reference_options
from extraction.methods.news.types import NO_TYPE, Words
from training.news.english.frames import verb_forms
from training.stories.english.labels import FOLDER, Headline, slot_text
from training.stories.phrases import TypeExample
from training.stories.solving import Choice

INVENTED_SUBJECTS = ("Ruiz", "Lumio", "France", "the government", "he", "police", "Norland Foods")
INVENTED_PER_WORD = 3.0  # A line of invented examples counts as this many for each of its triggers or objects.
MOST_SHARE, SUBJECT_EMPHASIS = 2.0, 4.0  # Where a line gives subjects, they decide, and their feature is a weak one.
MARKED_REFERENCE = re.compile(r"\{(.+?)\}")


def _lines(name: str) -> list[str]:
    return [line for line in (FOLDER / name).read_text(encoding="utf-8").splitlines() if not line.startswith("#")]


def _inflected(words: Words, type_: str, share: float) -> Iterator[TypeExample]:
    """The model knows a trigger only as it is written, so it is shown each form. A passive has its own."""
    subject, trigger, object_ = words
    is_passive = trigger.split()[0].endswith("ed")
    forms = [f"{be} {trigger}" for be in ("was", "were", "be")] if is_passive else verb_forms(trigger).values()
    triggers = dict.fromkeys([trigger, *forms])
    yield from (((subject, one, object_), type_, share * 2 / (len(triggers) + 1)) for one in triggers)


def labelled_types(headlines: Iterable[Headline]) -> Iterator[tuple[Words, str]]:
    for article, triples, row in headlines:
        if triples and row["type"]:
            subject, trigger, object_ = (
                slot_text(article.text, triples[0], s) for s in ("subject", "trigger", "object")
            )
            yield (subject, trigger.lower(), object_), row["type"].replace("-", NO_TYPE)


def type_examples(headlines: Iterable[Headline]) -> Iterator[TypeExample]:
    for words, type_ in labelled_types(headlines):
        yield from _inflected(words, type_, 1.0)
    for line in _lines("invented_types.txt"):
        [type_], triggers, objects, *given = (
            [word.strip(" -") for word in part.split(",")] for part in line.split("|")
        )
        if given:
            triples = list(itertools.product(given[0], triggers, objects))
        else:
            subjects = itertools.cycle(INVENTED_SUBJECTS)
            triples = [(next(subjects), *pair) for pair in itertools.product(triggers, objects)]
        share = min(INVENTED_PER_WORD * max(len(triggers), len(objects)) / len(triples), MOST_SHARE)
        for words in triples:
            yield from _inflected(words, type_, share * (SUBJECT_EMPHASIS if given else 1))


def reference_choices(desk: Desk) -> Iterator[Choice]:
    for line in _lines("invented_references.txt"):
        marked, _, wanted = line.partition(" = ")
        reference = MARKED_REFERENCE.search(marked)
        assert reference
        text, start, end = MARKED_REFERENCE.sub(r"\1", marked), reference.start(), reference.end() - 2
        [triples] = desk.triples([Article(text)])
        if names := desk.clues.antecedents(text, start, end, known_names(triples)):
            right = [text[name.start : name.end].endswith(wanted) for name in names]
            yield (
                reference_options(text, desk.clues.reference(reference[1]), start, names, triples),
                [*right, not any(right)],
            )
