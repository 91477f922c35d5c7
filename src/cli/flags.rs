//! The command line, which takes `mlir-opt`'s spellings.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::builder::{BoolishValueParser, PossibleValuesParser, TypedValueParser};
use clap::error::{ContextKind, ErrorKind};
use clap::parser::ValueSource;
use clap::{
    Arg, ArgAction, ArgGroup, ArgMatches, Command, CommandFactory, FromArgMatches, Parser,
    ValueEnum,
};
use clap_complete::Shell;

use tosa_opt::{Format, Pass, Pipeline, PrintOptions, ReadOptions, Release, Target};

use super::Failure;
use super::dumps::DumpFlags;
use super::reduce::ReduceFlags;
use super::statistics::Grouping;

const EXAMPLES: &str = "\
Examples:
  tosa-opt --tosa-layerwise-constant-fold model.mlir -o folded.mlir
  tosa-opt --pass-pipeline='builtin.module(func.func(canonicalize),cse)' < model.mlir
  tosa-opt --tosa-optimize --check-equivalence --report model.mlir -o small.mlir
  tosa-opt --target=ethos-u model.mlirbc -o model.tosa
  tosa-opt --run --arg input.npy --result output.npy model.mlir
  tosa-opt model.mlir --compare converted.tosa
  tosa-opt --reduce='iree-compile {} -o /dev/null' model.mlir -o small.mlir
  tosa-opt --output-version=24 model.mlir
  tosa-opt --tosa-optimize --emit-tosa model.mlirbc -o model.tosa
  tosa-opt --split-input-file --verify-diagnostics=lines invalid.mlir

Passes run in the order given, and take options as --pass=\"name=value flag\". An unknown option
gets the list of those that the pass has. Long flags take one dash or two.";

/// The flags that `-h` shows. It has to fit a screen.
const ESSENTIAL: &[&str] = &[
    "input",
    "output",
    "target",
    "output_version",
    "emit_bytecode",
    "emit_tosa",
    "run",
    "arg",
    "check_equivalence",
    "compare",
    "tosa-layerwise-constant-fold",
    "tosa-optimize",
];
const MORE: &str = "--help lists every flag and pass, with examples.";

/// Flags of `mlir-opt` that only tune how it reports, or ask for what is always so here.
const WITHOUT_EFFECT: &[&str] = &[
    "mlir-print-assume-verified",
    "mlir-print-op-on-diagnostic",
    "mlir-print-stacktrace-on-diagnostic",
];

/// mlir-opt for the TOSA dialect: reads MLIR text, MLIR bytecode or a .tosa file, runs passes, and writes the result.
#[derive(Parser)]
#[command(name = "tosa-opt", version, args_override_self = true)]
#[command(after_help = EXAMPLES, disable_help_flag = true)]
#[command(override_usage = "tosa-opt [PASSES] [OPTIONS] [FILE]", term_width = 0)]
#[command(group = ArgGroup::new("evaluation").multiple(true))]
#[command(group = ArgGroup::new("check").multiple(true))]
pub struct Flags {
    /// The input, or - for standard input
    #[arg(value_name = "FILE", default_value = "-", hide_default_value = true)]
    pub input: PathBuf,
    /// Write here, and only on success; x.tosa and x.mlirbc get those formats
    #[arg(short, long = "o", value_name = "FILE", default_value = "-", hide_default_value = true)]
    pub output: PathBuf,
    /// Legalize, optimize, validate and write for this consumer
    #[arg(long, value_name = "NAME", value_parser = target_parser())]
    target: Option<Target>,
    /// Read as LLVM N, not as detected; also TOSA_OPT_INPUT_VERSION
    #[arg(long, value_name = "N", env = "TOSA_OPT_INPUT_VERSION", hide_env = true)]
    input_version: Option<Release>,
    /// Convert to LLVM N after the passes
    #[arg(long, value_name = "N")]
    output_version: Option<Release>,
    /// Write MLIR bytecode, not text
    #[arg(long, conflicts_with = "run")]
    emit_bytecode: bool,
    /// The version of that format, 6 by default
    #[arg(long, value_name = "N", conflicts_with_all = ["emit_tosa", "emit_text"], value_parser = clap::value_parser!(u64).range(..=6))]
    pub emit_bytecode_version: Option<u64>,
    /// Write a .tosa flatbuffer, not text
    #[arg(long, conflicts_with_all = ["run", "emit_bytecode"])]
    emit_tosa: bool,
    /// Write text, whatever the target reads
    #[arg(long, conflicts_with_all = ["emit_bytecode", "emit_tosa"])]
    emit_text: bool,
    /// Run passes given as builtin.module(name{options},...)
    #[arg(long, short = 'p', value_name = "TEXT", action = ArgAction::Append)]
    pass_pipeline: Vec<String>,
    /// Do as LLVM N's mlir-opt does, for lit suites; also TOSA_OPT_EMULATE
    #[arg(long, value_name = "N", env = "TOSA_OPT_EMULATE", hide_env = true)]
    pub emulate: Option<Release>,
    /// Hand what only mlir-opt can do to it; also TOSA_OPT_FALLBACK
    #[arg(long, value_name = "PROGRAM")]
    fallback: Option<OsString>,
    /// Allow rewrites that change how floats round
    #[arg(long)]
    fast_math: bool,
    /// Keep every bit, whatever a flag, a pass or a target asks for
    #[arg(long)]
    strict_float: bool,
    /// Print completions for bash, zsh, fish, ...
    #[arg(long, value_name = "SHELL", hide_possible_values = true)]
    pub completions: Option<Shell>,
    /// Print the name of each pass
    #[arg(long)]
    pub list_passes: bool,
    /// Print the main flags
    #[arg(short = 'h')]
    summary: bool,
    /// Print all flags and passes
    #[arg(long, action = ArgAction::HelpShort)]
    help: (),

