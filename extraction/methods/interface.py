"""What an extraction method is: settings, the shape of its events, and a pipeline for each language that feeds it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import msgspec

from eventsite.errors import Refusal
from extraction.languages.interface import Language
from extraction.pipeline.fingerprints import model_hashes
from extraction.pipeline.settings import MethodSettings
from extraction.pipeline.stages import Pipeline
from extraction.shapes.shape import Shape

S = TypeVar("S", bound=MethodSettings)


@dataclass(frozen=True)
class Context:
    """What an update reads besides the added documents, so that it can tell what they go on with."""

    documents: int  # Older ones at most: those nearest in time.
    characters: int | None = None  # Of each, if its opening is enough.


@dataclass(frozen=True)
class Method(Generic[S]):
    name: str  # As commands and the API have it.
    kind: str  # Of the corpora that it runs on.
    shape: Shape
    package: str  # Where its fitted files are.
    presets: Mapping[str, S]  # "default" and "paper", at least.
    reads: Callable[[Language], bool]
    pipeline: Callable[[Language], Pipeline[S]]  # Loads the heavy libraries, which settings and pages do without.
    takes_headlines: bool = False
    # None for settings under which events can be found only in the whole corpus.
    context: Callable[[S], Context | None] = lambda settings: None

    def settings(self, preset: str, changes: Mapping[str, Any]) -> S:
        """A preset's settings with some changed. Numbers and flags may be given as text."""
        if preset not in self.presets:
            raise Refusal(f"There is no preset “{preset}”. Choose one of: {', '.join(self.presets)}.")
        usual = self.presets[preset]
        if unknown := sorted(set(changes) - set(usual.__struct_fields__)):
            raise Refusal(f"There is no setting “{unknown[0]}”. There are: {', '.join(usual.__struct_fields__)}.")
        try:
            return msgspec.convert({**msgspec.to_builtins(usual), **changes}, type(usual), strict=False)
        except msgspec.ValidationError as error:
            problem, _, name = str(error).partition(" - at `$.")
            raise Refusal(f"The setting “{name.rstrip('`')}” is wrong: {problem}." if name else problem) from None

    def models(self, language: Language) -> dict[str, str]:
        """The hash of each fitted file that a run in this language may use."""
        return model_hashes(self.package, language.package, "extraction.places")
