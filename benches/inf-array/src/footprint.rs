//! The machine code that one more type of value adds to the program in `footprint/`.

use std::fs;
use std::path::Path;

use anyhow::Context;
use harness::{OURS, Result, Suite};
use object::{Object, ObjectSection, SectionKind};
use xshell::{Shell, cmd};

pub fn register(suite: &mut Suite) {
    suite.row("code/each type of value", |bench| {
        let suite = Path::new(env!("CARGO_MANIFEST_DIR"));
        let target_dir = suite.join("../target/footprint");
        let sh = Shell::new()?;
        sh.change_dir(suite.join("footprint"));
        // The suites' own flags pad loops, which would count as code.
        sh.set_var("CARGO_ENCODED_RUSTFLAGS", "");
        cmd!(sh, "cargo build --quiet --release --locked --target-dir {target_dir}").quiet().run()?;
        let code = |name: String| -> Result<u64> {
            let bytes = fs::read(target_dir.join("release").join(name + std::env::consts::EXE_SUFFIX))?;
            let program = object::File::parse(&*bytes)?;
            Ok(program.sections().filter(|section| section.kind() == SectionKind::Text).map(|it| it.size()).sum())
        };
        let added = |map: &str| -> Result<u64> {
            code(format!("{map}_2"))?.checked_sub(code(format!("{map}_1"))?).context("a second type added no code")
        };
        bench.sizes([(OURS, added("ours")?), ("BTreeMap", added("std")?)])
    });
}
