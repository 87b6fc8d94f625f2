//! An exact map from puzzles, at some 55 bytes each.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::hash::BuildHasher;

use foldhash::fast::RandomState;

use super::equivalence::{Key, Packed};

/// Keys, each with a value.
///
/// A `HashMap` would hold the keys in its table, which is up to half empty and exists twice while
/// it grows. Here they lie end to end, and a table of eight-byte slots points into them. A slot's
/// hash only spares comparisons: a match is always confirmed against the key.
///
/// `hashbrown` cannot fetch slots ahead. For ten million keys, its `HashTable` of the same slots
/// took 1.7 times as long, and an `IndexMap` four times.
#[derive(Clone, Debug)]
pub struct KeyMap<V, S = RandomState> {
    entries: Vec<(Packed, V)>,
    /// Probed linearly from the top bits of the hash, so that growing reads and writes in order.
    slots: Vec<HashSlot>,
    hasher: S,
    /// Pencil marks and variants, whose keys have no fixed length.
    others: HashMap<Key, V>,
}

#[derive(Clone, Copy, Debug, Default)]
struct HashSlot {
    hash: u32,
    /// The index of the entry plus one, or 0 in a free slot.
    number: u32,
}

/// How many cache misses to have under way at once.
const LOOKAHEAD: usize = 64;

impl<V, S: Default> Default for KeyMap<V, S> {
    fn default() -> Self {
        let slots = vec![HashSlot::default(); 16];
        Self { entries: Vec::new(), slots, hasher: S::default(), others: HashMap::new() }
    }
}

impl<V: Copy, S: BuildHasher> KeyMap<V, S> {
    /// The number of different keys.
    pub fn len(&self) -> usize {
        self.entries.len() + self.others.len()
    }

    /// Whether there is no key.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The value of each key, if it is in the map.
    pub fn get_all(&self, keys: &[Key]) -> Vec<Option<V>> {
        let mut found = Vec::with_capacity(keys.len());
        for group in keys.chunks(LOOKAHEAD) {
            let hashes = self.hash_and_fetch(group);
            found.extend(group.iter().zip(hashes).map(|(key, hash)| match key {
                Key::Givens(packed) => self.probe(packed, hash).ok().map(|at| self.entries[at].1),
                _ => self.others.get(key).copied(),
            }));
        }
        found
    }

    /// Inserts in order each key that is new, with the `value` of its index. For each that is not,
    /// gives the value that it had, and stores what `merge` makes of the two.
    ///
    /// # Panics
    ///
    /// At 2³² different keys, which take over 200 GB.
    pub fn merge_all(
        &mut self,
        keys: &[Key],
        value: impl Fn(usize) -> V,
        merge: impl Fn(V, V) -> V,
    ) -> Vec<Option<V>> {
        let mut found = Vec::with_capacity(keys.len());
        for group in keys.chunks(LOOKAHEAD) {
            self.make_room(group.len());
            for (key, hash) in group.iter().zip(self.hash_and_fetch(group)) {
                let value = value(found.len());
                let earlier = self.insert(key, hash, value);
                found.push(earlier.map(|place| std::mem::replace(place, merge(*place, value))));
            }
        }
        found
    }

    /// Inserts a key that is new, or else gives its value.
    fn insert(&mut self, key: &Key, hash: u32, value: V) -> Option<&mut V> {
        let Key::Givens(packed) = key else {
            return match self.others.entry(key.clone()) {
                Entry::Occupied(earlier) => Some(earlier.into_mut()),
                Entry::Vacant(free) => {
                    free.insert(value);
                    None
                }
            };
        };
        match self.probe(packed, hash) {
            Ok(index) => Some(&mut self.entries[index].1),
            Err(free) => {
                self.entries.push((*packed, value));
                let number = self.entries.len().try_into().expect("fewer than 2³² puzzles");
                self.slots[free] = HashSlot { hash, number };
                None
            }
        }
    }

