"""Which post heads an event."""

import pytest

from extraction.pipeline.findings import sentence_of
from tests.extraction.lem.invented import chatter, extract, posts

PLAIN = "Ferry sinks off Valletta, 12 passengers rescued"


def headline(rows):
    (event,) = (finding for finding in extract(rows + chatter(7)) if finding.parent is None)
    shown = sentence_of(rows[event.most_telling.document]["text"], event.most_telling.spans)
    return shown.partition(" - ")[0]  # Without the ending that keeps invented posts from being copies.


@pytest.mark.parametrize(
    "rival",
    [
        "Ferry sinks off Valletta, 12 passengers rescued as the coast guard says that it wi... http://t.co/a1",
        "Ferry sinks off Valletta, 12 passengers rescued: Ferry sinks off Valletta, 12 passengers rescued",
        "omg I can't believe a ferry sinks off Valletta, my thoughts are with the passengers",
        "Valletta ferry",
    ],
    ids=["cut short", "said twice", "a remark", "too little"],
)
def test_a_whole_and_plain_report_heads_an_event_though_more_posts_are_not(rival):
    assert headline(posts([rival, PLAIN, rival], 30, day=3)) == PLAIN


def test_a_report_of_days_later_does_not_head_an_event():
    sequel = "Ferry that sank off Valletta is raised, police say, after 12 passengers were rescued"
    assert headline(posts([PLAIN], 30, day=1) + posts([sequel], 4, day=3)) == PLAIN
