//! The check stands among the tests, which run it on the seeds.

#![no_main]

#[path = "../../tests/library/any_bytes.rs"]
mod any_bytes;

libfuzzer_sys::fuzz_target!(|data: &[u8]| any_bytes::check(data));
