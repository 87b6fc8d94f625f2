//! Telling the format from the content.
//!
//! The lines are taken one by one, and the first sound record decides. So a pipe is not kept
//! waiting, and the result cannot depend on how much text was at hand.

mod binary;
mod columns;
mod head;
mod header;
mod survey;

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
use super::text::words::words;
use super::{Format, Options, ReadError, Solution};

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

/// Reads ahead as far as it must, without moving the feed's cursor.
pub fn detect(feed: &mut Feed, options: &Options) -> Result<Detected, ReadError> {
    let mut head = Head::new(feed);
    let mut survey = Survey::new(options.format);
    while let Some(line) = head.next(survey.delimiter(), options.format)? {
        let text = normalize(&line.bytes).into_owned();
        if survey.is_at_top() && !Survey::skips(&text) {
            match options.format.or_else(|| markup(&text)) {
                Some(Format::Json) => return json(&mut head, line, options),
                Some(Format::Xml) => {
                    return Ok(Detected::serial(
                        Format::Xml,
                        OpenSudoku::new(options.clone()),
                        line.start,
                    ));
                }
                _ => {}
            }
        }
        if line.is_cut {
            return Err(ReadError::too_long().at(line.start.1));
        }
        survey.add(line, &text);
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

/// The format of a document whose first line is `text`, if that is JSON or XML.
fn markup(text: &str) -> Option<Format> {
    let text = text.trim();
    let second = text.chars().skip(1).find(|symbol| !symbol.is_whitespace());
    let is_json = match (text.chars().next()?, second) {
        ('<', Some(second)) if second.is_alphabetic() || "?!".contains(second) => {
            return Some(Format::Xml);
        }
        ('{', None | Some('"' | '\'' | '}')) | ('[', None | Some('{' | '[' | ']')) => true,
        ('{', _) => text.contains(':'),
        // Not `[1] <puzzle>`, nor a grid with each row in brackets.
        ('[', Some('0'..='9' | '"' | '\'' | 'n' | 'N')) => {
            let is_row = text.ends_with([']', ','])
                && Row::read(text, false).is_some_and(|row| row.is_sound());
            !is_row && text.contains([',', '"', '\'']) && text.ends_with([']', ',', '"', '\''])
                || text.len() > 4096
        }
        _ => false,
    };
    is_json.then_some(Format::Json)
}

fn json(head: &mut Head, first: Line, options: &Options) -> Result<Detected, ReadError> {
    let (keys, start) = (Keys(options.clone()), first.start);
    let mut next =
        || Ok::<_, ReadError>(head.next(None, Some(Format::Json))?.filter(|it| !it.is_cut));
    let is_whole = !first.is_cut && is_whole_value(&first.bytes);
    let opening = normalize(&first.bytes).trim().to_owned();
    let may_be_damaged = !first.is_cut && opening.starts_with("{\"") && !opening.ends_with('[');
    let mut line = if is_whole {
        Some(first)
    } else if may_be_damaged
        && let Some(second) =
            next()?.filter(|it| it.bytes.starts_with(b"{") && is_whole_value(&it.bytes))
    {
        Some(second)
    } else {
        return Ok(Detected::serial(Format::Json, JsonDocument::new(keys), start));
    };
    let mut schema = None;
    for _ in 0..PATIENCE {
        let Some(Line { bytes, .. }) = line else { break };
        match keys.probe_line(&bytes) {
            Some((sound, true)) => {
                schema = Some(sound);
                break;
            }
            Some((damaged, false)) => schema = schema.or(Some(damaged)),
            None => {}
        }
        line = next()?;
    }
    let schema = schema.ok_or_else(|| keys.nothing_found())??;
    Ok(Detected::new(Format::Json, Parser::Parallel(Layout::JsonLines(keys), schema), start))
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
