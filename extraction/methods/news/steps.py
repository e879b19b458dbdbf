"""The steps of a news run. All but two work on one shard, so that workers can share them."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct

from eventsite.errors import Refusal
from extraction.languages.chinese.features import Reading
from extraction.languages.chinese.network import shipped_model
from extraction.languages.chinese.reader import Reader, is_chinese
from extraction.languages.chinese.reports import Report, reports
from extraction.languages.chinese.tokens import Tokens
from extraction.languages.chinese.triggers import VerbCounts, choose_triggers, count_verbs, verb_frequencies
from extraction.languages.chinese.wording import Wording
from extraction.methods.news.levels import Counts, Topics, count_headlines
from extraction.methods.news.ranking import LEVELS, Knowledge, rank
from extraction.methods.news.settings import NewsSettings
from extraction.methods.news.stories import Standing, Summary, standings, summarise, usual_words
from extraction.methods.news.topics import Bag, best_topics, fit_topics, sample_bags, topic_counts
from extraction.pipeline.documents import Documents
from extraction.pipeline.findings import Evidence, Finding
from extraction.pipeline.stages import each_shard, stage
from extraction.pipeline.workspace import Channel, Workspace

Space = Workspace[NewsSettings]

HEADLINES_PER_STEP = 10_000
SHOWN_TRIGGERS = 100


class Survey(Struct):
    """What a shard adds to what is learned from the whole corpus."""

    articles: int
    titles: list[str]
    verbs: VerbCounts
    bags: list[Bag]


class Plan(Struct):
    topic_counts: list[int]
    headline_batches: int


TOKENS = Channel("news/tokens", Tokens)
SURVEYS = Channel("news/surveys", Survey)
TRIGGERS = Channel("news/triggers", list[str])
HEADLINES = Channel("news/headlines", list[str])
BAGS = Channel("news/bags", list[Bag])
PLAN = Channel("news/plan", Plan)
TOPICS = Channel("news/topics", Topics)
COUNTS = Channel("news/counts", Counts)
REPORTS = Channel("news/reports", list[Report])
SUMMARIES = Channel("news/summaries", Summary)
USED = Channel("news/used", dict[str, int])
STANDINGS = Channel("news/standings", Standing)


def _reader(workspace: Space) -> Reader:
    return Reader(workspace.settings, workspace.terms(), shipped_model())


@stage("Segmenting", steps=each_shard, gives=[TOKENS, SURVEYS])
def segment(workspace: Space, shard: int) -> None:
    documents = workspace.documents(shard)
    chinese = [is_chinese(text) for text in documents.texts]
    texts = [text if kept else "" for text, kept in zip(documents.texts, chinese, strict=True)]
    tokens = _reader(workspace).tokens(texts, documents.title_lengths, workspace.cached)
    workspace.progress(0.8)
    titles = [text[:length] for text, length in zip(texts, documents.title_lengths, strict=True) if text and length]
    verbs, bags = count_verbs(tokens, shipped_model()), sample_bags(tokens, texts, workspace.shards)
    workspace.put(TOKENS, tokens, shard)
    workspace.put(SURVEYS, Survey(sum(chinese), titles, verbs, bags), shard)
    if not all(chinese):
        workspace.report(skipped={"not Chinese": chinese.count(False)})


@stage("Choosing triggers", needs=[SURVEYS], gives=[TRIGGERS, HEADLINES, BAGS, PLAN])
def choose(workspace: Space, _: int) -> None:
    settings = workspace.settings
    surveys = list(workspace.every(SURVEYS))
    if not any(survey.articles for survey in surveys):
        raise Refusal("None of the articles is in Chinese, which is the only language that the news method reads.")
    verbs = verb_frequencies(survey.verbs for survey in surveys)
    workspace.put(TRIGGERS, choose_triggers(verbs, settings.trigger_share, workspace.terms()))

    titles = {title for survey in surveys for title in survey.titles}.union(filter(is_chinese, workspace.headlines()))
    headlines = sorted(titles) if settings.sentence_level else []
    batches = [headlines[n : n + HEADLINES_PER_STEP] for n in range(0, len(headlines) or 1, HEADLINES_PER_STEP)]
    for number, batch in enumerate(batches):
        workspace.put(HEADLINES, batch, number)
    if settings.sentence_level and not headlines:
        workspace.report(notes=["There are no headlines to count, so the sentence level tells no triples apart."])

    bags = [bag for survey in surveys for bag in survey.bags] if settings.topic_level else []
    counts = topic_counts(settings.topics, len(bags))
    if settings.topic_level and settings.topics and counts != [settings.topics]:
        workspace.report(
            notes=[f"There are too few articles for {settings.topics} topics, so {counts[0]} were fitted."]
        )
    workspace.put(BAGS, bags)
    workspace.put(PLAN, Plan(counts, len(batches)))


def learning_steps(workspace: Space) -> int:
    plan = workspace.get(PLAN)
    return len(plan.topic_counts) + plan.headline_batches


@stage(
    "Learning topics and headlines",
    steps=learning_steps,
    needs=[PLAN, BAGS, HEADLINES, TRIGGERS],
    gives=[TOPICS, COUNTS],
)
def learn(workspace: Space, step: int) -> None:
    settings, counts = workspace.settings, workspace.get(PLAN).topic_counts
    if step < len(counts):
        bags = workspace.get(BAGS)
        workspace.put(
            TOPICS, fit_topics(bags, counts[step], settings.iterations, settings.seed, workspace.progress), step
        )
        return
    reader, batch = _reader(workspace), step - len(counts)
    headlines = workspace.get(HEADLINES, batch)
    reading = Reading(reader.tokens(headlines, list(map(len, headlines)), workspace.cached), reader.model)
    triples = reader.candidates(reading, workspace.get(TRIGGERS))
    workspace.put(COUNTS, count_headlines(reading.tokens, triples), batch)


def learned(workspace: Space) -> Knowledge:
    return Knowledge(
        Counts.total(list(workspace.every(COUNTS))),
        best_topics(list(workspace.every(TOPICS))),
    )


@stage("Scoring", steps=each_shard, needs=[TOKENS, TRIGGERS, TOPICS, COUNTS], gives=[REPORTS, SUMMARIES, USED])
def score(workspace: Space, shard: int) -> None:
    reader, terms = _reader(workspace), workspace.terms()
    reading = Reading(workspace.get(TOKENS, shard), reader.model)
    workspace.progress(0.2)
    triples = reader.candidates(reading, workspace.get(TRIGGERS))
    workspace.progress(0.6)
    scored = rank(reading, triples, learned(workspace), workspace.settings, reader.model)
    documents: Documents = workspace.documents(shard)
    found = list(reports(reading, scored, documents, Wording(terms)))
    workspace.put(REPORTS, found, shard)
    workspace.put(SUMMARIES, summarise(found, usual_words(terms)), shard)
    workspace.put(USED, dict(Counter(report.trigger for report in found)), shard)


@stage("Grouping", needs=[SUMMARIES, USED, TOPICS, COUNTS], gives=[STANDINGS])
def group(workspace: Space, _: int) -> None:
    used: Counter[str] = Counter()
    for shard, standing in enumerate(standings(list(workspace.every(SUMMARIES)))):
        workspace.put(STANDINGS, standing, shard)
        used.update(workspace.get(USED, shard))
    workspace.report(
        topics=[words for words in learned(workspace).topics.top_words if words],
        triggers=[[word, count] for word, count in used.most_common(SHOWN_TRIGGERS)],
    )
    if not used:
        workspace.report(notes=["No sentence has a subject and a trigger that score above the threshold."])


@stage("Writing events", steps=each_shard, needs=[REPORTS, STANDINGS])
def store(workspace: Space, shard: int) -> None:
    found, standing = workspace.get(REPORTS, shard), workspace.get(STANDINGS, shard)
    workspace.emit(_findings(found, standing))


def _findings(found: list[Report], standing: Standing) -> Iterator[Finding]:
    for report, rank_, story, size in zip(
        found, standing.rank.tolist(), standing.story.tolist(), standing.size.tolist(), strict=True
    ):
        yield Finding(
            rank=rank_,
            story=story,
            size=size,
            score=report.score,
            entity=report.subject,
            trigger=report.trigger,
            entity_name=report.subject_name,
            object_name=report.object_name,
            object=report.object,
            location=report.location,
            date=report.date,
            negated=report.negated,
            planned=report.planned,
            parts=dict(zip((*LEVELS, "structure"), report.parts, strict=True)),
            details={"date_reason": f"The sentence says “{report.date_text}”."} if report.date_text else {},
            evidence=[Evidence(report.document, report.spans, report.score)],
        )


STAGES = [segment, choose, learn, score, group, store]
