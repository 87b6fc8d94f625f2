//! `--report`

use crate::support::*;

/// The labels and counts of the chart with this title.
fn chart(page: &str, title: &str) -> Vec<(String, String)> {
    let (_, rest) = page.split_once(&format!("<h2>{title}</h2>")).expect(title);
    let rows = rest.split_once("</table>").unwrap().0.split("<tr><th>").skip(1);
    let bar = |row: &str| {
        let cells: Vec<_> = row.split("<td").collect();
        (cells[0].to_owned(), cells[2][1..].to_owned())
    };
    rows.map(bar).filter(|(_, count)| count != "0").collect()
}

#[track_caller]
fn assert_chart(page: &str, title: &str, expected: &[(&str, &str)]) {
    let expected: Vec<_> = expected.iter().map(|&(label, n)| (label.into(), n.into())).collect();
    assert_eq!(chart(page, title), expected, "{title}");
}

#[test]
fn it_shows_verdicts_histograms_and_failures() {
    let input = format!("{}{CONFLICT}\n{}\n", disguises(PUZZLE, 3), &PUZZLE[1..]);
    let sandbox = Sandbox::new().with("in.txt", input);
    for command in ["solve", "validate", "rate"] {
        let plain = sandbox.run(&format!("{command} in.txt"));
        let run = sandbox.run(&format!("{command} in.txt --report out.html")).exits(1);
        assert_eq!(run.stdout, plain.stdout);
        let page = sandbox.read("out.html");
        assert_chart(&page, "Verdicts", &[("unique", "3"), ("conflict", "1"), ("malformed", "1")]);
        assert_chart(&page, "Clues", &[("2", "1"), ("34", "3")]);
        assert_chart(&page, "Guesses", &[("0", "3")]);
        assert_chart(&page, "Ratings", &[("1.0–1.4", "3")]);
        assert_eq!(page.matches("<td class=wrong>1").count(), 2);
        assert!(page.find("in.txt:4").unwrap() < page.find("in.txt:5").unwrap());
    }
}

#[test]
fn input_text_stays_text() {
    let markup = "<script src='//x'>&amp;</script>\u{1b}";
    let input = format!("puzzle,output,<i>\n{PUZZLE},{PUZZLE},{markup}\n{markup},,\n{PUZZLE},<,\n");
    let sandbox = Sandbox::new().with("a&b'.csv", input);
    sandbox.run("score a&b'.csv --prediction output --group-by <i> --report out.html").exits(1);
    let page = sandbox.read("out.html");
    assert_chart(&page, "Verdicts", &[("wrong", "1"), ("malformed", "2")]);
    assert_eq!(page.matches("<td class=wrong>").count(), 47);
    assert!(page.contains(r"<td>&lt;script src=&apos;//x&apos;&gt;&amp;amp;&lt;/script&gt;\u{1b}"));
    assert!(page.contains("<title>ninefold score a&amp;b&apos;.csv</title>"));
    for active in ["<script", "<i>", "\u{1b}", "http:", "https:", "href", "url(", "@import"] {
        assert!(!page.contains(active), "{active}");
    }
}

#[test]
fn it_is_the_same_on_any_number_of_threads() {
    let harder = format!("{}{}", ".".repeat(5), &PUZZLE[5..]);
    let input = [PUZZLE, &harder, CONFLICT].map(|it| disguises(it, 2500)).concat();
    let sandbox = Sandbox::new().with("in.txt", input);
    let [one, many] = [1, 5].map(|threads| {
        sandbox.run(&format!("validate in.txt -j {threads} --report out.html")).exits(1);
        sandbox.read("out.html")
    });
    assert!(one == many);
    assert!(one.contains("A sample of 1,000 of"));
    assert_eq!(one.matches("<figure>").count(), 24);
}

#[test]
fn it_appears_whole_or_not_at_all() {
    let sandbox = Sandbox::new().with("in.txt", PUZZLE).with("old.html", "old");
    sandbox.run("validate in.txt --against missing.txt --report old.html").exits(2);
    sandbox.run("solve in.txt --report in.txt").exits(2).says("both an input and an output");
    sandbox.run("solve in.txt --report nowhere/out.html -o out.csv").exits(2).says("nowhere");
    assert_eq!((sandbox.read("old.html"), sandbox.read("in.txt")), ("old".into(), PUZZLE.into()));
    assert_eq!(sandbox.files(), ["in.txt", "old.html"]);
}
