//! Fonts: the two that are built in, and the user's.

use std::fmt;
use std::sync::{Arc, LazyLock};

use rustybuzz::Face;
use rustybuzz::ttf_parser::{self, Permissions};

use super::PrintError;

/// A TrueType or OpenType font, for a title that the built-in Noto Sans cannot show. That covers
/// Latin, Greek and Cyrillic.
///
/// ```no_run
/// use ninefold::{Book, Font};
///
/// let font = Font::new(std::fs::read("NotoSansArabic-Bold.ttf")?)?;
/// let book = Book::new().title("سودوكو", &[font])?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Font(Arc<[u8]>);

pub static REGULAR: LazyLock<Font> = LazyLock::new(|| Font(notosans::REGULAR_TTF.into()));
pub static BOLD: LazyLock<Font> = LazyLock::new(|| Font(notosans::BOLD_TTF.into()));

impl Font {
    /// Takes the bytes of a `.ttf` or `.otf` file, or the first font of a `.ttc`.
    pub fn new(bytes: impl Into<Arc<[u8]>>) -> Result<Self, PrintError> {
        let bytes = bytes.into();
        let face = ttf_parser::Face::parse(&bytes, 0)
            .map_err(|error| PrintError::BadFont(error.to_string()))?;
        if face.tables().glyf.is_none() && face.tables().cff.is_none() {
            return Err(PrintError::NoOutlines);
        }
        let allows_subsets = |flags: ttf_parser::os2::Table| {
            flags.permissions() != Some(Permissions::Restricted)
                && flags.is_subsetting_allowed()
                && flags.is_outline_embedding_allowed()
        };
        match face.tables().os2.is_none_or(allows_subsets) {
            true => Ok(Self(bytes)),
            false => Err(PrintError::Restricted),
        }
    }

    pub(super) fn bytes(&self) -> &[u8] {
        &self.0
    }

    pub(super) fn face(&self) -> Face<'_> {
        Face::from_slice(&self.0, 0).expect("the font was parsed when it was made")
    }

    /// Whether the two are clones of one font.
    pub(super) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    /// The PostScript name, less any character that such a name must not hold.
    pub(super) fn name(&self) -> String {
        let face = self.face();
        let mut names = face.names().into_iter();
        let name = names.find(|name| {
            name.name_id == ttf_parser::name_id::POST_SCRIPT_NAME && name.is_unicode()
        });
        let name = name.and_then(|name| name.to_string()).unwrap_or_else(|| "Font".to_owned());
        name.chars().filter(|&c| c.is_ascii_alphanumeric() || c == '-').take(63).collect()
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Font").field(&self.name()).finish()
    }
}
