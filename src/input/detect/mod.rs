//! Telling the format from the content.
//!
//! The lines are taken one by one, until a sound record leaves no doubt. So a pipe is not kept
//! waiting, and the result cannot depend on how much text was at hand.

mod binary;
mod damaged;
mod head;
mod header;
mod lines;
mod opening;
mod sample;
mod sizes;

use std::path::Path;

use self::head::{Head, HeadLine};
use self::lines::Learnt;
use self::opening::Opening;
use super::boards::row::GridRow;
use super::bytes::{Contents, Zipped};
use super::chunk::{Chunk, Cutter};
use super::error::PATIENCE;
use super::formats::grid::GridFormat;
use super::formats::json::{JsonDocument, Lesson, is_whole_value, learn_line};
use super::formats::parallel::{ParallelCutter, ParallelFormat};
use super::formats::serial::{SerialCutter, SerialFormat};
use super::formats::xml::OpenSudoku;
use super::numpy::{self, NumpyCutter};
use super::outline::{Layout, Outline};
use super::records::RecordShape;
use super::text::unicode::normalize;
use super::text::words::is_comment;
use super::variants::{Dialect, OtherGrids, account_for_typed};
use super::{InputFormat, ReadError, ReadErrorKind, ReadOptions, Source};

pub struct Detected {
    pub format: InputFormat,
    pub outline: Outline,
    pub cutter: Box<dyn Cutter>,
}

/// Opens `source`, and leaves its text at the first record.
pub fn detect(source: Source, options: &ReadOptions) -> Result<(Contents, Detected), ReadError> {
    let path = match &source {
        Source::Typed(text) => {
            return Ok((
                Contents::open(Source::from_bytes([]), false, None)?,
                typed(text, options)?,
            ));
        }
        Source::Path(path) => Some(path.clone()),
        _ => None,
    };
    let arrays = path.as_deref().map(Zipped::all_at).filter(|files| Zipped::are_arrays(files));
    let array_count = arrays.as_ref().map_or(1, Vec::len);
    let (mut contents, solutions) = match path.as_deref().zip(arrays) {
        Some((path, arrays)) => numpy::choose(path, &arrays, options)?,
        None => (Contents::open(source, !options.no_mmap, options.encoding)?, None),
    };
    // The last byte starts a page's header, or the footer of a file without pages.
    let detected = if is_binary(InputFormat::Parquet, b"PAR1\x15", &mut contents, options)? {
        let path = path.filter(|_| contents.is_plain_file());
        parquet(&mut contents, path.as_deref(), options)?
    } else if is_binary(InputFormat::Npy, numpy::MAGIC, &mut contents, options)? {
        let (cutter, mut outline) = NumpyCutter::open(&mut contents, solutions, options)?;
        if options.all_fields && array_count > 1 + usize::from(outline.has_solutions) {
            outline.warnings.push((1, "only the arrays of puzzles and solutions are read".into()));
        }
        Detected { format: InputFormat::Npy, outline, cutter: Box::new(cutter) }
    } else {
        text(Head::new(&mut contents), options)?
    };
    Ok((contents, detected))
}

fn typed(text: &str, options: &ReadOptions) -> Result<Detected, ReadError> {
    if let Some(column) = options.fields.first() {
        return Err(ReadError::no_column(column, &[]));
    }
    let (account, variety) = account_for_typed(text, &options.variant);
    let (has_marks, layout) = (account.puzzle.is_ok_and(|it| it.is_marks()), Layout::Lines(None));
    let (outline, text) =
        (Outline { has_marks, layout, variety, ..Outline::default() }, text.to_owned());
    let shape = RecordShape::new(&outline, options);
    let chunk = Chunk::new(1, text.len(), move |records| {
        records.start(shape);
        account.file(1, text.as_bytes(), records);
        records.finish(text.as_bytes());
    });
    Ok(Detected { format: InputFormat::Line, outline, cutter: Box::new(Some(chunk)) })
}

/// Whether the input is of the format that starts with `magic`, unless it is said to be another.
fn is_binary(
    format: InputFormat,
    magic: &[u8],
    contents: &mut Contents,
    options: &ReadOptions,
) -> Result<bool, ReadError> {
    let compare = |text: &[u8], at_end: bool| {
        (text == magic || at_end || !magic.starts_with(text)).then_some(text == magic)
    };
    let has_magic = contents.look(0, magic.len(), compare)? == Some(true);
    if options.format == Some(format) && !has_magic {
        let name = if format == InputFormat::Parquet { "Parquet" } else { "NumPy" };
        return Err(ReadError::new(
            ReadErrorKind::Unsupported,
            format!("this is not a {name} file"),
        ));
    }
    Ok(has_magic && options.format.is_none_or(|stated| stated == format))
}

#[cfg(feature = "parquet")]
fn parquet(
    contents: &mut Contents,
    path: Option<&Path>,
    options: &ReadOptions,
) -> Result<Detected, ReadError> {
    let (cutter, outline) = super::parquet::ParquetCutter::open(contents, path, options)?;
    Ok(Detected { format: InputFormat::Parquet, outline, cutter: Box::new(cutter) })
}

#[cfg(not(feature = "parquet"))]
fn parquet(_: &mut Contents, _: Option<&Path>, _: &ReadOptions) -> Result<Detected, ReadError> {
    Err(ReadError::new(ReadErrorKind::Unsupported, crate::stored::NO_PARQUET))
}

