"""The marks of a microblog post: #话题#, 【】, //@ reposts, [表情], handles, links and credits.

The patterns are for folded text, in which letters are small and the marks ：，？！（） are of full width.
"""

import hashlib
import re
from typing import NamedTuple

from extraction.languages.articles import Span
from extraction.languages.chinese.articles import is_chinese
from extraction.languages.chinese.characters import HAN
from extraction.languages.posts import Trait

HANDLE = r"@[\w-]{1,30}"
_CREDITED = "来源|编辑|责编|摄影|记者|作者"
# Weibo writes these in place of a link or a picture, and some crawlers keep the letter of their icon.
_STAND_INS = r"o?网页链接|展开全文c?|收起全文d?|转发微博|查看图片"
VIDEO = re.compile(r"(?<!\w)\w{1,20}的(?:微博|秒拍)(?:视频|直播)")
UNSAID = re.compile(
    rf"(?=[h/回@\[o网展收转查（来编责摄记作北当])"  # Looking at the first character first is several times faster.
    rf"(?:https?：//[a-z0-9./_%=&~+？-]+|(?://|回复)?{HANDLE}：?|\[[^\[\]\s]{{1,8}}\]|{_STAND_INS}"
    rf"|（[^（）\n]{{0,20}}?(?:{_CREDITED})[^（）\n]{{0,40}}）|(?:{_CREDITED})：\w{{1,12}}(?![\w，。])|(?:北京|当地)时间)"
)
REPOST = re.compile(rf"// ?{HANDLE} ?：")
REPLY = re.compile(r"\s*回复 ?@")
PERSONAL = re.compile("(?<![自忘])我(?![国省市县区军方校院司])|(?<!迷)你|[您咱俺]")
HASHTAG = re.compile(r"#[^#\n]{1,60}#")
TITLE = re.compile(r"【([^【】\n]{1,100})】")
SENTENCE = re.compile(r"[^。！？\n]+[。！？]*」?")
UNWORDED = re.compile(r"[\W_]+")
LETTER = re.compile(r"[^\W\d_]")
CHARACTER = re.compile(f"[{HAN}]")
FEWEST_CHARACTERS = 8  # Of a statement. 【快讯】 and 天哪！ state nothing.
OPENING = 60  # Characters. A long post may turn to its reader at the end and still be a report.


class Layout(NamedTuple):
    said: str  # The folded text, with spaces for all that is not its author's words.
    hashtags: list[Span]
    statement: Span
    traits: int
    group: int


def blanked(match: re.Match[str]) -> str:
    return " " * len(match[0])


def lay_out(text: str) -> Layout | None:
    """Of a folded post. None if it is in another language."""
    said = UNSAID.sub(blanked, text)
    if "的微博" in said or "的秒拍" in said:
        said = VIDEO.sub(blanked, said)
    if not is_chinese(said if LETTER.search(said) else "".join(CHARACTER.findall(text))):
        return None
    # In a chain of reposts the original comes last, and each comment stands before what it is on.
    original = max((repost.end() for repost in REPOST.finditer(text)), default=0)
    prose = HASHTAG.sub(blanked, said)
    comment = UNWORDED.sub("", said[:original])
    traits = (
        Trait.RETWEET.value * (original > 0)
        | Trait.REPLY.value * bool(REPLY.match(text))
        | Trait.PERSONAL.value * bool(PERSONAL.search(prose.lstrip(), 0, OPENING))
    )
    own_words = said if len(comment) >= FEWEST_CHARACTERS else said[original:]
    digest = hashlib.blake2b(UNWORDED.sub("", own_words).encode(), digest_size=8).digest()
    hashtags = [hashtag.span() for hashtag in HASHTAG.finditer(said)]
    statement = _statement(said, prose, original) or (0, len(text))
    return Layout(said, hashtags, statement, traits, int.from_bytes(digest))


def _statement(said: str, prose: str, start: int) -> Span | None:
    """The title in 【】, or else the first full sentence outside hashtags, or else all that is said."""
    for title in TITLE.finditer(said, start):
        if _is_full(title[1]):
            return _trimmed(said, *title.span(1))
    for sentence in SENTENCE.finditer(prose, start):
        if _is_full(sentence[0]):
            return _trimmed(said, *_without_outer_hashtags(prose, *sentence.span()))
    return _trimmed(said, start, len(said)) if said[start:].strip() else None


def _is_full(words: str) -> bool:
    return len(UNWORDED.sub("", words)) >= FEWEST_CHARACTERS


def _without_outer_hashtags(prose: str, start: int, end: int) -> Span:
    """A hashtag that a comma follows is a part of the sentence."""
    first, last = _trimmed(prose, start, end)
    return start if prose[first] in "，、：的" else first, last


def _trimmed(text: str, start: int, end: int) -> Span:
    part = text[start:end]
    return end - len(part.lstrip()), start + len(part.rstrip())
