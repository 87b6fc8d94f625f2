//! What passes between this module and `lib/engine.ts`.

use std::ops::Range;
use std::ptr;

use ninefold::internal::output::{Array, Page, Typed, Writer};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Each gets some texts ready, and tells how many bytes they may take.
    safe fn prepare_options() -> usize;
    safe fn prepare_rows(start: usize, end: usize) -> usize;
    /// Writes those texts, and tells how many bytes they took.
    fn copy_texts(to: *mut u8, room: usize) -> usize;

    // These only read.
    safe fn take_name(name: *const u8, length: usize);
    safe fn start_page(rows: usize);
    safe fn take_column(
        place: usize,
        rows: usize,
        kind: u32,
        present: *const bool,
        values: *const (),
        texts: *const u8,
    );
    safe fn end_page();
    safe fn take_failure(kind: u32, cause: *const u8, length: usize);
}

/// Why a call throws.
pub enum Failure {
    Option(String),
    Malformed(String),
    Bug(String),
}

impl Failure {
    pub fn of_option(cause: impl ToString) -> Self {
        Self::Option(cause.to_string())
    }
}

pub fn fail(failure: &Failure) {
    let (kind, cause) = match failure {
        Failure::Option(cause) => (0, cause),
        Failure::Malformed(cause) => (1, cause),
        Failure::Bug(cause) => (2, cause),
    };
    take_failure(kind, cause.as_ptr(), cause.len());
}

/// Names and values in turn, with NUL between them.
pub fn options() -> String {
    texts(prepare_options())
}

/// The fields of these rows, with NUL between them.
pub fn rows(rows: Range<usize>) -> String {
    texts(prepare_rows(rows.start, rows.end))
}

fn texts(room: usize) -> String {
    let mut bytes = Vec::with_capacity(room);
    // SAFETY: the host writes whole characters of UTF-8 within the room, and tells their length.
    unsafe {
        let length = copy_texts(bytes.as_mut_ptr(), room);
        bytes.set_len(length);
        String::from_utf8_unchecked(bytes)
    }
}

pub fn send_names(writer: &Writer) {
    writer.chosen().iter().for_each(|it| take_name(it.name.as_ptr(), it.name.len()));
}

pub fn send(page: &Page) {
    start_page(page.arrays.first().map_or(0, |it| it.present.len()));
    for (place, Array { present, values }) in page.arrays.iter().enumerate() {
        let (kind, values, bytes) = match values {
            Typed::Integers(all) => (0, all.as_ptr().cast(), ptr::null()),
            Typed::Decimals(all) => (1, all.as_ptr().cast(), ptr::null()),
            Typed::Booleans(all) => (2, all.as_ptr().cast(), ptr::null()),
            Typed::Bytes { offsets, bytes, is_json } => {
                (3 + u32::from(*is_json), offsets.as_ptr().cast(), bytes.as_bytes().as_ptr())
            }
            Typed::Boards(_) => unreachable!("boards are asked for as text"),
        };
        take_column(place, present.len(), kind, present.as_ptr(), values, bytes);
    }
    end_page();
}
