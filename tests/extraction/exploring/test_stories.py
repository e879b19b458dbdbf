from extraction.exploring.columns import columns_of
from tests.extraction.exploring.conftest import link, listed, ranks
from tests.factories import make_corpus, make_run


def test_news_opens_on_stories_and_every_triple_is_one_click_away(client, stories_run):
    page = client.get(f"/runs/{stories_run.pk}/events/")
    assert listed(page) == [1, 2, 3]
    assert listed(client.get(link(page, "Show all 6 triples"))) == [1, 2, 3, 4, 5, 6]
    assert columns_of(stories_run).story_count == 3
    assert ranks(client, stories_run, main="false") == [5, 6]


def test_it_shows_the_best_of_each_day_and_category(client, stories_run):
    sections = client.get(f"/runs/{stories_run.pk}/events/").context["highlights"]
    best = [[(str(one.value), one.events, one.best.event.rank) for one, _ in found] for found in sections.values()]
    assert best == [[("2024-03-02", 3, 2), ("2024-03-01", 1, 1)], [("economy", 2, 2), ("politics", 1, 1)]]


def test_a_run_without_main_events_opens_on_the_most_reported(client, owner):
    run = make_run(make_corpus(owner, "articles"), [{"size": 1}, {"size": 5}])
    address = f"/runs/{run.pk}/events/"
    assert (listed(client.get(address)), listed(client.get(address, {"ordering": "rank"}))) == ([2, 1], [1, 2])


def test_a_name_is_one_whatever_title_stands_before_it(client, stories_run):
    facets = client.get(f"/api/v1/runs/{stories_run.pk}/facets/").json()["facets"]
    assert {one["value"]: one["events"] for one in facets["subject"]} == {"林海": 3, "星河": 1, "蓝桥": 1}
    assert ranks(client, stories_run, subject="市长林海") == [1]
    assert listed(client.get(f"/runs/{stories_run.pk}/entity/", {"name": "林海"})) == [1, 3, 6]
    assert "entity/?name=%E6%9E%97%E6%B5%B7" in client.get(f"/events/{stories_run.events.get(rank=1).pk}/").text


def test_several_types_can_be_chosen_and_dropped_one_at_a_time(client, stories_run):
    assert ranks(client, stories_run, type=["visit", "meeting"]) == [1, 4, 5]
    page = client.get(link(client.get(f"/runs/{stories_run.pk}/events/"), "lawsuit"))
    assert listed(page) == [3]
    page = client.get(link(page, "+"))
    assert listed(page) == [1, 3]
    assert page.text.count('type="hidden" name="type"') == 2
    assert listed(client.get(link(page, "type: lawsuit"))) == [1]


def test_a_folded_story_shows_the_change_of_any_of_its_reports(client, stories_run):
    page = client.get(f"/runs/{stories_run.pk}/events/")
    assert [(row.change, row.surged) for row in page.context["page"]] == [("grown", True), ("", False), ("", False)]
    assert ">Surged<" in page.text
    assert listed(client.get(link(page, "surged"))) == ranks(client, stories_run, surged="true") == [4]


def test_a_main_event_says_where_its_date_and_place_came_from(client, stories_run):
    page = client.get(f"/events/{stories_run.events.get(rank=1).pk}/").text
    assert "The lead says “今天”." in page
    assert "The dateline says “成都”." in page


def test_a_cut_off_place_is_corrected_by_entering_its_whole_name(client, stories_run):
    page = client.get(f"/events/{stories_run.events.get(rank=3).pk}/").text
    assert 'name="action" value="place">\n      <input name="text" required value="绵阳"' in page


def test_the_dictionary_of_types_lists_the_built_in_ones(client, stories_run):
    assert "<dt>acquisition</dt>" in client.get(f"/corpora/{stories_run.corpus_id}/dictionaries/types/").text
