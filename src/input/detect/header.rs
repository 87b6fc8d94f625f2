//! Finding a table's header among the titles, and with it the delimiter.

use super::columns::Columns;
use super::head::Line;
use super::survey::{Survey, is_wide_header};
use super::{Detected, Parser, blank, several_puzzles};
use crate::input::formats::table::{Column, Table};
use crate::input::formats::{Layout, Schema};
use crate::input::text::fields::{DELIMITERS, Field, likely_delimiter, split};
use crate::input::text::names::{Role, position, same_name};
use crate::input::text::scan::scan;
use crate::input::text::unicode::normalize;
use crate::input::{Format, Options, ReadError, Solution};

struct Header {
    delimiter: u8,
    names: Vec<String>,
    /// Where the rows under it start.
    rows: (usize, u64),
    /// Whether the names are the file's own, rather than numbers.
    is_written: bool,
}

/// The table that the surveyed lines begin, if they do.
pub fn table(survey: &Survey, options: &Options) -> Result<Option<Detected>, ReadError> {
    if options.format == Some(Format::Line) && options.columns().next().is_none() {
        return Ok(None);
    }
    let Some(header) = written(survey, options).or_else(|| numbered(survey, options)) else {
        return Ok(None);
    };
    let Header { delimiter, names, rows, is_written } = header;
    let sample = survey.sample().map_or(&[][..], |sample| &sample.bytes);
    let row: Vec<Field> = split(sample, delimiter).filter(|_| !sample.is_empty()).collect();
    let columns = Columns::choose(&names, &row, options)?;
    let schema = Schema {
        has_solutions: columns.solution.is_some(),
        has_marks: columns.has_marks,
        columns: if is_written { names.clone() } else { Vec::new() },
    };
    let layout = Layout::Table(Table {
        delimiter,
        names,
        puzzle: columns.puzzle,
        solution: columns.solution.filter(|_| options.solutions),
        fields: columns.fields,
        blank: blank(&normalize(sample)),
        has_marks: columns.has_marks,
    });
    let mut detected = Detected::new(Format::Csv, Parser::Parallel(layout, schema), rows);
    detected.warnings.extend(survey.sample().filter(|_| columns.has_rival).map(several_puzzles));
    Ok(Some(detected))
}

/// The line before the records that best fits them as a header. The later wins a tie.
fn written(survey: &Survey, options: &Options) -> Option<Header> {
    let spaces = options.columns().next().map(|_| b' ');
    let delimiters = spaces.into_iter().chain(DELIMITERS.into_iter().rev());
    let lines = survey.preamble.iter().filter(|(line, _)| !is_numbered_row(line, survey));
    let choices = lines.flat_map(|line| delimiters.clone().map(move |delimiter| (line, delimiter)));
    let scored = choices.filter_map(|((line, is_comment), delimiter)| {
        let row: Option<Vec<_>> = survey.sample().map(|it| split(&it.bytes, delimiter).collect());
        let names = names(line, delimiter, row.as_deref());
        let is_named = is_named(&names, options);
        let is_as_wide = row.as_ref().is_some_and(|row| is_as_wide(&names, row));
        let is_last = || {
            survey
                .titles()
                .rfind(|it| !is_numbered_row(it, survey))
                .is_some_and(|last| last.start == line.start)
        };
        let fits = match (names.len(), &row) {
            _ if *is_comment => is_named && is_as_wide && (names.len() > 1 || spaces.is_some()),
            (1, Some(_)) if spaces.is_some() => is_named && is_as_wide,
            (1, Some(_)) => {
                is_named && is_as_wide && line.start.0 == 0 && is_lone_column(&names[0], survey)
            }
            (_, None) => is_named || is_wide_header(&normalize(&line.bytes)),
            (_, Some(row)) if is_named => row.len() > 1 || spaces.is_some(),
            _ => is_as_wide && is_last() && b",;\t|".contains(&delimiter) && is_all_named(&names),
        };
        let score = (names.len() > 1, is_named, is_as_wide, !is_comment);
        fits.then_some((score, Header { delimiter, names, rows: line.next, is_written: true }))
    });
    scored.max_by_key(|(score, _)| *score).map(|(_, header)| header)
}

