#!/usr/bin/env python3
"""Export small int8 networks with random weights, through ExecuTorch's Arm back end.

They are of other kinds than those that the NPU's rules were first written for. The seed is fixed,
and nothing is downloaded. It needs an environment of its own, with executorch_requirements.txt.
"""

import argparse
import shutil
import tempfile
from collections.abc import Callable
from pathlib import Path

import torch
import torchvision
from executorch.backends.arm.quantizer import TOSAQuantizer, get_symmetric_quantization_config
from executorch.backends.arm.tosa.compile_spec import TosaCompileSpec
from executorch.backends.arm.tosa.partitioner import TOSAPartitioner
from executorch.exir import EdgeCompileConfig, to_edge_transform_and_lower
from torch import Tensor, nn
from torchao.quantization.pt2e.quantize_pt2e import convert_pt2e, prepare_pt2e


def block(
    inputs: int, outputs: int, kernel: int, stride: int = 1, groups: int = 1, dilation: int = 1
) -> nn.Module:
    padding = dilation * (kernel // 2)
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding, dilation, groups)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU())


def shufflenet() -> nn.Module:
    return torchvision.models.ShuffleNetV2([2, 3, 2], [24, 48, 96, 192, 256], num_classes=10)


def keyword_spotter() -> nn.Module:
    """Depthwise separable convolutions over 49 frames of 10 coefficients."""
    layers = [nn.Conv2d(1, 64, (10, 4), 2, (5, 1)), nn.BatchNorm2d(64), nn.ReLU()]
    for _ in range(4):
        layers += [block(64, 64, 3, groups=64), block(64, 64, 1)]
    head = [nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(64, 12), nn.Softmax(-1)]
    return nn.Sequential(*layers, *head)


class UNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.down = nn.ModuleList([block(3, 16, 3), block(16, 32, 3)])
        self.bottom = nn.Sequential(block(32, 64, 3), block(64, 64, 3, dilation=3))
        self.up = nn.ModuleList(
            [nn.ConvTranspose2d(64, 32, 2, 2), nn.ConvTranspose2d(32, 16, 2, 2)]
        )
        self.merge = nn.ModuleList([block(64, 32, 3), block(32, 16, 3)])
        self.head = nn.Conv2d(16, 2, 1)

    def forward(self, x: Tensor) -> Tensor:
        skips = []
        for down in self.down:
            skips.append(down(x))
            x = nn.functional.max_pool2d(skips[-1], 2)
        x = self.bottom(x)
        for up, merge in zip(self.up, self.merge, strict=True):
            x = merge(torch.cat([up(x), skips.pop()], 1))
        return self.head(x)


