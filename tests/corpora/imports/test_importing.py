import datetime as dt
import gzip
import io
import threading
from argparse import ArgumentParser

import pytest
from django import db as django_db
from django.utils import timezone

from corpora.imports import arguments, job, service, uploads
from corpora.models import Chunk, Import
from corpora.readers.options import Options
from corpora.readers.paths import files_at
from eventsite import limits
from eventsite.errors import Conflict, Refusal
from eventsite.jobs.services import without_workers
from tests.corpora.readers.samples import ARTICLES, POSTS, as_csv, as_lines, as_objects, as_workbook, as_zip, utc
from tests.factories import finish, make_corpus, make_user

pytestmark = pytest.mark.django_db
AMBIGUOUS = b"text,date\nHello,01/02/2031\n"


def files(*contents):
    return [(f"file{n}.csv", io.BytesIO(content)) for n, content in enumerate(contents, 1)]


def imported(corpus, *contents, **options):
    upload = service.start_import(corpus, None, files(*contents), Options(**options))
    finish(upload.job)
    upload.refresh_from_db()
    corpus.refresh_from_db()
    return upload


def counts(upload):
    return upload.imported, upload.duplicates, upload.rejected


def stored(corpus, *fields):
    return sorted(corpus.documents.values_list(*fields))


def test_an_import_stores_documents_counts_them_and_drops_its_files():
    corpus = make_corpus(kind="articles", time_zone="Asia/Shanghai")
    upload = imported(corpus, as_csv(ARTICLES, "gbk"))
    first = corpus.documents.get(external_id="a1")
    assert (first.title, first.body, first.category) == (ARTICLES[1][1], ARTICLES[1][2], "政治")
    assert first.published_at == utc("2031-03-05 00:30")
    assert (upload.state, counts(upload), corpus.document_count) == ("done", (2, 0, 0), 2)
    assert not Chunk.objects.exists()


def test_the_same_posts_again_make_no_copies_in_any_format_or_zone():
    corpus = make_corpus()
    imported(corpus, as_csv(POSTS))
    again = imported(corpus, as_csv(POSTS), as_lines(as_objects(POSTS)), as_workbook(POSTS), time_zone="Asia/Tokyo")
    assert counts(again) == (0, 9, 0)
    assert "9 already there" in again.summary


def test_an_18_digit_id_stays_exact_and_a_repeated_row_is_a_duplicate():
    corpus = make_corpus()
    assert counts(imported(corpus, as_lines([{"id": 906000000000000001, "text": "Hello"}] * 2))) == (1, 1, 0)
    assert stored(corpus, "external_id") == [("906000000000000001",)]


@pytest.mark.parametrize("id", ["9.06E+17", "906000000000000000", ""])
def test_rows_whose_ids_are_rounded_or_missing_are_all_kept_and_kept_once(id):
    corpus, data = make_corpus(), as_csv([["id", "text"], [id, "Storm"], [id, "Storm"], [id, "Flood"]])
    upload = imported(corpus, data, data)
    assert counts(upload) == (3, 3, 0)
    assert ("rounded" in upload.summary) == bool(id)


def test_one_id_on_different_documents_drops_nothing():
    rows = [["id", "text", "date"], ["1", "Storm", "2031-03-05"], ["1", "Flood", ""], ["1", "Storm", "2031-03-06"]]
    assert counts(imported(make_corpus(), as_csv(rows))) == (3, 0, 0)


def test_made_up_ids_are_distinct_and_do_not_depend_on_the_order_of_rows():
    one, other = make_corpus(), make_corpus()
    imported(one, b"text\nStorm\nFlood\nStorm\n")
    imported(other, b"text\nFlood\nStorm\nStorm\n")
    assert stored(one, "external_id", "digest", "text") == stored(other, "external_id", "digest", "text")
    assert len(set(stored(one, "external_id"))) == 3


def test_nul_and_lone_surrogates_anywhere_are_imported():
    corpus = make_corpus()
    rows = [
        {"id": "1\0", "text": "a\0b\ud800", "author": "\udc00c", "no\0te": "d\0"},
        {"text": "", "date": "\0\ud800?"},
    ]
    assert counts(imported(corpus, as_lines(rows))) == (1, 0, 1)
    assert stored(corpus, "external_id", "text", "author", "metadata") == [("1", "ab", "c", {"note": "d"})]


