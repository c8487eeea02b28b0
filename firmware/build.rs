//! Links with cortex-m-rt's script, and puts `memory.x` where that script looks for it.

use std::{env, error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    let out_dir = env::var("OUT_DIR")?;
    fs::write(Path::new(&out_dir).join("memory.x"), include_str!("memory.x"))?;
    println!("cargo::rustc-link-search={out_dir}");
    println!("cargo::rustc-link-arg=-Tlink.x");
    Ok(())
}
