//! The page of a report.

use std::fmt::{self, Display};

use super::Escaped;
use super::chart::Chart;
use crate::cli::summary::RunTotals;
use crate::output::{counted, grouped};
use crate::pipeline::{CEILING, Observations};

const ROWS_SHOWN: usize = 500;
const FILES_SHOWN: usize = 3;

/// It displays as HTML. It holds no times, so the same input gives the same bytes.
pub struct HtmlReport<'a> {
    command: &'static str,
    totals: &'a RunTotals,
    seen: Observations,
    ratings: Chart,
}

impl<'a> HtmlReport<'a> {
    /// Rates the sample, unless the command has rated for itself.
    pub fn new(command: &'static str, totals: &'a RunTotals, mut seen: Observations) -> Self {
        let ratings = if !seen.ratings.is_empty() {
            let rated = counted(seen.ratings.values().sum(), "puzzle");
            Chart::of_ratings(&seen.ratings, "nested".to_owned())
                .captioned(format!("The {rated} rated, on the scale of Sudoku Explainer."))
        } else {
            let ratings = std::mem::take(&mut seen.sample).rate();
            let which = match ratings.values().sum() {
                rated if rated < seen.unique => format!("A sample of {} of the", grouped(rated)),
                _ => "All the".to_owned(),
            };
            Chart::of_ratings(&ratings, format!("above {CEILING}")).captioned(format!(
                "{which} puzzles with one solution, on the scale of Sudoku Explainer."
            ))
        };
        Self { command, totals, seen, ratings }
    }

    /// Whether `text` is the start of a report.
    pub fn starts(text: &str) -> bool {
        text.starts_with("<!doctype html>") && text.contains("<title>ninefold ")
    }

    fn title(&self) -> String {
        let mut names = self.seen.files[..FILES_SHOWN.min(self.seen.files.len())].join(", ");
        if let more @ 1.. = self.seen.files.len().saturating_sub(FILES_SHOWN) {
            names += &format!(" and {more} more");
        }
        format!("ninefold {} {names}", self.command)
    }

    fn write_totals(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let RunTotals { puzzles, own, .. } = self.totals;
        writeln!(f, "<ul><li><b>{}</b>", counted(*puzzles, "puzzle"))?;
        own.lines.iter().try_for_each(|line| writeln!(f, "<li>{}", Escaped(line)))?;
        writeln!(f, "</ul><div class=charts>")?;
        let statuses = self.totals.status.iter().map(|&(status, count)| (status.name(), count));
        let statuses: Vec<_> = statuses.filter(|&(_, count)| count > 0).collect();
        let verdicts = if own.verdicts.is_empty() { &statuses } else { &own.verdicts };
        Chart::of_names("Verdicts", verdicts, *puzzles).fmt(f)?;
        let problems = Vec::from_iter(own.problems.iter().map(|(name, &count)| (&name[..], count)));
        Chart::of_names("Problems", &problems, *puzzles).fmt(f)?;
        writeln!(f, "</div>")
    }

    fn write_table(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(groups) = &self.totals.own.groups else { return Ok(()) };
        let table = groups.table(ROWS_SHOWN);
        let (header, rows) = (&table[0], &table[1..]);
        writeln!(f, "<section><h2>Groups</h2><table class=groups><tr>")?;
        header.iter().try_for_each(|name| write!(f, "<th>{}", Escaped(name)))?;
        for row in rows {
            f.write_str("\n<tr>")?;
            row.iter().try_for_each(|value| write!(f, "<td>{}", Escaped(value)))?;
        }
        writeln!(f, "</table>")?;
        write_how_many(f, rows.len(), groups.accuracies.len() as u64)?;
        writeln!(f, "</section>")
    }

    fn write_failures(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Observations { failures, failed, .. } = &self.seen;
        if failures.is_empty() {
            return Ok(());
        }
        writeln!(f, "<section><h2>Failures</h2><div class=boards>")?;
        failures.iter().try_for_each(|failure| failure.fmt(f))?;
        writeln!(f, "</div>")?;
        write_how_many(f, failures.len(), *failed)?;
        writeln!(f, "</section>")
    }
}

fn write_how_many(f: &mut fmt::Formatter<'_>, shown: usize, all: u64) -> fmt::Result {
    if shown as u64 == all {
        return Ok(());
    }
    writeln!(f, "<p class=caption>The first {shown} of {}.</p>", grouped(all))
}

impl Display for HtmlReport<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (title, style) = (Escaped(self.title()), include_str!("style.css"));
        writeln!(
            f,
            "<!doctype html>\n<html lang=en>\n<meta charset=utf-8>\n\
             <meta http-equiv=Content-Security-Policy \
             content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
             <meta name=viewport content=\"width=device-width, initial-scale=1\">\n\
             <title>{title}</title>\n<style>\n{style}</style>\n<h1>{title}</h1>"
        )?;
        self.write_totals(f)?;
        self.write_table(f)?;
        let (clues, guesses) =
            (Chart::of_clues(&self.seen.clues), Chart::of_guesses(&self.seen.guesses));
        writeln!(f, "<div class=charts>\n{clues}{guesses}{}</div>", self.ratings)?;
        self.write_failures(f)?;
        writeln!(f, "<footer>ninefold {}</footer>\n</html>", env!("CARGO_PKG_VERSION"))
    }
}
