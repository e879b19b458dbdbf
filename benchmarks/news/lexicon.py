"""The model's words: those that jieba lacks, those worth knowing, and the classes that each belongs to."""

import itertools
from collections import Counter, defaultdict

import numpy as np
import rjieba
from gensim.models import Word2Vec
from sklearn.cluster import KMeans
from sklearn.preprocessing import normalize

from benchmarks.news.teacher import Parse
from extraction.languages.chinese.features import STAND_INS, VERBS, Role
from extraction.languages.chinese.network import COARSE_CLUSTERS, FINE_CLUSTERS, VERB_SHARES, Model, numbered
from extraction.languages.chinese.segmenting import ALL_HAN, Segmenter
from extraction.languages.chinese.tokens import TAG, Tokens

WORDS, CHARACTERS = 50_000, 1500
JIEBA_TAGS = {"VV": "v", "NN": "n", "NR": "nz", "AD": "d"}


def additions(parses: list[Parse]) -> list[tuple[str, str]]:
    """Words that the parser often finds, and finds nearly wherever their characters stand together."""
    tags: dict[str, Counter[str]] = defaultdict(Counter)
    for text, words in parses:
        for word in words:
            tags[text[word.start : word.end]][word.tag] += 1
    jieba = rjieba.Jieba()
    new = {
        w for w in tags if 2 <= len(w) <= 4 and tags[w].total() >= 5 and ALL_HAN.fullmatch(w) and not jieba.has_word(w)
    }
    pieces = (text[i : i + n] for text, _ in parses for n in (2, 3, 4) for i in range(len(text) - n + 1))
    together = Counter(piece for piece in pieces if piece in new)
    usual = {
        word: tags[word].most_common(1)[0][0] for word in sorted(new) if tags[word].total() >= 0.65 * together[word]
    }
    # A verb of three characters or more is nearly always a verb and its object.
    kept = {word: tag for word, tag in usual.items() if tag in JIEBA_TAGS and (tag != "VV" or len(word) == 2)}
    return [(word, _name_tag(jieba.tag(word)) if tag == "NR" else JIEBA_TAGS[tag]) for word, tag in kept.items()]


def _name_tag(pieces: list[tuple[str, str]]) -> str:
    return next((tag for _, tag in pieces if tag.startswith(("nr", "ns", "nt"))), "nz")


def compounds(parses: list[Parse], segment: Segmenter) -> set[str]:
    """jieba's words that the parser usually takes apart, into a verb and something else."""
    votes: Counter[str] = Counter()
    for text, words in parses:
        verbs = {(word.start, word.end) for word in words if word.tag == "VV"}
        whole = {(word.start, word.end) for word in words}
        cut = [word for word, _ in segment(text)]
        for word, (start, end) in zip(
            cut, itertools.pairwise(itertools.accumulate(map(len, cut), initial=0)), strict=True
        ):
            if (start, end) in whole:
                votes[word] -= 2
            elif any((start, middle) in verbs or (middle, end) in verbs for middle in range(start + 1, end)):
                votes[word] += 1
    return {word for word, vote in votes.items() if vote > 0}


def roles(parses: list[Parse], tokens: Tokens) -> np.ndarray:
    """Each token's role: that of the parser's word that ends where it does, or else -1."""
    by_end = [{word.end: parse.role(word) for word in parse.words} for parse in parses]
    role = np.array(
        [by_end[d].get(end, -1) for d, end in zip(tokens.document.tolist(), tokens.end.tolist(), strict=True)]
    )
    # The rest are the first parts of longer words, and most of those are names.
    role[(role < 0) & tokens.tagged("n", "nr", "nrt", "nrfg", "ns", "nz", "j", "eng")] = Role.MODIFIER
    role[tokens.tagged("date", "period")] = Role.TIME
    role[tokens.tagged("work") & (role == Role.MARK)] = -1
    role[tokens.tagged("end", "gap")] = Role.MARK
    return role


def _spelled(tokens: Tokens) -> np.ndarray:
    words = np.array(tokens.vocabulary, object)[tokens.word]
    for tag, stand_in in STAND_INS.items():
        words[tokens.tag == TAG[tag]] = stand_in
    return words


def _usual_roles(model: Model, parses: list[Parse], tokens: Tokens) -> np.ndarray:
    role, number = roles(parses, tokens), np.array([model.words.get(word, 0) for word in _spelled(tokens)])
    counts = np.zeros((len(model.words) + 1, len(Role)))
    np.add.at(counts, (number[role >= 0], role[role >= 0]), 1)
    counts[0] = 0
    totals = counts.sum(axis=1)
    verb_share = np.minimum(counts[:, VERBS].sum(axis=1) / np.maximum(totals, 1) * VERB_SHARES, VERB_SHARES - 1)
    return (np.column_stack([counts.argmax(axis=1), verb_share]).astype(int) + 1) * (totals >= 3)[:, None]


def _clusters(model: Model, tokens: Tokens) -> np.ndarray:
    words = _spelled(tokens)
    sentences = [part.tolist() for part in np.split(words, np.flatnonzero(tokens.sentence.marks)[::20])]
    # A narrow window groups words by their grammar more than by their subject.
    vectors = Word2Vec(sentences, vector_size=48, window=2, min_count=3, epochs=4, workers=1, sample=1e-3).wv
    known = [word for word in model.words if word in vectors]
    points = normalize(vectors[known])
    clusters = np.zeros((len(model.words) + 1, 2), int)
    for column, count in enumerate((FINE_CLUSTERS, COARSE_CLUSTERS)):
        means = KMeans(count, n_init=1, max_iter=25, random_state=0).fit(points[:25_000])
        clusters[[model.words[word] for word in known], column] = means.predict(points) + 1
    return clusters


def fit_lexicon(parses: list[Parse], texts: list[str], verbs: set[str]) -> Model:
    """`verbs` are known triggers, which the parser and jieba may both have missed."""
    missed = (verb for verb in sorted(verbs) if len(verb) == 2)
    new = [
        (v, "v") for v in missed if rjieba.cut(v, False) != [v] or rjieba.tag(v)[0][1].startswith(("nr", "ns", "nz"))
    ]
    model = Model({}, {}, np.zeros((1, 4), np.int16), list(dict(additions(parses) + new).items()), {}, {})
    segment = Segmenter("rjieba", model)
    apart = compounds(parses, segment) - verbs
    for mended in (False, True):  # Mending needs to know the verbs, and changes the counts.
        mend = segment.mend if mended else lambda tagged: [tagged]
        tokens = Tokens.of(map(segment, texts), [0] * len(texts), mend)
        parsed = Tokens.of((segment(parse.text) for parse in parses), [0] * len(parses), mend)
        counts = Counter(_spelled(tokens).tolist()) + Counter(dict.fromkeys(STAND_INS.values(), 100_000))
        model.words = numbered([w for w, _ in counts.most_common() if w not in apart and "\n" not in w][:WORDS])
        clusters = _clusters(model, tokens) if mended else np.zeros((len(model.words) + 1, 2), int)
        model.classes = np.hstack([clusters, _usual_roles(model, parses, parsed)]).astype(np.int16)
    edges = Counter(edge for word in tokens.vocabulary for edge in (word[:1], word[-1:]) if edge.strip())
    model.characters = numbered([character for character, _ in edges.most_common(CHARACTERS)])
    return model