def test_files_are_read_across_chunks_and_batches(monkeypatch):
    monkeypatch.setattr(uploads, "CHUNK_BYTES", 50)
    monkeypatch.setattr(job, "BATCH_ROWS", 2)
    upload = imported(make_corpus(), as_zip({"a.csv": as_csv(POSTS)}), gzip.compress(b"text\na\nb\nc\n"))
    assert counts(upload) == (6, 0, 0)


def test_a_question_about_one_file_adds_nothing_and_is_answered_without_uploading_again():
    corpus = make_corpus()
    upload = imported(corpus, as_csv(POSTS), AMBIGUOUS)
    assert (upload.state, corpus.documents.count()) == ("failed", 0)
    assert upload.job.error.startswith("file2.csv: The date")
    finish(service.start(upload, None, Options(date_order="dmy")).job)
    assert corpus.documents.get(text="Hello").published_at == utc("2031-02-01")
    with pytest.raises(Conflict):
        service.start(upload, None, Options())


@pytest.mark.parametrize(("data", "cause"), [(b"", "no documents"), (b"text,date\n,2031-03-05\n", "line 2: It has no")])
def test_an_import_that_gives_no_document_fails_with_the_cause(data, cause):
    assert cause in imported(make_corpus(), data).job.error


def test_cancelling_drops_the_files():
    upload = service.start_import(make_corpus(), None, files(as_csv(POSTS)))
    service.cancel(upload)
    assert (upload.state, Chunk.objects.count()) == ("cancelled", 0)


def test_an_upload_over_the_limit_is_refused_and_leaves_nothing(monkeypatch):
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 100)
    with pytest.raises(Refusal, match="at most"):
        service.start_import(make_corpus(), None, files(b"x" * 60, b"x" * 60))
    assert not Import.objects.exists()


def test_files_that_nobody_imports_are_dropped_when_old_or_too_many(monkeypatch):
    monkeypatch.setattr(limits, "WAITING_UPLOADS_PER_USER", 2)
    corpus, user = make_corpus(), make_user()
    old = service.receive(corpus, make_user(), files(AMBIGUOUS))
    Import.objects.filter(pk=old.pk).update(created_at=timezone.now() - dt.timedelta(days=2))
    waiting = [service.receive(corpus, user, files(AMBIGUOUS)).pk for _ in range(3)]
    assert sorted(Chunk.objects.values_list("upload", flat=True)) == waiting[1:]


def rows_read(table="corpora_document"):
    with django_db.connection.cursor() as cursor:
        cursor.execute("SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables WHERE relname = %s", [table])
        return cursor.fetchone()[0]


def test_adding_a_few_rows_to_a_large_corpus_reads_only_a_few():
    corpus = make_corpus()
    imported(corpus, as_lines({"id": n, "text": "Old"} for n in range(20_000)))
    before = rows_read()
    assert counts(imported(corpus, as_lines({"id": n, "text": "New"} for n in range(10)))) == (10, 0, 0)
    assert rows_read() - before < 100


@pytest.mark.django_db(transaction=True)
def test_two_imports_at_once_share_out_their_common_rows():
    corpus = make_corpus()
    rows = [{"id": n, "text": "Storm", "date": "2031-03-05"} for n in range(6_000)]
    with without_workers():
        both = [service.start_import(corpus, None, files(as_lines(part))) for part in (rows[:4_000], rows[:1_999:-1])]
    threads = [threading.Thread(target=lambda job=one.job: (finish(job), django_db.connection.close())) for one in both]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    corpus.refresh_from_db()
    assert sorted(map(counts, Import.objects.all())) == [(2_000, 2_000, 0), (4_000, 0, 0)]
    assert corpus.document_count == corpus.documents.count() == corpus.volume.get().count == 6_000


def test_the_command_line_takes_the_same_options_and_folders(tmp_path):
    parser = ArgumentParser()
    arguments.add_reading_arguments(parser)
    given = parser.parse_args(["--date-order", "dmy", "--text-column", "2"])
    assert arguments.options_from(vars(given)) == Options(date_order="dmy", text_column="2")
    (tmp_path / "体育").mkdir()
    (tmp_path / "体育" / "7.txt").write_text("海燕队获胜。", encoding="utf-8")
    corpus = make_corpus(kind="articles")
    finish(service.start_import(corpus, None, files_at([tmp_path])).job)
    assert stored(corpus, "external_id", "category") == [("7", "体育")]
    with pytest.raises(Refusal, match="No such file"):
        service.start_import(corpus, None, files_at([tmp_path / "missing.csv"]))
