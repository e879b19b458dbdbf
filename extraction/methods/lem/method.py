"""The tweet method. The web server imports this for the settings, so SciPy and numba load only inside steps."""

from extraction.languages.english.posts.stages import LIBRARIES, PREPARATION, SHARD_SIZE, STAGES
from extraction.methods.lem.settings import PRESETS, TweetSettings
from extraction.pipeline.method import Method, Stage, Workspace


def _groupings(workspace: Workspace[TweetSettings]) -> int:
    return {"extended": workspace.shards, "plain": 1, "twical": 0}[workspace.settings.model]


def _group(workspace: Workspace[TweetSettings], step: int) -> None:
    from extraction.methods.lem import steps

    steps.group(workspace, step)


def _describe(workspace: Workspace[TweetSettings], step: int) -> None:
    from extraction.methods.lem import steps

    steps.describe(workspace)


def _hand_in(workspace: Workspace[TweetSettings], step: int) -> None:
    from extraction.methods.lem import steps

    steps.hand_in(workspace, step)


METHOD = Method(
    presets=PRESETS,
    stages=[
        *STAGES,
        Stage("Grouping tweets", _group, _groupings),
        Stage("Describing events", _describe),
        Stage("Gathering evidence", _hand_in, lambda workspace: workspace.get("lem/batches", int)),
    ],
    shard_size=SHARD_SIZE,
    libraries=[*LIBRARIES, "numba", "scipy"],
    preparation=PREPARATION,
)
