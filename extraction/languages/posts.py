"""What any language hands to the event model: each shard's tweets as flat arrays, over one vocabulary."""

import datetime
from enum import IntFlag, auto
from typing import Any

import numpy as np
from msgspec import Struct, structs

from extraction.pipeline.arrays import offsets_of, owners, row_sums
from extraction.pipeline.workspace import Channel, Workspace

EPOCH = datetime.date(1970, 1, 1)  # Dates are counted in days from here.


class Use(IntFlag):
    """How a tweet uses one of its items."""

    HASHTAG = 1  # It is a hashtag, or part of one.
    HANDLE = 2
    VERB = 4  # A keyword that is none of these two is a noun.
    ADJECTIVE = 8
    SETTING = 32  # A place after "in", "at", "near" and the like.
    SOURCE = 64  # A name that is credited for the report: "via BBC", "Reuters: ...".
    POSTED = 128  # A date that is merely the posting day. Its span is empty.


class Sign(IntFlag):
    """What one mention shows of its name. A language leaves out the signs that it cannot tell."""

    HASHTAG = Use.HASHTAG.value  # These four are those of `Use`, so that any field can be tested for them.
    HANDLE = Use.HANDLE.value
    SETTING = Use.SETTING.value
    SOURCE = Use.SOURCE.value
    LISTED = 256  # The dictionary takes just these words for a name: it is among the entities or the locations.
    IN_LISTED = auto()  # It is a part of such a name.
    TAGGED = auto()  # The tagger takes just these words for a name.
    IN_TAGGED = auto()
    LIKELY = auto()  # The tagger thinks it likely that they are in a name,
    SURE = auto()  # or is sure.
    PERSON = auto()  # What the tagger takes it for.
    ORGANISATION = auto()
    PLACE = auto()
    ADJECTIVE = auto()
    ACTS = auto()  # A verb follows.
    OWNS = auto()  # A possessive follows.
    MODIFIES = auto()  # A noun follows.
    MODIFIED = auto()  # It follows a proper noun.
    GOVERNED = auto()  # It follows a preposition.
    CONTENDS = auto()  # It stands beside "versus" or a score.


class Known(IntFlag):
    """What is known of a spelling apart from any one event."""

    ENTERED = auto()  # A person's dictionary has it, and so settles its type and how it is shown.
    USUAL = auto()  # It is the usual form of its name.
    PERSON = auto()  # Its name's type in the collection as a whole.
    ORGANISATION = auto()
    PLACE = auto()
    OUTLET = auto()
    DEMONYM = auto()  # It names a place's people, or is its adjective.
    EVERYDAY = auto()  # All its words are everyday ones.
    GIVEN_NAME = auto()  # Its first word may be one.
    SURNAME = auto()  # Its last word may be one.
    COMMON_HEAD = auto()  # Its last word may be a common noun.
    FAMOUS_ACTOR = auto()  # An encyclopaedia has a person or an organisation of this name.
    FAMOUS_PLACE = auto()


class Trait(IntFlag):
    """What kind of post a tweet is."""

    RETWEET = 1
    REPLY = 2
    PERSONAL = 4  # It has a pronoun of the first or second person.
    CUT_SHORT = 8  # It has an ellipsis, as where a longer text was cut to fit.


class Field(Struct):
    """One slot's items in text order: tweet i has those from `offsets[i]` up to `offsets[i + 1]`. They may repeat."""

    offsets: np.ndarray  # int32, one more than there are tweets
    values: np.ndarray  # int32: positions in the vocabulary's lists or, for dates, days since 1970-01-01
    starts: np.ndarray  # int32 code points of the tweet's text
    ends: np.ndarray
    uses: np.ndarray  # uint8 `Use` flags or, for mentions, uint32 `Sign` flags

    def tweets(self) -> np.ndarray:
        """The tweet that each item is in."""
        return owners(self.offsets)


