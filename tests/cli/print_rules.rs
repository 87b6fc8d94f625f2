//! How `print` draws and states rules, checked by reading its pictures.

use std::collections::BTreeSet;

use crate::pdf::{Pdf, joined};
use crate::support::{SOLUTION, Sandbox, ninefold, shared};

/// Lines that `SOLUTION` obeys, each with a word that its rule must have.
const LINES: [(&str, &str); 14] = [
    (".Thermo~R1C3~R1C2~R1C1", "bulb"),
    (".Arrow~R1C1~R1C2~R1C3", "circle"),
    (".PillArrow~2~R1C3~R1C4~R2C4~R3C5~R3C6~R2C7", "pill"),
    (".DoubleArrow~R2C1~R2C2~R3C2", "two circles"),
    (".Between~R1C1~R1C2~R1C3", "strictly between"),
    (".Lockout~3~R1C2~R1C3~R1C4", "at least 3"),
    (".Whisper~5~R1C2~R1C3~R1C4", "at least 5"),
    (".Renban~R2C1~R2C2~R2C3", "consecutive"),
    (".Palindrome~R3C2~R4C2~R4C1", "both ends"),
    (".RegionSumLine~R2C2~R2C3~R1C4", "equal sums"),
    (".Zipper~R2C1~R2C2~R3C2", "middle"),
    (".Modular~3~R2C1~R2C2~R2C3", "divided by 3"),
    (".Entropic~R1C1~R1C2~R1C3", "1-3,"),
    (".PairX~8H_xf8H_xf8H_B~_~R1C2~R1C3~R1C4", "differ by 2 or more"),
];

/// The other marks that it obeys.
const MARKS: [(&str, &str); 20] = [
    (".WhiteDot~R1C1~R1C2", "white dot"),
    (".BlackDot~R1C6~R1C7", "black dot"),
    (".X~R1C3~R1C4", "up to 10"),
    (".V~R1C3~R2C3", "up to 5"),
    (".GreaterThan~R1C1~R1C2", "smaller"),
    (".Quad~R1C1~3~5~7", "four cells"),
    (".Sandwich~0~R1", "between 1 and 9"),
    (".LittleKiller~12~R8C1", "points along"),
    (".XSum~R2~12~", "first X"),
    (".Skyscraper~R3~1~", "exceed"),
    (".Cage~13~R1C1~R1C2", "dashed cage"),
    (".Sum~14~R1C1~R1C2~R1C3", "may repeat"),
    (".Sum~13~R1C1~R1C2", "boxed number"),
    (".AllDifferent~R1C1~R5C4", "grey cells"),
    (".SameValues~2~R1C1~R5C5", "letter"),
    (".~R9C1_2_4_6_8", "even"),
    (".~R9C3_1_3_5_7_9", "odd"),
    (".~R9C2_4_5", "one of them"),
    (".Pair~EAEBEAAQAAAAE~_~R1C4~R1C5", "ratio"),
    (".Pair~gAIACgAIACgAI~_five~R1C2~R1C3", "white dot is the difference"),
];

/// `SOLUTION` without its last row, under some constraints.
fn puzzle(constraints: &str) -> String {
    let given = |(cell, digit)| format!("~R{}C{}_{digit}", cell / 9 + 1, cell % 9 + 1);
    format!("{constraints}.{}", String::from_iter(SOLUTION.chars().take(72).enumerate().map(given)))
}

/// The elements of a picture, which must be well-formed.
struct Svg(String);

impl Svg {
    fn of(options: &str, puzzle: &str) -> Self {
        let svg = ninefold(&format!("print -f svg {options}"), puzzle).exits(0).stdout;
        let mut reader = quick_xml::Reader::from_str(&svg);
        while reader.read_event().unwrap() != quick_xml::events::Event::Eof {}
        Self(svg)
    }

    fn elements(&self, tag: &'static str) -> impl Iterator<Item = &str> {
        self.0.lines().filter(move |line| line[1..].starts_with(tag))
    }

    fn words(&self) -> String {
        Vec::from_iter(self.elements("text").map(content)).join(" ")
    }

    /// How its paths are painted, wherever they run.
    fn styles(&self) -> BTreeSet<&str> {
        self.elements("path").map(|path| path.splitn(3, '"').last().unwrap()).collect()
    }
}

fn content(element: &str) -> &str {
    element.split(['>', '<']).nth(2).unwrap()
}

fn attribute<'a>(element: &'a str, name: &str) -> Option<&'a str> {
    element.split_once(&format!(" {name}=\""))?.1.split('"').next()
}

