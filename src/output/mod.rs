//! Writing rows. Workers turn them into a [`Page`] with a [`Writer`], and an [`Output`] takes the
//! pages in order to a [`Destination`].

mod array;
mod background;
mod boards;
mod buffer;
mod compress;
mod csv;
mod destination;
mod disk;
mod file;
mod format;
mod gzip;
mod json;
mod npy;
mod npz;
#[cfg(feature = "parquet")]
mod parquet;
mod plain;
mod text;
mod variant;
mod writer;
mod xml;

pub use array::{Array, Typed};
pub use boards::Heading;
pub use buffer::Buffer;
pub use destination::{Closed, Destination, WriteError};
pub use file::Output;
pub use format::Format;
pub use json::object as json_object;
pub use text::{Printable, counted, grouped};
pub use variant::suffix_of;
pub use writer::{Page, Writer};
pub use xml::name_attributes;
