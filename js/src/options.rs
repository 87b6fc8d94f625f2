//! The options of a call. They come as text, and are read as the command line reads them.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use ninefold::internal::input::VariantOptions;
use ninefold::internal::ops::generate::Generate;
use ninefold::internal::ops::play::Player;
use ninefold::internal::ops::progress::{PlayerMarks, parse_notes, parse_played};
use ninefold::internal::ops::recipe::Recipe;
use ninefold::{Backend, Difficulty, Language, Symmetry, Techniques};

use crate::host::Failure;

type Result<T> = std::result::Result<T, Failure>;

/// Names and values in turn, with NUL between them. A flag is there or not.
pub struct CallOptions(pub String);

impl CallOptions {
    pub fn text(&self, name: &str) -> Option<&str> {
        let texts = Vec::from_iter(self.0.split('\0'));
        texts.as_chunks().0.iter().find(|[key, _]| *key == name).map(|[_, value]| *value)
    }

    pub fn has(&self, name: &str) -> bool {
        self.text(name).is_some()
    }

    pub fn get<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Option<T>> {
        self.text(name).map(|text| parse(name, text)).transpose()
    }

    pub fn list<T: FromStr<Err: Display>>(&self, name: &str) -> Result<Vec<T>> {
        let items = self.text(name).unwrap_or_default().split_terminator(',');
        items.map(|item| parse(name, item.trim())).collect()
    }

    /// Two ends with a comma between them. One that is empty is that of `all`.
    fn range<T>(&self, name: &str, all: RangeInclusive<T>) -> Result<Option<RangeInclusive<T>>>
    where
        T: FromStr<Err: Display> + Copy,
    {
        let Some((low, high)) = self.text(name).and_then(|it| it.split_once(',')) else {
            return Ok(None);
        };
        let end = |text: &str, open| if text.is_empty() { Ok(open) } else { parse(name, text) };
        Ok(Some(end(low, *all.start())?..=end(high, *all.end())?))
    }

    /// It comes in microseconds.
    pub fn duration(&self, name: &str) -> Result<Option<Duration>> {
        Ok(self.get(name)?.map(Duration::from_micros))
    }

    pub fn variant(&self) -> Result<VariantOptions> {
        let options = VariantOptions {
            size: self.get("size")?,
            boxes: self.get("box")?,
            rules: self.get("rules")?.unwrap_or_default(),
            regions: self.get("regions")?,
            symbols: self.get("symbols")?,
            timeout: self.duration("timeout")?,
        };
        options.check().map_err(Failure::of_option)?;
        Ok(options)
    }

    pub fn player(&self) -> Result<Player> {
        let played = self.text("played").map(|it| parse_played(it.as_bytes())).transpose();
        let notes = self.text("notes").map(|it| parse_notes(it.as_bytes())).transpose();
        let progress = PlayerMarks {
            played: played.map_err(|cause| Failure::Malformed(format!("played: {cause}")))?,
            notes: notes.map_err(|cause| Failure::Malformed(format!("notes: {cause}")))?,
        };
        Ok(Player {
            progress,
            techniques: self.get("techniques")?.unwrap_or(Techniques::ALL),
            language: self.get("lang")?.unwrap_or(Language::English),
            nested: self.has("nested"),
        })
    }

    pub fn generate(&self) -> Result<Generate> {
        let recipe = Recipe {
            seed: self.get("seed")?.unwrap_or_default(),
            levels: self.list("level")?,
            newspaper: self.has("newspaper"),
            rating: self.range("rating", Difficulty::MIN..=Difficulty::MAX)?,
            clues: self.range("clues", 0..=usize::MAX)?,
            requires: self.list("requires")?,
            techniques: self.get("techniques")?,
            symmetry: self.get("symmetry")?.filter(|&it| it != Symmetry::None),
            minimal: self.has("minimal"),
            stated: self.variant()?,
            jigsaw: self.has("jigsaw"),
            killer: self.has("killer"),
            markings: self.list("with")?,
            backend: Backend::best(),
        };
        Ok(Generate {
            generators: recipe.generators().map_err(Failure::of_option)?,
            count: self.get("count")?,
            attempts: 0..u64::MAX,
            timeout: self.duration("timeout")?,
            patience: self.duration("patience")?,
        })
    }
}

fn parse<T: FromStr<Err: Display>>(name: &str, text: &str) -> Result<T> {
    text.parse().map_err(|cause| Failure::Option(format!("{name}: {cause}")))
}
