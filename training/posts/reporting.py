"""Fit the English model of how far a post reports a happening, on what `training.posts.teacher` has written.

python -m training.posts.reporting DATA_FOLDER TAUGHT.json
"""

import argparse
import json
from pathlib import Path

import numpy as np
from scipy.sparse import vstack
from sklearn.linear_model import LogisticRegression

from extraction.languages.english.posts.reporting import FILE, clues_of
from extraction.languages.english.tagging.tagged import tag_texts, unpack_tagged
from training.posts.sources import BEST_GRADE, invented_reports, report_labels, unscored_posts

FEWEST_POSTS = 3  # A clue in fewer is left out.
LABELLED, INVENTED = 2, 6  # What such a post counts for, where one that the teacher has scored counts for 1.


def fit(data: Path, taught: dict[str, float]) -> None:
    invented = invented_reports()
    labels = report_labels() | {post.id: label for post, label in invented.items()}
    labelled_last = sorted([*unscored_posts(data), *invented], key=lambda post: post.id in labels)
    distinct = list({post.text: post for post in labelled_last}.values())
    tagged = zip(distinct, tag_texts([post.text for post in distinct]), strict=True)
    posts, tags = zip(*((post, tags) for post, tags in tagged if tags), strict=True)
    matrix, clues = clues_of(unpack_tagged([post.text for post in posts], tags))
    (kept,) = np.nonzero(matrix.sign().sum(axis=0) >= FEWEST_POSTS)

    grades = taught | labels
    chances = np.array([grades[post.id] for post in posts]) / BEST_GRADE
    weights = np.array([INVENTED if post in invented else LABELLED if post.id in labels else 1 for post in posts])
    # To learn from chances, each post stands twice: as a report, and as none.
    answers, answer_weights = (
        np.repeat([True, False], len(posts)),
        np.append(weights * chances, weights * (1 - chances)),
    )
    student = LogisticRegression(C=2, max_iter=300).fit(vstack([matrix[:, kept]] * 2), answers, answer_weights)

    print(f"{len(kept):,} clues from {len(posts):,} posts")
    names = np.frombuffer("\n".join(clues[column] for column in kept).encode(), np.uint8)
    np.savez_compressed(FILE, clues=names, weights=student.coef_[0].astype(np.float16), bias=student.intercept_[0])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("taught", type=Path)
    arguments = parser.parse_args()
    fit(arguments.data, json.loads(arguments.taught.read_text()))
