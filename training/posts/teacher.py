"""Spread the labels on what a post reports to all the unscored posts, by their sentence vectors.

python -m training.posts.teacher DATA_FOLDER TAUGHT.json     needs PyTorch and transformers
"""

import argparse
import html
import json
import re
from pathlib import Path

import numpy as np
import torch
from sklearn.linear_model import LogisticRegression
from transformers import AutoModel, AutoTokenizer

from training.posts.sources import BEST_GRADE, report_labels, unscored_posts

MODEL, REVISION = "sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
BATCH, LONGEST = 128, 48
# Many collections come without links or handles, so the teacher must not go by them.
ADDRESSES = re.compile(r"^RT\b|https?:\S*|@ ?\w+:?")


def vectors_of(texts: list[str]) -> np.ndarray:
    tokenizer = AutoTokenizer.from_pretrained(MODEL, revision=REVISION)
    model = AutoModel.from_pretrained(MODEL, revision=REVISION, dtype=torch.bfloat16).eval()
    vectors = np.zeros((len(texts), model.config.hidden_size), np.float32)
    by_length = np.argsort([len(text) for text in texts], kind="stable")
    for start in range(0, len(texts), BATCH):
        rows = by_length[start : start + BATCH]
        batch = tokenizer([texts[r] for r in rows], padding=True, truncation=True, max_length=LONGEST)
        batch = batch.convert_to_tensors("pt")
        with torch.inference_mode():
            states = model(**batch).last_hidden_state.float()
        present = batch["attention_mask"].unsqueeze(-1)
        vectors[rows] = ((states * present).sum(1) / present.sum(1)).numpy()
    return vectors


def teach(data: Path) -> dict[str, float]:
    """Each post's expected grade."""
    posts, labels = unscored_posts(data), report_labels()
    bare = [" ".join(ADDRESSES.sub("", html.unescape(post.text)).split()) for post in posts]
    distinct = {text: row for row, text in enumerate(dict.fromkeys(bare))}
    vectors = vectors_of(list(distinct))[[distinct[text] for text in bare]]
    labelled = [row for row, post in enumerate(posts) if post.id in labels]
    truth = [labels[posts[row].id] for row in labelled]
    by_grade = LogisticRegression(C=0.3, max_iter=1000).fit(vectors[labelled], truth).predict_proba(vectors)
    grades = (by_grade @ np.arange(BEST_GRADE + 1)).round(3)
    return dict(zip((post.id for post in posts), grades.tolist(), strict=True))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("taught", type=Path)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    arguments.taught.write_text(json.dumps(teach(arguments.data)))
