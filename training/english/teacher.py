"""The teacher: BERT as tuned for names in news, with a small head that is fitted to tweets and to our labels.

BERT itself stays as it is, so each text passes through it once.
"""

import hashlib
from itertools import pairwise
from pathlib import Path

import numpy as np
import torch
from torch import nn
from transformers import AutoModel, AutoModelForTokenClassification, AutoTokenizer

from extraction.languages.english.tagging.tagger import LABELS, Part
from extraction.languages.english.words.tokens import Shape, tokenise
from extraction.pipeline.arrays import ranges
from training.english.labelled import Example, has_parts, token_labels

BERT, REVISION = "dslim/bert-base-NER", "d1a3e8f13f8c3566299d95fcfc9a8d2382a9affc"
LAYERS = (6, 12)  # The middle knows more of grammar, and the top of names.
STATE, HIDDEN = 768 * len(LAYERS), 192
STAND_INS = {Shape.LINK: "URL", Shape.HANDLE: "user"}
TASKS = (slice(0, len(Part)), slice(len(Part), len(LABELS)))  # Parts of speech, and names.
NEWS_LABELS = ["O", *(f"{span}-{kind}" for span in "BI" for kind in ("PER", "ORG", "LOC", "MISC"))]  # As ours run.
NEWS_SAY = 0.35  # Of BERT's own labels. They know prizes and contests, which the tweet sets hardly have.
BATCH, EPOCHS = 40, 5


def written_tokens(texts: list[str]) -> list[list[str]]:
    """Our tokens as they are written, so that BERT too gets hashtags as words."""
    tokens = tokenise(texts)
    columns = list(zip(tokens.start.tolist(), tokens.length.tolist(), tokens.shape.tolist(), strict=True))

    def written(text: str, start: int, length: int, shape: Shape) -> str:
        return STAND_INS.get(shape) or text[start : start + length].replace("&amp;", "&").replace("’", "'")[:24]

    spans = zip(texts, pairwise(tokens.offsets.tolist()), strict=True)
    return [[written(text, *token) for token in columns[first:last]] for text, (first, last) in spans]


def states(texts: list[str], cache: Path) -> np.ndarray:
    """BERT's state at the first piece of each token. It is the slow step, so it is kept on disk."""
    path = cache / f"{hashlib.sha256(repr((REVISION, texts)).encode()).hexdigest()[:16]}.npy"
    if not path.exists():
        np.save(path, read_with_bert(written_tokens(texts)))
    return np.load(path)


def read_with_bert(texts: list[list[str]]) -> np.ndarray:
    tokeniser = AutoTokenizer.from_pretrained(BERT, revision=REVISION)
    bert = AutoModel.from_pretrained(BERT, revision=REVISION).eval().bfloat16()
    offsets = np.cumsum([0, *map(len, texts)])
    found = np.zeros((offsets[-1], STATE), np.float16)
    pieces = tokeniser(texts, is_split_into_words=True, truncation=True, max_length=128)
    by_length = sorted((n for n, text in enumerate(texts) if text), key=lambda n: len(pieces["input_ids"][n]))
    for start in range(0, len(by_length), BATCH):
        batch = by_length[start : start + BATCH]
        padded = tokeniser.pad({"input_ids": [pieces["input_ids"][n] for n in batch]}, return_tensors="pt")
        with torch.inference_mode():
            layers = bert(**padded, output_hidden_states=True).hidden_states
        joined = torch.cat([layers[layer] for layer in LAYERS], -1).half().numpy()
        for row, text in enumerate(batch):
            backwards = reversed(list(enumerate(pieces.word_ids(text))))
            first_pieces = {token: piece for piece, token in backwards if token is not None}
            found[offsets[text] + np.array(list(first_pieces), int)] = joined[row, list(first_pieces.values())]
    return found


