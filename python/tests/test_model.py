import math
import re

import ml_dtypes
import numpy as np
import pytest
from models import CLASSIFIER, EXAMPLES, GELU, SCALE, first, unary

import tosa_opt


def test_a_model_tells_of_itself():
    model = tosa_opt.load(unary("abs", "?x3xf16"), release=21)
    assert model.release == 21
    assert model.inputs == model.outputs == ((None, "f16", (None, 3)),)
    assert repr(model) == "<tosa_opt.Model @main(?x3xf16) -> (?x3xf16): LLVM 21, 3 ops>"
    assert tosa_opt.load(GELU).report["multiply_adds"] == 6
    with pytest.raises(AttributeError):
        model.release = 22


def test_passes_give_a_new_model():
    model = tosa_opt.load(SCALE)
    folded = model.run_passes("tosa-layerwise-constant-fold")
    assert "dense<[[5.000000e-01, 2.500000e-01]]>" in str(folded)
    assert "tosa.reciprocal" in str(model)
    assert "tosa.reciprocal" in [leftover["op"] for leftover in model.report["leftovers"]]
    assert folded.report["leftovers"] == []


def test_what_a_pass_prints_goes_to_standard_error(capsys):
    tosa_opt.load(GELU).run_passes("print-op-stats")
    assert "tosa.erf" in capsys.readouterr().err


def test_a_target_tells_when_it_changes_the_signature(capsys):
    legal = tosa_opt.load(unary("abs", "2xf64")).for_target("tosa-1.0")
    assert legal.inputs[0].element_type == "f32"
    assert "narrowed f64 to f32" in capsys.readouterr().err


def test_a_warning_points_to_the_caller():
    folder = EXAMPLES.parent / "lit" / "debug"
    models = [tosa_opt.load(folder / f"subtle_differences.{end}") for end in ("mlir", "other")]
    with pytest.warns(tosa_opt.ModelWarning, match="never ran") as caught:
        assert tosa_opt.compare(*models, [1.0, 1.0], function="swapped").equal
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda model: model.run_passes("no-such-pass"), "no-such-pass"),
        (lambda model: model.run_passes("canonicalise"), "but there is `canonicalize`"),
        (lambda model: model.for_target("tpu"), "only iree"),
        (lambda model: model.convert(300), "found 300"),
        (lambda model: model.to_bytes("json"), "only text"),
        (lambda model: model.run(), "takes 1 argument, found 0"),
        (lambda model: model.run(np.zeros(5, np.float32)), r"has the shape \[5\]"),
        (lambda model: model.run([[1.0], [1.0, 2.0]]), "cannot make an array"),
        (lambda model: tosa_opt.compare(model, model, []), "takes 1 argument"),
        (lambda model: tosa_opt.compare(model, model, function="other"), "no function @other"),
        (lambda model: model.run("text"), "real numbers"),
        (lambda model: model.run(function="other"), "no function @other"),
        (lambda model: tosa_opt.compare(model, model, tolerance=math.nan), "tolerance"),
    ],
)
def test_a_wrong_request_is_an_error(call, message):
    with pytest.raises(tosa_opt.Error, match=message):
        call(tosa_opt.load(GELU))


def test_a_run_and_its_intermediate_values():
    model = tosa_opt.load(GELU)
    products = np.array([2.0, -0.75, 1.25])
    (result,) = model.run([[[1.0, 1.0]]])
    gelu = [x / 2 * (1 + math.erf(x / math.sqrt(2))) for x in products]
    np.testing.assert_allclose(result.ravel(), gelu, rtol=1e-6)
    assert result.dtype == np.float32
    assert result.flags.writeable

    _, values = model.run([[[1.0, 1.0]]], intermediates=["%6"])
    assert {name: value.tolist() for name, value in values.items()} == {"%6": [[[*products]]]}
    assert len(model.run([[[1.0, 1.0]]], intermediates=True)[1]) == 7
    assert model.run([[[1.0, 1.0]]], intermediates=[])[1] == {}


def test_arrays_in_any_layout():
    numbers = np.arange(-6, 6, dtype=np.int32).reshape(3, 4)
    model = tosa_opt.load(unary("abs", "?x?xi32"))
    for array in numbers.T, numbers[::2, ::-1], numbers.astype(">i4"):
        np.testing.assert_array_equal(model.run(array)[0], np.abs(array))


@pytest.mark.parametrize(
    ("element_type", "dtype"),
    [
        ("bf16", ml_dtypes.bfloat16),
        ("f8E4M3FN", ml_dtypes.float8_e4m3fn),
        ("f8E5M2", ml_dtypes.float8_e5m2),
    ],
)
def test_floats_that_numpy_lacks(element_type, dtype):
    array = np.array([0.375, -2.0, 48.0]).astype(dtype)
    (result,) = tosa_opt.load(unary("identity", f"3x{element_type}")).run(array)
    assert (result.dtype, result.tobytes()) == (dtype, array.tobytes())


