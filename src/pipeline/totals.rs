//! What operations add up, or collect.

use std::borrow::Cow;
use std::collections::BTreeMap;

/// An operation's own totals. Those of the batches are merged in input order.
pub trait Totals: Default + Send + 'static {
    /// Adds the totals of a `later` batch.
    fn absorb(&mut self, later: Self);
}

/// Declares a struct of totals, each field of which adds up by itself.
macro_rules! totals {
    ($(#[$attribute:meta])* pub struct $Name:ident {
        $($(#[$field_attribute:meta])* pub $field:ident: $Type:ty,)*
    }) => {
        $(#[$attribute])*
        #[derive(Default, serde::Deserialize, serde::Serialize)]
        pub struct $Name {
            $($(#[$field_attribute])* pub $field: $Type,)*
        }

        impl $crate::pipeline::Totals for $Name {
            fn absorb(&mut self, later: Self) {
                $($crate::pipeline::Totals::absorb(&mut self.$field, later.$field);)*
            }
        }
    };
}
pub(crate) use totals;

/// How often each thing occurs.
pub type Counts<K> = BTreeMap<K, u64>;

/// How often each of our own words occurs.
pub type Names = Counts<Cow<'static, str>>;

impl Totals for () {
    fn absorb(&mut self, (): Self) {}
}

impl Totals for u64 {
    fn absorb(&mut self, later: Self) {
        *self = self.saturating_add(later);
    }
}

impl<const N: usize> Totals for [u64; N]
where
    Self: Default,
{
    fn absorb(&mut self, later: Self) {
        self.iter_mut().zip(later).for_each(|(count, more)| *count += more);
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
