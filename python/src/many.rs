//! The batch functions: each makes an operation of its arguments.

use ninefold::internal::ops::canon::Canon;
use ninefold::internal::ops::hint::Hint;
use ninefold::internal::ops::keys::SpellKeys;
use ninefold::internal::ops::play::Player;
use ninefold::internal::ops::rate::Rate;
use ninefold::internal::ops::solve::Solve;
use pyo3::prelude::*;

use crate::arguments::parse;
use crate::call::Call;
use crate::columns::Columns;
use crate::single;

/// How many rows are worth a thread.
const SOLVING: usize = 256;
const COMPARING: usize = 64;
const REASONING: usize = 1;

type Answer<'py> = PyResult<Columns<'py>>;

#[pyfunction]
pub fn solve_many<'py>(py: Python<'py>, call: Call<'py>, first: bool) -> Answer<'py> {
    call.run(py, &Solve { first }, SOLVING)
}

#[pyfunction]
pub fn rate_many<'py>(py: Python<'py>, call: Call<'py>) -> Answer<'py> {
    call.run(py, &Rate::default(), REASONING)
}

#[pyfunction]
pub fn canonical_many<'py>(py: Python<'py>, call: Call<'py>) -> Answer<'py> {
    call.run(py, &Canon, COMPARING)
}

#[pyfunction]
pub fn key_many<'py>(py: Python<'py>, call: Call<'py>, by: &str) -> Answer<'py> {
    call.run(py, &SpellKeys(parse(by)?), COMPARING)
}

#[pyfunction]
pub fn hint_many<'py>(py: Python<'py>, call: Call<'py>, player: PlayerOptions) -> Answer<'py> {
    call.run(py, &Hint { player: player.read()?, all: false, figures: None }, REASONING)
}

/// The position, the techniques and the language.
#[derive(FromPyObject)]
pub struct PlayerOptions(Option<String>, String, String);

impl PlayerOptions {
    fn read(&self) -> PyResult<Player> {
        let (techniques, language) = (parse(&self.1)?, parse(&self.2)?);
        Ok(Player {
            played: self.0.as_deref().map(single::read).transpose()?,
            techniques,
            language,
        })
    }
}