class EncoderLayer(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.norms = nn.ModuleList([nn.LayerNorm(width), nn.LayerNorm(width)])
        self.qkv = nn.Linear(width, 3 * width)
        self.out = nn.Linear(width, width)
        self.mlp = nn.Sequential(
            nn.Linear(width, 2 * width), nn.GELU(), nn.Linear(2 * width, width)
        )

    def forward(self, x: Tensor) -> Tensor:
        batch, tokens, width = x.shape
        parts = self.qkv(self.norms[0](x)).reshape(batch, tokens, 3, self.heads, -1)
        q, k, v = parts.permute(2, 0, 3, 1, 4).unbind(0)
        weights = (q @ k.transpose(-1, -2) * q.shape[-1] ** -0.5).softmax(-1)
        x = x + self.out((weights @ v).transpose(1, 2).reshape(batch, tokens, width))
        return x + self.mlp(self.norms[1](x))


def encoder() -> nn.Module:
    return nn.Sequential(EncoderLayer(96, 4), EncoderLayer(96, 4))


class Mixer(nn.Module):
    """An MLP-Mixer block on patches of 4 by 4."""

    def __init__(self) -> None:
        super().__init__()
        self.patches = nn.Conv2d(3, 48, 4, 4)
        self.norms = nn.ModuleList([nn.LayerNorm(48), nn.LayerNorm(48)])
        self.tokens = nn.Sequential(nn.Linear(144, 64), nn.GELU(), nn.Linear(64, 144))
        self.channels = nn.Sequential(nn.Linear(48, 96), nn.GELU(), nn.Linear(96, 48))
        self.head = nn.Linear(48, 10)

    def forward(self, x: Tensor) -> Tensor:
        x = self.patches(x).flatten(2).transpose(1, 2)
        x = x + self.tokens(self.norms[0](x).transpose(1, 2)).transpose(1, 2)
        x = x + self.channels(self.norms[1](x))
        return self.head(x.mean(1))


def generator() -> nn.Module:
    """The decoder of a DCGAN."""
    layers: list[nn.Module] = []
    for inputs, outputs in [(64, 32), (32, 16)]:
        layers += [nn.ConvTranspose2d(inputs, outputs, 4, 2, 1), nn.LeakyReLU(0.2)]
    return nn.Sequential(*layers, nn.ConvTranspose2d(16, 3, 4, 2, 1), nn.Tanh())


class WaveNet(nn.Module):
    """Gated causal convolutions, with dilations up to 27."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Conv1d(2, 24, 1)
        self.gates = nn.ModuleList(nn.Conv1d(24, 48, 2, dilation=3**i) for i in range(4))

    def forward(self, x: Tensor) -> Tensor:
        x = self.stem(x)
        for level, gate in enumerate(self.gates):
            signal, switch = gate(nn.functional.pad(x, (3**level, 0))).chunk(2, 1)
            x = x + signal.tanh() * switch.sigmoid()
        return x


class Denoiser(nn.Module):
    """It works on a pixel unshuffle, and has a squeeze-and-excitation block."""

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(nn.PixelUnshuffle(2), block(12, 32, 3), block(32, 32, 3))
        self.excite = nn.Sequential(nn.Conv2d(32, 8, 1), nn.ReLU(), nn.Conv2d(8, 32, 1))
        self.tail = nn.Sequential(nn.Conv2d(32, 12, 3, padding=1), nn.PixelShuffle(2))

    def forward(self, x: Tensor) -> Tensor:
        features = self.body(x)
        gate = self.excite(features.mean((2, 3), keepdim=True)).sigmoid()
        return x - self.tail(features * gate)


NETWORKS: dict[str, tuple[Callable[[], nn.Module], tuple[int, ...]]] = {
    "shufflenet": (shufflenet, (1, 3, 96, 96)),
    "keyword_spotter": (keyword_spotter, (1, 1, 49, 10)),
    "unet": (UNet, (1, 3, 48, 48)),
    "encoder": (encoder, (1, 50, 96)),
    "mixer": (Mixer, (1, 3, 48, 48)),
    "generator": (generator, (1, 64, 6, 6)),
    "wavenet": (WaveNet, (1, 2, 400)),
    "denoiser": (Denoiser, (1, 3, 64, 64)),
}


def with_statistics(model: nn.Module, example: Tensor) -> nn.Module:
    """Without real statistics in its batch norms, a deep random network gives only zeros."""
    for module in model.modules():
        if isinstance(module, nn.BatchNorm2d):
            module.momentum = 1.0
    with torch.no_grad():
        model.train()(example)
    return model.eval()


def export(name: str, folder: Path) -> None:
    build, shape = NETWORKS[name]
    torch.manual_seed(0)
    example = torch.randn(shape)
    floats = torch.export.export(with_statistics(build(), example), (example,))
    with tempfile.TemporaryDirectory() as dump:
        spec = TosaCompileSpec("TOSA-1.0+INT").dump_intermediate_artifacts_to(dump)
        quantizer = TOSAQuantizer(spec)
        quantizer.set_global(get_symmetric_quantization_config())
        observed = prepare_pt2e(floats.module(check_guards=False), quantizer)
        observed(example)
        to_edge_transform_and_lower(
            torch.export.export(convert_pt2e(observed), (example,)),
            partitioner=[TOSAPartitioner(spec)],
            compile_config=EdgeCompileConfig(_check_ir_validity=False),
        )
        [partition] = Path(dump).glob("*.tosa")
        shutil.copy(partition, folder / f"{name}.tosa")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", metavar="FOLDER", type=Path)
    parser.add_argument("names", metavar="NAME", nargs="*", default=list(NETWORKS))
    args = parser.parse_args()
    args.folder.mkdir(parents=True, exist_ok=True)
    for name in args.names:
        export(name, args.folder)
        print(name, flush=True)


if __name__ == "__main__":
    main()
