//! Ids with gaps, beside maps.

use std::collections::BTreeMap;
use std::fs;

use expanse_trie::map::ExpanseMap;
use harness::{Bench, Result, Suite, mix};
use hashbrown::HashMap;
use inf_array::InfArray;

const SETS: [&str; 5] = ["census-income", "wikileaks", "uscensus2000", "unicode", "osm-monaco"];
const LOOKUPS: usize = 1 << 16;

type Ours = InfArray<u64>;

trait Map: Default + FromIterator<(u64, u64)> {
    const NAME: &str;

    fn put(&mut self, id: u64, value: u64);
    fn read(&self, id: u64) -> Option<u64>;
    fn ascending(&self) -> impl Iterator<Item = (u64, u64)>;

    fn put_all(&mut self, ids: &[u64]) {
        for &id in ids {
            self.put(id, value_of(id));
        }
    }

    fn inserted(ids: &[u64]) -> Self {
        let mut map = Self::default();
        map.put_all(ids);
        map
    }

    fn sum_at(&self, ids: &[u64]) -> u64 {
        ids.iter().fold(0, |sum, &id| sum.wrapping_add(self.read(id).unwrap_or(0)))
    }
}

fn value_of(id: u64) -> u64 {
    3 * id
}

impl Map for Ours {
    const NAME: &str = harness::OURS;

    fn put(&mut self, id: u64, value: u64) {
        self.insert(id, value);
    }
    fn read(&self, id: u64) -> Option<u64> {
        self.get(id).copied()
    }
    fn ascending(&self) -> impl Iterator<Item = (u64, u64)> {
        self.iter().map(|(id, &value)| (id, value))
    }
}

impl Map for BTreeMap<u64, u64> {
    const NAME: &str = "BTreeMap";

    fn put(&mut self, id: u64, value: u64) {
        self.insert(id, value);
    }
    fn read(&self, id: u64) -> Option<u64> {
        self.get(&id).copied()
    }
    fn ascending(&self) -> impl Iterator<Item = (u64, u64)> {
        self.iter().map(|(&id, &value)| (id, value))
    }
}

impl Map for HashMap<u64, u64> {
    const NAME: &str = "hashbrown";

    fn put(&mut self, id: u64, value: u64) {
        self.insert(id, value);
    }
    fn read(&self, id: u64) -> Option<u64> {
        self.get(&id).copied()
    }
    /// A hash map has to sort.
    fn ascending(&self) -> impl Iterator<Item = (u64, u64)> {
        let mut entries = Vec::from_iter(self.iter().map(|(&id, &value)| (id, value)));
        entries.sort_unstable_by_key(|&(id, _)| id);
        entries.into_iter()
    }
}

impl Map for ExpanseMap {
    const NAME: &str = "expanse-trie";

    fn put(&mut self, id: u64, value: u64) {
        self.insert(id, value);
    }
    fn read(&self, id: u64) -> Option<u64> {
        self.get(id)
    }
    fn ascending(&self) -> impl Iterator<Item = (u64, u64)> {
        self.iter()
    }
}

macro_rules! all {
    ($race:expr, $state:ident, $alias:ident, $($rest:tt)+) => {
        race!($race, $state, $alias in [Ours, BTreeMap<u64, u64>, HashMap<u64, u64>, ExpanseMap], $($rest)+)
    };
}

fn load(bench: &Bench, set: &str) -> Result<Vec<u64>> {
    let text = fs::read_to_string(bench.data(format!("ids/{set}.txt"))?)?;
    Ok(text.split(',').flat_map(str::split_whitespace).map(str::parse).collect::<Result<_, _>>()?)
}

/// Looks up ids of the set, drawn at random.
fn get(bench: Bench, ids: &[u64]) -> Result<harness::Outcome> {
    let mut rng = fastrand::Rng::with_seed(3);
    let wanted = Vec::from_iter((0..LOOKUPS).map(|_| ids[rng.usize(..ids.len())]));
    all!(bench.ops(LOOKUPS), reused, M, || M::inserted(ids), |map| map.sum_at(&wanted))
}

fn build(bench: Bench, ids: &[u64]) -> Result<harness::Outcome> {
    all!(bench.ops(ids.len()), fresh, M, M::default, |map| {
        map.put_all(ids);
        map.sum_at(&ids[ids.len() - 4..])
    })
}

pub fn register(suite: &mut Suite) {
    for set in SETS {
        suite.row(format!("ids-get/{set}"), move |bench| {
            let ids = load(&bench, set)?;
            get(bench, &ids)
        });
        suite.row(format!("ids-scan/{set}"), move |bench| {
            let ids = load(&bench, set)?;
            all!(bench.ops(ids.len()), reused, M, || M::inserted(&ids), |map| {
                map.ascending().fold(0, |sum, (id, value)| mix(sum, id ^ value))
            })
        });
        suite.row(format!("ids-for/{set}"), move |bench| {
            let ids = load(&bench, set)?;
            all!(bench.ops(ids.len()), reused, M, || M::inserted(&ids), |map| {
                let mut sum = 0;
                for (id, value) in map.ascending() {
                    sum = mix(sum, id ^ value);
                }
                sum
            })
        });
        suite.row(format!("ids-build/{set}"), move |bench| {
            let ids = load(&bench, set)?;
            build(bench, &ids)
        });
        suite.row(format!("ids-shuffled/{set}"), move |bench| {
            let mut ids = load(&bench, set)?;
            fastrand::Rng::with_seed(4).shuffle(&mut ids);
            build(bench, &ids)
        });
        suite.row(format!("ids-collect/{set}"), move |bench| {
            let ids = load(&bench, set)?;
            all!(bench.ops(ids.len()), fresh, M, M::default, |map| {
                *map = ids.iter().map(|&id| (id, value_of(id))).collect();
                map.sum_at(&ids[ids.len() - 4..])
            })
        });
    }
    suite.row("random/get", |bench| {
        let mut rng = fastrand::Rng::with_seed(5);
        get(bench, &Vec::from_iter((0..1_000_000).map(|_| rng.u64(..1 << 53))))
    });
}
