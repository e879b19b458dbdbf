"""From data to events in one call."""

import datetime
import sys
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from tqdm.auto import tqdm

from corpora.dictionaries.kinds import KINDS
from corpora.dictionaries.reading import read_terms
from corpora.lexicon import Term
from corpora.readers.options import AUTOMATIC, Options
from corpora.zones import USUAL_ZONES
from eventsite.batching import batched
from eventsite.cores import usable_cores
from eventsite.errors import Refusal
from extraction.calling.found import Found
from extraction.calling.inputs import collect, existing, for_the_pipeline, in_order
from extraction.languages.interface import NEWS_BATCH, Language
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
        language: A code such as "en" or "zh".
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
    zone = ZoneInfo(reading.time_zone or USUAL_ZONES[chosen.kind])

    with tqdm(total=1.0, desc="Reading", bar_format=BAR, leave=False, disable=not _shows_bar(progress)) as bar:

        def show(stage: str, fraction: float) -> None:
            bar.n = fraction
            bar.set_description_str(stage)

        collected = collect(data, chosen.kind, reading, zone)
        read_in = language_for(chosen, language)
        run = MemoryRun(
            chosen.pipeline(read_in),
            settings,
            for_the_pipeline(collected.documents, zone),
            terms=_synonyms_in(thesaurus) if news is None else _names_from(news, read_in),
            headlines=[] if titles is None else _headlines_in(titles),
        )
        findings = run.run(processes or usable_cores(), show)
    return Found(chosen.shape, findings, collected, run.facts)


def _shows_bar(wanted: bool | None) -> bool:
    if wanted is not None:
        return wanted
    return "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())


def _articles_zone() -> datetime.tzinfo:
    return ZoneInfo(USUAL_ZONES["articles"])


def _names_from(news: Any, language: Language) -> list[Term]:
    articles = collect(news, "articles", AUTOMATIC, _articles_zone()).documents
    texts = (articles[position].text for position in in_order(articles))
    return sorted(language.gather_names(batched(texts, NEWS_BATCH)), key=lambda term: term.text)


def _synonyms_in(thesaurus: str | Path | None) -> list[Term]:
    if not thesaurus:
        return []
    path = Path(existing(thesaurus))
    return sorted(read_terms(KINDS["thesaurus"], path.name, path.read_bytes()), key=lambda term: term.text)


def _headlines_in(titles: Any) -> list[str]:
    articles = collect(titles, "articles", AUTOMATIC, _articles_zone()).documents
    headlines = [article.text[: article.title_length] for article in articles if article.title_length]
    return headlines or [article.text for article in articles]
