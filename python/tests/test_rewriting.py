"""Rewrites that are written in Python."""

import numpy as np
import pytest
from models import DECODER, GELU, OP_MODELS, SLOW, first, op_names, unary

import tosa_opt

RELEASES = range(17, 25)


def at(name, make):
    """A rule for the ops of one name."""
    return lambda op, build: make(op, build) if op.name == name else None


def test_one_op_for_another():
    model = tosa_opt.load(GELU)
    before = str(model)
    new = model.rewrite(at("tosa.erf", lambda op, build: build.op("tosa.tanh", op.operands)))
    assert str(new) == before.replace("tosa.erf", "tosa.tanh")
    assert first(new, "tosa.tanh").place.line == first(model, "tosa.erf").place.line
    assert str(model) == before


@pytest.mark.parametrize("release", RELEASES)
def test_one_rule_serves_every_release(release):
    def rule(op, build):
        x = build.op("tosa.transpose", op.inputs, perms=[1, 0])
        x = build.op("tosa.clamp", x, min_val=-1, max_val=2.5)
        x = build.op("tosa.mul", [x, build.constant(2, like=x)])
        x = build.op("tosa.pad", x, padding=[[0, 1], [0, 0]], pad_const=7)
        x = build.op("tosa.slice", x, start=[1, 0], size=[3, 2])
        assert x.type == "tensor<3x2xf32>"
        return build.op("tosa.reshape", x, shape=[2, 3])

    new = tosa_opt.load(unary("abs", "2x3xf32")).convert(release).rewrite(at("tosa.abs", rule))
    (result,) = tosa_opt.load(str(new), release=release).run([[0, 1, -2], [3, 4, 0.5]])
    assert result.tolist() == [[2, 5, -2], [1, 7, 7]]


# Their operands do not tell what their results hold.
NEED_A_TYPE = ("cast", "rescale", "block_scaled", "custom")
CANNOT_BE_BUILT = ("const", "const_shape", "cond_if", "while_loop", "variable_read")


@pytest.mark.parametrize("path", OP_MODELS, ids=lambda path: path.stem)
def test_every_op_can_be_built_from_what_it_tells(path):
    def rebuild(op, build):
        name = op.name.removeprefix("tosa.")
        if name == op.name or name in CANNOT_BE_BUILT or not op.results:
            return None
        needs_type = any(part in name for part in NEED_A_TYPE)
        types = [result.type for result in op.results if needs_type]
        return build.op(op.name, op.inputs, result_type=types, **op.parameters)

    def described(model):
        ops = [op for op in model.ops() if not op.name.startswith("tosa.const")]
        return [(op.name, [result.type for result in op.results]) for op in ops]

    model = tosa_opt.load(path)
    new = model.rewrite(rebuild)
    assert described(new) == described(model)
    if path.with_suffix(".npz").exists():
        assert tosa_opt.compare(model, new, tolerance=0).equal


def test_new_weights_take_the_place_of_the_old():
    def halve(op, build):
        image, weights, bias = op.inputs
        halved = build.constant(weights.constant / 2)
        return build.op(op.name, [image, halved, bias], **op.parameters)

    model = tosa_opt.load(DECODER)
    new = model.rewrite(at("tosa.conv2d", halve))
    assert first(new, "tosa.conv2d").inputs[1].constant.ravel().tolist() == [0.25, -0.5, 1, 0.125]
    assert "-1.000000e+00]]], [[[2.000000e+00" in str(model)
    assert "-1.000000e+00]]], [[[2.000000e+00" not in str(new)


def test_a_replacement_may_use_the_ops_own_result():
    def rule(op, build):
        return build.op("tosa.clamp", op.results, min_val=0, max_val=1)

    new = tosa_opt.load(unary("abs", "2xf32")).rewrite(at("tosa.abs", rule))
    assert new.run([-0.5, -3.0])[0].tolist() == [0.5, 1.0]


def test_a_bound_beyond_the_signed_integers():
    def rule(op, build):
        return build.op("tosa.clamp", op.inputs, min_val=1, max_val=2**64 - 2)

    new = tosa_opt.load(unary("identity", "2xui64")).rewrite(at("tosa.identity", rule))
    assert new.run(np.array([0, 2**64 - 1], np.uint64))[0].tolist() == [1, 2**64 - 2]


