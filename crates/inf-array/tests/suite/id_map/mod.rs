//! `IdMap` beside `BTreeMap`.

mod extras;
mod faults;
#[cfg(feature = "rayon")]
mod parallel;
#[cfg(feature = "serde")]
mod stored_form;

/// Declares the tests that make the same calls on both maps. The two files in `both/` are compiled once with each.
#[allow(unused_macros)]
macro_rules! side_by_side {
    ($($name:ident: $map:path, $module:path;)*) => {
        mod keys;
        mod model;
        $(
            #[path = "both"]
            #[allow(clippy::duplicate_mod, clippy::incompatible_msrv)]
            mod $name {
                use {$map as Map, $module as map};

                pub(super) mod player;
                mod surface;
            }
        )*
    };
}

// An older `BTreeMap` lacks `extract_if` or `insert_entry`.
#[rustversion::since(1.92)]
side_by_side! {
    ours: inf_array::IdMap, inf_array::map;
    theirs: std::collections::BTreeMap, std::collections::btree_map;
}
