//! Writing rows. Workers turn them into a [`Page`] with a [`Writer`], and an [`Output`] takes the
//! pages in order to a [`Destination`].

mod array;
mod buffer;
#[cfg(feature = "io")]
mod compress;
#[cfg(feature = "io")]
mod destination;
#[cfg(feature = "io")]
mod disk;
mod error;
#[cfg(feature = "io")]
mod file;
mod formats;
#[cfg(feature = "io")]
mod gzip;
mod plain;
mod text;
mod writer;

pub use crate::printable::Printable;
pub use array::{Array, Typed};
pub use buffer::Buffer;
#[cfg(feature = "io")]
pub use destination::{Closed, Destination};
pub use error::WriteError;
#[cfg(feature = "io")]
pub use file::Output;
pub use formats::Format;
pub use formats::boards::Heading;
pub use formats::json::object as json_object;
pub use formats::variant::suffix_of;
pub use formats::xml::name_attributes;
pub use text::{counted, grouped};
pub use writer::{Page, Writer};
