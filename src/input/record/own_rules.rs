//! What a record says of its own rules, size and symbols. All of it is applied, or the record
//! fails.

use crate::input::board::{Spelling, Written, words};
use crate::input::plan::{CAGES, Plan, REGIONS, Role, RuleNames};
use crate::input::text::{json::JsonValue, names::last_key, normalize};
use crate::input::{BoxShape, Flaw, VariantOptions};
use crate::variant::notation::{are_cage_objects, cages_in, size_of_notation};
use crate::variant::{Cells, Defect, Rules, SIZES, Symbols, USUAL_SIZES, Variant, Word, side_of};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct OwnRules {
    stated: RuleNames,
    /// The rules that only a title or a comment names.
    pub mentioned: RuleNames,
    /// Whether it lists its rules, if only as `classic`.
    pub has_list: bool,
    /// The first thing that it states, and that is not understood.
    unknown: Option<Word>,
    pub(super) regions: String,
    cages: String,
    constraints: String,
    /// The size, and whether a name says so. A bare number above a grid may be its serial number.
    size: Option<(usize, bool)>,
    box_sides: [Option<usize>; 2],
    symbols: Option<Symbols>,
}

impl OwnRules {
    /// Takes the normalized text of a field.
    pub fn add(&mut self, role: Role, name: &str, text: &str) {
        let text = text.trim();
        let numbers = text.split(|it: char| !it.is_ascii_digit()).flat_map(str::parse::<usize>);
        let number = |at| numbers.clone().nth(at);
        let (is_flag, is_words) = (text.len() < 5, text.contains(char::is_alphabetic));
        let is_string = text.starts_with(['.', '~']);
        self.has_list |= role == Role::Rules && !text.is_empty();
        match role {
            _ if !is_set(text) => {}
            Role::Constraints if is_string => self.constraints.extend([".", text]),
            Role::Rules | Role::Constraints => self.add_list(text, true),
            Role::Kind => self.add_list(text, false),
            Role::Regions if is_flag => self.stated |= RuleNames::of(REGIONS),
            Role::Cages if is_flag => self.stated |= RuleNames::of(CAGES),
            Role::Regions => self.add_regions(text),
            Role::Cages => self.add_cages(text),
            Role::OneRule => self.add_one(last_key(name), text),
            Role::Shapes if text.starts_with(['[', '{']) => self.refuse(last_key(name)),
            Role::OtherMarks if !is_words && text.len() > 32 => self.refuse(name),
            Role::Size if number(2).is_none() => self.size = number(0).zip(Some(!name.is_empty())),
            Role::Box if text.len() > 15 => self.refuse(text),
            Role::Box if numbers.clone().count() == 2 => self.box_sides = [0, 1].map(number),
            Role::BoxRows => self.box_sides[0] = number(0),
            Role::BoxColumns => self.box_sides[1] = number(0),
            Role::Symbols if text.len() > 2 => match String::from_iter(words::of(text)).parse() {
                Ok(symbols) => self.symbols = Some(symbols),
                Err(_) => self.refuse(&format!("symbols {text}")),
            },
            Role::Remark => {
                self.mentioned |= RuleNames::among(text);
                let object = text.starts_with('{').then(|| JsonValue::read(text.as_bytes(), 0, 0));
                let members = object.into_iter().flatten().flat_map(JsonValue::named);
                members.for_each(|(key, value)| self.add(Role::of(&key), &key, &value.text()));
            }
            _ => {}
        }
    }

    /// Takes the words beside a puzzle. A part that has only the names of rules states them.
    pub fn add_unnamed(&mut self, text: &str, spelling: Spelling) {
        self.add_cages(cages_in(text).unwrap_or_default());
        let names = RuleNames::among(text);
        self.mentioned |= names;
        let own = if names.is_empty() { "" } else { words::before(words::before(text, "//"), "#") };
        for part in own.split_terminator([',', ';', '|', '\t']) {
            let is_word = |word: &&str| !spelling.is_run(word) || word.len() < spelling.size;
            let part = Vec::from_iter(words::of(part).filter(is_word)).join(" ");
            if let (names, None) = RuleNames::read(&part) {
                self.stated |= names;
            }
        }
    }

    /// Takes a text under any name, if it is cages.
    pub fn add_if_cages(&mut self, text: &[u8]) {
        let text = normalize(if text.contains(&b'+') { text } else { &[] });
        self.add_cages(cages_in(&text).filter(|it| it.len() + 4 > text.len()).unwrap_or_default());
    }

    fn add_list(&mut self, text: &str, is_strict: bool) {
        // A lone X is the diagonals, but that of `x-wing` is not.
        let is_x = |it: &str| it.trim().eq_ignore_ascii_case("x") && (is_strict || it == text);
        let items = text.split([';', ',', '+', '|', '[', ']', '"', '\'']);
        let items = Vec::from_iter(items.map(|item| if is_x(item) { "diagonal" } else { item }));
        let (names, other) = RuleNames::read(&items.join(" , "));
        self.stated |= names;
        // Many figures are the cells of a constraint, or a puzzle whose newline was lost.
        let figures = text.matches(|it: char| it.is_ascii_digit() || it == '.').count();
        let has_numbers = figures > if text.starts_with('[') { 0 } else { 10 };
        if is_strict && (other.is_some() || has_numbers) {
            let word = other.filter(|_| words::of(text).count() < 5);
            self.unknown.get_or_insert(word.unwrap_or(Word::new(text)));
        }
    }

