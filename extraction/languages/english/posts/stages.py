"""The stages that read English posts for the event model."""

from eventsite.errors import Refusal
from extraction.languages.english.names.counting import count_phrases, few_of_each
from extraction.languages.english.names.gathering import gather, sought_phrases
from extraction.languages.english.names.lookup import Entries, Index, Phrases, compile_names
from extraction.languages.english.names.phrase_counts import PhraseCounts, add_up
from extraction.languages.english.posts.reading import Reading, read
from extraction.languages.english.posts.slots import Usages, fill_slots
from extraction.languages.english.posts.vocabulary import join
from extraction.languages.english.tagging.tagged import tag_texts
from extraction.languages.posts import FEATURES, NUMBERINGS, VOCABULARY
from extraction.languages.settings import PostSettings
from extraction.pipeline.documents import ShardSize
from extraction.pipeline.fingerprints import reading_version
from extraction.pipeline.stages import Pipeline, Preparation, each_shard, stage
from extraction.pipeline.workspace import Channel, Workspace

READINGS = Channel("english/readings", Reading)
PHRASE_COUNTS = Channel("english/phrase-counts", PhraseCounts)
COUNTS = Channel("english/counts", tuple[int, int])  # A shard's posts, and those of them that are in English.
ENTRIES = Channel("english/entries", Entries)
PHRASES = Channel("english/phrases", Phrases)
INDEX = Channel("english/index", Index)
USAGES = Channel("english/usages", Usages)


@stage("Tagging", steps=each_shard, gives=[READINGS, PHRASE_COUNTS, COUNTS])
def tag_shard(workspace: Workspace[PostSettings], shard: int) -> None:
    documents = workspace.documents(shard)
    reading, texts = read(documents, workspace.cached(f"english-{reading_version()}", documents.texts, tag_texts))
    workspace.progress(0.8)
    counted = count_phrases(texts, reading.tagged, few_of_each(reading.groups), sought_phrases(workspace.terms()))
    workspace.put(READINGS, reading, shard)
    workspace.put(PHRASE_COUNTS, counted, shard)
    workspace.put(COUNTS, (len(documents.texts), len(texts)), shard)


@stage("Gathering names", needs=[COUNTS, PHRASE_COUNTS], gives=[ENTRIES, PHRASES, INDEX])
def gather_names(workspace: Workspace[PostSettings], _step: int) -> None:
    terms, source = workspace.terms(), workspace.settings.names
    counts = list(workspace.every(COUNTS))
    tweets, english = sum(count for count, _ in counts), sum(count for _, count in counts)
    if not english:
        raise Refusal(f"None of the {tweets:,} posts is in English, the only language that the tweet method reads.")
    if source == "news" and not any(term.kind == "names" for term in terms):
        raise Refusal(
            "Names are to come from news, but the corpus has no dictionary of names. Build one, or choose both."
        )
    workspace.report(skipped={"not English": tweets - english} if english < tweets else {})
    counted = add_up(list(workspace.every(PHRASE_COUNTS)))
    workspace.progress(0.3)
    written = dict(zip(counted.phrases, counted.written, strict=True))
    entries, phrases, index = compile_names(gather(counted, source, terms), written, only_tagged=source == "tagger")
    workspace.put(ENTRIES, entries)
    workspace.put(PHRASES, phrases)
    workspace.put(INDEX, index)


@stage("Looking up names", steps=each_shard, needs=[READINGS, INDEX], gives=[FEATURES, USAGES])
def look_up_shard(workspace: Workspace[PostSettings], shard: int) -> None:
    reading = workspace.get(READINGS, shard)
    features, usages = fill_slots(reading, workspace.get(INDEX))
    workspace.put(FEATURES, features, shard)
    workspace.put(USAGES, usages, shard)


@stage("Counting words", needs=[USAGES, ENTRIES, PHRASES], gives=[VOCABULARY, NUMBERINGS])
def join_vocabulary(workspace: Workspace[PostSettings], _step: int) -> None:
    shards = list(workspace.every(USAGES))
    entries, phrases = workspace.get(ENTRIES), workspace.get(PHRASES)
    vocabulary, numberings = join(shards, entries, phrases, workspace.settings.min_count)
    workspace.put(VOCABULARY, vocabulary)
    for shard, numbering in enumerate(numberings):
        workspace.put(NUMBERINGS, numbering, shard)


def _preparation_key(settings: PostSettings) -> object:
    return settings.names, settings.min_count, reading_version()


STAGES = [tag_shard, gather_names, look_up_shard, join_vocabulary]
PIPELINE = Pipeline(
    stages=STAGES,
    shard_size=ShardSize(10_000),
    libraries=["numpy", "pystemmer", "rapidfuzz"],
    preparation=Preparation(len(STAGES), _preparation_key),
)
