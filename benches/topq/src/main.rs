//! The benchmark rows of topq.

#[cfg(feature = "footprint")]
mod footprint;
#[cfg(feature = "growth")]
mod growth;
#[cfg(feature = "mux")]
mod mux;
#[cfg(feature = "timing")]
mod timing;

const PEER: &str = "topq 0.2.0";

fn main() -> std::process::ExitCode {
    harness::main(|suite| {
        #[cfg(feature = "timing")]
        timing::register(suite);
        #[cfg(feature = "mux")]
        mux::register(suite);
        #[cfg(feature = "growth")]
        growth::register(suite);
        #[cfg(feature = "footprint")]
        footprint::register(suite);
    })
}
