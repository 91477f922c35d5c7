//! `--mlir-timing`.

use std::fmt;
use std::time::{Duration, Instant};

pub struct Timing {
    start: Instant,
    steps: Vec<(&'static str, Duration)>,
}

impl Timing {
    pub fn start() -> Self {
        Self { start: Instant::now(), steps: Vec::new() }
    }

    pub fn measure<T>(&mut self, name: &'static str, step: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = step();
        self.add(name, start.elapsed());
        result
    }

    pub fn sort_by_time(&mut self) {
        self.steps.sort_by_key(|&(_, time)| std::cmp::Reverse(time));
    }

    /// Steps of the same name add up.
    pub fn add(&mut self, name: &'static str, time: Duration) {
        match self.steps.iter_mut().find(|(other, _)| *other == name) {
            Some((_, total)) => *total += time,
            None => self.steps.push((name, time)),
        }
    }
}

impl fmt::Display for Timing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let total = self.start.elapsed();
        let rest = total.saturating_sub(self.steps.iter().map(|&(_, time)| time).sum());
        writeln!(
            f,
            "Execution time report\n  Total Execution Time: {:.4} seconds\n",
            total.as_secs_f64()
        )?;
        for (name, time) in self.steps.iter().chain(&[("Rest", rest), ("Total", total)]) {
            writeln!(
                f,
                "{:10.4} ({:5.1}%)  {name}",
                time.as_secs_f64(),
                100.0 * time.div_duration_f64(total)
            )?;
        }
        Ok(())
    }
}
