//! What the latest release promises. Before you change these files, see README.md.
#![cfg(feature = "io")]

mod library;
#[cfg(feature = "cli")]
mod transcript;

/// A file or folder of this suite.
fn path(name: &str) -> std::path::PathBuf {
    std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release").join(name)
}
