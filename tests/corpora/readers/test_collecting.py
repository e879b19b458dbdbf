import datetime as dt
from operator import attrgetter

import numpy as np
import pytest
from msgspec.structs import astuple

from corpora.imports.service import start_import
from corpora.readers.collecting import ReadDocument, documents_at, documents_in
from corpora.readers.paths import files_at
from eventsite.errors import Refusal
from tests.corpora.readers.samples import POSTS, as_csv, utc
from tests.factories import finish, make_corpus


def test_files_give_the_very_documents_that_an_import_stores(db, tmp_path):
    odd = [["", "Storm", ""], ["9.06E+17", "Storm", ""], ["7", "Flood", "2031-03-05"]]
    paths = [tmp_path / "a.csv", tmp_path / "b.csv"]
    paths[0].write_bytes(as_csv([*POSTS, *odd, *odd]))
    paths[1].write_bytes(as_csv([*POSTS, *odd, ["8", "", ""]]))
    corpus = make_corpus()
    finish(start_import(corpus, None, files_at(paths)).job)
    found = documents_at(paths, "tweets")
    stored = map(attrgetter(*ReadDocument.__struct_fields__), corpus.documents.all())
    assert set(map(astuple, found.documents)) == set(stored)
    assert (len(found.documents), found.duplicates, len(found.rejected)) == (8, 7, 1)


def test_dicts_may_hold_what_a_data_frame_holds():
    rows = [
        {"id": np.int64(7), "text": "Storm", "date": dt.datetime(2031, 3, 5, 8, 30), 0: None},
        {"id": np.nan, "text": "Flood", "date": np.datetime64("2031-03-06T00:00:00.000000000")},
        {"id": 9.0, "text": "Hail", "date": float("nan")},
        {"id": 10, "text": float("nan"), "date": None},
    ]
    found = documents_in(rows, "tweets")
    assert [document.published_at for document in found.documents] == [utc("2031-03-05 08:30"), utc("2031-03-06"), None]
    assert [document.external_id for document in found.documents][::2] == ["7", "9"]
    assert [row.place for row in found.rejected] == ["record 4"]


def test_each_row_given_is_told_its_document():
    page = {"data": [{"id": 1, "text": "Storm"}, {"id": 2, "text": "Flood"}]}
    rows = [None, page, {"data": []}, {"id": 2, "text": "Flood"}, "", "Total: 2 posts"]
    assert documents_in(rows, "tweets").of_row == [None, 0, None, 1, None, 2]


def test_bare_texts_are_documents_and_nothing_is_refused():
    assert [document.text for document in documents_in(iter(["Storm", "Storm"]), "tweets").documents] == ["Storm"] * 2
    with pytest.raises(Refusal, match="nothing to import"):
        documents_in([], "tweets")
