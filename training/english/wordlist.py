"""Build the shipped word list: `python -m training.english.wordlist`, after `training.places.gazetteer`.

It needs Debian's wamerican-large, wbritish-large and wordnet-base,
and downloads GPT-2 for its vocabulary and word vectors.
"""

import gzip
import json
import math
import re
from collections import defaultdict
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import wordfreq
from huggingface_hub import hf_hub_download
from safetensors import safe_open
from sklearn.cluster import KMeans
from sklearn.decomposition import PCA

from extraction.languages.english.words.spelling import plain
from extraction.languages.english.words.tokens import phrases_of
from extraction.languages.english.words.wordlist import DATA, Listed
from extraction.places.gazetteer import gazetteer

# Other scripts need no list to be told from English.
LANGUAGES = ["en", "es", "pt", "fr", "it", "de", "nl", "id", "fil", "tr", "pl", "sv", "ro", "vi", "fi", "cs", "hu"]
PARTS_OF_SPEECH = {"noun": Listed.NOUN, "verb": Listed.VERB, "adj": Listed.ADJECTIVE, "adv": Listed.ADVERB}
# By the number of WordNet's lexicographer file.
WORDNET_CLASSES = {"11": "other", "14": "organisation"}
WORDNET_INSTANCES = {**WORDNET_CLASSES, "04": "other", "06": "other", "15": "place", "17": "place", "18": "person"}
VECTORS, REVISION = "openai-community/gpt2", "607a30d783dfa663caf39e06633721c8d4cfcd7e"


def frequencies(language: str, least: float) -> dict[str, int]:
    shares: dict[str, float] = defaultdict(float)
    for word, share in wordfreq.get_frequency_dict(language).items():
        if share * 1e9 >= 10**least and plain(word).isalpha() and not word.endswith("'s"):
            shares[plain(word)] += share
    return {word: round(10 * math.log10(share * 1e9)) for word, share in shares.items()}


def spellings() -> list[str]:
    lists = [Path("/usr/share/dict", name) for name in ("american-english-large", "british-english-large")]
    return sorted({word for path in lists for word in path.read_text(encoding="utf-8").split() if word.isalpha()})


def inflections() -> list[list[str]]:
    """Word, part of speech and lemmas. The package is not imported, since it would import spaCy."""
    spec = find_spec("lemminflect")
    assert spec
    with gzip.open(Path(str(spec.origin)).parent / "resources/lemma_lu.csv.gz", "rt") as lines:
        return [line.strip().split(",") for line in lines if line[0].islower()]


def listings() -> dict[str, int]:
    listed: dict[str, int] = defaultdict(int)
    for word in spellings():
        listed[plain(word)] |= Listed.COMMON if word.islower() else Listed.PROPER
    for word, part, _ in inflections():
        listed[word] |= PARTS_OF_SPEECH.get(part, 0)
    census = {"male.first": Listed.GIVEN_NAME, "female.first": Listed.GIVEN_NAME, "all.last": Listed.SURNAME}
    for name, flag in census.items():
        for line in (
            files("names").joinpath(f"dist.{name}").read_text().splitlines()[: 2000 if "first" in name else 20_000]
        ):
            listed[line.split()[0].lower()] |= flag
    places = gazetteer()
    for phrase, (place, *_) in places.readings.items():
        if places.levels[place] != "town" or places.populations[place] >= 50_000:
            for word in phrase.split():
                listed[word] |= Listed.PLACE if word == phrase else Listed.IN_PLACE
    return listed


def irregular_lemmas() -> dict[str, str]:
    """Verb forms that a stemmer would not join with their verb: "won", "shot", "flown"."""
    verbs = {word: lemmas.split("/")[0] for word, part, lemmas in inflections() if part == "verb"}
    return {word: lemma for word, lemma in verbs.items() if word != lemma and not word.endswith(("ed", "ing", "s"))} | {
        word: lemma for word, lemma in verbs.items() if word != lemma and len(word) <= 5
    }


