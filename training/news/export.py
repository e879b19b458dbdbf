"""Writes a student as the files that ship: its encoder in 8 bits, its pointers in floats, and its alphabet.

Every scale is fixed here, from sample sentences. Scales taken at run time would make a sentence's reading depend on
the other sentences of its batch.
"""

import gzip
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from extraction.languages.network.outputs import pair_numbers
from training.news.heads import Heads
from training.news.student import WIDTH, Block, Convolution, Student

OPSET, IR_VERSION = 17, 9
# With seven bits, the processors that add 8-bit products in 16 bits cannot overflow, so all give the same sums.
LARGEST_WEIGHT = 63
CLIPPED_SHARE = 2e-5
OPEN_SHARE = 0.4  # Of a trigger's probability; the rest is from the output that learned from `news` labels.


class Value(NamedTuple):
    """A tensor of the graph: its bytes stand for (byte - zero) * scale."""

    name: str
    scale: float
    zero: int
    sample: Tensor  # What it holds for the sample sentences, before rounding.


class Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def constant(self, value: Any, dtype: type = np.float32) -> str:
        name = f"constant{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.asarray(value).astype(dtype), name))
        return name

    def node(self, operator: str, inputs: list[str], name: str = "", **attributes: Any) -> str:
        name = name or f"value{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [name], **attributes))
        return name

    def with_scale(self, value: Value) -> list[str]:
        return [value.name, self.constant(value.scale), self.constant(value.zero, np.uint8)]

    def quantised(self, operator: str, inputs: list[str], sample: Tensor, after: list[str], **attributes: Any) -> Value:
        """An output whose sample is never negative gets a range that starts at zero, which rectifies it."""
        low, high = np.quantile(sample.numpy(), [CLIPPED_SHARE, 1 - CLIPPED_SHARE])
        scale = float(high - min(low, 0)) / 255
        output = Value("", scale, round(-min(low, 0) / scale), sample)
        inputs = [*inputs, *self.with_scale(output)[1:], *after]
        return output._replace(name=self.node(operator, inputs, domain="com.microsoft", **attributes))

    def convolve(self, layer: Convolution, value: Value, *, rectified: bool = False) -> Value:
        convolution = nn.utils.fuse_conv_bn_eval(layer.convolution, layer.norm)
        assert convolution.bias is not None
        weights = convolution.weight.numpy()[:, :, 0]
        scales = np.abs(weights).max((1, 2)) / LARGEST_WEIGHT
        inputs = [
            *self.with_scale(value),
            self.constant(np.round(weights / scales[:, None, None]), np.int8),
            self.constant(scales),
            self.constant(np.zeros(len(scales)), np.int8),
        ]
        bias = self.constant(np.round(convolution.bias.numpy() / (scales * value.scale)), np.int32)
        sample = layer(value.sample)
        return self.quantised(
            "QLinearConv",
            inputs,
            sample.relu() if rectified else sample,
            [bias],
            channels_last=1,
            dilations=[convolution.dilation[1]],
            strides=[convolution.stride[1]],
            pads=[convolution.padding[1]] * 2,
        )

    def add(self, left: Value, right: Value) -> Value:
        inputs = [*self.with_scale(left), *self.with_scale(right)]
        return self.quantised("QLinearAdd", inputs, left.sample + right.sample, [])

    def block(self, block: Block, value: Value) -> Value:
        return self.add(value, self.convolve(block.mix, self.convolve(block.gather, value, rectified=True)))

    def embed(self, tables: dict[str, tuple[Tensor, Tensor]]) -> Value:
        """`tables` has, by the name of each tensor of row numbers, its table and its sample."""
        sample = torch.cat([table[numbers] for table, numbers in tables.values()], -1)
        scale = float(np.quantile(sample.abs().numpy(), 1 - CLIPPED_SHARE)) / 127
        rows = [
            self.node("Gather", [self.constant((table / scale + 128).round().clamp(0, 255), np.uint8), name])
            for name, (table, _) in tables.items()
        ]
        return Value(self.node("Concat", rows, axis=-1), scale, 128, sample)

    def linear(self, layer: nn.Linear, value: Value) -> str:
        """From bytes to floats."""
        weights = layer.weight.numpy().T
        scales = np.abs(weights).max(0) / LARGEST_WEIGHT
        name, scale, zero = self.with_scale(value)
        inputs = [name, self.constant(np.round(weights / scales), np.int8), scale, self.constant(scales), zero]
        return self.node("MatMulIntegerToFloat", [*inputs, "", self.constant(layer.bias)], domain="com.microsoft")


