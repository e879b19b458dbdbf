"""HTML and escapes as the text that they stand for.

A post may merely mention a tag or an escape. So each is undone only where the column shows that it is written that
way, or where one value leaves no doubt.
"""

import html
import re
from collections.abc import Callable, Sequence

from corpora.readers.records import Unusable
from eventsite import limits

BLOCKS = "p|div|br|hr|li|ul|ol|dd|dt|tr|td|th|table|blockquote|h[1-6]|pre|section|article|figure|figcaption|body|html"
TAGS = f"{BLOCKS}|a|span|b|i|u|em|strong|font|img|sup|sub|code|small|center"
IMAGE = r"""<img\s[^<>]{0,500}?src=["']"""
ANCHOR = r"<a\s[^<>]{0,500}?href=[^<>]{1,2000}+>[^<]*+</?(?:a|span|img)\b"
TAG = re.compile(rf"""</(?:{TAGS})>|<(?:br|p)\s?/?>|{IMAGE}|<(?:{TAGS})\s[\w-]+=["']""", re.I)
WRAPPED = rf"\A<(?:!doctype|(?:{BLOCKS})[\s>])(?s:.*)</(?:{TAGS})>\Z|{ANCHOR}"
HTML_POST = re.compile(WRAPPED, re.I)
HTML_ARTICLE = re.compile(rf"{WRAPPED}|</p>|<br\s?/?>|{IMAGE}", re.I)
LAID_OUT = re.compile(r"<(?:p|br)[\s/>]", re.I)
BLOCK_SELECTOR = BLOCKS.replace("h[1-6]", "h1|h2|h3|h4|h5|h6").replace("|", ",")
BREAK = "\ufdd1"  # Marks the edge of a block while the source's own line ends are folded. No real text holds it.
WRAP_IN_CHINESE = re.compile(r"(?<=[\u3000-\u9fff\uff00-\uffef])[ \t]*\n\s*(?=[\u3000-\u9fff\uff00-\uffef])")

ENTITY = re.compile(r"&(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|[A-Za-z][A-Za-z\d]{1,9});")
X_ENTITY = re.compile("&(?:lt|gt|amp);")  # X escapes these in every post, whatever a column mixes it with.
BYTES = re.compile(r"""b(?:'.*'|".*")""", re.DOTALL)
BYTE_ESCAPE = re.compile(rb"""\\(?:x([\da-f]{2})|([nrt\\'"]))""")
ESCAPED_BYTES = {b"n": b"\n", b"r": b"\r", b"t": b"\t"}
CODE_POINTS = re.compile(r"(?:<U\+(?:000[\dA-F]|0010|[\dA-F]?)[\dA-F]{4}>|\\u[\da-fA-F]{4})+")
SURE_CODE_POINTS = re.compile(r"<U\+0001|[\w>]<U\+|<U\+\w{4}>\w|\\u[\da-f]{4}\\u")
LINE_END = re.compile(r"(?P<path>\b[A-Za-z]:\\(?!n\\n|n[A-Z])\S+|\\\\\S+)|(?:\\r)?\\n")
SURE_LINE_END = re.compile(r"\\n\\n|\\r\\n|\\n(?:[A-Z#@\u4e00-\u9fff]|http)")


def html_text(source: str) -> str:
    """What a browser would show, a paragraph to a line."""
    from selectolax.lexbor import LexborHTMLParser  # Seldom needed.

    if source.count("<") - source.count("</") > limits.HTML_TAGS:  # Parsing takes the square of their depth.
        raise Unusable(f"Its HTML is over the limit of {limits.HTML_TAGS:,} tags.")
    tree = LexborHTMLParser(source)
    tree.strip_tags(["head", "script", "style", "template", "noscript", "iframe", "svg"], recursive=True)
    for block in tree.css(BLOCK_SELECTOR):
        if block.tag not in ("html", "body"):
            block.insert_before(BREAK)
            block.insert_after(BREAK)
    text = tree.text()
    if LAID_OUT.search(source):  # Otherwise it is plain text with a few tags in it, whose lines are meant.
        text = " ".join(filter(None, map(str.strip, WRAP_IN_CHINESE.sub("", text).split("\n"))))
    lines = text.replace(BREAK, "\n").split("\n")
    return "\n".join(filter(None, map(str.strip, lines)))


def without_entities(text: str, entities: re.Pattern[str] = ENTITY) -> str:
    """Only whole entities count: `html.unescape` would also change the `&copy=1` of an address."""
    return entities.sub(lambda entity: html.unescape(entity[0]), text)


def _from_bytes(text: str) -> str:
    def byte(escape: re.Match[bytes]) -> bytes:
        return bytes([int(escape[1], 16)]) if escape[1] else ESCAPED_BYTES.get(escape[2], escape[2])

    return BYTE_ESCAPE.sub(byte, text[2:-1].encode()).decode(errors="ignore")


def _characters(run: re.Match[str]) -> str:
    written = "".join(chr(int(digits, 16)) for digits in re.findall(r"[+u]([\da-fA-F]+)", run[0]))
    return written.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")  # Joins the halves of an emoji.


def _has_line_end(text: str) -> bool:
    return any(not found["path"] for found in LINE_END.finditer(text))


class Markup:
    """How one column is written, judged by its first values."""

    def __init__(self, values: Sequence[str], kind: str, is_html: bool = False) -> None:
        def count(test: Callable[[str], object], mark: str) -> int:
            return sum(1 for value in values if mark in value and test(value))

        self.posts = kind == "tweets"
        self.sure_html = HTML_POST if self.posts else HTML_ARTICLE
        tagged = count(TAG.search, "<")
        self.html = is_html or tagged > max(1, len(values) / 2) or tagged >= max(5, len(values) / 10)
        self.bytes = count(BYTES.fullmatch, "b") > len(values) / 2
        self.entities = count(ENTITY.search, "&") >= count(lambda value: not ENTITY.search(value), "&")
        self.code_points = count(CODE_POINTS.search, "<U+") + count(CODE_POINTS.search, "\\u") > 1
        self.one_line = not self.bytes and not any("\n" in value for value in values)
        self.line_ends = count(_has_line_end, "\\n") > 1

    def undone(self, text: str) -> str:
        if self.bytes and BYTES.fullmatch(text):
            text = _from_bytes(text)
        if "<" not in text and "&" not in text and "\\" not in text:
            return text
        text = self._unescaped(text)
        if not self.posts and "&lt;/p&gt;" in text and "<" not in text:  # HTML that was escaped once more.
            text = without_entities(text)
        if "<" in text and (TAG if self.html else self.sure_html).search(text):
            return html_text(text)
        if "&" in text and (self.entities or self.posts):
            return without_entities(text, ENTITY if self.entities else X_ENTITY)
        return text

    def _unescaped(self, text: str) -> str:
        if ("<U+" in text or "\\u" in text) and (self.code_points or SURE_CODE_POINTS.search(text)):
            text = CODE_POINTS.sub(_characters, text)
        may_have_line_ends = self.one_line and "\\n" in text and "\n" not in text
        if may_have_line_ends and (self.line_ends or SURE_LINE_END.search(text)):
            text = LINE_END.sub(lambda found: found["path"] or "\n", text)
        return text
