use std::str::FromStr;

/// The language of a hint. It parses from a tag such as `en`, `zh` or `zh-CN`.
///
/// ```
/// assert_eq!("zh".parse(), Ok(ninefold::Language::Chinese));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Language {
    /// English.
    #[default]
    English,
    /// Chinese, in simplified characters.
    Chinese,
}

impl Language {
    /// The language's tag: `en` or `zh`.
    pub const fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh",
        }
    }
}

/// A tag that is not a [`Language`]'s.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("no language has the tag {tag:?}; the languages are en and zh")]
pub struct ParseLanguageError {
    tag: String,
}

impl FromStr for Language {
    type Err = ParseLanguageError;

    fn from_str(tag: &str) -> Result<Self, ParseLanguageError> {
        let primary = tag.split(['-', '_']).next().unwrap_or(tag);
        [Self::English, Self::Chinese]
            .into_iter()
            .find(|language| language.tag().eq_ignore_ascii_case(primary))
            .ok_or_else(|| ParseLanguageError { tag: tag.to_owned() })
    }
}
