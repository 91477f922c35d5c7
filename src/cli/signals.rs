//! Two failures arrive as signals, and are no bugs of ours. They end in a message and exit status 1.
//! And an interruption must not leave a temporary file.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::{panic, thread};

use signal_hook::iterator::Signals;
use tosa_opt::OutputFile;

/// The outputs that an interruption must take back.
static DRAFTS: Mutex<Vec<OutputFile>> = Mutex::new(Vec::new());

pub fn install() {
    exit_when_out_of_memory();
    exit_when_a_mapped_file_shrinks();
    // Once this is caught, a write beyond `ulimit -f` fails like one to a full disk.
    let _ = signal_hook::flag::register(libc::SIGXFSZ, Arc::default());
}

/// The signals that ask the program to stop. A closed terminal is one, except under `nohup`.
pub fn interruptions() -> Vec<libc::c_int> {
    let mut signals = vec![libc::SIGINT, libc::SIGTERM];
    if !is_ignored(libc::SIGHUP) {
        signals.push(libc::SIGHUP);
    }
    signals
}

#[allow(unsafe_code)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`. Without a new action, the call only fills that in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// Has an interruption discard `file`, and then end the process as usual.
pub fn discard_if_interrupted(file: &OutputFile) {
    let Ok(mut drafts) = DRAFTS.lock() else { return };
    if drafts.is_empty() {
        // If there is no thread to be had, the signals keep their usual effect.
        let _ = thread::Builder::new().spawn(clean_up_at_interruption);
    }
    drafts.push(file.clone());
}

fn clean_up_at_interruption() {
    let Ok(mut signals) = Signals::new(interruptions()) else { return };
    let Some(signal) = signals.forever().next() else { return };
    if let Ok(drafts) = DRAFTS.lock() {
        drafts.iter().for_each(OutputFile::discard);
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
