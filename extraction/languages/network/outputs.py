"""What a reader's network is given and what it says. Training and decoding both go by this."""

import numpy as np

PADDING, UNKNOWN = 0, 1  # The characters of the alphabet are numbered after these.
LENGTH_STEP = 4  # A sentence is padded to a multiple of this.
PAIR_BUCKETS = 524_168

# From a trigger's first character, each pointer picks one character of the sentence. A span has a pointer to its
# first and one to its last character. Pointing at the trigger's own first character says that there is none.
SPANS = ("subject", "object", "date", "place")
PARTIES = 2  # The first so many spans may have a name in them, and make a triple right or wrong.
TRIGGER_LAST = 2 * len(SPANS)
POINTERS = TRIGGER_LAST + 1

MARKS = ("negated", "planned", "wished", "supposed")

# Of each character of a subject or an object.
OUTSIDE_NAME, STARTS_NAME, INSIDE_NAME = range(3)

# Pointers are told how many of these lie between a trigger and a character. A language folds its own marks to them.
CLAUSE_MARKS = "，；：|"


def pair_numbers(characters: np.ndarray) -> np.ndarray:
    """For each character of [sentence, character], a hash of it with the next one. It stands in for knowing words."""
    following = np.zeros_like(characters)
    following[:, :-1] = characters[:, 1:]
    return (characters * 40_503 + following * 7 + characters * following) % PAIR_BUCKETS
