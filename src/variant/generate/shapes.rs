//! Drawing random connected regions and cages.

use crate::random::Random;
use crate::variant::cages::{Cage, Cages};
use crate::variant::spot::{SIZES, neighbours};

/// Regions that are like boxes for any size: bands of rows, each cut up column by column.
pub fn plain_regions(size: usize, box_height: usize) -> Vec<u8> {
    let height = if box_height > 1 { box_height } else { size.isqrt() };
    let region = |cell: usize| {
        let (row, column) = (cell / size, cell % size);
        // The last band takes the rows that are left over.
        let top = (row / height).min(size / height - 1) * height;
        let rows = if top + 2 * height > size { size - top } else { height };
        (top + (column * rows + row - top) / size) as u8
    };
    (0..size * size).map(region).collect()
}

/// Has neighbouring regions trade cells, many times over. They stay connected. If there is a
/// `solution`, only equal digits are traded, so that it stays one.
pub fn trade_cells(regions: &mut [u8], solution: Option<&[u8]>, random: &mut Random) {
    let size = regions.len().isqrt();
    let tries = regions.len() * if solution.is_some() { 64 } else { 6 };
    let mut returnable = Vec::new();
    for _ in 0..tries {
        let cell = random.below(regions.len());
        let Some(beside) = neighbours(size, cell).nth(random.below(4)) else { continue };
        let (own, other) = (regions[cell], regions[beside]);
        if own == other {
            continue;
        }
        returnable.clear();
        returnable.extend((0..regions.len()).filter(|&it| {
            regions[it] == other
                && solution.is_none_or(|values| values[it] == values[cell])
                && neighbours(size, it).any(|next| next != cell && regions[next] == own)
        }));
        let Some(&back) = returnable.get(random.below(returnable.len())) else { continue };
        regions.swap(cell, back);
        if !is_connected(regions, size, cell) || !is_connected(regions, size, back) {
            regions.swap(cell, back);
        }
    }
}

/// Whether all the region of `start` can be reached from it.
fn is_connected(regions: &[u8], size: usize, start: usize) -> bool {
    let (mut reached, mut count, mut next) = ([start; *SIZES.end()], 1, 0);
    while next < count {
        for cell in neighbours(size, reached[next]) {
            if regions[cell] == regions[start] && !reached[..count].contains(&cell) {
                reached[count] = cell;
                count += 1;
            }
        }
        next += 1;
    }
    count == size
}

/// Connected cages that cover a solution, mostly of two to four cells.
pub fn cages(solution: &[u8], random: &mut Random) -> Cages {
    const LENGTHS: [usize; 8] = [2, 2, 2, 3, 3, 3, 4, 4];
    const LONGEST: usize = 5;
    let size = solution.len().isqrt();
    let mut starts = Vec::from_iter(0..solution.len());
    random.shuffle(&mut starts);
    let (mut cages, mut owners) = (Vec::<Vec<usize>>::new(), vec![None; solution.len()]);
    let lacks = |cage: &[usize], cell: usize| cage.iter().all(|&it| solution[it] != solution[cell]);
    for start in starts {
        if owners[start].is_some() {
            continue;
        }
        let mut cage = vec![start];
        for _ in 1..LENGTHS[random.below(LENGTHS.len())] {
            let around = cage.iter().flat_map(|&cell| neighbours(size, cell));
            let free: Vec<_> =
                around.filter(|&it| owners[it].is_none() && lacks(&cage, it)).collect();
            cage.extend(free.get(random.below(free.len())));
        }
        // A cage of one cell would be a given.
        let beside = neighbours(size, start).filter_map(|cell| owners[cell]);
        let beside =
            beside.filter(|&it: &usize| cages[it].len() < LONGEST && lacks(&cages[it], start));
        let joined = beside.min_by_key(|&it| cages[it].len()).filter(|_| cage.len() == 1);
        cage.iter().for_each(|&cell| owners[cell] = joined.or(Some(cages.len())));
        match joined {
            Some(joined) => cages[joined].push(start),
            None => cages.push(cage),
        }
    }
    cages_of(cages, solution)
}

/// Some groups of cells with their sums, in reading order.
pub fn cages_of(mut cages: Vec<Vec<usize>>, solution: &[u8]) -> Cages {
    cages.iter_mut().for_each(|cage| cage.sort_unstable());
    cages.sort_unstable();
    let mut all = Cages::default();
    for cage in cages {
        let sum = cage.iter().map(|&cell| u32::from(solution[cell])).sum();
        all.push(Cage { sum, cells: &Vec::from_iter(cage.iter().map(|&cell| cell as u16)) });
    }
    all
}
