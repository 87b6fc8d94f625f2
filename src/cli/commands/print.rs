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
/// Each puzzle gets a number, its level, and any further rules in words. If the input has a column
/// `level` or `difficulty`, that names the level. A puzzle that does not have exactly one solution
/// is reported and left out. The PDF has its fonts embedded, and needs only black ink.
///
/// An SVG holds one puzzle. For a file for each puzzle, put {} in the name, as in -o '{}.svg'. That
/// writes grids without captions to 1.svg, 2.svg and so on, and with --answers also 1-answer.svg.
#[derive(clap::Args)]
#[command(mut_args = |option| CAPABILITIES.describe(option))]
#[command(after_help = "\
Examples:
  ninefold generate -n 200 --level hard --newspaper | ninefold print --answers -o book.pdf
  ninefold print puzzles.txt --paper 6x9in --gutter 0.25in --sections --front --title 'Lunch Break' -o book.pdf
  ninefold print puzzles.txt --title 数独 --font NotoSansJP-Bold.ttf -o book.pdf
  ninefold print puzzles.txt --answers -o 'pictures/{}.svg'")]
pub struct Args {
    /// The most puzzles on a page: 1, 2, 4 or 6 [default: 4, or 1 for boards above 12x12]
    ///
    /// A page holds fewer if their text would be smaller than 7 points. With 1, the answers are in
    /// large print too.
    #[arg(long, value_name = "N", value_parser = parse_per_page)]
    per_page: Option<PerPage>,

    /// The size of the pages: a4, a5, letter, or a width and height such as 6x9in or 148x210mm
    /// [default: a4]
    #[arg(long)]
    paper: Option<Paper>,

    /// Add this much to the margin at the spine, such as 0.25in or 6mm
    ///
    /// The spine is on the left of odd pages, and on the right of even ones.
    #[arg(long, value_name = "LENGTH", value_parser = parse_gutter)]
    gutter: Option<f32>,

    /// Sort the puzzles by their kind and then from the easiest level up, and start each group on a
    /// new page under a heading
    #[arg(long)]
    sections: bool,

    /// The number of the first puzzle [default: 1]
    #[arg(long, value_name = "N")]
    first_number: Option<u32>,

    /// The number of the first page [default: 1]
    #[arg(long, value_name = "N")]
    first_page: Option<u32>,

    /// The language of the captions and the rules: en for English, or zh for Chinese, for which a
    /// PDF needs --font
    #[arg(long = "lang", value_name = "LANGUAGE", default_value = "en")]
    language: Language,

    /// Add the solutions after the puzzles, with the clues bold and shaded
    #[arg(long)]
    answers: bool,

    /// Put this many solutions on a page, however small that makes them [default: as many as stay
    /// legible]
    #[arg(long, value_name = "N", requires = "answers", value_parser = clap::value_parser!(u16).range(1..))]
    answers_per_page: Option<u16>,

    /// Start with a title page that lists the contents, and then explain each rule of the book with
    /// an example
    #[arg(long)]
    front: bool,

    /// The title, which heads every page [default: Sudoku]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// A .ttf, .otf or .ttc font for the title and the captions; may be repeated
    ///
    /// The built-in font has only Latin, Greek and Cyrillic letters. Each character of the title
    /// comes from the first of your fonts that has it, or else from the built-in one.
    #[arg(long, value_name = "FILE")]
    font: Vec<PathBuf>,

    #[command(flatten)]
    options: Options,
}

/// The largest collections of Chinese, Japanese and Korean fonts are about half as large.
const MOST_FONT_BYTES: u64 = 256 << 20;

fn parse_per_page(text: &str) -> anyhow::Result<PerPage> {
    let all = [("1", PerPage::One), ("2", PerPage::Two), ("4", PerPage::Four), ("6", PerPage::Six)];
    Ok(all.iter().find(|it| it.0 == text).context("a page holds 1, 2, 4 or 6 puzzles")?.1)
}

fn parse_gutter(text: &str) -> anyhow::Result<f32> {
    let none = (text == "0").then_some(0.0);
    points(text)
        .or(none)
        .context("expected a number with the unit in, mm, cm or pt, such as 0.25in")
}

pub fn run(args: &Args) -> anyhow::Result<Exit> {
    let output = &args.options.output;
    let is_picture = CAPABILITIES.choose_format(output, false, false)? == Format::Svg;
    let pattern =
        output.path().and_then(Path::to_str).filter(|path| is_picture && path.contains("{}"));
    if is_picture {
        args.check_svg_options(pattern.is_some())?;
    } else if output.path().is_none() && io::stdout().is_terminal() {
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
                    "ninefold: on this paper, {boards} cannot have text of 7 points; choose a larger --paper"
                ));
            }
            (printed.pages, "page")
        }
        (_, Some(pattern), _) => (args.write_pictures(&mut session, pattern, &cards)?, "picture"),
        (.., [card]) => {
            session.write_whole(book.to_svg(card).as_bytes())?;
            (1, "page")
        }
        (.., []) if session.console.tally.failed > 0 => {
            session
                .console
                .say("ninefold: nothing was drawn, since print takes only unique puzzles");
            return Ok(Exit::Failures);
        }
        _ => bail!(
            "an SVG holds one puzzle, not {}; write a PDF, or a file each with -o '{{}}.svg'",
            cards.len()
        ),
    };
    let line =
        format!("{} printed on {}", grouped(cards.len() as u64), counted(pages as u64, unit));
    let summary = Summary::default().field("printed", cards.len()).field("pages", pages);
    session.finish(Summary { made_nothing: cards.is_empty(), ..summary.line(line) })
}

impl Args {
    /// Refuses an option that would change nothing in an SVG, which may be a `bare` grid.
    fn check_svg_options(&self, is_bare: bool) -> anyhow::Result<()> {
        let for_pages = [
            ("--per-page", self.per_page.is_some()),
            ("--paper", self.paper.is_some()),
            ("--gutter", self.gutter.is_some()),
            ("--first-page", self.first_page.is_some()),
            ("--answers-per-page", self.answers_per_page.is_some()),
            ("--front", self.front),
            ("--sections", self.sections),
        ];
        if let Some((option, _)) = for_pages.iter().find(|it| it.1) {
            bail!("an SVG has no pages, so {option} does not apply; leave it out, or write a PDF");
        }
        let (has_number, has_title) = (self.first_number.is_some(), self.title.is_some());
        ensure!(is_bare || !has_number, "one SVG has no number, so --first-number does not apply");
        ensure!(!is_bare || !has_title, "a bare grid has no title, so --title does not apply");
        let needs_no_font = !has_title && self.language == Language::English;
        ensure!(self.font.is_empty() || !needs_no_font, "in an SVG, --font is for a --title");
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
        let check = |book: Book| if is_picture { Ok(book) } else { book.to_pdf(&[]).map(|_| book) };
        book.and_then(check).map_err(with_advice)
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
            let puzzle = ("", card.puzzle_svg_in(self.language));
            for (suffix, picture) in [puzzle].into_iter().chain(answer) {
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
