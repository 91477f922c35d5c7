//! `--reduce`: shrinks a model while a command keeps failing on it in the same way.

mod command;
mod interruption;
mod template;

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitStatus;
use std::time::{Duration, Instant};

use clap::Args;
use regex_lite::Regex;
use tempfile::TempDir;
use tosa_opt::{Error, Format, Model, OutputFile};

use super::arrays::counted;
#[cfg(unix)]
use super::signals;
use super::{Failure, tell};
use command::{Command, Ending};
use interruption::Interruption;
use template::Template;

/// The limit for the call on the input, unless the user sets one.
const FIRST_LIMIT: Duration = Duration::from_secs(600);
/// A later call may take this many times as long as that one did, and at least [`LEAST_LIMIT`].
const SLOWDOWN: u32 = 10;
const LEAST_LIMIT: Duration = Duration::from_secs(10);
/// Progress is shown at each success, and otherwise this often.
const HEARTBEAT: Duration = Duration::from_secs(10);
/// An error quotes this many of the last lines of the command's output.
const QUOTED_LINES: usize = 5;

#[derive(Args)]
#[command(next_help_heading = "Reducing")]
pub struct ReduceFlags {
    /// Shrink the model while this shell command fails on {}
    #[arg(long = "reduce", id = "reduce", value_name = "COMMAND", value_parser = Template::parse)]
    #[arg(conflicts_with_all = ["run", "compare", "split_input_file", "verify_diagnostics", "no_implicit_module"])]
    #[arg(conflicts_with_all = ["result", "expect", "dump_values", "stop_at_nan"])]
    command: Option<Template>,
    /// It must also print something that matches this
    #[arg(long = "reduce-match", value_name = "REGEX", requires = "reduce")]
    #[arg(value_parser = pattern, allow_hyphen_values = true)]
    pattern: Option<Regex>,
    /// The time limit for each call
    #[arg(long = "reduce-timeout", value_name = "SECONDS", requires = "reduce", value_parser = seconds)]
    limit: Option<Duration>,
}

/// Writes a model as the output would have it.
pub type Encode<'a> = &'a dyn Fn(&Model, &mut dyn Write) -> io::Result<()>;

/// Where a reduction leaves its result.
pub struct Destination<'a> {
    pub path: &'a Path,
    pub format: Format,
    pub encode: Encode<'a>,
}

struct Reduction<'a> {
    flags: &'a ReduceFlags,
    destination: Destination<'a>,
    command: Command,
    candidate: PathBuf,
    limit: Duration,
    /// How the command has ended on the input, once that is known.
    failure: Option<ExitStatus>,
    best: Option<Best>,
    calls: usize,
    timeouts: usize,
    last_news: Instant,
}

/// The smallest model that has failed so far.
struct Best {
    model: Model,
    bytes: u64,
}

impl ReduceFlags {
    pub fn is_on(&self) -> bool {
        self.command.is_some()
    }
}

fn pattern(text: &str) -> Result<Regex, regex_lite::Error> {
    regex_lite::RegexBuilder::new(text).multi_line(true).build()
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let limit = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit.filter(|limit| !limit.is_zero()).ok_or("expected a number above 0")
}

/// Leaves the best model in the destination, however the search ends.
pub fn run(model: &Model, flags: &ReduceFlags, destination: Destination) -> Result<(), Failure> {
    let Some(template) = &flags.command else { return Ok(()) };
    let interruption = Interruption::watch();
    let folder = TempDir::with_prefix("tosa-opt-").map_err(Failure::Command)?;
    let candidate = folder.path().join("candidate").with_extension(extension(destination.format));
    let mut reduction = Reduction {
        flags,
        destination,
        command: Command::new(template, &candidate, &interruption),
        candidate,
        limit: flags.limit.unwrap_or(FIRST_LIMIT),
        failure: None,
        best: None,
        calls: 0,
        timeouts: 0,
        last_news: Instant::now(),
    };
    let searched = model.reduce(|candidate| reduction.test(candidate));
    let finished = reduction.finish(searched.is_ok());
    drop(folder);
    interruption.pass_on();
    searched.and(finished)
}

fn extension(format: Format) -> &'static str {
    match format {
        Format::Bytecode => "mlirbc",
        Format::Tosa => "tosa",
        _ => "mlir",
    }
}

