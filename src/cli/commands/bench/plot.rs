//! The comparison as an SVG chart: a panel of bars for each workload.

use std::fmt::{self, Display};

use quick_xml::escape::escape;

use super::entrant::{Measure, Timing};
use super::report::{Setting, WorkloadReport};
use crate::Goal;
use crate::output::Printable;

const MARGIN: usize = 20;
const TOP: usize = 74;
const ROW: usize = 20;
const PANEL_WIDTH: usize = 420;
const LABEL_WIDTH: usize = 76;
const LONGEST_BAR: f64 = 200.0;

const STYLE: &str = "text{font:12px system-ui,sans-serif;fill:#24292f}\
    .title{font-size:16px;font-weight:600}.name{font-size:13px;font-weight:600}.aside{fill:#57606a}\
    .ours{fill:#0969da}.peer{fill:#afb8c1}";

pub struct Plot<'a> {
    pub setting: &'a Setting,
    pub workloads: &'a [WorkloadReport],
}

/// Our whole program and the peers; or, without peers, the back ends on one thread.
fn bars(results: &WorkloadReport) -> Vec<&Timing> {
    let has_peers = results.timings.iter().any(|timing| timing.is_peer());
    let is_shown = |timing: &&Timing| match has_peers {
        true => timing.entrant.measure != Measure::SolvingAlone,
        false => {
            timing.entrant.measure == Measure::SolvingAlone && timing.entrant.threads == Some(1)
        }
    };
    results.timings.iter().filter(is_shown).collect()
}

fn is_unchecked(bar: &Timing) -> bool {
    bar.turns.is_ok() && !bar.entrant.is_checked
}

impl Display for Plot<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let first = self.workloads.first().map(bars).unwrap_or_default();
        let panel_height = (first.len() + 2) * ROW;
        let width = 2 * MARGIN + 2 * PANEL_WIDTH;
        let all = || self.workloads.iter().flat_map(bars);
        let compares_verdicts = self.setting.goal == Goal::Uniqueness && all().any(Timing::is_peer);
        let footnotes = [
            all().any(is_unchecked).then_some("* Its answers are unchecked."),
            compares_verdicts.then_some("The peers' verdicts on uniqueness are unchecked."),
        ];
        let bottom = TOP + self.workloads.len().div_ceil(2) * panel_height;
        let height = bottom + footnotes.iter().flatten().count() * ROW;
        writeln!(
            f,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}">"#
        )?;
        writeln!(f, r#"<style>{STYLE}</style><rect width="100%" height="100%" fill="white"/>"#)?;
        let title = format!("Puzzles a second on one thread, to {}", self.setting.goal_name());
        text(f, (MARGIN, 28), "title", title)?;
        text(f, (MARGIN, 47), "aside", self.caption(&first))?;
        for (place, results) in self.workloads.iter().enumerate() {
            panel(f, (MARGIN + place % 2 * PANEL_WIDTH, TOP + place / 2 * panel_height), results)?;
        }
        for (place, &footnote) in footnotes.iter().flatten().enumerate() {
            text(f, (MARGIN, bottom + place * ROW), "aside", footnote)?;
        }
        writeln!(f, "</svg>")
    }
}

impl Plot<'_> {
    /// Says what was measured of whom.
    fn caption(&self, bars: &[&Timing]) -> String {
        let mut caption = format!("{}, {}.", self.setting.cpu, self.setting.backend);
        for measure in [Measure::SolvingAlone, Measure::EndToEnd, Measure::OwnTiming] {
            let timed =
                bars.iter().filter(|bar| bar.entrant.measure == measure && bar.turns.is_ok());
            let mut names: Vec<_> = timed.map(|bar| bar.name()).collect();
            names.dedup();
            if !names.is_empty() {
                caption += &format!(" {}: {}.", names.join(", "), measure.name());
            }
        }
        caption + " Each panel has its own scale."
    }
}

fn panel(
    f: &mut fmt::Formatter<'_>,
    (left, top): (usize, usize),
    results: &WorkloadReport,
) -> fmt::Result {
    let bars = bars(results);
    let fastest =
        bars.iter().filter_map(|bar| bar.rate()).map(|rate| rate.median).fold(0.0, f64::max);
    text(f, (left, top + 4), "name", &results.workload)?;
    for (row, bar) in bars.into_iter().enumerate() {
        let (x, y) = (left + LABEL_WIDTH, top + 12 + row * ROW);
        let backend = bar.entrant.backend.filter(|_| bar.entrant.measure == Measure::SolvingAlone);
        let label: String = backend.map_or(bar.name(), |it| it.name()).chars().take(11).collect();
        text(f, (left, y + 12), "", label)?;
        let Some(rate) = bar.rate() else {
            text(f, (x, y + 12), "aside", "failed")?;
            continue;
        };
        let length = (LONGEST_BAR * rate.median / fastest).max(1.0);
        let class = if bar.is_peer() { "peer" } else { "ours" };
        writeln!(
            f,
            r#"<rect class="{class}" x="{x}" y="{y}" width="{length:.1}" height="15" rx="2"/>"#
        )?;
        let ratio = results.ratio(bar).filter(|_| bar.is_peer()).map(|ratio| match ratio {
            1.0.. => format!(", {ratio:.1}× slower"),
            _ => format!(", {:.1}× faster", ratio.recip()),
        });
        let star = if is_unchecked(bar) { " *" } else { "" };
        let figure = abbreviated(rate.median) + &ratio.unwrap_or_default() + star;
        text(f, (x + length as usize + 6, y + 12), "aside", figure)?;
    }
    Ok(())
}

fn text(
    f: &mut fmt::Formatter<'_>,
    (x, y): (usize, usize),
    class: &str,
    words: impl Display,
) -> fmt::Result {
    let words = escape(Printable(words).to_string());
    writeln!(f, r#"<text class="{class}" x="{x}" y="{y}">{words}</text>"#)
}

/// Three figures: `12.3 M`.
fn abbreviated(rate: f64) -> String {
    let (number, unit) = match rate {
        1e6.. => (rate / 1e6, " M"),
        1e3.. => (rate / 1e3, " k"),
        _ => (rate, ""),
    };
    let decimals = usize::from(number < 100.0) + usize::from(number < 10.0);
    format!("{number:.decimals$}{unit}")
}
