"""How many verdicts a run with another seed inherits, when every tuple of a first run has been judged.

The judge is simulated: it answers as the gold does.
"""

from benchmarks import product  # isort: skip

from annotation.arithmetic.outcomes import Result
from annotation.judging.linking import link
from annotation.judging.rounds import open_round
from annotation.judging.suggesting import next_cards
from annotation.judging.verdicts import Judgment, judge
from annotation.models import GoldEvent
from annotation.scoring.assessment import WITH_KEYWORDS, WITHOUT_KEYWORDS
from annotation.scoring.scores import assessment_of
from eventsite.first_account import first_account
from extraction.models import Run

SEEDS = range(5)


def answers_of(run: Run) -> dict[int, tuple[str, int | None]]:
    """By event, what the gold says of it and which gold event it is."""
    answers = dict.fromkeys(run.events.values_list("pk", flat=True), ("wrong", None))
    measures = assessment_of(run).measures
    for measure, answer in ((WITHOUT_KEYWORDS, "keywords"), (WITH_KEYWORDS, "correct")):
        right = (outcome for outcome in measures[measure].outcomes if outcome.result is Result.RIGHT)
        answers |= {outcome.candidate.id: (answer, outcome.gold) for outcome in right}
    return answers


def main() -> None:
    folder, user = product.data_folder(__doc__) / "tweets", first_account()
    corpus = product.corpus_of(folder / "cased.jsonl", "tweets", [folder / "gold.jsonl", folder / "cased.labels.tsv"])
    runs = [product.run_on(corpus, seed=seed) for seed in SEEDS]
    answers = {event: answer for run in runs for event, answer in answers_of(run).items()}
    shares, offered, suggested, agreeing = [], 0, 0, 0
    for first in runs:
        corpus.verdicts.all().delete()
        for event in first.events.values_list("pk", flat=True):
            answer, gold = answers[event]
            link(judge(corpus, user, event, Judgment(answer)), GoldEvent.objects.filter(pk=gold).first())
        for second in (run for run in runs if run != first):
            opened = open_round(second, sample=None, overlap=0)
            shares.append(opened.inherited / opened.size)
            for card in next_cards(opened, user, opened.size):
                offered += 1
                suggested += card.nearest is not None
                agreeing += card.nearest is not None and card.nearest.answer == answers[card.id][0]
    print(
        f"Inherited, over {len(shares)} pairs of seeds: mean {sum(shares) / len(shares):.0%}, lowest {min(shares):.0%}"
    )
    print(f"Of the {offered} tuples offered, {suggested} came with a suggestion, and {agreeing} of those were right")


if __name__ == "__main__":
    main()
