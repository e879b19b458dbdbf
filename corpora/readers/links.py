"""A document's own address on the web."""

import datetime as dt
import re
from collections.abc import Mapping
from typing import Any

from corpora.readers.columns import Schema
from corpora.readers.timing import time_in_x_id

NAMES = """permalink full_link url link tweet_url post_url article_url web_url source_url
    链接 网址 原文链接 微博链接 文章链接"""
COLUMNS = Schema({name: [name] for name in NAMES.split()})
ADDRESS = re.compile(r"https?://[^\s<>\"]{1,2000}", re.IGNORECASE)
BLUESKY_POST = re.compile(r"at://([\w:.-]+)/app\.bsky\.feed\.post/(\w+)", re.ASCII)
CLOCK_ERROR = dt.timedelta(days=1)  # A file may give only the day, or a time in another zone.


def link_of(external_id: str, time: dt.datetime | None, metadata: Mapping[str, Any]) -> str:
    """From a column of links, or from the id. Empty if there is none, and never anything but http or https."""
    written = [str(metadata[column]) for column in COLUMNS.match(metadata).values()] if metadata else []
    for text in [*written, external_id]:
        address = f"https://www.reddit.com{text}" if text.startswith("/r/") else text
        if ADDRESS.fullmatch(address):
            return address
    if post := BLUESKY_POST.fullmatch(external_id):
        return f"https://bsky.app/profile/{post[1]}/post/{post[2]}"
    # Other sites have ids as long as X's, but only X's hold the post's time in this way.
    id_time = time_in_x_id(external_id) if external_id.isdecimal() else None
    if time and id_time and abs(time - id_time) <= CLOCK_ERROR:
        return f"https://x.com/i/status/{external_id}"
    return ""
