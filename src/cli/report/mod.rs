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
    /// Write the totals, histograms and the first failures to this file, as one HTML page
    #[arg(long, value_name = "FILE.html", help_heading = "Output")]
    pub report: Option<PathBuf>,
}

/// Displays its content so that a browser shows it and does nothing else.
struct Text<T>(T);

impl<T: Display> Display for Text<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&quick_xml::escape::escape(Printable(&self.0).to_string()))
    }
}
