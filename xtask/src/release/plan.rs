//! Decides what a release is, and makes every refusal, without changing anything.

use std::fmt;
use std::fs;

use anyhow::{Context, Result, ensure};
use semver::Version;

use super::changelog;
use super::version::{self, Bump};
use crate::git::Git;
use crate::workspace::{Crate, FACADE, Workspace};

/// One crate's part in a release.
pub(super) struct Release<'a> {
    pub(super) krate: &'a Crate,
    pub(super) version: Version,
    /// The version of the crate's last tag.
    pub(super) previous: Option<Version>,
    /// What the changelog will say.
    pub(super) entries: String,
}

/// The crate that was asked for and, if its version moves, the facade.
pub(super) fn plan<'a>(workspace: &'a Workspace, git: &Git, name: &str, bump: &Bump) -> Result<Vec<Release<'a>>> {
    let krate = workspace.find(name)?;
    git.ensure_on_branch()?;
    git.ensure_clean()?;
    let log = fs::read_to_string(workspace.root.join(changelog::FILE))
        .with_context(|| format!("cannot read {}", changelog::FILE))?;

    // A stable facade would hand a member's pre-release to users who never asked for one.
    let unfinished =
        workspace.crates.iter().find(|other| ![FACADE, name].contains(&&*other.name) && !other.version.pre.is_empty());
    let mut version = bump.apply(&krate.version)?;
    if let Some(member) = unfinished.filter(|_| name == FACADE && version.pre.is_empty()) {
        version = version::prerelease(&version, &member.version.pre, &krate.version)?;
        ensure!(
            !matches!(bump, Bump::To(_)),
            "{FACADE} must stay a pre-release while it requires {} {}; finish that first, or release {version}",
            member.name,
            member.version
        );
    }

    let asked = Release::new(git, &log, krate, version)?;
    ensure!(!asked.entries.is_empty(), "the Unreleased section of {name} in {} is empty", changelog::FILE);
    if name == FACADE || asked.version == *asked.old() {
        return Ok(vec![asked]);
    }

    let facade = workspace.find(FACADE)?;
    let unfinished = unfinished.map(|member| &member.version);
    let version = version::follow(&facade.version, asked.old(), &asked.version, unfinished)?;
    let mut facade = Release::new(git, &log, facade, version)?;
    let weight = if asked.is_breaking() { ", a breaking change" } else { "" };
    facade.entries = format!("{}\n- Requires {name} {}{weight}.", facade.entries, asked.version).trim().to_owned();
    Ok(vec![asked, facade])
}

impl<'a> Release<'a> {
    fn new(git: &Git, log: &str, krate: &'a Crate, version: Version) -> Result<Self> {
        let previous = git.last_release(krate)?;
        let highest = previous.as_ref().map_or(&krate.version, |previous| previous.max(&krate.version));
        ensure!(version >= *highest, "{} would go backwards, from {highest} to {version}", krate.name);
        let tag = krate.tag(&version);
        ensure!(!git.has_tag(&tag)?, "the tag {tag} already exists");
        let entries = changelog::unreleased(log, &krate.name)?.replace("\r\n", "\n");
        Ok(Self { krate, version, previous, entries })
    }

    /// The version that users have now.
    fn old(&self) -> &Version {
        self.previous.as_ref().unwrap_or(&self.krate.version)
    }

    fn is_breaking(&self) -> bool {
        version::is_breaking(self.old(), &self.version)
    }

    pub(super) fn tag(&self) -> String {
        self.krate.tag(&self.version)
    }

    pub(super) fn title(&self) -> String {
        format!("{} {}", self.krate.name, self.version)
    }
}

impl fmt::Display for Release<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let weight = match &self.previous {
            None => "first release",
            Some(_) if self.is_breaking() => "breaking",
            Some(_) => "compatible",
        };
        writeln!(f, "{} {} -> {} ({weight}), tag {}", self.krate.name, self.old(), self.version, self.tag())?;
        self.entries.lines().try_for_each(|line| writeln!(f, "    {line}"))
    }
}
