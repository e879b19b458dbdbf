from extraction.exploring import listing
from extraction.exploring.columns import columns_of
from extraction.management.report import table
from tests.extraction.exploring.conftest import link, listed, ranks


def folded(page):
    return {row.event.rank: [inner.event.rank for inner in row.developments] for row in page.context["page"]}


def test_the_list_leads_with_headlines_and_folds_developments_under_their_parent_in_order_of_time(client, storm_run):
    page = client.get(f"/runs/{storm_run.pk}/events/")
    assert folded(page) == {1: [4, 2, 5], 3: []}
    assert ">Storm Orla hits the north</a>" in page.text
    assert "2 events and 3 developments" in page.text
    assert columns_of(storm_run).story_count == 2


def test_a_development_is_found_by_search_and_filter_with_or_without_its_parent(client, storm_run):
    address = f"/runs/{storm_run.pk}/events/"
    assert folded(client.get(address, {"q": "power"})) == {1: [4]}
    alone = client.get(address, {"location": "Leeds"})
    assert folded(alone) == {2: [], 5: []}
    assert alone.text.count("Part of") == 2


def test_the_developments_that_do_not_fit_are_one_click_away(client, storm_run, monkeypatch):
    monkeypatch.setattr(listing, "MOST_DEVELOPMENTS", 2)
    page = client.get(f"/runs/{storm_run.pk}/events/")
    assert folded(page)[1] == [4, 2]
    assert listed(client.get(link(page, "All 3 developments"))) == [4, 2, 5]


def test_an_events_page_has_its_timeline_and_a_developments_page_leads_back(client, storm_run):
    address = f"/events/{storm_run.events.get(rank=1).pk}/"
    page = client.get(address)
    times = [page.text.index(time) for time in ("1 Mar, 21:00", "2 Mar, 09:00", "3 Mar, 07:00")]
    assert times == sorted(times)
    assert link(client.get(link(page, "Power is out")), "Storm Orla") == address


def test_the_api_carries_developments(client, storm_run):
    storm = client.get(f"/api/v1/events/{storm_run.events.get(rank=1).pk}/").json()
    assert [(inner["rank"], inner["parent"]) for inner in storm["developments"]] == [
        (rank, storm["key"]) for rank in (4, 2, 5)
    ]
    assert ranks(client, storm_run) == [1, 2, 3, 4, 5]
    assert ranks(client, storm_run, parent=storm["key"]) == [2, 4, 5]


def test_the_date_is_explained_by_the_posts_that_are_listed(client, storm_run):
    storm_run.events.update(details={"date_reason": "This is the day of the first reports (100% of them)."})
    page = client.get(f"/events/{storm_run.events.get(rank=1).pk}/").text
    assert "Of its 4 posts, 2 were posted on 1 Mar 2024." in page
    assert "100% of" not in page


def test_the_terminal_shows_headlines_slots_and_developments(storm_run):
    assert table(storm_run).splitlines()[:4] == [
        "Score  Posts  First reported    Event",
        "1.00   4      2024-03-01 06:00  Storm Orla hits the north",
        "                                  Orla | 2024-03-01 | England | @met:",
        "0.25   1      2024-03-01 21:00    ↳ Power is out across Sheffield",
    ]
