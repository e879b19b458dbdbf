"""The usual English and Chinese names of a document's columns, likeliest first."""

from functools import cache

from corpora.readers.columns import Schema
from corpora.readers.options import FIELDS, NO_COLUMN, Options

TEXT = """full_text text tweet_text tweet raw_content body content post_text article_text article_body main_text
    content_text body_text tweet_content post_content news_content article_content message post article news story
    tweets status_text sentence document selftext hit_sentence opening_text maintext content.rendered content_html
    paragraphs 正文 微博正文 新闻正文 文章正文 内容 新闻内容 文章内容 微博内容
    推文内容 正文内容 文本 文本内容 全文 推文 博文 原文 新闻 文章 內容 內文 帖子内容 帖子正文"""
SUMMARY = "description summary abstract 摘要"  # The text, where there is no better.
TITLE = """title headline headline_text article_title news_title heading headlines titles content_title
    title.rendered headline.main web_title 标题 新闻标题 文章标题 题目 题名 標題"""
TIME = """created_at published_at tweet_created_at tweet_created created_at.date pub_date publish_date published_date
    publication_date date_published publish_time published_time pub_time published posted_at post_date post_time
    date_posted posted created_time create_time created_date date_created created tweet_date tweet_time
    datetime timestamp timestamp_ms date time day 发布时间 发表时间 发布日期 发表日期 发稿时间
    创建时间 新闻时间 发文时间 發布時間 發佈時間 日期 时间 時間
    date_publish date_unixtime unix_timestamp full_created_at 完整日期"""
ID = """id_str tweet_id status_id post_id article_id news_id doc_id document_id id id.oid guid uuid uri docno weibo_id
    编号 文章编号 新闻编号 微博id 新闻id 文章id 推文id 編號"""
AUTHOR = """screen_name user.screen_name author.username author.handle user.username username handle author user
    author.name user.name byline 作者 用户名 用户昵称 昵称 发布者 用户 user.nick_name influencer from_user from"""
CATEGORY = """category categories section topic channel label class
    类别 分类 新闻类别 新闻分类 栏目 频道 版块 类型 類別 分類"""
ZONE = "time_zone tz zone utc_offset tz_offset time_zone_offset 时区 時區"
# Parts of a record that may have a text, a time and an id, but not the document's.
ASIDES = frozenset(
    """user users author account owner from includes entities extended_entities hashtags urls links media images
    attachments card embed place places geo poll polls tags mentions facets errors error meta schema matching_rules
    comments replies reply parent quote quoted quoted_status quoted_status_result quoted_tweet quotedTweet retweet
    retweeted_status retweeted_status_result retweetedTweet reblog user_results text_entities""".split()  # noqa: SIM905
)


@cache
def usual_schema(kind: str) -> Schema:
    """A post has no title: where there is nothing else, that column is its text."""
    usual = {
        "text": f"{TEXT} {SUMMARY}",
        "title": TITLE,
        "time": TIME,
        "id": ID,
        "author": AUTHOR,
        "category": CATEGORY,
    }
    if kind == "tweets":
        usual["text"] += " " + usual.pop("title")
    return Schema({field: names.split() for field, names in usual.items()}, needed=("text", "title"))


def document_schema(kind: str, options: Options) -> Schema:
    """What a header or a list of records is known by: the columns that the user chose, and usual names for the rest."""
    chosen = options.columns
    numbered = [field for field, column in chosen.items() if column.removeprefix("column ").isdecimal()]
    # Chosen columns come first, so that no other field takes them for their names.
    names = {field: [column] * (column != NO_COLUMN) for field, column in chosen.items() if field not in numbered}
    names |= {field: list(usual) for field, usual in usual_schema(kind).names.items() if field not in names}
    header_row = 0 if options.header_row == NO_COLUMN else int(options.header_row) if options.header_row else None
    return Schema(names, ("text", "title"), FIELDS if numbered else (), header_row)