    /// The hashes of some keys. Their slots are read here, where no branch waits for them, so that
    /// the cache misses overlap.
    fn hash_and_fetch(&self, group: &[Key]) -> [u32; LOOKAHEAD] {
        let mut hashes = [0; LOOKAHEAD];
        for (hash, key) in hashes.iter_mut().zip(group) {
            if let Key::Givens(packed) = key {
                *hash = self.hasher.hash_one(packed) as u32;
            }
        }
        let fetched = hashes.iter().fold(0, |all, &hash| all | self.slots[self.home(hash)].number);
        std::hint::black_box(fetched);
        hashes
    }

    /// The index of a key's entry, or else the slot that it would take.
    #[inline]
    fn probe(&self, key: &Packed, hash: u32) -> Result<usize, usize> {
        let mut place = self.home(hash);
        while let Some(index) = self.slots[place].number.checked_sub(1) {
            if self.slots[place].hash == hash && self.entries[index as usize].0 == *key {
                return Ok(index as usize);
            }
            place = self.after(place);
        }
        Err(place)
    }

    fn make_room(&mut self, extra: usize) {
        let needed = (self.entries.len() + extra) / 2 * 3 + 3;
        if needed <= self.slots.len() {
            return;
        }
        let larger = vec![HashSlot::default(); needed.next_power_of_two()];
        let slots = std::mem::replace(&mut self.slots, larger);
        for slot in slots.into_iter().filter(|slot| slot.number != 0) {
            let mut place = self.home(slot.hash);
            while self.slots[place].number != 0 {
                place = self.after(place);
            }
            self.slots[place] = slot;
        }
    }

    #[inline]
    fn home(&self, hash: u32) -> usize {
        (u64::from(hash) << 32 >> (64 - self.slots.len().trailing_zeros())) as usize
    }

    #[inline]
    fn after(&self, place: usize) -> usize {
        (place + 1) & (self.slots.len() - 1)
    }
}

#[cfg(test)]
mod tests {
    use std::hash::{BuildHasherDefault, Hasher};

    use super::*;
    use crate::random::Random;

    /// Gives every key the last slot.
    #[derive(Default)]
    struct Colliding;

    impl Hasher for Colliding {
        fn write(&mut self, _: &[u8]) {}

        fn finish(&self) -> u64 {
            u64::MAX
        }
    }

    fn agrees_with_a_plain_map<S: BuildHasher + Default>(count: usize) {
        let mut random = Random::new(0, 0);
        let mut packed = || {
            let mut packed = [0; 41];
            packed[random.below(41)] = random.below(256) as u8;
            packed
        };
        let packed: Vec<Packed> = (0..count).map(|_| packed()).collect();
        let keys: Vec<Key> = packed.iter().copied().map(Key::Givens).collect();
        let mut plain = HashMap::new();
        let firsts: Vec<usize> =
            packed.iter().zip(0..).map(|(key, index)| *plain.entry(key).or_insert(index)).collect();

        let mut map = KeyMap::<usize, S>::default();
        assert_eq!(map.get_all(&keys), vec![None; count]);
        let earlier =
            firsts.iter().zip(0..).map(|(&first, index)| (first < index).then_some(first));
        assert_eq!(
            map.merge_all(&keys, |index| index, |first, _| first),
            earlier.collect::<Vec<_>>()
        );
        assert_eq!(map.get_all(&keys), firsts.into_iter().map(Some).collect::<Vec<_>>());
        assert_eq!(map.len(), plain.len());
    }

    #[test]
    fn the_first_value_stays_as_the_table_grows() {
        for count in [0, 1, LOOKAHEAD - 1, LOOKAHEAD, LOOKAHEAD + 1, 20_000] {
            agrees_with_a_plain_map::<RandomState>(count);
        }
    }

    #[test]
    fn equal_hashes_never_make_keys_equal() {
        agrees_with_a_plain_map::<BuildHasherDefault<Colliding>>(1_000);
    }
}
