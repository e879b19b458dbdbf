import datetime
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annotation.gold.content import content_of
from annotation.gold.importing import import_gold
from annotation.gold.services import create_gold, edit_gold, mark_labelled
from annotation.judging.linking import make_gold
from annotation.models import GoldEvent
from annotation.scoring.scores import scores_of
from eventsite.errors import Refusal
from tests.annotation.scenes import say, tuple_of
from tests.clients import api_client, page_client
from tests.factories import make_corpus, make_documents, make_member, make_run, make_user

ID = "906123456789012345"
POSTS = [{"id": ID, "text": "Norvale strike"}, {"id": "2", "text": "Quillon recall"}, {"id": "3", "text": "Coffee"}]
ARTICLES = [{"id": f"a{n}", "text": "代表团访问云岭市。天气晴。两市签署协议。", "category": "时政"} for n in range(4)]
STRIKE = {"event": "1", "entities": ["Norvale Air", "Norvale"], "dates": ["2024-05-13"], "keywords": ["strike", "pay"]}
EVENTS = ("gold.jsonl", json.dumps(STRIKE).encode())
HEAD = "id,entities,dates,keywords,posts\n"


def table(text, encoding="utf-8"):
    return [("gold.csv", text.encode(encoding))]


def state(corpus):
    golds = [
        (gold.article and gold.article.external_id, gold.model_labelled, content_of(gold))
        for gold in corpus.gold_events.live()
    ]
    supports = corpus.supports.values_list("gold__entities", "document__external_id")
    labellings = corpus.labellings.counted().values_list("article__external_id", "whole", "sentences")
    labelled = [(name, whole or sorted(sentences)) for name, whole, sentences in labellings]
    return [sorted(rows, key=str) for rows in (golds, supports, labelled)]


@pytest.fixture
def posts(posts):
    make_documents(posts, POSTS)
    return posts


@pytest.mark.parametrize(
    "files",
    [
        [("labels.tsv", f"{ID}\t1\n".encode()), EVENTS],
        [EVENTS, ("labels.csv", f"Tweet ID,Label\n{ID},1\n".encode())],
        table(f'Event;Entity;Date;Keywords;Tweets\n1;"Norvale Air; Norvale";13/05/2024;strike, pay;{ID}'),
        table(f'{HEAD}1,Norvale Air;Norvale,2024-05-13,strike;pay,"{int(ID):,}"'),
        table(f"{HEAD}1,Norvale Air,2024-05-13,strike,{ID}\n1,Norvale,,pay,"),
        table(f"""{HEAD}1,"['Norvale Air', 'Norvale']",2024-05-13,strike|pay,{ID}""", "utf-16"),
    ],
)
def test_gold_for_posts_reads_the_same_in_every_form(posts, files):
    import_gold(posts, None, files)
    gold = posts.gold_events.get()
    assert (gold.entities, gold.keywords) == (["Norvale Air", "Norvale"], ["strike", "pay"])
    assert (gold.dates, gold.supports.get().document.external_id) == ([datetime.date(2024, 5, 13)], ID)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("entities,dates\nNorvale,03/05/2024", "year first"),
        ("entities,keywords\nNorvale,strike\n,pay", "line 3.*needs an entity or a location"),
        ("entities,tweets\nNorvale,9.06E+17", "rounded"),
        ("entities,tweets\nNorvale,77", "none of the tweets"),
        ("entities,keywords", "no gold events"),
        ("entities,core\nNorvale,perhaps", "true or false"),
        (f"{ID}\t1\n2\t1", "Import the events"),
        ('{"entities": [["Norvale"]]}', "lists of text"),
    ],
)
def test_a_file_that_cannot_be_read_for_sure_is_refused_whole(posts, content, message):
    with pytest.raises(Refusal, match=message):
        import_gold(posts, None, [("gold.jsonl" if content[0] == "{" else "gold.csv", content.encode())])
    assert not GoldEvent.objects.exists()


def test_events_that_the_labels_give_no_post_are_set_aside_and_a_second_import_changes_nothing(posts):
    files = [
        ("gold.csv", b"event,entities\n1,Norvale\n2,Quillon\n3,Elsewhere"),
        ("labels.tsv", f"{ID}\t1\n2\t2\n3\t-\n44\t3".encode()),
    ]
    first, second = import_gold(posts, None, files), import_gold(posts, None, files)
    assert "Left out: 1 tweets" in str(first)
    assert [(report.added, report.updated, report.unchanged) for report in (first, second)] == [(3, 0, 0), (0, 0, 3)]
    assert list(posts.gold_events.filter(core=False).values_list("label", flat=True)) == ["3"]


def test_an_import_updates_its_own_events_but_not_a_persons_edit_nor_another_files_event(posts, owner):
    import_gold(posts, None, [("a.csv", b"event,entities\n1,Norvale\n2,Quillon")])
    edit_gold(posts.gold_events.get(label="2"), owner, 1, {"keywords": ["recall"]})
    import_gold(posts, None, [("a.csv", b"event,entities,keywords\n1,Norvale,strike\n2,Quillon,vans")])
    import_gold(posts, None, [("b.csv", b"event,entities,keywords\n1,Kestrel,win")])
    assert [gold.keywords for gold in posts.gold_events.order_by("pk")] == [["strike"], ["recall"], ["win"]]


def test_a_triple_that_a_person_has_changed_is_not_brought_back_by_its_file(news, owner):
    make_documents(news, ARTICLES)
    files = [("a.csv", "id,subject,trigger,object\na1,代表团,访问,云岭".encode())]
    import_gold(news, None, files)
    edit_gold(news.gold_events.get(), owner, 1, {"objects_accepted": ["云岭市"]})
    import_gold(news, None, files)
    assert news.gold_events.get().objects_accepted == ["云岭市"]


