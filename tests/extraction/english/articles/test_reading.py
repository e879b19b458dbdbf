"""The shipped reader and models, on invented sentences that are not among their lessons."""

import datetime

import pytest

from corpora.lexicon import Term
from extraction.languages.articles import Article, Floors
from extraction.languages.english.articles.reader import EnglishArticles
from tests.extraction.news.running import run, triple

WEDNESDAY = datetime.date(2024, 5, 8)
NOON = "2024-05-08T12:00"
FLOORS = Floors(0.35, 0.35)


def read(text, terms=()):
    [triples] = EnglishArticles(terms).phrase_triples([Article(text, 0, WEDNESDAY)], FLOORS)
    return triples


def headlines(*titles, **options):
    return run([{"text": title, "time": NOON} for title in titles], language="en", **options)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("UPDATE 2-Tarvo buys Elmwood Steel for $3 bln - sources", ("Tarvo", "buys", "Elmwood Steel")),
        ("Tarvo Holdings Appoints Nina Falk as Chief Executive", ("Tarvo Holdings", "appoints", "Nina Falk")),
        ("Painter Olga Brandt dies at 91", ("Painter Olga Brandt", "dies", "")),
        ("Tarvo said on Monday it had sold its shipping unit.", ("Tarvo", "sold", "its shipping unit")),
        ("Nina Falk was arrested in Vienna on Tuesday, police said.", ("Nina Falk", "was arrested", "")),
    ],
)
def test_a_headline_or_a_lead_gives_its_triple(text, wanted):
    first = read(text)[0]
    assert (first.subject.text, first.trigger.text, first.object.text) == wanted
    assert text[slice(*first.subject.span)] == wanted[0]


def test_a_lead_gives_its_day_its_place_and_the_name_without_its_title():
    [met] = read("President Nina Falk met union leaders in Vienna on Monday.")
    assert (met.subject_name.text, met.day, met.place.text) == ("Nina Falk", datetime.date(2024, 5, 6), "Vienna")
    [planned] = read("Tarvo will open a factory on Monday.")
    assert (planned.planned, planned.day) == (True, datetime.date(2024, 5, 13))


@pytest.mark.parametrize(
    ("text", "marks"),
    [
        ("Tarvo bought Elmwood Steel.", [(False, False)]),
        ("Tarvo did not buy Elmwood Steel.", [(True, False)]),
        ("Tarvo to buy Elmwood Steel", [(False, True)]),
        ("Investors urged Tarvo to buy Elmwood Steel.", [(False, True)]),
        ("Will Tarvo buy Elmwood Steel?", []),
    ],
)
def test_denials_plans_and_wishes_are_marked_and_a_question_claims_nothing(text, marks):
    assert [(one.negated, one.planned) for one in read(text) if one.trigger.text in ("buy", "bought")] == marks


@pytest.mark.parametrize("space", [" ", "  ", "\xa0"])
def test_a_person_is_named_and_not_their_employer_however_the_words_are_spaced(space):
    [met] = read("Tarvo's chief Nina Falk met union leaders.".replace(" ", space))
    assert (met.subject.text, met.subject_name.text) == ("Tarvo's chief Nina Falk", "Nina Falk")


def test_a_reading_does_not_depend_on_the_other_articles():
    texts = ["Tarvo buys Elmwood Steel", "Storm closes ports in Norway", "", "Falk quits as Tarvo chief after loss"]
    together = EnglishArticles().phrase_triples([Article(text, 0, WEDNESDAY) for text in texts], FLOORS)
    assert list(together) == [read(text) for text in texts]


def test_dictionaries_keep_a_name_whole_and_list_a_trigger_in_all_its_forms():
    terms = [Term("names", "Stop and Shop", "organisation"), Term("triggers", "mothball")]
    [found] = read("Stop and Shop mothballs two depots", terms)
    assert (found.subject_name.text, found.trigger.text) == ("Stop and Shop", "mothballs")


def test_updates_are_one_story_and_other_languages_are_counted():
    findings, facts = headlines(
        "Tarvo buys Elmwood Steel for $3 billion",
        "UPDATE 1-Tarvo buys Elmwood Steel for $3 bln",
        "UPDATE 4-Tarvo to buy Elmwood Steel in $3 bln deal - sources",
        "Earthquake kills 12 in northern Peru",
        "海川公司收购远山集团",
        "La empresa anuncia los resultados del tercer trimestre",
    )
    assert sorted((one.type, one.size) for one in findings if one.rank == one.story) == [
        ("acquisition", 3),
        ("disaster", 1),
    ]
    assert facts["skipped"] == {"not English": 2}


def test_an_article_takes_day_and_place_from_its_dateline_and_a_pronoun_its_name():
    body = "OSLO, May 7 (Wire) - Nina Falk resigned after a record loss, the company said. She joined Tarvo in 2015."
    findings, _ = run([{"title": "Tarvo chief Nina Falk resigns", "text": body, "time": NOON}], language="en")
    [main] = [one for one in findings if one.main]
    assert (main.entity_name, main.type, main.date) == ("Nina Falk", "resignation", datetime.date(2024, 5, 7))
    assert (main.location, main.place) == ("OSLO", "3143244")
    assert [one.entity_name for one in findings if one.entity == "She"] == ["Nina Falk"]


def test_the_paper_preset_pairs_names():
    findings, _ = headlines("Nina Falk visits Norway", "Olga Brandt visited Peru", preset="paper")
    assert {triple(one) for one in findings} == {("Nina Falk", "visits", "Norway"), ("Olga Brandt", "visited", "Peru")}
