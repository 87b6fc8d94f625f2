//! Bar charts, as tables that can be read and copied.

use std::fmt::{self, Display};

use super::Text;
use crate::output::grouped;
use crate::pipeline::{Histogram, Ratings};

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

    pub fn of_clues(clues: &Histogram) -> Self {
        Self::of_bins("Clues", &clues.0, |clues| clues.to_string())
    }

    pub fn of_guesses(guesses: &Histogram) -> Self {
        let chart = Self::of_bins("Guesses", &guesses.0, |digits| match digits {
            0 | 1 => digits.to_string(),
            _ => format!("{}–{}", grouped(1 << (digits - 1)), grouped(u64::MAX >> (64 - digits))),
        });
        chart.captioned("Branch points in the solver’s search.")
    }

    /// Half a point a bar. The last bar, for the puzzles without a rating, is named `harder`.
    pub fn of_ratings(ratings: &Ratings, harder: String) -> Self {
        let halves: Vec<u64> = ratings.by_tenths.0.chunks(5).map(|bin| bin.iter().sum()).collect();
        let mut chart = Self::of_bins("Ratings", &halves, |half| {
            format!("{0}.{1}–{0}.{2}", half / 2, half % 2 * 5, half % 2 * 5 + 4)
        });
        chart.bars.extend((ratings.harder > 0).then_some((harder, ratings.harder)));
        Self { whole: ratings.count(), ..chart }
    }

    /// The bins from the first that is not empty.
    fn of_bins(title: &'static str, counts: &[u64], label: impl Fn(usize) -> String) -> Self {
        let bins = counts.iter().enumerate().skip_while(|&(_, &count)| count == 0);
        let bars = bins.map(|(bin, &count)| (label(bin), count)).collect();
        Self { title, caption: String::new(), bars, whole: counts.iter().sum() }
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
                write!(f, "<tr><th>{}<td class=bar>", Text(label))?;
                if *count > 0 {
                    write!(f, "<div style=\"width:{:.1}%\"></div>", percent(*count, longest))?;
                }
                writeln!(f, "<td>{}<td>{}", grouped(*count), share(*count, self.whole))?;
            }
        }
        writeln!(f, "</table><p class=caption>{}</p></section>", Text(&self.caption))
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
