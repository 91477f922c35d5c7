//! One call of the user's command, within a time limit.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;
use std::process::{self, Child, ExitStatus, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use super::Failure;
use super::interruption::Interruption;
use super::template::{Template, VARIABLE};

/// The wait between two looks at the command grows to this.
const LONGEST_PAUSE: Duration = Duration::from_millis(20);
/// Of a longer output, only this many bytes of its start and of its end are read.
const OUTPUT_PART: u64 = 8 << 20;

pub struct Command {
    shell: process::Command,
    interruption: Interruption,
}

pub enum Ending {
    /// `output` is both of its streams.
    Exited {
        status: ExitStatus,
        output: String,
    },
    TimedOut,
}

impl Command {
    pub fn new(template: &Template, candidate: &Path, interruption: &Interruption) -> Self {
        let mut shell = process::Command::new("sh");
        shell.arg("-c").arg(&template.0).env(VARIABLE, candidate).stdin(Stdio::null());
        // So all that it starts can be ended, and Ctrl-C cannot pass for the failure that is sought.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut shell, 0);
        Self { shell, interruption: interruption.clone() }
    }

    pub fn call(&mut self, limit: Duration) -> Result<Ending, Failure> {
        let ending = self.run(limit).map_err(Failure::Command)?;
        if self.interruption.has_come() { Err(Failure::Interrupted) } else { Ok(ending) }
    }

    fn run(&mut self, limit: Duration) -> io::Result<Ending> {
        // A file never fills up as a pipe does, and nobody has to wait for its last writer.
        let mut output = tempfile::tempfile()?;
        let mut child =
            self.shell.stdout(output.try_clone()?).stderr(output.try_clone()?).spawn()?;
        let status = self.wait(&mut child, limit);
        // Even a shell that has exited may have left jobs, which would see the next candidate.
        kill(&mut child)?;
        child.wait()?;
        Ok(match status? {
            Some(status) => Ending::Exited { status, output: read_ends(&mut output)? },
            None => Ending::TimedOut,
        })
    }

    /// `None` if it is still running at the limit, or at an interruption.
    fn wait(&self, child: &mut Child, limit: Duration) -> io::Result<Option<ExitStatus>> {
        let start = Instant::now();
        while start.elapsed() < limit && !self.interruption.has_come() {
            if let Some(status) = child.try_wait()? {
                return Ok(Some(status));
            }
            thread::sleep((start.elapsed() / 8).min(LONGEST_PAUSE));
        }
        Ok(None)
    }
}

fn read_ends(file: &mut File) -> io::Result<String> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(OUTPUT_PART).read_to_end(&mut bytes)?;
    let last_part = file.metadata()?.len().saturating_sub(OUTPUT_PART).max(OUTPUT_PART);
    file.seek(io::SeekFrom::Start(last_part))?;
    file.take(OUTPUT_PART).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into())
}

#[cfg(unix)]
fn kill(child: &mut Child) -> io::Result<()> {
    use nix::sys::signal::{Signal, killpg};
    let group = nix::unistd::Pid::from_raw(child.id().cast_signed());
    killpg(group, Signal::SIGKILL).or_else(|_| child.kill())
}

#[cfg(not(unix))]
fn kill(child: &mut Child) -> io::Result<()> {
    child.kill()
}