def test_an_article_is_labelled_whole_only_if_no_row_names_a_sentence_of_it(news):
    make_documents(news, ARTICLES)
    rows = "a0,,两市,签署,协议\na1,,两市,签署,协议\na1,代表团访问云岭市。,代表团,访问,云岭市"
    import_gold(news, None, table(f"id,sentence,subject,trigger,object\n{rows}"))
    assert state(news)[2] == [("a0", True), ("a1", ["代表团访问云岭市。"])]
    assert scores_of(make_run(news)).main.recall.total == 3


def test_a_sentence_that_its_article_lacks_is_refused(news):
    make_documents(news, ARTICLES)
    with pytest.raises(Refusal, match=r"line 2.*does not hold"):
        import_gold(news, None, [("a.csv", "id,句子,主语,触发词,宾语\na1,青队战胜红队。,青队,战胜,红队".encode("gbk"))])


@pytest.mark.parametrize("extension", ["csv", "xlsx", "jsonl"])
@pytest.mark.parametrize("kind", ["tweets", "articles"])
def test_exported_gold_imports_as_it_was(owner, kind, extension):
    source, target = make_corpus(owner, kind), make_corpus(owner, kind)
    rows = ARTICLES if kind == "articles" else [*POSTS, *({"id": f"x{n}", "text": f"More {n}"} for n in range(60))]
    documents = make_documents(source, rows)
    make_documents(target, rows)
    if kind == "tweets":
        import_gold(source, None, [EVENTS, ("labels.tsv", f"{ID}\t1\n3\t-".encode())], model_labelled=True)
        create_gold(
            source,
            owner,
            {"locations": ["=Oslo, Norway", "A | B; C"], "keywords": ["car bomb", "1,000"], "development": True},
            [document.pk for document in documents[3:]],
        )
    else:
        lines = "id,sentence,subjects,triggers,objects\na0,代表团访问云岭市。,代表团,访问,云岭市;云岭\na0,天气晴。,,,"
        import_gold(source, None, [("a.csv", lines.encode())], model_labelled=True)
        deal = {"entities": ["两市"], "triggers": ["签署"], "sentence": "两市签署协议。", "core": False}
        for article in documents[:3]:
            create_gold(source, owner, deal, [article.pk])
        mark_labelled(documents[2], owner, True)
        mark_labelled(documents[3], owner, True)
    client = api_client(owner)
    saved = client.get(f"/api/v1/corpora/{source.pk}/gold.{extension}").getvalue()
    upload = {"files": SimpleUploadedFile(f"gold.{extension}", saved)}
    assert client.post(f"/api/v1/corpora/{target.pk}/gold/import/", upload, format="multipart").status_code == 200
    assert state(target) == state(source)
    assert import_gold(source, None, [(f"gold.{extension}", saved)]).added == 0


def test_the_later_of_two_editors_sees_the_conflict_and_keeps_what_they_typed(posts, owner):
    gold = create_gold(posts, owner, {"entities": ["Norvale"]})
    ann = api_client(make_member(posts, "annotator", make_user("ann")))
    assert ann.patch(f"/api/v1/gold/{gold.pk}/", {"version": 1, "keywords": ["strike"]}).json()["version"] == 2
    assert ann.patch(f"/api/v1/gold/{gold.pk}/", {"version": 1, "keywords": []}).status_code == 409
    page = page_client(owner).post(f"/gold/{gold.pk}/", {"version": 1, "entities": "Norvale Air"}).text
    assert all(text in page for text in ("ann has edited", "Norvale Air</textarea>", 'name="version" value="2"'))
    gold.refresh_from_db()
    assert (gold.entities, gold.keywords) == (["Norvale"], ["strike"])


def test_merging_joins_wordings_posts_and_verdicts_and_both_keep_their_history(posts, owner):
    run = make_run(posts, [tuple_of(posts, "Norvale", "strike"), tuple_of(posts, "Norvale Air", "walkout")])
    kept, absorbed = (make_gold(say(owner, run, rank, "correct"), owner).gold for rank in (1, 2))
    client = api_client(owner)
    merged = client.post(f"/api/v1/gold/{kept.pk}/merge/", {"other": absorbed.pk}).json()
    assert (merged["entities"], len(merged["documents"]), kept.verdicts.count()) == (["Norvale", "Norvale Air"], 2, 2)
    for gold, last in ((kept, "merged"), (absorbed, "removed")):
        history = client.get(f"/api/v1/gold/{gold.pk}/history/").json()["results"]
        assert [(row["action"], row["author"]) for row in history] == [(last, "olga"), ("created", "olga")]
    assert [row["id"] for row in client.get(f"/api/v1/corpora/{posts.pk}/gold/?q=air").json()["results"]] == [
        str(kept.pk)
    ]


def test_gold_cannot_rest_on_another_corpuss_documents(posts, owner):
    [foreign] = make_documents(make_corpus(), ["Secret"])
    with pytest.raises(Refusal, match="no document"):
        create_gold(posts, owner, {"entities": ["Norvale"]}, [foreign.pk])


def test_model_labelled_gold_is_shown_as_such(posts, owner):
    upload = {"file": SimpleUploadedFile(*EVENTS), "model_labelled": "on", "complete": "on"}
    client = page_client(owner)
    assert "Model-labelled" in client.post(f"/corpora/{posts.pk}/gold/import/", upload, follow=True).text
    assert "Model-labelled gold" in client.get(f"/runs/{make_run(posts).pk}/scores/").text
