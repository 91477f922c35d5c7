"""Branches, loops, calls and variables, around arithmetic in which operand order matters."""

from collections.abc import Callable, Sequence

from ..builder import Builder, Instance, Value, declare, names, types
from ..elements import hold, literal
from ..variants import each

Body = Callable[..., Sequence[Value]]


def binary(b: Builder, op: str, x: Value, y: Value) -> Value:
    return b.op(op, [x, y], x.shape, "i1" if op == "greater" else x.element)


def pair(b: Builder, element: str) -> list[Value]:
    shape = b.shape()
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


def cond_if(b: Builder, op: str, element: str, condition: bool) -> Instance:
    def then(x: Value, y: Value) -> list[Value]:
        return [binary(b, "add", x, y), x]

    def otherwise(x: Value, y: Value) -> list[Value]:
        return [y, binary(b, "sub", x, y)]

    flag = b.input("i1", [], hold(condition, "i1"))
    return b.finish(*with_regions(b, op, [flag], pair(b, element), then, otherwise))


def while_loop(b: Builder, op: str, element: str, repeats: bool) -> Instance:
    def condition(count: Value, x: Value, y: Value) -> list[Value]:
        return [binary(b, "greater", count, b.const("i32", 0))]

    def body(count: Value, x: Value, y: Value) -> list[Value]:
        return [binary(b, "sub", count, b.const("i32", 1)), y, binary(b, "sub", x, y)]

    count = b.input("i32", [], hold(b.between(2, 6) if repeats else 0, "i32"))
    return b.finish(*with_regions(b, op, [], [count, *pair(b, element)], condition, body))


def call(b: Builder, op: str, element: str) -> Instance:
    values = pair(b, element)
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


def variable(b: Builder, op: str, element: str) -> Instance:
    """Covers variable_read and variable_write too: reads the initial value, then a written one."""
    shape = [int(n) for n in b.shape(min_rank=1)]
    initial, written = b.anything(element, shape), b.anything(element, shape)
    x = b.input(element, shape, written)
    before, after = b.tensor(shape, element), b.tensor(shape, element)
    b.globals.append(f"tosa.variable @state = dense<{literal(initial, element)}> : {x.type}")
    b.emit(f"{before.name} = tosa.variable_read @state : {x.type}")
    b.emit(f"tosa.variable_write @state, {x.name} : {x.type}")
    b.emit(f"{after.name} = tosa.variable_read @state : {x.type}")
    return b.finish(before, after, expected=[initial, written])


CARRIED = ("i32", "f16", "f32")

VARIANTS = [
    *each("cond_if", cond_if, element=CARRIED, condition=(False, True)),
    *each("while_loop", while_loop, element=CARRIED, repeats=(False, True)),
    *each("call", call, element=CARRIED),
    *each("variable", variable, element=("i8", "f16", "f32")),
]
