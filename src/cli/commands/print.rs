//! `ninefold print`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, bail, ensure};

use super::prelude::*;
use crate::cli::files;
use crate::ops::cards::MakeCards;
use crate::output::Printable;
use crate::{Book, Font, Paper, PerPage, PrintError};

const OFFER: Offer = Offer::only(MakeCards::SCHEMA, &[Format::Pdf, Format::Svg]);

/// Lay puzzles out as a PDF book, or draw one as an SVG picture
///
/// Each puzzle gets a number and its level. One without a unique solution is reported and left
/// out. The PDF has its fonts embedded and needs only black ink.
#[derive(clap::Args)]
#[command(mut_args = |option| OFFER.describe(option))]
#[command(after_help = "\
Examples:
  ninefold generate -n 200 --level hard --symmetry rotate180 | ninefold print --answers -o book.pdf
  ninefold print puzzles.txt --per-page 6 --paper letter --title 'Lunch Break' -o book.pdf
  ninefold print puzzles.txt --title 数独 --font NotoSansJP-Bold.ttf -o book.pdf
  ninefold generate | ninefold print -o puzzle.svg")]
pub struct Args {
    /// How many puzzles share a page: 1, 2, 4 or 6 [default: 4]
    #[arg(long, value_name = "N", value_parser = parse_per_page)]
    per_page: Option<PerPage>,

    /// The size of the pages: a4 or letter [default: a4]
    #[arg(long, value_parser = parse_paper)]
    paper: Option<Paper>,

    /// Add an answer key, with the givens bold and shaded
    #[arg(long)]
    answers: bool,

    /// The heading of every page [default: Sudoku]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// A TrueType or OpenType font for the title, needed beyond Latin, Greek and Cyrillic; repeat
    /// it for a title in several scripts
    #[arg(long, value_name = "FILE", requires = "title")]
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

fn parse_paper(text: &str) -> anyhow::Result<Paper> {
    match text.to_ascii_lowercase().as_str() {
        "a4" => Ok(Paper::A4),
        "letter" => Ok(Paper::Letter),
        _ => bail!("the sizes are a4 and letter"),
    }
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let is_picture = OFFER.choose_format(&args.options.output, false, false)? == Format::Svg;
    if is_picture {
        let has_pages = args.per_page.is_some() || args.paper.is_some();
        ensure!(!has_pages, "an SVG has no pages, so --per-page and --paper do not apply");
    } else if args.options.output.path().is_none() && io::stdout().is_terminal() {
        bail!("a PDF cannot be shown on a terminal; name a file with -o book.pdf");
    }
    let book = args.book()?;
    let (mut session, inputs) = Session::open(OFFER, &args.options, Needs::default())?;
    let cards = session.run(&MakeCards, inputs)?;

    let pages = match (is_picture, &cards[..]) {
        (false, _) => {
            session.write_whole(&book.to_pdf(&cards)?)?;
            book.page_count(cards.len())
        }
        (true, [card]) => {
            session.write_whole(book.to_svg(card).as_bytes())?;
            1
        }
        (true, []) if session.console.tally.failed > 0 => return Ok(Exit::Failures),
        (true, _) => bail!("an SVG holds one puzzle, not {}; write a PDF", cards.len()),
    };
    let line =
        format!("{} printed on {}", grouped(cards.len() as u64), counted(pages as u64, "page"));
    session
        .finish(Summary::default().field("printed", cards.len()).field("pages", pages).line(line))
}

impl Args {
    fn book(&self) -> anyhow::Result<Book> {
        let book = Book::new()
            .paper(self.paper.unwrap_or_default())
            .per_page(self.per_page.unwrap_or_default())
            .answers(self.answers);
        let Some(title) = &self.title else { return Ok(book) };
        let named = |path: &PathBuf| {
            read_font(path).with_context(|| format!("the font {}", Printable(path.display())))
        };
        let fonts = self.font.iter().map(named).collect::<anyhow::Result<Vec<_>>>()?;
        book.title(title, &fonts).map_err(|error| match error {
            PrintError::MissingCharacter(_) | PrintError::CannotShape(_) => {
                anyhow!("{error}; name a font for its script with --font FILE")
            }
            _ => error.into(),
        })
    }
}

fn read_font(path: &Path) -> anyhow::Result<Font> {
    let bytes = files::read_whole(path, MOST_FONT_BYTES)?.context("too large to be a font")?;
    Ok(Font::new(bytes)?)
}
