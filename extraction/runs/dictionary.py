"""Building a dictionary of names from news, as a job."""

from collections.abc import Iterator, Sequence

from corpora.dictionaries.services import store_built
from corpora.models import Corpus
from eventsite.batching import batched
from eventsite.errors import Refusal
from eventsite.jobs.plans import Plan, Progress
from extraction.languages.interface import NEWS_BATCH
from extraction.methods.registry import language_for, method_for


class DictionaryPlan(Plan):
    def stages(self) -> Sequence[str]:
        return ["Gathering names"]

    def work(self, stage: int, number: int, progress: Progress) -> None:
        language = language_for(method_for(self.job.corpus.kind), self.job.corpus.language)
        news = self.job.dictionary_build.source
        if news is None:
            raise Refusal("The corpus of news has been deleted.")
        store_built(self.job.corpus, language.gather_names(_batches(news, progress)))


def _batches(news: Corpus, progress: Progress) -> Iterator[list[str]]:
    texts = news.documents.order_by("published_at", "external_id", "digest").values_list("text", flat=True)
    for number, batch in enumerate(batched(texts.iterator(NEWS_BATCH), NEWS_BATCH)):
        progress(number * NEWS_BATCH / news.document_count)
        yield batch
