import subprocess
import sys

import pytest

from corpora.lexicon import Term
from eventsite.errors import Refusal
from extraction.languages.posts import Trait, Use
from extraction.pipeline.packing import pack
from tests.extraction.english.reading import prepare
from tests.extraction.english.test_names import FLOOD, SENATOR

FINGERPRINT = """
import zlib
from tests.extraction.english.test_stages import *
print(zlib.crc32(pack(prepare(SENATOR + FLOOD).vocabulary)))
"""


def test_a_tweet_fills_four_slots_whose_spans_count_code_points():
    [tweet] = prepare(["🔥🔥 Maria Kowalski won a big race in Lisbon yesterday http://example.com/x"]).tweets
    assert (tweet.entities, tweet.locations, tweet.dates) == (["Maria Kowalski"], ["Lisbon"], ["2024-05-07"])
    assert tweet.marked == ["Maria Kowalski", "Lisbon", "won", "big", "race", "yesterday"]
    assert [tweet.uses[word] for word in tweet.keywords] == [Use.VERB, Use.ADJECTIVE, Use(0)]


def test_the_posting_day_stands_in_and_an_undated_tweet_has_no_date():
    dated, undated = prepare(["the dam broke", ("the dam broke yesterday", None)]).tweets
    assert (dated.uses["2024-05-08"], undated.dates) == (Use.POSTED, [])


def test_a_day_inside_a_name_is_no_date():
    [tweet] = prepare(["a win for Ashby Friday"], [Term("names", "Ashby Friday", "organisation", edited=True)]).tweets
    assert tweet.dates == ["2024-05-08"]


def test_words_are_counted_by_stem_shown_as_words_and_cut_when_rare():
    result = prepare(["she wins the race", "he wins a medal", "they won", "we are winning"], min_count=3)
    assert [tweet.keywords for tweet in result.tweets] == [["wins"]] * 4
    assert result.vocabulary.keywords.forms == ["wins", "winning", "won"]


def test_retweets_share_a_group_and_each_post_has_its_traits():
    texts = ["the cat bit the dog", "RT @ann: The cat bit the dog! http://a.b/c", "@ann the dog bit my cat"]
    first, second, third = prepare(texts).tweets
    assert first.group == second.group != third.group
    assert [first.traits, second.traits, third.traits] == [0, Trait.RETWEET, Trait.REPLY | Trait.PERSONAL]


def test_other_languages_are_left_out_and_counted_even_where_they_fill_a_shard():
    result = prepare(["el tren no llega hoy", "the train is late", "习近平访问美国"], shard_size=1)
    assert [tweet and tweet.keywords[0] for tweet in result.tweets] == [None, "train", None]
    assert result.facts["skipped"] == {"not English": 2}


def test_a_corpus_without_english_is_refused():
    with pytest.raises(Refusal, match="is in English"):
        prepare(["习近平访问美国"])


@pytest.mark.parametrize(
    "text", ["?", "http://example.com", "the", "@ann", "#", "a" * 5000, "Ann ran. " * 999], ids=len
)
@pytest.mark.parametrize("names", ["both", "tagger"])
def test_an_odd_post_alone_is_read(text, names):
    assert prepare([text], names=names, min_count=3).vocabulary.tweets == 1


def test_neither_file_order_nor_a_cache_changes_anything():
    cache, texts = {}, SENATOR + FLOOD
    prepare(texts[::3], cache=cache)
    first, second = prepare(texts, shard_size=5), prepare(texts[::-1], shard_size=5, cache=cache)
    assert first.tweets == second.tweets[::-1]
    assert pack(first.vocabulary) == pack(second.vocabulary)


def test_the_hash_seed_changes_nothing(monkeypatch, request):
    def fingerprint(seed):
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        return subprocess.check_output([sys.executable, "-c", FINGERPRINT], cwd=request.config.rootpath)

    assert fingerprint("1") == fingerprint("2")
