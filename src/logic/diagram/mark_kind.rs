//! The kinds of mark on a diagram, and how each is named and drawn.

use crate::logic::{Language, Words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct MarkKind {
    english: &'static str,
    chinese: &'static str,
    /// In the key of a text diagram. Links are not drawn there, and have none.
    pub sign: &'static str,
    /// The `class` of its SVG elements, for those who restyle the picture.
    pub class: &'static str,
    pub colour: &'static str,
}

impl MarkKind {
    pub const PATTERN: Self = Self::new(["pattern", "结构", "[ ]", "pattern", "#1668b5"]);
    pub const FIN: Self = Self::new(["fin", "鱼鳍", "( )", "fin", "#a8650a"]);
    pub const OTHER_SIDE: Self =
        Self::new(["other side", "另一组", "( )", "other-side", "#a8650a"]);
    pub const BLOCKER: Self = Self::new(["blocks", "排除依据", "( )", "blocker", "#a8650a"]);
    pub const PLACEMENT: Self = Self::new(["place", "填入", "< >", "placement", "#13804e"]);
    pub const ELIMINATION: Self = Self::new(["remove", "删去", "-", "elimination", "#cc2f1d"]);
    pub const MISTAKE: Self = Self::new(["mistake", "错误", "!", "mistake", "#cc2f1d"]);
    pub const STRONG_LINK: Self =
        Self::new(["makes true", "推出成立", "", "link strong", "#7a2fb5"]);
    pub const WEAK_LINK: Self = Self::new(["rules out", "排除", "", "link weak", "#d97a00"]);

    const fn new([english, chinese, sign, class, colour]: [&'static str; 5]) -> Self {
        Self { english, chinese, sign, class, colour }
    }

    pub fn text(self, language: Language) -> &'static str {
        Words(language).pick(self.english, self.chinese)
    }
}
