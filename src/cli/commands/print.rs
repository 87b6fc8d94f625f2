//! `ninefold print`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};

use super::prelude::*;
use crate::cli::files;
use crate::ops::cards::{LEVEL_COLUMNS, MakeCards};
use crate::output::Printable;
use crate::print::points;
use crate::{Book, Card, Font, Language, Paper, PerPage, PrintError};

const CAPABILITIES: Capabilities =
    Capabilities::only(MakeCards::SCHEMA, &[Format::Pdf, Format::Svg]);

/// Lay puzzles out as a PDF book, or draw them as SVG pictures
///
/// Each puzzle gets a number, its level, and any further rules in words. A column `level` or
/// `difficulty` names the level in your own terms. A puzzle without a unique solution is reported
/// and left out. The PDF has its fonts embedded and needs only black ink.
///
/// With {} in its name, an SVG output is a bare grid a file: 1.svg, and with --answers 1-answer.svg.
#[derive(clap::Args)]
#[command(mut_args = |option| CAPABILITIES.describe(option))]
#[command(after_help = "\
Examples:
  ninefold generate -n 200 --level hard --newspaper | ninefold print --answers -o book.pdf
  ninefold print puzzles.txt --paper 6x9in --gutter 0.25in --sections --front --title 'Lunch Break' -o book.pdf
  ninefold print puzzles.txt --title 数独 --font NotoSansJP-Bold.ttf -o book.pdf
  ninefold print puzzles.txt --answers -o 'pictures/{}.svg'")]
pub struct Args {
    /// How many puzzles share a page, if they stay legible: 1, 2, 4 or 6 [default: 4, or 1 for boards above 12x12]
    #[arg(long, value_name = "N", value_parser = parse_per_page)]
    per_page: Option<PerPage>,

    /// The size of the pages: a4, a5, letter, or a trim size such as 6x9in or 148x210mm [default: a4]
    #[arg(long)]
    paper: Option<Paper>,

    /// More margin at the spine, such as 0.25in or 6mm: left on odd pages, right on even ones
    #[arg(long, value_name = "LENGTH", value_parser = parse_gutter)]
    gutter: Option<f32>,

    /// Start a new page for each kind and level, and sort them, easiest first
    #[arg(long)]
    sections: bool,

    /// The number of the first puzzle [default: 1]
    #[arg(long, value_name = "N")]
    first_number: Option<u32>,

    /// The number of the first page [default: 1]
    #[arg(long, value_name = "N")]
    first_page: Option<u32>,

    /// The language of the captions and the rules: en, or zh, for which a PDF needs --font
    #[arg(long = "lang", value_name = "LANGUAGE", default_value = "en")]
    language: Language,

    /// Add an answer key, with the givens bold and shaded
    #[arg(long)]
    answers: bool,

    /// How many answers share a page, however small [default: as many as stay legible]
    #[arg(long, value_name = "N", requires = "answers", value_parser = clap::value_parser!(u16).range(1..))]
    answers_per_page: Option<u16>,

    /// Open with a title page, and a page that explains each rule that the book uses
    #[arg(long)]
    front: bool,

    /// The heading of every page [default: Sudoku]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// A TrueType or OpenType font for the title and captions, needed beyond Latin, Greek and
    /// Cyrillic; repeat it for several scripts
    #[arg(long, value_name = "FILE")]
    font: Vec<PathBuf>,

    #[command(flatten)]
    options: Options,
}

/// The largest collections of Chinese, Japanese and Korean fonts are about half as large.
const MOST_FONT_BYTES: u64 = 256 << 20;

fn parse_per_page(text: &str) -> anyhow::Result<PerPage> {
    match text {
        "1" => Ok(PerPage::One),
        "2" => Ok(PerPage::Two),
        "4" => Ok(PerPage::Four),
        "6" => Ok(PerPage::Six),
        _ => bail!("a page holds 1, 2, 4 or 6 puzzles"),
    }
}

