"""What any language gives the news method: the triples of an article's sentences, and its words."""

import datetime
from collections.abc import Callable, Collection, Iterator, Sequence
from typing import NamedTuple, Protocol

from msgspec import Struct

Span = tuple[int, int]  # Code points of the article's text.
NOWHERE: Span = (0, 0)

# As `Workspace.cached`: what a function makes of each text, computed once under one version.
Cache = Callable[[str, Sequence[str], Callable[[list[str]], list[bytes]]], list[bytes]]


class Article(NamedTuple):
    text: str  # The title, a line break and the body; just the body if there is no title.
    title_length: int = 0
    published: datetime.date | None = None


class Phrase(Struct, array_like=True, omit_defaults=True, frozen=True, gc=False):
    """`text` is as the article writes it, less any aside, wrap or space between words. It is empty for no phrase."""

    text: str = ""
    span: Span = NOWHERE


NO_PHRASE = Phrase()


class Triple(Struct, array_like=True, kw_only=True, gc=False):
    """One happening in one sentence. What a sentence only supposes or asks is no triple."""

    sentence: Span
    sentence_number: int  # 0 in the title, and from 1 in the body.
    subject: Phrase
    trigger: Phrase  # Its text is passive where the subject undergoes it.
    object: Phrase = NO_PHRASE
    subject_name: Phrase = NO_PHRASE  # The name within the phrase, without titles; none where it names nobody.
    object_name: Phrase = NO_PHRASE
    date: Phrase = NO_PHRASE  # The words that `day` was resolved from.
    day: datetime.date | None = None
    place: Phrase = NO_PHRASE
    negated: bool = False
    planned: bool = False  # Still to come, or only wished for or demanded.
    probability: float = 1.0  # That it is read rightly and is news. Triples of single words all have 1.
    tags: str = ""  # For triples of single words: the subject's and the object's parts of speech.


class Floors(NamedTuple):
    """The least probability of a triple that is given."""

    opening: float  # In the title and the first sentences, among which an article's main event is sought.
    later: float
    opening_sentences: int = 3


class VerbCounts(Struct):
    uses: dict[str, int]  # Of every word that might be a verb.
    known: list[str]  # Those that the language holds for verbs.
    verbal_uses: dict[str, int]  # How often each stands where only a verb would.


class ArticleReader(Protocol):
    """Reads under one run's segmenter and dictionaries. An article's triples depend on no other article.

    It obeys the trigger and segmentation dictionaries, and keeps listed names whole. Aliases and blocked phrases are
    left to the method. Triples come in the order of the text, and a sentence that is said twice is read once.
    """

    def reads(self, text: str) -> bool:
        """Whether a text is in this language."""

    def plain(self, text: str) -> str:
        """The text in the language's usual script, at the same offsets."""

    def words(self, text: str) -> list[str]:
        """The plain words of a text, without its punctuation."""

    def day(self, words: str, published: datetime.date | None, planned: bool = False) -> datetime.date | None:
        """The day that a time expression names."""

    def count_verbs(self, articles: Sequence[Article]) -> VerbCounts:
        """Slow, since it tags every word. It is needed only to choose triggers."""

    def phrase_triples(
        self, articles: Sequence[Article], floors: Floors, triggers: Collection[str] | None = None
    ) -> Iterator[list[Triple]]:
        """Each article's triples of whole phrases. `triggers` are the plain words allowed, if not every verb is."""

    def word_triples(self, articles: Sequence[Article], triggers: Collection[str]) -> Iterator[list[Triple]]:
        """Each article's candidates as the paper has them: a name, place or time word on each side of a trigger."""
