#!/usr/bin/env python3
"""Check that PROGRAM keeps all of an unusual bytecode or .tosa file, or refuses it.

Other tools write the files: mlir-opt 22, IREE's iree-opt, and flatc with Arm's schema.
"""

import json
import re
import struct
import sys
from importlib.resources import files
from pathlib import Path
from typing import Any

import numpy as np

import consumers
import named_checks
from named_checks import output, refusal, require

TOOLS = Path(sys.executable).parent
MLIR_OPT = ["mlir-opt-22", "--allow-unregistered-dialect"]
ARGUMENT = np.array([-1, 2, -3, 4], np.float32)
WEIGHT = list(struct.pack("<4f", 1, 2, 3, 4))

Table = dict[str, Any]


def through_bytecode(program: Path, text: str) -> bytes:
    return output(program, given=output(*MLIR_OPT, "--emit-bytecode", given=text.encode()))


def distinct_attributes_stay_apart(program: Path, _work: Path) -> None:
    text = """
      #domain = #llvm.alias_scope_domain<id = distinct[0]<>>
      "t.x"() {a = #llvm.alias_scope<id = distinct[1]<>, domain = #domain>,
               b = #llvm.alias_scope<id = distinct[2]<>, domain = #domain>} : () -> ()"""
    printed = output(*MLIR_OPT, given=through_bytecode(program, text))
    require(printed.count(b"#llvm.alias_scope<") == 2, "two scopes have become one")


def equal_sparse_indices_are_read(program: Path, _work: Path) -> None:
    attribute = "sparse<[[1, 1], [1, 1]], [3, 4]> : tensor<2x2xi8>"
    printed = through_bytecode(program, f'"t.x"() {{a = {attribute}}} : () -> ()')
    require(attribute.encode() in printed, f"it prints {printed!r}")


def a_resource_in_a_type_reaches_mlir_opt(program: Path, _work: Path) -> None:
    text = b"""
      "t.x"() {a = memref<1xf32, {x = dense_resource<r> : tensor<1xi32>}>} : () -> ()
      {-# dialect_resources: { builtin: { r: "0x0400000001000000" } } #-}"""
    printed = output(*MLIR_OPT, given=output(program, "--emit-bytecode", given=text))
    require(printed == output(*MLIR_OPT, given=text), f"it prints {printed!r}")


def the_properties_of_llvm_24_are_kept(program: Path, _work: Path) -> None:
    text = b"""func.func @f(%a: f32, %i: i8, %m: memref<4xf32>, %x: index) {
      %0 = arith.addf %a, %a : f32
      %1 = arith.subf %a, %a downward : f32
      %2 = arith.mulf %a, %a upward fastmath<nnan> : f32
      %3 = arith.divf %a, %a toward_zero : f32
      %4 = math.fma %a, %a, %a upward : f32
      %5 = arith.extui %i nneg : i8 to i32
      %6 = arith.uitofp %i : i8 to f32
      %7 = arith.index_castui %i nneg : i8 to index
      %8 = memref.load %m[%x] : memref<4xf32>
      %9 = memref.load %m[%x] alignment(4) invariant(true) : memref<4xf32>
      %10 = affine.load %m[0] {alignment = 4} : memref<4xf32>
      return
    }"""
    tool = TOOLS / "iree-opt"
    theirs = output(tool, "--emit-bytecode", given=text)
    for flags in [[], ["--emit-bytecode"]]:
        printed = output(tool, given=output(program, *flags, given=theirs))
        require(printed == output(tool, given=text), f"it prints {printed!r}")


def operator(name: str, inputs: list[str], outputs: list[str]) -> Table:
    kind = name.title().replace("_", "") + "Attribute"
    fields = {"attribute_type": kind, "attribute": {}, "inputs": inputs, "outputs": outputs}
    return {"op": name, **fields}


def block(name: str, operators: list[Table], **special: Table) -> Table:
    """From `x` to `y`. Each tensor is four floats, with the fields that `special` gives it."""
    names = {name for op in operators for name in op["inputs"] + op["outputs"]} | set(special)
    tensors = [
        {"name": name, "shape": [4], "type": "FP32", **special.get(name, {})}
        for name in sorted(names)
    ]
    ends = {"inputs": ["x"], "outputs": ["y"]}
    return {"name": name, "operators": operators, "tensors": tensors, "shapes": [], **ends}


