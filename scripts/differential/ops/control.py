"""Branches, loops, calls and variables, around arithmetic in which operand order matters."""

from collections.abc import Callable, Sequence

from ..builder import Builder, Instance, Value, declare, names, types
from ..elements import literal

Body = Callable[..., Sequence[Value]]


def binary(b: Builder, op: str, x: Value, y: Value) -> Value:
    return b.op(op, [x, y], x.shape, "i1" if op == "greater" else x.element)


def pair(b: Builder) -> list[Value]:
    element, shape = b.pick("i32", "f16", "f32"), b.shape()
    return [b.summable_input(element, shape) for _ in range(2)]


def with_regions(
    b: Builder, op: str, leading: list[Value], carried: list[Value], *bodies: Body
) -> list[Value]:
    """Emits an op whose regions take `carried`, and whose results are typed like it."""
    regions = []
    for body in bodies:
        with b.nested(carried) as (parameters, lines):
            yielded = body(*parameters)
            b.emit(f"tosa.yield {names(yielded)} : {types(yielded)}")
        regions.append("\n  ".join(["{", f"^bb0({declare(parameters)}):", *lines, "}"]))
    operands = leading + carried
    results = [b.tensor(value.shape, value.element) for value in carried]
    b.emit(
        f'{names(results)} = "tosa.{op}"({names(operands)}) ({", ".join(regions)})'
        f" : ({types(operands)}) -> ({types(results)})"
    )
    return results


def cond_if(b: Builder, op: str) -> Instance:
    def then(x: Value, y: Value) -> list[Value]:
        return [binary(b, "add", x, y), x]

    def otherwise(x: Value, y: Value) -> list[Value]:
        return [y, binary(b, "sub", x, y)]

    return b.finish(*with_regions(b, op, [b.any_input("i1", [])], pair(b), then, otherwise))


def while_loop(b: Builder, op: str) -> Instance:
    def condition(count: Value, x: Value, y: Value) -> list[Value]:
        return [binary(b, "greater", count, b.const("i32", 0))]

    def body(count: Value, x: Value, y: Value) -> list[Value]:
        return [binary(b, "sub", count, b.const("i32", 1)), y, binary(b, "sub", x, y)]

    count = b.input("i32", [], b.within("i32", [], 0, 6))
    return b.finish(*with_regions(b, op, [], [count, *pair(b)], condition, body))


def call(b: Builder, op: str) -> Instance:
    values = pair(b)
    with b.nested(values) as ((x, y), lines):
        b.emit(f"return {names([y, binary(b, 'sub', x, y)])} : {types(values)}")
    b.globals += [
        f"func.func private @step({declare([x, y])}) -> ({types(values)}) {{",
        *lines,
        "}",
    ]
    for _ in range(b.between(1, 3)):
        operands, values = values, [b.tensor(x.shape, x.element) for _ in values]
        signature = f"({types(operands)}) -> ({types(values)})"
        b.emit(f"{names(values)} = func.call @step({names(operands)}) : {signature}")
    return b.finish(*values)


def variable(b: Builder, op: str) -> Instance:
    """Covers variable_read and variable_write too: reads the initial value, then a written one."""
    element, shape = b.pick("i8", "f16", "f32"), [int(n) for n in b.shape(min_rank=1)]
    initial, written = b.anything(element, shape), b.anything(element, shape)
    x = b.input(element, shape, written)
    before, after = b.tensor(shape, element), b.tensor(shape, element)
    b.globals.append(f"tosa.variable @state = dense<{literal(initial, element)}> : {x.type}")
    b.emit(f"{before.name} = tosa.variable_read @state : {x.type}")
    b.emit(f"tosa.variable_write @state, {x.name} : {x.type}")
    b.emit(f"{after.name} = tosa.variable_read @state : {x.type}")
    return b.finish(before, after, expected=[initial, written])


GENERATORS = {"cond_if": cond_if, "while_loop": while_loop, "call": call, "variable": variable}
