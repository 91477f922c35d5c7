//! Runs the library on threads of its own, while Python's thread waits and listens for Ctrl-C.

use std::convert::Infallible;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Mutex, mpsc};
use std::time::Duration;

use pyo3::prelude::*;
use tosa_opt::{Cancellation, Error};

use crate::messages::exception;

/// Enough for the deepest nesting that the library accepts, however small the caller's stack is.
const STACK_BYTES: usize = 64 << 20;
const SIGNAL_INTERVAL: Duration = Duration::from_millis(20);
/// How long interrupted work gets to remove its temporary file. After that it ends unobserved.
const GRACE: Duration = Duration::from_millis(250);

/// A writer that fails once the work is cancelled.
pub struct Interruptible<'a, W>(pub W, pub &'a Cancellation);

impl<W: Write> Write for Interruptible<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.1.check().map_err(io::Error::other)?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Puts a question to Python's thread, and waits for the answer.
pub type Ask<'a, Question> = &'a dyn Fn(Question) -> Result<bool, Error>;

/// What the work sends to Python's thread.
enum Message<Question, T> {
    Ask(Question, mpsc::Sender<bool>),
    Done(Result<T, Error>),
}

/// Does `work` without the GIL. Its error, or its panic, becomes a `tosa_opt.Error`.
pub fn run<T: Send + 'static>(
    py: Python,
    work: impl FnOnce(&Cancellation) -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    run_asking(py, |cancellation, _| work(cancellation), |never: Infallible| match never {})
}

/// Like [`run`], for work that has questions. `answer` gets them on the caller's own thread, and an
/// exception from it cancels the work.
pub fn run_asking<Question: Send + 'static, T: Send + 'static>(
    py: Python,
    work: impl FnOnce(&Cancellation, Ask<Question>) -> Result<T, Error> + Send + 'static,
    mut answer: impl FnMut(Question) -> PyResult<bool>,
) -> PyResult<T> {
    // A pool for each call: the threads of a lasting one would be missing after a fork.
    let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build();
    let pool = pool.map_err(|why| exception(py, &failure("cannot start a thread", why)))?;

    let cancellation = Cancellation::default();
    let (sender, receiver) = mpsc::channel();
    let workers_cancellation = cancellation.clone();
    pool.spawn(move || {
        // Sending and receiving fail only if the caller has been interrupted.
        let ask = |question| {
            let (reply_to, reply) = mpsc::channel();
            let _ = sender.send(Message::Ask(question, reply_to));
            reply.recv().map_err(|why| failure("the caller has left", why))
        };
        let _ = sender.send(Message::Done(without_panic(|| work(&workers_cancellation, &ask))));
    });

    let receiver = Mutex::new(receiver);
    let wait = |limit| py.detach(|| receiver.lock().ok()?.recv_timeout(limit).ok());
    loop {
        let step = match wait(SIGNAL_INTERVAL) {
            Some(Message::Done(outcome)) => return outcome.map_err(|error| exception(py, &error)),
            Some(Message::Ask(question, reply_to)) => {
                answer(question).map(|reply| _ = reply_to.send(reply))
            }
            None => py.check_signals(),
        };
        if let Err(interruption) = step {
            cancellation.cancel();
            wait(GRACE);
            return Err(interruption);
        }
    }
}

/// Like [`run`], for work that is too short to be worth a thread.
pub fn run_here<T: Send>(
    py: Python,
    work: impl FnOnce() -> Result<T, Error> + Send,
) -> PyResult<T> {
    let outcome = py.detach(|| tosa_opt::on_one_thread(|| without_panic(work)));
    outcome.map_err(|error| exception(py, &error))
}

fn without_panic<T>(work: impl FnOnce() -> Result<T, Error>) -> Result<T, Error> {
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    outcome.unwrap_or_else(|payload| Err(internal_error(&*payload)))
}

/// An error that has no place in a model.
pub fn failure(what: &str, why: impl std::fmt::Display) -> Error {
    Error::new(None, format!("{what}: {why}"))
}

fn internal_error(payload: &dyn std::any::Any) -> Error {
    let text = payload.downcast_ref::<String>().map(String::as_str);
    let text = text.or(payload.downcast_ref::<&str>().copied());
    failure("this is a bug in tosa-opt", text.unwrap_or("a panic"))
}
