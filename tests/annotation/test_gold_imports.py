"""A second import loses nothing, and any import can be undone."""

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.gold.importing import import_gold
from annotation.gold.services import create_gold, edit_gold, mark_labelled, remove_gold, supporters
from annotation.gold.undoing import undo_import
from annotation.protocol import change_protocol, protocol_of
from eventsite.errors import Refusal
from tests.clients import api_client, page_client
from tests.factories import make_corpus, make_documents

HEAD = "event,summary,entities,locations,dates,keywords,documents"
POSTS = [{"id": f"p{n}", "text": f"Post {n}"} for n in range(4)]
ARTICLE = {"id": "a", "text": "代表团访问云岭市。两市签署协议。"}
VISIT = "id,sentence,subject,trigger,object\na,代表团访问云岭市。,代表团,访问,云岭市"
WHOLE = "id,subject,trigger,object\na,两市,签署,协议"


@pytest.fixture
def posts(posts):
    make_documents(posts, POSTS)
    return posts


def table(*rows):
    return "gold.csv", "\n".join([HEAD, *rows]).encode()


def load(corpus, *rows, **options):
    return import_gold(corpus, None, [table(*rows)], **options)


def load_text(corpus, text):
    return import_gold(corpus, None, [("gold.csv", text.encode())])


def exported(corpus, extension="jsonl"):
    client = api_client(corpus.memberships.get(role="owner").user)
    return client.get(f"/api/v1/corpora/{corpus.pk}/gold.{extension}").getvalue()


@pytest.mark.parametrize("together", [False, True])
@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("1,,Norvale,US,,strike,", "1,,Quillon,US,,strike,"),
        ("1,,,US,2024-05-06,storm,", "1,,,US,2024-05-06,election,"),
        ("1,A storm,,US,,,", "1,An election,,US,,,"),
        ("1,,,US,,storm,", "1,,Quillon,US,,,"),
        ("1,,Norvale,US,2024-05-06,strike,", "1,,Norvale,US,2024-09-01,strike,"),
        ("1,,Norvale,,,strike,", "1,,Norvale,,,crash,"),
    ],
)
def test_different_events_with_one_id_stay_two(posts, first, second, together):
    for files in [[table(first), table(second)]] if together else [[table(first)], [table(second)]]:
        last = import_gold(posts, None, files)
    assert "the id of a different one" in str(last)
    before = exported(posts)
    again = [load(posts, row) for row in (first, second)]
    assert [(done.pk, done.unchanged) for done in again] == [(None, 1), (None, 1)]
    assert (posts.gold_events.count(), exported(posts)) == (2, before)


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("1,,Norvale,,2024-05-06,strike,", "1,,Norvale;Norvale Air,Dublin,2024-05-06,strikes;pay,"),
        ("1,Pilots strike,Norvale,,2024-05-06,,", "1,Pilots strike,Norvale,,2024-05-07,,"),
        ("1,,Norvale,,,pay,p0;p1", "1,,Norvale,,,strike,p0;p1;p2"),
        ("1,,,Oslo,,,", "1,,,Oslo,,fire,"),
    ],
)
def test_a_corrected_file_updates_its_event_and_undoing_that_puts_it_back(posts, owner, first, second):
    load(posts, first)
    before = exported(posts)
    done = load(posts, second)
    assert (done.added, done.updated) == (0, 1)
    assert undo_import(done, owner).reverted == 1
    assert exported(posts) == before


def test_labels_for_an_id_that_two_files_use_are_refused(posts):
    files = [table("1,,Norvale,,,,"), table("1,,Quillon,,,,"), ("labels.tsv", b"p0\t1")]
    with pytest.raises(Refusal, match="two files give different events the id “1”"):
        import_gold(posts, None, files)


