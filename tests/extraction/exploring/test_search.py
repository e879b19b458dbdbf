import pytest

from extraction.models import Run
from tests.extraction.exploring.conftest import listed, ranks
from tests.factories import make_corpus, make_documents, make_run


@pytest.fixture
def match_run(owner):
    corpus = make_corpus(owner)
    texts = [
        "Rain stops play http://t.co/Flood9 pic.twitter.com/storm1 www.gale.example",
        *(f"more rain {number}" for number in range(40)),
        "awww.so sad, the Straße is shut",
        "Blind team wins the cup",
    ]
    posts = make_documents(corpus, texts)
    rain = {"entity": "England", "keywords": ["delay"], "mentions": posts[:-1]}
    return make_run(corpus, [rain, {"location": "England", "mentions": posts[-1:]}])


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("England", [1, 2]),
        ("England blind", [2]),
        ("delay stops shut", [1]),
        ("rain blind", []),
        ("STRASSE", [1]),
        ("awww.so", [1]),
        ('"team wins"', [2]),
        ('"wins team"', []),
        ('"39 awww"', []),
        *((in_a_link, []) for in_a_link in ("flood", "storm", "gale", "http", "t.co")),
    ],
)
def test_each_word_may_fall_in_any_slot_or_post_but_not_in_a_link(client, match_run, query, expected):
    assert ranks(client, match_run, q=query) == expected


def test_news_is_searched_in_its_own_sentence_and_beyond_the_main_events(client, stories_run):
    assert ranks(client, stories_run, q="据悉 起诉") == [3]
    assert ranks(client, stories_run, q="花絮") == []
    assert listed(client.get(f"/runs/{stories_run.pk}/events/", {"q": "会见"})) == [5]


def test_a_new_edition_of_a_run_is_searched_afresh(client, match_run):
    assert ranks(client, match_run, q="shut") == [1]
    match_run.mentions.filter(position=41).delete()
    Run.objects.update(edition=1)
    assert ranks(client, match_run, q="shut") == []
