//! What follows from a *zone*: some houses that share no cell, and so have each digit equally
//! often.

use super::layout::LevelLayout;
use super::sum::ExactSum;
use crate::logic::Level;
use crate::variant::cages::triangle;

/// Where lines and as many regions nearly cover each other, what is left of each has the same
/// digits.
pub fn leftovers(layout: &LevelLayout) -> Vec<[Vec<usize>; 2]> {
    let regions = &layout.groups[2 * layout.size..3 * layout.size];
    let of_run = |run: Vec<usize>| {
        let (is_inside, mut inner, mut outer) = (cells_of(layout, &run), Vec::new(), Vec::new());
        for region in regions {
            let (inside, outside): (Vec<usize>, Vec<_>) =
                region.cells.iter().partition(|&&cell| is_inside[cell]);
            if inside.len() > outside.len() { outer.extend(outside) } else { inner.extend(inside) }
        }
        (inner.len() == outer.len() && inner.len() < layout.size).then_some([inner, outer])
    };
    runs_of_lines(layout.size).filter_map(of_run).collect()
}

/// The sums that each of the first `houses` groups implies, and then runs of lines and pairs of
/// boxes.
pub fn sums(layout: &LevelLayout, houses: usize) -> Vec<(Level, ExactSum)> {
    let size = layout.size;
    let pairs = (2 * size..3 * size).flat_map(|one| (2 * size..one).map(move |it| vec![one, it]));
    let several = runs_of_lines(size).filter(|run| run.len() > 1).chain(pairs);
    let mut sums = Vec::new();
    for zone in (0..houses).map(|house| vec![house]).chain(several) {
        let level = if zone.len() == 1 { Level::Medium } else { Level::Hard };
        let (is_inside, total) = (cells_of(layout, &zone), zone.len() as u32 * triangle(size));
        // The cells that remain inside, those that stick out, and the fewer of the two for each
        // cage.
        let choices: [fn(usize, usize) -> bool; 3] =
            [|_, outside| outside == 0, |inside, _| inside > 0, |inside, outside| inside > outside];
        let implied = choices.map(|is_whole| imply(layout, &is_inside, total as i32, is_whole));
        sums.extend(implied.into_iter().map(|sum| (level, sum)));
    }
    sums
}

/// The sum that is left of a zone's `total` without the cages that count as whole, given how many
/// cells they have inside and outside.
fn imply(
    layout: &LevelLayout,
    is_inside: &[bool],
    mut total: i32,
    is_whole: fn(usize, usize) -> bool,
) -> ExactSum {
    let (mut remains, mut taken) = (is_inside.to_vec(), Vec::new());
    for cage in &layout.groups {
        let Some(sum) = cage.sum.as_ref().and_then(|it| it.total) else { continue };
        let inside = cage.cells.iter().filter(|&&cell| is_inside[cell]).count();
        if is_whole(inside, cage.cells.len() - inside) {
            total -= sum;
            taken.extend(cage.cells.iter().filter(|&&cell| !is_inside[cell]));
            cage.cells.iter().for_each(|&cell| remains[cell] = false);
        }
    }
    let added = Vec::from_iter((0..remains.len()).filter(|&cell| remains[cell]));
    let cells = [&added[..], &taken].concat();
    let is_new = |at: usize| cells[..at].iter().all(|&earlier| layout.differ(earlier, cells[at]));
    ExactSum { added, taken, total: Some(total), is_distinct: (0..cells.len()).all(is_new) }
}

/// Each run of neighbouring rows or columns, short of the whole board.
fn runs_of_lines(size: usize) -> impl Iterator<Item = Vec<usize>> {
    let ends = move |first: usize| first + 1..=(first / size + 1) * size;
    let runs = (0..2 * size).flat_map(move |first| ends(first).map(move |end| first..end));
    runs.filter(move |run| run.len() < size).map(Vec::from_iter)
}

/// Whether each cell is in the zone.
fn cells_of(layout: &LevelLayout, zone: &[usize]) -> Vec<bool> {
    let mut is_inside = vec![false; layout.groups_of.len()];
    zone.iter().flat_map(|&it| &layout.groups[it].cells).for_each(|&cell| is_inside[cell] = true);
    is_inside
}
