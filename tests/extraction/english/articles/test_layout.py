"""What is read of a text and what is not, before any network is asked."""

import random

import pytest

from extraction.languages.articles import Article
from extraction.languages.english.articles.clues.clues import EnglishClues
from extraction.languages.english.articles.passages import Passage
from extraction.languages.english.articles.pieces import folded
from extraction.languages.english.articles.verbs import verb_key


def sentences(text, title_length=0):
    passage = Passage(Article(text, title_length))
    return [passage.phrase(sentence.span).text for sentence in passage.sentences]


@pytest.mark.parametrize(
    "dressed",
    [
        "UPDATE 3-{}",
        "RPT-UPDATE 1-{} - sources",
        "CORRECTED-BRIEF - {} -paper",
        "NORDIC STOCKS-{}: Daily Courier",
        "Exclusive: {}-sources",
        "Soccer-{}-WSJ",
        "{} | Evening Star",
    ],
)
@pytest.mark.parametrize("is_title", [True, False])
def test_a_wires_labels_and_credits_are_not_read(dressed, is_title):
    headline = dressed.format("Lumio buys a Danish rival")
    assert sentences(headline, len(headline) * is_title) == ["Lumio buys a Danish rival"]


@pytest.mark.parametrize(
    "headline",
    [
        "KLM-SAS talks end without a deal",
        "NATO-led force leaves the valley",
        "Voters in Ohio turn anti-Ruiz",
        "Ruiz: I resign",
    ],
)
def test_a_hyphen_or_a_colon_that_belongs_to_the_headline_stays(headline):
    assert sentences(headline, len(headline)) == [headline]


@pytest.mark.parametrize(
    "dateline",
    [
        "OSLO, May 6 (Wire) - ",
        "AUSTIN, Texas (AP) — ",
        "(Wire) - ",
        "NEW YORK, May 6, 2024 /PRNewswire/ -- ",
        "PARIS — ",
    ],
)
def test_bylines_datelines_and_brackets_are_not_read(dateline):
    body = f"By Ann Li and Joe Lang\n{dateline}Lumio (LUM.OL) closed a plant. (Reporting by Ann Li)"
    assert sentences(f"Plant shuts\n{body}", 11) == ["Plant shuts", "Lumio closed a plant."]


def test_sentences_end_at_full_stops_but_not_at_abbreviations_or_wraps():
    wrapped = "Mr. Cole of Lumio Inc. met U.S. officials on Oct. 3 in\n"
    wrapped += 'Washington and paid $1.5 million. "We won." He left.\n\nA new day'
    assert sentences(wrapped) == [
        "Mr. Cole of Lumio Inc. met U.S. officials on Oct. 3 in Washington and paid $1.5 million.",
        '"We won."',
        "He left.",
        "A new day",
    ]


def test_any_text_gives_sentences_within_itself():
    pick = random.Random(0)
    bits = [
        "UPDATE 1-",
        "a",
        "Lumio",
        " ",
        " ",
        "\n",
        ".",
        "(",
        ")",
        "-",
        ":",
        "'s",
        "😀",
        "é",
        "\u0301",
        "_",
        "İ",
        "3.5",
        "港",
    ]
    for _ in range(300):
        text = "".join(pick.choices(bits, k=pick.randrange(30)))
        title_length = pick.choice([0, len(text.partition("\n")[0])])
        passage = Passage(Article(text, title_length))
        spans = [passage.span_in_whole(sentence.span) for sentence in passage.sentences]
        assert all(0 <= start < end <= len(text) for start, end in spans)
        assert EnglishClues.opening(text, title_length).end <= len(text)


def test_a_headlines_capitals_and_a_verbs_endings_do_not_hide_a_word():
    assert folded("Announces") == folded("ANNOUNCES") == folded("announces")
    assert {verb_key(word) for word in ("Buys", "bought", "buying", "buy")} == {"buy"}
    assert EnglishClues.meaningful_words("Greek Banks Cut 5 pct") == EnglishClues.meaningful_words(
        "Greece bank cuts 5 percent"
    )


@pytest.mark.parametrize(
    ("place", "context", "lies_in"),
    [("central Chile", [], "CL"), ("Paris", [], "FR"), ("Paris, Texas", [], "US"), ("LONDON", ["Ontario"], "CA")],
)
def test_a_place_is_found_in_the_gazetteer(place, context, lies_in):
    found = EnglishClues.locate(place, context)
    assert lies_in in (found.id, *found.lies_in)
