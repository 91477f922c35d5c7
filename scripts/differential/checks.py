"""The checks of one instance. Each returns who judged it, or None if nobody could."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from . import program, reference, runner
from .builder import Instance
from .compare import BOUNDS, MismatchError, require_agreement
from .elements import NATIVE, Array
from .process import CommandError, run
from .variants import Variant


@dataclass(frozen=True)
class Trial:
    program: Path
    variant: Variant
    seed: str
    work: Path

    def write(self, name: str, **options: bool) -> tuple[Instance, Path]:
        instance = self.variant.instance(self.seed, **options)
        path = self.work / f"{name}.mlir"
        path.write_text(instance.text)
        return instance, path

    def evaluate(self, instance: Instance, model: Path) -> list[Array]:
        flags, count = release_flags(instance), instance.result_count
        return program.evaluate(self.program, model, instance.arguments, self.work, flags, count)

    def compare(
        self, instance: Instance, actual: list[Array], expected: list[Array], *, in_linalg: bool
    ) -> None:
        either_zero = dict(instance.either_zero)
        if in_linalg:
            either_zero.update(instance.either_zero_in_linalg)
        bound = BOUNDS.get(self.variant.op)
        require_agreement(actual, expected, bound, instance.element, either_zero)

    def record(self, refusal: CommandError) -> None:
        with (self.work / "refusals.txt").open("a") as file:
            print(refusal, file=file)


def release_flags(instance: Instance) -> list[str]:
    return [] if instance.release == 22 else [f"--input-version={instance.release}"]


def by_reference(trial: Trial) -> list[Array]:
    instance, model = trial.write("strict", pinned=True, strict=True)
    arguments = [x.view(x.dtype.str.replace("u", "i")) for x in instance.arguments]
    results = reference.evaluate(
        model, arguments, trial.work, instance.result_count, instance.release
    )
    if instance.element.startswith("u"):
        return [result.view(NATIVE[instance.element]) for result in results]
    return results


def by_upstream(trial: Trial, pinned: bool = True) -> list[Array]:
    instance, model = trial.write("for-upstream", pinned=pinned)
    lowered = runner.lower_upstream(model, trial.work, instance.release)
    return runner.evaluate(lowered, instance.arguments, trial.work)


def judgement(trial: Trial, instance: Instance) -> tuple[str, list[Array]] | None:
    """Asks the judges in order of authority, until one can run the instance."""
    judges: list[tuple[str, Callable[[Trial], list[Array]]]]
    judges = [("reference model", by_reference), ("mlir-runner", by_upstream)]
    if "f64>" in instance.text:
        # Arm's tools would not refuse, but compute in f32.
        del judges[0]
    if instance.release == 24:
        # No tool of that release can lower.
        del judges[-1]
    for name, judge in judges:
        try:
            return name, judge(trial)
        except CommandError as refusal:
            trial.record(refusal)
    return None if instance.expected is None else ("NumPy", instance.expected)


def kernels(trial: Trial) -> str | None:
    """`--run` agrees with Arm's reference model, or else with upstream's lowering or NumPy."""
    instance, model = trial.write("model")
    actual = trial.evaluate(instance, model)
    verdict = judgement(trial, instance)
    if verdict is None:
        return None
    judge, expected = verdict
    (trial.work / "judge.txt").write_text(f"{judge}\n{expected}\n")
    trial.compare(instance, actual, expected, in_linalg=judge == "mlir-runner")
    return judge


def lowering(trial: Trial) -> str | None:
    """The lowered function agrees with `--run`. It may fail to run unless upstream's runs."""
    instance, model = trial.write("model")
    try:
        lowered = program.lower(trial.program, model, trial.work, release_flags(instance))
        actual = runner.evaluate(lowered, instance.arguments, trial.work)
    except CommandError as ours:
        trial.record(ours)
        if ours.crashed and ours.program == trial.program:
            raise
        if instance.release == 24:
            return None
        try:
            (trial.work / "upstream").mkdir()
            by_upstream(replace(trial, work=trial.work / "upstream"), pinned=False)
        except CommandError as theirs:
            trial.record(theirs)
            return None
        raise
    expected = trial.evaluate(instance, model)
    trial.compare(instance, actual, expected, in_linalg=True)
    return "--run, dynamic sizes" if "?" in instance.text else "--run"


def rewrites(trial: Trial) -> str | None:
    """An op of the 1.1 draft keeps the reference model's result when it is rewritten.

    That holds under `--run`, and when Arm's tools read what we write. Unless it has block-scaled
    data or 64-bit integers, Arm's validator must take the downgraded op for TOSA 1.0.
    """
    instance, model = trial.write("model", pinned=True, strict=True)
    expected = by_reference(trial)
    rewritten = trial.work / "rewritten.mlir"
    for flag in (
        "--tosa-layerwise-constant-fold",
        "--tosa-optimize",
        "--tosa-downgrade-1-1-to-1-0",
    ):
        run(trial.program, *release_flags(instance), model, flag, "-o", rewritten)
        count = instance.result_count
        theirs = reference.evaluate(rewritten, instance.arguments, trial.work, count, 24)
        trial.compare(instance, theirs, expected, in_linalg=False)
        trial.compare(instance, trial.evaluate(instance, rewritten), expected, in_linalg=False)
    if "block_scaled" in instance.text or "i64>" in instance.text:
        return "reference model"
    reference.validate_as_1_0(rewritten)
    return "reference model, and valid in TOSA 1.0"


def flatbuffers(trial: Trial) -> str | None:
    """Our .tosa file means what that of Arm's translator does, to their tools and to ours."""
    instance, model = trial.write("model", pinned=True, strict=True)
    arguments = [x.view(x.dtype.str.replace("u", "i")) for x in instance.arguments]
    count = instance.result_count
    if "f64>" in instance.text:
        # Arm's translator would narrow it, and we refuse.
        return None
    try:
        theirs = reference.serialize(model, trial.work, instance.release)
        expected = reference.evaluate_graph(theirs, arguments, count)
    except CommandError as refusal:
        trial.record(refusal)
        return None
    ours = trial.work / "ours.tosa"
    run(trial.program, *release_flags(instance), model, "--emit-tosa", "-o", ours)
    require_same_bits(reference.evaluate_graph(ours, arguments, count), expected)
    reference.deserialize(ours)

    def evaluate(path: Path, flags: list[str]) -> list[Array]:
        return program.evaluate(trial.program, path, arguments, trial.work, flags, count)

    own = evaluate(model, release_flags(instance))
    require_same_bits(evaluate(theirs, []), own)
    require_same_bits(evaluate(ours, []), own)
    return "reference model"


def require_same_bits(actual: list[Array], expected: list[Array]) -> None:
    for index, (found, wanted) in enumerate(zip(actual, expected, strict=True)):
        if found.shape != wanted.shape or found.tobytes() != wanted.tobytes():
            raise MismatchError(f"result {index} is {found}, not {wanted}")


CHECKS: dict[str, Callable[[Trial], str | None]] = {
    "kernels": kernels,
    "lowering": lowering,
    "rewrites": rewrites,
    "flatbuffers": flatbuffers,
}
