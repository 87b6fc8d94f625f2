//! `ninefold hint`

use crate::input::{Malformed, Records};
use crate::internal::output::{Format, columns};
use crate::internal::stack_svg;
use crate::pipeline::{self, Batch, Job, Solving};
use crate::{Diagram, Game, Grid, Solver, Status, Step};
use anyhow::ensure;
use serde::Serialize;

use super::play::{Counts, Heading, Play, PlayOptions, json, spell_out};
use crate::cli::{Exit, Needs, Options, Session};

/// An SVG document states its height first, so its boards are kept until the end.
const MOST_FIGURES: usize = 1000;

/// Show the simplest next step, with the board marked
///
/// Works from the puzzle alone, from a player's digits (--played) or from pencil marks. If the
/// player has gone wrong, it says where. It exits with 1 for that, and for a puzzle that does not
/// have exactly one solution.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  ninefold hint .61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25.
  ninefold hint puzzle.txt --played so_far.txt --lang zh
  ninefold hint marks.txt --techniques classic -o hint.svg")]
pub struct Args {
    /// List every instance of the allowed techniques; of chains, the shortest for each elimination
    #[arg(long)]
    all: bool,

    #[command(flatten)]
    play: PlayOptions,

    #[command(flatten)]
    options: Options<Column>,
}

columns! {
    enum Column {}
    default = [];
    board = Puzzle;
    formats = [Text, Jsonl, Svg];
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let (mut session, inputs) = Session::open(&args.options, Needs::default())?;
    let heading = Heading::of(&args.options.input.sources());
    let job = Hint { solver: session.solver(), args, heading };
    let Totals { counts, figures } = session.run(inputs, &job)?;
    if session.format() == Format::Svg {
        ensure!(
            figures.len() <= MOST_FIGURES,
            "one SVG holds at most {MOST_FIGURES} boards; give fewer puzzles or techniques, or use -f jsonl",
        );
        session.write(stack_svg(&figures, args.play.language).as_bytes())?;
    }
    session.finish(counts.summary())
}

struct Hint<'a> {
    solver: Solver,
    args: &'a Args,
    heading: Heading,
}

#[derive(Default)]
struct Totals {
    counts: Counts,
    figures: Vec<(Diagram, String)>,
}

impl pipeline::Totals for Totals {
    fn merge(&mut self, later: Self) {
        self.counts.merge(later.counts);
        self.figures.extend(later.figures);
        self.figures.truncate(MOST_FIGURES + 1);
    }
}

#[derive(Serialize)]
struct Object {
    line: u64,
    result: &'static str,
    #[serde(flatten)]
    step: json::Step,
    #[serde(flatten)]
    verdict: json::Verdict,
}

impl Job for Hint<'_> {
    type Column = Column;
    type Worker = Solving;
    type Totals = Totals;

    fn worker(&self) -> Solving {
        Solving::new(self.solver.clone())
    }

    fn run(&self, worker: &mut Solving, records: &Records, batch: &mut Batch<'_, Self>) {
        self.args.play.each(worker, records, batch, |record, batch| match record {
            Ok(play) => self.hint(play, batch),
            Err(bad) => self.malformed(bad, batch),
        });
    }
}

impl Hint<'_> {
    fn hint(&self, mut play: Play, batch: &mut Batch<'_, Self>) {
        let steps = match self.args.all {
            true => play.game.all_hints(),
            false => Vec::from_iter(play.game.hint()),
        };
        let result = if steps.is_empty() { play.end() } else { "step" };
        batch.totals.counts.add(result, &steps);
        match batch.format() {
            Format::Jsonl => self.write_json(&play, result, &steps, batch),
            _ => self.show(&play, &steps, batch),
        }
    }

    fn write_json(
        &self,
        play: &Play,
        result: &'static str,
        steps: &[Step],
        batch: &mut Batch<Self>,
    ) {
        let language = self.args.play.language;
        let none = steps
            .is_empty()
            .then(|| json::Step::none(play.remarks(language).trim_end().to_owned()));
        for step in steps.iter().map(|step| json::Step::of(step, language)).chain(none) {
            let object = Object { line: play.line, result, step, verdict: json::Verdict::of(play) };
            json::write_line(batch.text(), &object);
        }
    }

    /// Shows a board for each step, or the position alone. The first has the remarks.
    fn show(&self, play: &Play, steps: &[Step], batch: &mut Batch<Self>) {
        let language = self.args.play.language;
        let mut preface = self.heading.text(batch.file(), play.line) + &play.remarks(language);
        if steps.is_empty() {
            return self.figure(play.game.diagram(), preface, batch);
        }
        for step in steps {
            let caption = std::mem::take(&mut preface) + &spell_out(step, language, 2);
            self.figure(step.diagram(), caption, batch);
        }
    }

    fn figure(&self, diagram: Diagram, caption: String, batch: &mut Batch<Self>) {
        if batch.format() == Format::Text {
            write!(batch.text(), "{caption}\n{}", diagram.text(self.args.play.language));
        } else if batch.totals.figures.len() <= MOST_FIGURES {
            batch.totals.figures.push((diagram, caption));
        }
    }

    fn malformed(&self, bad: &Malformed, batch: &mut Batch<Self>) {
        let result = Status::Malformed.name();
        batch.totals.counts.add(result, &[]);
        let caption = self.heading.malformed(batch.file(), bad);
        match batch.format() {
            Format::Jsonl => {
                let step = json::Step::none(bad.fault.to_string());
                let verdict = json::Verdict::of_malformed(bad);
                json::write_line(batch.text(), &Object { line: bad.line, result, step, verdict });
            }
            Format::Svg => self.figure(Game::new(&Grid::EMPTY).diagram(), caption, batch),
            _ => write!(batch.text(), "{caption}"),
        }
    }
}
