"""Where the words of a corpus's dictionaries stand in a passage."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from corpora.lexicon import Term
from extraction.languages.articles import Span
from extraction.languages.english.articles.passages import Passage
from extraction.languages.english.articles.sentences import WORD
from extraction.languages.english.articles.verbs import verb_key

Key = tuple[str, ...]


class Listed(NamedTuple):
    span: Span
    kind: str


class ListedWords:
    """A trigger is found in any of its forms, and a name only with a capital: "apple" is not Apple."""

    def __init__(self, terms: Sequence[Term]) -> None:
        self.kinds: dict[Key, str] = {}
        for kind in ("names", "segmentation", "triggers"):  # A word in two dictionaries counts as in the later.
            for term in (term for term in terms if term.kind == kind):
                forms = (term.text, *term.aliases) if kind == "names" else (term.text,)
                self.kinds |= {_key(words): kind for form in forms if (words := WORD.findall(form))}
        self.longest: dict[str, int] = {}
        for key in self.kinds:
            self.longest[key[0]] = max(self.longest.get(key[0], 0), len(key))

    def find(self, passage: Passage) -> Iterator[Listed]:
        """The longest at each place, without overlaps."""
        words = [word[0] for word in passage.words] if self.kinds else []
        done = 0
        for first, word in enumerate(words):
            longest = self.longest.get(verb_key(word), 0) if first >= done else 0
            for end in range(min(first + longest, len(words)), first, -1):
                kind = self.kinds.get(_key(words[first:end]))
                if kind and not (kind == "names" and "".join(words[first:end]).islower()):
                    yield Listed((passage.word_starts[first], passage.word_starts[end]), kind)
                    done = end
                    break


def _key(words: list[str]) -> Key:
    return (verb_key(words[0]), *map(str.lower, words[1:]))
