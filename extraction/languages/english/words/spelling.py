"""The one spelling under which words are compared, and the number that stands for it."""

import hashlib
import re
import unicodedata
from functools import lru_cache

import numpy as np

IGNORED = re.compile(r"[.'’`\u0300-\u036f]")
MIXER = 0x9E3779B97F4A7C15


def plain(word: str) -> str:
    """Lower case, without accents, full stops or apostrophes: "U.S." is "us" and "Beyoncé" is "beyonce"."""
    if word.isascii() and word.isalnum():
        return word.lower()
    if word[0].isdigit() and word[-1].isdigit():  # 4.5 is not 45.
        return word.lower()
    return IGNORED.sub("", unicodedata.normalize("NFKD", word).lower()).replace(" ", "") or word


@lru_cache(maxsize=200_000)
def word_key(word: str) -> int:
    """The same in every process and shard, so that they need no common list of words."""
    return int.from_bytes(hashlib.blake2b(word.encode(errors="replace"), digest_size=8).digest(), "little")


def phrase_key(phrase: str) -> int:
    """The key of plain words with spaces between them. A single word's is its `word_key`."""
    key = 0
    for word in phrase.split(" "):
        key = (key * MIXER + word_key(word)) % 2**64
    return key


def extend_keys(keys: np.ndarray, words: np.ndarray) -> np.ndarray:
    """The keys of phrases that are one word longer."""
    return keys * np.uint64(MIXER) + words
