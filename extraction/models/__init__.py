from extraction.models.events import Event, Mention
from extraction.models.runs import DictionaryBuild, Run, Snapshot
from extraction.models.scratch import CachedText, Handover

__all__ = ["CachedText", "DictionaryBuild", "Event", "Handover", "Mention", "Run", "Snapshot"]
