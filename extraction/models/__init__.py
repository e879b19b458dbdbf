from extraction.models.catalogue import Catalogue
from extraction.models.events import Event, Mention
from extraction.models.lasting import Coverage, LastingEvent
from extraction.models.rankings import Ranking
from extraction.models.runs import DictionaryBuild, Run, Snapshot
from extraction.models.scratch import CachedText, Handover

__all__ = [
    "CachedText",
    "Catalogue",
    "Coverage",
    "DictionaryBuild",
    "Event",
    "Handover",
    "LastingEvent",
    "Mention",
    "Ranking",
    "Run",
    "Snapshot",
]