fn names(line: &Line, delimiter: u8, row: Option<&[Field]>) -> Vec<String> {
    let bytes = line.bytes.strip_prefix(b"# ").unwrap_or(&line.bytes);
    let name = |field: Field| normalize(field.text().as_bytes()).trim().to_owned();
    let mut names: Vec<_> = split(bytes, delimiter).map(name).collect();
    // R leaves out the name over its row numbers.
    if let Some([first, .., last]) = row.filter(|row| row.len() == names.len() + 1)
        && is_number(first)
        && !last.bytes.is_empty()
        && (names.len() >= 81 || Role::of(&names[0]) != Role::Unknown)
    {
        names.insert(0, String::new());
    }
    names
}

fn is_named(names: &[String], options: &Options) -> bool {
    let is_wanted = |name| options.columns().any(|wanted| same_name(wanted, name));
    let is_known = |name| matches!(Role::of(name), Role::Puzzle | Role::Marks | Role::Solution);
    names.iter().any(|name| is_known(name) || is_wanted(name))
}

/// Whether they have as many fields, give or take empty ones at the end.
fn is_as_wide(names: &[String], row: &[Field]) -> bool {
    names.iter().skip(row.len()).all(String::is_empty)
        && row.iter().skip(names.len()).all(|field| field.bytes.is_empty())
}

/// Whether there are names enough for a header, rather than a title padded with separators.
fn is_all_named(names: &[String]) -> bool {
    let named = names.iter().filter(|name| !name.is_empty()).count();
    named > 1 && named + 2 >= names.len() || named == 1 && names.len() == 2 && names[0].is_empty()
}

/// Whether `name` heads a column of bare puzzles, rather than being the title of a list.
fn is_lone_column(name: &str, survey: &Survey) -> bool {
    name != "Puzzles" && survey.sample().is_some_and(|it| likely_delimiter(&it.bytes).is_none())
}

/// Whether a line is a row that has lost its puzzle: as wide as the sample, and with an id first.
fn is_numbered_row(line: &Line, survey: &Survey) -> bool {
    survey.sample().zip(likely_delimiter(&line.bytes)).is_some_and(|(sample, delimiter)| {
        let shape = |line: &Line| {
            let fields: Vec<_> = split(&line.bytes, delimiter).collect();
            (fields.len() < 81 && is_number(&fields[0])).then_some(fields.len())
        };
        shape(line).is_some() && shape(line) == shape(sample)
    })
}

fn is_number(field: &Field) -> bool {
    (1..20).contains(&field.bytes.len()) && field.bytes.iter().all(u8::is_ascii_digit)
}

/// Numbers for the columns of a table without a header, where reading it as lines would not do.
fn numbered(survey: &Survey, options: &Options) -> Option<Header> {
    let sample = survey.sample()?;
    let is_asked = options.columns().next().is_some() || options.format == Some(Format::Csv);
    let delimiter = likely_delimiter(&sample.bytes).or(is_asked.then_some(b' '))?;
    let row: Vec<_> = split(&sample.bytes, delimiter).collect();
    let grids = (0..row.len()).filter(|&at| Column::One(at).read(&row).is_ok()).count();
    let found = scan(&normalize(&sample.bytes)).filter(|found| found.puzzle.is_ok());
    let is_paired = grids > 1 && found.as_ref().is_some_and(|it| it.solution != Solution::Absent);
    let lost = survey.titles().find(|title| is_numbered_row(title, survey));
    let names: Vec<_> = (1..=row.len()).map(|number| number.to_string()).collect();
    let lacks = |wanted| position(&names, wanted).is_none();
    let rows = lost.map(|line| line.start).or(survey.start)?;
    (is_asked || is_paired || grids > 0 && (found.is_none() || lost.is_some())).then(|| {
        let names =
            if options.columns().any(lacks) && row.len() == 1 { Vec::new() } else { names.clone() };
        Header { delimiter, names, rows, is_written: false }
    })
}
