//! The everyday calls of a map, written once for any map and any types of value.

/// Defines a `main` that makes each call on a `$map` of each type of value.
#[macro_export]
macro_rules! program {
    ($map:ident of $($value:ty),+) => {
        use std::hint::black_box;

        #[inline(never)]
        fn calls<V: Clone + Default + PartialEq>(ids: &[u64]) {
            let entries = || ids.iter().map(|&id| (id, black_box(V::default())));
            let id = || black_box(ids[0]);
            let mut map: $map<u64, V> = entries().collect();
            map.extend(entries());
            black_box(map.insert(id(), V::default()));
            black_box(map.get(&id()));
            black_box(map.get_mut(&id()));
            black_box(map.entry(id()).or_default());
            black_box(map.remove(&id()));
            black_box(map.pop_first());
            for entry in &map {
                black_box(entry);
            }
            black_box(map.range(id()..).next());
            map.retain(|id, _| black_box(id % 2 == 0));
            black_box(map.clone() == map);
        }

        fn main() {
            $(calls::<$value>(black_box(&[1, 2, 3]));)+
        }
    };
}
