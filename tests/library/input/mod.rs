//! Reading: every format, every diagnosis, and the limits.

mod archives;
mod carrying;
mod collections;
mod grids;
mod json;
mod limits;
mod lines;
mod properties;
mod support;
mod tables;
mod xml;
