"""An event's entity and place, with the events given."""

import re

import numpy as np
import pytest

from corpora.lexicon import Term
from extraction.languages.english.posts.stages import PIPELINE
from extraction.languages.posts import VOCABULARY, load_features
from extraction.languages.settings import PostSettings
from extraction.methods.lem.naming.choice import Naming
from extraction.methods.lem.tweets import Tweets
from extraction.pipeline.memory import MemoryRun
from extraction.places.lookup import find_place, place_at
from tests.extraction.lem.invented import FLOOD, chatter, extract, posts
from tests.extraction.running import documents_of

ACTRESS = [
    "Clara Norman wins the award for best actress",
    "So happy that Clara Norman has won",
    "Clara Norman thanks her mother in a speech",
    "Norman says she is amazed to win",
    "What a night for Clara Norman",
]
TORNADO = [
    "A tornado has hit Norman, Oklahoma",
    "Homes flattened in Norman by the tornado",
    "Rescuers search the rubble in Norman",
    "Two schools in Norman are destroyed",
    "Shelters open in Norman after the Oklahoma tornado",
]
STRANGER = [
    "Norman resigns from the board",
    "Norman says he will resign",
    "They say Norman has quit the board",
    "Why did Norman resign",
]


def named(*events, terms=(), developments=False):
    """Each event's entity, location and place. The later events may be developments of the first."""
    rows = [
        {"text": f"{text}{ending}", "time": "2024-05-08T12:00:00", "event": number}
        for number, texts in enumerate(events)
        for text in texts
        for ending in ("", " wow")
    ]
    run = MemoryRun(PIPELINE, PostSettings(), documents_of(rows), terms)
    run.run()
    tweets = Tweets(load_features(run.workspace(), 0), run.workspace().get(VOCABULARY))
    naming = Naming(tweets, np.array([rows[row]["event"] for row in tweets.features.ids]))
    texts = [*tweets.vocabulary.spellings.texts, ""]
    story = naming.fill(0)[0] if developments else None
    return [
        (texts[entity.first], texts[location.first], place_at(location.place) if location.place >= 0 else None)
        for entity, location in (naming.fill(event, story if event else None) for event in range(len(events)))
    ]


@pytest.mark.parametrize("case", [str, str.lower])
def test_one_word_is_a_person_in_one_event_and_a_town_in_another(case):
    actress, tornado = named(map(case, ACTRESS), map(case, TORNADO))
    assert actress == ("Clara Norman", "", None)
    assert tornado[:2] == ("", "Norman")
    assert tornado[2].lies_in[0] == "US.OK"


def test_a_surname_is_not_widened_to_a_stranger_of_the_same_hour():
    assert [entity for entity, _, _ in named(ACTRESS, STRANGER)] == ["Clara Norman", "Norman"]


def test_a_persons_dictionary_may_widen_a_name_and_settles_its_type():
    terms = [Term("names", "Peter Norman", "person", ("Norman",), edited=True)]
    assert [found[:2] for found in named(STRANGER, TORNADO, terms=terms)] == [
        ("Peter Norman", ""),
        ("Peter Norman", "Oklahoma"),
    ]


def test_an_entry_does_not_speak_for_a_short_form_that_it_lacks():
    terms = [Term("names", "Clara Norman", "person", edited=True)]
    assert named(ACTRESS, STRANGER, terms=terms)[1][0] == "Norman"


def test_a_blocked_name_fills_no_slot_whole_or_in_part():
    assert named(ACTRESS, terms=[Term("blocked", "Clara Norman")]) == [("", "", None)]


@pytest.mark.parametrize("case", [str, str.lower])
def test_a_place_is_shown_as_the_posts_write_it_and_known_by_its_id(case):
    texts = ["Trains stop across the UK", "Snow closes schools in the UK", "British roads in the UK are blocked"]
    assert named(map(case, texts)) == [("", "UK", find_place("United Kingdom"))]


def test_an_adjective_fills_no_slot():
    assert named(["Peruvian miners go on strike", "A strike by Peruvian miners begins"]) == [("", "", None)]


def test_a_town_that_is_named_as_a_side_is_the_entity():
    texts = ["Chelsea beat Arsenal 2-1", "Chelsea win again, what a goal", "Chelsea score late to win the cup"]
    assert named(texts)[0] == ("Chelsea", "", None)


def test_each_event_has_its_own_town_of_a_name():
    texts = ["A fire burns in Portland, {}", "Crews fight a fire in Portland", "Smoke over Portland, {}"]
    events = named(*([text.format(state) for text in texts] for state in ("Maine", "Oregon")))
    assert [(location, place.lies_in[0]) for _, location, place in events] == [
        ("Portland", "US.ME"),
        ("Portland", "US.OR"),
    ]


def test_a_finding_has_its_place_and_coordinates():
    (flood,) = extract(posts(FLOOD, 20) + chatter(7))
    lyon = find_place("Lyon")
    assert (flood.place, flood.latitude, flood.longitude) == (lyon.id, lyon.latitude, lyon.longitude)


@pytest.mark.parametrize("preset", ["default", "paper", "twical"])
def test_no_preset_gives_a_word_that_the_events_posts_lack(preset):
    rows = posts(ACTRESS, 30) + posts(TORNADO, 30, hour=15) + posts(STRANGER, 30, hour=18) + chatter(7)
    findings = extract(rows, preset)
    assert any("Norman" in (finding.entity, finding.location) for finding in findings)
    for finding in findings:
        said = {word for each in finding.evidence for word in re.findall(r"\w+", rows[each.document]["text"].lower())}
        assert set(f"{finding.entity} {finding.location}".lower().split()) <= said


def test_a_name_is_shown_whole_though_most_posts_shorten_it():
    texts = [*STRANGER, "Norman is gone at last", "Peter Norman resigns from the board"]
    assert named(texts)[0][0] == "Peter Norman"


def test_a_hashtag_that_labels_the_story_is_not_its_entity():
    texts = [f"{text} #Tornadowatch" for text in TORNADO]
    assert named(texts)[0][:2] == ("", "Norman")


def test_a_development_does_not_repeat_its_storys_name_as_its_entity():
    storm = ["Hurricane Wilma hits Florida", "Hurricane Wilma floods Florida", "Hurricane Wilma is here"]
    closure = ["Hurricane Wilma shuts the airport in Miami", "Flights stop in Miami as Hurricane Wilma nears"]
    assert named(storm, closure)[1][:2] == ("Hurricane Wilma", "Miami")
    assert named(storm, closure, developments=True)[1][:2] == ("", "Miami")
