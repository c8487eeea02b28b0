//! The set operations on real ids, beside `BTreeSet` and roaring.

use std::collections::BTreeSet;
use std::ops::{BitAnd, BitOr, BitXor, Sub};

use fastrand::Rng;
use harness::{OURS, Race, Suite, mix};
use inf_array::IdSet;
use roaring::RoaringTreemap;

use crate::ids;

const CALLS: [&str; 5] = ["union", "intersection", "difference", "symmetric_difference", "is_subset"];

trait Set: FromIterator<u64> + Default + 'static {
    const NAME: &str;

    /// The length and the last id.
    fn digest(&self) -> u64;
    fn lies_in(&self, other: &Self) -> bool;
}

macro_rules! set {
    ($set:ty, $name:expr, |$this:ident| $len:expr, $last:expr) => {
        impl Set for $set {
            const NAME: &str = $name;

            fn digest(&self) -> u64 {
                let $this = self;
                mix($len, $last.unwrap_or(0))
            }
            fn lies_in(&self, other: &Self) -> bool {
                self.is_subset(other)
            }
        }
    };
}
set!(IdSet<u64>, OURS, |set| set.len() as u64, set.last());
set!(BTreeSet<u64>, "BTreeSet", |set| set.len() as u64, set.last().copied());
set!(RoaringTreemap, "roaring", |set| set.len(), set.max());

/// The result stays in the state until the next pass, so that it is weighed.
fn enter<'a, S: Set>(race: Race<'a>, call: &'a str, operands: &'a [Vec<u64>; 2]) -> Race<'a>
where
    for<'s> &'s S: BitOr<Output = S> + BitAnd<Output = S> + Sub<Output = S> + BitXor<Output = S>,
{
    let setup = || (operands.each_ref().map(|ids| S::from_iter(ids.iter().copied())), S::default());
    race.reused(S::NAME, setup, move |([a, b], result)| {
        *result = match call {
            "union" => &*a | &*b,
            "intersection" => &*a & &*b,
            "difference" => &*a - &*b,
            "symmetric_difference" => &*a ^ &*b,
            _ => return a.lies_in(b).into(),
        };
        result.digest()
    })
}

pub fn register(suite: &mut Suite) {
    for call in CALLS {
        for set in ids::REAL {
            suite.row(format!("ids-set/{call}/{set}"), move |bench| {
                let (all, mut rng) = (ids::real(&bench, set)?, Rng::with_seed(8));
                let mut most_of = |ids: &[u64]| Vec::from_iter(ids.iter().copied().filter(|_| rng.u8(..4) > 0));
                let right = most_of(&all);
                let operands = [most_of(if call == "is_subset" { &right } else { &all }), right];
                let race = bench.ops(operands[0].len() + operands[1].len());
                let race = enter::<IdSet<u64>>(race, call, &operands);
                enter::<RoaringTreemap>(enter::<BTreeSet<u64>>(race, call, &operands), call, &operands).run()
            });
        }
    }
}
