//! A line on the terminal that shows how far an evaluation has come.

use std::io::{self, IsTerminal};
use std::time::{Duration, Instant};

use tosa_opt::Progress;

use super::tell;

const CLEAR_LINE: &str = "\r\x1b[K";

/// It appears after a second, and is wiped when it is dropped.
pub struct ProgressLine {
    /// `None` if standard error is no terminal.
    due: Option<Instant>,
    is_shown: bool,
}

impl ProgressLine {
    pub fn new() -> Self {
        let due = io::stderr().is_terminal().then(|| Instant::now() + Duration::from_secs(1));
        Self { due, is_shown: false }
    }

    pub fn update(&mut self, progress: Progress) {
        if self.due.is_some_and(|due| Instant::now() >= due) {
            let (index, count) = progress.index_and_count();
            let op = progress.op().escape_debug();
            tell(&format!(
                "{CLEAR_LINE}{}: op {} of {count}, {op}",
                progress.function(),
                index + 1
            ));
            self.due = Some(Instant::now() + Duration::from_millis(100));
            self.is_shown = true;
        }
    }
}

impl Drop for ProgressLine {
    fn drop(&mut self) {
        if self.is_shown {
            tell(CLEAR_LINE);
        }
    }
}
