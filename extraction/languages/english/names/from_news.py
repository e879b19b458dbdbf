"""A dictionary of names gathered from news."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from corpora.lexicon import Term
from extraction.languages.english.names.candidates import UNLESS_UNLIKELY, Candidate, shown
from extraction.languages.english.names.dictionary import Name
from extraction.languages.english.names.gathering import gather, sought_phrases
from extraction.languages.english.names.tally import Tally, add_up, count_phrases
from extraction.languages.english.tagging.tagged import tag_texts, unpack_tagged

LINES = 5_000  # Tagged at once.
TALLIES = 20  # Kept apart before they are added up, which bounds the memory.


def terms_from_news(batches: Iterable[Sequence[str]]) -> list[Term]:
    """The names in the articles, the commonest first. Text that is not in English gives none."""
    tallies: list[Tally] = []
    for batch in batches:
        lines = list(dict.fromkeys(line for text in batch for line in text.splitlines() if line.strip()))
        tallies += [_count(lines[start : start + LINES]) for start in range(0, len(lines), LINES)]
        tallies = [add_up(tallies)] if len(tallies) > TALLIES else tallies
    if not tallies:
        return []
    tally = add_up(tallies)
    written = dict(zip(tally.phrases, tally.written, strict=True))
    aliases: dict[Name, list[str]] = defaultdict(list)
    for phrase, form in gather(tally, "both", []).items():
        if form.name and form.name.final().count:
            name = form.name.final()
            is_alias = (
                phrase != name.phrase
                and phrase in written
                and (len(phrase) > 2 or written[phrase].isupper())
                and (form.floor <= UNLESS_UNLIKELY or name.place >= 0)
            )
            aliases[name] += [shown(Candidate(phrase, written[phrase]))] if is_alias else []
    terms = [Term("names", name.text, name.type, tuple(sorted(forms)), name.count) for name, forms in aliases.items()]
    return sorted(terms, key=lambda term: (-term.count, term.text))


def _count(lines: list[str]) -> Tally:
    tagged = unpack_tagged(lines, tag_texts(lines))
    return count_phrases(lines, tagged, np.ones(len(lines), bool), sought_phrases([]))
