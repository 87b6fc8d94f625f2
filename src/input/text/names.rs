//! Comparing the names of columns and keys.

/// The first letters and digits of a name, in lower case.
pub fn folded(name: &str) -> String {
    significant(name).filter(char::is_ascii).take(32).collect()
}

/// Whether two names differ only in letter case, spaces and punctuation.
pub fn same_name(a: &str, b: &str) -> bool {
    a == b || (significant(a).next().is_some() && significant(a).eq(significant(b)))
}

/// Whether `wanted` names a path, or its last key.
pub fn is_named(path: &str, wanted: &str) -> bool {
    same_name(path, wanted) || same_name(last_key(path), wanted)
}

/// The column that `wanted` names: exactly, loosely, by its last key, or by its number from 1.
pub fn position(names: &[String], wanted: &str) -> Option<usize> {
    let by_number = || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < names.len());
    (names.iter().position(|name| name == wanted))
        .or_else(|| names.iter().position(|name| same_name(name, wanted)))
        .or_else(|| names.iter().position(|name| same_name(last_key(name), wanted)))
        .or_else(by_number)
}

/// The keys of a path such as `choices.0.text` that are no numbers, from the last.
pub fn keys(path: &str) -> impl Iterator<Item = &str> {
    path.rsplit('.').filter(|key| !key.bytes().all(|byte| byte.is_ascii_digit()))
}

pub fn last_key(path: &str) -> &str {
    keys(path).next().unwrap_or_default()
}

/// A title or a column's name without its numbers.
pub fn stem(text: &str) -> String {
    text.trim().replace(|symbol: char| symbol.is_ascii_digit(), "")
}

fn significant(name: &str) -> impl Iterator<Item = char> {
    name.chars().filter(|symbol| symbol.is_alphanumeric()).flat_map(char::to_lowercase)
}
