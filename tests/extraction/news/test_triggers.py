from corpora.lexicon import Term
from extraction.languages.chinese.tagging import count_verbs
from extraction.methods.news.published.triggers import choose_triggers, verb_frequencies
from tests.extraction.news.running import event, run, triple, triples

VERBS = [(verb, 10 - number) for number, verb in enumerate("甲乙丙丁戊己庚辛壬癸")]


def test_the_commonest_three_tenths_of_the_verbs_are_triggers():
    assert set(choose_triggers(VERBS, 0.3, [])) == set("甲乙丙")


def test_verbs_that_tie_with_the_last_one_are_all_taken():
    assert set(choose_triggers([("甲", 2), ("乙", 2), ("丙", 1)], 0.3, [])) == set("甲乙")


def test_a_thesaurus_adds_a_triggers_synonyms_and_not_theirs():
    terms = [Term("thesaurus", "子", aliases=("甲", "丑")), Term("thesaurus", "癸", aliases=("寅",))]
    assert set(choose_triggers(VERBS, 0.1, terms)) == set("甲子")


def test_a_word_that_the_corpus_uses_as_a_verb_is_one_whatever_its_tag():
    texts = ("已/d 云租/n 工厂/n", "云租/n 了/ul 工厂/n", "云租/n")
    tagged = [[tuple(word.split("/")) for word in text.split()] for text in texts]
    assert verb_frequencies([count_verbs(tagged)]) == [("云租", 3)]


def test_a_rare_verb_becomes_a_trigger_through_the_thesaurus_or_a_list():
    rows = ["王芳访问法国。", "李明访问德国。", "张伟出访日本。"]
    for terms in ([], [Term("thesaurus", "访问", aliases=("出访",))], [Term("triggers", "出访")]):
        found = {triple(finding) for finding in run(rows, "paper", terms=terms)[0]}
        assert (("张伟", "出访", "日本") in found) == bool(terms)


def test_a_listed_word_is_a_trigger_under_the_default_preset_too():
    assert triple(event("海川公司云租了三座仓库。", "云租", terms=[Term("triggers", "云租")])) == (
        "海川公司",
        "云租",
        "三座仓库",
    )


def test_a_segmentation_override_is_one_word_with_its_tag():
    assert triples("王芳访问3号云上城。", preset="paper", terms=[Term("segmentation", "3号云上城", "ns")]) == {
        ("王芳", "访问", "3号云上城")
    }
    assert ("来来往", "访问", "法国") in triples(
        "来来往访问法国。", preset="paper", terms=[Term("segmentation", "来来往", "nr")]
    )


def test_a_blocked_phrase_fills_no_slot():
    text = "Acme收购了一家电池厂。王芳在杭州会见德国客人。"
    [found], _ = run([text], terms=[Term("blocked", "ACME"), Term("blocked", "杭州")])
    assert (found.entity, found.location) == ("王芳", "")


def test_an_alias_is_shown_in_its_usual_form():
    terms = [Term("names", "海川大学", "organisation", ("海大",))]
    assert triples("海大发布了招生简章。", terms=terms) == {("海川大学", "发布", "招生简章")}