def allowed_labels(examples: list[Example]) -> np.ndarray:
    """By token and label: what its set does not rule out. A set says nothing of the other task."""
    tokens, labels = token_labels(examples)
    sources = np.repeat([example.source for example in examples], np.diff(tokens.offsets))
    allowed = np.zeros((len(labels), len(LABELS)), bool)
    for token, (label, source) in enumerate(zip(labels, sources.tolist(), strict=True)):
        allowed[token, TASKS[has_parts(source)]] = True
        allowed[token, LABELS.index(label)] = True
        if label == "O" and source == "names-btc":  # This set labels no products or works.
            allowed[token, [LABELS.index("B-OTHER"), LABELS.index("I-OTHER")]] = True
    return allowed


def log_chances(scores: torch.Tensor) -> torch.Tensor:
    return torch.cat([scores[:, task].float().log_softmax(1) for task in TASKS], 1)


class Head(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.narrow = nn.Sequential(nn.Dropout(0.1), nn.Linear(STATE, HIDDEN), nn.GELU(), nn.Dropout(0.2))
        self.output = nn.Linear(3 * HIDDEN, len(LABELS))

    def forward(self, bert_states: np.ndarray, firsts: np.ndarray) -> torch.Tensor:
        """Each token is judged with its two neighbours. `firsts` marks the tokens that open a text."""
        with torch.autocast("cpu", torch.bfloat16):
            own = self.narrow(torch.from_numpy(bert_states).bfloat16())
            goes_on = torch.from_numpy(~firsts)[:, None]
            before, after = own.roll(1, 0) * goes_on, (own * goes_on).roll(-1, 0)
            return log_chances(self.output(torch.cat([before, own, after], 1)))


def batch_rows(offsets: np.ndarray, texts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The tokens of these texts, and which of those open one."""
    rows = ranges(offsets[texts], offsets[texts + 1] - offsets[texts])
    return rows, np.isin(rows, offsets[texts])


def fit_head(examples: list[Example], bert_states: np.ndarray) -> Head:
    offsets, ruled_out = tokenise([example.text for example in examples]).offsets, ~allowed_labels(examples)
    random, head = np.random.default_rng(0), Head()
    steps = len(examples) // BATCH
    optimiser = torch.optim.AdamW(head.parameters(), weight_decay=0.05, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 2e-3, total_steps=EPOCHS * steps, pct_start=0.1)
    for _ in range(EPOCHS):
        for texts in np.array_split(random.permutation(len(examples)), steps):
            rows, firsts = batch_rows(offsets, texts)
            chances = head(bert_states[rows], firsts).masked_fill(torch.from_numpy(ruled_out[rows]), -1e4)
            loss = -sum(chances[:, task].logsumexp(1).mean() for task in TASKS)
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
    return head.eval()


def soft_labels(head: Head, texts: list[str], bert_states: np.ndarray, allowed: np.ndarray | None = None) -> np.ndarray:
    """By token and label: the teacher's chance, among the labels that are allowed."""
    offsets, found = tokenise(texts).offsets, []
    with torch.inference_mode():
        for batch in np.array_split(np.arange(len(texts)), len(texts) // 500 + 1):
            rows, firsts = batch_rows(offsets, batch)
            chances = head(bert_states[rows], firsts)
            if allowed is not None:
                chances = log_chances(chances.masked_fill(torch.from_numpy(~allowed[rows]), -1e4))
            found.append(chances.exp().numpy())
    return np.concatenate(found)


def with_news_labels(chances: np.ndarray, bert_states: np.ndarray) -> np.ndarray:
    """Mixes in the labels that BERT was published with, except on adjectives, which it takes for names: "French"."""
    bert = AutoModelForTokenClassification.from_pretrained(BERT, revision=REVISION)
    with torch.inference_mode():
        top = torch.from_numpy(bert_states[:, -bert.config.hidden_size :]).float()
        news = bert.classifier(top).softmax(1).numpy()[:, [bert.config.label2id[label] for label in NEWS_LABELS]]
    parts, names = (chances[:, task] for task in TASKS)
    say = NEWS_SAY * (1 - parts[:, [Part.ADJECTIVE]])
    return np.hstack([parts, (1 - say) * names + say * news])
