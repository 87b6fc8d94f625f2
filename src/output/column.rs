//! What a command can write.

use super::Format;

/// The type of a column's values, for formats that have types.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Words, or a board.
    Text,
    /// A whole number.
    Integer,
    /// A number with a fraction.
    Decimal,
    /// `true` or `false`.
    Boolean,
}

/// A command's own columns, and how it writes by default. Declare it with `columns!`.
pub trait Column: Copy + Eq + Send + Sync + 'static {
    /// Every one of them.
    const ALL: &'static [Self];
    /// What is written unless the user chooses. It is empty if the command writes no table.
    const DEFAULT: &'static [Field<Self>];
    /// The board that the formats `line`, `grid` and `pretty` show.
    const BOARD: Field<Self>;
    /// The formats on offer, the default first.
    const FORMATS: &'static [Format];

    /// The name in the header.
    fn name(self) -> &'static str;

    /// The type of its values.
    fn kind(self) -> Kind;
}

/// A column of a table: one that all commands share, or a command's own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Field<C> {
    /// The line on which the record starts.
    Line,
    /// The name of the input.
    File,
    /// The givens.
    Puzzle,
    /// The pencil marks.
    Candidates,
    /// The solver's verdict, or `malformed`.
    Status,
    /// What is wrong with the record.
    Note,
    /// The input column at this place of `--keep`.
    Kept(usize),
    /// One of the command's own.
    Own(C),
}

impl<C: Column> Field<C> {
    /// Every column that the user can name, the default ones first. Only a command that
    /// `reads_records` has the columns that describe them.
    pub fn offered(reads_records: bool) -> Vec<Self> {
        let of_records = [Self::Line, Self::File, Self::Puzzle, Self::Candidates, Self::Note];
        let mut fields = C::DEFAULT.to_vec();
        let own = C::ALL.iter().copied().map(Self::Own);
        for field in own.chain(of_records.into_iter().filter(|_| reads_records)) {
            if fields.iter().all(|earlier| earlier.name() != field.name()) {
                fields.push(field);
            }
        }
        fields
    }

    /// The name in the header. A kept column's is known only to the table.
    pub fn name(self) -> &'static str {
        match self {
            Self::Line => "line",
            Self::File => "file",
            Self::Puzzle => "puzzle",
            Self::Candidates => "candidates",
            Self::Status => "status",
            Self::Note => "note",
            Self::Kept(_) => "",
            Self::Own(column) => column.name(),
        }
    }

    /// The type of its values.
    pub fn kind(self) -> Kind {
        match self {
            Self::Line => Kind::Integer,
            Self::Own(column) => column.kind(),
            _ => Kind::Text,
        }
    }
}

/// Declares a command's own columns as an enum, and implements [`Column`] for it.
///
/// `default` and `board` name its variants, or the shared ones of [`Field`].
///
/// ```
/// ninefold::internal::output::columns! {
///     enum Column {
///         Solutions = "solutions": Integer,
///         Complete = "complete": Boolean,
///     }
///     default = [Line, Puzzle, Solutions, Complete, Note];
///     board = Puzzle;
///     formats = [Csv, Jsonl, Line, Grid, Pretty];
/// }
/// ```
#[doc(hidden)]
#[macro_export]
macro_rules! __columns {
    (
        $(#[$attribute:meta])*
        $visibility:vis enum $Name:ident {
            $($(#[$variant_attribute:meta])* $Variant:ident = $name:literal: $kind:ident,)*
        }
        default = [$($default:ident),*];
        board = $board:ident;
        formats = [$($format:ident),+];
    ) => {
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        $visibility enum $Name {
            $($(#[$variant_attribute])* $Variant,)*
        }

        #[allow(non_upper_case_globals, dead_code, unused_imports)]
        const _: () = {
            use $crate::internal::output::{self, Field, Field::*};
            $(const $Variant: Field<$Name> = Own($Name::$Variant);)*

            impl output::Column for $Name {
                const ALL: &'static [Self] = &[$(Self::$Variant),*];
                const DEFAULT: &'static [Field<Self>] = &[$($default),*];
                const BOARD: Field<Self> = $board;
                const FORMATS: &'static [output::Format] = &[$(output::Format::$format),+];

                fn name(self) -> &'static str {
                    match self {
                        $(Self::$Variant => $name,)*
                    }
                }

                fn kind(self) -> output::Kind {
                    match self {
                        $(Self::$Variant => output::Kind::$kind,)*
                    }
                }
            }
        };
    };
}
