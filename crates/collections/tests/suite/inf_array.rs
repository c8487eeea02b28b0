use collections::inf_array::{CHUNK_LEN, map};
use collections::{Id, IdMap, IdSet, InfArray};

#[test]
fn the_array_has_the_chunks_of_the_module() {
    let array: inf_array::InfArray<u8> = InfArray::filled(CHUNK_LEN as u64 + 1, 0);
    assert_eq!(array.chunks().count(), 2);
}

#[test]
fn the_map_has_the_entries_of_the_module() {
    let mut ages: inf_array::IdMap<i32, u8> = IdMap::from([(-1, 7)]);
    assert!(matches!(ages.entry(-1), map::Entry::Occupied(age) if *age.get() == 7));
}

#[test]
fn the_set_and_the_trait_of_its_keys_are_at_the_root() {
    fn only<K: Id>(key: K) -> inf_array::IdSet<K> {
        IdSet::from([key])
    }
    assert!(only(-1).contains(&-1));
}

#[cfg(feature = "serde")]
#[test]
fn serde_is_forwarded() {
    let array = InfArray::from_iter([(1 << 40, 'a')]);
    assert_eq!(serde_json::from_str::<InfArray<char>>(&serde_json::to_string(&array).unwrap()).unwrap(), array);
}

// The module exists only with the feature.
#[cfg(feature = "rayon")]
#[expect(unused_imports)]
use collections::inf_array::rayon as _;
