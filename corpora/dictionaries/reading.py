"""Dictionary entries from files: tables, plain lists, Tongyici Cilin and jieba's user dictionaries. No Django."""

import io
import re
from collections.abc import Iterator
from typing import Any

from corpora.cells import parsed
from corpora.dictionaries import lists
from corpora.dictionaries.kinds import Kind, checked
from corpora.lexicon import Term
from corpora.readers.columns import Schema
from corpora.readers.files import naming, unpack
from corpora.readers.formats import check_known, is_json, is_workbook, text_of
from corpora.readers.rows import read_rows
from corpora.readers.text import as_text, decode
from eventsite import limits
from eventsite.errors import Refusal
from eventsite.text import unguarded

COLUMNS = {
    "text": "name word term entry entity trigger phrase keyword stopword names words 名称 名字 词 词语 词条 触发词",
    "type": "kind category class tag pos part_of_speech 类型 类别 词性",
    "aliases": "alias synonyms synonym variants other_names also_known_as aka 别名 别称 同义词 近义词",
}
TYPES_COLUMNS = {
    "text": "type event_type name 事件类型 类型 名称",
    "aliases": "cue_words cues words triggers 触发词 关键词",
}
NUMBERED_ALIASES = {f"alias {n}": [f"synonym {n}", f"别名{n}", f"同义词{n}"] for n in range(1, 31)}
CILIN_LINE = re.compile(r"[A-Z][a-z]\d\d[A-Z]\d\d ?([=#@])([^\r\n]*)")
JIEBA_LINE = re.compile(r"(\S*[^\x00-\x7f]\S*|\S+(?= \d))(?: \d+)?(?: ([A-Za-z]+))?")
SEPARATOR = re.compile("[;；|\n]")
COMMA = re.compile("[,，、]")
ANY_SEPARATOR = f"{SEPARATOR.pattern}|{COMMA.pattern}"
BETWEEN_CHINESE_WORDS = re.compile(r"(?<=[\u4e00-\u9fff])[\s,，、;；]+(?=[\u4e00-\u9fff])")
TOO_LARGE = f"The file is over the limit of {limits.DICTIONARY_FILE_BYTES >> 20} MB for a dictionary. Split it."

Row = tuple[str, str, str, list[str]]  # Its place in the file, text, type and aliases.


def read_terms(kind: Kind, name: str, data: bytes) -> list[Term]:
    terms: dict[str, Term] = {}
    for place, text, type, aliases in _rows(kind, name, data):
        with naming(place):
            term = checked(kind, text, type, aliases)
            identity = kind.identity(term.text)
            if earlier := terms.get(identity):
                if term.type and earlier.type not in ("", term.type):
                    spelling = "" if earlier.text == term.text else f", as “{earlier.text}”"
                    raise Refusal(f"“{term.text}” is {term.type} here and {earlier.type} above{spelling}. Keep one.")
                term = checked(kind, earlier.text, term.type or earlier.type, [*earlier.aliases, *aliases])
            terms[identity] = term
    if not terms:
        raise Refusal(f"{name} holds no entries.")
    return list(terms.values())


def _rows(kind: Kind, name: str, data: bytes) -> Iterator[Row]:
    allowance = limits.DICTIONARY_FILE_BYTES
    for path, stream in unpack(name, io.BytesIO(data)):
        content = stream.read(allowance + 1)
        if (allowance := allowance - len(content)) < 0:
            raise Refusal(TOO_LARGE)
        with naming(path):
            text = _plain_text(path, content)
        groups = CILIN_LINE.findall(text)
        if groups and kind.name != "thesaurus":
            raise Refusal(f"{path} is a Tongyici Cilin file. Import it into the thesaurus.")
        yield from _synonyms(path, groups) if groups else _entries(kind, path, content, text)


def _plain_text(path: str, content: bytes) -> str:
    """Empty for a workbook or JSON."""
    stream = io.BytesIO(content)
    check_known(path, stream)
    return "" if is_workbook(stream) or is_json(path, text_of(stream, "")) else decode(content)


def _synonyms(path: str, groups: list[tuple[str, str]]) -> Iterator[Row]:
    """Only Cilin's `=` lines are synonyms: `#` lines are merely related, and `@` lines stand alone."""
    synonyms: dict[str, list[str]] = {}
    for mark, line in groups:
        words = re.findall(r'[^\s,;"]+', line) if mark == "=" else []
        if len(words) > limits.ENTRY_ALIASES:
            raise Refusal(f"{path} has a line of more than {limits.ENTRY_ALIASES:,} words.")
        for word in words:
            synonyms.setdefault(word, []).extend(words)
    return ((path, word, "", others) for word, others in synonyms.items())


def _column_names(kind: Kind) -> dict[str, list[str]]:
    usual = TYPES_COLUMNS if kind.name == "types" else COLUMNS
    names = {column: usual[column].split() for column in kind.columns}
    return names | (NUMBERED_ALIASES if kind.aliases_label else {})


def _cells(kind: Kind, path: str, content: bytes, text: str) -> Iterator[tuple[str, dict[str, Any]]]:
    names = _column_names(kind)
    schema = Schema({field: [field, *usual] for field, usual in names.items()})
    lines = lists.numbered_lines(text)
    if lines and lists.is_plain_list(kind, schema, lines):
        return ((f"{path}, line {number}", {"text": entry}) for number, entry in lists.list_entries(schema, lines))
    return read_rows(path, content, names, list(names))


def _entries(kind: Kind, path: str, content: bytes, whole_text: str) -> Iterator[Row]:
    for place, row in _cells(kind, path, content, whole_text):
        text, type = unguarded(as_text(row["text"])), as_text(row.get("type"))
        if CILIN_LINE.match(text):
            raise Refusal(f"{place}: This is Tongyici Cilin in a workbook. Import its text file into the thesaurus.")
        alias_cells = [row.get(column) for column in ["aliases", *NUMBERED_ALIASES]] if kind.aliases_label else []
        aliases = [alias for cell in alias_cells if cell for alias in _listed(cell)]
        if kind.name == "segmentation" and not type and (line := JIEBA_LINE.fullmatch(" ".join(text.split()))):
            yield place, line[1], line[2] or "", []
        elif kind.name == "thesaurus":
            first, *others = (word for given in [text, *aliases] for word in BETWEEN_CHINESE_WORDS.split(given))
            yield place, first, "", others
        elif kind.name == "triggers":
            yield from ((place, word, "", []) for word in BETWEEN_CHINESE_WORDS.split(text))
        else:
            yield place, text, type, aliases


def _listed(cell: Any) -> list[str]:
    """Commas separate aliases only where nothing else does, since a name may hold one."""
    if isinstance(items := parsed(cell), list):
        return [as_text(item) for item in items]
    text = unguarded(as_text(cell))
    return (SEPARATOR if SEPARATOR.search(text) else COMMA).split(text)
