"""Fine-tunes the lower layers of a pretrained BERT on the labelled sentences."""

import random
import time
from collections.abc import Callable

import torch
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel, AutoTokenizer

from training.news.batches import Alphabet, by_length
from training.news.data import Pretrained
from training.news.examples import Example
from training.news.heads import Heads
from training.news.supervision import labelled_loss

LAYERS, FROZEN_LAYERS = 9, 2
STATE_WIDTH = 192
BATCH_CHARACTERS = 700
ENCODER_RATE, HEAD_RATE, LAYER_DECAY = 1e-4, 1.5e-3, 0.9
WARM_UP_SHARE = 0.06


class Teacher(nn.Module):
    """Reads a character to a token, with no word pieces."""

    def __init__(self, pretrained: Pretrained, fold: Callable[[str], str]) -> None:
        super().__init__()
        tokenizer = AutoTokenizer.from_pretrained(pretrained.name, revision=pretrained.revision)
        numbers = {token: number for token, number in tokenizer.get_vocab().items() if len(token) == 1}
        self.alphabet = Alphabet(numbers, tokenizer.unk_token_id, fold)
        self.opening, self.closing = tokenizer.cls_token_id, tokenizer.sep_token_id
        self.bert = AutoModel.from_pretrained(
            pretrained.name,
            revision=pretrained.revision,
            num_hidden_layers=LAYERS,
            add_pooling_layer=False,
            attention_probs_dropout_prob=0.0,
        )
        self.narrow = nn.Sequential(nn.Linear(self.bert.config.hidden_size, STATE_WIDTH), nn.LayerNorm(STATE_WIDTH))
        self.heads = Heads(STATE_WIDTH, pair_width=128)

    def forward(self, characters: Tensor) -> Tensor:
        tokens = functional.pad(functional.pad(characters, (1, 0), value=self.opening), (0, 1))
        is_first_padding = (tokens == 0).long().cumsum(1) == 1
        tokens = torch.where(is_first_padding, self.closing, tokens)
        states = self.bert.embeddings(tokens, token_type_ids=torch.zeros_like(tokens))
        for layer in self.bert.encoder.layer:
            states = layer(states, attention_mask=(tokens > 0)[:, None, None])
        return self.narrow(states[:, 1:-1])


def fit_teacher(teacher: Teacher, passes: list[list[Example]]) -> None:
    pick = random.Random(0)
    lessons = [
        [examples[number] for number in numbers]
        for examples in passes
        for numbers in by_length([len(example.text) + 2 for example in examples], BATCH_CHARACTERS, pick)
    ]
    optimiser = torch.optim.AdamW(_parameter_groups(teacher), weight_decay=0.01, fused=True)
    schedule = rising_then_falling(optimiser, len(lessons))
    teacher.train()
    total = 0.0
    for step, examples in enumerate(lessons, 1):
        batch = teacher.alphabet.batch([teacher.alphabet.encode(example.text) for example in examples])
        with torch.autocast("cpu", torch.bfloat16):
            loss = labelled_loss(teacher.heads, teacher(batch.characters), batch, examples) / BATCH_CHARACTERS
        loss.backward()
        nn.utils.clip_grad_norm_(teacher.parameters(), 1.0)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        total += loss.item()
        if step % 20 == 0:
            print(f"step {step} of {len(lessons)}: loss {total / 20:.4f}, {time.process_time():.0f} s", flush=True)
            total = 0.0


def rising_then_falling(optimiser: torch.optim.Optimizer, steps: int) -> torch.optim.lr_scheduler.LambdaLR:
    def share(step: int) -> float:
        return min((step + 1) / (WARM_UP_SHARE * steps), 1.0, 1.4 * (1 - step / steps))

    return torch.optim.lr_scheduler.LambdaLR(optimiser, share)


def _parameter_groups(teacher: Teacher) -> list[dict[str, object]]:
    """The lowest layers are left as they are, and the others learn faster the higher they stand."""
    layers = teacher.bert.encoder.layer
    for frozen in (teacher.bert.embeddings, *layers[:FROZEN_LAYERS]):
        frozen.requires_grad_(False)
        # Autocast would convert these weights again at every step.
        for linear in (module for module in frozen.modules() if isinstance(module, nn.Linear)):
            linear.bfloat16()
    groups: list[dict[str, object]] = [
        {"params": layer.parameters(), "lr": ENCODER_RATE * LAYER_DECAY**depth}
        for depth, layer in enumerate(reversed(layers[FROZEN_LAYERS:]))
    ]
    return [*groups, {"params": [*teacher.narrow.parameters(), *teacher.heads.parameters()], "lr": HEAD_RATE}]