def test_a_run_can_stop_at_a_nan():
    with pytest.raises(tosa_opt.Error, match="NaN") as caught:
        tosa_opt.load(unary("log", "2xf32")).run([1.0, -1.0], stop_at_nan=True)
    assert caught.value.place.op == "tosa.log"


def test_a_comparison_names_the_op_in_both_models():
    good, bad = tosa_opt.load(GELU), tosa_opt.load(EXAMPLES / "gelu_converted.mlir")
    comparison = tosa_opt.compare(good, bad)
    assert not comparison.equal
    assert not comparison
    places = [(note.place.op, note.place.line) for note in comparison.error.notes]
    assert places == [("tosa.erf", 11), ("tosa.tanh", 12)]

    (ours,), (theirs,) = (model.run(*comparison.counterexample) for model in (good, bad))
    assert comparison.differences[0].largest >= np.abs(ours - theirs).max() > 0.01
    assert tosa_opt.compare(good, bad, np.zeros((1, 1, 2))).equal
    assert tosa_opt.compare(good, bad, tolerance=1).equal


def test_only_emulation_or_fast_math_drops_an_added_zero():
    model = tosa_opt.load("""
        func.func @main(%x: tensor<2xf32>) -> tensor<2xf32> {
          %zero = "tosa.const"() <{values = dense<0.0> : tensor<2xf32>}> : () -> tensor<2xf32>
          %0 = tosa.add %x, %zero : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
          return %0 : tensor<2xf32>
        }""")

    def keeps_it(**mode):
        return "tosa.add" in str(model.run_passes("canonicalize", **mode))

    assert keeps_it()
    assert not keeps_it(emulate=True)
    assert not keeps_it(fast_math=True)
    assert keeps_it(emulate=True, fast_math=True, strict_float=True)


def test_a_list_of_passes():
    model = tosa_opt.load(SCALE)
    passes = ["tosa-layerwise-constant-fold{subgraphs=false}", "cse"]
    assert str(model.run_passes(passes)) == str(model.run_passes(",".join(passes))) != str(model)
    assert str(model.run_passes([])) == str(model)


def test_a_text_without_weights():
    model = tosa_opt.load(CLASSIFIER)
    assert len(model.to_text(weights=False)) < 1000 < len(model.to_text())
    assert "tosa.matmul" in model.to_text(weights=False)
    assert "classifier.mlir" in model.to_text(locations=True)
    assert '"tosa.matmul"(' in model.to_text(generic=True)


def test_arguments_by_name():
    model = tosa_opt.load("""
        func.func @main(%a: tensor<i32>, %b: tensor<i32> {tosa.tensor_name = "bias"})
            -> tensor<i32> {
          %0 = tosa.sub %a, %b : (tensor<i32>, tensor<i32>) -> tensor<i32>
          return %0 : tensor<i32>
        }""")
    assert model.run({"bias": 1, "a": 5}) == model.run({"%arg1": 1, "%arg0": 5}) == (4,)
    assert tosa_opt.compare(model, model, {"b": 1, "a": 5}).equal
    with pytest.raises(tosa_opt.Error, match="the dictionary has no array for argument 1"):
        model.run({"a": 5, "bais": 1})


def test_how_close_two_models_are():
    x = np.array([[3, -4, 1, 0], [1, 2, -1, 5]], np.float32)
    same, size = (tosa_opt.load(unary(op, "2x4xf32")) for op in ("identity", "abs"))
    (difference,) = tosa_opt.compare(same, size, x).differences
    power = (x * x).sum()
    assert difference.cosine_similarity == pytest.approx((x * abs(x)).sum() / power)
    noise = ((x - abs(x)) ** 2).sum()
    assert difference.signal_to_noise == pytest.approx(10 * math.log10(power / noise))
    assert difference.share_out_of_tolerance == 2 / 8
    assert (difference.top_class_agrees, difference.top_class_agreement) == (False, 0.5)

    (none,) = tosa_opt.compare(same, same, x).differences
    assert (none.cosine_similarity, none.signal_to_noise) == (1, math.inf)
    assert (none.share_out_of_tolerance, none.top_class_agrees) == (0, True)


def test_stored_weights_are_rounded_as_by_numpy(capsys):
    model = tosa_opt.load(CLASSIFIER)
    wide = first(model, "tosa.matmul").inputs[1].constant
    stored = model.run_passes("tosa-store-weights{type=f16}")
    error = np.abs(wide - wide.astype(np.float16)).max()
    reported = re.search(r"the largest error is (\S+),", capsys.readouterr().err)[1]
    assert float(reported) == pytest.approx(error, rel=1e-3)
    narrow = first(stored.for_target("iree"), "tosa.cast").inputs[0].constant
    assert narrow.tobytes() == wide.astype(np.float16).tobytes()
