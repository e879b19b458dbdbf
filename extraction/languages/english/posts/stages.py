"""The stages that read English posts for the event model."""

from extraction.languages.english.names.counting import count_phrases, few_of_each
from extraction.languages.english.names.gathering import gather, sought_phrases
from extraction.languages.english.names.lookup import Entries, Index, Phrases, compile_names
from extraction.languages.english.names.phrase_counts import PhraseCounts, add_up
from extraction.languages.english.names.places import well_known_places
from extraction.languages.english.posts.reading import Reading, read
from extraction.languages.english.posts.slots import Usages, fill_slots
from extraction.languages.english.posts.vocabulary import join
from extraction.languages.english.tagging.tagged import tag_texts
from extraction.languages.english.tagging.tagger import network
from extraction.languages.english.words.wordlist import wordlist
from extraction.languages.post_parts import COUNTS, check_corpus, reading_pipeline
from extraction.languages.posts import FEATURES, NUMBERINGS, VOCABULARY
from extraction.languages.settings import PostSettings
from extraction.pipeline.fingerprints import reading_version
from extraction.pipeline.stages import each_shard, stage
from extraction.pipeline.workspace import Channel, Workspace

READINGS = Channel("english/readings", Reading)
PHRASE_COUNTS = Channel("english/phrase-counts", PhraseCounts)
ENTRIES = Channel("english/entries", Entries)
PHRASES = Channel("english/phrases", Phrases)
INDEX = Channel("english/index", Index)
USAGES = Channel("english/usages", Usages)


@stage(
    "Tagging",
    steps=each_shard,
    gives=[READINGS, PHRASE_COUNTS, COUNTS],
    loads=[wordlist, network, well_known_places, reading_version],
)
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
    check_corpus(workspace, "English")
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


PIPELINE = reading_pipeline(
    [tag_shard, gather_names, look_up_shard, join_vocabulary], ["numpy", "pystemmer", "rapidfuzz"]
)
