import json

import pytest

from eventsite.errors import Refusal
from tests.corpora.readers.samples import POSTS, as_lines, as_objects, assert_posts, read, read_all, texts, utc

OBJECTS = as_objects(POSTS)
LINES = as_lines(OBJECTS, ensure_ascii=False)
SAVED = {
    "lines": LINES,
    "lines from Windows": LINES.decode().replace("\n", "\r\n").encode("utf-8-sig"),
    "lines from PowerShell": LINES.decode().encode("utf-16"),
    "blank lines and a comment": b"// posts\n" + LINES.replace(b"\n", b"\n  \n"),
    "files joined without a line end": LINES.replace(b"\n", b"\xef\xbb\xbf", 1),
    "a comma after the last value": LINES.replace(b'"}', b'", }'),
    "ids as numbers": as_lines({**item, "id": int(item["id"])} for item in OBJECTS),
    "an array": json.dumps(OBJECTS),
    "an indented array": json.dumps(OBJECTS, indent=2),
    "indented objects": as_lines(OBJECTS, indent=2),
    "a response": json.dumps({"count": 3, "results": OBJECTS}, indent=2),
    "any single key": json.dumps({"harvest": OBJECTS}),
    "an X archive": "window.YTD.tweets.part0 = " + json.dumps([{"tweet": item} for item in OBJECTS], indent=2),
}
CUT = "RT @quill: The harbour bridge &amp; the tunnel will be…"
WHOLE = "The harbour bridge &amp; the tunnel will be closed &lt;all&gt; week"
RETWEET = "RT @quill: The harbour bridge & the tunnel will be closed <all> week"


@pytest.mark.parametrize("way", SAVED)
def test_json_gives_the_same_posts_however_it_is_saved(way):
    assert_posts(read(SAVED[way], "export.txt"))


def test_an_array_longer_than_a_block_is_read_to_its_end():
    assert texts(json.dumps([{"text": f"post {n}"} for n in range(40_000)])) == [f"post {n}" for n in range(40_000)]


def test_an_array_that_was_cut_short_is_refused():
    with pytest.raises(Refusal, match="Line 1 is not valid JSON"):
        read(json.dumps(OBJECTS)[:-20])
    with pytest.raises(Refusal, match="cut short"):
        read(json.dumps(OBJECTS)[:-1])


def test_bad_lines_are_rejected_and_the_rest_is_read():
    bad = b'{"text": "cut\n7\n{"text": null}\n{"error": "slow down"}\n{"a":' + b"[" * 100_000 + b"\n"
    documents, rejected = read_all(bad + LINES, "posts.jsonl")
    assert_posts(documents)
    assert [(row.place, row.reason[:24]) for row in rejected] == [
        ("line 1", "It is not valid JSON (Un"),
        ("line 2", "It is not a JSON object."),
        ("line 3", "It has no text."),
        ("line 4", "It is an API's error mes"),
        ("line 5", "It is not valid JSON (it"),
    ]


def test_nul_and_lone_surrogates_are_dropped_and_u2028_ends_no_line():
    (document,) = read('{"text": "a\\u0000b\\ud83d\u2028c", "n\\u0000": "d\\udc00"}\n')
    assert (document.text, document.metadata) == ("ab\u2028c", {"n": "d"})


def test_fields_of_nested_objects_are_columns():
    (document,) = read(as_lines([{"doc": {"words": "Hello"}, "user": {"name": "Ada"}}]), text_column="doc.words")
    assert (document.text, document.author) == ("Hello", "Ada")


def test_a_v1_retweet_has_its_originals_full_text_and_its_exact_id():
    tweet = {
        "id": 9.06e17,
        "id_str": "906000000000000001",
        "created_at": "Wed Mar 05 20:19:24 +0000 2031",
        "text": CUT,
        "user": {"screen_name": "ada", "name": "Ada"},
        "retweeted_status": {"text": WHOLE[:20], "extended_tweet": {"full_text": WHOLE}},
    }
    for data in as_lines([tweet]), json.dumps({"statuses": [tweet], "search_metadata": {}}):
        (document,) = read(data)
        assert (document.id, document.text, document.author) == ("906000000000000001", RETWEET, "ada")
        assert document.time == utc("2031-03-05 20:19:24")


def test_a_v2_page_gives_its_posts_and_not_those_that_it_includes():
    page = {
        "data": [
            {"id": "2", "text": CUT, "author_id": "7", "referenced_tweets": [{"type": "retweeted", "id": "1"}]},
            {"id": "3", "text": "Oh no", "referenced_tweets": [{"type": "quoted", "id": "1"}]},
            {"id": "4", "text": "Long…", "note_tweet": {"text": "Long post"}},
        ],
        "includes": {"tweets": [{"id": "1", "text": WHOLE}], "users": [{"id": "7", "username": "ada"}]},
    }
    documents = read(as_lines([page]))
    assert [(item.id, item.text, item.author) for item in documents] == [
        ("2", RETWEET, "ada"),
        ("3", "Oh no", ""),
        ("4", "Long post", ""),
    ]


def test_a_flattened_v2_retweet_has_its_full_text():
    tweet = {"id": "2", "text": CUT, "referenced_tweets": [{"type": "retweeted", "id": "1", "text": WHOLE}]}
    assert texts(as_lines([tweet])) == [RETWEET]


def test_bluesky_posts_are_read_alone_or_in_a_feed():
    post = {
        "uri": "at://did:plc:abc/app.bsky.feed.post/1",
        "author": {"handle": "ada.example"},
        "record": {"text": "Bridge closed", "createdAt": "2031-03-05T08:30:00.123Z"},
    }
    for value in [post], {"posts": [post], "cursor": "x"}, {"feed": [{"post": post}]}:
        (document,) = read(json.dumps(value))
        assert (document.id, document.text, document.author) == (post["uri"], "Bridge closed", "ada.example")
        assert document.time == utc("2031-03-05 08:30")
