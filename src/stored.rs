//! The type of a Parquet column, on its way from an input to the output.

#[cfg(feature = "parquet")]
use parquet::{
    basic::{ConvertedType, Repetition},
    errors::Result,
    schema::types::{ColumnDescPtr, ColumnDescriptor, Type, TypePtr},
};

/// The type of a column whose values are carried as they are stored, rather than as text.
#[cfg(feature = "parquet")]
#[derive(Clone, Debug)]
pub struct StoredType {
    pub(crate) leaf: ColumnDescPtr,
    /// The list or struct that it is part of, if any. Each value is then a row of [`NestedEntry`]s.
    pub(crate) group: Option<TypePtr>,
}

/// One value, null or empty list of a nested column, with Parquet's account of where it stands.
#[cfg(feature = "parquet")]
pub(crate) struct NestedEntry<'a> {
    pub definition: i16,
    pub repetition: i16,
    pub value: &'a [u8],
}

#[cfg(feature = "parquet")]
impl<'a> NestedEntry<'a> {
    pub fn write(&self, bytes: &mut Vec<u8>) {
        bytes.extend([self.definition as u8, self.repetition as u8]);
        bytes.extend((self.value.len() as u32).to_le_bytes());
        bytes.extend(self.value);
    }

    pub fn read_all(mut bytes: &'a [u8]) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let (&[definition, repetition, ref length @ ..], rest) =
                bytes.split_first_chunk::<6>()?;
            let value;
            (value, bytes) = rest.split_at_checked(u32::from_le_bytes(*length) as usize)?;
            Some(Self { definition: definition.into(), repetition: repetition.into(), value })
        })
    }
}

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
        if let Some(group) = &self.group {
            return Ok(Type::clone(group));
        }
        let like: &ColumnDescriptor = &self.leaf;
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
