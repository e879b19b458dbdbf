"""How the student's weights are stepped. Each kind of weight has the rule that teaches it most in a given time."""

from collections.abc import Iterable

import torch
from torch import Tensor, nn

from training.news.student import Student

RATE, CHARACTER_RATE, PAIR_RATE = 2e-3, 4e-3, 2e-2
WEIGHT_DECAY = 0.1
PAIR_MEMORY = 0.995


class Convolutions(torch.optim.Muon):
    """Muon takes only matrices, so it steps flat views of the convolutions' weights."""

    def __init__(self, weights: Iterable[Tensor]) -> None:
        self.views = {weight: weight.detach().view(len(weight), -1) for weight in weights}
        super().__init__(list(self.views.values()), RATE, WEIGHT_DECAY, adjust_lr_fn="match_rms_adamw")

    def step(self, closure: None = None) -> None:
        for weight, view in self.views.items():
            assert weight.grad is not None
            view.grad, weight.grad = weight.grad.reshape(view.shape), None
        super().step()


class Rows(torch.optim.Optimizer):
    """RMSprop for a table with sparse gradients, with one scale for each row."""

    def __init__(self, table: Tensor) -> None:
        super().__init__([table], {"lr": PAIR_RATE})
        self.table = table
        self.squares, self.uses = torch.zeros(2, len(table))

    def step(self, closure: None = None) -> None:  # type: ignore[override]
        assert self.table.grad is not None
        gradient = self.table.grad.coalesce()
        [rows], values = gradient.indices(), gradient.values()
        self.uses[rows] += 1
        self.squares[rows] = self.squares[rows].lerp(values.square().mean(1), 1 - PAIR_MEMORY)
        scales = (self.squares[rows] / (1 - PAIR_MEMORY ** self.uses[rows])).sqrt() + 1e-10
        self.table.detach().index_add_(0, rows, values / scales[:, None], alpha=-self.param_groups[0]["lr"])


def optimisers_for(student: Student, others: Iterable[Tensor]) -> list[torch.optim.Optimizer]:
    convolutions = [module.weight for module in student.modules() if isinstance(module, nn.Conv2d)]
    special = {*convolutions, student.characters.weight, student.pairs.weight}
    groups = [
        {"params": [weight for weight in (*student.parameters(), *others) if weight not in special]},
        {"params": [student.characters.weight], "lr": CHARACTER_RATE, "weight_decay": 0},
    ]
    adam = torch.optim.AdamW(groups, RATE, betas=(0.9, 0.98), weight_decay=WEIGHT_DECAY, fused=True)
    return [adam, Convolutions(convolutions), Rows(student.pairs.weight)]
