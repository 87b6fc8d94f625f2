//! Seeded properties: write, vary, read back. `read` itself checks that chunks do not matter.

use ninefold::internal::input::ReadOptions;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;

use super::archives::gzip;
use super::grids::STYLES;
use super::json::BOARDS;
use super::support::*;

/// Grids need not obey the rules to be read. These have from few clues to few blanks.
fn puzzle() -> impl Strategy<Value = String> {
    (3..9_u8, vec((0..10_u8, 1..=9_u8), 80)).prop_map(|(density, cells)| {
        let cell =
            |&(draw, digit): &(u8, u8)| if draw < density { char::from(b'0' + digit) } else { '.' };
        cells.iter().map(cell).chain(['.']).collect()
    })
}

const FORMATS: usize = 10 + STYLES.len() + BOARDS.len();

/// The styles of grid in which a lost digit leaves a blank, or a number such as `.0`.
const LOSE_DIGITS_SOUNDLY: [usize; 5] = [10 + 5, 10 + 7, 10 + 8, 10 + 13, 10 + 14];

fn write(format: usize, puzzles: &[String]) -> String {
    let each = |pattern: &str| {
        puzzles.iter().map(|it| pattern.replace('@', it).replace('$', A_SOLVED)).collect::<String>()
    };
    match format {
        0 => each("@\n"),
        1 => zeros(&format!("{}\n{}", puzzles.len(), each("@,$\n"))),
        2 => each("a81f @  1.2\n"),
        3 => each("@ $\n"),
        4 => "solution;puzzle\n".to_owned() + &each("$;@\n"),
        5 => "note,puzzle,solution,id\n".to_owned() + &each("\"a,\nb\",@,$,7\n"),
        6 => ",quizzes,solutions\n".to_owned() + &each("12,@,$\n"),
        7 => puzzles.iter().map(|it| grouped(&zeros(it), 1, " ") + "\n").collect(),
        8 => each("{\"id\":1,\"puzzle\":\"@\",\"solution\":\"$\"}\n"),
        9 => format!("<opensudoku>\n{}</opensudoku>\n", each("<game data=\"@\"/>\n")),
        _ => match STYLES.get(format - 10) {
            Some(style) => puzzles.iter().map(|it| style(it)).collect::<Vec<_>>().join("\n"),
            None => {
                let board = BOARDS[format - 10 - STYLES.len()];
                json!(puzzles.iter().map(|it| json!({ "board": board(it) })).collect::<Vec<_>>())
                    .to_string()
            }
        },
    }
}

/// Headers and records, in which `@` is a puzzle, `~` its 81 numbers, `$` a solution and `#` a
/// number.
const STENCILLED: [(&str, &str); 15] = [
    ("\"id\",\"puzzle\",\"solution\",\"rating\"\n", "#,\"@\",\"$\",#.5\n"),
    ("id,puzzle,diagonal\n", "\"#\",\"@\",0\n"),
    ("", "{\"id\": #, \"puzzle\": \"@\", \"solution\": \"$\", \"date\": \"2024-01-0#\"}\n"),
    ("", "{\"puzzle\":\"@\",\"jigsaw\":0}\n"),
    ("", "{\"n\":#,\"board\":[~]}\n"),
    ("", "[#,\"@\",\"$\"]\n"),
    ("", "{\"a\":\"$\",\"b\":\"@\",\"c\":\"#\"}\n"),
    ("", "Puzzle #: ~\n"),
    ("", "~\n"),
    ("", "ab# @  #.5\n"),
    ("", "my own @ # from a friend\n"),
    ("", "#,@,$\n"),
    ("source,puzzle,note\n", "web#,@,\"a, #\"\n"),
    ("| id | puzzle |\n", "| # | @ |\n"),
    ("", "{\"by\": \"Ada #\", \"puzzle\": \"@\"}\n"),
];

fn stencilled(format: usize, puzzles: &[String]) -> String {
    let (header, pattern) = STENCILLED[format];
    let record = |(number, puzzle): (usize, &String)| {
        let text = pattern.replace('#', &(7 + number).to_string()).replace('$', A_SOLVED);
        text.replace('@', puzzle).replace('~', &grouped(&zeros(puzzle), 1, ","))
    };
    header.to_owned() + &puzzles.iter().enumerate().map(record).collect::<String>()
}

#[test]
fn a_number_that_may_be_a_board_is_part_of_the_stencil() {
    let [cells, label] = [A, A_SOLVED].map(|board| grouped(&zeros(board), 1, ","));
    let rows = ["1", "2", "123456789"].map(|id| format!("[\"{id}\",[{cells}],[{label}]]\n"));
    assert_eq!(read(rows.concat()).records, [A; 3]);
    let rows = ["0", "0", &A_SOLVED[..14]];
    let rows = rows.map(|label| format!("{{\"puzzle\":\"{A}\",\"solution\":\"{label}\"}}\n"));
    assert!(read_with(rows.concat(), &with_solutions()).solutions[2].starts_with('!'));
}

