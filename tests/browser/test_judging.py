import pytest
from playwright.sync_api import expect

from annotation.gold.services import create_gold, supporters
from annotation.judging.linking import make_gold
from annotation.judging.rounds import open_round
from annotation.models import GoldEvent, Verdict
from annotation.scoring.scores import scores_of
from extraction.runs.services import delete_run
from tests.annotation.scenes import counts, say, triple_in, tuple_of
from tests.factories import make_corpus, make_documents, make_member, make_run, make_user


def tab_to(page, target):
    target.wait_for()
    for _ in range(80):
        if target.evaluate("element => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"The keyboard cannot reach {target}")


def follow(page, role, name):
    tab_to(page, page.get_by_role(role, name=name).first)
    with page.expect_navigation():
        page.keyboard.press("Enter")


def answer(page, shown, *keys):
    expect(page.locator("#stage .claim")).to_contain_text(shown)
    for key in keys:
        page.keyboard.press(key)


def finish(page):
    expect(page.locator("#end")).to_be_visible()
    expect(page.locator("#saving")).to_have_text("Saved")


def row(page, measure):
    return " ".join(page.locator("#scores tr", has=page.get_by_role("rowheader", name=measure)).inner_text().split())


@pytest.fixture
def harbour(transactional_db):
    owner = make_user("olga")
    corpus = make_corpus(owner)
    events = [
        tuple_of(corpus, "Norvale Air", "strike", "pilots", location="Dublin"),
        tuple_of(corpus, "Quillon", "recall", "vans"),
        tuple_of(corpus, "Norvale Air", "walkout", "pilots"),
        tuple_of(corpus, "Tessaly Museum", "lovely", "weekend"),
        tuple_of(corpus, "Monday", "coffee", "tired"),
    ]
    return owner, corpus, events, make_run(corpus, events)


def test_two_annotators_judge_disagree_are_settled_and_add_a_missed_event_by_keyboard_alone(open_page, harbour):
    owner, corpus, events, run = harbour
    make_documents(corpus, [{"text": "Kestrel United sack their manager", "time": "2024-05-07T09:00Z"}])
    run = make_run(corpus, events)
    ann, bob = (open_page(make_member(corpus, "annotator", make_user(name))) for name in ("ann", "bob"))
    olga = open_page(owner)

    olga.goto(f"/corpora/{corpus.pk}/judging/")
    tab_to(olga, olga.get_by_label("Overlap"))
    olga.keyboard.type("100")
    follow(olga, "button", "Open")

    ann.goto(f"/corpora/{corpus.pk}/judging/")
    follow(ann, "link", "Judge: 5 left")
    answer(ann, "strike", "c", "n")
    answer(ann, "recall", "w")
    answer(ann, "walkout", "u")  # She thinks better of it.
    answer(ann, "recall", "c", "n")
    answer(ann, "walkout", "c")
    expect(ann.get_by_role("button", name="Norvale Air · Dublin")).to_be_visible()
    ann.keyboard.press("1")
    answer(ann, "lovely", "f", "4")
    ann.keyboard.type("fire, wrecks")  # Among these letters are the keys for Fix, Wrong, Correct and Skip.
    ann.keyboard.press("Enter")
    ann.keyboard.press("n")
    answer(ann, "coffee", "w")
    finish(ann)

    bob.goto(f"/corpora/{corpus.pk}/judging/")
    follow(bob, "link", "Judge: 5 left")
    expect(bob.locator("#stage .claim")).to_be_visible()
    assert "ann" not in bob.locator("main").inner_text().split()
    expect(bob.locator(".nearest")).to_have_count(0)
    answer(bob, "strike", "c", "Enter")
    answer(bob, "recall", "w")
    answer(bob, "walkout", "c", "1")
    answer(bob, "lovely", "k", "Enter")
    answer(bob, "coffee", "w")
    finish(bob)

    with bob.expect_navigation():
        bob.keyboard.press("m")
    tab_to(bob, bob.get_by_role("searchbox"))
    bob.keyboard.type("kestrel\n")
    tab_to(bob, bob.locator("#found").get_by_role("checkbox"))
    bob.keyboard.press("Space")
    tab_to(bob, bob.get_by_label("Entities"))
    bob.keyboard.type("Kestrel United; Kestrel")
    tab_to(bob, bob.get_by_label("Keywords"))
    bob.keyboard.type("sack\n")
    expect(bob.get_by_text("Saved “Kestrel United")).to_be_visible()

    # They agree on 4 of 5. Of the 10 answers 5 are correct, 3 wrong and 2 keywords: (0.8 - 0.38) / (1 - 0.38).
    olga.reload()
    expect(olga.locator("#agreement")).to_contain_text("80.0%")
    expect(olga.locator("#agreement")).to_contain_text("0.68")
    follow(olga, "link", "Settle 1 disagreement")
    expect(olga.locator("#stage .aside")).to_contain_text("bob")
    answer(olga, "recall", "c", "Enter")
    finish(olga)

    # The gold is the strike, the recall, the fire and the sacking. Three tuples are right, for the first two.
    olga.goto(f"/runs/{run.pk}/scores/")
    assert row(olga, "With keywords").startswith(
        "With keywords 60.00% 3 of 5 23% to 88% 50.00% 2 of 4 15% to 85% 54.55%"
    )
    assert row(olga, "Without keywords").startswith("Without keywords 80.00% 4 of 5 38% to 96% 75.00% 3 of 4")
    assert row(olga, "Strict").startswith("Strict: duplicates are wrong 40.00% 2 of 5")
    follow(olga, "link", "50.00%")
    expect(olga.get_by_text("Kestrel United")).to_be_visible()

    reworded = events[1] | {"entity": "QUILLON", "keywords": ["van", "recalled", "brakes"]}
    rerun = make_run(corpus, [reworded, events[0], events[4], events[2] | {"location": "Ireland"}])
    olga.goto(f"/runs/{rerun.pk}/scores/")
    assert row(olga, "With keywords").startswith("With keywords 66.67% 2 of 3 21% to 94% 50.00% 2 of 4")
    olga.goto(f"/corpora/{corpus.pk}/judging/")
    tab_to(olga, olga.get_by_label("Overlap"))
    olga.keyboard.type("0")
    follow(olga, "button", "Open")
    follow(olga, "link", "Judge: 1 left")
    expect(olga.locator(".nearest")).to_contain_text("Answer the same: correct")
    answer(olga, "Ireland", "a")
    finish(olga)
    assert counts(scores_of(rerun).main) == (3, 4, 2, 4, 0)

    for each in corpus.runs.all():
        delete_run(each)
    assert (Verdict.objects.count(), GoldEvent.objects.live().count()) == (12, 4)
    assert counts(scores_of(make_run(corpus, events)).main) == (3, 5, 2, 4, 0)


def test_a_double_click_or_a_held_key_gives_one_verdict_and_keys_are_off_while_composing(open_page, harbour):
    owner, _, _, run = harbour
    page = open_page(owner)
    page.goto(f"/rounds/{open_round(run).pk}/")
    expect(page.locator("#stage mark[title=entity]")).to_have_text("Norvale Air")  # After an emoji.
    page.get_by_role("button", name="W Wrong", exact=True).dblclick()
    answer(page, "recall")
    for how in ({"repeat": True}, {"isComposing": True}, {"ctrlKey": True}):
        page.dispatch_event("body", "keydown", {"key": "w", **how})
    answer(page, "recall", "s")
    answer(page, "walkout")
    expect(page.locator("#saving")).to_have_text("Saved")
    assert list(Verdict.objects.values_list("entity", "answer")) == [("Norvale Air", "wrong")]


def test_judging_goes_on_while_the_site_is_away_and_says_saved_only_once_it_is(open_page, harbour):
    owner, _, _, run = harbour
    page = open_page(owner)
    page.goto(f"/rounds/{open_round(run).pk}/")
    answer(page, "strike")
    page.context.set_offline(True)
    answer(page, "strike", "c", "n")
    answer(page, "recall", "w")
    answer(page, "walkout")
    expect(page.locator("#saving")).to_contain_text("Not saved yet")
    assert not Verdict.objects.exists()
    page.context.set_offline(False)
    expect(page.locator("#saving")).to_have_text("Saved")
    assert [(v.answer, bool(v.gold)) for v in Verdict.objects.order_by("pk")] == [("correct", True), ("wrong", False)]


def test_a_long_queue_judged_at_full_speed_gives_each_tuple_once(open_page, transactional_db):
    owner = make_user()
    corpus = make_corpus(owner)
    run = make_run(corpus, [tuple_of(corpus, f"Name{n}x", "go") for n in range(35)])
    page = open_page(owner)
    page.goto(f"/rounds/{open_round(run).pk}/")
    for n in range(35):
        answer(page, f"Name{n}x", "s" if n == 3 else "w")
    finish(page)
    with page.expect_navigation():
        page.keyboard.press("r")
    answer(page, "Name3x", "w")
    finish(page)
    assert Verdict.objects.count() == 35


def test_spans_selected_in_a_sentence_become_gold_that_counts_once_the_article_is_fully_labelled(open_page, db):
    owner = make_user()
    corpus = make_corpus(owner, "articles")
    [article] = make_documents(corpus, [{"title": "两市合作", "text": "天气晴。青澜市代表团访问云岭市。"}])
    run = make_run(corpus, [triple_in(article, "青澜市代表团访问云岭市。", "青澜市代表团", "访问", "云岭市")])
    page = open_page(make_member(corpus, "annotator"))
    page.goto(f"/corpora/{corpus.pk}/gold/new/")
    page.get_by_role("link", name="两市合作").click()
    page.wait_for_load_state()
    select = "(p, [start, end]) => getSelection().setBaseAndExtent(p.firstChild, start, p.firstChild, end)"
    for key, span in (("1", [0, 6]), ("2", [6, 8]), ("3", [8, 11])):
        page.locator("[data-source]", has_text="代表团").evaluate(select, span)
        page.keyboard.press(key)
    page.keyboard.press("Enter")
    expect(page.locator("mark[title=trigger]")).to_have_text("访问")
    assert counts(scores_of(run).main) == (0, 0, 0, 0, 1)
    page.wait_for_load_state()
    page.get_by_label("Subjects").fill("云岭市")
    page.get_by_label("Triggers").fill("接待")
    page.get_by_label("Triggers").blur()
    page.keyboard.press("d")
    expect(page.get_by_text("is marked as fully labelled")).to_be_visible()
    assert counts(scores_of(run).main) == (1, 1, 1, 2, 0)


def test_the_desk_shows_an_earlier_verdict_brings_it_back_unlinks_it_and_counts_skipped_disputes(open_page, harbour):
    owner, corpus, _, run = harbour
    gold = make_gold(say(owner, run, 1, "correct"), owner).gold
    page = open_page(owner)
    page.goto(f"/events/{run.events.get(rank=1).pk}/judge/")
    expect(page.locator(".own")).to_contain_text("You have judged this: Correct")
    answer(page, "strike", "w", "u")
    expect(page.locator("#saving")).to_have_text("Saved")
    assert list(Verdict.objects.values_list("answer", "gold", "gold__removed")) == [("correct", gold.pk, False)]
    answer(page, "strike", "c", "Space")
    finish(page)
    assert (Verdict.objects.get().gold, GoldEvent.objects.live().get()) == (None, gold)

    say(make_member(corpus, "analyst"), run, 1, "wrong")
    page.goto(f"/corpora/{corpus.pk}/judging/disagreements/")
    answer(page, "strike", "s")
    expect(page.locator("#end h2:visible")).to_have_text("1 skipped, and still unsettled")
    with page.expect_navigation():
        page.keyboard.press("r")
    answer(page, "strike", "w")
    expect(page.locator("#end h2:visible")).to_have_text("No more disagreements")


def test_the_gold_form_keeps_its_typing_and_ticks_through_paging_and_an_error(open_page, transactional_db):
    owner = make_user()
    corpus = make_corpus(owner)
    posts = [post.pk for post in make_documents(corpus, [f"Blast report {n}." for n in range(25)])]
    gold = create_gold(corpus, owner, {"locations": ["Oslo"], "keywords": ["car bomb"]}, posts)
    page = open_page(owner)
    page.goto(f"/gold/{gold.pk}/")
    page.get_by_label("What happened").fill("A bomb in Oslo")
    page.get_by_label("Drop: Blast report 1.").check()
    page.get_by_role("link", name="Next").click()
    page.get_by_role("searchbox").fill("report")
    page.keyboard.press("Enter")
    page.locator("#found").get_by_role("link", name="Next").click()
    expect(page.locator("#found")).to_contain_text("Previous")
    page.get_by_label("Drop: Blast report 24.").check()
    page.get_by_label("Dates").fill("soon")
    with page.expect_navigation():
        page.get_by_role("button", name="Save").click()
    expect(page.get_by_label("Drop: Blast report 1.")).to_be_checked()
    page.get_by_label("Dates").fill("")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Saved “A bomb in Oslo”")).to_be_visible()
    gold.refresh_from_db()
    assert (gold.keywords, supporters(gold)) == (["car bomb"], [posts[0], *posts[2:24]])
