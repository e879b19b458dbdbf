"""The usual English and Chinese names of a document's columns, likeliest first."""

from corpora.readers.columns import Schema
from corpora.readers.options import FIELDS, NO_COLUMN

TEXT = """full_text text tweet_text tweet raw_content body content post_text article_text article_body main_text
    content_text body_text tweet_content post_content news_content article_content message post article news story
    tweets status_text sentence document selftext 正文 微博正文 新闻正文 文章正文 内容 新闻内容 文章内容 微博内容
    推文内容 正文内容 文本 文本内容 全文 推文 博文 原文 新闻 文章 內容 內文"""
SUMMARY = "description summary abstract 摘要"  # The text, where there is no better.
TITLE = """title headline headline_text article_title news_title heading headlines titles
    标题 新闻标题 文章标题 题目 標題"""
TIME = """created_at published_at tweet_created_at tweet_created created_at.date pub_date publish_date published_date
    publication_date date_published publish_time published_time pub_time published posted_at post_date post_time
    date_posted posted created_time create_time created_date date_created created_utc created tweet_date tweet_time
    datetime date_time_utc timestamp timestamp_ms date_utc date time day 发布时间 发表时间 发布日期 发表日期 发稿时间
    创建时间 新闻时间 发文时间 發布時間 發佈時間 日期 时间 時間"""
ID = """id_str tweet_id status_id post_id article_id news_id doc_id document_id id id.oid guid uuid uri
    编号 文章编号 新闻编号 微博id 新闻id 文章id 推文id 編號"""
AUTHOR = """screen_name user.screen_name author.username author.handle user.username username handle author user
    author.name user.name byline 作者 用户名 用户昵称 昵称 发布者 用户"""
CATEGORY = """category categories section topic channel label class
    类别 分类 新闻类别 新闻分类 栏目 频道 版块 类型 類別 分類"""
CLOCK = "time 时间 時間"  # Beside a column that holds only the day.


def document_schema(kind: str, chosen: dict[str, str]) -> Schema:
    """A post has no title: where there is nothing else, that column is its text."""
    usual = dict(zip(FIELDS, (f"{TEXT} {SUMMARY}", TITLE, TIME, ID, AUTHOR, CATEGORY), strict=True))
    if kind == "tweets":
        usual["text"] += " " + usual.pop("title")
    # Chosen columns come first, so that no other field takes them for their names.
    names = {field: [column] * (column != NO_COLUMN) for field, column in chosen.items() if field in usual}
    names |= {field: words.split() for field, words in usual.items() if field not in names}
    by_number = any(column.removeprefix("column ").isdecimal() for column in chosen.values())
    return Schema(names | {"clock": CLOCK.split()}, ("text", "title"), FIELDS if by_number else ())
