//! The Parquet type of a column of JSON values, which its first row group decides.

use crate::output::array::{Array, Typed};
use crate::rows::{Kind, Value};

/// The narrowest kind that holds every value of `json`.
pub fn kind_of(json: &Array) -> Kind {
    let kinds = [Kind::Text, Kind::Boolean, Kind::Integer, Kind::Decimal];
    kinds.into_iter().find(|&kind| convert(json, kind).is_ok()).unwrap_or(Kind::Json)
}

/// The values of `json` as an array of this kind, or the first that is of another.
pub fn convert(json: &Array, kind: Kind) -> Result<Array, String> {
    let Typed::Bytes { offsets, bytes, .. } = &json.values else { return Ok(json.clone()) };
    let mut typed = Array::new(kind);
    for (&is_present, ends) in json.present.iter().zip(offsets.windows(2)) {
        let text = &bytes.as_bytes()[ends[0] as usize..ends[1] as usize];
        let misfit = || String::from_utf8_lossy(text).chars().take(40).collect::<String>();
        // Past 2^53 an integer would lose digits as a float.
        let is_exact = text.len() < 16 || text.iter().any(|byte| b".eE".contains(byte));
        match &mut typed.values {
            _ if !is_present => typed.push(Value::Empty),
            Typed::Integers(all) => all.push(serde_json::from_slice(text).map_err(|_| misfit())?),
            Typed::Decimals(all) => all.push({
                let number =
                    str::from_utf8(text).ok().filter(|_| is_exact).and_then(|it| it.parse().ok());
                number.ok_or_else(misfit)?
            }),
            Typed::Booleans(all) => all.push(serde_json::from_slice(text).map_err(|_| misfit())?),
            _ => typed
                .push(Value::Text(&serde_json::from_slice::<String>(text).map_err(|_| misfit())?)),
        }
    }
    typed.present.clone_from(&json.present);
    Ok(typed)
}
