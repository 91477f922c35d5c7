"""Graphs on which a careless pass takes quadratic time. Each has its full size at scale 10."""

from collections.abc import Callable

import numpy as np

from make_workloads import Lines, const, dense_hex, function, tensor

VECTOR = tensor((4,), "f32")


def binary(name: str, op: str, left: str, right: str, ty: str = VECTOR) -> str:
    return f"  %{name} = tosa.{op} %{left}, %{right} : ({ty}, {ty}) -> {ty}"


def fold_chain(scale: int) -> Lines:
    """Each fold waits for the one before it."""
    count = 10_000 * scale
    body = [const("x0", "dense<[1.0, 2.0, 3.0, 4.0]>", VECTOR), const("one", "dense<1.0>", VECTOR)]
    body += [binary(f"x{i + 1}", "add", f"x{i}", "one") for i in range(count)]
    return function("main", body, [(f"x{count}", VECTOR)])


def many_users(scale: int) -> Lines:
    """One constant. Half of its users have no other operand, so folding must weigh them all."""
    count = 5_000 * scale
    body = [const("c", "dense<[1.0, 2.0, 3.0, 4.0]>", VECTOR)]
    for i in range(count):
        body.append(f"  %r{i} = tosa.reciprocal %c : ({VECTOR}) -> {VECTOR}")
        body.append(binary(f"y{i}", "add", f"x{i}", "c"))
        body.append(binary(f"x{i + 1}", "sub", f"y{i}", f"r{i}"))
    return function("main", body, [(f"x{count}", VECTOR)], args=f"%x0: {VECTOR}")


def shared_prefix(scale: int) -> Lines:
    """Constants that differ only in their last element, so a hash of their start tells nothing."""
    count, values = 10_000 * scale, np.arange(128, dtype=np.float32)
    ty, body = tensor(values.shape, "f32"), []
    for i in range(count):
        values[-1] = i
        body.append(const(f"c{i}", dense_hex(values), ty))
        body.append(binary(f"x{i + 1}", "add", f"x{i}", f"c{i}", ty))
    return function("main", body, [(f"x{count}", ty)], args=f"%x0: {ty}")


def wide_concat(scale: int) -> Lines:
    """The operands fold one at a time, and each fold wakes the concat."""
    count, body = 1_000 * scale, []
    for i in range(count):
        body.append(const(f"c{i}", f"dense<[{i}.5, 2.0, 3.0, 4.0]>", VECTOR))
        body.append(f"  %r{i} = tosa.reciprocal %c{i} : ({VECTOR}) -> {VECTOR}")
    operands, types = ", ".join(f"%r{i}" for i in range(count)), ", ".join([VECTOR] * count)
    ty = tensor((4 * count,), "f32")
    body.append(f"  %all = tosa.concat {operands} {{axis = 0 : i32}} : ({types}) -> {ty}")
    return function("main", body, [("all", ty)])


def many_functions(scale: int) -> Lines:
    """Private functions, each called once from the public one."""
    count, calls = 1_000 * scale, []
    for i in range(count):
        body = [const("c", f"dense<{i}.5>", VECTOR), binary("y", "add", "x", "c")]
        for line in function(f"f{i}", body, [("y", VECTOR)], args=f"%x: {VECTOR}"):
            yield line.replace("func.func", "func.func private")
        calls.append(f"  %x{i + 1} = func.call @f{i}(%x{i}) : ({VECTOR}) -> {VECTOR}")
    yield from function("main", calls, [(f"x{count}", VECTOR)], args=f"%x0: {VECTOR}")


def nested_calls(scale: int) -> Lines:
    """Each function only hands on what the next returns, and the outermost call has many users."""
    count, signature = 2_000 * scale, f"({VECTOR}) -> {VECTOR}"
    for i in range(count):
        op = f"func.call @f{i - 1}(%x)" if i > 0 else "tosa.tanh %x"
        body = [f"  %y = {op} : {signature}"]
        for line in function(f"f{i}", body, [("y", VECTOR)], args=f"%x: {VECTOR}"):
            yield line.replace("func.func", "func.func private")
    body = [f"  %y = func.call @f{count - 1}(%x0) : {signature}"]
    body += [binary(f"x{i + 1}", "add", f"x{i}", "y") for i in range(count)]
    yield from function("main", body, [(f"x{count}", VECTOR)], args=f"%x0: {VECTOR}")


def branch_chain(scale: int) -> Lines:
    """Groups that fold only as a whole, each of which waits for a `cond_if` on the one before.
    All of them read one weight."""
    count, truth = 1_000 * scale, tensor((), "i1")
    body = [const("x0", "dense<[1.0, 2.0, 3.0, 4.0]>", VECTOR), const("yes", "dense<true>", truth)]
    body.append(const("w", "dense<[0.5, 0.25, 0.5, 0.25]>", VECTOR))
    branch = f"{{ ^bb0(%a: {VECTOR}): tosa.yield %a : {VECTOR} }}"
    for i in range(count):
        body += [
            f"  %c{i} = tosa.exp %x{i} : ({VECTOR}) -> {VECTOR}",
            binary(f"s{i}", "add", f"x{i}", "w"),
            binary(f"y{i}", "minimum", f"c{i}", f"s{i}"),
            f'  %x{i + 1} = "tosa.cond_if"(%yes, %y{i}) ({branch}, {branch})'
            f" : ({truth}, {VECTOR}) -> {VECTOR}",
        ]
    return function("main", body, [(f"x{count}", VECTOR)])


def wide_signature(scale: int) -> Lines:
    """Each argument gives one result."""
    indices = range(2_000 * scale)
    body = [f"  %y{i} = tosa.tanh %x{i} : ({VECTOR}) -> {VECTOR}" for i in indices]
    arguments = ", ".join(f"%x{i}: {VECTOR}" for i in indices)
    return function("main", body, [(f"y{i}", VECTOR) for i in indices], args=arguments)


def many_variables(scale: int) -> Lines:
    """Each is read, and gets the value of the one before."""
    count = 2_000 * scale
    yield from (f"tosa.variable @v{i} = dense<0.5> : {VECTOR}" for i in range(count))
    body = []
    for i in range(count):
        body.append(f"  %x{i + 1} = tosa.variable_read @v{i} : {VECTOR}")
        body.append(f"  tosa.variable_write @v{i}, %x{i} : {VECTOR}")
    yield from function("main", body, [(f"x{count}", VECTOR)], args=f"%x0: {VECTOR}")


SHAPES: dict[str, Callable[[int], Lines]] = {
    "fold-chain": fold_chain,
    "many-users": many_users,
    "shared-prefix": shared_prefix,
    "wide-concat": wide_concat,
    "many-functions": many_functions,
    "nested-calls": nested_calls,
    "branch-chain": branch_chain,
    "wide-signature": wide_signature,
    "many-variables": many_variables,
}
