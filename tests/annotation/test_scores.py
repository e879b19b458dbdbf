import datetime
import json

import pytest

from annotation.gold.importing import import_gold
from annotation.gold.services import create_gold, mark_labelled, remove_gold
from annotation.judging.linking import link, make_gold
from annotation.judging.rounds import open_round
from annotation.judging.verdicts import Judgment, judge, withdraw
from annotation.models import Verdict
from annotation.scoring.scores import scores_of
from tests.annotation.scenes import DAY, counts, say, triple_in, tuple_of
from tests.clients import api_client, page_client
from tests.factories import make_documents, make_member, make_run


def load(corpus, rows, **options):
    return import_gold(corpus, None, [("gold.jsonl", "\n".join(map(json.dumps, rows)).encode())], **options)


def gold(name, keyword, **more):
    return {"event": name, "entities": [name], "keywords": [keyword], "dates": [str(DAY)], **more}


def ids(*events):
    return [document.external_id for event in events for document, _ in event["mentions"]]


def test_23_of_25_tuples_and_16_of_21_events_give_the_papers_figures(posts, owner):
    run = make_run(posts, [tuple_of(posts, f"Name{n}", "opens") for n in range(25)])
    made = [make_gold(say(owner, run, rank, "correct"), owner).gold for rank in range(1, 17)]
    for rank in range(17, 24):
        link(say(owner, run, rank, "correct"), made[0])
    say(owner, run, 24, "wrong")
    say(owner, run, 25, "wrong")
    assert "recall knows nothing" in page_client(owner).get(f"/runs/{run.pk}/scores/").text
    for n in range(5):
        create_gold(posts, owner, {"entities": [f"Missed{n}"]})
    page = page_client(owner).get(f"/runs/{run.pk}/scores/").text
    assert all(text in page for text in ("92.00%", "23 of 25", "76.19%", "16 of 21", "83.35%"))
    assert scores_of(run).duplicates == 7


def test_without_gold_or_verdicts_nothing_is_shown_as_0(posts, owner):
    run = make_run(posts, [tuple_of(posts, "Norvale", "strike"), tuple_of(posts, "Quillon", "recall")])
    create_gold(posts, owner, {"entities": ["Kestrel"]})
    main = scores_of(run).main
    assert (main.precision.value, main.recall.value, main.f1, main.unjudged) == (None, None, None, 2)
    page = page_client(owner).get(f"/runs/{run.pk}/scores/").text
    assert "Not available" in page
    assert "0.00%" not in page


def test_precision_without_gold_has_no_recall_beside_it(posts, owner):
    run = make_run(posts, [tuple_of(posts, "Norvale", "strike"), tuple_of(posts, "Quillon", "recall")])
    say(owner, run, 1, "correct")
    main = api_client(owner).get(f"/api/v1/runs/{run.pk}/scores/").json()["measures"]["with_keywords"]
    assert (main["precision"]["value"], main["recall"]["value"], main["f1"], main["unjudged"]) == (1, None, None, 1)


def test_a_tuple_is_held_against_the_event_that_most_of_its_posts_report(posts):
    strike, again = tuple_of(posts, "Norvale", "strike", posts=3), tuple_of(posts, "Norvale", "strikes")
    vague, stolen = tuple_of(posts, "Quillon", "lol", location="Oslo"), tuple_of(posts, "Kestrel", "win", posts=2)
    rows = [
        gold("Norvale", "strike", documents=ids(strike, again)),
        gold("Quillon", "recall", locations=["Oslo"], documents=ids(vague)),
        gold("Kestrel", "win", documents=ids(tuple_of(posts, "Kestrel", "win"))),
        {"event": "-", "documents": ids(stolen)},
    ]
    load(posts, rows)
    scores = scores_of(make_run(posts, [strike, again, vague, stolen]))
    assert {name: counts(score) for name, score in scores.measures.items()} == {
        "with_keywords": (2, 4, 1, 3, 0),
        "without_keywords": (3, 4, 2, 3, 0),
        "strict": (1, 4, 1, 3, 0),
    }
    assert (scores.grouping, scores.with_location) == pytest.approx(((6 / 7 + 1 + 0) / 3, 0))


