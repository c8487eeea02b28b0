//! Flash and RAM of the firmware in `footprint/`, built on each crate, on a `Shared` queue, and on a `Mux`.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::ensure;
use harness::{Bench, OURS, Outcome, Result, Suite};
use object::elf::{SHF_ALLOC, SHF_WRITE, SHT_NOBITS, SectionHeader32};
use object::read::elf::ElfFile32;
use object::{LittleEndian as Le, read::elf::SectionHeader};
use xshell::{Shell, cmd};

use crate::PEER;

const TARGET: &str = "thumbv6m-none-eabi";

type Counts = fn(&SectionHeader32<Le>) -> bool;

pub fn register(suite: &mut Suite) {
    // Initialised data counts in both, since it is copied from flash to RAM.
    let memories: [(&str, Counts); 2] = [
        ("flash", |section| section.sh_type(Le) != SHT_NOBITS),
        ("ram", |section| section.sh_flags.get(Le) & SHF_WRITE != 0),
    ];
    for (memory, counts) in memories {
        let queues = [(OURS, "ours"), ("ours, async", "shared"), (PEER, "peer")];
        suite.row(format!("footprint/{memory}"), move |bench| measure(bench, counts, queues));
        suite.row(format!("mux-footprint/{memory}"), move |bench| measure(bench, counts, [(OURS, "mux")]));
    }
}

/// Adds up the sections of each contender's image that are on the chip and that `counts` accepts.
fn measure<const N: usize>(bench: Bench, counts: Counts, contenders: [(&str, &str); N]) -> Result<Outcome> {
    let images = build(&bench)?;
    let size = |image: &str| -> Result<u64> {
        let bytes = fs::read(images.join(image))?;
        let sections = ElfFile32::<Le>::parse(&*bytes)?.elf_section_table().iter();
        let counted = sections.filter(|section| section.sh_flags.get(Le) & SHF_ALLOC != 0 && counts(section));
        let size = counted.map(|section| u64::from(section.sh_size(Le))).sum();
        ensure!(size > 0, "the image {image} is empty, so it was not linked for the chip");
        Ok(size)
    };
    let sizes = contenders.into_iter().map(|(name, image)| Ok((name, size(image)?)));
    bench.sizes(sizes.collect::<Result<Vec<_>>>()?)
}

/// Returns the folder of the images. As for `cargo xtask ci`, `CROSS_RUSTC` can stand in for the installed target.
fn build(bench: &Bench) -> Result<PathBuf> {
    let suite = Path::new(env!("CARGO_MANIFEST_DIR"));
    // The folder of the other cross builds, whose dependencies these share.
    let target_dir = suite.join("../../target/cross");
    let sh = Shell::new()?;
    sh.change_dir(suite.join("footprint"));
    // The suites' own flags pad loops, which would count as flash.
    sh.set_var("CARGO_ENCODED_RUSTFLAGS", "");

    if !sh.path_exists(cmd!(sh, "rustc --print target-libdir --target {TARGET}").read()?) {
        let rustc =
            env::var_os("CROSS_RUSTC").ok_or_else(|| bench.skip(format!("needs `rustup target add {TARGET}`")))?;
        sh.set_var("RUSTC", rustc);
        sh.set_var("RUSTC_BOOTSTRAP", "1");
        sh.set_var("CARGO_UNSTABLE_BUILD_STD", "core");
    }
    cmd!(sh, "cargo build --quiet --release --locked --target {TARGET} --target-dir {target_dir}").quiet().run()?;
    Ok(target_dir.join(TARGET).join("release"))
}
