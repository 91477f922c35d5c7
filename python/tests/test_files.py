import copy
import io
import pickle

import pytest
from models import GELU, SCALE, unary

import tosa_opt


@pytest.mark.parametrize(
    ("extension", "start"), [("mlir", b"module"), ("mlirbc", b"ML\xefR"), ("tosa", b"TOSA")]
)
def test_the_extension_chooses_the_format(tmp_path, extension, start):
    model = tosa_opt.load(GELU)
    path = tmp_path / f"model.{extension}"
    model.save(path)
    assert start in path.read_bytes()[:8]
    for source in path, str(path), path.read_bytes(), bytearray(path.read_bytes()):
        assert tosa_opt.compare(model, tosa_opt.load(source), tolerance=0).equal


def test_another_extension_needs_a_format(tmp_path):
    model = tosa_opt.load(GELU)
    with pytest.raises(tosa_opt.Error, match="format="):
        model.save(tmp_path / "model.bin")
    model.save(tmp_path / "model.bin", format="tosa")
    assert (tmp_path / "model.bin").read_bytes() == model.to_bytes("tosa")


def test_a_failed_save_keeps_the_old_file(tmp_path):
    path = tmp_path / "model.tosa"
    path.write_text("old")
    with pytest.raises(tosa_opt.Error, match="f64"):
        tosa_opt.load(unary("abs", "2xf64")).save(path)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_model_survives_its_file(tmp_path):
    path = tmp_path / "model.mlirbc"
    weights = f'dense<"0x{bytes(range(256)).hex() * 1024}"> : tensor<262144xi8>'
    text = f'%0 = "tosa.const"() <{{values = {weights}}}> : () -> tensor<262144xi8>\n'
    tosa_opt.load(text).save(path)
    model = tosa_opt.load(path)
    path.write_bytes(b"")
    assert weights.upper()[10:-22] in str(model)


def test_a_module_object_gives_its_bytecode():
    model = tosa_opt.load(GELU)

    class Operation:
        def write_bytecode(self, file: io.BytesIO):
            file.write(model.to_bytes())

    class Module:
        operation = Operation()

    assert str(tosa_opt.load(Module())) == str(model)
    with pytest.raises(TypeError, match="found int"):
        tosa_opt.load(3)


def test_a_module_of_iree():
    from iree.compiler import ir

    with ir.Context():
        module = ir.Module.parse(unary("tanh", "2xf32"))
        assert tosa_opt.load(module).report["ops"]["tosa.tanh"] == 1


def test_an_error_has_its_message_and_place(tmp_path):
    path = tmp_path / "bad.mlir"
    path.write_text(unary("abs", "2xf32").replace("abs %x", "abs %y"))
    with pytest.raises(tosa_opt.Error) as caught:
        tosa_opt.load(path)
    for error in caught.value, pickle.loads(pickle.dumps(caught.value)):
        assert error.message == "the value `%y` is not defined"
        assert str(error.place) == f"{path}:3:17"
        assert str(error).startswith(f"{error.place}: error: {error.message}\n")


def test_an_error_has_a_kind_and_advises_in_pythons_words():
    text = unary("abs", "2xf32")
    two_functions = tosa_opt.load(text.replace("@main", "@a") + text.replace("@main", "@b"))
    with pytest.raises(tosa_opt.Error) as caught:
        two_functions.run([1.0, 2.0])
    for error in caught.value, pickle.loads(pickle.dumps(caught.value)):
        assert (error.kind, error.remedy) == ("request", "function=NAME")
        assert "function=NAME" in str(error)
        assert "--" not in str(error)


def test_a_file_that_is_missing_or_cannot_be_written(tmp_path):
    with pytest.raises(tosa_opt.Error, match=r"cannot read .*none\.mlir") as caught:
        tosa_opt.load(tmp_path / "none.mlir")
    assert caught.value.place is None
    with pytest.raises(tosa_opt.Error, match="cannot write"):
        tosa_opt.load(GELU).save(tmp_path / "none" / "model.mlir")


def test_copies_and_pickles():
    model = tosa_opt.load(SCALE).convert(19)
    assert copy.deepcopy(model) is model
    again = pickle.loads(pickle.dumps(model))
    assert (again.release, str(again)) == (19, str(model))


def test_a_large_file_is_read_whole_and_may_then_be_overwritten(tmp_path):
    path = tmp_path / "large.mlir"
    path.write_text(f'// {"-" * (3 << 20)}\n"a.b"() : () -> ()')
    model = tosa_opt.load(path)
    path.write_text("")
    assert '"a.b"' in str(model)
