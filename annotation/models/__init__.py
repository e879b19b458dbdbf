from annotation.models.gold import GoldEvent, GoldImport, Labelling, Revision, Support
from annotation.models.rounds import Hold, Item, Protocol, Queue, Round
from annotation.models.sweeps import Sweep
from annotation.models.verdicts import Verdict

__all__ = [
    "GoldEvent",
    "GoldImport",
    "Hold",
    "Item",
    "Labelling",
    "Protocol",
    "Queue",
    "Revision",
    "Round",
    "Support",
    "Sweep",
    "Verdict",
]
