//! The kinds of houses: sets of cells that have every digit once.

/// Houses of one kind, no two of which share a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    Rows,
    Columns,
    /// Or the regions that replace them.
    Boxes,
    Diagonal,
    AntiDiagonal,
    Windows,
    /// The cells around the windows, which rows and columns force to be houses too.
    Frames,
    DisjointGroups,
}

impl Layer {
    /// The most that one cell can be in.
    pub(super) const MOST: usize = 7;

    /// How many houses it has on a board of this size. Windows count as those of square boxes.
    pub(super) fn houses(self, size: usize) -> usize {
        match self {
            Self::Diagonal | Self::AntiDiagonal => 1,
            Self::Windows => (size.isqrt() - 1).pow(2),
            Self::Frames => size - Self::Windows.houses(size),
            _ => size,
        }
    }

    /// The house of a cell, if it has one, where boxes have `height` rows.
    pub(super) fn house(self, size: usize, height: usize, cell: usize) -> Option<usize> {
        let (row, column, width) = (cell / size, cell % size, size / height);
        // Which window a line crosses, if windows have this side. None touches the border.
        let window = |line: usize, side: usize| {
            let number = line / (side + 1);
            (!line.is_multiple_of(side + 1) && (number + 1) * (side + 1) < size).then_some(number)
        };
        match self {
            Self::Rows => Some(row),
            Self::Columns => Some(column),
            Self::Boxes => Some(row / height * height + column / width),
            Self::Diagonal => (row == column).then_some(0),
            Self::AntiDiagonal => (row + column + 1 == size).then_some(0),
            Self::Windows => {
                Some(window(row, height)? * ((size - 1) / (width + 1)) + window(column, width)?)
            }
            Self::Frames => match (window(row, height), window(column, width)) {
                (Some(_), Some(_)) => None,
                (Some(band), None) => Some(band),
                (None, band) => Some(height - 1 + band.unwrap_or(height - 1)),
            },
            Self::DisjointGroups => Some(row % height * width + column % width),
        }
    }
}
