import io
import json

import pandas as pd
import pytest

from eventsite.errors import Refusal
from tests.corpora.readers.samples import POSTS, as_lines, as_objects, assert_posts, read, read_all, texts, utc

OBJECTS = as_objects(POSTS)
FRAME = pd.DataFrame(OBJECTS).astype({"created_at": "datetime64[ns]"})
WRAPPED = {
    "deep": {"code": 0, "message": "success", "data": {"page": {"list": OBJECTS, "total": 3}}},
    "beside its author": {"user": {"id": 1, "description": "News"}, "harvest": OBJECTS},
    "under a title": {"title": "Storm", "description": "Posts", "things": OBJECTS},
    "beside the query": {"query": {"text": "storm"}, "found": OBJECTS},
    "in several lists": {"chats": {"list": [{"name": "a", "lines": OBJECTS[:1]}, {}, {"lines": OBJECTS[1:]}]}},
    "by day": {"monday": OBJECTS[:1], "tuesday": OBJECTS[1:]},
    "in envelopes": {"hits": {"hits": [{"_id": "x", "timestamp": 1, "_source": item} for item in OBJECTS]}},
    "in edges": {"data": {"search": {"edges": [{"cursor": "x", "node": {"post": item}} for item in OBJECTS]}}},
    "by id": {item["id"]: {"text": item["text"], "created_at": item["created_at"]} for item in OBJECTS},
    "a page of content": {"content": OBJECTS, "totalPages": 1},
    "lists of cells": {name: [item[name] for item in OBJECTS] for name in POSTS[0]},
    "rows of cells": POSTS,
}


@pytest.mark.parametrize("indent", [None, 1])
@pytest.mark.parametrize("way", WRAPPED)
def test_the_records_are_found_at_any_depth(way, indent):
    assert_posts(read(json.dumps(WRAPPED[way], indent=indent), "a.json"))


@pytest.mark.filterwarnings("ignore:.*epoch")
@pytest.mark.parametrize("orient", ["columns", "index", "split", "records", "table"])
def test_each_layout_of_pandas_is_read(orient):
    assert_posts(read(FRAME.to_json(orient=orient), "a.json"))
    assert_posts(read(FRAME.set_index("id").to_json(orient=orient) if orient != "records" else as_lines(OBJECTS)))
    assert len(read(FRAME[:1].to_json(orient=orient), "a.json")) == 1


def test_a_series_and_a_frame_of_one_column_are_read():
    for data in FRAME["text"].to_json(), FRAME[["text"]].to_json(), json.dumps({"texts": list(FRAME["text"])}):
        assert texts(data, "a.json") == list(FRAME["text"])


def test_bare_values_ask_which_column_is_which():
    data = FRAME.to_json(orient="values", date_format="iso")
    with pytest.raises(Refusal, match="Which column holds the text"):
        read(data, "a.json")
    assert_posts(read(data, "a.json", id_column="1", text_column="2"))


def test_parquet_is_read_and_a_cut_file_is_refused():
    data = io.BytesIO()
    FRAME.assign(created_at=FRAME["created_at"] + pd.Timedelta(1, "ns"), user=[{"name": "Ada"}] * 3).to_parquet(data)
    assert_posts(read(data.getvalue()))
    assert read(data.getvalue())[0].author == "Ada"
    with pytest.raises(Refusal, match="Parquet"):
        read(data.getvalue()[:-20])


def test_the_list_and_any_field_can_be_named_by_path():
    odd = [{"a": {"b": [{"words": "Hello", "when": "2031-03-05"}]}}]
    data = json.dumps({"posts": OBJECTS, "other": {"things": odd}})
    for path in "a.b.0.words", "a.b[0].words":
        (document,) = read(data, records_path="other.things", text_column=path, time_column="a.b.0.when")
        assert (document.text, document.time) == ("Hello", utc("2031-03-05"))
    with pytest.raises(Refusal, match=r"no records at “nothing”.*“posts”, “other.things”"):
        read(data, records_path="nothing")


def test_a_list_of_unknown_fields_is_opened_and_asked_about():
    data = json.dumps({"count": 1, "harvest": [{"words": "Hello", "who": "Ada"}]})
    with pytest.raises(Refusal, match="“words”, “who”"):
        read(data)
    assert texts(data, text_column="words") == texts(data, text_column="harvest.words") == ["Hello"]


