import itertools
import subprocess
import sys

import numpy as np

from extraction.languages.network.decoding import best_spans, name_tags, names_within
from extraction.languages.network.outputs import INSIDE_NAME, OUTSIDE_NAME, STARTS_NAME


def test_the_best_span_is_the_best_of_all_that_have_no_taken_character():
    random = np.random.default_rng(0)
    firsts, lasts = -random.exponential(3, (2, 300, 7))
    taken = random.random((300, 7)) < 0.4
    for row, span in enumerate(best_spans(firsts, lasts, taken).tolist()):
        free = [(start, end) for start, end in itertools.combinations(range(8), 2) if not taken[row, start:end].any()]
        scores = {(start, end): firsts[row, start] + lasts[row, end - 1] for start, end in free}
        assert tuple(span) == max(scores, key=scores.get, default=(0, 0))


def test_a_phrases_name_is_its_first_and_ends_with_the_phrase():
    tags = np.array([[OUTSIDE_NAME, STARTS_NAME, INSIDE_NAME, STARTS_NAME, INSIDE_NAME, INSIDE_NAME]] * 4)
    phrases = np.array([(0, 6), (3, 6), (3, 5), (0, 1)])
    assert names_within(tags, np.arange(4), phrases).tolist() == [[1, 3], [3, 6], [3, 5], [0, 0]]


def test_a_character_has_its_likeliest_tag_unless_it_goes_on_a_word():
    logits = np.random.default_rng(0).normal(size=(50, 2, 3))
    likeliest = logits.argmax(-1)
    assert (name_tags(logits, np.zeros((50, 2), bool)) == likeliest).all()
    going_on = name_tags(logits, np.tile([False, True], (50, 1)))[:, 1]
    assert (going_on == np.where(likeliest[:, 0] == OUTSIDE_NAME, OUTSIDE_NAME, INSIDE_NAME)).all()


def test_telemetry_is_off_before_the_library_loads():
    code = """
import os, sys
os.environ.pop("ORT_DISABLE_TELEMETRY", None)
def watch(event, arguments):
    if event == "import" and arguments[0] == "onnxruntime":
        print(os.environ.get("ORT_DISABLE_TELEMETRY"), flush=True)
        os._exit(0)
sys.addaudithook(watch)
from extraction.languages.chinese.articles import MODEL, shipped_network
shipped_network(MODEL)
"""
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "1"
