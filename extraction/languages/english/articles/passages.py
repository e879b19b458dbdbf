"""An article made ready for the network: its words, their pieces, and the sentences to read."""

import itertools
import re
from collections.abc import Iterator

from extraction.languages.articles import NO_PHRASE, Article, Phrase, Span
from extraction.languages.english.articles.furniture import BLANK, stripped
from extraction.languages.english.articles.pieces import folded
from extraction.languages.english.articles.sentences import WORD, line_ends, sentences
from extraction.languages.network.sheaves import Sentence

SHORTEST_SENTENCE = 2  # Words.


class Passage:
    """Spans are in `folded`, which has a character for each word piece, unless they are said to be in the whole."""

    def __init__(self, article: Article) -> None:
        self.article = article
        self.text = stripped(article.text, article.title_length).text
        paragraphs = itertools.pairwise([0, *line_ends(self.text, article.title_length)])
        by_paragraph = [list(WORD.finditer(self.text, start, end)) for start, end in paragraphs]
        self.words: list[re.Match[str]] = list(itertools.chain.from_iterable(by_paragraph))
        pieces = [folded(word[0]) for word in self.words]
        self.folded = "".join(pieces)
        self.word_starts = list(itertools.accumulate(map(len, pieces), initial=0))
        self.word_at = [number for number, word in enumerate(pieces) for _ in word]
        self.sentences = list(self._distinct_sentences(by_paragraph))

    def span_in_whole(self, span: Span) -> Span:
        return self.words[self.word_at[span[0]]].start(), self.words[self.word_at[span[1] - 1]].end()

    def phrase(self, span: Span) -> Phrase:
        return self.phrase_in_whole(self.span_in_whole(span)) if span[0] < span[1] else NO_PHRASE

    def phrase_in_whole(self, span: Span) -> Phrase:
        return Phrase(" ".join(self.text[slice(*span)].replace(BLANK, "").split()), span)

    def _distinct_sentences(self, by_paragraph: list[list[re.Match[str]]]) -> Iterator[Sentence]:
        """Many articles say their headline again as their first line."""
        said = set()
        number = words_before = 0
        for paragraph, words in enumerate(by_paragraph):
            in_title = paragraph == 0 and self.article.title_length > 0
            for first, after_last in sentences(words):
                start, end = self.word_starts[words_before + first], self.word_starts[words_before + after_last]
                saying = tuple(word[0] for word in words[first:after_last] if word[0] != ".")
                if len(saying) >= SHORTEST_SENTENCE and saying not in said:
                    said.add(saying)
                    number += not in_title
                    yield Sentence((start, end), number)
            words_before += len(words)
