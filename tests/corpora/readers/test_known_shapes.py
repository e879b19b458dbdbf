"""Invented records, with the fields that each site or tool writes."""

import json

import pytest

from corpora.readers.links import link_of
from tests.corpora.readers.samples import as_csv, as_lines, as_zip, read, read_all, texts, utc

X_TIME, ISO_TIME, MOMENT = "Wed Mar 05 08:30:00 +0000 2031", "2031-03-05T08:30:00.000Z", utc("2031-03-05 08:30")
SECONDS = int(MOMENT.timestamp())


def x_website(text, author="ada", **legacy):
    user = {"user_results": {"result": {"legacy": {"screen_name": author, "description": "Bio"}}}}
    fields = {"full_text": text, "created_at": X_TIME, "entities": {"hashtags": [{"text": "x"}]}, **legacy}
    return {"rest_id": "7", "core": user, "legacy": fields}


LONG = x_website("Bridge…", "quill") | {"note_tweet": {"note_tweet_results": {"result": {"text": "Bridge closed"}}}}
RETWEET = x_website("RT @quill: Bri…", retweeted_status_result={"result": {"tweet": LONG}})
TIMELINE = [{"entryId": "t", "content": {"itemContent": {"tweet_results": {"result": RETWEET}}}}]
WEIBO = {"id": 7, "created_at": X_TIME, "user": {"screen_name": "ada"}, "bid": "Kx"}
RECORDS = {
    "Zeeschuimer": ({"item_id": "7", "timestamp_collected": 1, "data": RETWEET}, "RT @quill: Bridge closed"),
    "Zeeschuimer, restricted": ({"item_id": "7", "data": {"tweet": x_website("Hi")}}, "Hi"),
    "X timeline": ({"data": {"timeline": {"instructions": [{"entries": TIMELINE}]}}}, "RT @quill: Bridge closed"),
    "X stream with post spellings": (
        {
            "data": {
                "id": "7",
                "text": "RT @quill: Bri…",
                "created_at": ISO_TIME,
                "author_id": "1",
                "referenced_posts": [{"type": "reposted", "id": "6"}],
            },
            "includes": {
                "users": [{"id": "1", "username": "ada"}],
                "posts": [{"id": "6", "text": "Bridge…", "note_post": {"text": "Bridge closed"}}],
            },
            "matching_rules": [{"id": "1"}],
        },
        "RT @quill: Bridge closed",
    ),
    "Mastodon boost": (
        {
            "id": "7",
            "created_at": ISO_TIME,
            "content": "",
            "account": {"acct": "ada"},
            "reblog": {"content": "<p>Bridge closed</p>", "account": {"acct": "quill"}},
        },
        "Bridge closed",
    ),
    "Reddit listing": (
        {
            "kind": "Listing",
            "data": {
                "children": [
                    {
                        "kind": "t3",
                        "data": {
                            "id": "7",
                            "title": "Bridge",
                            "selftext": "Shut",
                            "author": "ada",
                            "created_utc": SECONDS,
                        },
                    }
                ]
            },
        },
        "Bridge\nShut",
    ),
    "Telegram": ({"id": 7, "date": "2031-03-05T10:30:00", "date_unixtime": SECONDS, "from": "ada", "text": "Hi"}, "Hi"),
    "Weibo's mobile site": (
        {"ok": 1, "data": {"cards": [{"card_type": 9, "mblog": WEIBO | {"text": "大桥<br />关闭<span></span>"}}]}},
        "大桥\n关闭",
    ),
    "Weibo repost": (
        WEIBO | {"text": "注意", "retweeted_status": {"text_raw": "大桥关闭", "user": {"screen_name": "青岚"}}},
        "注意//@青岚:大桥关闭",
    ),
    "Weibo long post": (WEIBO | {"text": "大桥…全文", "longText": {"longTextContent": "大桥关闭"}}, "大桥关闭"),
}


@pytest.mark.parametrize("shape", RECORDS)
def test_a_known_shape_gives_its_whole_text_its_id_its_author_and_its_time(shape):
    record, text = RECORDS[shape]
    for data in as_lines([record] * 2), json.dumps(record, indent=1):
        document = read(data)[0]
        assert (document.id, document.text, document.author, document.time) == ("7", text, "ada", MOMENT)


def test_records_of_different_shapes_may_share_a_file():
    assert texts(as_lines(record for record, _ in RECORDS.values())) == [text for _, text in RECORDS.values()]


def test_a_chosen_path_is_read_in_place_of_the_shape_s():
    record, _ = RECORDS["Zeeschuimer"]
    assert texts(as_lines([record] * 2), text_column="data.legacy.full_text")[0] == "RT @quill: Bri…"


