//! One puzzle that is typed as an argument.

use super::dialect::Dialect;
use super::line::written_alone;
use super::options::VariantOptions;
use super::poll::Poll;
use crate::input::boards::account::Account;
use crate::input::formats::single::read_board;
use crate::input::text::unicode::normalize;
use crate::rows::Variety;

/// It decides its own size.
pub fn account_for_typed(text: &str, stated: &VariantOptions) -> (Account, Variety) {
    let (text, mut poll) = (normalize(text.as_bytes()), Poll::new(stated));
    let mut account = Account::new(read_board(text.as_bytes()));
    let written = written_alone(&text);
    if account.puzzle.is_err() {
        poll.add(&[&written.puzzle, &written.regions]);
    }
    let dialect = Dialect::polled(&poll, stated);
    dialect.apply(&written, &mut account);
    (account, dialect.variety(written.places))
}