    /// Evaluate a function, @main by default, instead of printing
    #[arg(long, help_heading = "Running", value_name = "NAME", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "", group = "evaluation")]
    pub run: Option<String>,
    /// The function's next argument, or a .npz of all
    #[arg(long, help_heading = "Running", value_name = "FILE.npy", requires = "evaluation")]
    pub arg: Vec<PathBuf>,
    /// Where its next result goes
    #[arg(long, help_heading = "Running", value_name = "FILE.npy", requires = "run")]
    pub result: Vec<PathBuf>,
    /// Fail unless its next result is this one, or those of a .npz
    #[arg(
        long,
        help_heading = "Running",
        value_name = "FILE.npy",
        requires = "run",
        group = "check"
    )]
    pub expect: Vec<PathBuf>,
    /// Save the values of the run, under their printed names
    #[arg(long, help_heading = "Running", value_name = "FILE.npz", requires = "run")]
    pub dump_values: Option<PathBuf>,
    /// Save only these values, as in %12,%15
    #[arg(
        long,
        help_heading = "Running",
        value_name = "NAMES",
        requires = "dump_values",
        value_delimiter = ','
    )]
    pub dump_only: Vec<String>,
    /// Fail at the first op that makes a NaN or an infinity
    #[arg(long, help_heading = "Running", requires = "run")]
    pub stop_at_nan: bool,
    /// Fail unless the passes keep each function's results
    #[arg(long, help_heading = "Running", groups = ["evaluation", "check"])]
    pub check_equivalence: bool,
    /// Run this model too, and show where the two differ
    #[arg(long, help_heading = "Running", value_name = "FILE", groups = ["evaluation", "check"])]
    #[arg(conflicts_with_all = ["output", "result", "expect", "dump_values", "stop_at_nan", "emit_bytecode", "emit_tosa"])]
    pub compare: Option<PathBuf>,
    /// The share of its size by which a float may differ
    #[arg(long, help_heading = "Running", value_name = "X", requires = "check", value_parser = tolerance)]
    pub tolerance: Option<f64>,
    /// Save the arguments that show a difference
    #[arg(
        long,
        help_heading = "Running",
        value_name = "FILE.npz",
        requires = "check",
        conflicts_with = "expect"
    )]
    pub save_input: Option<PathBuf>,
    /// Compare ops, work and sizes, and say why constant ops stay; or =json
    #[arg(long, help_heading = "Running", value_name = "FORM", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "text", hide_possible_values = true)]
    pub report: Option<ReportForm>,

    /// List each rule that is applied or refused, with its place
    #[arg(long, help_heading = "Running")]
    pub print_rewrites: bool,

    /// Treat each part between `// -----` lines on its own
    #[arg(long, help_heading = "Testing", value_name = "MARKER", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "// -----")]
    split_input_file: Option<String>,
    /// Check expected-error comments; =lines ignores their wording
    #[arg(long, help_heading = "Testing", value_name = "MODE", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "all", hide_possible_values = true)]
    pub verify_diagnostics: Option<Expectations>,
    /// Verify after each pass (the default)
    #[arg(long, help_heading = "Testing", value_name = "BOOL", num_args = 0..=1, require_equals = true)]
    #[arg(default_value = "true", default_missing_value = "true", value_parser = BoolishValueParser::new())]
    #[arg(action = ArgAction::Set, hide_default_value = true, hide_possible_values = true)]
    verify_each: bool,
    /// Check that the input prints as text that reads back
    #[arg(long, help_heading = "Testing")]
    pub verify_roundtrip: bool,
    /// Accepted: other dialects' generic ops always pass
    #[arg(long, help_heading = "Testing")]
    allow_unregistered_dialect: bool,
    /// Put no module around the file's one op
    #[arg(long, help_heading = "Testing")]
    pub no_implicit_module: bool,
    /// Show errors, or warnings too, as by default
    #[arg(long, help_heading = "Testing", value_name = "LEVEL", hide_possible_values = true)]
    pub mlir_diagnostic_verbosity_level: Option<Verbosity>,
    /// Print the pipeline to standard error
    #[arg(long, help_heading = "Testing")]
    pub dump_pass_pipeline: bool,
    /// Count the rules that each pass applies
    #[arg(long, help_heading = "Testing")]
    pub mlir_pass_statistics: bool,
    /// Count by pipeline, or as a list by name
    #[arg(long, help_heading = "Testing", value_name = "FORM", default_value = "pipeline")]
    #[arg(hide_default_value = true, hide_possible_values = true)]
    pub mlir_pass_statistics_display: Grouping,
    /// Print the time of each step to standard error
    #[arg(long, help_heading = "Testing")]
    pub mlir_timing: bool,
    /// Show times in order (tree), or longest first (list)
    #[arg(long, help_heading = "Testing", value_name = "FORM", hide_possible_values = true)]
    pub mlir_timing_display: Option<TimingForm>,
    /// Use one thread
    #[arg(long, help_heading = "Testing")]
    pub mlir_disable_threading: bool,

    /// Call values as the input does, so that a diff shows what has changed
    #[arg(long, help_heading = "Printing", conflicts_with = "mlir_use_nameloc_as_prefix")]
    keep_names: bool,
    /// Print every op in generic form
    #[arg(long, help_heading = "Printing")]
    mlir_print_op_generic: bool,
    /// Print locations; in binary output, add the input's path and lines
    #[arg(long, help_heading = "Printing")]
    mlir_print_debuginfo: bool,
    /// Print no aliases and no resources
    #[arg(long, help_heading = "Printing")]
    mlir_print_local_scope: bool,
    /// Call values by the names in their locations
    #[arg(long, help_heading = "Printing")]
    mlir_use_nameloc_as_prefix: bool,
    /// Leave out constants of more than N elements
    #[arg(long, help_heading = "Printing", value_name = "N")]
    mlir_elide_elementsattrs_if_larger: Option<usize>,
    /// Leave out resources of more than N characters
    #[arg(long, help_heading = "Printing", value_name = "N")]
    mlir_elide_resource_strings_if_larger: Option<usize>,
    /// Use hex above N elements, not 100; -1 for never
    #[arg(long, help_heading = "Printing", value_name = "N", allow_negative_numbers = true)]
    mlir_print_elementsattrs_with_hex_if_larger: Option<i64>,

    #[command(flatten)]
    pub reduction: ReduceFlags,
    #[command(flatten)]
    pub dumps: DumpFlags,

    #[arg(skip = Pipeline::new(Vec::new()))]
    pub pipeline: Pipeline,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Expectations {
    All,
    OnlyExpected,
    Lines,
    /// What `only-expected` means under emulation, where the wording is another tool's.
    #[value(skip)]
    OnlyExpectedLines,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum ReportForm {
    Text,
    Json,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum TimingForm {
    Tree,
    List,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Verbosity {
    Errors,
    Warnings,
    Remarks,
}

#[allow(clippy::field_reassign_with_default, reason = "only the library can list every field")]
impl Flags {
    pub fn read_options(&self) -> ReadOptions {
        let mut options = ReadOptions::default();
        options.release = self.input_version;
        let writes_tosa = self.output_format() == Format::Tosa;
        // A .tosa file belongs to no release, so it may come from any mix of them.
        options.converts_to = self.output_release().or(writes_tosa.then_some(Release::Llvm24));
        options.split_marker = self.split_input_file.clone();
        options.keeps_names = self.keep_names;
        options
    }

    /// The name after `--run=`, if there is one.
    pub fn function(&self) -> Option<&str> {
        self.run.as_deref().filter(|name| !name.is_empty())
    }

    pub fn output_release(&self) -> Option<Release> {
        self.output_version.or(self.target.map(Target::release))
    }

    pub fn output_format(&self) -> Format {
        let writes_no_model = self.run.is_some() || self.compare.is_some();
        let by_name = Format::of_path(&self.output).filter(|&format| format != Format::Text);
        match (by_name, self.target) {
            _ if self.emit_bytecode => Format::Bytecode,
            _ if self.emit_tosa => Format::Tosa,
            _ if self.emit_text || writes_no_model => Format::Text,
            (Some(format), _) => format,
            // A release means nothing to a .tosa file, so to name one is to ask for MLIR.
            (None, Some(target)) if self.output_version.is_none() => target.format(),
            _ => Format::Text,
        }
    }

    /// A suite's files are of its release, and its expected errors are in another tool's words.
    fn apply_emulation(&mut self, matches: &ArgMatches) {
        let Some(release) = self.emulate else { return };
        self.pipeline.emulates = true;
        // The command line wins over the environment.
        let is_typed = |id| matches.value_source(id) == Some(ValueSource::CommandLine);
        if self.input_version.is_none() || is_typed("emulate") && !is_typed("input_version") {
            self.input_version = Some(release);
        }
        self.verify_diagnostics = self.verify_diagnostics.map(|mode| match mode {
            Expectations::OnlyExpected => Expectations::OnlyExpectedLines,
            _ => Expectations::Lines,
        });
    }

    pub fn print_options(&self) -> PrintOptions {
        let mut options = PrintOptions::default();
        options.generic = self.mlir_print_op_generic;
        options.locations = self.mlir_print_debuginfo;
        options.local_scope = self.mlir_print_local_scope;
        options.names_from_locations = self.mlir_use_nameloc_as_prefix;
        if let Some(limit) = self.mlir_print_elementsattrs_with_hex_if_larger {
            options.hex_above = limit.try_into().ok();
        }
        options.elide_elements_above = self.mlir_elide_elementsattrs_if_larger;
        options.elide_resources_above = self.mlir_elide_resource_strings_if_larger;
        options
    }
}

fn tolerance(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|number: &f64| number.is_finite() && *number >= 0.0)
        .ok_or("expected a number of at least 0")
}

fn target_parser() -> impl TypedValueParser<Value = Target> {
    let names = PossibleValuesParser::new(Target::all().map(Target::name));
    names.map(|name| Target::named(&name).expect("only a target's name is accepted"))
}

pub fn command() -> Command {
    Flags::command().args(Pass::all().map(|(name, summary)| {
        let arg = Arg::new(name).long(name).help(summary).help_heading("Passes");
        arg.action(ArgAction::Append)
            .value_name("OPTS")
            .num_args(0..=1)
            .require_equals(true)
            .default_missing_value("")
    }))
}

pub fn parse(arguments: impl Iterator<Item = OsString>) -> Result<Flags, Failure> {
    let command = command();
    let arguments = normalized(&command, arguments);
    let matches = command.try_get_matches_from(arguments).map_err(refusal)?;
    let mut flags = Flags::from_arg_matches(&matches)?;
    if flags.summary {
        return Err(summary().into());
    }
    flags.apply_emulation(&matches);
    let unknown = |error: tosa_opt::Error| Failure::Unknown(error.to_string());
    flags.pipeline.passes = passes(&matches).map_err(unknown)?;
    for name in flags.dumps.named_passes() {
        Pass::new(name, "").map_err(unknown)?;
    }
    if flags.emit_bytecode_version.is_some() && flags.output_format() != Format::Bytecode {
        return Err(Failure::VersionWithoutBytecode);
    }
    flags.pipeline.passes.extend(flags.target.into_iter().flat_map(Pass::for_target));
    flags.pipeline.passes.extend(flags.output_version.map(Pass::conversion));
    flags.pipeline.strict_float = flags.strict_float;
    flags.pipeline.format = flags.output_format();
    flags.pipeline.tolerance = flags.tolerance;
    flags.pipeline.takes_input_names = true;
    flags.pipeline.fast_math = flags.fast_math;
    flags.pipeline.groups_errors = flags.verify_diagnostics.is_none();
    flags.pipeline.verify_each = flags.verify_each || flags.dumps.is_on();
    flags.pipeline.records_rewrites = flags.print_rewrites || flags.mlir_pass_statistics;
    Ok(flags)
}

/// A flag that clap does not know may be one of `mlir-opt`'s.
fn refusal(error: clap::Error) -> Failure {
    let argument = error.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    if error.kind() != ErrorKind::UnknownArgument || !argument.starts_with('-') {
        return error.into();
    }
    let similar = error.get(ContextKind::SuggestedArg);
    let hint = similar.map(|flag| format!(", but there is `{flag}`")).unwrap_or_default();
    Failure::Unknown(format!("there is no pass or flag `{argument}`{hint}"))
}

/// Clap gives help as an error. Its own short help would make the long one three times as tall.
fn summary() -> clap::Error {
    let essentials = command().after_help(MORE).mut_args(|arg| {
        let is_essential = ESSENTIAL.contains(&arg.get_id().as_str());
        arg.hide(!is_essential).help_heading(None)
    });
    essentials.try_get_matches_from(["tosa-opt", "--help"]).expect_err("it asks for help")
}

/// Rewrites what LLVM's option parser allows and clap does not: `-flag`, and `--flag=true`.
fn normalized(command: &Command, arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut are_flags_over = false;
    let normalize = |argument: OsString| {
        are_flags_over |= argument == "--";
        let Some(text) =
            argument.to_str().filter(|_| !are_flags_over).and_then(|text| text.strip_prefix('-'))
        else {
            return Some(argument);
        };
        let flag = text.strip_prefix('-').unwrap_or(text);
        let (name, value) = flag.split_once('=').unwrap_or((flag, ""));
        let is_switch = || {
            let mut known = command.get_arguments().filter(|arg| arg.get_long() == Some(name));
            matches!(name, "verify-diagnostics" | "report")
                || known.any(|arg| matches!(arg.get_action(), ArgAction::SetTrue))
        };
        let truth = match value {
            "true" | "True" | "TRUE" | "1" => Some(true),
            "false" | "False" | "FALSE" | "0" => Some(false),
            _ => None,
        };
        match truth {
            _ if WITHOUT_EFFECT.contains(&name) => None,
            Some(is_on) if is_switch() => is_on.then(|| format!("--{name}").into()),
            _ if name.len() > 1 && name.starts_with(char::is_alphabetic) => {
                Some(format!("--{flag}").into())
            }
            _ => Some(argument),
        }
    };
    arguments.filter_map(normalize).collect()
}

/// In the order of the command line.
fn passes(matches: &ArgMatches) -> Result<Vec<Pass>, tosa_opt::Error> {
    let occurrences = |id| {
        matches
            .indices_of(id)
            .into_iter()
            .flatten()
            .zip(matches.get_many::<String>(id).into_iter().flatten())
    };
    let mut passes = Vec::new();
    for (name, _) in Pass::all() {
        for (index, options) in occurrences(name) {
            passes.push((index, Pass::new(name, options)?));
        }
    }
    for (index, text) in occurrences("pass_pipeline") {
        passes.extend(Pipeline::parse(text)?.passes.into_iter().map(|pass| (index, pass)));
    }
    passes.sort_by_key(|&(index, _)| index);
    Ok(passes.into_iter().map(|(_, pass)| pass).collect())
}