class Features(Struct):
    """The tweets of a shard that are in the language, in the shard's order."""

    ids: np.ndarray  # int64
    times: np.ndarray  # datetime64[s], NaT where there is none
    groups: np.ndarray  # uint64, equal in any shard for tweets of the same words, "RT @name:", handles and links apart
    traits: np.ndarray  # uint8 `Trait` flags
    reporting: np.ndarray  # float32: how far it reports a happening, from 0 for a remark or an advert to 1
    statements: np.ndarray  # int32 rows of start and end: its text without the credit before it and the links after it
    entities: Field
    dates: Field  # The days that a tweet states; failing that, its posting day; failing that, nothing.
    locations: Field
    keywords: Field
    mentions: Field  # Whatever may be a name, as a row of `Spellings`. They overlap: "New York" and "York".
    forms: np.ndarray  # int32, beside `keywords.values`: the word as written, a position in `Keywords.forms`


class Entities(Struct):
    names: list[str]  # Each in its usual form.
    types: list[str]  # person, organisation, outlet or other
    counts: np.ndarray  # Mentions in the corpus.
    words: list[list[int]]  # The keywords that are words of the name.


class Places(Struct):
    """The places that tweets name, and all the places that those lie in."""

    names: list[str]
    ids: list[str]  # In the gazetteer, or empty.
    levels: list[str]  # town, region, country, continent, or other for one that the gazetteer lacks
    parents: np.ndarray  # int32: town -> region -> country -> -1. A level may be skipped.
    counts: np.ndarray
    words: list[list[int]]


class Spellings(Struct):
    """Names in the words in which tweets write them. "UK" and "Britain" are two spellings of one place."""

    texts: list[str]  # As shown.
    phrases: list[str]  # Plain words with spaces between them, as the gazetteer's readings are.
    names: np.ndarray  # int32: a row of `Places` if it is `Known.PLACE` and of `Entities` if not, or else -1
    known: np.ndarray  # uint16 `Known` flags
    words: list[list[int]]  # The keywords that are words of it.


class Keywords(Struct):
    stems: list[str]
    words: list[str]  # The usual word for each stem.
    forms: list[str]  # Every word of every stem, in lower case. The other lists and arrays run beside `stems`.
    counts: np.ndarray
    verbs: np.ndarray  # float32: the share of its uses that are as a verb
    adjectives: np.ndarray
    hashtags: np.ndarray  # The share that are in hashtags.
    names: np.ndarray  # The share in which it looks like a name or nickname, though no dictionary has it.
    commonness: np.ndarray  # Of the usual word in any text: log10 of its uses in a billion words; 0 if unknown.
    fillers: np.ndarray  # bool: it tells of following an event or of a feeling, and not of what happened


class Vocabulary(Struct):
    entities: Entities
    places: Places
    spellings: Spellings
    keywords: Keywords
    tweets: int  # How many are in the language.


class Numbering(Struct):
    """From a shard's own numbers to the vocabulary's; -1 for a word that is cut."""

    names: np.ndarray
    spellings: np.ndarray
    forms: np.ndarray
    stems: np.ndarray


# A shard's features are in its own numbers, since the vocabulary is made only once all shards are read.
FEATURES = Channel("posts/features", Features)
NUMBERINGS = Channel("posts/numberings", Numbering)
VOCABULARY = Channel("posts/vocabulary", Vocabulary)
POST_CHANNELS: list[Channel[Any]] = [FEATURES, NUMBERINGS, VOCABULARY]


def load_features(workspace: Workspace[Any], shard: int) -> Features:
    """In the vocabulary's numbers."""
    return _renumbered(workspace.get(FEATURES, shard), workspace.get(NUMBERINGS, shard))


def _renumbered(features: Features, numbering: Numbering) -> Features:
    old = features.keywords
    kept = numbering.stems[old.values] >= 0
    offsets, words = offsets_of(row_sums(kept, old.offsets)).astype(np.int32), old.values[kept]
    return structs.replace(
        features,
        entities=structs.replace(features.entities, values=numbering.names[features.entities.values]),
        locations=structs.replace(features.locations, values=numbering.names[features.locations.values]),
        mentions=structs.replace(features.mentions, values=numbering.spellings[features.mentions.values]),
        keywords=Field(offsets, numbering.stems[words], old.starts[kept], old.ends[kept], old.uses[kept]),
        forms=numbering.forms[words],
    )
