//! The comparison as an SVG chart: a panel of bars for each workload.

use std::fmt::Display;

use super::Args;
use super::report::{CPU, WorkloadReport};
use super::timing::{Measure, Timing};
use crate::cli::report::Escaped;
use crate::output::Buffer;

const MARGIN: usize = 20;
const TOP: usize = 74;
const ROW: usize = 20;
const PANEL_WIDTH: usize = 420;
const LABEL_WIDTH: usize = 76;
const LONGEST_BAR: f64 = 200.0;

const STYLE: &str = "text{font:12px system-ui,sans-serif;fill:#24292f}\
    .title{font-size:16px;font-weight:600}.name{font-size:13px;font-weight:600}.aside{fill:#57606a}\
    .ours{fill:#0969da}.peer{fill:#afb8c1}";

/// Our whole program and the peers; or, without peers, the back ends on one thread.
fn bars(report: &WorkloadReport) -> Vec<&Timing> {
    let has_peers = report.timings.iter().any(|timing| timing.peer.is_some());
    let is_shown = |timing: &&Timing| match timing.measure {
        Measure::SolvingAlone => !has_peers && timing.threads == Some(1),
        _ => has_peers,
    };
    report.timings.iter().filter(is_shown).collect()
}

fn is_unchecked(bar: &Timing) -> bool {
    bar.is_ok() && !bar.is_checked
}

pub fn draw(out: &mut Buffer, args: &Args, reports: &[WorkloadReport]) {
    let all = Vec::from_iter(reports.iter().map(bars));
    let panel_height = (all.iter().map(Vec::len).max().unwrap_or(0) + 2) * ROW;
    let has_unchecked = all.iter().flatten().copied().any(is_unchecked);
    let compares_verdicts = !args.first && !args.peer.is_empty();
    let footnotes = [
        has_unchecked.then_some("* Its answers are unchecked."),
        compares_verdicts.then_some("The peers' verdicts on uniqueness are unchecked."),
    ];
    let bottom = TOP + reports.len().div_ceil(2) * panel_height;
    let width = 2 * MARGIN + 2 * PANEL_WIDTH;
    let height = bottom + footnotes.iter().flatten().count() * ROW;
    write!(out, r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" "#);
    writeln!(out, r#"viewBox="0 0 {width} {height}">"#);
    writeln!(out, r#"<style>{STYLE}</style><rect width="100%" height="100%" fill="white"/>"#);
    let title = format!("Puzzles a second on one thread, to {}", args.goal_name());
    text(out, (MARGIN, 28), "title", title);
    text(out, (MARGIN, 47), "aside", caption(args, all.first().unwrap_or(&Vec::new())));
    for (place, report) in reports.iter().enumerate() {
        panel(out, (MARGIN + place % 2 * PANEL_WIDTH, TOP + place / 2 * panel_height), report);
    }
    for (place, &footnote) in footnotes.iter().flatten().enumerate() {
        text(out, (MARGIN, bottom + place * ROW), "aside", footnote);
    }
    writeln!(out, "</svg>");
}

/// Says what was measured of which solver.
fn caption(args: &Args, bars: &[&Timing]) -> String {
    let mut caption = format!("{}, {}.", *CPU, args.main_backend());
    for measure in Measure::VARIANTS {
        let timed = bars.iter().filter(|bar| bar.measure == measure && bar.is_ok());
        let mut names: Vec<_> = timed.map(|bar| bar.name()).collect();
        names.dedup();
        if !names.is_empty() {
            caption += &format!(" {}: {measure}.", names.join(", "));
        }
    }
    caption + " Each panel has its own scale."
}

fn panel(out: &mut Buffer, (left, top): (usize, usize), report: &WorkloadReport) {
    let bars = bars(report);
    let fastest = bars.iter().filter_map(|bar| bar.speed()).map(|it| it.median).fold(0.0, f64::max);
    text(out, (left, top + 4), "name", &report.workload);
    for (row, bar) in bars.into_iter().enumerate() {
        let (x, y) = (left + LABEL_WIDTH, top + 12 + row * ROW);
        let backend = bar.backend.filter(|_| bar.measure == Measure::SolvingAlone);
        let label = backend.map_or(bar.name(), |it| it.name());
        text(out, (left, y + 12), "", format!("{label:.11}"));
        let Some(speed) = bar.speed() else {
            text(out, (x, y + 12), "aside", "failed");
            continue;
        };
        let length = (LONGEST_BAR * speed.median / fastest).max(1.0);
        let class = if bar.peer.is_some() { "peer" } else { "ours" };
        write!(out, r#"<rect class="{class}" x="{x}" y="{y}" "#);
        writeln!(out, r#"width="{length:.1}" height="15" rx="2"/>"#);
        let ratio = report.ratio(bar).filter(|_| bar.peer.is_some()).map(|ratio| match ratio {
            1.0.. => format!(", {ratio:.1}× slower"),
            _ => format!(", {:.1}× faster", ratio.recip()),
        });
        let star = if is_unchecked(bar) { " *" } else { "" };
        let figure = abbreviated(speed.median) + &ratio.unwrap_or_default() + star;
        text(out, (x + length as usize + 6, y + 12), "aside", figure);
    }
}

fn text(out: &mut Buffer, (x, y): (usize, usize), class: &str, words: impl Display) {
    writeln!(out, r#"<text class="{class}" x="{x}" y="{y}">{}</text>"#, Escaped(words));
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
