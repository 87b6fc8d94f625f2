//! Telling the format from the content.
//!
//! The lines are taken one by one, and the first sound record decides. So a pipe is not kept
//! waiting, and the result cannot depend on how much text was at hand.

mod binary;
mod columns;
mod head;
mod header;
mod survey;

#[cfg(feature = "parquet")]
pub use self::columns::Columns;
use self::head::{Head, Line};
use self::survey::Survey;
use super::bytes::Feed;
use super::formats::grid::{Grids, Row};
use super::formats::json::{JsonDocument, Keys, is_whole_value};
use super::formats::lines::{Lines, stem};
use super::formats::xml::OpenSudoku;
use super::formats::{Document, Layout, Schema};
use super::text::fields::DELIMITERS;
use super::text::scan::{Finding, scan};
use super::text::unicode::normalize;
use super::text::words::{is_comment, words};
use super::{Format, Options, ReadError, ReadErrorKind, Solution};

/// How many damaged records are passed over in search of a sound one.
const PATIENCE: usize = 100;

pub struct Detected {
    pub format: Format,
    pub parser: Parser,
    /// Where the records start, as an offset and a line.
    pub start: (usize, u64),
    /// The line that announces the number of puzzles, and that number.
    pub count: Option<(u64, u64)>,
    /// Lines and causes.
    pub warnings: Vec<(u64, String)>,
}

pub enum Parser {
    Parallel(Layout, Schema),
    Serial(Box<dyn Document>),
}

impl Detected {
    fn new(format: Format, parser: Parser, start: (usize, u64)) -> Self {
        Self { format, parser, start, count: None, warnings: Vec::new() }
    }

    fn serial(format: Format, document: impl Document + 'static, start: (usize, u64)) -> Self {
        Self::new(format, Parser::Serial(Box::new(document)), start)
    }
}

/// Whether the input is a Parquet file, unless it is said to be something else.
pub fn is_parquet(feed: &mut Feed, options: &Options) -> Result<bool, ReadError> {
    // The last byte starts a page's header, or the footer of a file without pages.
    const MAGIC: &[u8] = b"PAR1\x15";
    let compare = |text: &[u8], at_end: bool| {
        (text == MAGIC || at_end || !MAGIC.starts_with(text)).then_some(text == MAGIC)
    };
    let has_magic = feed.look(0, MAGIC.len(), compare)? == Some(true);
    match options.format {
        Some(Format::Parquet) if !has_magic => {
            Err(ReadError::new(ReadErrorKind::Unsupported, "this is not a Parquet file"))
        }
        format => Ok(has_magic && matches!(format, None | Some(Format::Parquet))),
    }
}

/// Reads ahead as far as it must, without moving the feed's cursor.
pub fn detect(feed: &mut Feed, options: &Options) -> Result<Detected, ReadError> {
    let mut head = Head::new(feed);
    let mut survey = Survey::new(options.format);
    while let Some(line) = head.next_line()? {
        match survey.is_at_top().then(|| document_format(&line, options)).flatten() {
            Some(Format::Json) => return json(&mut head, line, options),
            Some(Format::Xml) => {
                return Ok(Detected::serial(
                    Format::Xml,
                    OpenSudoku::new(options.clone()),
                    line.start,
                ));
            }
            _ if line.is_cut => return Err(ReadError::too_long().at(line.start.1)),
            _ => survey.add(head.complete(line, survey.delimiter)?),
        }
        if survey.is_decided() {
            break;
        }
    }
    if let Some(format) = survey.grid_format() {
        return grids(format, survey, options);
    }
    survey.check_size()?;
    let mut detected = match header::table(&survey, options)? {
        Some(table) => table,
        None => lines(&survey, options).ok_or_else(|| head.nothing_found())?,
    };
    detected.count = survey.count;
    detected.warnings.extend(survey.warning(detected.start.1));
    Ok(detected)
}

/// The format that is forced, or JSON or XML if a document starts on this line.
fn document_format(line: &Line, options: &Options) -> Option<Format> {
    let text = normalize(&line.bytes);
    let text = Some(text.trim()).filter(|text| !text.is_empty() && !is_comment(text))?;
    let mut symbols = text.chars().filter(|symbol| !symbol.is_whitespace());
    let is_json = match (symbols.next()?, symbols.next()) {
        _ if options.format.is_some() => return options.format,
        ('<', Some('?' | '!' | 'a'..='z' | 'A'..='Z')) => return Some(Format::Xml),
        ('{', None | Some('"' | '\'' | '}')) | ('[', None | Some('{' | '[' | ']')) => true,
        ('{', _) => text.contains(':'),
        ('[', Some('0'..='9' | '"' | '\'' | 'n' | 'N')) => line.is_cut || starts_a_list(text),
        _ => false,
    };
    is_json.then_some(Format::Json)
}

