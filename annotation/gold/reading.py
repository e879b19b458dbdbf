"""The rows of gold files as drafts, which have not yet been held against the corpus."""

import datetime
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from msgspec import Struct

from annotation.shapes import TRIPLE_LISTS, TUPLE_LISTS
from corpora.cells import parsed
from corpora.readers.columns import Schema
from corpora.readers.dates import read_dates
from corpora.readers.files import naming
from corpora.readers.rows import read_rows
from corpora.readers.text import as_text
from eventsite import limits
from eventsite.errors import Refusal
from eventsite.text import unguarded

Files = Iterable[tuple[str, bytes]]
Row = Mapping[str, Any]

NO_EVENT = "-"
WHOLE, SENTENCES, NOTHING = "article", "sentences", "none"  # How much of an article a row says is labelled.

FLAGS = {"core": ["main", "核心"], "model_labelled": ["model labeled"]}
TWEET_COLUMNS = {
    "event": ["event id", "label", "gold", "事件"],
    "id": ["tweet id", "tweet", "post id", "status id", "document id", "document"],
    "summary": ["description", "title", "摘要"],
    "entities": ["entity", "names", "name", "who", "实体"],
    "locations": ["location", "places", "place", "where", "地点"],
    "dates": ["date", "days", "day", "when", "日期"],
    "keywords": ["keyword", "what", "关键词"],
    "documents": ["tweets", "tweet ids", "posts", "supporting tweets"],
    "development": [],
    "parent": [],
    "complete": [],
    **FLAGS,
}
TRIPLE_COLUMNS = {
    "subjects": ["subject", "主语", "主体"],
    "triggers": ["trigger", "predicate", "verb", "触发词", "谓语"],
    "objects": ["object", "宾语", "客体"],
    "sentence": ["句子"],
    "s": [],
    **FLAGS,
}
TRIPLE = Schema({field: [field, *usual] for field, usual in TRIPLE_COLUMNS.items()})
ARTICLE_COLUMNS = {
    "id": ["document", "document id", "article", "article id", "编号", "文章"],
    "category": ["类别", "分类"],
    "sentences": [],
    "events": [],
    "labelled": ["labeled"],
    **TRIPLE_COLUMNS,
}
YES = {"true", "yes", "y", "1", "是", "wahr", "vrai"}
NO = {"false", "no", "n", "0", "否", "falsch", "faux"}
FORMATTED = re.compile(r"\d{1,3}([,.\s]\d{3})+")  # An id that a spreadsheet took for a quantity.
BETWEEN_PHRASES = r"[;；|\r\n]"
BETWEEN_WORDS = r"[;；|\r\n,，、]"
BETWEEN_DATES = r"[;；|\r\n，、]|(?<=\d\d),\s*(?=\d+[-/.]\d)"


class Draft(Struct):
    """A gold event; or, without content, only tweets for the event of that label."""

    place: str
    content: dict[str, Any]
    label: str = ""
    documents: list[str] = []
    model_labelled: bool = False
    table: str = ""  # The file, or sheet, that it stands in.
    complete: bool = True  # False where an export says that its gold did not list every event.


class ArticleDraft(Struct):
    place: str
    id: str
    category: str
    labelled: str
    sentences: list[str]
    events: list[Draft]


def read_tweet_gold(files: Files) -> list[Draft]:
    drafts = []
    for table, place, row in _rows(files, TWEET_COLUMNS, headless=("id", "event")):
        with naming(place):
            draft = _tweet_draft(place, row)
            draft.table, draft.complete = table, _flag(row, "complete", True)
            drafts.append(draft)
    _settle_dates([draft for draft in drafts if draft.content])
    return drafts


def read_news_gold(files: Files) -> list[ArticleDraft]:
    drafts = []
    for _, place, row in _rows(files, ARTICLE_COLUMNS):
        with naming(place):
            drafts.append(_article_draft(place, row))
    with_sentences = {draft.id for draft in drafts if draft.sentences}
    for draft in drafts:
        draft.labelled = draft.labelled or (SENTENCES if draft.id in with_sentences else WHOLE)
    return drafts


def _rows(
    files: Files, columns: Mapping[str, Sequence[str]], headless: Sequence[str] = ()
) -> list[tuple[str, str, Row]]:
    """Each row with a name for its table, and its place."""
    rows: list[tuple[str, str, Row]] = []
    size = 0
    for number, (name, data) in enumerate(files):
        size += len(data)
        if size > limits.GOLD_BYTES:
            raise Refusal(f"Gold files can hold at most {limits.GOLD_BYTES // limits.MEGABYTE} MB together.")
        more = list(islice(read_rows(name, data, columns, headless), limits.GOLD_ROWS + 1 - len(rows)))
        if not more:
            raise Refusal(f"{name} holds no gold events and no labels.")
        rows += [(f"{number} {place.rpartition(', ')[0]}", place, row) for place, row in more]
        if len(rows) > limits.GOLD_ROWS:
            raise Refusal(f"Gold files can hold at most {limits.GOLD_ROWS:,} rows together.")
    return rows


