//! Ending cleanly on a signal: an interrupt, or a mapped input that shrinks under us.
//!
//! A handler may not lock or allocate, so all that it needs is prepared beforehand.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::output::Printable;

/// The parts of a split, and any other outputs.
const MOST_FILES: usize = crate::ops::split::MOST_PARTS + 16;

/// Values that are only ever added, and can be read at any moment.
struct AppendOnly<T>([OnceLock<T>; MOST_FILES]);

impl<T> AppendOnly<T> {
    const fn new() -> Self {
        Self([const { OnceLock::new() }; MOST_FILES])
    }

    fn push(&self, value: T) {
        self.0.iter().try_fold(value, |value, slot| slot.set(value).err());
    }

    #[cfg(unix)]
    fn iter(&self) -> impl Iterator<Item = &T> {
        self.0.iter().filter_map(OnceLock::get)
    }
}

static TEMPORARY_FILES: AppendOnly<std::ffi::CString> = AppendOnly::new();
/// What to say on a bus error. The last one counts.
static SHRUNK_MESSAGES: AppendOnly<String> = AppendOnly::new();
static BAR_IS_DRAWN: AtomicBool = AtomicBool::new(false);

/// Has the file at `path` removed if a signal ends the process.
pub fn remove_on_signal(path: &Path) {
    if let Ok(path) = std::ffi::CString::new(path.as_os_str().as_encoded_bytes()) {
        TEMPORARY_FILES.push(path);
    }
}

/// Says which files may be mapped.
pub fn name_inputs<'a>(paths: impl Iterator<Item = &'a PathBuf>) {
    let names: Vec<_> = paths.map(|path| Printable(path.display()).to_string()).collect();
    let subject =
        if (1..=3).contains(&names.len()) { names.join(" or ") } else { "an input".into() };
    SHRUNK_MESSAGES.push(format!(
        "ninefold: {subject} was truncated or became unreadable while it was being read\n"
    ));
}

/// Says whether a message must first clear the progress bar.
pub fn set_bar_is_drawn(is_drawn: bool) {
    BAR_IS_DRAWN.store(is_drawn, Ordering::Relaxed);
}

#[cfg(not(unix))]
pub fn install() {}

#[cfg(unix)]
pub use unix::install;

#[cfg(unix)]
#[allow(unsafe_code)]
mod unix {
    use libc::{SIG_DFL, SIG_IGN, SIGABRT, SIGBUS, SIGINT, SIGXFSZ, c_int};

    use super::*;
    use crate::cli::exit::Exit;

    /// The signals that would end the process, and that people, shells and schedulers send.
    const ENDING: [c_int; 10] = {
        use libc::*;
        [SIGINT, SIGBUS, SIGABRT, SIGTERM, SIGHUP, SIGQUIT, SIGXCPU, SIGALRM, SIGUSR1, SIGUSR2]
    };

    pub fn install() {
        let handler = end as extern "C" fn(c_int) as libc::sighandler_t;
        // SAFETY: `end` has the signature of a handler, and calls only what a handler may. Zeros
        // are a valid `sigaction`, and without a new one the call only reports the old.
        unsafe {
            for signal in ENDING {
                // A shell ignores some for a job in the background, and `nohup` ignores hang-ups.
                let mut inherited: libc::sigaction = std::mem::zeroed();
                libc::sigaction(signal, std::ptr::null(), &mut inherited);
                if inherited.sa_sigaction != SIG_IGN || [SIGBUS, SIGABRT].contains(&signal) {
                    libc::signal(signal, handler);
                }
            }
            // A file past `ulimit -f` then fails like one on a full disk.
            libc::signal(SIGXFSZ, SIG_IGN);
        }
    }

    extern "C" fn end(signal: c_int) {
        crate::cli::process_group::kill();
        for path in TEMPORARY_FILES.iter() {
            // SAFETY: the path is a C string that lives for ever.
            unsafe { libc::unlink(path.as_ptr()) };
        }
        match signal {
            SIGINT => say_once("ninefold: interrupted\n"),
            SIGBUS => {
                say_once(SHRUNK_MESSAGES.iter().last().map_or("", String::as_str));
                // SAFETY: `_exit` is allowed in a handler, and runs no more of our code.
                unsafe { libc::_exit(Exit::Error as _) }
            }
            _ => {}
        }
        // A shell stops its loop or script only if the signal itself ends the process.
        // SAFETY: all these calls are allowed in a handler, and `sigemptyset` makes the set valid.
        unsafe {
            let mut own: libc::sigset_t = std::mem::zeroed();
            libc::sigemptyset(&mut own);
            libc::sigaddset(&mut own, signal);
            libc::signal(signal, SIG_DFL);
            libc::pthread_sigmask(libc::SIG_UNBLOCK, &own, std::ptr::null_mut());
            libc::raise(signal);
            // The first process of a container survives that.
            libc::_exit(128 + signal)
        }
    }

    fn say_once(message: &str) {
        static IS_SAID: AtomicBool = AtomicBool::new(false);
        // Every thread meets the missing pages. The first prints, and the others wait for that.
        if IS_SAID.swap(true, Ordering::Relaxed) {
            // SAFETY: `sleep` is allowed in a handler.
            unsafe { libc::sleep(1) };
        } else {
            let clear = if BAR_IS_DRAWN.load(Ordering::Relaxed) { "\r\x1b[K" } else { "" };
            for text in [clear, message] {
                // SAFETY: the pointer and the length are those of one string.
                unsafe { libc::write(libc::STDERR_FILENO, text.as_ptr().cast(), text.len()) };
            }
        }
    }
}
