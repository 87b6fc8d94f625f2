//! `score`

use super::records;
use crate::audit::Grade;
use crate::engine::Sudoku;
use crate::input::Record;
use crate::ops::graded::Graded;
use crate::ops::score::GradePredictions;
use crate::pipeline::{Batch, Operation, Tools};
use crate::rows::Schema;

/// Grades each record's prediction as `ninefold score` does, on this thread. A prediction is text
/// in any form that a puzzle may have. The [`Accuracy`](crate::Accuracy) is the sum of the grades.
///
/// ```
/// use ninefold::{Accuracy, Reader, grade_all};
///
/// let table = "\
/// puzzle,output
/// .61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25.,\
/// 761934825354628197928157634219546378483279516576381942195762483832495761647813259
/// .61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25.,no idea
/// ";
/// let reader = Reader::builder().field("output").read(table.as_bytes())?;
/// let records = reader.collect::<Result<Vec<_>, _>>()?;
/// let grades = grade_all(records.iter().map(|it| (it, it.field("output").unwrap())));
/// assert_eq!(grades[1].note.as_deref(), Some("prediction: text, expected 81 cells"));
/// assert_eq!(grades.iter().sum::<Accuracy>().exact(), Some(0.5));
/// # Ok::<(), ninefold::ReadError>(())
/// ```
pub fn grade_all<'a>(
    predictions: impl IntoIterator<Item = (&'a Record, impl AsRef<str>)>,
) -> Vec<Grade> {
    let pairs = Vec::from_iter(predictions);
    let pairs: Vec<_> = pairs.iter().map(|(record, text)| (*record, text.as_ref())).collect();
    records::map(&"".into(), &pairs, &Grades, |_, fault| Grade::of_fault(fault))
}

struct Grades;

impl Operation for Grades {
    const SCHEMA: Schema = Schema::NO_ROWS;
    type Totals = Vec<Grade>;

    fn run<P: Sudoku>(&self, tools: &mut Tools<P>, batch: &mut Batch<P>) -> Vec<Grade> {
        let with_note = |it: Graded<P>| Grade {
            note: Some(it.to_string()).filter(|note| !note.is_empty()),
            ..it.grade
        };
        GradePredictions::default().grade(tools, batch).into_iter().map(with_note).collect()
    }
}
