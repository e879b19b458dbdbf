"""Phrases that stand for a name given earlier, and the names that they may stand for."""

import functools
import re

from extraction.languages.chinese.clues.places import place_mentions
from extraction.languages.chinese.clues.tagging import JOINERS, PHRASES_REMEMBERED, Tagged, tagged
from extraction.languages.chinese.patterns import HAN
from extraction.languages.clues import Mention

LOOK_BACK = 120  # Characters.

THIS = "(?:该|这家|这个|这部|这支|此)"
BODIES = "公司|集团|企业|银行|机构|组织|部门|平台|医院|球队|俱乐部"
NOBODY = "nobody"  # The speaker, a pair or a whole clause: no single earlier name.
KINDS = {
    "person": "[他她](?:本人|自己)?|其本人",
    "people": "[他她]们",
    NOBODY: "[我你您咱]们?|我[方司国省市县校院行]|[双对]方|[两二]人|两[国队]|它们?|[其这那]|[前后]者",
    "place": f"{THIS}(?:国家?|省|市|县|州|区|地区?|村|镇|城市)",
    "work": f"{THIS}(?:片|剧|影片|电影|书|报告|法案|节目|歌曲)",
    "organisation": f"{THIS}[{HAN}]{{0,2}}(?:{BODIES})|该[行局院校队厂部委会所]",
    "thing": f"该[{HAN}]{{1,4}}",
}
REFERENCE = re.compile("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in KINDS.items()))

PERSON_TAGS = frozenset(("nr", "nrt", "nrfg", "ns", "nz"))
SAYS = re.compile("(?:还|也|则|当天)?(?:表示|说|称|指出|介绍|认为|强调|告诉|透露|坦言|在)")
SAYING_GLUED_ON = "说称在还"  # jieba often takes one of these into a name that it does not know.
WORK = re.compile("《[^《》\n]{1,40}》")
ORGANISATION = re.compile(
    rf"(?:(?<=[^{HAN}A-Za-z\d])|(?<=[从据]))(?![据从该这]|记者|\d*[日月年])[{HAN}A-Za-z]{{2,18}}?"
    r"(?:公司|集团|银行|大学|医院|法院|研究[院所]|[^布结格全当]局|委员会|组织|武装)(?!公司|集团|长)"
)


@functools.lru_cache(maxsize=PHRASES_REMEMBERED)
def reference(phrase: str) -> str:
    found = REFERENCE.fullmatch(phrase)
    return found.lastgroup or "" if found else ""


def antecedents(text: str, start: int, end: int, known: set[tuple[int, int]]) -> list[Mention]:
    if reference(text[start:end]) == NOBODY:
        return []
    first = max(start - LOOK_BACK, 0)
    words = tagged(text, first, start)
    spans_by_finder = {
        "reader": [span for span in known if first <= span[0] and span[1] <= start],
        "tagger": _proper_names(text, words),
        "gazetteer": [(place.start, place.end) for place in place_mentions(words)],
        "title marks": [work.span() for work in WORK.finditer(text, first, start)],
        "ending": [name.span() for name in ORGANISATION.finditer(text, first, start)],
    }
    finders: dict[tuple[int, int], list[str]] = {}
    for finder, spans in spans_by_finder.items():
        for span in spans:
            finders.setdefault(span, []).append(finder)
    return [_mention(text, *span, finders[span], (start, end)) for span in sorted(finders)]


def _proper_names(text: str, words: Tagged) -> list[tuple[int, int]]:
    """Runs of words that are tagged as names, with the dots and hyphens of foreign ones."""
    runs: list[tuple[int, int]] = []
    for word, tag, start in zip(words.words, words.tags, words.starts, strict=False):
        if tag in PERSON_TAGS:
            joined = runs and (runs[-1][1] == start or (runs[-1][1] == start - 1 and text[start - 1] in JOINERS))
            runs.append((runs.pop()[0] if joined else start, start + len(word)))
    trimmed = [(start, end - (text[end - 1] in SAYING_GLUED_ON)) for start, end in runs]
    return [(start, end) for start, end in trimmed if end - start > 1]


def _mention(text: str, start: int, end: int, finders: list[str], referring: tuple[int, int]) -> Mention:
    phrase, between = text[slice(*referring)], text[end : referring[0]]
    kind = reference(phrase)
    cues = [f"{kind} found by {finder}" for finder in finders]
    cues += [f"{kind} found by only {'+'.join(finders)}", f"{kind} of length {min(end - start, 6)}"]
    cues += [f"before:{text[start - 1 : start]}", f"after:{text[end : end + 1]}", f"{kind} ends:{text[end - 1]}"]
    cues.append(f"{kind} starts:{text[start]}")
    if text[end - 1] == phrase[-1]:
        cues.append("ends alike")
    if SAYS.match(text, end):
        cues += [f"{kind} speaks", f"speaks, and so does the reference: {bool(SAYS.match(text, referring[1]))}"]
    if between.count("“") > between.count("”"):
        cues.append("the reference is in a quotation")
    cues.append(f"sentences between:{min(between.count('。'), 3)}")
    return Mention(start, end, cues)
