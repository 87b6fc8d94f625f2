//! The type of a Parquet column, on its way from an input to the output.

#[cfg(feature = "parquet")]
use parquet::{
    basic::{ConvertedType, Repetition},
    errors::Result,
    schema::types::{ColumnDescPtr, ColumnDescriptor, Type},
};

/// The type of a column whose values are carried as they are stored, rather than as text.
#[cfg(feature = "parquet")]
#[derive(Clone, Debug)]
pub struct StoredType(pub(crate) ColumnDescPtr);

/// Without Parquet, all that is carried is text.
#[cfg(not(feature = "parquet"))]
#[derive(Clone, Debug, PartialEq)]
pub enum StoredType {}

/// What to say of Parquet in a build without it.
pub const NO_PARQUET: &str =
    "this build of ninefold has no Parquet support; install it with the `parquet` feature";

#[cfg(feature = "parquet")]
impl StoredType {
    /// A column of this type, which may hold nulls.
    pub(crate) fn column(&self, name: &str) -> Result<Type> {
        let like: &ColumnDescriptor = &self.0;
        let column = Type::primitive_type_builder(name, like.physical_type())
            .with_repetition(Repetition::OPTIONAL);
        // Only some writers spell these out, and their files should still match the others'.
        if matches!(like.converted_type(), ConvertedType::INT_32 | ConvertedType::INT_64) {
            return column.build();
        }
        column
            .with_logical_type(like.logical_type_ref().cloned())
            .with_converted_type(like.converted_type())
            .with_length(like.type_length())
            .with_precision(like.type_precision())
            .with_scale(like.type_scale())
            .build()
    }
}

#[cfg(feature = "parquet")]
impl PartialEq for StoredType {
    fn eq(&self, other: &Self) -> bool {
        self.column("").ok() == other.column("").ok()
    }
}
