"""The dateline, the lead, and the days that they name."""

import re

from extraction.languages.chinese.clues.places import place_mentions
from extraction.languages.chinese.clues.tagging import tagged
from extraction.languages.chinese.patterns import DATE, HAN
from extraction.languages.clues import Mention, Opening

LEAD_CHARACTERS = 200  # About three sentences.
DATELINE_WITHIN = 250  # Subheads and bylines may stand before it.
FEATURE_MARK = "题："  # How agencies mark a feature, after its dateline.

# 新华社北京3月5日电, 中新网3月5日电, 本报讯, 新浪体育讯, with the byline that follows.
DATELINE = re.compile(
    rf"(?<![^\s】)）])据?(?:[{HAN}A-Za-z-]{{0,12}}?(?:网|社|报|在线|客户端|新闻|体育|足球|虎扑)(?P<place>[{HAN}]{{2,10}})?"
    r"(?P<day>\d{1,2}月\d{1,2}日)(?:[电讯]|专电|消息)(?!影|视|话)"
    rf"|[{HAN}]{{1,8}}?(?:网|报|体育|娱乐|财经|科技)(?:快?讯|电(?=\s)))"
    r"[:：，,\s]*(?:[(（][^()（）\n]{0,40}[)）]\s*)?"
)
# Lines at the head of the body that are no prose: the headline again, a subhead or a byline.
SUBHEADS = re.compile(r"(?:[^\n。，]{0,60}\n)*")
DAY = re.compile(DATE)
FORMS = {
    "question": "[？?]",
    "exclamation": "[！!]",
    "colon": "[：:]",
    "quotation": "“",
    "column": "[|｜丨【]|[)）]$",
    "dash": "——",
    "figure": r"\d",
    "two parts": r"\S \S",
    "comma": "，",
    "ellipsis": "…",
    "vague time": "近日|日前|近期|最近|连日来",
    "long time": "近年来|以来|如今|当前",
}
FORM_PATTERNS = {name: re.compile(pattern) for name, pattern in FORMS.items()}


def opening(text: str, title_length: int) -> Opening:
    body = min(title_length + 1, len(text)) if title_length else 0
    dateline = DATELINE.search(text, body, body + DATELINE_WITHIN)
    if dateline and "。" in text[body : dateline.start()]:
        dateline = None
    after_dateline = dateline.end() if dateline else body
    is_feature = text.startswith(FEATURE_MARK, after_dateline)
    lead = after_dateline if dateline and not is_feature else _after_subheads(text, after_dateline)
    end = min(lead + LEAD_CHARACTERS, len(text))

    headline_words, lead_words = tagged(text, 0, title_length), tagged(text, lead, end)
    days = [_day(text, *day.span()) for part in ((0, title_length), (lead, end)) for day in DAY.finditer(text, *part)]
    places = place_mentions(headline_words) + place_mentions(lead_words)
    if dateline and dateline["day"]:
        days.append(Mention(*dateline.span("day"), []))
    if dateline and dateline["place"]:
        places.append(Mention(*dateline.span("place"), [f"dateline:{dateline['place']}"]))

    cues = _form("headline", text[:title_length]) + _form("lead", text[lead : (lead + end) // 2])
    cues += [f"headline ends:{text[:title_length][-1:]}", f"lead starts:{text[lead : lead + 1]}"]
    if is_feature:
        cues.append("feature")
    span = dateline.span() if dateline else (0, 0)
    return Opening(lead, end, span, headline_words.meaningful(), lead_words.meaningful(), days, places, cues)


def _after_subheads(text: str, start: int) -> int:
    subheads = SUBHEADS.match(text, start, start + DATELINE_WITHIN)
    return subheads.end() if subheads and subheads.end() < len(text) else start


def _form(part: str, text: str) -> list[str]:
    return [f"{part} has {name}" for name, pattern in FORM_PATTERNS.items() if pattern.search(text)]


def _day(text: str, start: int, end: int) -> Mention:
    before, after = text[max(start - 2, 0) : start], text[end : end + 2]
    cues = [f"before:{before}", f"just before:{before[-1:]}", f"after:{after}", f"just after:{after[:1]}"]
    return Mention(start, end, [*cues, "has a year"] if "年" in text[start:end] else cues)
