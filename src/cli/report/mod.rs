//! `--report`: the totals of a run as one page that needs no other file and no network.

mod board;
mod chart;
mod page;
mod sample;
mod survey;

use std::fmt::{self, Display};
use std::path::PathBuf;

use crate::output::{Column, Printable};

use super::Session;
pub use page::Page;
pub use survey::Survey;

#[derive(clap::Args)]
pub struct ReportOption {
    /// Write the totals, histograms and the first failures to this file, as one HTML page
    #[arg(long, value_name = "FILE.html", help_heading = "Output")]
    report: Option<PathBuf>,
}

impl ReportOption {
    /// Starts the report if one is wanted, and says whether it is. The job must then make a
    /// [`Survey`] of each batch.
    pub fn start<C: Column>(
        &self,
        session: &mut Session<C>,
        command: &'static str,
    ) -> anyhow::Result<bool> {
        let started = self.report.as_deref().map(|path| session.start_report(path, command));
        Ok(started.transpose()?.is_some())
    }
}

/// Displays its content so that a browser shows it and does nothing else.
struct Text<T>(T);

impl<T: Display> Display for Text<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&quick_xml::escape::escape(Printable(&self.0).to_string()))
    }
}
