//! Every board is read as a puzzle, read as its solution, carried as a named column, or reported.

use ninefold::internal::input::{ReadOptions, Source};

use super::support::*;

const REGIONS: &str =
    "112222333111222333111122333444555666444555666444555666777888999777888999777888999";

#[test]
fn an_odd_first_label_turns_off_nothing() {
    check(&[
        ("puzzle,label\n<A>,\n<B>,<a>\n", "A Ba"),
        ("puzzle,solution\n<A>,0\n<B>,<b>\n", "A!cell Bb"),
        ("puzzle,target\n<A>,n/a\n<B>,<b>\n", "A!text Bb"),
        ("Rätsel;Lösung\n<A>;7619\n<B>;<b>\n", "A!cells Bb"),
        ("Rätsel;Lösung\n<A>;<a.>\n<B>;<b>\n", "Aa. Bb"),
        ("<A>,\n<B>,<b>\n", "A Bb"),
        ("<A> 7619\n<B> <b>\n", "A!cells Bb"),
        ("7619,<A>\n<b>,<B>\n", "A!cells Bb"),
        ("<A> <a.>\n<B> <A>\n", "Aa. BA"),
        ("<a.> <A>\n<b> <B>\n", "Aa. Bb"),
        ("{\"puzzle\":\"<A>\",\"label\":0}\n{\"puzzle\":\"<B>\",\"label\":\"<b>\"}\n", "A!cell Bb"),
        ("[\n{\"quiz\":\"<A>\",\"y\":\"76\"},\n{\"quiz\":\"<B>\",\"y\":\"<b>\"}]", "A!cells Bb"),
        (
            &format!("puzzle,label\n{}<B>,<a>\n", "<A>,\n".repeat(200)),
            &format!("{}Ba", "A ".repeat(200)),
        ),
        ("puzzle,label\n<A>,easy\n<B>,3\n", "A B"),
    ]);
}

#[test]
fn a_wrong_label_is_still_a_label() {
    check(&[
        ("[[\"<A>\",\"<b>\"],[\"<B>\",\"<a.>\"]]", "Ab Ba."),
        ("[[\"<A>\",null],[\"<B>\",\"<a>\"]]", "A Ba"),
        ("[\"easy\",<A,>,<b,>]\n[\"hard\",<B,>,<b,>]\n", "Ab Bb"),
        ("[[\"<A>\",\"<B>\"],\n[\"<b>\",\"<b>\"]]", "Ab Bb"),
        (
            "{\"columns\":[\"solution\",\"quiz\"],\"data\":[[\"<b>\",\"<A>\"],[\"0\",\"<B>\"]]}",
            "Ab B!cell",
        ),
        ("{\"columns\":[\"puzzle\",\"prediction\"],\"data\":[[\"<A>\",\"<b>\"]]}", "A"),
        (
            "{\"puzzle\":{\"0\":\"<A>\",\"1\":null,\"2\":\"<B>\"},\"answer\":{\"0\":\"<b>\",\"1\":\"<a>\",\"2\":\"<b>\"}}",
            "Ab !missing Bb",
        ),
        ("{\"0\":{\"0\":\"<A>\",\"1\":\"<B>\"},\"1\":{\"0\":\"<b>\",\"1\":\"<b>\"}}", "Ab Bb"),
        ("{\"x\":{\"puzzle\":\"<A>\",\"solution\":\"<b>\"},\"y\":{\"puzzle\":\"<B>\"}}", "Ab B"),
        (
            "{\"schema\":{\"fields\":[{\"name\":\"puzzle\"}]},\"data\":[{\"puzzle\":\"<A>\",\"solution\":\"<b>\"}]}",
            "Ab",
        ),
        ("{\"solutions\":[<b;>,<b;>],\n\"puzzles\":[<A;>,<B;>]}", "Ab Bb"),
        ("{\"puzzles\":[\"<A>\"],\"solutions\":[\"<a>\"]}", "Aa"),
        (
            "{\"puzzles\":[\"<A>\",\"<B>\"],\"solutions\":[\"<a>\",\"<b>\",\"<b>\"]}",
            "Aa Bb !missing",
        ),
        ("{\"doc\":{\"puzzle\":\"<A>\"},\"target\":\"<b>\"}", "Ab"),
        ("{\"<A>\":\"<b>\",\n\"<B>\":\"<b>\"}", "Ab Bb"),
        ("\"<A/>\",\"<b/>\"\n\"<B/>\",\"<b/>\"\n", "Ab Bb"),
        ("<A/>\n\n<a/>\n", "Aa"),
        ("Puzzle\n<A/>\n\nSolution\n<b/>\n\nPuzzle\n<B/>\nSolution\n<b/>\n", "Ab Bb"),
        ("<A/>\n\nSolution:\n<b/>\n", "Ab"),
        ("- puzzle: <A>\n  solution: <b>\n- puzzle: <B>\n  solution: <b>\n", "Ab Bb"),
        ("<A>\n<a>\n<B>\n<b>\n", "Aa Bb"),
        ("puzzle,solution\n<A>,<a>\n<b>,<B>\n", "Aa !place"),
    ]);
}

