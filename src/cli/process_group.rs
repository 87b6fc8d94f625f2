//! A child process and all that it starts, which must not outlive their turn or this program.

use std::io;
use std::process::{Child, Command};
use std::sync::atomic::{AtomicU32, Ordering};

/// The first process of the group that is running, or 0. There is one group at a time.
static LEADER: AtomicU32 = AtomicU32::new(0);

/// Kills the group when it is dropped.
pub struct ProcessGroup(());

impl ProcessGroup {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let child = command.spawn()?;
        LEADER.store(child.id(), Ordering::Relaxed);
        Ok((child, Self(())))
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        kill();
    }
}

/// Kills the group that is running, if any. A signal handler may call this.
pub(super) fn kill() {
    let leader = LEADER.swap(0, Ordering::Relaxed);
    if leader == 0 {
        return;
    }
    #[cfg(unix)]
    #[allow(unsafe_code)]
    // SAFETY: `killpg` takes no pointer, and the group is the one that `spawn` made.
    unsafe {
        libc::killpg(leader as libc::pid_t, libc::SIGKILL);
    }
    #[cfg(not(unix))]
    drop(Command::new("taskkill").args(["/F", "/T", "/PID", &leader.to_string()]).output());
}
