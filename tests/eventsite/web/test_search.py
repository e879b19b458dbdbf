import pytest

from eventsite import limits
from eventsite.errors import Refusal
from eventsite.web.search import matching
from tests.factories import make_corpus, make_documents

TEXTS = [
    "习近平主席访问美国。",
    "Felix JUMPS from the edge of space",
    "the space of edges",
    "BEYONCÉ sings in São Paulo (live)",
    "100% sure_thing in C:\\temp",
    "Взрыв в МОСКВЕ",
    "iPhone手机发布 🎉",
]


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("访问", [0]),
        ("美国\u3000访问", [0]),
        ("jumps FELIX", [1]),
        ("edge space", [1, 2]),
        ('"edge of"', [1]),
        ("“space of”", [2]),
        ("beyoncé", [3]),
        ('"SÃO paulo (live)"', [3]),
        ("москве", [5]),
        ("IPHONE手机", [6]),
        ("🎉", [6]),
        ("%", [4]),
        ("e_t", [4]),
        (":\\T", [4]),
        ("é.*", []),
        ("'; --", []),
        ("访\x00问\ud83d", [0]),
        ("\x00", list(range(7))),
    ],
    ids=ascii,
)
def test_a_search_finds_exactly_the_texts_that_hold_all_its_terms(db, query, expected):
    corpus = make_corpus()
    make_documents(corpus, TEXTS)
    found = corpus.documents.filter(matching(query, "text")).order_by("pk")
    assert [TEXTS.index(document.text) for document in found] == expected


def test_a_search_past_the_limit_is_refused():
    with pytest.raises(Refusal, match="at most"):
        matching("x" * (limits.SEARCH_LENGTH + 1), "text")