fn text(mut head: Head, options: &ReadOptions) -> Result<Detected, ReadError> {
    let mut opening = Opening::new(options);
    while let Some(line) = head.next_line()? {
        match opening.is_at_top().then(|| document_format(&line, options)).flatten() {
            Some(InputFormat::Json) => return json(head, line, options),
            Some(InputFormat::Xml) => {
                let xml = OpenSudoku::new(options.clone());
                return serial(InputFormat::Xml, xml, head, line.start, options);
            }
            _ if line.is_cut && opening.has_record() => break,
            _ if line.is_cut => return Err(ReadError::too_long().at(line.start.1)),
            _ => opening.add(head.complete(line, opening.delimiter)?),
        }
        head.is_text |= opening.has_record();
        if opening.is_decided() {
            break;
        }
    }
    opening.refuse()?;
    if let Some(size) = opening.other_grids() {
        if let Some(name) = options.columns().next() {
            return Err(ReadError::no_column(name, &[]));
        }
        let grids = OtherGrids::new(Dialect::of_size(Some(size), &options.variant));
        return serial(InputFormat::Grid, grids, head, (0, 1), options);
    }
    if let Some((format, start)) = opening.grid_format() {
        if let Some(name) = options.columns().next() {
            return Err(ReadError::no_column(name, &[]));
        }
        if format == InputFormat::Candidates {
            opening.style.assume_marks();
        }
        opening.style.is_wrapped = opening.is_wrapped();
        return serial(format, GridFormat::new(opening.style, options.text), head, start, options);
    }
    let (format, mut outline, start) = match header::table(&opening, options)? {
        Some(table) => table,
        None => lines::lines(&opening, options).ok_or_else(|| head.nothing_found())?,
    };
    outline.count = opening.count;
    outline.warnings.extend(opening.warnings(start.1, matches!(format, ParallelFormat::Table(_))));
    Ok(parallel((format, outline, start), head, options))
}

fn parallel(
    (parser, outline, (offset, line)): Learnt,
    head: Head,
    options: &ReadOptions,
) -> Detected {
    head.contents.skip(offset);
    let format = match parser {
        ParallelFormat::Lines(_) => InputFormat::Line,
        ParallelFormat::Table(_) => InputFormat::Csv,
        ParallelFormat::JsonLines(_) => InputFormat::Json,
    };
    let cutter = Box::new(ParallelCutter::new(parser, RecordShape::new(&outline, options), line));
    Detected { format, outline, cutter }
}

fn serial(
    format: InputFormat,
    parser: impl SerialFormat + 'static,
    head: Head,
    (offset, line): (usize, u64),
    options: &ReadOptions,
) -> Result<Detected, ReadError> {
    head.contents.skip(offset);
    let (cutter, outline) = SerialCutter::open(parser, head.contents, line, options)?;
    Ok(Detected { format, outline, cutter: Box::new(cutter) })
}

/// The format that is forced, or JSON or XML if a document starts on this line.
fn document_format(line: &HeadLine, options: &ReadOptions) -> Option<InputFormat> {
    let text = normalize(&line.bytes);
    let text = Some(text.trim()).filter(|text| !text.is_empty() && !is_comment(text))?;
    let mut symbols = text.chars().filter(|symbol| !symbol.is_whitespace());
    let is_json = match (symbols.next()?, symbols.next()) {
        _ if options.format.is_some() => return options.format,
        ('<', Some('?' | '!' | 'a'..='z' | 'A'..='Z')) => return Some(InputFormat::Xml),
        ('{', None | Some('"' | '\'' | '}')) | ('[', None | Some('{' | '[' | ']')) => true,
        ('{', _) => text.contains(':'),
        ('[', Some('0'..='9' | '"' | '\'' | 'n' | 'N')) => line.is_cut || starts_a_list(text),
        _ => false,
    };
    is_json.then_some(InputFormat::Json)
}

/// Whether a line that starts with `[` is neither `[1] <puzzle>` nor one row of a grid.
fn starts_a_list(text: &str) -> bool {
    let is_row = GridRow::read(text, false).is_some_and(|row| row.is_sound());
    let is_label = text.split_once("] ").is_some_and(|(label, _)| label.len() < 10);
    !is_row && !is_label && text.contains([',', '"', '\''])
}

fn json(mut head: Head, first: HeadLine, options: &ReadOptions) -> Result<Detected, ReadError> {
    let start = first.start;
    let Some(line) = first_json_line(&mut head, first)? else {
        return serial(InputFormat::Json, JsonDocument::new(options), head, start, options);
    };
    let mut lesson = Lesson::new(options);
    learn_line(&mut lesson, &line.bytes);
    head.is_text = lesson.has_record();
    for _ in 1..PATIENCE {
        let next = if lesson.is_settled { None } else { head.next_line()? };
        let Some(line) = next else { break };
        learn_line(&mut lesson, &line.bytes);
    }
    let mut outline = lesson.conclude()?;
    if lesson.is_alone {
        outline.layout = Layout::JsonLines;
    }
    Ok(parallel((ParallelFormat::JsonLines(lesson.keys), outline, start), head, options))
}

/// The first whole line of JSON Lines. The first record may be cut off, or broken in two.
fn first_json_line(head: &mut Head, first: HeadLine) -> Result<Option<HeadLine>, ReadError> {
    let is_whole = |line: &HeadLine| !line.is_cut && is_whole_value(&line.bytes);
    if is_whole(&first) {
        return Ok(Some(first));
    }
    let text = normalize(&first.bytes);
    let ends_in_string = text.matches('"').count() % 2 == 1 && !text.contains(['\\', '\'']);
    let may_be_cut = text.starts_with("{\"") && !text.trim_end().ends_with('[');
    for _ in 0..if ends_in_string { 2 } else { usize::from(may_be_cut) } {
        let is_record =
            |line: &HeadLine| line.bytes.first() == first.bytes.first() && is_whole(line);
        if let Some(line) = head.next_line()?.filter(is_record) {
            return Ok(Some(line));
        }
    }
    Ok(None)
}
