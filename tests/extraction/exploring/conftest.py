import datetime

import pytest

from extraction.pipeline.findings import Slot
from tests.factories import make_corpus, make_documents, make_run, make_user


def spans(text, **slots):
    found = [(Slot[name.upper()], text.index(words), text.index(words) + len(words)) for name, words in slots.items()]
    return [int(number) for span in found for number in span]


def day(number):
    return datetime.date(2024, 3, number)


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
        events.append(slots | {"mentions": [(article, placed)]} | more)
    return make_run(corpus, events)
