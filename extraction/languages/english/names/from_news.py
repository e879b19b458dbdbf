"""A dictionary of names gathered from news."""

from collections.abc import Iterable, Sequence

import numpy as np

from corpora.lexicon import Term
from extraction.languages.english.names.candidates import UNLESS_UNLIKELY
from extraction.languages.english.names.counting import count_phrases
from extraction.languages.english.names.dictionary import Name
from extraction.languages.english.names.gathering import gather, sought_phrases
from extraction.languages.english.names.phrase_counts import PhraseCounts, add_up
from extraction.languages.english.names.writing import capitalised, is_well_written
from extraction.languages.english.tagging.tagged import tag_texts, unpack_tagged

LINES = 5_000  # Tagged at once.
PARTS = 20  # Counts that are kept apart before they are added up, which bounds the memory.


def terms_from_news(batches: Iterable[Sequence[str]]) -> list[Term]:
    """The names in the articles, the commonest first. Text that is not in English gives none."""
    parts: list[PhraseCounts] = []
    for batch in batches:
        lines = list(dict.fromkeys(line for text in batch for line in text.splitlines() if line.strip()))
        parts += [_count(lines[start : start + LINES]) for start in range(0, len(lines), LINES)]
        parts = [add_up(parts)] if len(parts) > PARTS else parts
    if not parts:
        return []
    counted = add_up(parts)
    written = dict(zip(counted.phrases, counted.written, strict=True))
    aliases: dict[Name, list[str]] = {}
    for phrase, form in gather(counted, "both", []).items():
        if form.name and form.name.final().count:
            name = form.name.final()
            forms = aliases.setdefault(name, [])
            if phrase != name.phrase and phrase in written:
                stands_alone = len(phrase) > 2 or written[phrase].isupper()
                if stands_alone and (form.floor <= UNLESS_UNLIKELY or name.place >= 0):
                    forms.append(written[phrase] if is_well_written(written[phrase]) else capitalised(phrase))
    terms = [Term("names", name.text, name.type, tuple(sorted(forms)), name.count) for name, forms in aliases.items()]
    return sorted(terms, key=lambda term: (-term.count, term.text))


def _count(lines: list[str]) -> PhraseCounts:
    tagged = unpack_tagged(lines, tag_texts(lines))
    return count_phrases(lines, tagged, np.ones(len(lines), bool), sought_phrases([]))
