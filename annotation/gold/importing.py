"""Gold files into a corpus, whole or not at all. Importing a file again adds nothing."""

from collections.abc import Iterable

from django.contrib.auth.models import User
from django.core.files.uploadedfile import UploadedFile
from django.db import transaction

from annotation import protocol
from annotation.gold import reading
from annotation.gold.intake.articles import take_articles
from annotation.gold.intake.events import Intake
from annotation.gold.intake.posts import take_posts
from annotation.models import GoldImport
from annotation.models.signed import signature
from annotation.shapes import shape_of
from corpora.models import Corpus
from eventsite import limits
from eventsite.text import plain


@transaction.atomic
def import_gold(
    corpus: Corpus,
    user: User | None,
    files: reading.Files,
    *,
    model_labelled: bool = False,
    complete: bool | None = None,
) -> GoldImport:
    """What the import did, which is stored, and can be undone, if it changed anything.

    `complete` says that the gold then lists every event of the posts. By default a corpus's first gold does, unless
    its file says otherwise.
    """
    record = GoldImport(corpus=corpus, **signature(user))
    files = _noting_names(files, record)
    if shape_of(corpus).in_one_sentence:
        articles = reading.read_news_gold(files)
        intake = _begin(record, model_labelled)
        take_articles(intake, articles)
    else:
        drafts = reading.read_tweet_gold(files)
        intake = _begin(record, model_labelled)
        if complete is None:
            complete = is_unannotated(corpus) and all(draft.complete for draft in drafts)
        take_posts(intake, drafts)
        if complete and corpus.document_count:
            _mark_complete(intake)
    intake.store()
    return record


def uploaded(files: Iterable[UploadedFile]) -> reading.Files:
    """Reads just enough of a file to tell that it is too large."""
    return ((file.name or "", file.read(limits.GOLD_BYTES + 1)) for file in files)


def is_unannotated(corpus: Corpus) -> bool:
    return not (corpus.gold_events.live().exists() or corpus.verdicts.exists())


def _noting_names(files: reading.Files, record: GoldImport) -> reading.Files:
    for name, data in files:
        record.files.append(plain(name))
        yield name, data


def _begin(record: GoldImport, model_labelled: bool) -> Intake:
    """Files are read before the gold is locked, so that nobody waits for that."""
    protocol.lock(record.corpus)
    record.corpus.refresh_from_db()
    return Intake(record, model_labelled)


def _mark_complete(intake: Intake) -> None:
    before = protocol.protocol_of(intake.corpus).complete_until
    after = protocol.change_protocol(intake.corpus, gold_complete=True).complete_until
    if after != before:
        intake.record.complete_before, intake.record.complete_after = before, after
    intake.note("The gold is marked as complete: a tuple that matches none of it counts as wrong")
