"""What is known of a word before any post is read. The student turns this into the word's vector, so it knows words
that its lessons never had."""

import numpy as np
import torch
from sklearn.decomposition import PCA
from transformers import AutoModel, AutoTokenizer

from extraction.languages.english.words.wordlist import Listed, wordlist
from extraction.places.gazetteer import gazetteer
from training.english.teacher import BERT, REVISION

ENCODER, ENCODER_REVISION = "sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
COMPONENTS = 96


def meanings(words: list[str]) -> np.ndarray:
    capitalised = [word.capitalize() for word in words]
    vectors = [_encoded(words), _bert_pieces(words), _bert_pieces(capitalised)]
    reduced = [PCA(COMPONENTS, whiten=True, random_state=0).fit_transform(each) for each in vectors]
    return np.hstack([*(0.4 * each for each in reduced), [_listed(word) for word in words]]).astype(np.float32)


def _encoded(words: list[str]) -> np.ndarray:
    """Each word read as a sentence, which gives one meaning even to a word of several pieces."""
    tokeniser = AutoTokenizer.from_pretrained(ENCODER, revision=ENCODER_REVISION)
    encoder = AutoModel.from_pretrained(ENCODER, revision=ENCODER_REVISION).eval().bfloat16()
    pieces = tokeniser(words)["input_ids"]
    lengths = np.array([len(each) for each in pieces])
    found = np.zeros((len(words), encoder.config.hidden_size), np.float32)
    for length in np.unique(lengths):
        alike = np.flatnonzero(lengths == length)
        for batch in np.array_split(alike, len(alike) // 500 + 1):
            with torch.inference_mode():
                states = encoder(torch.tensor([pieces[word] for word in batch])).last_hidden_state
            found[batch] = states.float().mean(1).numpy()
    return found


def _bert_pieces(words: list[str]) -> np.ndarray:
    tokeniser = AutoTokenizer.from_pretrained(BERT, revision=REVISION)
    table = AutoModel.from_pretrained(BERT, revision=REVISION).get_input_embeddings().weight.detach().numpy()
    pieces = tokeniser(words, add_special_tokens=False)["input_ids"]
    return np.array([table[each or [tokeniser.unk_token_id]].mean(axis=0) for each in pieces])


def _listed(word: str) -> list[float]:
    known, places = wordlist(), gazetteer()
    capitals = known.capitals[known.rows.get(word, 0)]
    place = places.readings.get(word, ())[:1]
    return [
        *(known.has(word, listed) for listed in Listed),
        *(capitals == level for level in range(8)),
        *(known.famous.get(word) == kind for kind in ("person", "organisation", "place", "other")),
        *(bool(place) and places.levels[place[0]] == level for level in ("town", "region", "country")),
        np.log1p(places.populations[place[0]]) / 12 if place else 0,
        word in places.demonyms,
        word in known.cased,
        known.commonness(word) - 4,
    ]
