"""The package as a guest in a process: stacks, threads, signals, memory and scripts."""

import importlib.metadata
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from models import SCALE

import tosa_opt

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it uses fork, signals and /proc")


def output_of(script):
    """In a process of its own, so that an abort or a hang fails only one test."""
    prelude = "import os, signal, threading, numpy as np, tosa_opt\nfrom models import *\n"
    command = [sys.executable, "-c", prelude + textwrap.dedent(script)]
    here = Path(__file__).parent
    return subprocess.check_output(command, cwd=here, text=True, timeout=60).strip()


def test_deep_recursion_on_a_small_stack():
    said = output_of("""
        def work():
            nested = tosa_opt.load(b"module {" * 250 + b"}" * 250)
            print(str(nested.run_passes("canonicalize")).count("module"))
            del nested
            try:
                tosa_opt.load(RECURSIVE).run(0)
            except tosa_opt.Error as error:
                print("nested calls" in error.message)

        threading.stack_size(128 << 10)
        threading.Thread(target=work).start()
    """)
    assert said.split() == ["250", "True"]


def test_deep_attributes_on_a_small_stack():
    said = output_of("""
        def work():
            for depth in 16, 240:
                nested = "[" * depth + "1" + "]" * depth
                (op,) = tosa_opt.load(b'"my.op"() {list = %b} : () -> ()' % nested.encode()).ops()
                try:
                    print(str(op.attributes["list"]) == nested)
                except tosa_opt.Error as error:
                    print("nested more than 16 deep" in error.message)

        threading.stack_size(128 << 10)
        threading.Thread(target=work).start()
    """)
    assert said.split() == ["True", "True"]


@pytest.mark.parametrize("call", ["model.run(x)", "tosa_opt.compare(model, model, x)"])
def test_ctrl_c_ends_a_long_call_and_its_threads(call):
    # The timer can only fire if the call has released the GIL.
    said = output_of(f"""
        import time
        model, x = tosa_opt.load(SLOW), np.eye(128)[None]
        time.sleep(0.5)
        threads = len(os.listdir("/proc/self/task"))
        signal.signal(signal.SIGINT, signal.default_int_handler)
        threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
        try:
            {call}
        except KeyboardInterrupt:
            while len(os.listdir("/proc/self/task")) > threads:
                time.sleep(0.05)
            print("interrupted")
    """)
    assert said == "interrupted"


def test_a_forked_child_can_work():
    said = output_of("""
        model, x = tosa_opt.load(unary("tanh", "?xf32")), np.zeros(1 << 20)
        model.run(x)
        if os.fork() == 0:
            os._exit(model.run(x)[0].ndim + 6)
        print(os.waitstatus_to_exitcode(os.wait()[1]))
    """)
    assert said == "7"


def test_a_large_model_is_folded_saved_and_loaded_in_little_memory(tmp_path: Path) -> None:
    path = tmp_path / "model.mlirbc"
    said = output_of(f"""
        def peak():
            return int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) << 10

        before = peak()
        tosa_opt.load(tiled_pairs(40)).run_passes(FOLD).save({str(path)!r})
        model = tosa_opt.load({str(path)!r})
        os.truncate({str(path)!r}, 0)
        model.save({str(path)!r})
        print(peak() - before)
    """)
    # The constants have 160 MiB.
    assert int(said) < 80 << 20
    results = tosa_opt.load(path).run()
    assert len(results) == 40
    for n, result in enumerate(results):
        assert (result.reshape(-1, 2) == [n, -1]).all()


def test_a_forked_child_keeps_the_constants_that_its_parent_drops() -> None:
    said = output_of("""
        original = tosa_opt.load(tiled_pairs(12))
        folded = original.run_passes(FOLD)
        expected = folded.to_bytes()
        reading, writing = os.pipe()
        if os.fork() == 0:
            os.read(reading, 1)
            again = original.run_passes(FOLD)
            os._exit(7 if folded.to_bytes() == again.to_bytes() == expected else 1)
        again = original.run_passes(FOLD)
        del folded
        os.write(writing, b"!")
        print(os.waitstatus_to_exitcode(os.wait()[1]), again.to_bytes() == expected)
    """)
    assert said == "7 True"


def test_a_damaged_temporary_file_is_an_error(tmp_path: Path) -> None:
    said = output_of(f"""
        os.environ["TMPDIR"] = folder = {str(tmp_path)!r}
        model = tosa_opt.load(tiled_pairs(12)).run_passes(FOLD)
        for link in list(Path("/proc/self/fd").iterdir()):
            if link.is_symlink() and os.readlink(link).startswith(folder):
                os.truncate(link, 0)
        for call in [
            model.run,
            model.to_bytes,
            lambda: str(model),
            lambda: model.run_passes("cse"),
            lambda: model.save(folder + "/model.tosa"),
        ]:
            try:
                call()
            except tosa_opt.Error as error:
                print(error.kind, "temporary file" in error.message)
    """)
    assert said.splitlines() == ["file True"] * 5
    assert not list(tmp_path.iterdir())


def test_memory_stays_flat():
    said = output_of("""
        weights = f'dense<"0x{os.urandom(1 << 16).hex()}"> : tensor<65536xi8>'
        text = f'%0 = "tosa.const"() <{{values = {weights}}}> : () -> tensor<65536xi8>'

        def resident_after(rounds):
            for _ in range(rounds):
                tosa_opt.load(text.encode()).run_passes("tosa-infer-shapes").to_bytes()
            return int(open("/proc/self/statm").read().split()[1]) * os.sysconf("SC_PAGESIZE")

        before = resident_after(200)
        print(resident_after(2000) - before)
    """)
    # To keep each model would take 400 MB.
    assert int(said) < 32 << 20


@pytest.mark.parametrize(
    "program", [[Path(sys.executable).with_name("tosaopt")], [sys.executable, "-m", "tosa_opt"]]
)
def test_the_command_line(program):
    folded = subprocess.check_output([*program, "--tosa-layerwise-constant-fold", SCALE], text=True)
    assert (
        folded.strip()
        == str(tosa_opt.load(SCALE).run_passes("tosa-layerwise-constant-fold")).strip()
    )
    assert tosa_opt.__version__ in subprocess.check_output([*program, "--version"], text=True)
    failed = subprocess.run(program, input="nonsense", text=True, capture_output=True, check=False)
    assert failed.returncode == 1
    assert "<stdin>:1:1: error" in failed.stderr


def test_it_leaves_the_name_tosa_opt_to_arm_and_needs_only_numpy():
    package = importlib.metadata.distribution("tosa-opt")
    assert [script.name for script in package.entry_points] == ["tosaopt"]
    assert [name.partition(">")[0] for name in package.requires] == ["numpy"]
