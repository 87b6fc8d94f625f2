//! Writing rows. Workers turn them into a [`Page`] with a [`Writer`], and an [`Output`] takes the
//! pages in order to a [`Destination`].

mod array;
mod boards;
mod buffer;
#[cfg(feature = "io")]
mod compress;
mod csv;
#[cfg(feature = "io")]
mod destination;
#[cfg(feature = "io")]
mod disk;
mod error;
#[cfg(feature = "io")]
mod file;
mod format;
#[cfg(feature = "io")]
mod gzip;
mod json;
mod npy;
#[cfg(feature = "io")]
mod npz;
#[cfg(feature = "parquet")]
mod parquet;
mod plain;
mod text;
mod variant;
mod writer;
mod xml;

pub use crate::printable::Printable;
pub use array::{Array, Typed};
pub use boards::Heading;
pub use buffer::Buffer;
#[cfg(feature = "io")]
pub use destination::{Closed, Destination};
pub use error::WriteError;
#[cfg(feature = "io")]
pub use file::Output;
pub use format::Format;
pub use json::object as json_object;
pub use text::{counted, grouped};
pub use variant::suffix_of;
pub use writer::{Page, Writer};
pub use xml::name_attributes;
