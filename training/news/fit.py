"""Fits the Chinese reader, in about three hours on one core with bfloat16.

    python -m training.news.fit DATA WORK

WORK keeps the teacher and what it has labelled. A step whose result is there is not done again.
"""

import argparse
import gzip
import random
from collections import Counter
from pathlib import Path

import torch

from extraction.languages.articles import Article, Floors
from extraction.languages.chinese.articles import MODEL, ChineseArticles
from extraction.languages.chinese.tagging import VERBS_FILE
from extraction.languages.network.running import Network
from training.news.chinese.sources import Sources
from training.news.choosing import most_telling
from training.news.distilling import distil, start_from_teacher
from training.news.examples import Example
from training.news.export import export
from training.news.labelling import label, quantise, read_labelled
from training.news.student import Student, common_pairs, student_alphabet
from training.news.teacher import Teacher, fit_teacher
from training.news.variations import restopped

DRAWN_SENTENCES, CHOSEN_SENTENCES = 100_000, 160_000  # Labelled at random, and then by what an early student finds.
LATER_SHARE = 0.6  # Of the sentences after articles' openings, those that the choice is made among.
EARLY_PASSES, PASSES = 3, 8
# Verbs that are true but no news are taught as a little likely, which leaves middling probabilities too high.
TRIGGER_POWER = 1.35  # Chosen on the tuning parts, at the default threshold.
SAMPLE_SENTENCES, SAMPLE_LENGTH = 400, 48
VERB_SENTENCES, LEAST_VERB_USES = 100_000, 3


def taught_teacher(sources: Sources, path: Path) -> Teacher:
    teacher = Teacher(sources.teacher, sources.fold)
    if path.exists():
        teacher.load_state_dict(torch.load(path))
        return teacher.eval()
    examples = sources.labelled(variation_count=3500, seed=0)
    in_full = examples["openings"] + examples["kinds"] + examples["invented"] + examples["four"]
    # The labels that the reader is meant to follow come last.
    first_pass = examples["open"] + examples["triples"] + examples["four"]
    fit_teacher(teacher, [first_pass, first_pass + in_full, in_full + examples["open"] + examples["variations"]])
    torch.save(teacher.state_dict(), path)
    return teacher.eval()


def new_student(sources: Sources, teacher: Teacher, sentences: list[str]) -> Student:
    alphabet = student_alphabet(sentences, sources.fold)
    student = Student(alphabet, common_pairs(sentences, alphabet))
    start_from_teacher(student, teacher)
    return student


def teach(student: Student, sources: Sources, teacher: Teacher, folder: Path, passes: int) -> None:
    def labelled(seed: int) -> list[Example]:
        by_source = [sources.patterned(7000, seed), *sources.labelled(variation_count=6000, seed=seed).values()]
        pick = random.Random(seed)
        return [restopped(example, pick) for examples in by_source for example in examples]

    distil(student.requires_grad_(), teacher.heads, list(read_labelled(folder)), labelled, passes)


def ship(student: Student, sentences: list[str], folder: Path) -> None:
    sample = [student.alphabet.encode(text) for text in sentences if len(text) <= SAMPLE_LENGTH][:SAMPLE_SENTENCES]
    export(student, student.alphabet.batch(sample).characters, folder, TRIGGER_POWER)


def write_verbs(sentences: list[str]) -> None:
    """The words that the student takes for triggers. jieba tags many of them as nouns."""
    articles = [Article(sentence) for sentence in sentences[:VERB_SENTENCES]]
    read = ChineseArticles().phrase_triples(articles, Floors(0.2, 0.2))
    uses = Counter(triple.trigger.text.removeprefix("被") for triples in read for triple in triples)
    verbs = sorted(
        verb for verb, count in uses.items() if count >= LEAST_VERB_USES and len(verb) == 2 and verb.isalpha()
    )
    VERBS_FILE.write_bytes(gzip.compress("\n".join(verbs).encode(), mtime=0))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    arguments = parser.parse_args()
    torch.manual_seed(0)
    work, sources = arguments.work, Sources(arguments.data)
    work.mkdir(exist_ok=True)
    teacher = taught_teacher(sources, work / "teacher.pt")
    sentences = sources.unlabelled(seed=0)
    quantised, labelled = work / "teacher.onnx", work / "labelled"
    quantise(teacher, quantised)

    drawn = sentences[:DRAWN_SENTENCES]
    label(teacher, quantised, drawn, labelled)
    student = new_student(sources, teacher, sentences)
    teach(student, sources, teacher, labelled, EARLY_PASSES)
    ship(student, sentences, work / "early")

    others = sorted(set(sources.unlabelled(seed=0, later_share=LATER_SHARE)) - set(drawn))
    chosen = most_telling(Network(work / "early"), others, set(sentences), sources.fold)[:CHOSEN_SENTENCES]
    label(teacher, quantised, drawn + chosen, labelled)
    teach(student, sources, teacher, labelled, PASSES)
    ship(student, sentences, MODEL)
    write_verbs(sentences)


if __name__ == "__main__":
    main()
