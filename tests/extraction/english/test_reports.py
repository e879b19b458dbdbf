"""What a post states, and whether it reports anything."""

import pytest

from extraction.languages.english.posts.reporting import reporting
from extraction.languages.english.posts.statements import statements
from extraction.languages.english.tagging.tagged import tag_texts, unpack_tagged

NEWS = "Police close the bridge after a lorry crash"


def tagged(*texts):
    return unpack_tagged(texts, tag_texts(list(texts)))


@pytest.mark.parametrize(
    ("text", "statement"),
    [
        (NEWS, NEWS),
        (f"RT @desk: {NEWS} http://t.co/x via @paper", NEWS),
        (f"Oh no RT @one: RT @two: {NEWS}. http://t.co/x #traffic", f"{NEWS}."),
        (f"“@desk: {NEWS} - @paper", NEWS),
        (f"RT @desk: #Leeds 🚨 {NEWS} (video) http://t.co/x", f"#Leeds 🚨 {NEWS} (video)"),
        (f"http://t.co/x {NEWS} http://t.co/y", NEWS),
        (f"{NEWS} RT @desk: so sad", f"{NEWS} RT @desk: so sad"),
        ("RT @desk: bridge closed http://t.co/x", "bridge closed"),
    ],
)
def test_a_statement_leaves_out_credits_and_links(text, statement):
    _, (start, end), _ = statements(tagged(NEWS, text, NEWS).tokens)
    assert text[start:end] == statement


def test_a_report_scores_above_a_prayer_a_remark_and_an_advert_in_any_case():
    others = ["Praying for everyone on that bridge", "I hate driving over that bridge", "Apply now for a job in Leeds"]
    for case in (str, str.lower):
        report, *rest = reporting(tagged(*map(case, [NEWS, *others])))
        assert report > 0.5 > max(rest)