def test_gold_without_posts_is_matched_by_its_slots_and_a_verdict_outranks_it(posts, owner):
    events = [tuple_of(posts, *said) for said in [("Norvale", "strike"), ("Quillon", "vans"), ("Monday", "coffee")]]
    load(posts, [gold("Norvale", "strike"), gold("Quillon", "recall")])
    run = make_run(posts, events)
    assert (counts(scores_of(run).main), scores_of(run).grouping) == ((1, 3, 1, 2, 0), None)
    say(owner, run, 2, "correct")
    assert counts(scores_of(run).main) == (2, 3, 2, 2, 0)
    say(owner, run, 1, "wrong")
    assert counts(scores_of(run).main) == (1, 3, 1, 2, 0)


def test_gold_is_complete_only_for_the_posts_that_were_there(posts):
    strike = tuple_of(posts, "Norvale", "strike")
    load(posts, [gold("Norvale", "strike")])
    assert counts(scores_of(make_run(posts, [strike, tuple_of(posts, "Quillon", "recall")])).main) == (1, 1, 1, 1, 1)


def test_a_run_over_some_days_does_not_miss_the_events_of_others(posts):
    strike, later = tuple_of(posts, "Norvale", "strike"), DAY + datetime.timedelta(9)
    [post] = make_documents(posts, [{"text": "Kestrel win", "time": f"{later}T10:00Z"}])
    rows = [gold("Quillon", "recall", dates=[str(later)]), gold("Kestrel", "win", documents=[post.external_id])]
    load(posts, [gold("Norvale", "strike"), *rows])
    assert counts(scores_of(make_run(posts, [strike], until=DAY)).main) == (1, 1, 1, 1, 0)
    assert counts(scores_of(make_run(posts, [strike])).main) == (1, 1, 1, 3, 0)


def test_a_disagreement_is_unjudged_and_removed_gold_counts_for_nothing(posts, owner):
    run = make_run(posts, [tuple_of(posts, "Norvale", "strike"), tuple_of(posts, "Quillon", "recall")])
    made = [make_gold(say(owner, run, rank, "correct"), owner).gold for rank in (1, 2)]
    say(make_member(posts, "analyst"), run, 1, "wrong")
    remove_gold(made[1], owner)
    scores = scores_of(run)
    assert (counts(scores.main), scores.disputed, scores.unlinked) == ((1, 1, 0, 1, 1), 1, 1)


def test_precision_of_a_sampled_run_rests_on_the_sample_alone(posts, owner):
    events = [tuple_of(posts, f"Name{n}", "opens") | {"key": f"{9 - n:016x}"} for n in range(10)]
    run = make_run(posts, events)
    for n, item in enumerate(open_round(run, sample=4).items.order_by("position")):
        judge(posts, owner, item.pk, Judgment("wrong" if n == 0 else "correct"))
    say(owner, run, 1, "correct")
    main = scores_of(run).main
    assert (counts(main), main.estimated) == ((3, 4, 0, 0, 5), True)


@pytest.fixture
def labelled(news):
    visit, deal, rest = "代表团访问云岭市。", "两市签署协议，记者获悉消息。", "市长会见客人。"
    rows = [{"text": visit + deal + rest, "category": "politics"}, {"text": "青队战胜红队。", "category": "sports"}]
    politics, sports = make_documents(news, rows)
    events = [
        {"s": 0, "subjects": ["代表团"], "triggers": ["访问"], "objects": ["云岭市"]},
        {"s": 1, "subjects": ["两市"], "triggers": ["签署"], "objects": ["协议"]},
        {"s": 1, "subjects": ["记者"], "triggers": ["获悉"], "objects": ["消息"], "core": False},
    ]
    load(news, [{"id": politics.external_id, "sentences": [visit, deal], "events": events}])
    triples = [
        triple_in(politics, visit, "代表团", "访问", "云岭市", score=0.9),
        triple_in(politics, deal, "两市", "获悉", "协议", score=0.5),
        triple_in(politics, deal, "记者", "获悉", "消息"),  # Minor.
        triple_in(politics, deal, "两市", "签署", "协议", negated=True),
        triple_in(politics, rest, "市长", "会见", "客人"),  # Its sentence is not labelled.
        triple_in(sports, "青队战胜红队。", "青队", "战胜", "红队"),
    ]
    return make_run(news, triples), sports