fn number(element: &str, name: &str) -> f32 {
    attribute(element, name).unwrap().parse().unwrap()
}

#[test]
fn every_type_is_drawn_and_stated() {
    let plain = Svg::of("", &puzzle(""));
    for (constraint, word) in LINES.into_iter().chain(MARKS) {
        let svg = Svg::of("", &puzzle(constraint));
        let words = svg.words();
        assert!(words.contains(word) && !words.contains("Not drawn"), "{constraint}: {words}");
        let has_more = svg.elements("path").count() > plain.elements("path").count();
        assert!(
            has_more || constraint.starts_with(".Sandwich") && words.contains(" 0 "),
            "{constraint}"
        );
        let chinese = Svg::of("--lang zh", &puzzle(constraint)).words();
        assert!(!chinese.contains("the") && chinese.matches('。').count() >= 2, "{chinese}");
    }
}

#[test]
fn lines_without_ends_differ_in_more_than_colour() {
    let pictures = Vec::from_iter(LINES[6..].iter().map(|line| Svg::of("", &puzzle(line.0))));
    assert_eq!(BTreeSet::from_iter(pictures.iter().map(Svg::styles)).len(), pictures.len());
    for colour in pictures.iter().flat_map(|svg| svg.0.split('#').skip(2)) {
        assert_eq!(colour[..2].repeat(3), colour[..6]);
    }
}

#[test]
fn what_cannot_be_drawn_is_listed() {
    for (constraints, listed) in [
        (".Thermo~R1C3~R5C5", "r1c3 r5c5."),
        (".Sum~8_=_2_-1~R1C1~R1C2", "2×r1c1 − r1c2 = 8."),
        (".Cage~9~R1C1~R5C4", "r1c1 r5c4 (9)."),
        (".SameValues~2~R1C1~R1C2~R6C2~R6C3", "r1c1 r1c2 = r6c2 r6c3."),
        (".Renban~R2C1~R2C2~R2C3.Modular~3~R2C1~R2C2~R2C3", "r2c1 r2c2 r2c3."),
        (".Cage~13~R1C1~R1C2.Cage~10~R1C1~R2C1.Cage~14~R1C1~R1C2~R1C3", "r1c1 r2c1 (10)."),
    ] {
        let words = Svg::of("", &puzzle(constraints)).words();
        assert!(words.contains("Not drawn:") && words.contains(listed), "{words}");
    }
}

#[test]
fn a_bare_picture_states_only_what_it_cannot_show() {
    let sandbox = Sandbox::new();
    sandbox.pipe("print -o {}.svg", puzzle(".X~R1C3~R1C4.Thermo~R1C3~R5C5")).exits(0);
    let words = Svg(sandbox.read("1.svg")).words();
    assert!(words.contains("r1c3 r5c5") && !words.contains("up to 10"), "{words}");
}

#[test]
fn a_latin_square_has_no_walls_within() {
    let svg = Svg::of(
        "",
        ".Shape~4x4.NoBoxes.~R1C1_1~R1C2_2~R1C3_3~R2C1_2~R2C2_3~R2C3_4~R3C1_3~R3C2_4~R3C3_1",
    );
    let lines = svg.elements("path").map(|path| path.matches('M').count());
    assert_eq!(Vec::from_iter(lines), [6, 4]);
    assert!(svg.words().contains("every row and column."));
}

#[test]
fn a_table_for_all_neighbours_without_a_dot_is_only_stated() {
    let sides = (0..81).flat_map(|cell| [[cell, cell + 1], [cell, cell + 9]]);
    let side = |cells: [usize; 2]| {
        let [one, other] = cells.map(|cell| format!("R{}C{}", cell / 9 + 1, cell % 9 + 1));
        let is_dotted = SOLUTION.as_bytes()[cells[0]].abs_diff(SOLUTION.as_bytes()[cells[1]]) == 1;
        let start = if is_dotted { "WhiteDot" } else { "Pair~9X_1f9X_1f9X_F~_" };
        format!(".{start}~{one}~{other}")
    };
    let sides = sides.filter(|&[one, other]| other < 81 && (other % 9 != 0 || one % 9 == 0));
    let svg = Svg::of("", &puzzle(&String::from_iter(sides.map(side))));
    assert!(svg.words().contains("without a dot must not differ by 1"), "{}", svg.words());
    assert!(!svg.0.contains("dasharray"));
}

