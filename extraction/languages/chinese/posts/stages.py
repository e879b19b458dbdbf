"""The stages that read Chinese posts for the event model."""

from extraction.languages.chinese.posts.compounds import Pair, PairCounts, bound_pairs, count_pairs, with_compounds
from extraction.languages.chinese.posts.reading import Reading, read
from extraction.languages.chinese.posts.slots import fill_slots
from extraction.languages.chinese.posts.tally import Usages, usages_of
from extraction.languages.chinese.posts.vocabulary import Roles, join
from extraction.languages.post_parts import COUNTS, check_corpus, reading_pipeline
from extraction.languages.posts import FEATURES, NUMBERINGS, VOCABULARY
from extraction.languages.settings import PostSettings
from extraction.pipeline.stages import each_shard, stage
from extraction.pipeline.workspace import Channel, Workspace

SEGMENTED = Channel("chinese/segmented", Reading)
PAIR_COUNTS = Channel("chinese/pair-counts", PairCounts)
BOUND = Channel("chinese/bound", list[Pair])
READINGS = Channel("chinese/readings", Reading)
USAGES = Channel("chinese/usages", Usages)
ROLES = Channel("chinese/roles", Roles)


@stage("Segmenting", steps=each_shard, gives=[SEGMENTED, PAIR_COUNTS, COUNTS])
def segment_shard(workspace: Workspace[PostSettings], shard: int) -> None:
    documents = workspace.documents(shard)
    reading = read(documents, workspace.terms())
    workspace.progress(0.8)
    workspace.put(SEGMENTED, reading, shard)
    workspace.put(PAIR_COUNTS, count_pairs(reading), shard)
    workspace.put(COUNTS, (len(documents.texts), len(reading.ids)), shard)


@stage("Finding long names", needs=[COUNTS, PAIR_COUNTS], gives=[BOUND])
def find_compounds(workspace: Workspace[PostSettings], _step: int) -> None:
    check_corpus(workspace, "Chinese")
    workspace.put(BOUND, bound_pairs(list(workspace.every(PAIR_COUNTS))))


@stage("Counting words", steps=each_shard, needs=[SEGMENTED, BOUND], gives=[READINGS, USAGES])
def count_shard(workspace: Workspace[PostSettings], shard: int) -> None:
    reading = with_compounds(workspace.get(SEGMENTED, shard), workspace.get(BOUND))
    workspace.put(READINGS, reading, shard)
    workspace.put(USAGES, usages_of(reading), shard)


@stage("Gathering names", needs=[USAGES], gives=[VOCABULARY, NUMBERINGS, ROLES])
def join_vocabulary(workspace: Workspace[PostSettings], _step: int) -> None:
    vocabulary, by_shard = join(list(workspace.every(USAGES)), workspace.terms(), workspace.settings)
    workspace.put(VOCABULARY, vocabulary)
    for shard, (numbering, roles) in enumerate(by_shard):
        workspace.put(NUMBERINGS, numbering, shard)
        workspace.put(ROLES, roles, shard)


@stage("Choosing key terms", steps=each_shard, needs=[READINGS, NUMBERINGS, ROLES], gives=[FEATURES])
def fill_shard(workspace: Workspace[PostSettings], shard: int) -> None:
    reading, roles = workspace.get(READINGS, shard), workspace.get(ROLES, shard)
    workspace.put(FEATURES, fill_slots(reading, workspace.get(NUMBERINGS, shard), roles), shard)


PIPELINE = reading_pipeline(
    [segment_shard, find_compounds, count_shard, join_vocabulary, fill_shard], ["numpy", "opencc", "rjieba"]
)