def _tweet_draft(place: str, row: Row) -> Draft:
    event, other_id = _text(row["event"]), _text(row["id"])
    # Beside an event's id, another id is a tweet's. Alone, it is the event's.
    between = BETWEEN_PHRASES if FORMATTED.fullmatch(_text(row["documents"])) else BETWEEN_WORDS
    documents = [*_items(row["documents"], between), *([other_id] if event and other_id else [])]
    if not any(row[slot] for slot in ("summary", *TUPLE_LISTS)):
        if not (event and documents):
            raise Refusal("It gives neither entities or locations, nor a tweet's id with its event.")
        return Draft(place, {}, event, documents)
    content: dict[str, Any] = {
        "summary": _text(row["summary"]),
        "entities": _items(row["entities"]),
        "locations": _items(row["locations"]),
        "dates": _items(row["dates"], BETWEEN_DATES),
        "keywords": _items(row["keywords"], BETWEEN_WORDS),
        "development": _flag(row, "development", _text(row["parent"]) not in ("", NO_EVENT)),
    }
    if _text(row["core"]):
        content["core"] = _flag(row, "core", True)
    return Draft(place, content, event or other_id, documents, _flag(row, "model_labelled", False))


def _settle_dates(drafts: Sequence[Draft]) -> None:
    """All together, since one date such as 13/10/2012 tells the order of day and month in the others."""
    moments: Iterator[datetime.datetime | None] = iter(
        read_dates([value for draft in drafts for value in draft.content["dates"]])
    )
    for draft in drafts:
        draft.content["dates"] = [moment.date() for moment in islice(moments, len(draft.content["dates"])) if moment]


def _article_draft(place: str, row: Row) -> ArticleDraft:
    if not _text(row["id"]):
        raise Refusal("It needs the id of an article, in a column named id.")
    sentences = [_text(sentence) for sentence in _listed(row["sentences"] or [])]
    triples = [_triple_row(event) for event in _listed(row["events"] or [])]
    if any(row[slot] for slot in TRIPLE_LISTS):
        triples.append(row)
    elif row["events"] is None and not (sentences or row["sentence"] or row["labelled"]):
        raise Refusal("It gives neither a subject, trigger and object, nor a labelled sentence.")
    model_labelled = _flag(row, "model_labelled", False)
    events = [
        Draft(place, _triple(triple, sentences), model_labelled=_flag(triple, "model_labelled", model_labelled))
        for triple in triples
    ]
    sentences += [_text(row["sentence"]), *(event.content["sentence"] for event in events)]
    sentences = list(dict.fromkeys(filter(None, sentences)))
    labelled = _text(row["labelled"]).lower()
    if labelled not in ("", WHOLE, SENTENCES, NOTHING):
        raise Refusal(f"labelled must be {WHOLE}, {SENTENCES} or {NOTHING}, not “{labelled[:40]}”.")
    return ArticleDraft(place, _text(row["id"]), _text(row["category"]), labelled, sentences, events)


def _triple_row(event: Any) -> Row:
    if not isinstance(event, dict):
        raise Refusal("Each of events must be an object with subjects, triggers and objects.")
    columns = TRIPLE.match(event)
    return {field: event.get(columns.get(field)) for field in TRIPLE_COLUMNS}


def _triple(row: Row, sentences: Sequence[str]) -> dict[str, Any]:
    number, sentence = _text(row["s"]), _text(row["sentence"])
    if number and not sentence:
        if number not in map(str, range(len(sentences))):
            raise Refusal(f"An event names sentence {number[:20]}, but {len(sentences)} are listed, from 0.")
        sentence = sentences[int(number)]
    content = {field: _items(row[slot]) for slot, field in TRIPLE_LISTS.items()}
    return {**content, "sentence": sentence, "core": _flag(row, "core", True)}


def as_typed(name: str) -> str:
    """An id before a spreadsheet or a Chinese keyboard changed its digits."""
    name = unicodedata.normalize("NFKC", name)
    return re.sub(r"\D", "", name) if FORMATTED.fullmatch(name) else re.sub(r"(?<=\d)\.0+$", "", name)


def _text(cell: Any) -> str:
    return unguarded(as_text(cell))


def _listed(cell: Any) -> list[Any]:
    """A list, also where a table holds it as JSON or as pandas prints it; anything else as the only item."""
    cell = parsed(cell)
    return cell if isinstance(cell, list) else [cell]


def _items(cell: Any, separators: str = BETWEEN_PHRASES) -> list[str]:
    items = _listed(cell)
    if any(isinstance(item, list | dict) for item in items):
        raise Refusal("Names, dates, keywords and ids must be text or lists of text.")
    if items == [cell]:
        items = re.split(separators, _text(cell))
    return [text for item in items if (text := as_text(item))]


def _flag(row: Row, name: str, default: bool) -> bool:
    said = _text(row[name]).lower()
    if said and said not in YES | NO:
        raise Refusal(f"{name} must be true or false, not “{said[:40]}”.")
    return said in YES if said else default
