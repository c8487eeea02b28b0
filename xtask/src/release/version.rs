//! Version arithmetic, by Cargo's rules: the leftmost part that is not zero is the one that breaks.

use std::str::FromStr;

use anyhow::{Context, Error, Result, ensure};
use semver::{Prerelease, Version};

/// What the maintainer asked for.
#[derive(Clone, Debug)]
pub(super) enum Bump {
    Major,
    Minor,
    Patch,
    To(Version),
}

impl FromStr for Bump {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(match text.to_ascii_lowercase().as_str() {
            "major" => Self::Major,
            "minor" => Self::Minor,
            "patch" => Self::Patch,
            _ => {
                let version =
                    Version::parse(text).context("expected major, minor, patch or a version such as 1.2.3")?;
                ensure!(version.build.is_empty(), "Cargo ignores build metadata, so leave out `+{}`", version.build);
                Self::To(version)
            }
        })
    }
}

impl Bump {
    /// The lowest release above `from` that is of this kind. After 1.1.0-rc.1, both a minor and a patch are 1.1.0.
    pub(super) fn apply(&self, from: &Version) -> Result<Version> {
        let next = |part: u64, rest_is_zero: bool| {
            let finishes_prerelease = !from.pre.is_empty() && rest_is_zero;
            part.checked_add(u64::from(!finishes_prerelease)).with_context(|| format!("no version follows {from}"))
        };
        Ok(match self {
            Self::Major => Version::new(next(from.major, from.minor == 0 && from.patch == 0)?, 0, 0),
            Self::Minor => Version::new(from.major, next(from.minor, from.patch == 0)?, 0),
            Self::Patch => Version::new(from.major, from.minor, next(from.patch, true)?),
            Self::To(version) => version.clone(),
        })
    }
}

/// Whether Cargo keeps the two apart, so that a user of `old` does not get `new` from `cargo update`.
pub(super) fn is_breaking(old: &Version, new: &Version) -> bool {
    match (old.major, old.minor) {
        (0, 0) => (new.major, new.minor, new.patch) != (0, 0, old.patch),
        (0, minor) => (new.major, new.minor) != (0, minor),
        (major, _) => new.major != major,
    }
}

/// The facade's next version when a member goes from `old` to `new`: a change of the same weight.
///
/// It is a pre-release if `new` is one, or if there is an `unfinished` one among the other members.
pub(super) fn follow(facade: &Version, old: &Version, new: &Version, unfinished: Option<&Version>) -> Result<Version> {
    let bump = match (is_breaking(old, new), facade.major, facade.minor) {
        (true, 1.., _) => Bump::Major,
        (true, 0, 1..) => Bump::Minor,
        (false, 1.., _) if new.minor != old.minor => Bump::Minor,
        _ => Bump::Patch,
    };
    let next = bump.apply(facade)?;
    match Some(new).filter(|new| !new.pre.is_empty()).or(unfinished) {
        Some(member) => prerelease(&next, &member.pre, facade),
        None => Ok(next),
    }
}

/// The pre-release of `release` with this label. If `current` has come that far already, the one after `current`.
pub(super) fn prerelease(release: &Version, label: &Prerelease, current: &Version) -> Result<Version> {
    let labelled = Version { pre: label.clone(), ..release.clone() };
    if labelled > *current || current.pre.is_empty() {
        return Ok(labelled);
    }
    let counted =
        current.pre.rsplit_once('.').and_then(|(stem, count)| Some((stem, count.parse::<u64>().ok()?.checked_add(1)?)));
    let (stem, count) = counted.unwrap_or((&current.pre, 1));
    Ok(Version { pre: Prerelease::new(&format!("{stem}.{count}"))?, ..current.clone() })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn v(text: &str) -> Version {
        text.parse().unwrap()
    }

    #[test]
    fn a_bump_gives_the_next_version_of_its_kind() {
        for (from, bump, expected) in [
            ("0.3.2", "patch", "0.3.3"),
            ("0.3.2", "minor", "0.4.0"),
            ("0.3.2", "Major", "1.0.0"),
            ("0.3.2", "2.0.0-RC.1", "2.0.0-RC.1"),
            ("1.1.0-rc.1", "patch", "1.1.0"),
            ("1.1.0-rc.1", "minor", "1.1.0"),
            ("1.1.0-rc.1", "major", "2.0.0"),
        ] {
            assert_eq!(bump.parse::<Bump>().unwrap().apply(&v(from)).unwrap(), v(expected), "{from} {bump}");
        }
        assert!(Bump::Patch.apply(&Version::new(1, 0, u64::MAX)).is_err());
    }

    #[test]
    fn what_is_no_bump_is_refused() {
        for text in ["", "next", "1.2", "v1.2.3", "1.2.3+build"] {
            assert!(text.parse::<Bump>().is_err(), "{text}");
        }
    }

    #[test]
    fn the_facade_changes_by_as_much_as_its_member() {
        for (old, new, facade, expected) in [
            ("0.3.0", "0.3.1", "0.1.4", "0.1.5"),
            ("0.3.0", "0.4.0", "0.1.4", "0.2.0"),
            ("0.3.0", "1.0.0", "0.1.4", "0.2.0"),
            ("0.0.1", "0.0.2", "0.1.4", "0.2.0"),
            ("1.2.0", "1.3.0", "0.1.4", "0.1.5"),
            ("0.3.0", "0.4.0", "0.0.4", "0.0.5"),
            ("0.3.0", "0.3.1", "1.1.4", "1.1.5"),
            ("0.3.0", "0.4.0", "1.1.4", "2.0.0"),
            ("1.2.0", "1.3.0", "1.1.4", "1.2.0"),
            ("1.2.0", "2.0.0", "1.1.4", "2.0.0"),
            ("0.3.0", "0.4.0-rc.1", "0.1.4", "0.2.0-rc.1"),
            ("0.4.0-rc.1", "0.4.0-rc.2", "0.2.0-rc.1", "0.2.0-rc.2"),
            ("0.4.0-rc.2", "0.4.0", "0.2.0-rc.2", "0.2.0"),
        ] {
            let next = follow(&v(facade), &v(old), &v(new), None).unwrap();
            assert_eq!(next, v(expected), "{old} to {new} under {facade}");
        }
    }

    #[test]
    fn beside_another_members_prerelease_the_facade_moves_up_and_stays_one() {
        for (old, new, facade, expected) in [
            ("0.1.0", "0.1.1", "0.2.0-rc.1", "0.2.0-rc.2"),
            ("0.1.0", "0.2.0", "0.2.0-rc.9", "0.2.0-rc.10"),
            ("0.1.0", "0.2.0", "0.1.5-rc.3", "0.2.0-rc.1"),
            ("0.1.0", "0.2.0-rc.1", "0.2.0-rc.1", "0.2.0-rc.2"),
            ("0.1.0", "0.2.0-alpha.1", "0.2.0-rc.1", "0.2.0-rc.2"),
            ("0.1.0", "0.2.0-rc.5", "0.2.0-rc.1", "0.2.0-rc.5"),
            ("0.2.0-rc.1", "0.2.0", "0.2.0-rc.2", "0.2.0-rc.3"),
            ("0.1.0", "0.1.1", "0.2.0-test", "0.2.0-test.1"),
            ("0.1.0", "0.1.1", "0.1.4", "0.1.5-rc.1"),
        ] {
            let next = follow(&v(facade), &v(old), &v(new), Some(&v("0.4.0-rc.1"))).unwrap();
            assert_eq!(next, v(expected), "{old} to {new} under {facade}");
        }
    }
}
