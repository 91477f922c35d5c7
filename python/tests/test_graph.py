"""Reading a model's ops and values."""

import ml_dtypes
import numpy as np
import pytest
from models import CLASSIFIER, DECODER, GELU, SLOW, first

import tosa_opt


def test_an_op_tells_of_itself():
    conv = first(tosa_opt.load(DECODER), "tosa.conv2d")
    assert [value.name for value in conv.operands] == ["%arg0", "%2", "%3", "%0", "%0"]
    assert conv.inputs == conv.operands[:3]
    assert conv.attributes["stride"] == [1, 1]
    assert conv.attributes["acc_type"] == "f32"
    assert "perms" not in conv.attributes
    assert (conv.place.line, conv.location) == (9, f"{DECODER}:9:8")
    assert conv.parent.attributes["sym_name"] == "main"
    assert conv.parent.parent is None


def test_a_value_has_a_type_a_producer_and_users():
    conv = first(tosa_opt.load(DECODER), "tosa.conv2d")
    (result,) = conv.results
    assert result.type == "tensor<?x16x16x2xf32>"
    assert (result.element_type, result.shape) == ("f32", (None, 16, 16, 2))
    assert result.producer == conv
    assert [user.name for user in result.users] == ["tosa.sigmoid", "tosa.mul"]
    assert conv.operands[0].producer is None
    assert len({*conv.operands}) == 4


def test_a_constant_is_a_copy_of_its_elements():
    image, weights, *_ = first(tosa_opt.load(DECODER), "tosa.conv2d").operands
    assert image.constant is None
    weights.constant[:] = 0
    assert weights.constant.dtype == np.float32
    assert weights.constant.tolist() == [[[[0.5, -1.0]]], [[[2.0, 0.25]]]]


def test_constants_in_resources():
    model = tosa_opt.load(CLASSIFIER)
    wide = first(model, "tosa.matmul").operands[1].constant
    cast = first(model.run_passes("tosa-store-weights{type=bf16}"), "tosa.cast")
    assert cast.operands[0].constant.tobytes() == wide.astype(ml_dtypes.bfloat16).tobytes()

    without_data = tosa_opt.load(model.to_text(weights=False))
    assert first(without_data, "tosa.matmul").operands[1].constant is None


@pytest.mark.parametrize("release", [19, 20, 21, 24])
def test_parameters_are_the_same_in_every_release(release):
    model = tosa_opt.load(GELU.with_name("scale.mlir")).convert(release)
    transpose = first(model, "tosa.transpose")
    assert transpose.parameters == {"perms": [1, 0]}
    assert len(transpose.inputs) == 1
    assert len(transpose.operands) == (2 if release <= 20 else 1)


def test_ops_in_regions_follow_their_parent():
    model = tosa_opt.load(SLOW)
    loop = first(model, "tosa.while_loop")
    inner = [op.name for op in model.ops() if op.parent == loop]
    assert inner == ["tosa.greater", "tosa.yield", "tosa.add", "tosa.matmul", "tosa.yield"]
    assert [result.name for result in loop.results] == ["%4#0", "%4#1"]


def test_a_location_from_the_exporter():
    model = tosa_opt.load("""
        func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
          %0 = tosa.abs %x : (tensor<2xf32>) -> tensor<2xf32> loc("head"("net.py":12:4))
          return %0 : tensor<2xf32>
        }""")
    assert first(model, "tosa.abs").location == "`head` at net.py:12:4"
