//! A Parquet column on its way from an input to the output. Each value travels as a row in Arrow's
//! row format, so that it can be filtered, reordered and saved like any other.

#[cfg(feature = "parquet")]
pub use self::arrow::StoredType;

/// What to say of Parquet in a build without it.
pub const NO_PARQUET: &str =
    "this build of ninefold has no Parquet support; install it with the `parquet` feature";

/// Without Parquet, all that is carried is text.
#[cfg(not(feature = "parquet"))]
#[derive(Clone, Debug)]
pub enum StoredType {}

#[cfg(not(feature = "parquet"))]
impl StoredType {
    pub fn joined(_: Option<&Self>, _: Option<&Self>) -> Option<Option<Self>> {
        Some(None)
    }

    pub fn allow_nulls(&mut self) {}

    pub fn is_text(&self) -> bool {
        true
    }
}

#[cfg(feature = "parquet")]
mod arrow {
    use arrow_array::{ArrayRef, new_null_array};
    use arrow_row::{RowConverter, Rows, SortField};
    use arrow_schema::{ArrowError, DataType, Field, SchemaRef};

    /// The type of a column whose values are carried as they are stored.
    #[derive(Clone, Debug)]
    pub struct StoredType {
        /// The column as its file describes it.
        pub(crate) field: Field,
        pub(crate) schema: SchemaRef,
        /// The type of its arrays, which have no dictionaries and no time zones.
        pub(crate) decoded: DataType,
        /// The words of its dictionary, whose order is that of a categorical column.
        pub(crate) categories: Vec<String>,
    }

    impl StoredType {
        /// Whether its values travel as text.
        pub fn is_text(&self) -> bool {
            self.decoded == DataType::Utf8View
        }

        /// The type of a column that is in two inputs, if they agree. Text has none.
        pub fn joined(one: Option<&Self>, other: Option<&Self>) -> Option<Option<Self>> {
            let decoded =
                |it: Option<&Self>| it.map_or(DataType::Utf8View, |it| it.decoded.clone());
            let mut joined = one.cloned();
            if let Some(joined) = &mut joined {
                let is_nullable = other.is_none_or(|it| it.field.is_nullable());
                joined.field.set_nullable(joined.field.is_nullable() || is_nullable);
            }
            (decoded(one) == decoded(other)).then_some(joined)
        }

        pub fn allow_nulls(&mut self) {
            self.field.set_nullable(true);
        }

        fn converter(&self) -> Result<RowConverter, ArrowError> {
            RowConverter::new(vec![SortField::new(self.decoded.clone())])
        }

        pub(crate) fn encode(&self, array: &ArrayRef) -> Result<Rows, ArrowError> {
            self.converter()?.convert_columns(std::slice::from_ref(array))
        }

        pub(crate) fn decode<'a>(
            &self,
            rows: impl Iterator<Item = Option<&'a [u8]>>,
        ) -> Result<ArrayRef, ArrowError> {
            let (converter, null) =
                (self.converter()?, self.encode(&new_null_array(&self.decoded, 1))?);
            let parser = converter.parser();
            let rows = rows.map(|bytes| parser.parse(bytes.unwrap_or(null.row(0).data())));
            Ok(converter.convert_rows(rows)?.remove(0))
        }
    }
}
