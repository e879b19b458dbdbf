"""Fits the English reader, in about ten minutes on one core with bfloat16.

    python -m training.news.english.fit DATA WORK

WORK keeps the teacher and what it has labelled. A step whose result is there is not done again.
"""

import argparse
from pathlib import Path

import torch

from extraction.languages.english.articles.pieces import MODEL, symbols
from extraction.languages.network.outputs import UNKNOWN
from training.news.batches import Alphabet
from training.news.distilling import distil, start_from_teacher
from training.news.english.sources import TEACHER, Sources
from training.news.examples import Example
from training.news.export import export
from training.news.heads import Heads
from training.news.labelling import label, quantise, read_labelled
from training.news.student import LEAST_USES, Student, common_pairs, student_alphabet
from training.news.teacher import Teacher, fit_teacher

TEACHER_LAYERS, TEACHER_PASSES, TEACHER_VARIATIONS = 6, 4, 500
STUDENT_PASSES, STUDENT_VARIATIONS = 7, 4000
SAMPLE_SENTENCES, SAMPLE_LENGTH = 400, 32


def taught_teacher(sources: Sources, path: Path) -> Teacher:
    teacher = Teacher(TEACHER, str)
    teacher.bert.encoder.layer = teacher.bert.encoder.layer[:TEACHER_LAYERS]
    teacher.alphabet = Alphabet({symbol: number for number, symbol in enumerate(symbols().values())}, UNKNOWN, str)
    if path.exists():
        teacher.load_state_dict(torch.load(path))
        return teacher.eval()
    fit_teacher(teacher, [sources.own + sources.variations(TEACHER_VARIATIONS, seed) for seed in range(TEACHER_PASSES)])
    _in_one_style(teacher.heads)
    torch.save(teacher.state_dict(), path)
    return teacher.float().eval()


def _in_one_style(heads: Heads) -> None:
    """English has only `news` labels, so the trigger output for the other style says what theirs does."""
    for parameter in heads.trigger.parameters():
        parameter.data[1:] = parameter.data[0]


def taught_student(sources: Sources, teacher: Teacher, folder: Path) -> Student:
    def labelled(seed: int) -> list[Example]:
        return sources.own + sources.variations(STUDENT_VARIATIONS, TEACHER_PASSES + seed)

    # Every piece has a place, so that one which these few days lack is still read by its likeness to others.
    alphabet = student_alphabet(["".join(symbols().values())] * LEAST_USES, str)
    soft = list(read_labelled(folder))
    student = Student(alphabet, common_pairs([sentence.text for sentence in soft], alphabet))
    start_from_teacher(student, teacher)
    distil(student, teacher.heads, soft, labelled, STUDENT_PASSES)
    _in_one_style(student.heads)
    return student


def ship(student: Student, sentences: list[str]) -> None:
    sample = [student.alphabet.encode(text) for text in sentences if len(text) <= SAMPLE_LENGTH][:SAMPLE_SENTENCES]
    export(student, student.alphabet.batch(sample).characters, MODEL)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("work", type=Path)
    arguments = parser.parse_args()
    torch.manual_seed(0)
    torch.set_num_threads(1)
    work, sources = arguments.work, Sources(arguments.data)
    work.mkdir(exist_ok=True)
    teacher = taught_teacher(sources, work / "teacher.pt")
    sentences = sources.unlabelled(seed=0)
    if not (work / "teacher.onnx").exists():
        quantise(teacher, work / "teacher.onnx")
    label(teacher, work / "teacher.onnx", sentences, work / "labelled")
    ship(taught_student(sources, teacher, work / "labelled"), sentences)


if __name__ == "__main__":
    main()
