//! OpenSudoku XML.

use ninefold::internal::input::ReadOptions;

use super::support::*;

#[test]
fn each_game_is_a_record() {
    let text = format!(
        "<?xml version=\"1.0\"?>\r\n<opensudoku>\r\n<!-- <game data=\"none\"/> -->\r\n\
         <name><![CDATA[<game>]]></name>\r\n<game note='a &amp; b >' data=\"{A}\"/>\r\n\
         <game\r\n data='{B}'></game>\r\n<game data=\"123\"/><game/></opensudoku>"
    );
    assert_eq!(records(&text), [A, B, "! 3 cells, expected 81", "! the puzzle is missing"]);
    let reading =
        read_with(&text, &ReadOptions { fields: vec!["note".into()], ..ReadOptions::default() });
    assert_eq!((reading.lines, reading.fields[0][0].as_str()), (vec![5, 6, 8, 8], "a & b >"));
}

#[test]
fn a_legacy_encoding_does_no_harm() {
    let text = [
        b"<opensudoku><name>caf\xe9</name><game note=\"\xe9\" data=\"",
        A.as_bytes(),
        b"\"/></opensudoku>",
    ];
    assert_eq!(records(text.concat()), [A]);
}

#[test]
fn a_broken_document_is_an_error() {
    for end in ["", "<game data=\"00"] {
        assert_eq!(
            error(format!("<opensudoku>\n<game data=\"{A}\"/>\n{end}")),
            ":3: invalid XML: it is cut off"
        );
    }
    assert!(error("<!DOCTYPE html><html><p>Not found</html>").contains("no puzzle found"));
}
