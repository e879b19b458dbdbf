"""The stages of a news run in one language. All but two share their work out in steps."""

from collections import Counter
from functools import partial

from msgspec import Struct

from eventsite.errors import Refusal
from extraction.languages.articles import Article, VerbCounts
from extraction.languages.interface import Language
from extraction.methods.news.editing import edit, pages_of
from extraction.methods.news.findings import amendment, findings
from extraction.methods.news.levels import Counts, Topics, count_headlines
from extraction.methods.news.published.triggers import choose_triggers, verb_frequencies
from extraction.methods.news.ranking import Knowledge
from extraction.methods.news.reading import Desk, ReadArticle, articles_of
from extraction.methods.news.settings import NewsSettings
from extraction.methods.news.standings import Summary, standings, summarise
from extraction.methods.news.topics import Bag, best_topics, fit_topics, lda_class, sample_bags, topic_counts
from extraction.pipeline.stages import Stage, each_shard, one_step
from extraction.pipeline.workspace import Channel, Workspace
from extraction.places.gazetteer import gazetteer

Space = Workspace[NewsSettings]

HEADLINES_PER_STEP = 10_000
SHOWN_TRIGGERS = 100


class Survey(Struct):
    """What a shard tells of the whole corpus."""

    articles: int
    titles: int
    bags: list[Bag]


VERBS = Channel("news/verbs", VerbCounts)
TRIGGERS = Channel("news/triggers", list[str])
ARTICLES = Channel("news/articles", list[ReadArticle])
SURVEYS = Channel("news/surveys", Survey)
COUNTS = Channel("news/counts", Counts)
ALL_COUNTS = Channel("news/all-counts", Counts)
TOPICS = Channel("news/topics", Topics)
SUMMARIES = Channel("news/summaries", Summary)
USED = Channel("news/used", dict[str, int])


def _desk(language: Language, workspace: Space) -> Desk:
    return Desk(language, workspace.settings, workspace.terms(), workspace.cached)


def _chooses_triggers(settings: NewsSettings) -> bool:
    return settings.candidates == "words" or settings.trigger_share < 1


def _counting_steps(workspace: Space) -> int:
    return workspace.shards if _chooses_triggers(workspace.settings) else 0


def count_verbs(language: Language, workspace: Space, shard: int) -> None:
    reader = _desk(language, workspace).reader
    articles = [article for article in articles_of(workspace.documents(shard)) if reader.reads(article.text)]
    workspace.put(VERBS, reader.count_verbs(articles), shard)


def choose(language: Language, workspace: Space, _: int) -> None:
    verbs = verb_frequencies(workspace.every(VERBS))
    workspace.put(TRIGGERS, choose_triggers(verbs, workspace.settings.trigger_share, workspace.terms()))


