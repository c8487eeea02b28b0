//! `IdSet` beside `BTreeSet`.

#[cfg(not(miri))]
mod costs;
mod model;
#[cfg(feature = "rayon")]
mod parallel;
#[cfg(feature = "serde")]
mod stored_form;

/// Compiles `both/surface.rs` once with each set.
#[allow(unused_macros)]
macro_rules! side_by_side {
    ($($name:ident: $set:path, $module:path;)*) => {$(
        #[path = "both"]
        #[allow(clippy::duplicate_mod, clippy::incompatible_msrv)]
        mod $name {
            use {$module as set, $set as Set};

            mod surface;
        }
    )*};
}

// An older `BTreeSet` lacks `extract_if`.
#[rustversion::since(1.91)]
side_by_side! {
    ours: inf_array::IdSet, inf_array::set;
    theirs: std::collections::BTreeSet, std::collections::btree_set;
}
