//! Writes a file on a thread of its own. To copy bytes into a file takes as long as to make them.

use std::io::{self, Write};
use std::mem;
use std::sync::mpsc::{Receiver, SyncSender, channel, sync_channel};
use std::thread::{self, Scope, ScopedJoinHandle};

use tosa_opt::OutputFile;

/// The bytes that are handed over at a time. A shorter output starts no thread.
const BATCH: usize = 1 << 19;
/// How many batches may wait.
const QUEUE: usize = 3;

/// Gives `file` all that `produce` writes.
pub fn write(
    file: &OutputFile,
    produce: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    thread::scope(|scope| {
        let mut relay = Relay { scope, file, batch: Vec::new(), writer: None };
        produce(&mut relay)?;
        relay.flush()
    })
}

struct Relay<'scope, 'env> {
    scope: &'scope Scope<'scope, 'env>,
    file: &'env OutputFile,
    batch: Vec<u8>,
    writer: Option<Writer<'scope>>,
}

struct Writer<'scope> {
    full: SyncSender<Vec<u8>>,
    emptied: Receiver<Vec<u8>>,
    thread: ScopedJoinHandle<'scope, io::Result<()>>,
}

impl Relay<'_, '_> {
    fn start_writer(&mut self) {
        let (full, to_write) = sync_channel::<Vec<u8>>(QUEUE);
        let (written, emptied) = channel();
        let mut file = self.file;
        let work = move || {
            for mut batch in to_write {
                file.write_all(&batch)?;
                batch.clear();
                let _ = written.send(batch);
            }
            Ok(())
        };
        let thread = thread::Builder::new().spawn_scoped(self.scope, work);
        self.writer = thread.ok().map(|thread| Writer { full, emptied, thread });
    }

    fn hand_over(&mut self) -> io::Result<()> {
        if self.writer.is_none() {
            self.start_writer();
        }
        if let Some(writer) = &self.writer {
            let empty = writer.emptied.try_recv().unwrap_or_else(|_| Vec::with_capacity(BATCH));
            if writer.full.send(mem::replace(&mut self.batch, empty)).is_ok() {
                return Ok(());
            }
        }
        // The system has no thread to give, or the writer has stopped at an error.
        self.flush()
    }
}

impl Write for Relay<'_, '_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.batch.len() == BATCH {
            self.hand_over()?;
        }
        let count = bytes.len().min(BATCH - self.batch.len());
        self.batch.extend_from_slice(&bytes[..count]);
        Ok(count)
    }

    fn flush(&mut self) -> io::Result<()> {
        if let Some(Writer { full, thread, .. }) = self.writer.take() {
            drop(full);
            thread.join().expect("writing does not panic")?;
        }
        self.file.write_all(&mem::take(&mut self.batch))
    }
}
