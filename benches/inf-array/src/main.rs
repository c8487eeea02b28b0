//! The benchmark rows of inf-array. Values are `u64` unless a row's name gives their size.

// A build of only some workloads leaves parts of the shared code unused.
#![cfg_attr(not(feature = "default"), allow(dead_code, unused_macros))]

/// Runs a race in which each listed type gets the same set-up and pass. Inside them, the first name stands for it.
macro_rules! race {
    ($race:expr, $state:ident, $alias:ident in [$($contender:ty),+], $setup:expr, $pass:expr $(,)?) => {{
        let race = $race;
        $(let race = {
            type $alias = $contender;
            race.$state($alias::NAME, $setup, $pass)
        };)+
        race.run()
    }};
}

// What the workloads share.
mod arrays;
mod ids;
mod map_races;
mod maps;

#[cfg(feature = "awkward")]
mod awkward;
#[cfg(feature = "brief")]
mod brief;
#[cfg(feature = "calls")]
mod calls;
#[cfg(feature = "dense")]
mod dense;
#[cfg(feature = "far")]
mod far;
#[cfg(feature = "footprint")]
mod footprint;
#[cfg(feature = "holes")]
mod holes;
#[cfg(feature = "id_map")]
mod id_map;
#[cfg(feature = "indexing")]
mod indexing;
#[cfg(feature = "joins")]
mod joins;
#[cfg(feature = "loops")]
mod loops;
#[cfg(feature = "middling")]
mod middling;
#[cfg(feature = "parallel")]
mod parallel;
#[cfg(feature = "removal")]
mod removal;
#[cfg(feature = "sets")]
mod sets;
#[cfg(feature = "shapes")]
mod shapes;
#[cfg(feature = "sieve")]
mod sieve;
#[cfg(feature = "slices")]
mod slices;
#[cfg(feature = "sparse")]
mod sparse;
#[cfg(feature = "sweep")]
mod sweep;
#[cfg(feature = "tiny")]
mod tiny;
#[cfg(feature = "windows")]
mod windows;

fn main() -> std::process::ExitCode {
    harness::main(|suite| {
        #[cfg(feature = "dense")]
        dense::register(suite);
        #[cfg(feature = "slices")]
        slices::register(suite);
        #[cfg(feature = "loops")]
        loops::register(suite);
        #[cfg(feature = "far")]
        far::register(suite);
        #[cfg(feature = "holes")]
        holes::register(suite);
        #[cfg(feature = "indexing")]
        indexing::register(suite);
        #[cfg(feature = "sparse")]
        sparse::register(suite);
        #[cfg(feature = "sets")]
        sets::register(suite);
        #[cfg(feature = "shapes")]
        shapes::register(suite);
        #[cfg(feature = "middling")]
        middling::register(suite);
        #[cfg(feature = "tiny")]
        tiny::register(suite);
        #[cfg(feature = "awkward")]
        awkward::register(suite);
        #[cfg(feature = "windows")]
        windows::register(suite);
        #[cfg(feature = "removal")]
        removal::register(suite);
        #[cfg(feature = "calls")]
        calls::register(suite);
        #[cfg(feature = "joins")]
        joins::register(suite);
        #[cfg(feature = "sieve")]
        sieve::register(suite);
        #[cfg(feature = "parallel")]
        parallel::register(suite);
        #[cfg(feature = "id_map")]
        id_map::register(suite);
        #[cfg(feature = "brief")]
        brief::register(suite);
        #[cfg(feature = "footprint")]
        footprint::register(suite);
        #[cfg(feature = "sweep")]
        sweep::register(suite);
    })
}
