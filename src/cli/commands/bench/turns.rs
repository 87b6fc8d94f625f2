//! Giving each solver enough work to time, and timing all in turns, so that a noisy machine treats
//! them alike.

use super::timing::{Measure, Timing};

/// A solver to time: what is known of it so far, and how to give it a turn.
pub type Entrant<'a> = (Timing, Box<Turn<'a>>);

/// Solves so many of the puzzles, from the first on, and returns the seconds that this took. If the
/// flag is set, it also checks the answers, and notes in the `Timing` what they show.
type Turn<'a> = dyn FnMut(&mut Timing, usize, bool) -> Result<f64, String> + 'a;

/// A shorter turn is mostly noise, cold caches and idle lanes.
pub const ENOUGH_SECONDS: f64 = 0.04;

/// A sample is not copied beyond this many puzzles.
pub const MOST_PUZZLES: usize = 2_000_000;

/// The puzzles are copies of one sample, so any whole number of copies is the same test.
#[derive(Clone, Copy)]
pub struct Copies {
    pub sample: usize,
    pub most: usize,
}

impl Copies {
    /// How many puzzles to try next, if so many took `seconds` and should take `wanted`.
    pub fn more(self, puzzles: usize, seconds: f64, wanted: f64) -> Option<usize> {
        let factor = (1.25 * wanted / seconds).clamp(2.0, 32.0);
        let copies = (((puzzles / self.sample) as f64 * factor) as usize).min(self.most);
        Some(copies * self.sample).filter(|&more| seconds < wanted && more > puzzles)
    }
}

pub fn take_turns(
    mut entrants: Vec<Entrant>,
    copies: Copies,
    repeats: u16,
    timeout: f64,
) -> Vec<Timing> {
    for entrant in &mut entrants {
        entrant.0.failure = warm_up(entrant, copies, timeout).err();
    }
    for _ in 0..repeats {
        for (timing, turn) in entrants.iter_mut().filter(|(timing, _)| timing.is_ok()) {
            match turn(timing, timing.puzzles, false) {
                Ok(seconds) => timing.seconds.push(seconds),
                Err(cause) => timing.failure = Some(cause),
            }
        }
    }
    entrants.into_iter().map(|(timing, _)| timing).collect()
}

/// Checks a solver's answers, and finds its start-up and how much work it needs.
fn warm_up((timing, turn): &mut Entrant, mut copies: Copies, timeout: f64) -> Result<(), String> {
    timing.puzzles = copies.sample;
    let mut seconds = turn(timing, copies.sample, true)?;
    if timing.measure == Measure::EndToEnd {
        let mut one = || turn(timing, 1, false);
        let mut tries = [one()?, one()?, one()?];
        tries.sort_by(f64::total_cmp);
        timing.start_up = Some(tries[1]);
    }
    let start_up = timing.start_up.unwrap_or(0.0);
    if start_up > ENOUGH_SECONDS {
        // The puzzles that are enough for our solver would take no time beside such a start-up.
        copies.most = copies.most.max(MOST_PUZZLES / copies.sample);
    }
    // The next turn may take twice as long as is wanted.
    let wanted = (ENOUGH_SECONDS + 4.0 * start_up).min((timeout - start_up) / 3.0);
    while let Some(more) =
        copies.more(timing.puzzles, (seconds - start_up).max(seconds / 8.0), wanted)
    {
        (timing.puzzles, seconds) = (more, turn(timing, more, true)?);
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A program with this start-up and these seconds a puzzle.
    fn model(start_up: f64, each: f64) -> Vec<Entrant<'static>> {
        let timing = Timing { measure: Measure::EndToEnd, ..Timing::default() };
        vec![(timing, Box::new(move |_, puzzles, _| Ok(start_up + each * puzzles as f64)))]
    }

    #[test]
    fn a_rate_depends_neither_on_the_sample_nor_on_the_start_up() {
        for sample in [1, 200, 2000, 50_000] {
            for (start_up, each) in
                [(2e-3, 2e-7), (1e-3, 2e-5), (0.5, 1e-5), (0.0, 1e-4), (0.0, 0.2)]
            {
                let copies = Copies { sample, most: 6400_usize.div_ceil(sample) };
                let timing = &take_turns(model(start_up, each), copies, 3, 60.0)[0];
                let rate = timing.speed().unwrap().median;
                assert!((rate * each - 1.0).abs() < 0.01, "{sample} {start_up} {each}: {rate}");
                assert_eq!(timing.start_up_millis(), Some(1e3 * (start_up + each)));
            }
        }
    }

    #[test]
    fn no_turn_is_grown_past_the_timeout() {
        let copies = Copies { sample: 200, most: 1000 };
        let timing = &take_turns(model(0.5, 2e-4), copies, 1, 2.0)[0];
        assert!((0.6..2.0).contains(&timing.seconds[0]));
    }
}
