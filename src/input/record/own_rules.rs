//! What a record says of its own rules, size and symbols. All of it is applied, or the record fails.

use crate::input::board::Spelling;
use crate::input::board::words::{is_digits, words};
use crate::input::fault::Flaw;
use crate::input::plan::{CAGES, REGIONS, Role, RuleNames};
use crate::input::stated::{BoxShape, VariantOptions};
use crate::input::text::names::last_key;
use crate::variant::{Cells, Defect, Rules, SIZES, Symbols, Word, side_of};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct OwnRules {
    stated: RuleNames,
    /// Those that only a title or a comment names.
    pub mentioned: RuleNames,
    /// Whether it lists its rules, if only as `classic`.
    pub has_list: bool,
    /// The first thing that it states, and that is not understood.
    unknown: Option<Word>,
    regions: String,
    cages: String,
    size: Option<usize>,
    box_sides: [Option<usize>; 2],
    pub symbols: Option<Symbols>,
}

impl OwnRules {
    /// Takes the normalized text of a field.
    pub fn add(&mut self, role: Role, name: &str, text: &str) {
        let text = text.trim();
        let numbers = || {
            Vec::from_iter(
                text.split(|it: char| !it.is_ascii_digit()).flat_map(str::parse::<usize>),
            )
        };
        let is_flag = || text.len() < 5 || text.eq_ignore_ascii_case("true");
        self.has_list |= role == Role::Rules && !text.is_empty();
        match role {
            _ if !is_set(text) => {}
            Role::Rules | Role::Kind => self.add_list(text, role == Role::Rules),
            Role::Regions | Role::Cages if is_flag() => {
                self.state(if role == Role::Cages { CAGES } else { REGIONS })
            }
            Role::Regions => self.add_regions(text),
            Role::Cages => self.add_cages(text),
            Role::OneRule => self.add_one(last_key(name), text),
            Role::Shapes if text.starts_with(['[', '{']) => self.refuse(last_key(name)),
            Role::Size => {
                self.size =
                    Some(numbers()).filter(|it| it.len() <= 2).and_then(|it| it.first().copied())
            }
            Role::Box if numbers().len() == 2 => {
                self.box_sides = [0, 1].map(|at| Some(numbers()[at]))
            }
            Role::BoxRows => self.box_sides[0] = numbers().first().copied(),
            Role::BoxColumns => self.box_sides[1] = numbers().first().copied(),
            Role::Symbols if text.len() > 2 => match String::from_iter(words(text)).parse() {
                Ok(symbols) => self.symbols = Some(symbols),
                Err(_) => self.refuse(&format!("symbols {text}")),
            },
            Role::Remark => self.mentioned |= RuleNames::among(text.as_bytes()),
            _ => {}
        }
    }

    /// Takes the words beside a puzzle. A part that has only the names of rules states them.
    pub fn add_unnamed(&mut self, text: &str, spelling: Spelling) {
        if let Some(cages) = cages_in(text) {
            self.add_cages(cages);
        }
        let names = RuleNames::among(text.as_bytes());
        self.mentioned |= names;
        let before_comment =
            text.split("//").flat_map(|it| it.split('#')).next().filter(|_| !names.is_empty());
        for part in before_comment.into_iter().flat_map(|it| it.split([',', ';', '|', '\t'])) {
            let is_cells = |word: &&str| spelling.is_run(word) && word.len() >= spelling.size;
            if let (names, None) =
                RuleNames::read(&Vec::from_iter(words(part).filter(|it| !is_cells(it))).join(" "))
            {
                self.stated |= names;
            }
        }
    }

    /// Takes a text under any name, if it is cages.
    pub fn add_if_cages(&mut self, text: &str) {
        cages_in(text)
            .filter(|it| it.len() + 4 > text.len())
            .inspect(|cages| self.add_cages(cages));
    }

    fn add_list(&mut self, text: &str, is_strict: bool) {
        // A lone X is the diagonals, but that of `x-wing` is not.
        let is_x = |item: &&str| item.trim().eq_ignore_ascii_case("x");
        let items = || text.split([';', ',', '+', '|', '[', ']', '"', '\'']);
        let (names, other) =
            RuleNames::read(&Vec::from_iter(items().filter(|it| !is_x(it))).join(" , "));
        self.stated |= names;
        items()
            .find(is_x)
            .filter(|_| is_strict || text.len() == 1)
            .inspect(|_| self.state("diagonal"));
        let has_numbers = text.starts_with('[') && text.contains(|it: char| it.is_ascii_digit());
        if is_strict && (other.is_some() || has_numbers) {
            self.unknown.get_or_insert(
                other.filter(|_| words(text).count() < 5).unwrap_or(Word::new(text)),
            );
        }
    }

