import itertools

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from extraction.languages.english.tagging.crf import Chains
from extraction.languages.english.tagging.tagged import tag_texts, unpack_tagged
from extraction.languages.english.tagging.tagger import Kind, Part, name_spans, taggers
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
def test_the_taggers_find_names_and_verbs_with_or_without_capitals(case):
    tokens = tokenise([case("Police arrested Maria Kowalski in Chicago after a long chase")])
    tags = taggers().tag(tokens)
    assert [(start, end, tags.kind[start]) for start, end in zip(*name_spans(tags.span), strict=True)] == [
        (2, 4, Kind.PERSON),
        (5, 6, Kind.PLACE),
    ]
    assert tags.part[[1, 8, 9]].tolist() == [Part.VERB, Part.ADJECTIVE, Part.NOUN]


def test_the_marginals_equal_those_from_listing_every_labelling():
    random = np.random.default_rng(0)
    offsets, scores, moves = np.array([0, 2, 2, 6, 7]), random.normal(size=(7, 3)), random.normal(size=(3, 3))
    wanted = np.zeros_like(scores)
    for start, end in itertools.pairwise(offsets):
        for path in map(list, itertools.product(range(3), repeat=end - start)):
            wanted[range(start, end), path] += np.exp(
                scores[range(start, end), path].sum() + moves[path[:-1], path[1:]].sum()
            )
    assert np.allclose(Chains(offsets).marginals(scores, moves), wanted / wanted.sum(axis=1, keepdims=True))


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
