"""The base form of a verb, by which a listed trigger stands for all its forms."""

import functools

from extraction.languages.english.words.wordlist import Listed, wordlist

ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ed", "e"), ("ed", ""), ("ied", "y"), ("ing", "e"), ("ing", ""))
DOUBLING = ("ed", "ing")


@functools.lru_cache(maxsize=100_000)
def base_form(word: str) -> str:
    """Of a word in lower case. Empty if it is no form of a known verb."""
    known = wordlist()
    bases = [word.removesuffix(ending) + restored for ending, restored in ENDINGS if word.endswith(ending)]
    stems = [word.removesuffix(ending) for ending in DOUBLING if word.endswith(ending)]
    bases += [stem[:-1] for stem in stems if stem[-1:] == stem[-2:-1]]
    irregular = [known.lemmas[word]] if word in known.lemmas else []
    verbs = (base for base in (*irregular, *bases, word) if len(base) > 1 and known.has(base, Listed.VERB))
    return next(verbs, "")


def verb_key(word: str) -> str:
    """The same for all forms of a verb, in either case."""
    lowered = word.lower()
    return base_form(lowered) or lowered
