//! Giving each entrant enough work to time, and timing all in turns, so that a noisy machine treats
//! them alike.

use super::entrant::{Entrant, Timing, Turns};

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
    entrants: &mut [Box<dyn Entrant + '_>],
    copies: Copies,
    repeats: usize,
    timeout: f64,
) -> Vec<Timing> {
    let mut all =
        Vec::from_iter(entrants.iter_mut().map(|it| warm_up(it.as_mut(), copies, timeout)));
    for _ in 0..repeats {
        for (entrant, turns) in entrants.iter_mut().zip(&mut all) {
            let Ok(so_far) = turns else { continue };
            match entrant.turn(so_far.puzzles, false) {
                Ok(seconds) => so_far.seconds.push(seconds),
                Err(cause) => *turns = Err(cause),
            }
        }
    }
    let entrants = entrants.iter().map(|entrant| entrant.description());
    entrants.zip(all).map(|(entrant, turns)| Timing { entrant, turns }).collect()
}

/// Checks an entrant's answers, and finds its start-up and how much work it needs.
fn warm_up(entrant: &mut dyn Entrant, mut copies: Copies, timeout: f64) -> Result<Turns, String> {
    let mut seconds = entrant.turn(copies.sample, true)?;
    let mut turns = Turns { puzzles: copies.sample, start_up: None, seconds: Vec::new() };
    if entrant.has_start_up() {
        let mut tries = [entrant.turn(1, false)?, entrant.turn(1, false)?, entrant.turn(1, false)?];
        tries.sort_by(f64::total_cmp);
        turns.start_up = Some(tries[1]);
    }
    let start_up = turns.start_up.unwrap_or(0.0);
    if start_up > ENOUGH_SECONDS {
        // What is enough for our solver would be lost in it.
        copies.most = copies.most.max(MOST_PUZZLES / copies.sample);
    }
    // The next turn may take twice as long as is wanted.
    let wanted = (ENOUGH_SECONDS + 4.0 * start_up).min((timeout - start_up) / 3.0);
    while let Some(more) =
        copies.more(turns.puzzles, (seconds - start_up).max(seconds / 8.0), wanted)
    {
        (turns.puzzles, seconds) = (more, entrant.turn(more, true)?);
    }
    Ok(turns)
}

#[cfg(test)]
mod tests {
    use super::super::entrant::{Description, Measure};
    use super::*;

    /// A program with this start-up and these seconds a puzzle.
    struct Model(f64, f64);

    impl Entrant for Model {
        fn turn(&mut self, puzzles: usize, _: bool) -> Result<f64, String> {
            Ok(self.0 + self.1 * puzzles as f64)
        }

        fn has_start_up(&self) -> bool {
            true
        }

        fn description(&self) -> Description {
            let (peer, backend, threads, is_checked) = Default::default();
            Description { peer, measure: Measure::EndToEnd, backend, threads, is_checked }
        }
    }

    #[test]
    fn a_rate_depends_neither_on_the_sample_nor_on_the_start_up() {
        for sample in [1, 200, 2000, 50_000] {
            for (start_up, each) in
                [(2e-3, 2e-7), (1e-3, 2e-5), (0.5, 1e-5), (0.0, 1e-4), (0.0, 0.2)]
            {
                let copies = Copies { sample, most: 6400_usize.div_ceil(sample) };
                let timing =
                    &take_turns(&mut [Box::new(Model(start_up, each))], copies, 3, 60.0)[0];
                let rate = timing.rate().unwrap().median;
                assert!((rate * each - 1.0).abs() < 0.01, "{sample} {start_up} {each}: {rate}");
                assert_eq!(timing.start_up_millis(), Some(1e3 * (start_up + each)));
            }
        }
    }

    #[test]
    fn no_turn_is_grown_past_the_timeout() {
        let copies = Copies { sample: 200, most: 1000 };
        let timing = &take_turns(&mut [Box::new(Model(0.5, 2e-4))], copies, 1, 2.0)[0];
        assert!((0.6..2.0).contains(&timing.turns.as_ref().unwrap().seconds[0]));
    }
}