impl Reduction<'_> {
    fn test(&mut self, model: &Model) -> Result<bool, Failure> {
        let bytes = match self.write_candidate(model) {
            // The output's format has no place for it.
            Err(Failure::Refused(_)) if self.failure.is_some() => return Ok(false),
            written => written?,
        };
        let start = Instant::now();
        let ending = self.command.call(self.limit)?;
        self.calls += 1;
        let fails = match (self.failure, ending) {
            (None, ending) => self.start_from(ending, start.elapsed()).map(|()| true)?,
            (Some(failure), Ending::Exited { status, output }) => {
                status == failure && self.matches(&output)
            }
            (Some(_), Ending::TimedOut) => {
                self.timeouts += 1;
                false
            }
        };
        if fails {
            self.best = Some(Best { model: model.clone(), bytes });
            if self.can_save_often() {
                self.save()?;
            }
        }
        if fails || self.last_news.elapsed() >= HEARTBEAT {
            self.show_progress(&format!("call {}", self.calls));
        }
        Ok(fails)
    }

    /// Returns its size.
    fn write_candidate(&self, model: &Model) -> Result<u64, Failure> {
        let written = File::create(&self.candidate).and_then(|mut file| {
            (self.destination.encode)(model, &mut file)?;
            Ok(file.metadata()?.len())
        });
        written.map_err(|error| Failure::of_writing(&self.candidate.to_string_lossy(), error))
    }

    /// Learns from the call on the input what a failure looks like.
    fn start_from(&mut self, ending: Ending, time: Duration) -> Result<(), Failure> {
        let refusal = |why: String| Err(Error::new(None, why).into());
        let Ending::Exited { status, output } = ending else {
            return refusal(format!(
                "the command takes more than {:?} on the input: raise --reduce-timeout, or, to \
                 reduce a hang, start the command with `timeout SECONDS`",
                self.limit
            ));
        };
        let objection = match status.code() {
            Some(0) => "the command passes on the input, so there is nothing to reduce",
            // These are the shell's own.
            Some(126 | 127) => "the shell cannot run the command",
            _ if !self.matches(&output) => {
                "the command fails on the input, but prints nothing that matches --reduce-match"
            }
            _ => {
                self.failure = Some(status);
                self.limit = self.flags.limit.unwrap_or((time * SLOWDOWN).max(LEAST_LIMIT));
                tell(&format!("reduce: the command fails on the input with {status}\n"));
                return Ok(());
            }
        };
        let lines: Vec<_> = output.lines().collect();
        for line in &lines[lines.len().saturating_sub(QUOTED_LINES)..] {
            // An `Error` escapes the line, and cuts it short.
            tell(&format!("reduce: it prints: {}\n", Error::new(None, *line)));
        }
        refusal(objection.into())
    }

    fn matches(&self, output: &str) -> bool {
        self.flags.pattern.as_ref().is_none_or(|pattern| pattern.is_match(output))
    }

    /// A pipe or a device cannot take back what it was given.
    fn can_save_often(&self) -> bool {
        let path = self.destination.path;
        path != "-" && !OutputFile::is_stream(path)
    }

    fn save(&self) -> Result<(), Failure> {
        let Some(best) = &self.best else { return Ok(()) };
        let Destination { path, encode, .. } = self.destination;
        let contents = |out: &mut dyn Write| encode(&best.model, out);
        if path == "-" {
            return Ok(super::write_file(path, contents)?);
        }
        // The program's own writer would end the process at a signal, and leave the command running.
        Ok(tosa_opt::write_file(path, contents)?)
    }

    fn finish(&mut self, is_complete: bool) -> Result<(), Failure> {
        if !self.can_save_often() {
            self.save()?;
        }
        let verb = if is_complete { "done" } else { "stopped" };
        let mut summary = format!("{verb} after {}", counted(self.calls, "call"));
        if self.timeouts > 0 {
            summary += &format!(", {} of them over the limit of {:?}", self.timeouts, self.limit);
        }
        self.show_progress(&summary);
        Ok(())
    }

    fn show_progress(&mut self, when: &str) {
        let Some(Best { model, bytes }) = &self.best else { return };
        let is_structure = |name: &str| matches!(name, "func.func" | "func.return");
        let ops = model.census().ops.into_iter().filter(|(name, _)| !is_structure(name));
        let ops = counted(ops.map(|(_, count)| count).sum(), "op");
        tell(&format!("reduce: {when}: {ops}, {bytes} bytes\n"));
        self.last_news = Instant::now();
    }
}
