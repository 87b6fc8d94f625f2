//! From a source to plain text: mapping or reading, decompressing and transcoding.

mod archive;
mod contents;
mod encoding;
mod folders;
mod readers;
mod source;
mod zip;

pub use self::contents::Contents;
pub use self::encoding::Encoding;
pub use self::folders::is_passed_over;
pub use self::source::{Source, Stamp};
pub use self::zip::Zipped;
