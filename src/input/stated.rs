//! What the caller can say about sizes and rules.

use std::str::FromStr;
use std::time::Duration;

use crate::variant::{Defect, Rule, Rules, Symbols, VariantError};

/// The size and the rules that the caller states. The default leaves them to the input.
#[derive(Clone, Debug, Default)]
pub struct VariantOptions {
    /// The cells on a side.
    pub size: Option<usize>,
    /// The shape of a box, where it is not the usual one.
    pub boxes: Option<BoxShape>,
    /// Rules that apply beside those that the input names.
    pub rules: RuleList,
    /// A map of regions for the records that have none of their own.
    pub regions: Option<String>,
    /// What the digits are written as.
    pub symbols: Option<Symbols>,
    /// How long it may take to prove that a puzzle does not need the rules in its prose.
    pub timeout: Option<Duration>,
}

impl VariantOptions {
    /// The size, if any option says it.
    pub fn stated_size(&self) -> Option<usize> {
        let of_regions = || Some(Rules::jigsaw(self.regions.as_ref()?).ok()?.size());
        self.size.or(self.boxes.map(|it| it.rows.saturating_mul(it.columns))).or_else(of_regions)
    }

    /// Whether they leave a 9x9 puzzle as it is.
    pub fn is_classic(&self) -> bool {
        let has_usual_boxes = self.boxes.is_none_or(|it| (it.rows, it.columns) == (3, 3));
        self.rules.rules.is_empty() && self.regions.is_none() && has_usual_boxes
    }

    /// The rules that the options make for this size, with a record's `regions` if it has any.
    pub fn rules_for(&self, size: usize, regions: &str) -> Result<Rules, VariantError> {
        let mut rules = Rules::of_size(size)?;
        if let Some(BoxShape { rows, columns }) = self.boxes {
            let unfit = Defect::Boxes { rows, columns, size: size as u8 };
            rules = Rules::boxed(rows, columns).ok().filter(|it| it.size() == size).ok_or(unfit)?;
        }
        if let Some(map) = Some(regions).filter(|it| !it.is_empty()).or(self.regions.as_deref()) {
            rules = rules.with_regions(map)?;
        }
        self.rules.rules.iter().try_fold(rules, |rules, &rule| rules.with(rule))
    }

    /// Refuses options that no record could meet.
    pub fn check(&self) -> Result<(), VariantError> {
        self.regions.as_deref().map(Rules::jigsaw).transpose()?;
        self.stated_size().map_or(Ok(()), |size| self.rules_for(size, "").map(drop))
    }
}

/// The shape of a box. It parses from `2x3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoxShape {
    /// The height of a box.
    pub rows: usize,
    /// Its width.
    pub columns: usize,
}

impl FromStr for BoxShape {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let side = |side: &str| side.parse().ok();
        let shape = |(rows, columns)| Some(Self { rows: side(rows)?, columns: side(columns)? });
        let sides = text.split_once(['x', 'X', '×']);
        sides.and_then(shape).ok_or("expected rows and columns, as in 2x3")
    }
}

/// Some rules. It parses from their names, with commas or semicolons between them.
#[derive(Clone, Debug, Default)]
pub struct RuleList {
    /// In the order in which they were named.
    pub rules: Vec<Rule>,
    /// Whether `classic` is among them. As an option, that sets aside all that the input says.
    pub has_classic: bool,
}

impl FromStr for RuleList {
    type Err = VariantError;

    fn from_str(text: &str) -> Result<Self, VariantError> {
        let mut list = Self::default();
        for name in text.split([';', ',', '+']).map(str::trim).filter(|name| !name.is_empty()) {
            match name.eq_ignore_ascii_case("classic") {
                true => list.has_classic = true,
                false => list.rules.push(name.parse()?),
            }
        }
        Ok(list)
    }
}
