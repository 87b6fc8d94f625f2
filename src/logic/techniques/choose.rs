//! The search behind subsets and fish: N of nine sets that have only N members among them.

use crate::logic::Flow;

/// The number of bits in each set of nine. Baseline x86-64 has no instruction for it.
static LEN: [u8; 512] = {
    let mut len = [0; 512];
    let mut set = 0;
    while set < 512 {
        len[set] = set.count_ones() as u8;
        set += 1;
    }
    len
};

#[inline]
fn len(set: u16) -> usize {
    LEN[usize::from(set) % 512].into()
}

/// Calls `found(chosen, union)` for each choice of `size` of `sets` whose union has `size`
/// members, in rising order of `chosen`. Sets of fewer than two members are never chosen.
#[inline]
pub fn tight(sets: &[u16; 9], size: usize, mut found: impl FnMut(u16, u16) -> Flow) -> Flow {
    let fits = |index: usize| u16::from((2..=size).contains(&len(sets[index])));
    let eligible = (0..9).fold(0, |eligible, index| eligible | fits(index) << index);
    if len(eligible) < size {
        return Flow::Continue(());
    }
    Chooser { sets, size, found: &mut found }.extend(0, 0, eligible)
}

struct Chooser<'a> {
    sets: &'a [u16; 9],
    size: usize,
    found: &'a mut dyn FnMut(u16, u16) -> Flow,
}

impl Chooser<'_> {
    fn extend(&mut self, chosen: u16, union: u16, eligible: u16) -> Flow {
        let missing = self.size - len(chosen);
        if missing == 0 {
            let is_tight = len(union) == self.size;
            return if is_tight { (self.found)(chosen, union) } else { Flow::Continue(()) };
        }
        let mut rest = eligible;
        while rest != 0 {
            let index = rest.trailing_zeros() as usize;
            let (lower, union) = (eligible - rest, union | self.sets[index]);
            if len(union) <= self.size && len(lower) + 1 >= missing {
                self.extend(chosen | 1 << index, union, lower)?;
            }
            rest &= rest - 1;
        }
        Flow::Continue(())
    }
}
