//! Runs the commands as a maintainer does, always in temporary workspaces.

mod bench;
mod ci;
mod fixture;
#[cfg(unix)]
mod publish;
#[cfg(unix)]
mod registry;
mod release;
#[cfg(target_os = "linux")]
mod sanitizer;
mod windows;
