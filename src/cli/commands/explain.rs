//! `ninefold explain`

use crate::input::{Malformed, Records};
use crate::internal::output::{Buffer, Format, columns};
use crate::pipeline::{Batch, Job, Solving};
use crate::{Solver, Status, Step};
use anyhow::ensure;
use serde::Serialize;

use super::play::{Counts, Heading, Play, PlayOptions, json, spell_out};
use crate::cli::{Exit, Needs, Options, Session};

/// Solve step by step, as a person would, and give the reason for each step
///
/// Always takes the simplest step, and never guesses: if the allowed techniques run out, it says
/// so and shows how far they got.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ninefold explain .61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25.
  ninefold explain puzzle.txt --boards --lang zh
  ninefold explain puzzles.txt --techniques classic -o steps.jsonl")]
pub struct Args {
    /// In text, show the marked board with every step
    #[arg(long)]
    boards: bool,

    #[command(flatten)]
    play: PlayOptions,

    #[command(flatten)]
    options: Options<Column>,
}

columns! {
    enum Column {}
    default = [];
    board = Puzzle;
    formats = [Text, Jsonl];
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let (mut session, inputs) = Session::open(&args.options, Needs::default())?;
    ensure!(
        !args.boards || session.format() == Format::Text,
        "--boards needs -f text; in JSON each step lists its cells"
    );
    let heading = Heading::of(&args.options.input.sources());
    let counts = session.run(inputs, &Explain { solver: session.solver(), args, heading })?;
    session.finish(counts.summary())
}

struct Explain<'a> {
    solver: Solver,
    args: &'a Args,
    heading: Heading,
}

#[derive(Serialize)]
struct Object {
    line: u64,
    solved: bool,
    result: &'static str,
    #[serde(flatten)]
    verdict: json::Verdict,
    /// The digits after the last step.
    grid: Option<String>,
    text: String,
    steps: Vec<json::Step>,
}

impl Job for Explain<'_> {
    type Column = Column;
    type Worker = Solving;
    type Totals = Counts;

    fn worker(&self) -> Solving {
        Solving::new(self.solver.clone())
    }

    fn run(&self, worker: &mut Solving, records: &Records, batch: &mut Batch<'_, Self>) {
        self.args.play.each(worker, records, batch, |record, batch| match record {
            Ok(play) => self.explain(play, batch),
            Err(bad) => self.malformed(bad, batch),
        });
    }
}

impl Explain<'_> {
    fn explain(&self, mut play: Play, batch: &mut Batch<Self>) {
        let language = self.args.play.language;
        let steps = play.game.explain();
        let result = play.end();
        batch.totals.add(result, &steps);
        if batch.format() == Format::Text {
            let heading = self.heading.text(batch.file(), play.line);
            return self.write_text(&heading, &play, &steps, batch.text());
        }
        let object = Object {
            line: play.line,
            solved: play.game.is_solved(),
            result,
            verdict: json::Verdict::of(&play),
            grid: Some(play.game.grid().to_string()),
            text: play.remarks(language).trim_end().to_owned(),
            steps: steps.iter().map(|step| json::Step::of(step, language)).collect(),
        };
        json::write_line(batch.text(), &object);
    }

    fn write_text(&self, heading: &str, play: &Play, steps: &[Step], out: &mut Buffer) {
        let language = self.args.play.language;
        write!(out, "{heading}");
        for (number, step) in (1..).zip(steps) {
            write!(out, "{number:>3}. {}", spell_out(step, language, 7));
            if self.args.boards {
                write!(out, "\n{}\n", step.diagram().text(language));
            }
        }
        write!(out, "{}\n{}", play.remarks(language), play.game.diagram().text(language));
    }

    fn malformed(&self, bad: &Malformed, batch: &mut Batch<Self>) {
        let result = Status::Malformed.name();
        batch.totals.add(result, &[]);
        if batch.format() == Format::Text {
            let text = self.heading.malformed(batch.file(), bad);
            return write!(batch.text(), "{text}");
        }
        let object = Object {
            line: bad.line,
            solved: false,
            result,
            verdict: json::Verdict::of_malformed(bad),
            grid: None,
            text: bad.fault.to_string(),
            steps: Vec::new(),
        };
        json::write_line(batch.text(), &object);
    }
}
