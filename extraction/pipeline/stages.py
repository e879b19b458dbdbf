"""A pipeline is stages whose steps share nothing but a workspace.

The steps of one stage may run at once, in any process on any machine. A stage starts when the one before it is done.
Raise `eventsite.errors.Refusal` from a step to end the run with a message that names the cause.
"""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from extraction.pipeline.documents import ShardSize
from extraction.pipeline.settings import MethodSettings
from extraction.pipeline.workspace import Channel, Step, Workspace

S = TypeVar("S", bound=MethodSettings)
Channels = Collection[Channel[Any]]
Loads = Sequence[Callable[[], object]]


def one_step(workspace: Workspace[Any]) -> int:
    return 1


def each_shard(workspace: Workspace[Any]) -> int:
    return workspace.shards


@dataclass(frozen=True)
class Stage(Generic[S]):
    name: str  # Shown to users: "Tagging".
    work: Callable[[Workspace[S], int], None]  # Does step number n.
    steps: Callable[[Workspace[S]], int] = one_step  # Asked when the stage starts; may be 0.
    needs: Channels = ()
    gives: Channels = ()
    loads: Loads = ()  # What its steps load once in a process. A command with time to spare loads it for them.

    def step(self, position: int, number: int = 0) -> Step:
        return Step(position, number, self.needs, self.gives)


def stage(
    name: str,
    *,
    steps: Callable[[Workspace[Any]], int] = one_step,
    needs: Channels = (),
    gives: Channels = (),
    loads: Loads = (),
) -> Callable[[Callable[[Workspace[S], int], None]], Stage[S]]:
    """Makes a stage of the function that does one of its steps."""
    return lambda work: Stage(name, work, steps, needs, gives, loads)


@dataclass(frozen=True)
class Preparation(Generic[S]):
    """A pipeline's first stages, which a run skips if the last run had the same documents, dictionaries and key."""

    stages: int = 0  # How many.
    key: Callable[[S], object] = repr  # All else that they depend on: their settings, code and models.


@dataclass(frozen=True)
class Pipeline(Generic[S]):
    """One method in one language."""

    stages: Sequence[Stage[Any]]
    shard_size: ShardSize
    libraries: Sequence[str] = ()  # Distributions whose versions a run records.
    preparation: Preparation[S] = Preparation()

    def __post_init__(self) -> None:
        given: dict[str, Channel[Any]] = {}
        for one in self.stages:
            for channel in one.needs:
                if given.get(channel.name) != channel:
                    raise LookupError(f"“{one.name}” needs {channel.name}, which no stage before it gives.")
            for channel in one.gives:
                if channel.name in given:
                    raise LookupError(f"“{one.name}” gives {channel.name}, as a stage before it does.")
                given[channel.name] = channel