    fn add_one(&mut self, key: &str, text: &str) {
        let is_true = ["true", "1", "1.0", "yes", "y", "t", "on"]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(text));
        match RuleNames::read(key) {
            // In f-puzzles, `diagonal+` is just one of the two.
            (names, None) if is_true && !key.ends_with(['+', '-']) => self.stated |= names,
            (names, None) if names == RuleNames::of(REGIONS) => self.add_regions(text),
            (names, None) if names == RuleNames::of(CAGES) && cages_in(text).is_some() => {
                self.add_cages(text)
            }
            _ => self.refuse(key),
        }
    }

    pub fn add_regions(&mut self, map: &str) {
        let cells = |text| Cells::of(text, |_| true).0;
        if self.regions.is_empty() {
            self.regions = map.into();
        } else if cells(&self.regions) != cells(map) {
            self.refuse("a second map of regions");
        }
    }

    fn add_cages(&mut self, cages: &str) {
        if self.cages != cages {
            self.cages += if self.cages.is_empty() { "" } else { ";" };
            self.cages += cages;
        }
    }

    /// Takes what the lines above the record say.
    pub fn absorb(&mut self, above: Self) {
        (self.stated, self.mentioned) =
            (self.stated | above.stated, self.mentioned | above.mentioned);
        (self.unknown, self.symbols) =
            (self.unknown.or(above.unknown), self.symbols.or(above.symbols));
        self.box_sides = [0, 1].map(|at| self.box_sides[at].or(above.box_sides[at]));
        above.has_regions().then(|| self.add_regions(&above.regions));
        (!above.cages.is_empty()).then(|| self.add_cages(&above.cages));
    }

    fn state(&mut self, name: &str) {
        self.stated |= RuleNames::of(name);
    }

    fn refuse(&mut self, what: &str) {
        self.unknown.get_or_insert(Word::new(what));
    }

    pub fn has_regions(&self) -> bool {
        !self.regions.is_empty()
    }

    /// Something that it states beyond the classic rules, if there is anything.
    pub fn first_stated(&self) -> Option<Word> {
        let parts = [(REGIONS, &self.regions), (CAGES, &self.cages)].into_iter();
        let parts = parts.filter(|(_, text)| !text.is_empty()).map(|(name, _)| name);
        self.unknown.or_else(|| self.stated.iter().chain(parts).next().map(Word::new))
    }

    fn boxes(&self) -> Option<BoxShape> {
        let [rows, columns] = self.box_sides;
        rows.zip(columns).map(|(rows, columns)| BoxShape { rows, columns })
    }

    /// How its puzzle may be spelled by what it states, and then as `usual`. A stated size only
    /// counts if the puzzle has it, since `size` may also mean that of a box, or of a file.
    pub fn spellings(
        &self,
        usual: Spelling,
        options: &VariantOptions,
    ) -> impl Iterator<Item = Spelling> + use<> {
        let of_regions =
            self.has_regions().then(|| side_of(Cells::of(&self.regions, |_| true).len()));
        let sizes = [
            self.size,
            self.boxes().map(|it| it.rows.saturating_mul(it.columns)),
            of_regions.flatten(),
        ];
        let (is_free, symbols) =
            (options.stated_size().is_none(), options.symbols.or(self.symbols));
        let sizes = sizes
            .into_iter()
            .flatten()
            .filter(move |it| is_free && SIZES.contains(it) && *it != usual.size);
        let has_own_symbols = options.symbols.is_none() && self.symbols.is_some();
        let usual = if has_own_symbols { Spelling::new(usual.size, symbols) } else { usual };
        sizes.map(move |size| Spelling::new(size, symbols)).chain([usual])
    }

    /// All that binds its puzzle, which has this size.
    pub fn resolve(&self, size: usize, options: &VariantOptions) -> Result<Rules, Flaw> {
        let is_heeded = !options.rules.has_classic;
        let mut rules =
            options.rules_with(size, if is_heeded { &self.regions } else { "" }, self.boxes())?;
        if is_heeded {
            rules = self.stated.iter().flat_map(str::parse).try_fold(rules, Rules::with)?;
            if !self.cages.is_empty() {
                rules = rules.with_cages(&self.cages)?;
            }
            match (self.stated.first_outside(&rules), self.unknown) {
                (Some(name @ (REGIONS | CAGES)), _) => return Err(Flaw::RuleWithoutParts(name)),
                (Some(name), _) => return Err(Flaw::Rule(Word::new(name))),
                (_, Some(word)) => return Err(Flaw::Rule(word)),
                _ => {}
            }
        }
        let has_boxes = rules.has_regions()
            || rules.box_shape().0 > 1
            || options.boxes.or(self.boxes()).is_some();
        if has_boxes { Ok(rules) } else { Err(Defect::NoBoxes(size).into()) }
    }
}

/// Whether a value under the name of a rule says more than that there is none.
fn is_set(text: &str) -> bool {
    const UNSET: [&str; 12] = [
        "false", "f", "no", "n", "off", "none", "null", "nan", "na", "classic", "standard", "boxes",
    ];
    let is_unset = |word: &str| {
        word.bytes().all(|it| b"0.-".contains(&it))
            || UNSET.iter().any(|it| it.eq_ignore_ascii_case(word))
    };
    !text.eq_ignore_ascii_case("n/a") && !words(text).all(is_unset)
}

/// The part of a text that is cages as we write them, sound or not.
fn cages_in(text: &str) -> Option<&str> {
    let is_cell = |rest: &str| {
        let row =
            rest.trim_start().strip_prefix(['r', 'R']).and_then(|it| it.split_once(['c', 'C']));
        row.is_some_and(|(row, _)| is_digits(row))
    };
    let (plus, _) = text
        .match_indices('+')
        .find(|(at, _)| text.get(at + 1..text.len().min(at + 7)).is_some_and(is_cell))?;
    // The cages before the first with a plus have one cell each.
    let start = text[..plus].find('=').filter(|&at| is_cell(&text[at + 1..=plus])).unwrap_or(plus);
    let start =
        text[..start].trim_end().rfind([' ', '\t', ',', '|', '"', ':']).map_or(0, |at| at + 1);
    text[start..].split(['\t', '|', '#']).next().map(str::trim)
}
