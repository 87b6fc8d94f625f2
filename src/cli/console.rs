//! Standard error: diagnostics and progress.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use indicatif::{FormattedDuration, ProgressBar, ProgressStyle};

use super::signals;
use crate::output::{counted, grouped};
use crate::pipeline::{Findings, SHOWN_DIAGNOSTICS, Sink, Tally, Totals};

/// A run that is over sooner shows no bar.
const BAR_DELAY: Duration = Duration::from_millis(150);
const BAR_INTERVAL: Duration = Duration::from_millis(100);
/// How often a log, which cannot show a bar, gets a line.
const LINE_INTERVAL: Duration = Duration::from_secs(10);

/// Prints a line on standard error. If that is closed, the run goes on.
pub fn say(message: impl Display) {
    io::stderr().write_all(format!("{message}\n").as_bytes()).ok();
}

pub struct Console {
    /// The counts of the work at hand.
    pub tally: Tally,
    shows_progress: bool,
    is_terminal: bool,
    bar: Option<ProgressBar>,
    /// The size of the work at hand, in any unit, and when it began.
    total: Option<u64>,
    start: Instant,
    last_draw: Option<Duration>,
    shown: usize,
}

impl Console {
    pub fn new(shows_progress: bool) -> Self {
        Self {
            tally: Tally::default(),
            shows_progress,
            is_terminal: io::stderr().is_terminal(),
            bar: None,
            total: None,
            start: Instant::now(),
            last_draw: None,
            shown: 0,
        }
    }

    /// Starts a piece of work of this size, if that is known.
    pub fn begin(&mut self, total: Option<u64>) {
        self.clear_bar();
        (self.total, self.start, self.last_draw) = (total, Instant::now(), None);
        (self.tally, self.shown) = Default::default();
    }

    /// Shows that `done` of the total is done, which was so many `puzzles` in so many `attempts`.
    pub fn progress(&mut self, done: u64, puzzles: u64, attempts: Option<u64>) {
        let Some(elapsed) = self.shows_progress.then(|| self.start.elapsed()) else { return };
        let due = match self.is_terminal {
            true => self.last_draw.map_or(BAR_DELAY, |last| last + BAR_INTERVAL),
            false => self.last_draw.unwrap_or_default() + LINE_INTERVAL,
        };
        if elapsed < due {
            return;
        }
        self.last_draw = Some(elapsed);
        let rate = puzzles as f64 / elapsed.as_secs_f64();
        let mut message = format!("{} puzzles, {}/s", grouped(puzzles), rounded(rate));
        message.extend(attempts.map(|it| format!(", {}", counted(it, "attempt"))));
        if let Some(total) = self.total.filter(|_| done > 0) {
            let left = elapsed.as_secs_f64() * total.saturating_sub(done) as f64 / done as f64;
            let left = FormattedDuration(Duration::from_secs(left.ceil() as u64));
            message += &format!(", {left} left");
        }
        match &self.bar {
            Some(bar) => {
                bar.set_position(done);
                bar.set_message(message);
            }
            None if self.is_terminal => self.bar = Some(new_bar(self.total, done, message)),
            None => match self.total.and_then(|total| (100 * done).checked_div(total)) {
                Some(percent) => say(format_args!("{percent}%, {message}")),
                None => say(message),
            },
        }
    }

    /// Runs `write`, which writes to the terminal, with the bar out of the way.
    pub fn above_bar<R>(&self, write: impl FnOnce() -> R) -> R {
        match &self.bar {
            Some(bar) => bar.suspend(write),
            None => write(),
        }
    }

    pub fn say(&self, message: impl Display) {
        self.above_bar(|| say(message));
    }

    /// Ends a piece of work, and says how many of its diagnostics were not shown.
    pub fn end(&mut self) {
        self.clear_bar();
        if let hidden @ 1.. = self.tally.diagnostics - self.shown as u64 {
            say(format_args!("... and {} more", grouped(hidden)));
        }
    }

    fn clear_bar(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
            signals::set_bar_is_drawn(false);
        }
    }
}

impl Sink for Console {
    fn report(&mut self, findings: Findings) {
        self.tally.absorb(findings.tally);
        for diagnostic in findings.diagnostics.iter().take(SHOWN_DIAGNOSTICS - self.shown) {
            self.say(diagnostic);
            self.shown += 1;
        }
        self.progress(self.tally.bytes, self.tally.records, None);
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.clear_bar();
    }
}

fn new_bar(total: Option<u64>, done: u64, message: String) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (ProgressBar::new(total), "{wide_bar:.cyan/dim} {percent:>3}%  {msg:52}"),
        None => (ProgressBar::no_length(), "{spinner:.cyan} {msg}"),
    };
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    let bar = bar.with_style(style.progress_chars("━╸─")).with_position(done).with_message(message);
    signals::set_bar_is_drawn(true);
    bar.enable_steady_tick(BAR_INTERVAL);
    bar
}

/// A rate to about three figures.
pub fn rounded(rate: f64) -> String {
    match rate {
        1e6.. => format!("{:.1} million", rate / 1e6),
        100.0.. => {
            let step = 10_f64.powi(rate.log10() as i32 - 2);
            grouped(((rate / step).round() * step) as u64)
        }
        _ => format!("{rate:.1}"),
    }
}
