//! A row of a table that may be a variant.

use std::borrow::Cow;

use crate::input::boards::account::Account;
use crate::input::boards::rules::Rule;
use crate::input::text::unicode::normalize;
use crate::input::variants::{Dialect, Written};

/// Completes the `account` of a row, from the texts of its puzzle and its solution, and from those
/// of its other columns with their names. `add_board` accounts for the other at a place as 9x9.
pub fn account_for_row<'a>(
    dialect: &Dialect,
    mut account: Account,
    [puzzle, solution]: [Cow<'a, str>; 2],
    others: impl Iterator<Item = (&'a str, Cow<'a, str>)>,
    mut add_board: impl FnMut(&mut Account, usize),
) -> Account {
    let plain = |text: Cow<'a, str>| match text.is_ascii() {
        true => text,
        false => normalize(text.as_bytes()).into_owned().into(),
    };
    let mut written =
        Written { puzzle: plain(puzzle), solution: plain(solution), ..Written::default() };
    for (place, (name, text)) in others.enumerate() {
        if !written.add(name.into(), plain(text.clone())) {
            account.add_rule(Rule::under(name, text.as_bytes()));
            if !dialect.is_foreign() {
                add_board(&mut account, place);
            }
        }
    }
    dialect.apply(&written, &mut account);
    account
}