/// Whether a line that starts with `[` is neither `[1] <puzzle>` nor one row of a grid.
fn starts_a_list(text: &str) -> bool {
    let is_row = Row::read(text, false).is_some_and(|row| row.is_sound());
    let is_label = text.split_once("] ").is_some_and(|(label, _)| label.len() < 10);
    !is_row && !is_label && text.contains([',', '"', '\''])
}

fn json(head: &mut Head, first: Line, options: &Options) -> Result<Detected, ReadError> {
    let (keys, start) = (Keys(options.clone()), first.start);
    let Some(mut line) = first_json_line(head, first)? else {
        return Ok(Detected::serial(Format::Json, JsonDocument::new(keys), start));
    };
    let mut schema = None;
    for _ in 0..PATIENCE {
        match keys.probe_line(&line.bytes) {
            Some((sound, true)) => {
                schema = Some(sound);
                break;
            }
            Some((damaged, false)) => schema = schema.or(Some(damaged)),
            None => {}
        }
        let Some(next) = head.next_line()? else { break };
        line = next;
    }
    let schema = schema.ok_or_else(|| keys.nothing_found())??;
    Ok(Detected::new(Format::Json, Parser::Parallel(Layout::JsonLines(keys), schema), start))
}

/// The first whole line of JSON Lines, which is the second if the first is broken.
fn first_json_line(head: &mut Head, first: Line) -> Result<Option<Line>, ReadError> {
    let is_whole = |line: &Line| !line.is_cut && is_whole_value(&line.bytes);
    if is_whole(&first) {
        return Ok(Some(first));
    }
    let text = normalize(&first.bytes);
    let may_be_broken = text.starts_with("{\"") && !text.trim_end().ends_with('[');
    let second = if may_be_broken { head.next_line()? } else { None };
    Ok(second.filter(|line| line.bytes.starts_with(b"{") && is_whole(line)))
}

fn grids(format: Format, survey: Survey, options: &Options) -> Result<Detected, ReadError> {
    if let Some(name) = options.columns().next() {
        return Err(ReadError::no_column(name, &[]));
    }
    let mut style = survey.style;
    if format == Format::Candidates {
        style.assume_marks();
    }
    Ok(Detected::serial(format, Grids::new(style), (0, 1)))
}

fn lines(survey: &Survey, options: &Options) -> Option<Detected> {
    let start = survey.start?;
    let sample = survey.sample()?;
    let text = normalize(&sample.bytes);
    let found = scan(&text);
    let holds = |test: fn(&Finding) -> bool| found.as_ref().is_some_and(test);
    let schema = Schema {
        has_solutions: holds(|it| it.puzzle.is_ok() && it.solution != Solution::Absent),
        has_marks: holds(|it| it.puzzle.is_ok_and(|puzzle| puzzle.is_marks())),
        columns: Vec::new(),
    };
    let (delimiter, words_before) = surroundings(&text).unwrap_or_default();
    let title = survey.titles().last().map(|title| normalize(&title.bytes));
    let numbered =
        title.filter(|title| survey.titles().count() <= 2 && stem(title) != title.trim());
    let layout = Layout::Lines(Lines {
        delimiter,
        words_before,
        blank: blank(&text),
        paired: schema.has_solutions,
        has_marks: schema.has_marks,
        title: numbered.map(|title| stem(&title)),
        wants_solutions: options.solutions,
    });
    let mut detected = Detected::new(Format::Line, Parser::Parallel(layout, schema), start);
    if holds(|it| it.puzzles > 1) {
        detected.warnings.push(several_puzzles(sample));
    }
    Some(detected)
}

/// What separates a line's puzzle from its neighbours, and how often it does before the puzzle.
fn surroundings(text: &str) -> Option<(Option<u8>, usize)> {
    let (before, after) = text.split_once(words(text).find(|word| word.len() == 81)?)?;
    let neighbours = [
        after.trim_start_matches('"').bytes().next(),
        before.trim_end_matches('"').bytes().next_back(),
    ];
    let delimiter =
        neighbours.into_iter().flatten().find(|byte| DELIMITERS.contains(byte) || *byte == b' ');
    Some((delimiter, before.bytes().filter(|&byte| Some(byte) == delimiter).count()))
}

/// How a line's puzzle writes its blanks, unless as `0`.
fn blank(text: &str) -> Option<u8> {
    let grids = words(text).filter(|word| word.len() == 81);
    grids.flat_map(str::bytes).find(|byte| b"._-*xX".contains(byte))
}

fn several_puzzles(sample: &Line) -> (u64, String) {
    let cause = "several puzzles on a line, of which only the first is read; \
                 --puzzle-column chooses another";
    (sample.start.1, cause.to_owned())
}
