"""Dictionaries from and to files: tables, plain lists, Tongyici Cilin and jieba's user dictionaries."""

import io
import re
from collections.abc import Iterator
from typing import Any

from django.core.files.uploadedfile import UploadedFile
from django.http import QueryDict, StreamingHttpResponse

from corpora.dictionaries.filters import ORDERINGS, EntryFilters
from corpora.dictionaries.kinds import KINDS, Kind, checked
from corpora.dictionaries.services import Report, add_terms, entries_of
from corpora.lexicon import Term
from corpora.models import Corpus
from corpora.readers.files import naming, unpack
from corpora.readers.formats import is_workbook
from corpora.readers.rows import read_rows
from corpora.readers.text import as_text, decode
from eventsite import limits
from eventsite.errors import Refusal
from eventsite.text import plain, unguarded
from eventsite.web.exports import download
from eventsite.web.filters import filtered
from eventsite.web.paging import chosen_ordering, in_order

COLUMNS = {
    "text": "name word term entry entity trigger phrase keyword stopword names words 名称 名字 词 词语 词条 触发词",
    "type": "kind category class tag pos part_of_speech 类型 类别 词性",
    "aliases": "alias synonyms synonym variants other_names also_known_as aka 别名 别称 同义词 近义词",
}
NUMBERED_ALIASES = {f"alias {n}": [f"synonym {n}", f"别名{n}", f"同义词{n}"] for n in range(1, 31)}
CILIN_LINE = re.compile(r"[A-Z][a-z]\d\d[A-Z]\d\d ?([=#@])([^\r\n]*)")
JIEBA_LINE = re.compile(r"(\S*[^\x00-\x7f]\S*|\S+(?= \d))(?: \d+)?(?: ([A-Za-z]+))?")
SEPARATOR = re.compile("[;；|\n]")
COMMA = re.compile("[,，、]")
BETWEEN_CHINESE_WORDS = re.compile(r"(?<=[\u4e00-\u9fff])[\s,，、;；]+(?=[\u4e00-\u9fff])")
TOO_LARGE = f"The file is over the limit of {limits.DICTIONARY_FILE_BYTES >> 20} MB for a dictionary. Split it."

Row = tuple[str, str, str, list[str]]  # Its place in the file, text, type and aliases.


def import_file(corpus: Corpus, kind: str, name: str, data: bytes) -> Report:
    """Add a file's entries to a dictionary: all of them or, if any row is refused, none."""
    return add_terms(corpus, KINDS[kind], read_terms(KINDS[kind], name, data))


def import_upload(corpus: Corpus, kind: str, file: UploadedFile) -> Report:
    if (file.size or 0) > limits.DICTIONARY_FILE_BYTES:
        raise Refusal(TOO_LARGE)
    return import_file(corpus, kind, plain(file.name or "The file"), file.read())


def read_terms(kind: Kind, name: str, data: bytes) -> list[Term]:
    terms: dict[str, Term] = {}
    for place, text, type, aliases in _rows(kind, name, data):
        with naming(place):
            term = checked(kind, text, type, aliases)
            if earlier := terms.get(term.text):
                if term.type and earlier.type not in ("", term.type):
                    raise Refusal(f"“{term.text}” is {term.type} here and {earlier.type} above. Keep one.")
                term = checked(kind, text, term.type or earlier.type, [*earlier.aliases, *aliases])
            terms[term.text] = term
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
            groups = [] if is_workbook(io.BytesIO(content)) else CILIN_LINE.findall(decode(content))
        if groups and kind.name != "thesaurus":
            raise Refusal(f"{path} is a Tongyici Cilin file. Import it into the thesaurus.")
        yield from _synonyms(path, groups) if groups else _table(kind, path, content)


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


def _table(kind: Kind, path: str, content: bytes) -> Iterator[Row]:
    more = NUMBERED_ALIASES if kind.aliases_label else {}
    names = {**{column: COLUMNS[column].split() for column in kind.columns}, **more}
    for place, row in read_rows(path, content, names, list(names)):
        text, type = unguarded(as_text(row["text"])), as_text(row.get("type"))
        if CILIN_LINE.match(text):
            raise Refusal(f"{place}: This is Tongyici Cilin in a workbook. Import its text file into the thesaurus.")
        aliases = [alias for column in ["aliases", *more] if row.get(column) for alias in _listed(row[column])]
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
    if isinstance(cell, list):
        return [as_text(item) for item in cell]
    text = unguarded(as_text(cell))
    return (SEPARATOR if SEPARATOR.search(text) else COMMA).split(text)


def export_entries(corpus: Corpus, kind: Kind, parameters: QueryDict, extension: str) -> StreamingHttpResponse:
    entries = filtered(EntryFilters(parameters, entries_of(corpus, kind)), also=["ordering"])
    columns = [*kind.columns, *(["count", "edited"] if kind.name == "names" else [])]
    rows = in_order(entries, chosen_ordering(parameters, ORDERINGS)).values(*columns).iterator()
    return download(
        f"{corpus.name} {kind.name}.{extension}", columns, rows if extension == "jsonl" else map(_flat, rows)
    )


def _flat(row: dict[str, Any]) -> dict[str, Any]:
    """A lone alias with a comma in it gets a semicolon after it, so that it is read back as one."""
    aliases = row.get("aliases", ())
    return {**row, "aliases": f"{aliases[0]};"} if len(aliases) == 1 and COMMA.search(aliases[0]) else row