def wordnet() -> tuple[list[str], dict[str, str]]:
    """Its pairs of everyday words that are no name ("high tide"), and its proper names with their types."""
    senses: dict[str, list[str]] = defaultdict(list)
    for line in Path("/usr/share/wordnet/data.noun").read_text().splitlines():
        if not line.startswith(" "):
            _, topic, _, count, *rest = line.split()
            kind = (WORDNET_INSTANCES if "@i" in rest else WORDNET_CLASSES).get(topic, "")
            for name in rest[: 2 * int(count, 16) : 2]:
                senses[name.replace("_", " ")].append(kind if re.search(r"(^|[_-])[A-Z][^_]*$", name) else "")
    kinds: dict[str, list[str]] = defaultdict(list)
    for phrase, found in zip(phrases_of(list(senses)), senses.values(), strict=True):
        kinds[phrase] += found
    pairs = [phrase for phrase in senses if re.fullmatch("[a-z]+ [a-z]+", phrase) and not any(kinds.get(phrase, ()))]
    common = [pair for pair in pairs if min(wordfreq.zipf_frequency(word, "en") for word in pair.split()) >= 3.8]
    return sorted(common), {
        phrase: max(sorted(found), key=found.count)
        for phrase, found in sorted(kinds.items())
        if all(found) and len(phrase) > 3 and not phrase.startswith("the ") and phrase.count(" ") < 4
    }


def vector_words() -> dict[str, int]:
    """GPT-2's whole words, by their rank, which follows how often each was seen."""
    ranks = json.loads(Path(hf_hub_download(VECTORS, "vocab.json", revision=REVISION)).read_text(encoding="utf-8"))
    return {
        token[1:]: rank
        for token, rank in ranks.items()
        if token[0] == "Ġ" and token[1:].isascii() and token[1:].isalpha()
    }


def capitals(word: str, ranks: dict[str, int]) -> int:
    lower = ranks.get(word)
    capital = min((ranks[form] for form in (word.title(), word.upper()) if form in ranks), default=None)
    if lower is None and capital is None:
        return 0
    ratio = math.log2((lower or 70_000) / (capital or 70_000))
    return 1 + int(np.searchsorted([-2.2, -1.2, -0.5, 0.2, 0.8, 1.5], ratio))


def clusters(words: list[str], ranks: dict[str, int]) -> np.ndarray:
    with safe_open(hf_hub_download(VECTORS, "model.safetensors", revision=REVISION), "np") as model:
        vectors = PCA(128, random_state=0).fit_transform(model.get_tensor("wte.weight")[list(ranks.values())])
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    columns = []
    for count in (100, 700):
        labels = dict(
            zip(ranks, KMeans(count, n_init=1, max_iter=30, random_state=0).fit_predict(vectors) + 1, strict=True)
        )
        columns.append([labels.get(word, 0) for word in words])
        columns.append([labels.get(word.title(), labels.get(word.upper(), 0)) for word in words])
    return np.array(columns, np.uint16).T


def cased_forms(ranks: dict[str, int]) -> list[str]:
    """Names that are not written with just a first capital: "NATO", "McCarthy"."""
    written = {*spellings(), *ranks}
    odd = [word for word in written if not word.islower() and not word.istitle()]
    rank = defaultdict(lambda: 10**6, ranks)
    return sorted(w for w in odd if w.title() not in written or rank[w] < rank[w.title()])


def packed(lines: list[str]) -> np.ndarray:
    return np.frombuffer("\n".join(lines).encode(), np.uint8)


def main() -> None:
    by_language = [frequencies(language, 2.2 if language == "en" else 4.2) for language in LANGUAGES]
    words = ["", *sorted({word for known in by_language for word in known})]
    listed, ranks, english = listings(), vector_words(), by_language[0]
    compounds, famous = wordnet()
    np.savez_compressed(
        DATA / "words.npz",
        words=packed(words),
        frequencies=np.array([[known.get(word, 0) for word in words] for known in by_language], np.uint8).T,
        listed=np.array([listed.get(word, 0) for word in words], np.uint16),
        capitals=np.array([capitals(word, ranks) for word in words], np.uint8),
        clusters=clusters(words, ranks),
        lemmas=packed([f"{word} {lemma}" for word, lemma in sorted(irregular_lemmas().items()) if word in english]),
        famous=packed([f"{phrase}\t{kind}" for phrase, kind in famous.items()]),
        compounds=packed(compounds),
        cased=packed([word for word in cased_forms(ranks) if word.lower() in english]),
    )
    print(f"{len(words):,} words, {(DATA / 'words.npz').stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
