import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from corpora.models import Corpus
from extraction.exploring import evidence
from tests.extraction.exploring.conftest import link, listed
from tests.factories import make_corpus, make_documents, make_member, make_run


def test_a_bar_and_a_facet_narrow_the_list_and_a_second_click_widens_it(client, tweet_run):
    page = client.get(f"/runs/{tweet_run.pk}/events/")
    page = client.get(link(page, "Mira Voss"))
    assert listed(page) == [1, 3]
    page = client.get(link(page, "4 Mar 2024: 1"))
    assert listed(page) == [3]
    assert listed(client.get(link(page, "4 Mar 2024: 1"))) == [1, 3]
    assert listed(client.get(link(page, "Clear filters"))) == [1, 2, 3]


def test_a_stray_date_is_linked_beside_the_timeline_instead_of_squashing_it(client, owner):
    run = make_run(make_corpus(owner), [{"date": "0001-01-01"}, *[{"date": "2024-03-01"}, {"date": "2024-03-02"}] * 60])
    page = client.get(f"/runs/{run.pk}/events/")
    assert "2 Mar 2024: 60" in page.text
    assert listed(client.get(link(page, "1 earlier"))) == [1]


def test_news_is_folded_by_story_until_every_triple_is_asked_for_and_exports_follow(client, news_run):
    address = f"/runs/{news_run.pk}/events/"
    folded = client.get(address)
    every = client.get(link(folded, "Show all 4 triples"))
    assert (listed(folded), listed(every)) == ([1, 3, 4], [1, 2, 3, 4])
    assert [len(client.get(link(page, "JSON Lines")).getvalue().splitlines()) for page in (folded, every)] == [3, 4]
    assert ">Negated<" in folded.text
    assert ">Planned<" in folded.text


def test_the_entity_page_lists_a_name_in_any_slot(client, news_run):
    page = client.get(f"/runs/{news_run.pk}/entity/", {"name": "北岛"})
    assert listed(page) == [1, 4]
    assert "from 1 Mar 2024 to 9 Mar 2024" in page.text


def test_the_events_tab_leads_to_the_latest_done_run(client, tweet_run):
    make_run(tweet_run.corpus, state="failed")
    assert client.get(f"/corpora/{tweet_run.corpus_id}/events/").url == f"/runs/{tweet_run.pk}/events/"


def test_a_tweet_event_shows_its_posts_marked_with_retweets_folded(client, tweet_run):
    address = f"/events/{tweet_run.events.get(rank=1).pk}/"
    page = client.get(address).text
    assert '🎉 <mark class="slot-entity" title="entity">Mira Voss</mark>' in page
    assert "2 times" in page
    assert "RT @fan" not in page
    assert "&lt;script&gt;alert(1)" in page
    assert "Most posts say “today”." in page
    assert "Norway" in page
    assert "RT @fan" in client.get(address, {"fold": "false"}).text


def test_a_large_event_folds_its_first_posts_and_estimates_its_trend(client, owner, monkeypatch):
    monkeypatch.setattr(evidence, "FOLDED_POSTS", 10)
    monkeypatch.setattr(evidence, "TREND_POSTS", 10)
    corpus = make_corpus(owner)
    posts = make_documents(corpus, [{"text": f"post {n}", "time": f"2024-03-01T0{n // 20}:00Z"} for n in range(30)])
    page = client.get(f"/events/{make_run(corpus, [{'mentions': posts}]).events.get().pk}/")
    assert len(page.context["page"]) == 10
    assert "List all 30" in page.text
    assert "estimated from one in 3" in page.text
    assert "1 Mar 2024, 00:00: 21" in page.text


def test_a_news_event_shows_its_sentence_in_context_its_levels_and_its_other_reports(client, news_run):
    page = client.get(f"/events/{news_run.events.get(rank=1).pk}/").text
    assert '天气晴朗。<mark class="slot-sentence"' in page
    assert "-1.50" in page
    assert "+0.40" in page
    assert "林海市长" in page
    assert "did <strong>not</strong> happen" in client.get(f"/events/{news_run.events.get(rank=3).pk}/").text


def test_a_viewer_is_offered_no_fixes_and_invented_events_are_marked(client, tweet_run):
    address = f"/events/{tweet_run.events.get(rank=1).pk}/"
    assert "This is a place" in client.get(address).text
    Corpus.objects.update(invented=True)
    client.force_login(make_member(tweet_run.corpus, "viewer"))
    page = client.get(address).text
    assert "This is a place" not in page
    assert "Invented" in page


def test_a_document_lists_its_events_but_only_through_its_own_corpus(client, tweet_run, news_run):
    document = news_run.events.get(rank=3).mentions.get().document_id
    assert "星河公司" in client.get(f"/corpora/{news_run.corpus_id}/documents/{document}/events/").text
    assert "星河公司" not in client.get(f"/corpora/{tweet_run.corpus_id}/documents/{document}/events/").text


def test_a_run_without_events_says_why(client, owner):
    run = make_run(make_corpus(owner), facts={"notes": ["No five posts share a name."]})
    for address in (f"/runs/{run.pk}/", f"/runs/{run.pk}/events/"):
        assert client.get(address).text.count("No five posts share a name.") == 1


@pytest.mark.parametrize("kind", ["tweets", "articles"])
def test_lists_make_as_many_queries_for_500_rows_as_for_5(client, owner, kind):
    def queries(count):
        corpus = make_corpus(owner, kind)
        documents = make_documents(corpus, [f"text {number}" for number in range(count)])
        events = [{"entity": f"name {item.pk}", "mentions": [item]} for item in documents]
        for _ in range(min(count // 5, 20) - 1):
            make_run(corpus)
        run = make_run(corpus, [{"mentions": documents}, *events])
        event = run.events.get(rank=1)
        pages = [f"/runs/{run.pk}/events/", f"/events/{event.pk}/", f"/corpora/{corpus.pk}/runs/"]
        lists = [f"/api/v1{address}?limit=500" for address in (pages[0], f"{pages[1]}mentions/", pages[2])]
        with CaptureQueriesContext(connection) as made:
            assert {client.get(address).status_code for address in pages + lists} == {200}
        return len(made)

    assert queries(5) == queries(500)
