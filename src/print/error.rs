/// Why a book cannot be printed properly.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PrintError {
    /// The bytes are not a font, or the font is damaged.
    #[error("not a usable TrueType or OpenType font: {0}")]
    BadFont(String),
    /// The font has only bitmaps, or outlines of a kind that a PDF cannot hold.
    #[error("the font has no TrueType or CFF outlines; use a static, single-colour version of it")]
    NoOutlines,
    /// The font's own flags forbid putting part of it in a document.
    #[error("the font's licence flags forbid embedding a subset of it")]
    Restricted,
    /// No font has an outline for this character of the title, the captions or the rules.
    #[error("no font has the character {0:?} (U+{code:04X})", code = u32::from(*.0))]
    MissingCharacter(char),
    /// The font has the letters of this script, but not the rules that join and reorder them.
    #[error("the font has {0} letters, but not the rules for joining them")]
    CannotShape(&'static str),
    /// The title holds a line break or another control character.
    #[error("the title holds the control character {0:?}; it must be one line of text")]
    ControlCharacter(char),
    /// The title would be too small to read if it were made to fit.
    #[error("the title is too long for one line, even in small type")]
    TitleTooLong,
    /// The text is not a size of paper.
    #[error(
        "the sizes are a4, a5, letter, or one such as 6x9in or 148x210mm with sides of 3 to 50 inches"
    )]
    BadPaper,
    /// The boards would be too small to use.
    #[error("the boards would be too small; choose fewer to a page, larger paper or less gutter")]
    NoRoom,
    /// The puzzle with this number does not fit on a page together with its rules.
    #[error("puzzle {0} does not fit on a page with its rules; choose larger paper")]
    RulesTooLong(usize),
}