#[test]
fn a_label_stays_text() {
    let labelled = |label| puzzle(&format!(".PairX~8H_xf8H_xf8H_B~_{label}~R1C2~R1C3~R1C4"));
    assert!(Svg::of("", &labelled("%3Cb%3E%26%00x")).words().contains("&lt;b&gt;&amp; x"));
    let hebrew = labelled("%D7%90%D7%91");
    Sandbox::new().pipe("print -o a.pdf", &*hebrew).exits(2).says("--font FILE");
    assert!(joined(&Pdf::print("--font sans.ttf", &hebrew, 0).pages()[0]).contains("בא"));
}

/// Whether a path paints a point. Curves count as their chords, and a fill as its bounding box.
fn paints(path: &str, [x, y]: [f32; 2]) -> bool {
    let point = |segment: &str| {
        let mut numbers =
            segment.trim_end_matches('Z').rsplit(' ').map(|it| it.parse::<f32>().unwrap());
        let y = numbers.next().unwrap();
        [numbers.next().unwrap(), y]
    };
    attribute(path, "d").unwrap().split('M').skip(1).any(|piece| {
        let points = Vec::from_iter(piece.split(['L', 'C']).map(point));
        if attribute(path, "stroke").is_none() {
            let spans = |axis: usize, at| {
                points.iter().any(|it| it[axis] <= at) && points.iter().any(|it| it[axis] >= at)
            };
            return spans(0, x) && spans(1, y);
        }
        points.array_windows().any(|[[ax, ay], [bx, by]]| {
            let (dx, dy) = (bx - ax, by - ay);
            let along =
                (((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy).max(1e-6)).clamp(0.0, 1.0);
            (ax + along * dx - x).hypot(ay + along * dy - y) < number(path, "stroke-width") / 2.0
        })
    })
}

#[test]
fn no_line_runs_through_a_digit_or_a_sum() {
    let cages = ".Cage~13~R1C1~R1C2.Cage~11~R2C2~R2C3~R3C2.Quad~R5C5~7";
    let lines = String::from_iter(
        [0, 6, 7, 9].map(|at| LINES[at].0).map(|it| puzzle(&format!("{cages}{it}")) + "\n"),
    );
    for puzzle in lines.lines().chain(["1234341243212143||diagonal|3=r1c1+r1c2;5=r2c2+r2c3"]) {
        let svg = Svg::of("", puzzle);
        let figures =
            Vec::from_iter(svg.elements("text").filter(|it| content(it).parse::<u8>().is_ok()));
        assert!(figures.len() >= 18);
        for text in figures {
            let (size, width) = (number(text, "font-size"), content(text).len() as f32);
            for (across, up) in
                [-0.2, 0.0, 0.2].into_iter().flat_map(|it| [0.05, 0.35, 0.65].map(|up| (it, up)))
            {
                let point =
                    [number(text, "x") + across * width * size, number(text, "y") - up * size];
                let top = svg.elements("path").filter(|path| paints(path, point)).last();
                assert!(
                    top.is_none_or(|path| attribute(path, "stroke").is_none()),
                    "{text} {top:?}"
                );
            }
        }
    }
}

#[test]
fn every_type_has_an_example_in_the_front() {
    let all = String::from_iter(LINES.into_iter().chain(MARKS).map(|it| puzzle(it.0) + "\n"));
    let pdf = Pdf::print("--front", &all, 0);
    let pages = pdf.pages();
    let rules = pages.iter().filter(|page| page[page.len() - 2].text == "Rules");
    let texts = Vec::from_iter(rules.flat_map(|page| &page[..page.len() - 1]).map(|it| &*it.text));
    let sections = Vec::from_iter(texts.split(|text| text.ends_with(':')).skip(1));
    assert_eq!(sections.len(), 1 + LINES.len() + MARKS.len());
    for section in sections {
        assert!(section.iter().any(|text| text.parse::<u8>().is_ok()), "{section:?}");
    }
    let [text, line] = pdf.smallest_text_and_line();
    assert!(text >= 7.0 && line >= 0.75, "{text} {line}");
}

#[test]
#[ignore = "needs ../shared/data"]
fn published_puzzles_fit_on_pages() {
    let table = std::fs::read_to_string(shared("constraints/published.tsv")).unwrap();
    let rows = table.lines().map(|line| Vec::from_iter(line.split('\t')));
    let quick =
        rows.filter(|row| row[3] == "unique" && row[5].parse().is_ok_and(|ms: f32| ms < 25.0));
    let puzzles = String::from_iter(quick.map(|row| format!("{}\n", row[2])));
    let [text, line] = Pdf::print("--front --answers", &puzzles, 0).smallest_text_and_line();
    assert!(text >= 7.0 && line >= 0.75, "{text} {line}");
}