def test_a_record_s_own_lists_are_not_taken_for_the_records():
    post = {"message": "Storm", "comments": {"data": [{"id": 2, "message": "Oh"}]}, "hashtags": [{"text": "x"}]}
    assert texts(as_lines([post, post])) == ["Storm"] * 2


def test_a_dated_article_is_not_passed_over_for_those_that_it_lists():
    related = [{"id": 2, "title": "Other", "date": "2031-01-01"}]
    article = {"date": "2031-03-05", "title": {"rendered": "T"}, "content": {"rendered": "<p>B</p>"}, "see": related}
    assert texts(json.dumps([article]), kind="articles") == ["T\nB"]
    assert texts(json.dumps({"title": "T", "paragraphs": [{"text": "A"}, {"text": "B"}]}), kind="articles") == [
        "T\nA\nB"
    ]


@pytest.mark.parametrize(
    ("pieces", "whole"),
    [
        (["See ", {"type": "link", "text": "this"}, "."], "See this."),
        ([{"type": "bold", "text": "海燕队"}, {"type": "plain", "text": "获胜"}], "海燕队获胜"),
        (["One.", "Two."], "One.\nTwo."),
        ([{"type": "paragraph", "children": [{"text": "A "}, {"text": "b"}]}, {"text": "C"}], "A b\nC"),
        ({"runs": [{"text": "A "}, {"text": "b"}]}, "A b"),
    ],
)
def test_a_text_in_pieces_is_joined_whole(pieces, whole):
    assert texts(json.dumps({"messages": [{"id": 1, "text": pieces}]})) == [whole]
    assert texts(as_lines([{"id": 1, "text": pieces}] * 2)) == [whole] * 2


@pytest.mark.parametrize(
    "error",
    [
        {"title": "Too Many Requests", "detail": "Too Many Requests", "type": "about:blank", "status": 429},
        {"title": "UsageCapExceeded", "detail": "Over", "period": "Monthly", "type": "https://api.example/problems"},
        {"errors": [{"message": "Rate limit exceeded", "code": 88}]},
        {"errors": [{"title": "Not Found Error", "detail": "No such post"}], "meta": {}},
        {"error": "RateLimitExceeded", "message": "Rate Limit Exceeded"},
        {"status": "error", "code": "rateLimited", "message": "Too many"},
        {"ok": 0, "msg": "请求过于频繁", "data": {"cards": []}},
        {"code": 100, "message": "Bad token"},
    ],
)
def test_an_api_s_error_is_never_a_post(error):
    for lines in [error, *OBJECTS], [{"data": OBJECTS}, {"data": [], "meta": {}}, error]:
        documents, rejected = read_all(as_lines(lines))
        assert_posts(documents)
        assert [row.reason for row in rejected] == ["It is an API's error message."]


@pytest.mark.parametrize(
    "record",
    [
        "<doc>\n<docno>7</docno>\n<contenttitle>A & B</contenttitle>\n<content>One\ue40cTwo</content>\n</doc>\n",
        "<DOC><DOCNO> 7 </DOCNO><HEADLINE>A &amp; B</HEADLINE><TEXT><P>One</P><P>Two</P></TEXT></DOC>",
        '<doc id="7" title="A &amp; B">\nOne\nTwo\n</doc>',
        '<row Id="7" Title="A &amp; B" Body="One&#10;Two" />',
        "<article><id>7</id><title>A &amp; B</title><body><![CDATA[<p>One</p><p>Two</p>]]></body></article>",
    ],
)
@pytest.mark.parametrize("around", ["{}", '<?xml version="1.0"?>\n<news><title>All</title>{}</news>'])
def test_records_in_tags_are_read(record, around):
    documents = read(around.format(record * 2), "news.txt", "articles")
    assert [(item.id, item.title, item.text) for item in documents] == [("7", "A & B", "One\nTwo")] * 2


def test_records_in_tags_are_read_across_blocks_and_a_cut_one_is_reported():
    documents, (cut,) = read_all(("<doc><id>1</id><text>Storm</text></doc>\n" * 10_000)[:-10], "a.dat")
    assert (len(documents), cut.reason[:21]) == (9_999, "The file is cut short")
