//! Taking out of a reply the markup that would pass for cells.

/// What ends a row in LaTeX, in an escaped string and in a list of lists, and what means nothing.
const REWRITTEN: [(&str, &str); 6] =
    [("\\\\", "\n"), ("\\hline", "\n"), ("\\n", "\n"), ("], [", "\n"), ("],[", "\n"), ("**", "")];

/// How LaTeX's lengths, rules and kinds of column start and end, and the most bytes between.
const ARGUMENTS: [(&str, char, usize); 4] =
    [("\\\\[", ']', 8), ("\\cline{", '}', 8), ("{array}{", '}', 100), ("{tabular}{", '}', 100)];

pub fn without_markup(text: &str) -> String {
    let text = ARGUMENTS.into_iter().fold(text.to_owned(), without_argument);
    let text = REWRITTEN.iter().fold(text, |text, (old, new)| text.replace(old, new));
    if text.contains("e+0") { without_exponents(&text) } else { text }
}

fn without_argument(text: String, (start, end, most): (&str, char, usize)) -> String {
    let mut parts = text.split(start);
    let mut rest = String::from_iter(parts.next());
    for part in parts {
        match part.split_once(end).filter(|it| it.0.len() <= most) {
            Some((_, after)) => rest.extend(["\n", after]),
            None => rest.extend([start, part]),
        }
    }
    rest
}

/// NumPy saves 13 as `1.300000000000000000e+01`.
fn without_exponents(text: &str) -> String {
    let is_between = |symbol: char| " \t\n,;[]".contains(symbol);
    let plain = |piece: &str| {
        let word = piece.trim_end_matches(is_between);
        let number = word.parse::<f64>().ok().filter(|it| word.contains("e+0") && it.abs() < 100.0);
        number.map_or(piece.into(), |it| format!("{it}{}", &piece[word.len()..]))
    };
    text.split_inclusive(is_between).map(plain).collect()
}