def test_only_labelled_sentences_count_and_minor_or_negated_triples_count_neither_way(labelled):
    scores = scores_of(labelled[0])
    assert (counts(scores.main), scores.main.ignored) == ((1, 2, 1, 2, 2), 2)
    assert counts(scores.categories["politics"]) == (1, 2, 1, 2, 1)
    assert [(point.threshold, point.precision, point.recall) for point in scores.curve] == [
        (0.5, 0.5, 0.5),
        (0.9, 1, 0.5),
    ]


def test_an_articles_gold_counts_toward_recall_only_once_it_is_fully_labelled(labelled, owner):
    run, sports = labelled
    make_gold(say(owner, run, 6, "correct"), owner)
    assert counts(scores_of(run).categories["sports"]) == (1, 1, 0, 0, 0)
    mark_labelled(sports, owner, True)
    assert counts(scores_of(run).categories["sports"]) == (1, 1, 1, 1, 0)


def test_the_first_verdict_of_a_sample_does_not_displace_the_labelled_articles(labelled, owner):
    run, _ = labelled
    open_round(run, sample=5)
    say(owner, run, 1, "correct")
    assert scores_of(run).main.estimated  # One verdict against one triple decided by matching.
    withdraw(Verdict.objects.get())
    say(owner, run, 5, "correct")
    assert (counts(scores_of(run).main), scores_of(run).main.estimated) == ((2, 3, 1, 2, 1), False)


def test_every_figure_leads_to_its_rows(labelled, owner):
    def listed(query, field):
        rows = api_client(owner).get(f"/api/v1/runs/{labelled[0].pk}/scores/{query}").json()["results"]
        return [row[field] for row in rows]

    assert listed("events/?result=right", "trigger") == ["访问"]
    assert listed("events/?result=wrong", "reason") == ["no gold event"]
    assert listed("events/?result=ignored", "reason") == ["a minor event", "negated"]
    assert listed("events/?result=unjudged", "trigger") == ["会见", "战胜"]
    assert listed("events/?result=unjudged&category=politics", "trigger") == ["会见"]
    assert listed("gold/?result=missed", "triggers") == [["签署"]]
    assert "签署" in page_client(owner).get(f"/runs/{labelled[0].pk}/scores/rows/?result=missed").text


def test_a_small_sample_does_not_displace_more_labelled_triples_even_when_it_is_finished(labelled, owner):
    run, _ = labelled
    run.events.filter(rank=5).update(key="0")
    open_round(run, sample=1)
    say(owner, run, 5, "wrong")
    assert (counts(scores_of(run).main), scores_of(run).main.estimated) == ((1, 3, 1, 2, 1), False)


def test_when_all_gold_is_missed_the_scores_lead_to_the_missed(posts, owner):
    run = make_run(posts, [tuple_of(posts, "Norvale", "strike"), tuple_of(posts, "Quillon", "recall")])
    create_gold(posts, owner, {"entities": ["Kestrel"]})
    pages, missed = page_client(owner), f"/runs/{run.pk}/scores/rows/?result=missed"
    assert missed in pages.get(f"/runs/{run.pk}/scores/").text
    assert "Kestrel" in pages.get(missed).text
    say(owner, run, 1, "wrong")
    assert "result=missed" in pages.get(f"/runs/{run.pk}/scores/").text


def test_developments_count_only_in_a_measure_of_their_own(posts, owner):
    storm, outage = tuple_of(posts, "Ivo", "storm", posts=3), tuple_of(posts, "Gridco", "outage")
    ferry = tuple_of(posts, "Ferryco", "halts")
    storm["mentions"] += outage["mentions"]
    load(posts, [gold("Ivo", "storm", documents=ids(storm)[:3]), gold("Gridco", "outage", parent="Ivo")])
    run = make_run(posts, [storm, outage | {"parent": 1}, ferry | {"parent": 1}])
    measures = scores_of(run).measures
    assert (counts(measures["strict"]), counts(measures["with_developments"])) == ((1, 1, 1, 1, 0), (2, 3, 2, 2, 0))
    assert api_client(owner).get(f"/api/v1/runs/{run.pk}/scores/events/?result=wrong").json()["results"] == []
    assert "A development of “Ivo storm”" in page_client(owner).get(f"/events/{run.events.get(rank=3).pk}/judge/").text
    make_gold(say(owner, run, 3, "correct"), owner)
    measures = scores_of(run).measures
    assert (counts(measures["strict"]), counts(measures["with_developments"])) == ((1, 1, 1, 1, 0), (3, 3, 3, 3, 0))