#[test]
fn columns_of_a_large_document_are_paired() {
    let column =
        |board| (0..15_000).map(|at| format!("\"{at}\":\"{board}\"")).collect::<Vec<_>>().join(",");
    let (puzzles, labels) = (column(A), column(B_SOLVED));
    for text in [
        format!("{{\"puzzle\":{{{puzzles}}},\"solution\":{{{labels}}}}}"),
        format!("{{\"answers\":{{{labels}}},\n\"quizzes\":{{{puzzles}}}}}"),
    ] {
        let reading = read_source(Source::from_bytes(text), &with_solutions(), 1 << 16);
        assert!(reading.has_solutions && reading.error.is_none());
        assert!(reading.records == [A; 15_000] && reading.solutions == [B_SOLVED; 15_000]);
    }
}

#[test]
fn no_row_is_lost() {
    check(&[
        ("{\"p1\":\"<A>\",\"p2\":null,\"p3\":\"<B>\"}", "A !missing B"),
        ("{\"prompt\":\"Solve <A>\",\"completion\":\"It is <b>.\"}", "Ab"),
        ("<A>\n# solution: <b>\n", "Ab"),
        ("Copyright (c) 2005, 2006, 2007, 2008\n<A>\n", "A"),
        ("<A>\n<A> <B>\n<B>\n", "A !newline B"),
        ("<A> easy<B> hard\n<B> hard\n", "!newline B"),
        ("<A> x\n<A> a_rather_long_label_for_a_puzzle<B> x\n", "A !newline"),
        ("<A> <a>\n<A> <a> <B> <b>\n", "Aa !newline"),
        ("id,puzzle,clues\n1,<A>,302,<B>,31\n3,<B>,31\n", "!newline B"),
        ("puzzle,solution,note\n<A>,<a><B>,<b>\n<B>,<b>\n", "!newline Bb"),
        ("<A>\n# one more<B>\n<B>\n", "A !comment B"),
        ("# <B>\n<A>\n", "!comment A"),
        ("puzzle,id\n<A>,1\n#<B>,2\n", "A B"),
        ("name,puzzle\n# 1,<A>\n% 2,<B>\n", "A B"),
        ("by,puzzle\nAnn,<A>\n\",<B>\n\",<A>\n", "A !quoted"),
        ("puzzle,reply\n<A>,\"Given\n<A>, I think\"\n", "A"),
        ("easy,.61.3\nhard,<B>\n", "!cells B"),
        (".61.3 easy\n<B> hard\n", "!cells B"),
        ("100 puzzles\n<B> hard\n", "B"),
        ("0,1\n<A>,<a>\n", "Aa"),
        ("53..7\n<A/>\n", "!rows"),
        ("puzzle,other\n<A>,<A>\n<A>,<B>\n", "A !other"),
        ("{\"puzzle\":\"<A>\"}\n{\"puzzle\":\"<A>\",\"more\":[\"<B>\"]}\n", "A !more"),
        ("{\"puzzle\":\"<A>\",\"current\":\"<A>\"}\n", "A"),
        ("<x><game data='<A>'/>\n<item data='<B>'/></x>", "A !<game>"),
        ("<x><game data='<A>'/>\n<item><B></item></x>", "A !<game>"),
        ("<x><game data='<A>' next='<B>'/></x>", "!next"),
    ]);
}

