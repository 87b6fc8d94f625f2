//! The direct path for values that need no escaping: a few fixed-size stores each.
//!
//! A store may run past the end of its value, and the next one overwrites the excess.

use super::buffer::Buffer;
use crate::grid::Grid;
use crate::rows::Value;

/// The room that any plain value fits in, with its excess and the byte that follows it.
pub(super) const ROOM: usize = 96;

/// Appends `value` if it is plain, and tells whether it is.
#[inline]
pub(super) fn push(out: &mut Buffer, value: Value<'_>) -> bool {
    if let Value::Board(board, blank) = value {
        board.spell(blank, |text| out.push(text));
        return true;
    }
    let len = out.room(ROOM).first_chunk_mut().and_then(|room| write(value, room));
    len.inspect(|&len| out.advance(len)).is_some()
}

/// Writes `value` at the start of `room` and returns its length, if it is plain.
#[inline(always)]
pub(super) fn write(value: Value<'_>, room: &mut [u8; ROOM]) -> Option<usize> {
    match value {
        Value::Empty => Some(0),
        Value::Integer(number) => integer(number, room),
        Value::Grid(grid) => Some(cells(grid, b'.', room)),
        Value::Spelled(grid, blank) => Some(cells(grid, blank, room)),
        Value::Name(name) => word(name.as_bytes(), room),
        _ => None,
    }
}

/// The same for a short text that needs no quotes in a table, and cannot be a formula.
#[inline(always)]
pub(super) fn harmless(text: &str, delimiter: u8, room: &mut [u8; ROOM]) -> Option<usize> {
    let is_odd = |byte: u8| !(b' '..=b'~').contains(&byte) | (byte == delimiter) | (byte == b'"');
    let (bytes, mut has_odd) = (text.as_bytes(), false);
    match bytes.len() {
        _ if matches!(bytes.first(), Some(b'=' | b'+' | b'-' | b'@' | b' ')) => return None,
        ROOM.. => return None,
        // A board, most likely: three vectors, as for `cells`.
        len @ 64.. => {
            for start in [0, 32, len - 32] {
                let block: [u8; 32] = *bytes[start..].first_chunk()?;
                has_odd |= block.iter().fold(0, |odd, &byte| odd | u8::from(is_odd(byte))) != 0;
                room[start..start + 32].copy_from_slice(&block);
            }
        }
        _ => {
            for (place, &byte) in room.iter_mut().zip(bytes) {
                (*place, has_odd) = (byte, has_odd | is_odd(byte));
            }
        }
    }
    (!has_odd).then_some(bytes.len())
}

#[inline(always)]
fn integer(number: u64, room: &mut [u8; ROOM]) -> Option<usize> {
    /// The digits of each number, from the left.
    static SMALL: [[u8; 2]; 100] = {
        let mut digits = [[0; 2]; 100];
        let mut number = 0;
        while number < 100 {
            let (tens, ones) = (b'0' + number / 10, b'0' + number % 10);
            digits[number as usize] = if number < 10 { [ones, 0] } else { [tens, ones] };
            number += 1;
        }
        digits
    };
    match number {
        0..100 => {
            room[..2].copy_from_slice(&SMALL[number as usize]);
            Some(1 + usize::from(number >= 10))
        }
        100..100_000_000 => {
            // The length does not wait for the digits, so neither does the rest of the row.
            let len = (number as u32).ilog10() as usize % 8 + 1;
            let text = (eight_digits(number) | u64::from_le_bytes([b'0'; 8])) >> (8 * (8 - len));
            room[..8].copy_from_slice(&text.to_le_bytes());
            Some(len)
        }
        _ => None,
    }
}

/// The eight decimal digits of `number`, a byte each, the most significant in the lowest byte.
///
/// It halves all the parts at once, twice over: 8 digits, 4 + 4, 2 + 2 + 2 + 2, then one a byte.
/// Multiplying by 10486 / 2^20 divides a part by 100, and by 103 / 2^10 divides it by 10.
#[inline(always)]
fn eight_digits(number: u64) -> u64 {
    let fours = (number / 10_000) | ((number % 10_000) << 32);
    let hundreds = ((fours * 10_486) >> 20) & 0x0000_007f_0000_007f;
    let twos = hundreds | ((fours - 100 * hundreds) << 16);
    let tens = ((twos * 103) >> 10) & 0x000f_000f_000f_000f;
    tens | ((twos - 10 * tens) << 8)
}

#[inline(always)]
fn cells(grid: &Grid, blank: u8, room: &mut [u8; ROOM]) -> usize {
    // Three blocks, the last overlapping, each of which the compiler makes one vector.
    for start in [0, 32, 81 - 32] {
        let mut block = [0; 32];
        block.copy_from_slice(&grid.values()[start..start + 32]);
        for value in &mut block {
            *value = if *value == 0 { blank } else { b'0' | *value };
        }
        room[start..start + 32].copy_from_slice(&block);
    }
    81
}

#[inline(always)]
fn word(word: &[u8], room: &mut [u8; ROOM]) -> Option<usize> {
    let len = word.len();
    match len {
        // The common statuses: two overlapping copies cost less than a call to `memcpy`.
        4..=8 => {
            room[..4].copy_from_slice(&word[..4]);
            room[len - 4..len].copy_from_slice(&word[len - 4..]);
        }
        _ if len < ROOM => room[..len].copy_from_slice(word),
        _ => return None,
    }
    Some(len)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn written(value: Value<'_>) -> Option<String> {
        let mut room = [b'?'; ROOM];
        write(value, &mut room).map(|len| String::from_utf8_lossy(&room[..len]).into_owned())
    }

    #[test]
    fn integers_are_written_as_the_standard_library_does() {
        // Each half of the eight digits takes every value.
        let halves =
            (0..10_000).flat_map(|half| [half, half * 10_000, half * 10_000 + 9999 - half]);
        for number in halves.chain([99_999_999]) {
            assert_eq!(written(Value::Integer(number)), Some(number.to_string()));
        }
        assert_eq!(written(Value::Integer(100_000_000)), None);
    }

    #[test]
    fn names_of_every_length_are_whole_or_refused() {
        let letters: &str = ('a'..='z').cycle().take(ROOM).collect::<String>().leak();
        for len in 0..ROOM {
            assert_eq!(written(Value::Name(&letters[..len])).as_deref(), Some(&letters[..len]));
        }
        assert_eq!(written(Value::Name(letters)), None);
    }
}