def flatbuffer(work: Path, **regions: list[Table]) -> Path:
    graph = {
        "version": {"_major": 1, "_minor": 0, "_patch": 0, "_draft": False},
        "regions": [{"name": name, "blocks": blocks} for name, blocks in regions.items()],
    }
    description = work / "model.json"
    description.write_text(json.dumps(graph))
    schema = str(files("tosa_tools") / "bin" / "tosa.fbs")
    output(TOOLS / "flatc", "-b", "-o", work, schema, description)
    return description.with_suffix(".tosa")


def rewritten(program: Path, model: Path, expected: list[int]) -> str:
    """The text of `model` once it is written again, and has run in the reference model."""
    again = model.with_name("again.tosa")
    output(program, model, "--emit-tosa", "-o", again)
    found = consumers.run_reference(again, ARGUMENT)
    require(np.array_equal(found, expected), f"it gives {found} in place of {expected}")
    return output(program, again).decode()


def require_refusal(program: Path, model: Path, why: str) -> None:
    message = refusal(program, model)
    require(why in message and ": byte " in message, f"it says {message}")


ABS = [operator("ABS", ["x"], ["y"])]
EXP = [operator("EXP", ["x"], ["y"])]
ADD = [operator("ADD", ["x", "w"], ["y"])]
CONST = [operator("CONST", [], ["w"])]
VARIABLE = {"variable": True, "variable_name": "w", "data": WEIGHT}


def a_constant_may_have_two_operators(program: Path, work: Path) -> None:
    model = flatbuffer(work, main=[block("main", CONST + CONST + ADD, w={"data": WEIGHT})])
    text = rewritten(program, model, [0, 4, 0, 8])
    require(text.count("tosa.const") == 1, text)


def unused_blocks_are_kept(program: Path, work: Path) -> None:
    main = [block("init", EXP), block("main", ABS)]
    model = flatbuffer(work, main=main, second=[block("second", EXP)])
    text = rewritten(program, model, [1, 2, 3, 4])
    found = re.findall(r"@\w+|tosa.abs|tosa.exp", text)
    require(found == ["@main", "tosa.abs", "@init", "tosa.exp", "@second", "tosa.exp"], text)


def unused_data_is_kept(program: Path, work: Path) -> None:
    model = flatbuffer(work, main=[block("main", ABS, w={"data": WEIGHT})])
    require(b"4.000000e+00]" in output(program, model), "the data is gone")


def a_variable_as_output_keeps_its_name(program: Path, work: Path) -> None:
    steps = [operator("ABS", ["y"], ["z"]), operator("IDENTITY", ["z"], ["w"])]
    main = block("main", ADD + steps, w=VARIABLE) | {"outputs": ["w"]}
    text = rewritten(program, flatbuffer(work, main=[main]), [0, 4, 0, 8])
    require('tosa.tensor_name = "w"' in text, text)


def data_without_a_place_is_refused(program: Path, work: Path) -> None:
    other_start = VARIABLE | {"data": WEIGHT[::-1]}
    for why, blocks in [
        ("is an input", [block("main", ABS, x={"data": WEIGHT})]),
        ("is computed", [block("main", ABS, y={"data": WEIGHT})]),
        ("too many", [block("main", CONST + ADD, w={"shape": [1], "data": WEIGHT})]),
        ("two initial", [block("main", ADD, w=VARIABLE), block("b", ADD, w=other_start)]),
        ("two blocks", [block("main", ABS), block("main", EXP)]),
    ]:
        require_refusal(program, flatbuffer(work, main=blocks), why)


def repeated_data_is_read_once(program: Path, work: Path) -> None:
    weight = {"shape": [1], "data": WEIGHT[:4] * 3 + [0] * 4}
    model = flatbuffer(work, main=[block("main", CONST + ADD, w=weight)])
    require(b"dense<1.000000e+00> : tensor<1xf32>" in output(program, model), "it has other data")


def the_attributes_of_another_op_are_refused(program: Path, work: Path) -> None:
    foreign = {"attribute_type": "ConcatAttribute", "attribute": {"axis": 2}}
    maximum = operator("MAXIMUM", ["x", "x"], ["y"]) | foreign
    require_refusal(program, flatbuffer(work, main=[block("main", [maximum])]), "tosa.concat")


CHECKS: list[named_checks.Check] = [
    distinct_attributes_stay_apart,
    equal_sparse_indices_are_read,
    a_resource_in_a_type_reaches_mlir_opt,
    the_properties_of_llvm_24_are_kept,
    a_constant_may_have_two_operators,
    unused_blocks_are_kept,
    unused_data_is_kept,
    a_variable_as_output_keeps_its_name,
    data_without_a_place_is_refused,
    repeated_data_is_read_once,
    the_attributes_of_another_op_are_refused,
]

if __name__ == "__main__":
    sys.exit(named_checks.main(__doc__, CHECKS))