fn parse_gutter(text: &str) -> anyhow::Result<f32> {
    let none = (text == "0").then_some(0.0);
    points(text).or(none).context("expected a length in in, mm, cm or pt, such as 0.25in")
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let output = &args.options.output;
    let is_picture = CAPABILITIES.choose_format(output, false, false)? == Format::Svg;
    let pattern =
        output.path().and_then(Path::to_str).filter(|path| is_picture && path.contains("{}"));
    args.refuse_idle_options(is_picture, pattern.is_some())?;
    if !is_picture && output.path().is_none() && io::stdout().is_terminal() {
        bail!("a PDF cannot be shown on a terminal; name a file with -o book.pdf");
    }
    let (book, mut options) = (args.book(is_picture)?, args.options.clone());
    if pattern.is_some() {
        (options.output.output, options.output.format) = (None, Some(Format::Svg));
    }
    let needs = Needs { optional_fields: &LEVEL_COLUMNS, ..Needs::default() };
    let (mut session, inputs) = Session::open(CAPABILITIES, &options, needs)?;
    let cards = session.run_afresh(&MakeCards, inputs)?;

    let (pages, unit) = match (is_picture, pattern, &cards[..]) {
        (false, ..) => {
            let printed = book.print(&cards).map_err(with_advice)?;
            session.write_whole(&printed.pdf)?;
            if printed.cramped > 0 {
                let boards = counted(printed.cramped as u64, "board");
                session.console.say(format_args!(
                    "ninefold: on this paper, {boards} cannot have text of 7 points; see --paper"
                ));
            }
            (printed.pages, "page")
        }
        (_, Some(pattern), _) => (args.write_pictures(&mut session, pattern, &cards)?, "picture"),
        (.., [card]) => {
            session.write_whole(book.to_svg(card).as_bytes())?;
            (1, "page")
        }
        (.., []) if session.console.tally.failed > 0 => return Ok(Exit::Failures),
        _ => bail!(
            "an SVG holds one puzzle, not {}; write a PDF, or a file each with -o '{{}}.svg'",
            cards.len()
        ),
    };
    let line =
        format!("{} printed on {}", grouped(cards.len() as u64), counted(pages as u64, unit));
    let summary = Summary::default().field("printed", cards.len()).field("pages", pages);
    session.finish_with(!cards.is_empty(), summary.line(line))
}

impl Args {
    fn refuse_idle_options(&self, is_picture: bool, is_bare: bool) -> anyhow::Result<()> {
        let has_pages = self.per_page.is_some()
            || self.paper.is_some()
            || self.gutter.is_some()
            || self.first_page.is_some()
            || self.answers_per_page.is_some()
            || self.front
            || self.sections;
        ensure!(
            !(is_picture && has_pages),
            "an SVG has no pages, so --per-page and --paper do not apply, nor --gutter, --sections, --front, --answers-per-page or --first-page"
        );
        ensure!(
            !is_picture || is_bare || self.first_number.is_none(),
            "one SVG has no number, so --first-number does not apply"
        );
        ensure!(
            !is_bare || self.title.is_none(),
            "a bare grid has no title, so --title does not apply"
        );
        ensure!(
            self.font.is_empty()
                || self.title.is_some()
                || !is_picture
                || self.language != Language::English,
            "in an SVG, --font is for a --title"
        );
        Ok(())
    }

    fn book(&self, is_picture: bool) -> anyhow::Result<Book> {
        let named = |path: &PathBuf| {
            read_font(path).with_context(|| format!("the font {}", Printable(path.display())))
        };
        let fonts = self.font.iter().map(named).collect::<anyhow::Result<Vec<_>>>()?;
        let book = Book::new()
            .paper(self.paper.unwrap_or_default())
            .front(self.front)
            .answers(self.answers)
            .gutter(self.gutter.unwrap_or(0.0))
            .sections(self.sections)
            .first_number(self.first_number.unwrap_or(1))
            .first_page(self.first_page.unwrap_or(1))
            .language(self.language, &fonts);
        let book = self.per_page.into_iter().fold(book, Book::per_page);
        let book =
            self.answers_per_page.map(usize::from).into_iter().fold(book, Book::answers_per_page);
        let book = self.title.iter().try_fold(book, |book, title| book.title(title, &fonts));
        // An empty book shows what is wrong with the settings, before any puzzle is read.
        let checked = book
            .and_then(|book| if is_picture { Ok(book) } else { book.to_pdf(&[]).map(|_| book) });
        checked.map_err(with_advice)
    }

    /// Writes each grid to a file that has its number in place of `{}`. Returns how many those are.
    fn write_pictures(
        &self,
        session: &mut Session,
        pattern: &str,
        cards: &[Card],
    ) -> anyhow::Result<usize> {
        let mut files = 0;
        for (number, card) in (u64::from(self.first_number.unwrap_or(1))..).zip(cards) {
            let answer = self.answers.then(|| ("-answer", card.answer_svg()));
            for (suffix, picture) in
                [("", card.puzzle_svg_in(self.language))].into_iter().chain(answer)
            {
                let path = PathBuf::from(pattern.replace("{}", &format!("{number}{suffix}")));
                session.files.write_one_of_many(&path, picture.as_bytes())?;
                files += 1;
            }
        }
        Ok(files)
    }
}

fn with_advice(error: PrintError) -> anyhow::Error {
    match error {
        PrintError::MissingCharacter(_) | PrintError::CannotShape(_) => {
            anyhow!("{error}; name a font for its script with --font FILE")
        }
        _ => error.into(),
    }
}

fn read_font(path: &Path) -> anyhow::Result<Font> {
    let bytes = files::read_whole(path, MOST_FONT_BYTES)?.context("too large to be a font")?;
    Ok(Font::new(bytes)?)
}
