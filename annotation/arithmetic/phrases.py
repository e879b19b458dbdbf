"""When two Chinese phrases, triggers or sentences are the same."""

import re
import unicodedata
from functools import lru_cache

ASPECT_MARKERS = ("了", "过", "着")
NEGATIONS = frozenset("不没未无非")
NOT_A_LETTER = re.compile(r"[\W_]+")


@lru_cache(maxsize=2**16)
def bare(text: str) -> str:
    """Letters and digits alone, in one width and case."""
    return NOT_A_LETTER.sub("", unicodedata.normalize("NFKC", text)).lower()


def same_sentence(one: str, other: str) -> bool:
    """Tools cut sentences in different places, so it is enough that one holds the other."""
    one, other = bare(one), bare(other)
    return bool(one and other) and (one in other or other in one)


def phrase_fits(given: str, accepted: str) -> bool:
    given, accepted = bare(given), bare(accepted)
    if not given or given == accepted:
        return bool(given)
    if len(accepted) == 2:
        return len(given) <= 4 and given.endswith(accepted)
    inner, outer = sorted((given, accepted), key=len)
    if len(inner) < 3 or inner not in outer:
        return False
    # The head of a Chinese noun phrase is at its end, so less of the end will do than of any other part.
    return len(outer) <= len(inner) * (3 if accepted.endswith(given) else 2)


def trigger_fits(given: str, accepted: str) -> bool:
    inner, outer = sorted((bare(given), bare(accepted)), key=len)
    if not inner or inner not in outer:
        return False
    added = outer.replace(inner, "", 1)
    if not added or added in ASPECT_MARKERS:
        return True
    return len(inner) >= 2 and len(added) <= 2 and NEGATIONS.isdisjoint(added)
