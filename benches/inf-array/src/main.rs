//! The benchmark rows of inf-array. Values are `u64` throughout.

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

#[cfg(any(feature = "dense", feature = "holes"))]
mod arrays;
#[cfg(feature = "dense")]
mod dense;
#[cfg(feature = "holes")]
mod holes;
#[cfg(feature = "parallel")]
mod parallel;
#[cfg(feature = "sieve")]
mod sieve;
#[cfg(feature = "sparse")]
mod sparse;

fn main() -> std::process::ExitCode {
    harness::main(|suite| {
        #[cfg(feature = "dense")]
        dense::register(suite);
        #[cfg(feature = "holes")]
        holes::register(suite);
        #[cfg(feature = "sparse")]
        sparse::register(suite);
        #[cfg(feature = "sieve")]
        sieve::register(suite);
        #[cfg(feature = "parallel")]
        parallel::register(suite);
    })
}
