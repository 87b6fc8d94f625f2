//! A child process and all that it starts, which must not outlive their turn or this program.

use std::io;
use std::process::{Child, Command};
use std::sync::atomic::{AtomicU32, Ordering};

/// The first process of the family that is running, or 0. There is one family at a time.
static HEAD: AtomicU32 = AtomicU32::new(0);

/// Kills the family when it is dropped.
pub struct Family(());

impl Family {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let child = command.spawn()?;
        HEAD.store(child.id(), Ordering::Relaxed);
        Ok((child, Self(())))
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        kill();
    }
}

/// Kills the family that is running, if any. A signal handler may call this.
pub(super) fn kill() {
    let head = HEAD.swap(0, Ordering::Relaxed);
    if head == 0 {
        return;
    }
    #[cfg(unix)]
    #[allow(unsafe_code)]
    // SAFETY: `killpg` takes no pointer, and the group is the one that `spawn` made.
    unsafe {
        libc::killpg(head as libc::pid_t, libc::SIGKILL);
    }
    #[cfg(not(unix))]
    drop(Command::new("taskkill").args(["/F", "/T", "/PID", &head.to_string()]).output());
}
