"""Full sentences, denials, plans and wishes, made from the parts of labelled headlines, which have few of them."""

import functools
import random
import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from extraction.languages.articles import Span
from extraction.languages.english.articles.verbs import base_form
from extraction.languages.english.words.wordlist import wordlist
from training.news.examples import Example, Label

FILE = Path(__file__).with_name("labels") / "frames.toml"
BLANK = re.compile(r"<(\w+)>")
FORMS = ("base", "present", "past", "done", "ing")
DETERMINERS = ("", "a ", "the ", "its ")
LONGEST_PHRASE = 45


class Part(NamedTuple):
    text: str = ""
    name: Span | None = None  # Within it.


@functools.cache
def recipe() -> dict[str, Any]:
    return tomllib.loads(FILE.read_text(encoding="utf-8"))


def _commonest(*spellings: str) -> str:
    """Spelling is left to the word list. Empty if it has none of them."""
    best = max(spellings, key=wordlist().commonness)
    return best if wordlist().commonness(best) else ""


@functools.cache
def verb_forms(trigger: str) -> dict[str, str]:
    """The trigger with its first word in each of FORMS. Empty if that is no known verb."""
    verb, space, rest = trigger.lower().partition(" ")
    base = base_form(verb)
    if not base:
        return {}
    stems = (base, base.removesuffix("e"), base + base[-1], base.replace("ie", "y"), base.removesuffix("y") + "i")
    present = _commonest(base + "s", base + "es", stems[-1] + "es")
    regular, ing = (_commonest(*(stem + ending for stem in stems)) for ending in ("ed", "ing"))
    past, done = recipe()["irregular"].get(base, f"{regular} {regular}").split(" ")
    forms = (base, present, past, done, ing)
    return {name: form + space + rest for name, form in zip(FORMS, forms, strict=True)} if all(forms) else {}


def _part(text: str, label: Label, slot: str) -> Part:
    if slot not in label.slots:
        return Part()
    start, end = label.slots[slot][0]
    names = [(first - start, last - start) for first, last in label.slots.get(f"{slot}_name", [])]
    return Part(text[start:end], names[0] if names else None)


def _with_determiner(part: Part, determiner: str) -> Part:
    """Headlines leave them out."""
    if not part.text[:1].islower() or part.text.startswith(DETERMINERS[1:]):
        return part
    name = part.name and (part.name[0] + len(determiner), part.name[1] + len(determiner))
    return Part(determiner + part.text, name)


class Clause(NamedTuple):
    subject: Part
    forms: dict[str, str]
    object: Part


def clause_of(headline: str, label: Label) -> Clause | None:
    """None where a triple is passive, verbless or long."""
    subject, trigger, object_ = (_part(headline, label, slot) for slot in ("subject", "trigger", "object"))
    is_active = not trigger.text.split()[0].endswith("ed")
    if label.minor or max(len(subject.text), len(object_.text)) > LONGEST_PHRASE:
        return None
    return Clause(subject, forms, object_) if is_active and (forms := verb_forms(trigger.text)) else None


def framed(headlines: Sequence[Example], count: int, seed: int) -> Iterator[Example]:
    """Any subject goes with any predicate: the grammar is right, whatever the sense. Offsets are in the text."""
    clauses = [clause for one in headlines for label in one.labels if (clause := clause_of(one.text, label))]
    by_verb = defaultdict(list)
    for clause in clauses:
        by_verb[clause.forms["base"]].append(clause)
    verbs, pick = list(by_verb.values()), random.Random(seed)
    frames = [(frame, marks) for marks, group in recipe()["frames"].items() for frame in group]

    def mixed() -> Clause:
        """Half the time, a rare verb is as likely as a common one."""
        clause = pick.choice(pick.choice(verbs) if pick.random() < 0.5 else clauses)
        return clause._replace(subject=pick.choice(clauses).subject)

    for _ in range(count):
        yield in_frame(*pick.choice(frames), [mixed(), mixed()], pick)


def in_frame(frame: str, marks: str, clauses: Sequence[Clause], pick: random.Random) -> Example:
    parts = {blank: Part(pick.choice(words)) for blank, words in recipe()["fillers"].items()}
    for event, clause in zip(("", "2"), clauses, strict=False):
        parts |= {form + event: Part(word) for form, word in clause.forms.items()}
        parts["s" + event] = clause.subject
        parts["o" + event] = _with_determiner(clause.object, pick.choice(DETERMINERS) if frame.endswith(".") else "")
    return _filled(frame, parts, frozenset(marks.split()) - {"none"})


def _filled(frame: str, parts: dict[str, Part], marks: frozenset[str]) -> Example:
    text = ""
    first: dict[str, list[Span]] = {}
    second: dict[str, list[Span]] = {}
    for number, piece in enumerate(BLANK.split(frame)):
        part = parts[piece] if number % 2 else Part(piece)
        if number % 2 and part.text and (slot := _slot_of(piece.removesuffix("2"))):
            slots = second if piece.endswith("2") else first
            slots[slot] = [(len(text), len(text) + len(part.text))]
            if part.name:
                slots[f"{slot}_name"] = [(len(text) + part.name[0], len(text) + part.name[1])]
        text += part.text
    labels = [Label(first, marks, has_circumstances=True, has_names=True)]
    if second:
        shared = {} if "subject" in second else {slot: first[slot] for slot in first if slot.startswith("subject")}
        labels.append(Label(shared | second, has_circumstances=True, has_names=True))
    return Example(text, labels)


def _slot_of(blank: str) -> str:
    if blank in FORMS:
        return "trigger"
    circumstance = next((slot for slot in ("date", "place") if blank.endswith(slot)), "")
    return {"s": "subject", "pronoun": "subject", "o": "object"}.get(blank, circumstance)
