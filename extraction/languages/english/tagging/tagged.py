"""Texts as tagged tokens, and the bytes in which a text's are cached. Nothing here depends on the other texts."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from msgspec import Struct

from extraction.languages.english.tagging.tagger import Kind, Part, Span, Tags, tag
from extraction.languages.english.words.language import in_english
from extraction.languages.english.words.spelling import word_key
from extraction.languages.english.words.tokens import Hashtag, Shape, Tokens, tokenise, word_of
from extraction.pipeline.arrays import offsets_of, owners

RECORD = np.dtype([("key", "<u8"), ("start", "<u4"), ("length", "u1"), ("chance", "u1"), ("labels", "<u2")])
LABELS = (len(Shape), len(Hashtag), len(Part), len(Span), len(Kind))


class Tagged(Struct):
    tokens: Tokens
    tags: Tags
    keys: np.ndarray  # Beside `tokens.words`.


def tag_texts(texts: list[str]) -> list[bytes]:
    """Each text's tokens as records. One that is not in English has none."""
    tokens = tokenise(texts)
    tokens = tokens.of_texts(in_english(tokens))
    tags = tag(tokens)
    records = np.empty(len(tokens.word), RECORD)
    records["key"] = np.fromiter(map(word_key, tokens.words), np.uint64, len(tokens.words))[tokens.word]
    records["start"], records["length"], records["chance"] = tokens.start, tokens.length, tags.chance
    records["labels"] = np.ravel_multi_index((tokens.shape, tokens.hashtag, tags.part, tags.span, tags.kind), LABELS)
    data = records.tobytes()
    return [data[start:end] for start, end in pairwise((tokens.offsets * RECORD.itemsize).tolist())]


def unpack_tagged(texts: Sequence[str], packed: Sequence[bytes]) -> Tagged:
    records = np.frombuffer(b"".join(packed), RECORD)
    offsets = offsets_of(np.fromiter(map(len, packed), np.int64, len(packed)) // RECORD.itemsize)
    starts, lengths = records["start"].astype(np.int32), records["length"].copy()
    keys, word = np.unique(records["key"], return_inverse=True)
    # The records hold no words: each is read again from one place where it stands.
    example = np.empty(len(keys), np.int64)
    example[word] = np.arange(len(word))
    spans = zip(owners(offsets)[example].tolist(), starts[example].tolist(), lengths[example].tolist(), strict=True)
    words = [word_of(texts[text][start : start + length]) for text, start, length in spans]
    labels = np.indices(LABELS, np.uint8).reshape(len(LABELS), -1)
    shape, hashtag, part, span, kind = labels.take(records["labels"], axis=1)
    tokens = Tokens(offsets, words, word.astype(np.int32), starts, lengths, shape, hashtag)
    return Tagged(tokens, Tags(part, span, kind, records["chance"].copy()), keys)