fn vary(text: &str, ending: usize, encoding: usize, is_cut: bool) -> Vec<u8> {
    let text = text.strip_suffix('\n').filter(|_| is_cut).unwrap_or(text);
    let text = text.replace('\n', ["\n", "\r\n", "\r"][ending]);
    let marked = format!("\u{feff}{text}");
    match encoding {
        0 => marked.into_bytes(),
        1 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        2 => gzip(text.as_bytes()),
        _ => text.into_bytes(),
    }
}

fn config(cases: u32) -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(81),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn what_is_written_is_read_back(
        puzzles in vec(puzzle(), 1..5),
        format in 0..FORMATS,
        (ending, encoding, is_cut) in (0..3_usize, 0..6_usize, any::<bool>()),
    ) {
        let text = write(format, &puzzles);
        let varied = read(vary(&text, ending, encoding, is_cut));
        prop_assert_eq!(&varied.records, &puzzles, "{}", text);
        prop_assert_eq!(varied, read(&text));
    }

    /// Any one character lost or spoilt may cost records, but can never make a new puzzle.
    #[test]
    fn damage_is_never_a_silent_misread(
        puzzles in vec(puzzle(), 3),
        format in 0..FORMATS,
        place in any::<prop::sample::Index>(),
        damage in "|[?\n\"é]",
    ) {
        let mut text = write(format, &puzzles);
        let is_cell = |symbol: char| symbol.is_ascii_digit();
        let (at, _) = *place.get(&text.match_indices(is_cell).collect::<Vec<_>>());
        prop_assume!(!LOSE_DIGITS_SOUNDLY.contains(&format));
        text.replace_range(at..=at, &damage);
        let reading = read(&text);
        let (faults, sound): (Vec<_>, Vec<_>) =
            reading.records.iter().partition(|it| it.starts_with("! "));
        prop_assert!(sound.iter().all(|it| puzzles.contains(it)), "{}", text);
        let is_reported = !faults.is_empty() || reading.error.is_some();
        prop_assert!(is_reported || sound.len() == puzzles.len(), "{}", text);
    }

    /// Read whole, the later records go by the stencil of the first. In small chunks none does.
    #[test]
    fn a_record_like_the_one_before_is_read_as_it_is_alone(
        puzzles in vec(puzzle(), 5),
        format in 0..FORMATS + STENCILLED.len() * 3,
        edits in vec((any::<prop::sample::Index>(), 0..2_usize, "[0-9]{1,24}|[.,0 x#|\\\\\"\n-]| killer |"), 0..3),
    ) {
        let mut text = match format.checked_sub(FORMATS) {
            Some(format) => stencilled(format % STENCILLED.len(), &puzzles),
            None => write(format, &puzzles),
        };
        for (place, length, new) in edits {
            let later = text.char_indices().filter(|(at, it)| *at > text.len() / 2 && it.is_ascii());
            let (at, _) = *place.get(&later.collect::<Vec<_>>());
            text.replace_range(at..at + length, &new);
        }
        read_with(&text, &ReadOptions::default());
        read_with(&text, &ReadOptions { text: true, ..with_solutions() });
        read_with(&text, &ReadOptions { all_fields: true, keeps_bytes: true, ..with_solutions() });
    }

    #[test]
    fn any_text_reads_alike_in_any_chunks(pieces in vec(0..32_usize, 0..30)) {
        let all = [
            A, A, B_SOLVED, &A[..9], &A[..40], "\n", "\n", "\n", "\r", "\r\n", ",", ",", ";", " ",
            "\"", "\"", "#", "puzzle", "solution", "[", "]", "{\"puzzle\":", "}", "7",
            "\"solution\":", "{", ":", "null", "<game data=\"", "/>", A_SOLVED, "5 3 0 0 7 0 ",
        ];
        let text: String = pieces.iter().map(|&piece| all[piece]).collect();
        read_with(&text, &ReadOptions::default());
        read_with(&text, &ReadOptions { text: true, all_fields: true, ..with_solutions() });
    }

    #[test]
    fn fields_are_those_that_the_csv_crate_wrote(
        notes in vec("(a[a ,;\"\r\n#é]{0,9}[a\",\n])?", 1..6),
    ) {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(["before", "puzzle", "after"]).unwrap();
        notes.iter().for_each(|note| writer.write_record([note, A, note]).unwrap());
        let text = writer.into_inner().unwrap();
        let fields = vec!["before".into(), "after".into()];
        let reading = read_with(&text, &ReadOptions { fields, ..ReadOptions::default() });
        let expected: Vec<_> = notes.iter().map(|note| [note.clone(), note.clone()]).collect();
        prop_assert_eq!(reading.fields, expected);
        prop_assert_eq!(records(&text), vec![A; notes.len()]);
    }
}
