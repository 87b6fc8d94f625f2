//! Bar charts, as tables that can be read and copied.

use std::fmt::{self, Display};

use super::Escaped;
use crate::logic::Difficulty;
use crate::output::grouped;
use crate::pipeline::Counts;

pub struct Chart {
    title: &'static str,
    caption: String,
    bars: Vec<(String, u64)>,
    /// The count that is 100%.
    whole: u64,
}

impl Chart {
    /// Named counts, of which a record may be in several.
    pub fn of_names(title: &'static str, counts: &[(&str, u64)], records: u64) -> Self {
        let bars = counts.iter().map(|&(name, count)| (name.to_owned(), count)).collect();
        Self { title, caption: String::new(), bars, whole: records }
    }

    pub fn of_clues(clues: &Counts<usize>) -> Self {
        Self::of_bins("Clues", clues, |clues| clues.to_string())
    }

    pub fn of_guesses(guesses: &Counts<usize>) -> Self {
        let chart = Self::of_bins("Guesses", guesses, |digits| match digits {
            0 | 1 => digits.to_string(),
            _ => format!("{}–{}", grouped(1 << (digits - 1)), grouped(u64::MAX >> (64 - digits))),
        });
        chart.captioned("Branch points in the solver’s search.")
    }

    /// Half a point a bar. The last bar, for the puzzles without a rating, is named `harder`.
    pub fn of_ratings(ratings: &Counts<Option<Difficulty>>, harder: String) -> Self {
        let mut halves = Counts::new();
        for (rating, count) in ratings.iter().filter_map(|(it, count)| Some(((*it)?, count))) {
            *halves.entry(usize::from(rating.tenths()) / 5).or_default() += count;
        }
        let mut chart = Self::of_bins("Ratings", &halves, |half| {
            format!("{0}.{1}–{0}.{2}", half / 2, half % 2 * 5, half % 2 * 5 + 4)
        });
        chart.bars.extend(ratings.get(&None).map(|&count| (harder, count)));
        Self { whole: ratings.values().sum(), ..chart }
    }

    /// The bins from the first to the last that is not empty.
    fn of_bins(
        title: &'static str,
        counts: &Counts<usize>,
        label: impl Fn(usize) -> String,
    ) -> Self {
        let bins =
            counts.keys().min().zip(counts.keys().max()).into_iter().flat_map(|(&a, &b)| a..=b);
        let bars = bins.map(|bin| (label(bin), counts.get(&bin).copied().unwrap_or(0))).collect();
        Self { title, caption: String::new(), bars, whole: counts.values().sum() }
    }

    pub fn captioned(self, caption: impl Into<String>) -> Self {
        Self { caption: caption.into(), ..self }
    }
}

/// A chart with no bars displays as nothing.
impl Display for Chart {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(longest) = self.bars.iter().map(|&(_, count)| count).max() else { return Ok(()) };
        writeln!(f, "<section><h2>{}</h2><table class=chart>", self.title)?;
        for run in self.bars.chunk_by(|a, b| a.1 == 0 && b.1 == 0) {
            if run.len() > 2 {
                writeln!(f, "<tr class=gap><th>⋮<td colspan=3>")?;
                continue;
            }
            for (label, count) in run {
                write!(f, "<tr><th>{}<td class=bar>", Escaped(label))?;
                if *count > 0 {
                    write!(f, "<div style=\"width:{:.1}%\"></div>", percent(*count, longest))?;
                }
                writeln!(f, "<td>{}<td>{}", grouped(*count), share(*count, self.whole))?;
            }
        }
        writeln!(f, "</table><p class=caption>{}</p></section>", Escaped(&self.caption))
    }
}

fn percent(part: u64, whole: u64) -> f64 {
    100.0 * part as f64 / whole.max(1) as f64
}

/// A percentage that never rounds some to none, or most to all.
fn share(part: u64, whole: u64) -> String {
    match percent(part, whole) {
        ..0.1 if part > 0 => "&lt;0.1%".to_owned(),
        99.9.. if part < whole => "99.9%".to_owned(),
        percent => format!("{percent:.1}%"),
    }
}
