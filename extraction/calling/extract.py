"""From data to events in one call."""

import datetime
import heapq
import sys
from collections.abc import Iterator
from operator import attrgetter
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from tqdm.auto import tqdm

from corpora.dictionaries.kinds import KINDS
from corpora.dictionaries.reading import read_terms
from corpora.lexicon import Term
from corpora.readers.collecting import Collected
from corpora.readers.options import AUTOMATIC, Options
from corpora.zones import USUAL_ZONES
from eventsite.batching import batched
from eventsite.cores import usable_cores
from eventsite.errors import Refusal
from extraction.calling.found import Found
from extraction.calling.inputs import collect, existing, for_the_pipeline, in_order
from extraction.languages.interface import NEWS_BATCH, Language
from extraction.languages.registry import SAMPLE_DOCUMENTS, tell_language
from extraction.methods.interface import Method
from extraction.methods.registry import language_for, method_named
from extraction.pipeline.memory import MemoryRun

BAR = "{desc:<30}{percentage:3.0f}%|{bar}| {elapsed}"


def extract(
    data: Any,
    method: str,
    *,
    preset: str = "default",
    language: str = "",
    news: Any = None,
    titles: Any = None,
    thesaurus: str | Path | None = None,
    processes: int | None = None,
    progress: bool | None = None,
    **options: Any,
) -> Found:
    """Find the events in posts or articles.

    Args:
        data: A DataFrame, a list of dicts or of strings, or the path of a file or folder in any format that the site
            imports. Columns are recognised by their names.
        method: "tweets" for posts, or "news" for articles.
        preset: "default", or "paper" for the method as it was published.
        language: "en" or "zh". By default it is told from the documents.
        news: For posts: articles of the same days, to take names from. In any form that `data` may have.
        titles: For articles: more headlines, for the sentence level.
        thesaurus: For articles: a Tongyici Cilin file, to widen the triggers.
        processes: How many to work in. By default, one for each core. It changes no result.
        progress: Whether to show a bar. By default it is shown in a notebook or on a terminal.
        options: Any setting of the method, such as `seed=1`, and any option for reading, such as `text_column="body"`
            or `time_zone="Europe/London"`.

    Raises:
        eventsite.errors.Refusal: The data or an option cannot be used. The message names the cause.
    """
    chosen = method_named(method)
    reading = Options.among({name: str(value) for name, value in options.items() if value is not None})
    changes = {name: value for name, value in options.items() if name not in Options.__struct_fields__}
    settings = chosen.settings(preset, changes)
    if (titles is not None or thesaurus) and not chosen.takes_headlines:
        raise Refusal("Only a run on news takes more headlines or a thesaurus.")
    if news is not None and chosen.takes_headlines:
        raise Refusal("Only a run on posts takes names from news.")

    with tqdm(total=1.0, desc="Reading", bar_format=BAR, leave=False, disable=not _shows_bar(progress)) as bar:

        def show(stage: str, fraction: float) -> None:
            bar.n = fraction
            bar.set_description_str(stage)

        collected, read_in, zone = _read(data, chosen, language, reading)
        run = MemoryRun(
            chosen.pipeline(read_in),
            settings,
            for_the_pipeline(collected.documents, zone),
            terms=_synonyms_in(thesaurus) if news is None else _names_from(news, read_in),
            headlines=[] if titles is None else _headlines_in(titles),
        )
        findings = run.run(processes or usable_cores(), show)
    return Found(chosen.shape, findings, collected, run.facts)


def _read(data: Any, method: Method[Any], code: str, options: Options) -> tuple[Collected, Language, ZoneInfo]:
    """The documents, their language, and the zone that their times were read in."""
    given = language_for(method, code) if code else None
    data = list(data) if isinstance(data, Iterator) else data
    zone = ZoneInfo(options.time_zone or (given.time_zone if given else USUAL_ZONES[method.kind]))
    collected = collect(data, method.kind, options, zone)
    sample = heapq.nsmallest(SAMPLE_DOCUMENTS, collected.documents, attrgetter("digest"))
    language = given or tell_language(document.text for document in sample)
    if language and not options.time_zone and language.time_zone != zone.key:
        zone = ZoneInfo(language.time_zone)
        collected = collect(data, method.kind, options, zone)
    return collected, language_for(method, language.code if language else ""), zone


def _shows_bar(wanted: bool | None) -> bool:
    if wanted is not None:
        return wanted
    return "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())


def _names_from(news: Any, language: Language) -> list[Term]:
    articles = collect(news, "articles", AUTOMATIC, datetime.UTC).documents
    texts = (articles[position].text for position in in_order(articles))
    return sorted(language.gather_names(batched(texts, NEWS_BATCH)), key=lambda term: term.text)


def _synonyms_in(thesaurus: str | Path | None) -> list[Term]:
    if not thesaurus:
        return []
    path = Path(existing(thesaurus))
    return sorted(read_terms(KINDS["thesaurus"], path.name, path.read_bytes()), key=lambda term: term.text)


def _headlines_in(titles: Any) -> list[str]:
    articles = collect(titles, "articles", AUTOMATIC, datetime.UTC).documents
    headlines = [article.text[: article.title_length] for article in articles if article.title_length]
    return headlines or [article.text for article in articles]
