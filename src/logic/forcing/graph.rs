//! The candidates of a position, numbered, with the links between them.

use std::ops::{Not, Range};

use crate::grid::{Cell, Digit, House};
use crate::logic::{Candidate, Position};

/// A candidate's number: they count up in reading order, and by digit within a cell.
pub type Id = u16;

/// The claim that a candidate is true (on) or false (off).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Claim(u16);

impl Claim {
    #[inline]
    pub const fn on(id: Id) -> Self {
        Self(2 * id)
    }

    #[inline]
    pub const fn off(id: Id) -> Self {
        Self(2 * id + 1)
    }

    #[inline]
    pub const fn id(self) -> Id {
        self.0 / 2
    }

    #[inline]
    pub const fn is_on(self) -> bool {
        self.0 & 1 == 0
    }

    /// A number below twice that of the candidates.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl Not for Claim {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Candidates of which exactly one is true: those of a cell, or of a digit in a house.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Group(u16);

impl Group {
    pub const COUNT: usize = 81 + 27 * 9;

    /// The four groups of a candidate, in the order of search: cell, box, row, column.
    fn around(Candidate { cell, digit }: Candidate) -> [Self; 4] {
        let [row, column, block] = cell.houses().map(|house| Self::of_house(house, digit));
        [Self::of_cell(cell), block, row, column]
    }

    #[inline]
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u16).map(Self)
    }

    #[inline]
    pub fn of_cell(cell: Cell) -> Self {
        Self(cell.index() as u16)
    }

    #[inline]
    pub fn of_house(house: House, digit: Digit) -> Self {
        Self((81 + 9 * house.index() + digit.index()) as u16)
    }

    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The house, unless the group is a cell.
    pub fn house(self) -> Option<House> {
        Some(House::from_index(self.index().checked_sub(81)? / 9))
    }
}

/// How many candidates a group has, and the sum of their numbers: the last one's, at the end.
#[derive(Clone, Copy, Debug, Default)]
pub struct GroupTally(u16);

impl GroupTally {
    #[inline]
    fn with(self, id: Id) -> Self {
        Self(self.0.wrapping_add(id << 4 | 1))
    }

    #[inline]
    pub fn without(self, id: Id) -> Self {
        Self(self.0.wrapping_sub(id << 4 | 1))
    }

    #[inline]
    pub fn len(self) -> usize {
        usize::from(self.0 & 15)
    }

    #[inline]
    pub fn sum(self) -> Id {
        self.0 >> 4
    }
}

pub type GroupTallies = [GroupTally; Group::COUNT];

/// The links that a chain may use.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum LinkKinds {
    /// Those within houses, so the chain keeps to one digit.
    X,
    /// All, except that only a cell can force a candidate on.
    Y,
    /// All.
    Both,
}

#[derive(Clone, Copy, Debug)]
struct Vertex {
    candidate: Candidate,
    groups: [Group; 4],
    /// Where in `Graph::rivals` those in the cell start, where those in houses do, and the end.
    rivals: [u16; 3],
}

#[derive(Debug)]
pub struct Graph {
    vertices: Vec<Vertex>,
    rivals: Vec<Id>,
    members: [[Id; 9]; Group::COUNT],
    tallies: GroupTallies,
    /// By cell and digit. Only those of the vertices mean anything.
    ids: [Id; 729],
}

impl Default for Graph {
    fn default() -> Self {
        Self {
            vertices: Vec::new(),
            rivals: Vec::new(),
            members: [[0; 9]; Group::COUNT],
            tallies: [GroupTally::default(); Group::COUNT],
            ids: [0; 729],
        }
    }
}

impl Graph {
    /// Eight in the cell, and twenty in its peers.
    pub const MOST_RIVALS: usize = 28;

    /// Makes this the graph of `position`.
    pub fn load(&mut self, position: &Position) {
        self.vertices.clear();
        self.tallies.fill(GroupTally::default());
        for cell in position.open() {
            for digit in position.candidates(cell) {
                self.add(Candidate { cell, digit });
            }
        }
        self.link();
    }

    fn add(&mut self, candidate: Candidate) {
        let (id, groups) = (self.vertices.len() as Id, Group::around(candidate));
        for group in groups {
            let tally = &mut self.tallies[group.index()];
            self.members[group.index()][tally.len()] = id;
            *tally = tally.with(id);
        }
        self.ids[candidate.index()] = id;
        self.vertices.push(Vertex { candidate, groups, rivals: [0; 3] });
    }

