"""For each op: a model, its .tosa file by Arm's translator, and its arguments and right results."""

import re
import tempfile
from pathlib import Path

import numpy as np

from differential.builder import Instance
from differential.checks import Trial, judgement
from differential.compare import BOUNDS, Bound
from differential.elements import Array
from differential.ops import OF_THE_DRAFT, variants_by_op
from differential.variants import Variant

from .files import empty_folder, serialized

# Of this many instances of a variant, the smallest is kept.
SEEDS = 16
# Every release has the other types.
RARE_TYPES = re.compile(r"f64|i64|f16|f8|i4|ui|blocks=|layer=|shapes=")


def choose_variant(variants: list[Variant]) -> Variant:
    """The last of the common ones, since the later a variant, the more of its modes are on."""
    common = [it for it in variants if not RARE_TYPES.search(it.name)]
    in_1_0 = [it for it in common if it not in OF_THE_DRAFT]
    return (in_1_0 or common or variants[:1])[-1]


def strict_instance(variant: Variant, seed: str) -> Instance:
    return variant.instance(seed, pinned=True, strict=True)


def size(instance: Instance) -> int:
    return len(instance.text) + sum(argument.nbytes for argument in instance.arguments)


def allowed_error(result: Array, bound: Bound) -> Array:
    limits = np.finfo(result.dtype)
    finite = np.where(np.isfinite(result), np.abs(result), 0)
    magnitude = np.maximum(finite, max(bound.scale, float(limits.smallest_normal)))
    return np.asarray(bound.epsilons * limits.eps * magnitude, np.float32)


def write_op(folder: Path, variant: Variant) -> None:
    seeds = [str(seed) for seed in range(SEEDS)]
    seed = min(seeds, key=lambda seed: size(strict_instance(variant, seed)))
    instance = strict_instance(variant, seed)
    with tempfile.TemporaryDirectory() as work:
        # No judge runs the program under test.
        verdict = judgement(Trial(Path(), variant, seed, Path(work)), instance)
    if verdict is None:
        raise SystemExit(f"no tool can evaluate {variant.name}")
    judge, results = verdict

    heading = f"// LLVM {instance.release}: {variant.name}. Results: {judge}.\n"
    write_model(folder, variant.op, heading + instance.text, instance.release)
    arrays = {f"argument{index}": it for index, it in enumerate(instance.arguments)}
    for index, result in enumerate(results):
        arrays[f"result{index}"] = result
        if variant.op in BOUNDS and result.dtype == np.float32:
            arrays[f"error{index}"] = allowed_error(result, BOUNDS[variant.op])
    np.savez_compressed(folder / f"{variant.op}.npz", allow_pickle=False, **arrays)


def write_model(folder: Path, name: str, text: str, release: int) -> None:
    (folder / f"{name}.mlir").write_text(text)
    if graph := serialized(text.encode(), release):
        (folder / f"{name}.tosa").write_bytes(graph)


def release_of(text: str) -> int:
    """Each model starts with a comment such as `// LLVM 22: ...`."""
    return int(text.removeprefix("// LLVM ")[:2])


def write_all(folder: Path, inputs: Path) -> None:
    empty_folder(folder)
    for variants in variants_by_op().values():
        write_op(folder, choose_variant(variants))
    # The models in `inputs` give no value, or none but their own constants.
    for model in sorted(inputs.glob("*.mlir")):
        text = model.read_text()
        write_model(folder, model.stem, text, release_of(text))
