#!/usr/bin/env python3
"""Export PyTorch models to textual TOSA MLIR.

For each NAME this writes NAME.mlir, NAME.input.npy and NAME.output.npy (the
PyTorch result for that input) to OUT_DIR, and NAME_unfolded.mlir: the same model
without the constant folding that torch-mlir runs as it exports.
Install export_requirements.txt in a virtual environment first (4 minutes, 6 GB).
"""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import timm
import torch
import torchvision
from torch_mlir import fx
from torch_mlir.passmanager import PassManager
from transformers import AutoModel, AutoModelForCausalLM, AutoTokenizer, WhisperConfig, WhisperModel

Example = tuple[torch.nn.Module, torch.Tensor]

SENTENCE = "The quick brown fox jumps over the lazy dog while the compiler folds constants."

LOWER_WITHOUT_FOLDING = """builtin.module(
  func.func(torch-fuse-quantized-ops,convert-torch-to-tosa,tosa-make-broadcastable,canonicalize,cse),
  torch-func-backend-type-conversion,
  func.func(canonicalize,torch-finalizing-backend-type-conversion),
  torch-verify-tosa-backend-contract)"""


class FirstOutput(torch.nn.Module):
    """Reduces a transformers model to one tensor in and one tensor out."""

    def __init__(self, model: torch.nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return self.model(x)[0]


def image() -> torch.Tensor:
    return torch.randn(1, 3, 224, 224, generator=torch.Generator().manual_seed(0))


def timm_model(repo: str) -> Example:
    return timm.create_model(f"hf_hub:{repo}", pretrained=True), image()


def untrained(name: str) -> Example:
    """For timing, the weights do not matter."""
    torch.manual_seed(0)
    return timm.create_model(name), image()


def shufflenet() -> Example:
    torch.manual_seed(0)
    return torchvision.models.shufflenet_v2_x0_5(), image()


def whisper_encoder() -> Example:
    """Of Whisper-tiny's size, which is the default, on 30 seconds of sound."""
    torch.manual_seed(0)
    config = WhisperConfig(attn_implementation="eager")
    return FirstOutput(WhisperModel(config).encoder), torch.randn(1, 80, 3000)


def text_model(load: Callable[..., torch.nn.Module], repo: str) -> Example:
    tokens = AutoTokenizer.from_pretrained(repo)(SENTENCE, return_tensors="pt")
    model = load(repo, attn_implementation="eager", use_cache=False)
    return FirstOutput(model), tokens.input_ids.to(torch.int32)


MODELS: dict[str, Callable[[], Example]] = {
    "resnet18": partial(timm_model, "timm/resnet18.a1_in1k"),
    "mobilenet_v2": partial(timm_model, "timm/mobilenetv2_100.ra_in1k"),
    "shufflenet": shufflenet,
    "vit_tiny": partial(untrained, "vit_tiny_patch16_224"),
    "convnext_atto": partial(untrained, "convnext_atto"),
    "whisper_encoder": whisper_encoder,
    "minilm": partial(
        text_model, AutoModel.from_pretrained, "sentence-transformers/all-MiniLM-L6-v2"
    ),
    "distilgpt2": partial(
        text_model, AutoModelForCausalLM.from_pretrained, "distilbert/distilgpt2"
    ),
}


def export(name: str, out_dir: Path) -> None:
    model, example = MODELS[name]()
    model.eval()
    # torch-mlir only finds buffers that are in the state dict.
    for layer in model.modules():
        for key, buffer in list(layer.named_buffers(recurse=False)):
            layer.register_buffer(key, buffer, persistent=True)
    with torch.no_grad():
        np.save(out_dir / f"{name}.input.npy", example.numpy())
        np.save(out_dir / f"{name}.output.npy", model(example).numpy())
        folded = fx.export_and_import(model, example, output_type="tosa")
        unfolded = fx.export_and_import(model, example, output_type="torch")
    with unfolded.context:
        PassManager.parse(LOWER_WITHOUT_FOLDING).run(unfolded.operation)
    for stem, module in ((name, folded), (f"{name}_unfolded", unfolded)):
        with (out_dir / f"{stem}.mlir").open("wb") as file:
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
