//! Which fields the records carry.

use super::{Layout, Plan};
use crate::input::{ReadError, Result, text::names::position};

/// One field that every record carries.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Slot {
    /// Its place among the slots.
    pub number: usize,
    pub name: String,
    /// Its place among the columns, if it has one.
    pub place: Option<usize>,
    /// Whether it was asked for by name.
    pub is_asked: bool,
    /// Whether it goes from a table of text to another, with its padding and in any encoding.
    pub keeps_bytes: bool,
    /// Its value, if that is one for the whole input.
    pub constant: Option<String>,
}

impl Plan {
    /// Settles which fields the records carry: those that are asked for, all, and the optional.
    pub(in crate::input) fn choose_carried(&mut self) -> Result<()> {
        let options = &self.options;
        if let Some((extras, late)) = options.known.as_deref() {
            (self.has_solutions, self.variety) = (extras.has_solutions, extras.variety);
            self.has_marks = extras.has_candidates;
            self.columns.extend(late.iter().cloned());
        }
        let is_garbled =
            matches!(&self.layout, Layout::Table(_, it) if str::from_utf8(it).is_err());
        if is_garbled && options.all_fields {
            return Err(ReadError::not_utf8().at(self.start.1 - 1));
        }
        self.own_columns = self.columns.len();
        for name in self.facts.iter().chain(self.partitions.iter().map(|it| &it.0)) {
            self.columns.extend((!self.columns.contains(name)).then(|| name.clone()));
        }
        self.column_places = self.columns.iter().cloned().zip(0..).collect();

        let has_paths = self.format.has_paths();
        let paths = Vec::from_iter(self.fields.iter().filter(|_| has_paths).map(|it| it.0.clone()));
        let is_within = |name: &str| paths.iter().any(|it| it.starts_with(&format!("{name}.")));
        let asked = |name: &str| self.slot(name, position(&self.columns, name), true);
        let mut slots = Vec::from_iter(options.fields.iter().map(|name| asked(name)));
        let is_path = |name: &str| position(&paths, name).is_some() || is_within(name);
        let lacking = slots.iter().filter(|it| it.place.is_none() && !is_path(&it.name));
        let lacking = Vec::from_iter(lacking.map(|it| it.name.clone()));
        if let Some(name) = lacking.iter().find(|it| !options.may_lack.contains(it)) {
            let known = if self.columns.is_empty() { &paths } else { &self.columns };
            return Err(ReadError::no_column(name, known));
        }
        let all = self.columns.iter().enumerate().filter(|_| options.all_fields);
        slots.extend(all.map(|(at, name)| self.slot(name, Some(at), false)));
        slots.extend(options.optional_fields.iter().map(|name| asked(name)));
        self.carried = (0..).zip(slots).map(|(number, slot)| Slot { number, ..slot }).collect();
        self.lacking = lacking;
        Ok(())
    }

    fn slot(&self, name: &str, place: Option<usize>, is_asked: bool) -> Slot {
        let partition = place.filter(|&at| at >= self.own_columns).map(|at| &self.columns[at]);
        let constant = self.partitions.iter().find(|it| Some(&it.0) == partition);
        let keeps_bytes = self.options.keeps_bytes && !is_asked && self.delimiter.is_some();
        let (name, constant) = (name.into(), constant.map(|it| it.1.clone()));
        Slot { number: 0, name, place, is_asked, keeps_bytes, constant }
    }
}