def encoder(student: Student, sample: Tensor, power: float) -> tuple[onnx.ModelProto, Value]:
    """Follows `Student.forward`, step for step. Its states stay bytes, since only some sentences' are read again."""
    graph = Graph()
    pairs = student.pair_rows[pair_numbers(sample.numpy())]
    short_rows = graph.node("Gather", [graph.constant(student.pair_rows, np.uint16), "pairs"])
    rows = graph.node("Cast", [short_rows], to=TensorProto.INT32)
    embedded = graph.embed({"characters": (student.characters.weight, sample), rows: (student.pairs.weight, pairs)})
    fine = graph.block(student.first, graph.convolve(student.stem, embedded, rectified=True))
    coarse = graph.convolve(student.down, fine)
    for block in student.coarse.children():
        assert isinstance(block, Block)
        coarse = graph.block(block, coarse)
    up = graph.convolve(student.up, coarse)
    unfolded = graph.node("Reshape", [up.name, graph.constant([0, -1, WIDTH], np.int64)])
    context = Value(unfolded, up.scale, up.zero, up.sample.reshape(fine.sample.shape))
    states = graph.block(student.last, graph.add(fine, context))

    graph.node("Identity", [states.name], "states")
    by_style = graph.node("Sigmoid", [graph.linear(student.heads.trigger, states)])
    mixed = graph.node("MatMul", [by_style, graph.constant([[1 - OPEN_SHARE], [OPEN_SHARE]])])
    graph.node("Pow", [mixed, graph.constant(power)], "triggers")
    graph.node("Identity", [graph.linear(student.heads.name, states)], "names")
    axes = ["sentence", "character"]
    inputs = [helper.make_tensor_value_info(name, TensorProto.INT64, axes) for name in ("characters", "pairs")]
    kinds = {"states": TensorProto.UINT8, "triggers": TensorProto.FLOAT, "names": TensorProto.FLOAT}
    outputs = [helper.make_tensor_value_info(name, kind, [*axes, None]) for name, kind in kinds.items()]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "encoder", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", OPSET), helper.make_opsetid("com.microsoft", 1)],
        ir_version=IR_VERSION,
    )
    return model, states


class Pointers(nn.Module):
    def __init__(self, heads: Heads, states: Value) -> None:
        super().__init__()
        self.heads, self.scale, self.zero = heads, states.scale, states.zero

    def forward(
        self, states: Tensor, clauses: Tensor, present: Tensor, wanted: Tensor, rows: Tensor, at: Tensor
    ) -> tuple[Tensor, Tensor]:
        """`wanted` are the sentences that have a trigger, and `rows` count among those."""
        floats = (states[wanted].float() - self.zero) * self.scale
        pointers, marks = self.heads.point_in(floats, clauses[wanted], present[wanted], rows, at)
        return pointers, marks.sigmoid()


def export_pointers(heads: Heads, states: Value, path: Path) -> None:
    """Only the shapes of the sample matter, and no two of its axes are alike."""
    clauses, wanted, rows = torch.zeros(3, 8, dtype=torch.int64), torch.tensor([0, 2]), torch.tensor([0, 0, 0, 1, 1])
    axes = {name: {0: "sentence", 1: "character"} for name in ("states", "clauses", "present")}
    axes |= {"wanted": {0: "wanted sentence"}, "rows": {0: "trigger"}, "at": {0: "trigger"}}
    torch.onnx.export(
        Pointers(heads, states),
        (torch.zeros(*clauses.shape, heads.width, dtype=torch.uint8), clauses, clauses == 0, wanted, rows, rows + 1),
        path,
        input_names=list(axes),
        output_names=["pointers", "marks"],
        dynamic_axes=axes,
        opset_version=OPSET,
        dynamo=False,
    )


def export(student: Student, sample: Tensor, folder: Path, power: float = 1.0) -> None:
    """A trigger's probability is raised to `power`."""
    student.eval().requires_grad_(False)
    folder.mkdir(exist_ok=True)
    with torch.no_grad():
        model, states = encoder(student, sample, power)
    onnx.save(model, folder / "encoder.onnx")
    export_pointers(student.heads, states, folder / "pointers.onnx")
    (folder / "alphabet.txt.gz").write_bytes(gzip.compress("".join(student.alphabet.numbers).encode(), mtime=0))
