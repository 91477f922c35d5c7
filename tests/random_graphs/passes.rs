//! A pass under test, and what it promises.

use tosa_opt::{Pipeline, Release, Target};

use crate::case::Case;

/// A target that can be given any graph.
const LAX_TARGET: &str =
    "level=none profile=pro_int,pro_fp extension=dynamic,doubleround specification_version=1.0";

#[derive(Clone, Copy, PartialEq)]
pub enum Promise {
    /// It applies only exact rules, and keeps every bit.
    Exact,
    /// It keeps every bit unless it applies a rule of a higher grade. Then it is close.
    Graded,
    /// The same numbers where arithmetic is exact, as `--check-equivalence` judges.
    Close,
}

pub struct Pass {
    /// As on the command line, where `SHAPES` stands for the shapes of the graph's arguments and
    /// `LAX` for [`LAX_TARGET`].
    pub flags: &'static str,
    pub promise: Promise,
    /// Text that occurs more or less often once the pass has done its own work. Most passes also
    /// move constants, so any change at all would prove nothing.
    pub sign: &'static str,
    /// The least share of the graphs that must show the sign.
    pub percentage: usize,
    /// Whether running it again and again comes to change nothing.
    pub converges: bool,
    /// Whether it may fail on a valid graph.
    pub may_refuse: bool,
}

pub const fn exact(flags: &'static str, sign: &'static str, percentage: usize) -> Pass {
    Pass { flags, promise: Promise::Exact, sign, percentage, converges: true, may_refuse: false }
}

pub const fn graded(flags: &'static str, sign: &'static str, percentage: usize) -> Pass {
    Pass { promise: Promise::Graded, ..exact(flags, sign, percentage) }
}

pub const fn close(flags: &'static str, sign: &'static str, percentage: usize) -> Pass {
    Pass { promise: Promise::Close, ..exact(flags, sign, percentage) }
}

impl Pass {
    pub const fn or_refusing(self) -> Self {
        Self { may_refuse: true, ..self }
    }

    /// For narrowing, where each run adds casts at the function's boundary, as in mlir-opt.
    pub const fn only_once(self) -> Self {
        Self { converges: false, ..self }
    }

    pub fn prints_locations(&self) -> bool {
        self.flags.contains("--mlir-print-debuginfo")
    }

    pub fn output_version(&self) -> Option<Release> {
        self.flags.strip_prefix("--output-version=")?.parse().ok()
    }

    fn arguments(&self, shapes: &str) -> Vec<String> {
        let fill_in = |flag: &str| flag.replace("SHAPES", shapes).replace("LAX", LAX_TARGET);
        self.flags.split(' ').map(fill_in).collect()
    }

    /// What the program makes of these flags. To start it for each graph would take minutes.
    pub fn pipeline(&self, shapes: &str) -> Pipeline {
        let mut pipeline = Pipeline::new(Vec::new());
        pipeline.records_rewrites = true;
        for argument in self.arguments(shapes) {
            let (flag, value) = argument.split_once('=').unwrap_or((&argument, ""));
            let passes = &mut pipeline.passes;
            match flag.trim_start_matches('-') {
                "emulate" => pipeline.emulates = true,
                "fast-math" => pipeline.fast_math = true,
                "strict-float" => pipeline.strict_float = true,
                "mlir-print-debuginfo" => {}
                "output-version" => passes.push(tosa_opt::Pass::conversion(value.parse().unwrap())),
                "target" => {
                    passes.extend(tosa_opt::Pass::for_target(Target::named(value).unwrap()))
                }
                name => passes.push(tosa_opt::Pass::new(name, value).unwrap()),
            }
        }
        pipeline
    }

    /// Saves the graph, and returns the command that runs the pass on it.
    pub fn command(&self, case: &Case) -> String {
        let arguments = self.arguments(&case.shapes);
        let flags = shlex::try_join(arguments.iter().map(String::as_str)).unwrap();
        format!("tosa-opt {flags} --input-version={} {}", case.model.release(), case.save())
    }
}