    fn add_one(&mut self, key: &str, text: &str) {
        let truths = ["true", "1", "1.0", "yes", "y", "t", "on"];
        let is_true = truths.iter().any(|it| it.eq_ignore_ascii_case(text));
        let are_cages = are_cage_objects(text) || cages_in(text).is_some();
        match RuleNames::read(key) {
            // In f-puzzles, `diagonal+` is just one of the two.
            (names, None) if is_true && !key.ends_with(['+', '-']) => self.stated |= names,
            (names, None) if names == RuleNames::of(REGIONS) => self.add_regions(text),
            (names, None) if names == RuleNames::of(CAGES) && are_cages => self.add_cages(text),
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
        if !cages.is_empty() && self.cages != cages {
            self.cages += if self.cages.is_empty() { "" } else { ";" };
            self.cages += cages;
        }
    }

    fn refuse(&mut self, what: &str) {
        self.unknown.get_or_insert(Word::new(what));
    }

    /// Something that it states beyond the classic rules, if there is anything.
    pub fn first_stated(&self) -> Option<Word> {
        let parts =
            [(REGIONS, &self.regions), (CAGES, &self.cages), ("constraints", &self.constraints)];
        let parts = parts.into_iter().filter(|(_, text)| !text.is_empty()).map(|(name, _)| name);
        self.unknown.or_else(|| self.stated.iter().chain(parts).next().map(Word::new))
    }

    fn boxes(&self) -> Option<BoxShape> {
        Some(BoxShape { rows: self.box_sides[0]?, columns: self.box_sides[1]? })
    }

    /// How the `text` of its puzzle may be spelled: by what that shows, by what the record states,
    /// and then as usual. A stated size only counts if the puzzle has it, since `size` may also
    /// mean that of a box, or of a file.
    pub fn spellings(&self, text: &str, plan: &Plan) -> impl Iterator<Item = Spelling> + use<> {
        let (options, usual) = (&plan.options.variant, plan.spelling);
        let is_open = plan.is_size_open || plan.options.mixes_sizes;
        let (fixed, symbols) = (options.stated_size(), options.symbols.or(self.symbols));
        let rows = text.starts_with('[').then(|| text.matches('[').count() - 1);
        let shown = || Spelling::size_suggested_by(if is_open { text } else { "" });
        let shown = rows.filter(|it| USUAL_SIZES.contains(it)).or_else(shown);
        let of_boxes = self.boxes().map(|it| it.rows.saturating_mul(it.columns));
        let of_regions = side_of(Cells::of(&self.regions, |_| true).len());
        let is_other = move |it: &usize| fixed.is_none() && SIZES.contains(it) && *it != usual.size;
        let sizes = [shown, self.size.map(|it| it.0), of_boxes, of_regions];
        let sizes = sizes.into_iter().flatten().filter(is_other);
        let own =
            if symbols == options.symbols { usual } else { Spelling::new(usual.size, symbols) };
        let open = is_open.then(|| Spelling::candidates(fixed, symbols)).into_iter().flatten();
        let all = sizes.map(move |size| Spelling::new(size, symbols)).chain([own]).chain(open);
        // A notation is sound at any size, so at another the boards beside it would go unseen.
        let notated = size_of_notation(text).map(|size| Spelling::new(size, symbols));
        notated.into_iter().chain(all.take_while(move |_| notated.is_none()))
    }

    /// The record's puzzle, under its own rules and those of the options.
    pub fn resolve(&self, written: &Written, options: &VariantOptions) -> Result<Variant, Flaw> {
        let givens = written.givens().ok_or(Flaw::OnlyRegions)?;
        let (size, whole) = (givens.size(), written.whole().filter(|_| !options.rules.has_classic));
        let (boxes, none) = (options.boxes.or(self.boxes()), Self::default());
        let own = if options.rules.has_classic { &none } else { self };
        let rules = VariantOptions { boxes, ..options.clone() }.rules_for(size, &own.regions)?;
        let rules = own.stated.iter().flat_map(str::parse).try_fold(rules, Rules::with)?;
        let rules = if own.cages.is_empty() { rules } else { rules.with_cages(&own.cages)? };
        // A size may also count the cells, the clues or the side of a box.
        if let Some((other @ (4 | 6 | 8 | 9 | 12 | 16), true)) = self.size
            && ![size, size * size, size.isqrt()].contains(&other)
        {
            return Err(Flaw::Length(size * size, other * other));
        }
        let mut puzzle = Variant::new(givens, rules)?;
        if !own.constraints.is_empty() {
            puzzle = puzzle.with_constraints(&own.constraints)?;
        }
        if let Some(whole) = whole {
            puzzle = whole.under(puzzle, options.timeout)?;
        }
        let (rules, is_stated) = (puzzle.rules(), boxes.is_some() || whole.is_some());
        match (own.stated.first_outside(rules), own.unknown) {
            (Some(name @ (REGIONS | CAGES)), _) => Err(Flaw::RuleWithoutParts(name)),
            (Some(name), _) => Err(Flaw::Rule(Word::new(name))),
            (_, Some(word)) => Err(Flaw::Rule(word)),
            _ if rules.has_regions() || Rules::new(size).is_ok() || is_stated => Ok(puzzle),
            _ => Err(Defect::NoBoxes(size).into()),
        }
    }
}

/// Whether a value under the name of a rule says more than that there is none.
fn is_set(text: &str) -> bool {
    const UNSET: &str = "false f no n off none null nan na classic standard boxes";
    let is_zero = |word: &str| word.bytes().all(|it| b"0.-".contains(&it));
    let is_unset = |word| is_zero(word) || UNSET.split(' ').any(|it| it.eq_ignore_ascii_case(word));
    !text.eq_ignore_ascii_case("n/a") && !words::of(text).all(is_unset)
}