#[test]
fn a_second_header_may_order_the_columns_anew() {
    let text = fill(
        "id,puzzle,solution\n1,<A>,<a>\n\u{feff}solution,id,puzzle\r\n<b>,2,<B>\nid,puzzle,solution\n3,<A>,<a>\n",
    );
    let reading = read_with(text, &ReadOptions { fields: vec!["id".into()], ..with_solutions() });
    assert_eq!(
        (reading.records, reading.lines),
        ([A, B, A].map(String::from).to_vec(), vec![2, 4, 6])
    );
    assert_eq!(reading.solutions, [A_SOLVED, B_SOLVED, A_SOLVED]);
    assert_eq!(reading.fields, [["1"], ["2"], ["3"]]);
    check(&[
        ("puzzle,note\n<A>,\"x\nnote,puzzle\ny\"\n<B>,z\n", "A B"),
        ("puzzle,solution\n<A>,<a>\nanswer,quiz\n<b>,<B>\n", "Aa !text !place"),
    ]);
}

#[test]
fn no_row_is_invented() {
    let numbers =
        |count: usize, limit| format!("{:?}", (0..count).map(|it| it % limit).collect::<Vec<_>>());
    for side in [
        numbers(81, 81),
        numbers(50, 9),
        numbers(81, 2),
        numbers(16, 4),
        format!("[{0}, {0}]", numbers(4, 4)),
    ] {
        check(&[
            (&format!("{{\"values\":\"<A>\",\"side\":{side}}}"), "A"),
            (&format!("[\n{{\"values\":<A,>,\"info\":{{\"side\":{side}}}}}]"), "A"),
            (&format!("{{\"puzzle\":\"<A>\",\"side\":{side}}}"), "A"),
        ]);
    }
    let chat = |turns: &[(&str, &str)]| {
        let turn =
            |(role, text): &(&str, &str)| format!("{{\"role\":\"{role}\",\"content\":\"{text}\"}}");
        format!("[{}]", turns.iter().map(turn).collect::<Vec<_>>().join(","))
    };
    let turns = [
        ("system", "Be exact."),
        ("user", "Solve <A>"),
        ("assistant", "<b>"),
        ("user", "<B>"),
        ("assistant", "It is <b>"),
    ];
    check(&[
        (&format!("{{\"messages\":{}}}\n", chat(&turns[..3])), "Ab"),
        (&format!("{{\"messages\":{}}}\n", chat(&turns)), "Ab Bb"),
        (&chat(&turns[..3]).replace(',', ",\n"), "Ab"),
        ("[[\"first\",\"<A>\"],[\"second\",\"<B>\"]]", "A B"),
        (&"-111 -121 0\n".repeat(30), "?found"),
        (&format!("c sudoku\np cnf 729 9\n{}", "1 2 3 4 5 6 7 8 0\n".repeat(9)), "?found"),
    ]);
}

#[test]
fn another_rule_is_named() {
    let letters = REGIONS.replace('1', "A").replace('2', "B");
    let zero_based: String = REGIONS.bytes().map(|digit| char::from(digit - 1)).collect();
    let boxes = REGIONS.replacen("112222333111222333111122", "111222333111222333111222", 1);
    check(&[
        ("<A>\n<B>||H\n<A>\n", "A !windoku A"),
        (&format!("<A> {REGIONS}\n<B>;{letters}\n{zero_based} <A>\n"), "!jigsaw !jigsaw !jigsaw"),
        (&format!("puzzle,map\n<A>,{REGIONS}\n<B>,{boxes}\n"), "!jigsaw B"),
        (&format!("{{\"grid\":<A,>,\"areas\":[{}]}}", grouped(REGIONS, 1, ",")), "!jigsaw"),
        (&format!("<A/>\n\n{}\n", grouped(REGIONS, 9, "\n")), "!jigsaw"),
        ("puzzle,rules\n<A>,\n<A>,classic\n<B>,anti-knight;diagonal\n", "A A !anti-knight"),
        ("puzzle,cages\n<A>,15=r1c1+r1c2\n", "!killer"),
        ("{\"variant\":\"Sudoku X\",\"puzzles\":[\"<A>\"]}", "!diagonal"),
        ("{\"grid\":\"<A>\",\"antiking\":false,\"arrow\":[]}", "A"),
        ("{\"grid\":\"<A>\",\"extra\":{\"kropki\":[[1,2]]}}", "!kropki"),
        ("{\"grid\":\"<A>\",\"diagonal+\":true}", "!diagonal"),
        ("<A> easy\n<B> windoku\n<A> easy\n", "A !windoku A"),
        ("# Killer Sudoku\n<A/>\n", "A"),
        (&format!("# Killer Sudoku\n<A>\n1{}\n", ".".repeat(80)), "A !killer"),
        ("# diagonal symmetry\n<A> Disjoint Subset\n", "A"),
    ]);
}
