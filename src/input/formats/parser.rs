//! What a format of text must do, and the text that it is given.

use crate::input::{Edge, Plan, Result, record::Filer, text::boundary::count_lines};

/// Some text, with its first line and what follows it.
#[derive(Clone, Copy)]
pub struct Passage<'a> {
    pub text: &'a [u8],
    pub line: u64,
    pub edge: Edge,
}

impl<'a> Passage<'a> {
    /// An input's `text` from its first record on.
    pub fn of(text: &'a [u8], plan: &Plan, edge: Edge) -> Self {
        Self { text: &text[plan.start.0..], line: plan.start.1, edge }
    }

    /// What turns rising offsets into line numbers.
    pub fn lines(self) -> impl FnMut(usize) -> u64 {
        let (mut last, mut line) = (0, self.line);
        move |offset| {
            line += count_lines(&self.text[last..offset.max(last)]);
            last = offset.max(last);
            line
        }
    }
}

/// A format of text, with all that it must remember of the text so far.
pub trait Parser: Send {
    /// Adds what records it can, and tells how many bytes it used. At the end, that must be all.
    fn parse(&mut self, passage: Passage, to: &mut Filer) -> Result<usize>;

    /// The bytes and the lines of some first records that another thread can parse, and its parser.
    fn split_off(&self, _: Passage, _: &Filer) -> Option<(usize, u64, Box<dyn Parser>)> {
        None
    }

    /// Whether it is within a part that is passed over on purpose, however long.
    fn is_skipping(&self) -> bool {
        false
    }
}