def _reading_steps(workspace: Space) -> int:
    given_headlines = len(workspace.headlines()) if workspace.settings.sentence_level else 0
    return workspace.shards + -(-given_headlines // HEADLINES_PER_STEP)


def read(language: Language, workspace: Space, step: int) -> None:
    """A shard or, after the last of them, a batch of the headlines that were given besides."""
    desk = _desk(language, workspace)
    triggers = set(workspace.get(TRIGGERS)) if _chooses_triggers(workspace.settings) else None
    if step < workspace.shards:
        articles = articles_of(workspace.documents(step))
        found = desk.read(articles, triggers, workspace.progress)
        triples = [triple for article in found for triple in article.triples if triple.sentence_number == 0]
        titles = sum(articles[article.row].title_length > 0 for article in found)
        bags = sample_bags([article.bag for article in found], workspace.shards)
        workspace.put(ARTICLES, found, step)
        workspace.put(SURVEYS, Survey(len(found), titles, bags if workspace.settings.topic_level else []), step)
        if len(found) < len(articles):
            workspace.report(skipped={f"not {language.name}": len(articles) - len(found)})
    else:
        start = (step - workspace.shards) * HEADLINES_PER_STEP
        batch = filter(desk.reader.reads, workspace.headlines()[start : start + HEADLINES_PER_STEP])
        headlines = [Article(headline, len(headline)) for headline in batch]
        triples = [triple for found_in_one in desk.triples(headlines, triggers) for triple in found_in_one]
    workspace.put(COUNTS, count_headlines([desk.elements(0, triple) for triple in triples]), step)


def _bags(workspace: Space) -> list[Bag]:
    return [bag for survey in workspace.every(SURVEYS) for bag in survey.bags]


def _topic_steps(workspace: Space) -> int:
    return len(topic_counts(workspace.settings.topics, len(_bags(workspace))))


def learn_topics(language: Language, workspace: Space, step: int) -> None:
    """The most topics first, since they take longest. The last step adds up the headlines' counts too."""
    settings, bags = workspace.settings, _bags(workspace)
    counts = topic_counts(settings.topics, len(bags))
    part = len(counts) - 1 - step
    count = counts[part]
    workspace.put(TOPICS, fit_topics(bags, count, settings.iterations, settings.seed, workspace.progress), part)
    if part == 0:
        workspace.put(ALL_COUNTS, Counts.total(list(workspace.every(COUNTS))))
    if settings.topic_level and settings.topics and count != settings.topics:
        workspace.report(notes=[f"There are too few articles for {settings.topics} topics, so {count} were fitted."])


def learned(workspace: Space) -> Knowledge:
    return Knowledge(workspace.get(ALL_COUNTS), best_topics(list(workspace.every(TOPICS))))


def find_main_events(language: Language, workspace: Space, shard: int) -> None:
    desk, documents = _desk(language, workspace), workspace.documents(shard)
    pages = pages_of(desk, workspace.get(ARTICLES, shard), articles_of(documents))
    edited = edit(desk, pages, learned(workspace))
    workspace.progress(0.5)
    workspace.emit(findings(desk, edited, documents.ids))
    workspace.put(SUMMARIES, summarise(desk, pages, edited, documents.ids, shard), shard)
    triggers = Counter(triple.trigger.text for one in edited for triple in one.article.triples)
    workspace.put(USED, dict(triggers), shard)


def group(language: Language, workspace: Space, _: int) -> None:
    surveys = list(workspace.every(SURVEYS))
    if not any(survey.articles for survey in surveys):
        raise Refusal(f"None of the articles is in {language.name}, which is the language that this run reads.")
    models = _desk(language, workspace).models
    workspace.amend(amendment(standings(list(workspace.every(SUMMARIES)), models, workspace.progress)))

    used: Counter[str] = Counter()
    for triggers in workspace.every(USED):
        used.update(triggers)
    workspace.report(
        topics=[words for words in best_topics(list(workspace.every(TOPICS))).top_words if words],
        triggers=[[word, count] for word, count in used.most_common(SHOWN_TRIGGERS)],
    )
    if workspace.settings.sentence_level and not any(survey.titles for survey in surveys) and not workspace.headlines():
        workspace.report(notes=["There are no headlines to count, so the sentence level tells no triples apart."])
    if not used:
        workspace.report(notes=["No sentence has a subject and a trigger that score above the threshold."])


def _choosing_steps(workspace: Space) -> int:
    return int(_chooses_triggers(workspace.settings))


def stages(language: Language) -> list[Stage[NewsSettings]]:
    return [
        Stage("Counting verbs", partial(count_verbs, language), _counting_steps, gives=[VERBS]),
        Stage("Choosing triggers", partial(choose, language), _choosing_steps, [VERBS], [TRIGGERS]),
        Stage(
            "Reading sentences",
            partial(read, language),
            _reading_steps,
            [TRIGGERS],
            [ARTICLES, SURVEYS, COUNTS],
            loads=[gazetteer],
        ),
        Stage(
            "Learning topics",
            partial(learn_topics, language),
            _topic_steps,
            [SURVEYS, COUNTS],
            [TOPICS, ALL_COUNTS],
            loads=[lda_class],
        ),
        Stage(
            "Finding main events",
            partial(find_main_events, language),
            each_shard,
            [ARTICLES, ALL_COUNTS, TOPICS],
            [SUMMARIES, USED],
        ),
        Stage("Grouping", partial(group, language), one_step, [SURVEYS, SUMMARIES, USED, TOPICS]),
    ]