def test_jetstream_gives_its_posts_however_late_the_first_comes():
    def event(collection, **record):
        commit = {"operation": "create", "collection": collection, "rkey": "3k", "record": record}
        return {"did": "did:plc:a", "time_us": 1, "kind": "commit", "commit": commit}

    others = [event("app.bsky.feed.like"), event("app.bsky.actor.profile", description="Bio")] * 150
    (post,), rejected = read_all(as_lines([*others, event("app.bsky.feed.post", text="Hi", createdAt=ISO_TIME)]))
    assert (post.id, post.text, post.time) == ("at://did:plc:a/app.bsky.feed.post/3k", "Hi", MOMENT)
    assert len(rejected) == 300


def test_a_table_with_only_some_of_jetstream_s_fields_is_read():
    assert texts("did,time_us,text\ndid:plc:a,1715591700000000,Hi\n") == ["Hi"]


def test_reddit_gives_titles_and_nested_replies_and_nothing_that_was_removed():
    def listing(*things):
        return {"kind": "Listing", "data": {"children": [{"data": {"subreddit": "x", **thing}} for thing in things]}}

    comment = {"body": "[deleted]", "replies": listing({"body": "Since noon", "replies": ""})}
    thread = json.dumps([listing({"title": "Bridge shut", "selftext": "[removed]"}), listing(comment)])
    documents, rejected = read_all(thread)
    assert ([document.text for document in documents], len(rejected)) == (["Bridge shut", "Since noon"], 1)
    table = as_csv([["title", "selftext"], ["Bridge shut", "[removed]"], ["Why?", "Wind"]])
    assert texts(table) == texts(table, kind="articles") == ["Bridge shut", "Why?\nWind"]


def test_a_telegram_service_message_is_no_post():
    messages = [{"date_unixtime": SECONDS, "title": "Town", "text": ""}, {"date_unixtime": SECONDS, "text": "Hi"}]
    assert [item.text for item in read_all(json.dumps({"name": "Town", "messages": messages}))[0]] == ["Hi"]


def test_a_repost_in_a_weibo_table_has_its_original():
    rows = [["id", "正文", "源用户昵称", "源微博正文"], ["1", "转发微博", "青岚", "大桥关闭"], ["2", "好", "", ""]]
    assert texts(as_csv(rows)) == ["//@青岚:大桥关闭", "好"]


def test_a_whole_x_archive_gives_its_posts_whole_and_nothing_private():
    def part(name, key, *entries):
        return f"window.YTD.{name}.part0 = {json.dumps([{key: entry} for entry in entries], indent=2)}"

    def post(id, text):
        return {"id_str": id, "full_text": text, "created_at": X_TIME}

    note = {
        "noteTweetId": "9",
        "createdAt": "2031-03-05T08:30:01.000Z",
        "core": {"text": "Wind & rain shut the bridge"},
    }
    archive = {
        "Your archive.html": "<html></html>",
        "assets/js/main.js": "var a = 1",
        "data/account.js": part("account", "account", {"username": "ada"}),
        "data/deleted-tweets.js": part("deleted_tweets", "tweet", post("5", "Withdrawn")),
        "data/direct-messages.js": part("direct_messages", "dmConversation", {"messages": [{"text": "Secret"}]}),
        "data/like.js": part("like", "like", {"tweetId": "6", "fullText": "Liked"}),
        "data/note-tweet.js": part("note_tweet", "noteTweet", note),
        "data/tweets.js": part("tweets", "tweet", post("1", "@quill Wind &amp; rain… https://t.co/x"), post("2", "Hi")),
        "data/tweets-part1.js": part("tweets", "tweet", post("3", "Later")),
        "data/tweets_media/1.jpg": b"\xff\xd8\xff",
    }
    assert sorted((item.id, item.text, item.author) for item in read(as_zip(archive), "x.zip")) == [
        ("1", "Wind & rain shut the bridge", "ada"),
        ("2", "Hi", "ada"),
        ("3", "Later", "ada"),
    ]


@pytest.mark.parametrize(
    ("id", "metadata", "link"),
    [
        ("7", {"URL": "https://news.example/7"}, "https://news.example/7"),
        ("7", {"url": "javascript:alert(1)"}, ""),
        ("7", {"url": "https://news.example/7", "permalink": "/r/x/7"}, "https://www.reddit.com/r/x/7"),
        ("at://did:plc:a/app.bsky.feed.post/3k", {}, "https://bsky.app/profile/did:plc:a/post/3k"),
        ("1789947440133046289", {}, "https://x.com/i/status/1789947440133046289"),
        ("112433000000000001", {}, ""),
    ],
)
def test_a_document_s_link_comes_from_a_column_or_its_id(id, metadata, link):
    assert link_of(id, utc("2024-05-13 09:15"), metadata) == link
