"""What teacher and student both do with a sentence's states: mark triggers and names, and point from a trigger."""

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding, linear

from extraction.languages.network.outputs import MARKS, POINTERS
from training.news.examples import STYLES

FARTHEST = 48  # Characters from the trigger; any further one counts as this far.
MOST_CLAUSES = 4
NEVER = -1e4


class Heads(nn.Module):
    def __init__(self, width: int, pair_width: int) -> None:
        super().__init__()
        self.width = width
        self.trigger = nn.Linear(width, len(STYLES))
        self.name = nn.Linear(width, 3)
        self.marks = nn.Sequential(nn.Linear(width, width), nn.ReLU(), nn.Linear(width, len(MARKS)))
        self.query = nn.Linear(width, POINTERS * width)
        self.from_trigger = nn.Linear(width, pair_width)
        self.from_character = nn.Linear(width, pair_width)
        self.distance = nn.Embedding(2 * FARTHEST + 1, pair_width)
        self.clause_distance = nn.Embedding(2 * MOST_CLAUSES + 1, pair_width)
        self.pair = nn.Linear(pair_width, POINTERS)
        nn.init.constant_(self.trigger.bias, -3.5)
        nn.init.normal_(self.clause_distance.weight, std=0.5)
        with torch.no_grad():
            # Near distances start out alike, since few labels are at any one of them.
            steps = torch.arange(-FARTHEST, FARTHEST + 1.0)
            spread = steps.sign() * steps.abs().log1p()
            self.distance.weight.copy_(
                torch.sin(spread[:, None] * torch.randn(pair_width) * 1.5 + torch.rand(pair_width) * 6)
            )

    def point(self, states: Tensor, clauses: Tensor, present: Tensor, at: Tensor) -> tuple[Tensor, Tensor]:
        """Pointers' log-probabilities [trigger, pointer, character], and marks' logits [trigger, mark].

        Each row of `states`, `clauses` and `present` is the sentence of the trigger that starts `at` that character.
        """
        return self.point_in(states, clauses, present, torch.arange(states.shape[0]), at)

    def point_in(
        self, states: Tensor, clauses: Tensor, present: Tensor, rows: Tensor, at: Tensor
    ) -> tuple[Tensor, Tensor]:
        """As `point`, where each sentence is given once, and `rows` say which is each trigger's.

        Arrays of [trigger, character, channel] take the time, so each bias is added to something smaller.
        """
        trigger = states[rows, at]
        distance = (torch.arange(states.shape[1]) - at[:, None]).clamp(-FARTHEST, FARTHEST)
        clause_distance = (clauses[rows] - clauses[rows, at][:, None]).clamp(-MOST_CLAUSES, MOST_CLAUSES)
        by_distances = self.distance.weight[:, None] + self.clause_distance.weight + self.from_character.bias
        distances = (distance + FARTHEST) * (2 * MOST_CLAUSES + 1) + clause_distance + MOST_CLAUSES
        pair = linear(states, self.from_character.weight)[rows] + self.from_trigger(trigger)[:, None]
        pair = pair + embedding(distances, by_distances.flatten(0, 1))
        queries = self.query(trigger).reshape(-1, POINTERS, self.width) / self.width**0.5
        scores = states[rows] @ queries.transpose(1, 2) + linear(pair.relu(), self.pair.weight)
        scores = scores.transpose(1, 2).float() + self.pair.bias[:, None] + (~present * NEVER)[rows, None]
        return scores.log_softmax(-1), self.marks(trigger).float()
