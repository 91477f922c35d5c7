"""Everything calls a value what `str(model)` calls it."""

import pickle
import re

import pytest
from models import GELU, OP_MODELS, SCALE, first, op_names

import tosa_opt

FOLD = "tosa-layerwise-constant-fold"


def printed_name(model, op):
    return re.search(rf"(%\S+) = {op} ", str(model))[1]


@pytest.mark.parametrize("keep_names", [False, True])
@pytest.mark.parametrize("passes", ["", "canonicalize", "tosa-optimize{reassociate}"])
def test_one_name_serves_all_that_takes_or_shows_one(passes, keep_names, capsys):
    model = tosa_opt.load(GELU, keep_names=keep_names).run_passes(passes)
    name = printed_name(model, "tosa.erf")
    erf = first(model, "tosa.erf")
    assert erf.results[0].name == name

    cut = model.run_passes(f"tosa-extract{{from={erf.operands[0].name} to={name}}}")
    assert op_names(cut) == ["erf"]
    _, values = model.run([[[1.0, 1.0]]], intermediates=True)
    assert cut.run(values)[0].tolist() == values[name].tolist()

    model.run_passes("view-op-graph")
    assert f"{name} = tosa.erf" in capsys.readouterr().err


def test_a_word_of_the_file_still_names_its_value():
    assert op_names(tosa_opt.load(SCALE).run_passes("tosa-extract{from=%c to=%r}")) == [
        "reciprocal"
    ]


def test_a_message_gives_the_printed_name_beside_the_line_of_the_file():
    model = tosa_opt.load(GELU).rewrite(
        lambda op, build: build.op("tosa.log", op.operands) if op.name == "tosa.erf" else None
    )
    with pytest.raises(tosa_opt.Error) as caught:
        model.run([[[1.0, 1.0]]], stop_at_nan=True)
    assert caught.value.place.line == 11
    assert caught.value.notes[-1].message.endswith(printed_name(model, "tosa.log"))


def test_a_replacement_inherits_a_kept_name():
    folded = tosa_opt.load(SCALE, keep_names=True).run_passes(FOLD)
    names = [value.name for op in folded.ops() for value in op.results]
    assert names == ["%shift", "%t", "%y"]
    assert str(pickle.loads(pickle.dumps(folded))) == str(folded)

    twice = folded.rewrite(
        lambda op, build: (
            build.op("tosa.abs", build.op("tosa.exp", op.inputs[0]))
            if op.name == "tosa.mul"
            else None
        )
    )
    assert (printed_name(twice, "tosa.exp"), printed_name(twice, "tosa.abs")) == ("%0", "%y")


@pytest.mark.parametrize("path", OP_MODELS, ids=lambda path: path.stem)
def test_kept_names_change_nothing_else(path):
    plain, kept = (tosa_opt.load(path, keep_names=it) for it in (False, True))
    plain, kept = (model.run_passes("inline,tosa-optimize") for model in (plain, kept))
    assert str(tosa_opt.load(str(kept), release=kept.release)) == str(plain)
