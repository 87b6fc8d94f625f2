//! What operations add up, or collect.

use std::collections::BTreeMap;

/// An operation's own totals. Those of the batches are merged in input order.
pub trait Totals: Default + Send + 'static {
    /// Adds the totals of a `later` batch.
    fn absorb(&mut self, later: Self);
}

/// How often each thing occurs.
pub type Counts<K> = BTreeMap<K, u64>;

impl Totals for () {
    fn absorb(&mut self, (): Self) {}
}

impl Totals for u64 {
    fn absorb(&mut self, later: Self) {
        *self += later;
    }
}

impl<T: Send + 'static> Totals for Vec<T> {
    fn absorb(&mut self, later: Self) {
        self.extend(later);
    }
}

impl<K: Ord + Send + 'static, V: Totals> Totals for BTreeMap<K, V> {
    fn absorb(&mut self, later: Self) {
        later.into_iter().for_each(|(key, more)| self.entry(key).or_default().absorb(more));
    }
}
