//! `--report`: the totals of a run as one page that needs no other file and no network.

mod board;
mod chart;
mod page;

use std::fmt::{self, Display};
use std::path::PathBuf;

pub use page::HtmlReport;

use crate::output::Printable;

#[derive(clap::Args)]
pub struct ReportOption {
    /// Also write an HTML page with the totals, histograms, and the first failures drawn as boards
    #[arg(long, value_name = "FILE.html", help_heading = "Output")]
    pub report: Option<PathBuf>,
}

/// Displays its content as plain text within HTML or SVG.
pub struct Escaped<T>(pub T);

impl<T: Display> Display for Escaped<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&quick_xml::escape::escape(Printable(&self.0).to_string()))
    }
}
