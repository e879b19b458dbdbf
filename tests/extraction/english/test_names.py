import pytest

from corpora.lexicon import Term
from eventsite.errors import Refusal
from extraction.languages.english.names.from_news import terms_from_news
from extraction.languages.posts import Use
from tests.extraction.english.reading import prepare

SENATOR = [
    "Senator Helen Okonkwo resigns after a long inquiry",
    "I cannot believe that Helen Okonkwo has resigned",
    "A sad day for Helen Okonkwo and her voters in Ohio",
    "They say Okonkwo will speak at the rally",
    "so okonkwo is gone then",
    "good riddance @HelenOkonkwo",
    "we will miss you #Okonkwo2024",
    "we will miss you #helenokonkwo",
    "They say Helen Okonkow will speak at the rally",
]
FLOOD = [
    "Floods close the roads in Leeds",
    "Police in Leeds march through the water",
    "British troops are sent to the flood",
    "The UK is under water and I am reading about it",
]


def lineage(places, name):
    place = places.names.index(name)
    return [name, *(lineage(places, places.names[places.parents[place]]) if places.parents[place] >= 0 else [])]


@pytest.mark.parametrize("case", [str, str.lower])
def test_one_name_in_many_forms_is_shown_in_its_usual_one(case):
    result = prepare(map(case, SENATOR))
    assert [tweet.entities for tweet in result.tweets] == [["Helen Okonkwo"]] * len(SENATOR)
    assert result.types == {"Helen Okonkwo": "person"}


def test_a_surname_goes_to_whoever_is_in_the_news_at_the_time():
    forms = ["We saw {} at the game", "A big win for {} and the team", "I think {} is great"]
    texts = [
        (text, time)
        for full, time in (("Peter Walsh", "2024-05-01T10:00"), ("Linda Walsh", "2024-05-08T10:00"))
        for text in (*(form.format(full) for form in forms), "They all cheered for Walsh")
    ]
    tweets = prepare(texts).tweets
    assert (tweets[3].entities, tweets[7].entities) == (["Peter Walsh"], ["Linda Walsh"])


def test_a_handle_that_spells_a_name_is_that_name_unless_it_is_only_retweeted():
    texts = [f"{start} @marialopez7 {end}" for start, end in [("I love", "so much"), ("new from", ""), ("go", "go")]]
    tweets = prepare([*texts, "RT @marialopez7: good day", "thanks @xqzt"]).tweets
    assert [tweet.entities for tweet in tweets] == [*[["Maria Lopez"]] * 3, [], []]


def test_one_known_name_never_becomes_another():
    tweets = prepare([*(f"A storm hits Australia, day {day}" for day in range(9)), "A storm hits Austria"]).tweets
    assert tweets[-1].locations == ["Austria"]


def test_a_short_name_may_differ_in_a_vowel_but_not_in_a_consonant():
    texts = [f"We met Mr {name} at hall {hall}" for hall, name in enumerate(["Zorvi"] * 5 + ["Zurvi", "Zorgi"])]
    assert [tweet.entities for tweet in prepare(texts).tweets[-2:]] == [["Zorvi"], ["Zorgi"]]


def test_two_people_whose_surnames_differ_by_a_letter_stay_two():
    texts = [f"We saw Linda {name} at game {game}" for game, name in enumerate(["Walsh"] * 5 + ["Welsh"] * 2)]
    assert prepare(texts).types == {"Linda Walsh": "person", "Linda Welsh": "person"}


def test_places_lie_in_regions_and_countries_and_everyday_words_are_no_towns():
    result = prepare(FLOOD)
    assert [tweet.locations for tweet in result.tweets] == [["Leeds"], ["Leeds"], *[["United Kingdom"]] * 2]
    assert lineage(result.vocabulary.places, "Leeds") == ["Leeds", "England", "United Kingdom"]
    assert result.tweets[0].uses["Leeds"] == Use.SETTING


def test_of_two_towns_with_one_name_the_one_in_the_region_that_is_named_wins():
    texts = [f"Storm number {number} hits Maine" for number in range(200)] + ["The power is out in Portland"]
    assert lineage(prepare(texts).vocabulary.places, "Portland") == ["Portland", "Maine", "United States"]
    assert lineage(prepare(texts[-1:]).vocabulary.places, "Portland")[1] == "Oregon"


def test_the_pronoun_is_not_the_country():
    tweets = prepare(["Talks in the US end", "Prices in the US rise", "come and see us"]).tweets
    assert [tweet.locations for tweet in tweets] == [["United States"], ["United States"], []]


def test_an_outlet_is_known_by_how_it_is_credited():
    stories = ["Bridge shuts for repairs", "School wins a prize", "Bakery catches fire", "Mayor opens a park"]
    result = prepare([f"{story} via Brindlewire" for story in stories])
    assert result.types["Brindlewire"] == "outlet"
    assert result.tweets[0].uses["Brindlewire"] == Use.SOURCE


def test_a_persons_entry_outranks_what_is_inferred():
    terms = [
        Term("names", "Leeds", "organisation", edited=True),
        Term("names", "The Old Roads", "place", ("roads",), edited=True),
    ]
    [tweet, *_] = prepare(FLOOD, terms).tweets
    assert (tweet.entities, tweet.locations) == (["Leeds"], ["The Old Roads"])


def test_two_names_made_one_bring_all_their_forms_and_keep_their_type():
    terms = [Term("names", "The Senator from Ohio", "", ("Helen Okonkwo",), edited=True)]
    result = prepare(SENATOR, terms)
    assert [tweet.entities for tweet in result.tweets] == [["The Senator from Ohio"]] * len(SENATOR)
    assert result.types == {"The Senator from Ohio": "person"}


@pytest.mark.parametrize("names", ["both", "tagger"])
def test_a_blocked_word_fills_no_slot_in_any_of_its_forms(names):
    result = prepare(FLOOD, [Term("blocked", "FLOOD"), Term("blocked", "england")], names=names)
    assert not {"flood", "floods"} & set(result.vocabulary.keywords.forms)
    assert "England" not in lineage(result.vocabulary.places, "Leeds")


def test_blocking_a_name_blocks_its_short_forms_too():
    assert prepare(SENATOR, [Term("blocked", "helen okonkwo")]).types == {}


def test_the_tagger_alone_joins_no_forms():
    tweets = prepare(SENATOR, names="tagger").tweets
    assert (tweets[1].entities, tweets[3].entities, tweets[5].entities) == (["Helen Okonkwo"], ["Okonkwo"], [])


def test_news_gives_names_with_their_types_and_aliases():
    terms = {
        term.text: term for term in terms_from_news([SENATOR[:2], ["\n".join(SENATOR[2:4]), *FLOOD], ["你好世界"]])
    }
    assert (terms["Helen Okonkwo"].type, terms["Leeds"].type) == ("person", "place")
    assert "Okonkwo" in terms["Helen Okonkwo"].aliases
    assert terms_from_news([]) == terms_from_news([["你好世界"]]) == []


def test_names_from_news_alone_are_looked_up_exactly_and_then_fuzzily():
    terms = [Term("names", "Helen Okonkwo", "person", ("Okonkwo",), count=5)]
    result = prepare(SENATOR + FLOOD, terms, names="news")
    assert [tweet.entities for tweet in result.tweets[: len(SENATOR)]] == [["Helen Okonkwo"]] * len(SENATOR)
    assert result.vocabulary.places.names == []


def test_names_from_news_need_a_dictionary():
    with pytest.raises(Refusal, match="no dictionary of names"):
        prepare(SENATOR, names="news")
