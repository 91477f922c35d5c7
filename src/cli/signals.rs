//! Two failures arrive as signals, and are no bugs of ours. They end in a message and exit status 1.
//! And an interruption must not leave a temporary file.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::{fs, panic, thread};

use signal_hook::iterator::Signals;

/// The files to remove. `None` where the signals are another program's, as in Python.
static TEMPORARY_FILES: Mutex<Option<Vec<PathBuf>>> = Mutex::new(None);

pub fn install() {
    if let Ok(mut files) = TEMPORARY_FILES.lock() {
        files.get_or_insert_default();
    }
    exit_when_out_of_memory();
    exit_when_a_mapped_file_shrinks();
    // Once this is caught, a write beyond `ulimit -f` fails like one to a full disk.
    let _ = signal_hook::flag::register(libc::SIGXFSZ, Arc::default());
}

/// Has Ctrl-C and SIGTERM remove `path`, and then end the process as usual.
pub fn remove_if_interrupted(path: &Path) {
    let Ok(mut files) = TEMPORARY_FILES.lock() else { return };
    let Some(files) = files.as_mut() else { return };
    if files.is_empty() {
        // If there is no thread to be had, the signals keep their usual effect.
        let _ = thread::Builder::new().spawn(clean_up_at_interruption);
    }
    files.push(path.into());
}

fn clean_up_at_interruption() {
    let Ok(mut signals) = Signals::new([libc::SIGINT, libc::SIGTERM]) else { return };
    let Some(signal) = signals.forever().next() else { return };
    if let Ok(files) = TEMPORARY_FILES.lock() {
        files.iter().flatten().for_each(|path| _ = fs::remove_file(path));
    }
    let _ = signal_hook::low_level::emulate_default_handler(signal);
}

/// Rust prints the size that it could not allocate, and then aborts.
fn exit_when_out_of_memory() {
    let is_armed = Arc::new(AtomicBool::new(true));
    // If it fails, the abort stays an abort.
    let _ = signal_hook::flag::register_conditional_shutdown(libc::SIGABRT, 1, is_armed.clone());
    // A panic aborts too. It is a bug, and must not pass for an error in the input.
    let show_panic = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        is_armed.store(false, Ordering::SeqCst);
        show_panic(panic);
    }));
}

/// To touch a mapped page beyond the end of its file raises SIGBUS.
#[allow(unsafe_code)]
fn exit_when_a_mapped_file_shrinks() {
    extern "C" fn exit(_signal: libc::c_int) {
        const MESSAGE: &str = "tosa-opt: error: an input file has shrunk during the run\n";
        // SAFETY: a signal handler may call both functions, and the pointer is to a static text of
        // that length.
        unsafe {
            libc::write(libc::STDERR_FILENO, MESSAGE.as_ptr().cast(), MESSAGE.len());
            libc::_exit(1);
        }
    }
    // SAFETY: a memory map can report this in no other way. The handler shares no state, and never
    // returns to the faulting code.
    unsafe { libc::signal(libc::SIGBUS, exit as *const () as libc::sighandler_t) };
}