def test_an_op_on_scalars():
    def rule(op, build):
        return build.op(op.name, op.inputs, rounding_mode="DOUBLE_ROUND")

    model = tosa_opt.load("""
        func.func @main(%x: i32, %by: i32, %shift: i8) -> i32 {
          %0 = tosa.apply_scale %x, %by, %shift {rounding_mode = SINGLE_ROUND}
            : (i32, i32, i8) -> i32
          return %0 : i32
        }""")
    new = model.rewrite(at("tosa.apply_scale", rule))
    assert str(new) == str(model).replace("SINGLE", "DOUBLE")


def test_a_later_rule_may_reach_what_an_earlier_one_replaced():
    model = tosa_opt.load(GELU)
    skipped = ("tosa.erf", "tosa.add", "tosa.mul")
    new = model.rewrite(lambda op, build: op.inputs[0] if op.name in skipped else None)
    assert op_names(new) == ["const", "const", "matmul"]


def test_ops_in_a_loop_are_offered_too():
    new = tosa_opt.load(SLOW).rewrite(at("tosa.matmul", lambda op, build: op.inputs[0]))
    assert "matmul" not in op_names(new)
    assert "while_loop" in op_names(new)


def later_value(op):
    return op.results[0].users[0].results[0]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda op, build: build.op("tosa.tahn", op.operands), "but there is `tosa.tanh`"),
        (lambda op, build: build.op("tosa.add", op.operands), "takes 2 inputs, found 1"),
        (lambda op, build: build.op("tosa.transpose", op.operands, perm=[0]), "there is `perms`"),
        (lambda op, build: build.op("tosa.transpose", op.operands, perms=[0, 0, 0]), "invalid"),
        (lambda op, build: build.op("tosa.transpose", op.operands, perms="x"), "list of integers"),
        (lambda op, build: build.op("tosa.transpose", op.operands), "perms"),
        (lambda op, build: build.op("tosa.reshape", op.operands, shape=[5]), "invalid"),
        (lambda op, build: build.op("tosa.reshape", op.operands, shape=[3]), "is a tensor<3xf32>"),
        (lambda op, build: build.op("tosa.reduce_sum", op.operands, axis=2**70), "integer"),
        (lambda op, build: build.op("tosa.cast", op.operands), "result type"),
        (lambda op, build: build.op("tosa.cast", op.operands, result_type="f33"), "not a type"),
        (lambda op, build: build.op("tosa.while_loop", op.operands), "no regions"),
        (lambda op, build: build.constant([300], "i8"), "cannot make"),
        (lambda op, build: build.constant([1], "tensor<1xi8>"), "element type"),
        (lambda op, build: [], "has 1 result, but the rewrite gives 0"),
        (lambda op, build: later_value(op), "not defined where this op stands"),
        (lambda op, build: first(tosa_opt.load(GELU), "tosa.erf").operands, "another model"),
    ],
)
def test_an_invalid_rewrite_is_an_error_at_the_op(make, message):
    with pytest.raises(tosa_opt.Error, match=message) as caught:
        tosa_opt.load(GELU).rewrite(at("tosa.erf", make))
    assert (caught.value.place.op, caught.value.place.line) == ("tosa.erf", 11)


def test_a_rule_may_go_on_after_a_refusal():
    def rule(op, build):
        build.op("tosa.abs", op.operands)
        with pytest.raises(tosa_opt.Error):
            build.op("tosa.reshape", op.operands, shape=[5])

    model = tosa_opt.load(GELU)
    assert str(model.rewrite(at("tosa.erf", rule))) == str(model)


def test_an_exception_leaves_the_model_whole():
    def rule(op, build):
        if op.name == "tosa.add":
            raise KeyError("mine")
        return op.inputs[0] if op.name == "tosa.erf" else None

    model = tosa_opt.load(GELU)
    before = str(model)
    with pytest.raises(KeyError, match="mine"):
        model.rewrite(rule)
    assert str(model) == before


def test_only_values_can_be_operands_and_replacements():
    model = tosa_opt.load(GELU)
    with pytest.raises(TypeError, match="use its results"):
        model.rewrite(at("tosa.erf", lambda op, build: op))
    with pytest.raises(TypeError, match=r"build\.constant"):
        model.rewrite(at("tosa.erf", lambda op, build: build.op("tosa.abs", [np.ones(3)])))


def test_a_builder_ends_with_its_rewrite():
    builders = []
    tosa_opt.load(GELU).rewrite(lambda op, build: builders.append(build))
    with pytest.raises(tosa_opt.Error, match="is over"):
        builders[0].constant(1.0)


def test_an_empty_list_erases_an_op_without_results():
    model = tosa_opt.load(GELU)
    assert model.rewrite(lambda op, build: [] if op.name == "func.func" else None).ops() == ()
