"""All that is read from a shard's posts before the corpus as a whole is known."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct, structs

from corpora.lexicon import Term
from extraction.languages.chinese.characters import folded
from extraction.languages.chinese.listed import Listed, ListedWords
from extraction.languages.chinese.posts import model
from extraction.languages.chinese.posts.days import stated_days
from extraction.languages.chinese.posts.layout import Layout, lay_out
from extraction.languages.chinese.posts.words import Part, Tokens, all_folded, joined, segment
from extraction.pipeline.arrays import owners, ranges
from extraction.pipeline.documents import Documents


class Reading(Struct):
    ids: np.ndarray
    times: np.ndarray
    groups: np.ndarray
    traits: np.ndarray
    reporting: np.ndarray
    statements: np.ndarray
    days: np.ndarray  # A row for each day that is stated: post, start, end, days since 1970.
    tokens: Tokens
    chance: np.ndarray  # For each token, that it is in a name.
    in_hashtag: np.ndarray
    in_date: np.ndarray


def read(documents: Documents, terms: Sequence[Term]) -> Reading:
    """The Chinese posts."""
    laid_out = dict(enumerate(map(lay_out, all_folded(documents.texts))))
    layouts = {row: layout for row, layout in laid_out.items() if layout}
    rows, posts = list(layouts), list(layouts.values())
    written, post_starts = joined([documents.texts[row] for row in rows])
    said, _ = joined([post.said for post in posts])
    listed = list(_listed_words(terms).find(folded(said)))
    tokens = segment(written, said, post_starts, listed)

    times = documents.times[rows]
    days = stated_days([post.said for post in posts], times)
    days = days[~_covered(len(said), _spans_of(listed))[post_starts[days[:, 0]] + days[:, 1]]]  # 明日之子 is a name.
    positions = post_starts[owners(tokens.offsets)] + tokens.start
    in_date = _covered(len(said), post_starts[days[:, :1]] + days[:, 1:3])[positions]
    in_hashtag = _covered(len(said), _hashtags(posts, post_starts))[positions]

    clues = model.word_clues(tokens)
    return Reading(
        ids=np.array(documents.ids, np.int64)[rows],
        times=times,
        groups=np.array([post.group for post in posts], np.uint64),
        traits=np.array([post.traits for post in posts], np.uint8),
        reporting=model.reporting(tokens, clues, ~tokens.among(model.BREAKS)),
        statements=np.array([post.statement for post in posts], np.int32).reshape(-1, 2),
        days=days,
        tokens=tokens,
        chance=model.name_chances(tokens, clues) * (tokens.parts != Part.MARK),
        in_hashtag=in_hashtag,
        in_date=in_date,
    )


def _listed_words(terms: Sequence[Term]) -> ListedWords:
    """A blocked phrase is kept whole as a name is, or its parts would fill slots."""
    as_names = [structs.replace(term, kind="names") if term.kind == "blocked" else term for term in terms]
    return ListedWords([term for term in as_names if term.kind != "triggers"])


def _spans_of(listed: list[Listed]) -> np.ndarray:
    return np.array([(word.start, word.end) for word in listed], np.int64).reshape(-1, 2)


def _hashtags(posts: list[Layout], post_starts: np.ndarray) -> np.ndarray:
    shifted = zip(posts, post_starts.tolist(), strict=False)
    spans = [(shift + start, shift + end) for post, shift in shifted for start, end in post.hashtags]
    return np.array(spans, np.int64).reshape(-1, 2)


def _covered(length: int, spans: np.ndarray) -> np.ndarray:
    covered = np.zeros(length, bool)
    covered[ranges(spans[:, 0], spans[:, 1] - spans[:, 0])] = True
    return covered
