"""Pre-processing as the first stages of a method, and the way in which later stages get its results."""

from typing import Any

from eventsite.errors import Refusal
from extraction.languages.english.names.dictionary import term_phrases
from extraction.languages.english.names.gathering import gather, peoples_terms, sought_phrases
from extraction.languages.english.names.lookup import Entries, Index, compile_names
from extraction.languages.english.names.tally import Tally, add_up, count_phrases, few_of_each
from extraction.languages.english.posts.reading import Reading, read
from extraction.languages.english.posts.slots import Usages, fill_slots
from extraction.languages.english.posts.vocabulary import Numbering, join, renumbered
from extraction.languages.english.tagging.tagged import tag_texts
from extraction.languages.posts import Features, Vocabulary
from extraction.languages.settings import EnglishSettings
from extraction.pipeline.fingerprints import reading_version
from extraction.pipeline.method import Preparation, Stage, Workspace

SHARD_SIZE = 10_000
LIBRARIES = ["numpy", "pystemmer", "rapidfuzz"]


def tag_shard(workspace: Workspace[EnglishSettings], shard: int) -> None:
    documents = workspace.documents(shard)
    reading, texts = read(documents, workspace.cached(f"english-{reading_version()}", documents.texts, tag_texts))
    workspace.progress(0.8)
    tally = count_phrases(texts, reading.tagged, few_of_each(reading.groups), sought_phrases(workspace.terms()))
    workspace.put(f"english/reading/{shard}", reading)
    workspace.put(f"english/tally/{shard}", tally)
    workspace.put(f"english/tweets/{shard}", (len(documents.texts), len(texts)))


def gather_names(workspace: Workspace[EnglishSettings], _step: int) -> None:
    shards, terms, source = range(workspace.shards), workspace.terms(), workspace.settings.names
    counts = [workspace.get(f"english/tweets/{shard}", tuple[int, int]) for shard in shards]
    tweets, english = sum(count for count, _ in counts), sum(count for _, count in counts)
    if not english:
        raise Refusal(f"None of the {tweets:,} posts is in English, the only language that the tweet method reads.")
    if source == "news" and not any(term.kind == "names" for term in terms):
        raise Refusal(
            "Names are to come from news, but the corpus has no dictionary of names. Build one, or choose both."
        )
    workspace.report(skipped={"not English": tweets - english} if english < tweets else {})
    tally = add_up([workspace.get(f"english/tally/{shard}", Tally) for shard in shards])
    workspace.progress(0.3)
    entered = {phrase for _, phrases in term_phrases(peoples_terms(terms)) for phrase in phrases}
    entries, index = compile_names(gather(tally, source, terms), entered if source == "tagger" else None)
    workspace.put("english/entries", entries)
    workspace.put("english/index", index)


def look_up_shard(workspace: Workspace[EnglishSettings], shard: int) -> None:
    reading = workspace.get(f"english/reading/{shard}", Reading)
    features, usages = fill_slots(reading, workspace.get("english/index", Index))
    workspace.put(f"english/features/{shard}", features)
    workspace.put(f"english/usages/{shard}", usages)


def join_vocabulary(workspace: Workspace[EnglishSettings], _step: int) -> None:
    shards = [workspace.get(f"english/usages/{shard}", Usages) for shard in range(workspace.shards)]
    vocabulary, numberings = join(shards, workspace.get("english/entries", Entries), workspace.settings.min_count)
    workspace.put("english/vocabulary", vocabulary)
    for shard, numbering in enumerate(numberings):
        workspace.put(f"english/numbering/{shard}", numbering)


STAGES: list[Stage[Any]] = [
    Stage("Tagging", tag_shard, lambda workspace: workspace.shards),
    Stage("Gathering names", gather_names),
    Stage("Looking up names", look_up_shard, lambda workspace: workspace.shards),
    Stage("Counting words", join_vocabulary),
]


def _preparation_key(settings: EnglishSettings) -> object:
    return settings.names, settings.min_count, reading_version()


PREPARATION: Preparation[Any] = Preparation(len(STAGES), _preparation_key)


def load_vocabulary(workspace: Workspace[EnglishSettings]) -> Vocabulary:
    return workspace.get("english/vocabulary", Vocabulary)


def load_features(workspace: Workspace[EnglishSettings], shard: int) -> Features:
    features = workspace.get(f"english/features/{shard}", Features)
    return renumbered(features, workspace.get(f"english/numbering/{shard}", Numbering))
