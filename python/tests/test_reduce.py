"""Shrinking a model, with a function as the test."""

import pytest
from models import DECODER, GELU, OP_MODELS, SLOW, op_names

import tosa_opt


def erf_feeds_add_beside_matmul(model):
    erfs = [op for op in model.ops() if op.name == "tosa.erf"]
    users = [user.name for erf in erfs for user in erf.results[0].users]
    return "tosa.add" in users and "matmul" in op_names(model)


def test_only_what_the_test_needs_is_left():
    small = tosa_opt.load(GELU).reduce(erf_feeds_add_beside_matmul)
    assert sorted(op_names(small)) == ["add", "const", "erf", "matmul"]
    assert {port.shape for port in small.inputs} == {(1, 1, 1)}


def test_a_weight_that_must_stay_becomes_a_splat():
    def fails(model):
        convolutions = [op for op in model.ops() if op.name == "tosa.conv2d"]
        weights = [op.inputs[1].constant for op in convolutions]
        return any(it is not None and it.size >= 4 for it in weights)

    assert "dense<5.000000e-01> : tensor<2x1x1x2xf32>" in str(tosa_opt.load(DECODER).reduce(fails))


def test_ops_inside_a_loop_go_too():
    small = tosa_opt.load(SLOW).reduce(lambda model: "greater" in op_names(model))
    assert not {"matmul", "add"} & {*op_names(small)}


@pytest.mark.parametrize("path", OP_MODELS, ids=lambda path: path.stem)
def test_every_candidate_is_valid(path):
    model = tosa_opt.load(path)
    culprit = op_names(model)[-1]

    def fails(candidate):
        return culprit in op_names(tosa_opt.load(str(candidate), release=model.release))

    small = model.reduce(fails)
    assert culprit in op_names(small)
    assert len(small.ops()) <= len(model.ops())


def test_it_refuses_a_model_that_passes():
    with pytest.raises(tosa_opt.Error, match="nothing to reduce"):
        tosa_opt.load(GELU).reduce(lambda model: False)


def test_an_interruption_leaves_the_best_so_far(tmp_path):
    failing = []

    def fails(model):
        if len(failing) == 3:
            raise KeyboardInterrupt
        if erf_feeds_add_beside_matmul(model):
            failing.append(str(model))
            return True
        return False

    with pytest.raises(KeyboardInterrupt):
        tosa_opt.load(GELU).reduce(fails, output=tmp_path / "small.mlir")
    assert (tmp_path / "small.mlir").read_text() == failing[-1] != failing[0]


def test_the_output_takes_a_format(tmp_path):
    output = tmp_path / "best.txt"
    small = tosa_opt.load(GELU).reduce(erf_feeds_add_beside_matmul, output=output, format="text")
    assert output.read_text() == str(small)


def test_the_output_stays_put_if_the_test_changes_directory(tmp_path, monkeypatch):
    model = tosa_opt.load(GELU)
    (tmp_path / "scratch").mkdir()
    monkeypatch.chdir(tmp_path)

    def fails(candidate):
        monkeypatch.chdir(tmp_path / "scratch")
        return "erf" in op_names(candidate)

    small = model.reduce(fails, output="best.mlir")
    assert (tmp_path / "best.mlir").read_text() == str(small)