@pytest.mark.parametrize("files", [[table("1,,Norvale,,,,p0;p1;p2")], [("labels.tsv", b"p0\t1\np1\t1\np2\t1")]])
def test_posts_that_a_person_dropped_stay_dropped_and_new_ones_still_come(posts, owner, files):
    load(posts, "1,,Norvale,,,,p0;p1")
    gold = posts.gold_events.get()
    edit_gold(gold, owner, 1, {}, supporters(gold)[:1])
    assert "stay as they left them" in str(import_gold(posts, None, files))
    assert sorted(gold.supports.values_list("document__external_id", flat=True)) == ["p0", "p2"]


def test_an_article_marked_as_unfinished_stays_so(news, owner):
    [article] = make_documents(news, [ARTICLE])
    load_text(news, WHOLE)
    mark_labelled(article, owner, False)
    assert "not finished" in str(load_text(news, WHOLE))
    assert api_client(owner).get(f"/api/v1/corpora/{news.pk}/gold/articles/").json()["results"] == []


@pytest.mark.parametrize("extension", ["csv", "jsonl"])
@pytest.mark.parametrize("complete", [False, True])
def test_an_export_arrives_as_core_and_as_complete_as_it_left(posts, owner, extension, complete):
    load(posts, "1,,Norvale,,,,p0;p1;p2;p3")
    create_gold(posts, owner, {"entities": ["Unreported"]})
    change_protocol(posts, gold_complete=complete)
    target, pages = make_corpus(owner), page_client(owner)
    make_documents(target, POSTS)
    upload = {"file": SimpleUploadedFile(f"gold.{extension}", exported(posts, extension)), "complete": "on"}
    pages.post(f"/corpora/{target.pk}/gold/import/", upload)
    assert [gold.core for gold in target.gold_events.all()] == [True, True]
    assert protocol_of(target).gold_complete is complete


def test_labels_do_not_overrule_a_file_that_says_an_event_is_minor(posts):
    load_text(posts, "event,entities,core\n1,Norvale,false")
    load_text(posts, "p0\t1")
    assert not posts.gold_events.get().core


def test_undoing_removes_all_that_an_import_brought_but_not_a_persons_work(posts, owner):
    done = load(posts, "1,,Norvale,,,,p0", "2,,Quillon,,,,p1", "3,,Kestrel,,,,", "-,,,,,,p2")
    edit_gold(posts.gold_events.get(label="2"), owner, 1, {"keywords": ["recall"]})
    remove_gold(posts.gold_events.get(label="3"), owner)
    pages = page_client(owner)
    assert f"/gold-imports/{done.pk}/undo/" in pages.get(f"/corpora/{posts.pk}/gold/import/").text
    assert (
        "1 removed, 0 put back as they were. 1 stay" in pages.post(f"/gold-imports/{done.pk}/undo/", follow=True).text
    )
    assert [gold.label for gold in posts.gold_events.live()] == ["2"]
    assert (posts.supports.filter(gold=None).count(), protocol_of(posts).gold_complete) == (0, False)
    assert load(posts, "1,,Norvale,,,,p0").added == 1


def test_undoing_puts_back_the_labels_that_an_import_replaced(posts, owner):
    load(posts, "1,,Norvale,,,,p0", "-,,,,,,p1")
    before = exported(posts)
    undo_import(load(posts, "2,,Quillon,,,,p1", "-,,,,,,p2"), owner)
    assert exported(posts) == before


@pytest.mark.parametrize("order", [list, reversed])
def test_what_two_imports_say_goes_only_with_both(news, owner, order):
    make_documents(news, [ARTICLE])
    imports = [load_text(news, VISIT), import_gold(news, None, [("a.csv", VISIT.encode()), ("b.csv", WHOLE.encode())])]
    first, second = order(imports)
    api = api_client(owner)
    api.delete(f"/api/v1/gold-imports/{first.pk}/")
    assert ["访问"] in [gold.triggers for gold in news.gold_events.live()]
    assert news.labellings.get().sentences == ["代表团访问云岭市。"]
    api.delete(f"/api/v1/gold-imports/{second.pk}/")
    assert exported(news) == b""
    assert [row["undone"] for row in api.get(f"/api/v1/corpora/{news.pk}/gold/imports/").json()["results"]] == [
        True
    ] * 2
