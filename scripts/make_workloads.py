#!/usr/bin/env python3
"""Write the benchmark inputs: make_workloads.py OUT_DIR [--scale N] [--seed N].

All are LLVM 22 syntax. On each one `mlir-opt --tosa-layerwise-constant-fold
--canonicalize` folds everything that can be folded, so both tools do the same
work and their times can be compared. Needs numpy.
"""

import argparse
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Lines = Iterator[str]


def tensor(shape: tuple[int, ...], element: str) -> str:
    return "tensor<" + "".join(f"{n}x" for n in shape) + element + ">"


def const(name: str, literal: str, ty: str) -> str:
    return f'  %{name} = "tosa.const"() <{{values = {literal} : {ty}}}> : () -> {ty}'


def dense_hex(values: NDArray[np.generic]) -> str:
    return f'dense<"0x{values.tobytes().hex().upper()}">'


def function(name: str, body: list[str], results: list[tuple[str, str]], args: str = "") -> Lines:
    types = ", ".join(ty for _, ty in results)
    yield f"func.func @{name}({args}) -> ({types}) {{"
    yield from body
    yield "  return " + ", ".join(f"%{value}" for value, _ in results) + f" : {types}"
    yield "}"


def reciprocal(rng: np.random.Generator, scale: int, element: str) -> Lines:
    dtype = {"f32": np.float32, "f16": np.float16}[element]
    shape = (1024, 1024)
    ty = tensor(shape, element)
    body, results = [], []
    for i in range(8 * scale):
        body.append(const(f"c{i}", dense_hex(rng.standard_normal(shape).astype(dtype)), ty))
        body.append(f"  %r{i} = tosa.reciprocal %c{i} : ({ty}) -> {ty}")
        results.append((f"r{i}", ty))
    yield from function("main", body, results)


def transpose(rng: np.random.Generator, scale: int) -> Lines:
    layouts = [((512, 256, 3, 3), (0, 2, 3, 1)), ((768, 1536), (1, 0))]
    body, results = [], []
    for i in range(8 * scale):
        shape, perms = layouts[i % len(layouts)]
        source, target = tensor(shape, "f32"), tensor(tuple(shape[p] for p in perms), "f32")
        attrs = f"{{perms = array<i32: {', '.join(map(str, perms))}>}}"
        body.append(const(f"c{i}", dense_hex(rng.standard_normal(shape, np.float32)), source))
        body.append(f"  %t{i} = tosa.transpose %c{i} {attrs} : ({source}) -> {target}")
        results.append((f"t{i}", target))
    yield from function("main", body, results)


def decimal(rng: np.random.Generator, scale: int) -> Lines:
    """Constants small enough that mlir-opt reads and prints them as decimal lists."""
    ty = tensor((96,), "f32")
    for f in range(50 * scale):
        body, results = [], []
        for i in range(100):
            numbers = ", ".join(f"{x:.8e}" for x in rng.standard_normal(96, np.float32))
            body.append(const(f"c{i}", f"dense<[{numbers}]>", ty))
            body.append(f"  %r{i} = tosa.reciprocal %c{i} : ({ty}) -> {ty}")
            results.append((f"r{i}", ty))
        yield from function(f"f{f}", body, results)


def many_ops(rng: np.random.Generator, scale: int) -> Lines:
    """One long function: splat arithmetic to fold, between ops that must stay."""
    ty = tensor((1, 16, 16, 8), "f32")
    body, last = [], "arg0"
    for i in range(15_000 * scale):
        a, b = rng.uniform(1, 2, 2)
        body += [
            const(f"a{i}", f"dense<{a:.6e}>", ty),
            const(f"b{i}", f"dense<{b:.6e}>", ty),
            f"  %s{i} = tosa.add %a{i}, %b{i} : ({ty}, {ty}) -> {ty}",
            f"  %r{i} = tosa.reciprocal %s{i} : ({ty}) -> {ty}",
            f"  %n{i} = tosa.cast %{last} : ({ty}) -> {ty}",
            f"  %x{i} = tosa.sub %n{i}, %r{i} : ({ty}, {ty}) -> {ty}",
            f"  %y{i} = tosa.tanh %x{i} : ({ty}) -> {ty}",
        ]
        last = f"y{i}"
    yield from function("main", body, [(last, ty)], args=f"%arg0: {ty}")


def tiny() -> Lines:
    """The size of a lit test: measures start-up."""
    ty = tensor((2,), "f32")
    body = [const("c", "dense<[4.0, -0.5]>", ty), f"  %r = tosa.reciprocal %c : ({ty}) -> {ty}"]
    yield from function("main", body, [("r", ty)])


WORKLOADS: dict[str, Callable[[np.random.Generator, int], Lines]] = {
    "tiny": lambda rng, scale: tiny(),
    "reciprocal-f32": partial(reciprocal, element="f32"),
    "reciprocal-f16": partial(reciprocal, element="f16"),
    "transpose": transpose,
    "decimal": decimal,
    "many-ops": many_ops,
}


def write(path: Path, lines: Lines) -> None:
    """Gives the file its name only once it is whole, so that it is safe to reuse."""
    path.parent.mkdir(parents=True, exist_ok=True)
    unfinished = path.with_suffix(".part")
    with unfinished.open("w") as file:
        file.writelines(line + "\n" for line in lines)
    unfinished.replace(path)


def write_all(folder: Path, scale: int, seed: int = 0) -> None:
    rng = np.random.default_rng(seed)
    for name, workload in WORKLOADS.items():
        write(folder / f"{name}.mlir", workload(rng, scale))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--scale", type=int, default=1)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    write_all(args.out, args.scale, args.seed)


if __name__ == "__main__":
    main()
