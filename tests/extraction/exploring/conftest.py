import datetime
import html
import json
import re

import pytest

from extraction.exploring.decisions import Decision
from extraction.pipeline.findings import Slot
from tests.factories import make_corpus, make_documents, make_run, make_user


def spans(text, **slots):
    found = [(Slot[name.upper()], text.index(words), text.index(words) + len(words)) for name, words in slots.items()]
    return [int(number) for span in found for number in span]


def day(number):
    return datetime.date(2024, 3, number)


def listed(response):
    return [row.event.rank for row in response.context["page"]]


def link(response, after):
    """The address of the link whose content starts with this."""
    return html.unescape(re.search(rf'href="([^"]*)"[^>]*>(?:<[^>]*>)?{re.escape(after)}', response.text)[1])


def ranks(client, run, **filters):
    response = client.get(f"/api/v1/runs/{run.pk}/events/", filters)
    assert response.status_code == 200, response.json()
    return [event["rank"] for event in response.json()["results"]]


def exported(client, address, **filters):
    return [json.loads(line) for line in client.get(address, filters).getvalue().splitlines()]


DECIDED = {}


def decided(run):
    return DECIDED


@pytest.fixture
def decide(settings):
    """decide(rank, verdict, **corrections) stands in for people's verdicts."""
    settings.EVENT_DECISIONS = f"{__name__}.decided"
    yield lambda rank, verdict, **corrections: DECIDED.update({rank: Decision(verdict, corrections)})
    DECIDED.clear()


@pytest.fixture
def owner(db, client):
    user = make_user()
    client.force_login(user)
    return user


@pytest.fixture
def tweet_run(owner):
    corpus = make_corpus(owner, name="Harbour posts")
    leap = "🎉 Mira Voss leaps from a balloon over Tromsø"
    texts = [
        (leap, "01T09:00"),
        (f"RT @fan: {leap} https://t.co/x1", "01T10:00"),
        ("what a skydive by Voss <script>alert(1)</script>", "01T12:30"),
        ("Ferry strike shuts Bergen", "02T08:00"),
        ("Mira Voss retires", "04T08:00"),
        ("Voss to retire, she says", "04T09:00"),
    ]
    posts = make_documents(
        corpus,
        [{"id": f"90600000000000000{n}", "text": t, "time": f"2024-03-{at}Z"} for n, (t, at) in enumerate(texts)],
    )
    details = {"runners_up": {"location": [["Norway", 0.25]]}, "date_reason": "Most posts say “today”."}
    marked = (posts[0], spans(leap, entity="Mira Voss", keyword="leaps", location="Tromsø"))
    leaping = {"entity": "Mira Voss", "location": "Tromsø", "date": day(1), "keywords": ["leaps", "balloon"]}
    return make_run(
        corpus,
        [
            leaping | {"details": details, "parts": {"burst": 2.5}, "mentions": [marked, *posts[1:3]]},
            {"location": "Bergen", "date": day(2), "keywords": ["=strike"], "change": "new", "mentions": [posts[3]]},
            {"entity": "Mira Voss", "date": day(4), "keywords": ["retires"], "change": "grown", "mentions": posts[4:]},
        ],
    )


