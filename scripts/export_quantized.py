#!/usr/bin/env python3
"""Quantize small networks with PyTorch's PT2E flow, and export them with torch-mlir.

For each NAME this writes NAME.mlir, NAME.inputs.npz and NAME.outputs.npz (PyTorch's results for
those inputs) to OUT_DIR. The weights are seeded, and nothing is downloaded.
Install export_requirements.txt in a virtual environment first.
"""

import argparse
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch_mlir import fx
from torch_mlir.extras.fx_decomp_util import get_decomposition_table
from torchao.quantization.pt2e import MinMaxObserver, PerChannelMinMaxObserver
from torchao.quantization.pt2e.quantize_pt2e import convert_pt2e, prepare_pt2e
from torchao.quantization.pt2e.quantizer import QuantizationAnnotation, QuantizationSpec, Quantizer

aten = torch.ops.aten
PRODUCTS = (aten.conv2d.default, aten.linear.default)
RELUS = (aten.relu.default, aten.hardtanh.default, aten.relu6.default)
CALIBRATION_RUNS = 16

ACTIVATIONS = QuantizationSpec(torch.int8, MinMaxObserver, -128, 127, torch.per_tensor_affine)
WEIGHTS = QuantizationSpec(
    torch.int8, PerChannelMinMaxObserver, -127, 127, torch.per_channel_symmetric, ch_axis=0
)


class EveryOp(Quantizer):
    """Int8 on both sides of each op, but for a ReLU, which stays with the op before it."""

    def annotate(self, model: torch.fx.GraphModule) -> torch.fx.GraphModule:
        for node in model.graph.nodes:
            if node.op != "call_function":
                continue
            inputs = dict.fromkeys(node.all_input_nodes, ACTIVATIONS)
            if node.target in PRODUCTS:
                inputs = {node.args[0]: ACTIVATIONS, node.args[1]: WEIGHTS}
            if node.target in RELUS:
                inputs = {}
            is_fused = all(user.target in RELUS for user in node.users)
            node.meta["quantization_annotation"] = QuantizationAnnotation(
                inputs, None if is_fused else ACTIVATIONS, _annotated=True
            )
        return model

    def validate(self, model: torch.fx.GraphModule) -> None:
        pass


class Mobile(nn.Module):
    """An inverted residual with a squeeze-and-excite gate, two pools side by side, and a head."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(nn.Conv2d(3, 16, 3, 2, 1), nn.Hardswish())
        self.expand = nn.Sequential(
            nn.Conv2d(16, 32, 1), nn.ReLU6(), nn.Conv2d(32, 32, 3, padding=1, groups=32), nn.ReLU()
        )
        self.gate = nn.Sequential(
            nn.AdaptiveAvgPool2d(1),
            nn.Conv2d(32, 8, 1),
            nn.ReLU(),
            nn.Conv2d(8, 32, 1),
            nn.Sigmoid(),
        )
        self.project = nn.Conv2d(32, 16, 1)
        self.largest = nn.MaxPool2d(2)
        self.average = nn.AvgPool2d(2)
        self.last = nn.Sequential(nn.Conv2d(32, 24, 3, padding=1), nn.ReLU())
        self.head = nn.Linear(24, 10)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        x = self.stem(x)
        wide = self.expand(x)
        x = x + self.project(wide * self.gate(wide))
        x = self.last(torch.cat([self.largest(x), self.average(x)], dim=1))
        return self.head(x.mean((2, 3)))


class Attention(nn.Module):
    """Two heads, whose products have no constant operand, and a softmax between them."""

    def __init__(self) -> None:
        super().__init__()
        self.query, self.key, self.value, self.out = (nn.Linear(32, 32) for _ in range(4))

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        layers = (self.query, self.key, self.value)
        query, key, value = (it(x).reshape(16, 2, 16).transpose(0, 1) for it in layers)
        weights = torch.softmax(query @ key.transpose(1, 2), dim=-1)
        return x - self.out((weights @ value).transpose(0, 1).reshape(1, 16, 32))


MODELS: dict[str, tuple[Callable[[], nn.Module], tuple[int, ...]]] = {
    "qdq_mobile": (Mobile, (1, 3, 32, 32)),
    "qdq_attention": (Attention, (1, 16, 32)),
}


def dequantize_weight(weight: torch.Tensor, scales: torch.Tensor, *_: object) -> torch.Tensor:
    """torch-mlir has no lowering of `dequantize_per_channel`. The weights are symmetric."""
    return weight.float() * scales.float().reshape(-1, *[1] * (weight.dim() - 1))


def export(name: str, out_dir: Path) -> None:
    torch.manual_seed(0)
    build, shape = MODELS[name]
    model = build().eval()
    # The default weights shrink the signal at each layer, until only the biases show.
    for layer in model.modules():
        if isinstance(layer, nn.Conv2d):
            nn.init.kaiming_normal_(layer.weight)
    example = torch.randn(shape)
    observed = prepare_pt2e(torch.export.export(model, (example,)).module(), EveryOp())
    with torch.no_grad():
        for _ in range(CALIBRATION_RUNS):
            observed(torch.randn(shape))
        quantized = convert_pt2e(observed)
        np.savez(out_dir / f"{name}.inputs.npz", example.numpy())
        np.savez(out_dir / f"{name}.outputs.npz", quantized(example).numpy())
        table = get_decomposition_table()
        table[torch.ops.quantized_decomposed.dequantize_per_channel.default] = dequantize_weight
        module = fx.export_and_import(
            quantized, example, output_type="tosa", decomposition_table=table
        )
    with (out_dir / f"{name}.mlir").open("wb") as file:
        module.operation.print(file=file, binary=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out_dir", metavar="OUT_DIR", type=Path)
    parser.add_argument("names", metavar="NAME", nargs="+", choices=MODELS, help=", ".join(MODELS))
    args = parser.parse_args()
    args.out_dir.mkdir(parents=True, exist_ok=True)
    for name in args.names:
        export(name, args.out_dir)


if __name__ == "__main__":
    main()
