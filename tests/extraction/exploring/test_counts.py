"""Every count is the number of rows that its click gives, on random runs and along random paths of clicks."""

import datetime
import html
import random
import re
from itertools import chain
from urllib.parse import urljoin, urlsplit

import pytest
from django.http import QueryDict

from extraction.exploring.views import page_view
from tests.factories import make_corpus, make_run

NAMES = ["Ada", "Bo", "Cy", "Leeds", ""]
PLACES = ["Leeds", "York", "UK", "United Kingdom", "Lyon", "NYC", "New York", "成都市", "四川", "Nowhere Much", ""]
WORDS = ["buys", "sues", "meets"]
CLICKS, CHECKED_OF_A_SORT = 3, 6
COUNTED_LINKS = [
    r'<a href="([^"]+)"><span[^>]*>[^<]*</span> <small>(\d+)</small>',  # Facets, and the best of each day.
    r'<a href="([^"]+)"><title>[^<]*: (\d+)</title>',  # Bars, and dots on the map.
    r'<a href="([^"]+)">(\d+) (?:earlier|later)',
    r'href="([^"]+)">(?:Show all|Show|All) (\d+) (?:triple|rejected|developments)',
    r'<td class="number"><a href="([^"]+)"[^>]*>(\d+)<',  # Counterparts, and the kinds of dealing with each.
    r'<a class="nowrap" href="([^"]+)"><span[^>]*>[^<]*</span> <small>(\d+)</small>',
    r'<a class="chip slot-trigger" href="([^"]+)">[^<]*<small>(\d+)</small>',
]


def drawn_event(draw, kind, rank, earlier):
    days = draw.choice([3, 3, 40, 400, 5000])
    event = {
        "entity": draw.choice(NAMES),
        "location": draw.choice(PLACES),
        "date": draw.choice([None, *5 * [datetime.date(2024, 3, 1) - datetime.timedelta(draw.randrange(days))]]),
        "category": draw.choice(["sport", "trade", ""]),
        "change": draw.choice(["new", "grown", ""]),
    }
    event["surged"] = event["change"] == "grown" and draw.random() < 0.5
    if kind == "tweets":
        is_development = rank > 3 and draw.random() < 0.7
        return event | {"keywords": draw.choices(WORDS, k=2), "parent": 1 + rank % 9 // 8 if is_development else None}
    name, other = draw.choice(NAMES), draw.choice(NAMES)
    return event | {
        "entity": draw.choice([name, f"Mayor {name}", "Ada"]),
        "entity_name": name,
        "object": draw.choice([other, "Bo"]),
        "object_name": other,
        "trigger": draw.choice(WORDS),
        "type": draw.choice(["deal", "suit", ""]),
        "story": draw.choice([rank, draw.choice(earlier)["story"]]) if earlier else rank,
        "main": draw.random() < 0.6,
        "negated": draw.random() < 0.1,
    }


def counted_links(address, page):
    """A list of addresses and counts for each sort of link that the page has."""
    return [
        [(urljoin(address, html.unescape(href)).partition("#")[0], int(count)) for href, count in found]
        for pattern in COUNTED_LINKS
        if (found := re.findall(pattern, page.text))
    ]


def rows_listed(page):
    assert page.context["page"].next is None
    return sum(1 + row.development_count for row in page.context["page"])


@pytest.mark.parametrize("kind", ["tweets", "articles"])
@pytest.mark.parametrize("start", ["", "events/", "events/?fold=false", "map/", "entity/?name=Ada"])
def test_every_count_is_the_number_of_rows_that_its_click_gives(client, owner, decide, kind, start):
    draw, events = random.Random(kind + start), []
    for rank in range(1, 49):
        events.append(drawn_event(draw, kind, rank, events))
    run = make_run(make_corpus(owner, kind), events)
    for rank in draw.sample(range(2, 49), 4):
        decide(rank, "wrong")
    decide(draw.randrange(1, 49), "corrected", entity="Di", location="Paris", date=datetime.date(2024, 3, 2))

    address, promised = f"/runs/{run.pk}/{start}", None
    for _ in range(CLICKS):
        page = client.get(address)
        assert promised is None or rows_listed(page) == promised
        sorts = [draw.sample(sort, min(len(sort), CHECKED_OF_A_SORT)) for sort in counted_links(address, page)]
        for href, count in chain.from_iterable(sorts):  # Drawing every one of these pages would take too long.
            assert (href, len(page_view(run, QueryDict(urlsplit(href).query)).ranks())) == (href, count)
        address, promised = max(draw.choice(sorts), key=lambda link: link[1])


def test_a_year_counts_all_its_days_and_a_story_told_on_two_of_them_once(client, owner):
    dates = ["2013-01-02", *(f"{year}-12-{day:02}" for year in range(2013, 2027) for day in range(1, 11))]
    events = [{"date": date} for date in dates] + [{"date": "2013-06-01", "story": 2}]
    run = make_run(make_corpus(owner, "articles"), events)
    href = re.search(r'<a href="([^"]+)"><title>2013: 11<', client.get(f"/runs/{run.pk}/events/").text)[1]
    assert rows_listed(client.get(html.unescape(href))) == 11