@pytest.fixture
def news_run(owner):
    corpus = make_corpus(owner, "articles", name="港口新闻")
    reports = [
        (
            "林海",
            "访问",
            "北岛",
            "林海今天访问北岛。",
            "politics",
            {"size": 2, "parts": {"sentence": -1.5, "topic": 0.4}},
        ),
        ("林海市长", "访问", "北岛", "林海市长访问了北岛。", "local", {"size": 2, "story": 1}),
        ("星河公司", "收购", "蓝桥", "星河公司没有收购蓝桥。", "economy", {"negated": True}),
        ("北岛", "举办", "灯会", "北岛将举办灯会。", "local", {"planned": True, "date": day(9)}),
    ]
    events = []
    for number, (subject, trigger, object_, sentence, category, more) in enumerate(reports, 1):
        row = {
            "id": f"a{number}",
            "title": "港口消息",
            "text": f"天气晴朗。{sentence}市民表示关注。",
            "category": category,
        }
        [article] = make_documents(corpus, [row | {"time": f"2024-03-0{number}T08:00Z"}])
        at = article.text.index(sentence)
        inner = spans(sentence, sentence=sentence, subject=subject, trigger=trigger, object=object_)
        placed = [value + at if place % 3 else value for place, value in enumerate(inner)]
        slots = {"entity": subject, "trigger": trigger, "object": object_, "category": category}
        slots |= {"entity_name": subject.removesuffix("市长"), "object_name": object_}
        events.append(slots | {"mentions": [(article, placed)]} | more)
    return make_run(corpus, events)


@pytest.fixture
def storm_run(owner):
    """A storm with three developments, whose ranks are not their order in time, and a fair."""
    corpus = make_corpus(owner, name="Storm posts")
    happenings = [
        ("RT @met: Storm Orla hits the north https://t.co/a1", "01T06:00", "England", {"entity": "Orla"}),
        ("Bridge shut in Leeds as the river rises", "02T09:00", "Leeds", {"parent": 1, "entity": "Orla"}),
        ("Book fair opens in Lyon", "02T10:00", "Lyon", {"entity": "Livres"}),
        ("Power is out across Sheffield", "01T21:00", "Sheffield", {"parent": 1}),
        ("Leeds bridge opens again", "03T07:00", "Leeds", {"parent": 1, "change": "new"}),
    ]
    rows = [{"text": text, "time": f"2024-03-{at}Z"} for text, at, _, _ in happenings]
    rows[0]["id"] = "https://posts.example/orla"
    posts = make_documents(corpus, rows)
    events = [
        {"location": location, "date": post.published_at.date(), "first_reported": post.published_at}
        | {"keywords": [post.text.split()[1]], "mentions": [post], **more}
        for post, (_, _, location, more) in zip(posts, happenings, strict=True)
    ]
    events[0]["mentions"] = [post for post in posts if post != posts[2]]
    return make_run(corpus, events)


@pytest.fixture
def stories_run(owner):
    """Three stories with main events, one of them told twice, and two triples that are no main event."""
    corpus = make_corpus(owner, "articles", name="要闻")
    visit, main = {"type": "visit", "entity_name": "林海", "object_name": "北岛", "size": 2}, {"main": True}
    reports = [
        ("市长林海", "访问", "北岛", 1, "politics", visit | main | {"location": "四川省成都市"}),
        ("星河", "收购", "蓝桥", 2, "economy", main | {"type": "acquisition", "location": "北京市"}),
        ("蓝桥", "起诉", "林海", 2, "economy", main | {"type": "lawsuit", "location": "绵阳"}),
        ("林海", "到访", "北岛", 2, "politics", visit | main | {"story": 1, "change": "grown", "surged": True}),
        ("他", "会见", "星河", 1, "politics", {"entity_name": "", "type": "meeting"}),
        ("林海", "收购", "星河", 1, "politics", {"negated": True}),
    ]
    events = []
    for subject, trigger, object_, number, category, more in reports:
        sentence = f"据悉{subject}{trigger}{object_}。"
        time = f"2024-03-0{number}T02:00Z"
        [article] = make_documents(corpus, [{"title": "简讯", "text": f"{sentence}另有花絮。", "time": time}])
        slots = {"entity": subject, "trigger": trigger, "object": object_, "category": category}
        names = {"entity_name": subject, "object_name": object_, "first_reported": article.published_at}
        events.append(slots | names | more | {"mentions": [(article, spans(article.text, sentence=sentence))]})
    events[0]["details"] = {"date_reason": "The lead says “今天”.", "place_reason": "The dateline says “成都”."}
    return make_run(corpus, events)