    fn link(&mut self) {
        // One more slot takes the writes that are not kept.
        let mut rivals = std::mem::take(&mut self.rivals);
        rivals.resize(Self::MOST_RIVALS * self.len() + 1, 0);
        let mut end = 0;
        for id in self.ids() {
            let [cell, block, row, column] = self.vertex(id).groups;
            let mut append = |group, keep: &dyn Fn(Id) -> bool| {
                for &rival in self.members(group) {
                    rivals[end] = rival;
                    end += usize::from(keep(rival));
                }
                end as u16
            };
            let start = append(cell, &|rival| rival != id);
            append(block, &|rival| rival != id);
            append(row, &|rival| self.vertex(rival).groups[1] != block);
            let stop = append(column, &|rival| self.vertex(rival).groups[1] != block);
            let in_cell = self.members(cell).len() as u16 - 1;
            self.vertices[usize::from(id)].rivals = [start - in_cell, start, stop];
        }
        self.rivals = rivals;
    }

    #[inline]
    fn vertex(&self, id: Id) -> &Vertex {
        &self.vertices[usize::from(id)]
    }

    /// The number of candidates.
    #[inline]
    pub fn len(&self) -> usize {
        self.vertices.len()
    }

    #[inline]
    pub fn ids(&self) -> Range<Id> {
        0..self.len() as Id
    }

    #[inline]
    pub fn candidate(&self, id: Id) -> Candidate {
        self.vertex(id).candidate
    }

    /// The number of one of the position's candidates.
    #[inline]
    pub fn id(&self, candidate: Candidate) -> Id {
        self.ids[candidate.index()]
    }

    /// The candidate's cell, box, row and column.
    #[inline]
    pub fn groups(&self, id: Id) -> &[Group; 4] {
        &self.vertex(id).groups
    }

    /// The groups whose last candidate `links` can force on, among those of `id`.
    #[inline]
    pub fn forcing_groups(&self, id: Id, links: LinkKinds) -> &[Group] {
        let groups = self.groups(id);
        match links {
            LinkKinds::X => &groups[1..],
            LinkKinds::Y => &groups[..1],
            LinkKinds::Both => groups,
        }
    }

    /// The candidates of a group, in rising order.
    #[inline]
    pub fn members(&self, group: Group) -> &[Id] {
        &self.members[group.index()][..self.tallies[group.index()].len()]
    }

    /// Each group's size, and its members at the start of an array.
    #[inline]
    pub fn padded_groups(&self) -> impl Iterator<Item = (usize, &[Id; 9])> {
        self.tallies.iter().map(|tally| tally.len()).zip(&self.members)
    }

    /// The number of candidates in the cell of `id`.
    #[inline]
    pub fn cell_size(&self, id: Id) -> usize {
        self.members(self.groups(id)[0]).len()
    }

    #[inline]
    pub fn tallies(&self) -> &GroupTallies {
        &self.tallies
    }

    /// The candidates that are off if `id` is on, each once: its weak links.
    #[inline]
    pub fn rivals(&self, id: Id, links: LinkKinds) -> &[Id] {
        let [in_cell, in_houses, end] = self.vertex(id).rivals.map(usize::from);
        &self.rivals[if links == LinkKinds::X { in_houses } else { in_cell }..end]
    }

    /// The candidates that are on if `id` is off, once for each group: its strong links.
    #[inline]
    pub fn partners(&self, id: Id, links: LinkKinds) -> impl Iterator<Item = Id> {
        let groups = self.forcing_groups(id, links).iter();
        let pairs = groups.map(|group| self.tallies[group.index()]).filter(|it| it.len() == 2);
        pairs.map(move |pair| pair.sum() - id)
    }

    /// The first group that holds only `off` and `on`, so that `links` force the one by the other.
    pub fn pair(&self, off: Id, on: Id, links: LinkKinds) -> Option<Group> {
        let is_pair = |&group: &Group| self.members(group) == [off.min(on), off.max(on)];
        self.forcing_groups(off, links).iter().copied().find(is_pair)
    }

    /// The first group that holds both of two rivals.
    pub fn shared_group(&self, a: Id, b: Id) -> Group {
        let (ours, theirs) = (self.groups(a), self.groups(b));
        ours[(0..3).take_while(|&kind| ours[kind] != theirs[kind]).count()]
    }
}
