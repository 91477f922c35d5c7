"""The two checks of one instance. Each returns who judged it, or None if nobody could."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from . import program, reference, runner
from .builder import Instance
from .compare import BOUNDS, require_agreement
from .elements import NATIVE, Array
from .process import CommandError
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
    results = reference.evaluate(model, arguments, trial.work, instance.result_count)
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
    """The lowered function agrees with `--run`. It may fail to run only if upstream's does too."""
    instance, model = trial.write("model")
    try:
        lowered = program.lower(trial.program, model, trial.work, release_flags(instance))
        actual = runner.evaluate(lowered, instance.arguments, trial.work)
    except CommandError as ours:
        trial.record(ours)
        if ours.crashed and ours.program == trial.program:
            raise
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


CHECKS: dict[str, Callable[[Trial], str | None]] = {"kernels": kernels, "lowering": lowering}
