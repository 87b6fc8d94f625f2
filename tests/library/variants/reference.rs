//! The rules as their definitions state them, and a solver that is too plain to be wrong.

use ninefold::{Rule, Rules, VariantGenerator};

/// A size as the rows and columns of a box, its rules, and whether it has regions and cages.
pub type Kind = ((usize, usize), &'static [Rule], &'static str);

pub const KINDS: [Kind; 24] = {
    use Rule::*;
    [
        ((2, 2), &[], ""),
        ((2, 2), &[Diagonal], "killer"),
        ((2, 2), &[Windoku], ""),
        ((2, 2), &[AntiKnight], ""),
        ((1, 5), &[], "jigsaw"),
        ((2, 3), &[], ""),
        ((3, 2), &[Disjoint], ""),
        ((2, 3), &[AntiKing], "killer"),
        ((1, 7), &[], "jigsaw killer"),
        ((2, 4), &[Diagonal], ""),
        ((3, 3), &[Diagonal], ""),
        ((3, 3), &[Windoku], ""),
        ((3, 3), &[Disjoint], ""),
        ((3, 3), &[AntiKnight], ""),
        ((3, 3), &[AntiKing], ""),
        ((3, 3), &[], "jigsaw"),
        ((3, 3), &[Diagonal], "jigsaw"),
        ((3, 3), &[], "killer"),
        ((1, 11), &[], "jigsaw"),
        ((3, 4), &[], "killer"),
        ((4, 4), &[], ""),
        ((4, 4), &[Windoku], ""),
        ((3, 6), &[], "killer"),
        ((5, 5), &[], ""),
    ]
};

pub fn generator(((rows, columns), named, shapes): Kind, seed: u64) -> VariantGenerator {
    let rules =
        named.iter().try_fold(Rules::boxed(rows, columns).unwrap(), |it, &rule| it.with(rule));
    VariantGenerator::new(rules.unwrap(), seed)
        .jigsaw(shapes.contains("jigsaw"))
        .killer(shapes.contains("killer"))
}

pub struct Reference {
    size: usize,
    /// For each cell, those that must differ from it.
    pub peers: Vec<Vec<usize>>,
    pub cages: Vec<(usize, Vec<usize>)>,
}

impl Reference {
    pub fn new((height, width): (usize, usize), rules: &Rules) -> Self {
        let (size, regions) = (height * width, rules.regions().map(String::into_bytes));
        let cell = |name: &str| {
            let (row, column) = name[1..].split_once('c').unwrap();
            (row.parse::<usize>().unwrap() - 1) * size + column.parse::<usize>().unwrap() - 1
        };
        let cage = |text: &str| {
            let (sum, cells) = text.split_once('=').unwrap();
            (sum.parse().unwrap(), Vec::from_iter(cells.split('+').map(cell)))
        };
        let cages: Vec<(usize, Vec<usize>)> =
            rules.cages().iter().flat_map(|it| it.split(';')).map(cage).collect();
        let window = |line: usize| {
            (0..height - 1).find(|it| (1..=height).contains(&line.wrapping_sub(it * (height + 1))))
        };
        let differ = |a: usize, b: usize| {
            let (r, c, s, d) = (a / size, a % size, b / size, b % size);
            let apart = (r.abs_diff(s), c.abs_diff(d));
            let is_boxed = (r / height, c / width) == (s / height, d / width);
            r == s
                || c == d
                || regions.as_ref().map_or(is_boxed, |map| map[a] == map[b])
                || rules.has(Rule::Diagonal)
                    && (r == c && s == d || r + c == size - 1 && s + d == size - 1)
                || rules.has(Rule::Windoku)
                    && window(r)
                        .zip(window(c))
                        .is_some_and(|it| Some(it) == window(s).zip(window(d)))
                || rules.has(Rule::Disjoint) && (r % height, c % width) == (s % height, d % width)
                || rules.has(Rule::AntiKnight) && matches!(apart, (1, 2) | (2, 1))
                || rules.has(Rule::AntiKing) && apart == (1, 1)
        };
        let peers_of = |a| Vec::from_iter((0..size * size).filter(|&b| a != b && differ(a, b)));
        let mut peers: Vec<_> = (0..size * size).map(peers_of).collect();
        for (_, cells) in &cages {
            cells.iter().for_each(|&a| peers[a].extend(cells.iter().filter(|&&b| a != b)));
        }
        Self { size, peers, cages }
    }

    /// Up to `limit` solutions.
    pub fn solutions(&self, givens: &[u8], limit: usize) -> Vec<Vec<u8>> {
        let mut found = Vec::new();
        if !self.has_conflict(givens) {
            self.search(&mut givens.to_vec(), limit, &mut found);
        }
        found
    }

    pub fn has_conflict(&self, values: &[u8]) -> bool {
        (0..values.len())
            .any(|cell| values[cell] != 0 && !self.options(values, cell).contains(&values[cell]))
    }

    fn options(&self, values: &[u8], cell: usize) -> Vec<u8> {
        let cage = self.cages.iter().find(|(sum, cells)| *sum > 0 && cells.contains(&cell));
        let adds_up = |digit: u8| {
            cage.is_none_or(|(sum, cells)| {
                let others =
                    || cells.iter().filter(|&&it| it != cell).map(|&it| usize::from(values[it]));
                let total = usize::from(digit) + others().sum::<usize>();
                total == *sum || total < *sum && others().any(|value| value == 0)
            })
        };
        let seen = self.peers[cell].iter().fold(0_u32, |seen, &peer| seen | 1 << values[peer]);
        (1..=self.size as u8).filter(|&digit| seen & 1 << digit == 0 && adds_up(digit)).collect()
    }

    fn search(&self, values: &mut [u8], limit: usize, found: &mut Vec<Vec<u8>>) {
        let mut best: Option<(usize, Vec<u8>)> = None;
        for cell in (0..values.len()).filter(|&cell| values[cell] == 0) {
            let options = self.options(values, cell);
            if best.as_ref().is_none_or(|best| options.len() < best.1.len())
                && best.insert((cell, options)).1.len() < 2
            {
                break;
            }
        }
        let Some((cell, options)) = best else { return found.push(values.to_vec()) };
        for digit in options {
            if found.len() < limit {
                values[cell] = digit;
                self.search(values, limit, found);
            }
        }
        values[cell] = 0;
    }
}
