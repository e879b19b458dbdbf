import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.languages.english.tagging.clues import looks
from extraction.languages.english.tagging.tagged import tag_texts, unpack_tagged
from extraction.languages.english.tagging.tagger import Kind, Part, name_spans, network, tag
from extraction.languages.english.words.language import in_english
from extraction.languages.english.words.tokens import phrases_of, tokenise

PIECES = ["Ann Lee", "#NewYork2024", "@a_b9", "the", "U.S.", "it's", "http://a.b/c", "é", "😀", "\n", " ", "4.5", "s"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Zoë's U.S. tour isn't anti-war", "zoe <s> us tour isnt anti war"),
        ("RT @Jane_Roe12: AT&T &amp; co… https://example.com/a?b", "rt janeroe : at&t & co ... <link>"),
        ("#PrayForPeru #savethewhales #Vote2024", "pray for peru save the whales vote 2024"),
        ("#NYCmarathon #NYTimes #McCarthy", "nyc marathon ny times mccarthy"),
        ("prayforlondon Goldfeather", "pray for london goldfeather"),
        ("#okonjoiweala", "okonjoiweala"),
    ],
)
def test_texts_fall_into_plain_words(text, words):
    assert phrases_of([text]) == [words]


def test_other_languages_are_told_from_english_even_where_names_are_foreign():
    english = ["Rafael Nadal wins in Buenos Aires", "lol ok", "São Paulo floods again", "🔥🔥"]
    others = [
        "el tren no llega hoy",
        "Forte scossa di terremoto a Roma",
        "习近平访问美国",
        "Привет всем",
        "saya tidak tahu",
    ]
    assert in_english(tokenise(english + others)).tolist() == [True] * len(english) + [False] * len(others)


@pytest.mark.parametrize("case", [str, str.lower])
def test_the_tagger_finds_names_and_verbs_with_or_without_capitals(case):
    tokens = tokenise([case("Police arrested Maria Kowalski in Chicago after a long chase")])
    tags = tag(tokens)
    assert [(start, end, tags.kind[start]) for start, end in zip(*name_spans(tags.span), strict=True)] == [
        (2, 4, Kind.PERSON),
        (5, 6, Kind.PLACE),
    ]
    assert tags.part[[1, 8, 9]].tolist() == [Part.VERB, Part.ADJECTIVE, Part.NOUN]


def test_the_scores_equal_those_from_convolving_each_token_with_its_neighbours():
    tagger, tokens = network(), tokenise(["Ann ran home", "", "so did we", "go"])
    rows = [tagger.word_rows[tokens.words[word]] for word in tokens.word]
    inputs, wanted = tagger.word_vectors[rows] + tagger.look_vectors[looks(tokens)], []
    for start, end in itertools.pairwise(tokens.offsets):
        state = inputs[start:end]
        for kernel, bias, scale in zip(tagger.kernels, tagger.biases, tagger.scales, strict=True):
            padded = np.pad(state, ((1, 1), (0, 0)))
            windows = np.hstack([padded[:-2], state, padded[2:]])
            state = state + np.rint(windows @ kernel * scale + bias).clip(0, 255)
        wanted.append(tagger.output @ state.T * tagger.output_scale + tagger.output_bias)
    assert np.array_equal(tagger.scores(tokens), np.hstack(wanted))


@settings(derandomize=True, deadline=None, max_examples=100, database=None)
@given(st.lists(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=12).map("".join), max_size=5))
def test_what_is_cached_for_a_text_does_not_depend_on_the_texts_beside_it(texts):
    packed = tag_texts(texts)
    assert packed == [tag_texts([text])[0] for text in texts]
    fresh, unpacked = (
        tokenise([text for text, kept in zip(texts, packed, strict=True) if kept]),
        unpack_tagged(texts, packed).tokens,
    )
    assert [unpacked.words[word] for word in unpacked.word] == [fresh.words[word] for word in fresh.word]
