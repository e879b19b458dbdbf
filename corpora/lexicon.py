"""Dictionary entries as plain data, the form in which the methods read and build them."""

from typing import Literal

from msgspec import Struct

Kind = Literal["names", "blocked", "triggers", "thesaurus", "segmentation", "types"]


class Term(Struct, frozen=True):
    """One dictionary entry.

    ============  ==================  ===========================================  ==========================
    kind          text                type                                         aliases
    ============  ==================  ===========================================  ==========================
    names         the usual form      place, person, organisation, outlet, other   other forms of the name
    blocked       never fills a slot
    triggers      a trigger word
    thesaurus     a word                                                           its synonyms
    segmentation  kept as one word    its part-of-speech tag
    types         a type of event                                                  its cue words
    ============  ==================  ===========================================  ==========================
    """

    kind: Kind
    text: str
    type: str = ""
    aliases: tuple[str, ...] = ()
    count: int = 0  # How often the news that it was built from names it.
    edited: bool = False  # A person's word, which outranks whatever a method infers.
