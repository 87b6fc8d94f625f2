//! The `ninefold` command line.

fn main() {}
