//! A temporary repository with the real one's shape, whose crates build in no time and need no network.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use tempfile::TempDir;

const MEMBERS: [(&str, &str); 2] = [("bucket-queue", "0.1.0"), ("topq", "0.3.0")];

/// The root of the real workspace.
pub(crate) fn checkout() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// A committed fixture, or an early return from the test where git is absent or cargo too old to release with.
macro_rules! fixture {
    () => {
        match $crate::fixture::Repo::small() {
            Some(repo) => repo,
            None => return,
        }
    };
}
pub(crate) use fixture;

pub(crate) struct Repo {
    pub(crate) root: PathBuf,
    /// Set for every command.
    pub(crate) env: Vec<(&'static str, String)>,
    pub(crate) scratch: TempDir,
}

impl Repo {
    /// An empty directory, cut off from the git configuration of whoever runs the tests.
    pub(crate) fn empty() -> Self {
        let scratch = TempDir::new().unwrap();
        let root = scratch.path().join("the repo");
        fs::create_dir(&root).unwrap();
        let config = scratch.path().join("gitconfig");
        fs::write(&config, "[user]\nname = Test\nemail = test@example.invalid\n").unwrap();
        let env = vec![
            ("GIT_CONFIG_GLOBAL", config.display().to_string()),
            ("GIT_CONFIG_NOSYSTEM", "1".into()),
            // Hides an installed cargo-semver-checks.
            ("CARGO_ALIAS_SEMVER_CHECKS", "not-installed".into()),
        ];
        Self { root, env, scratch }
    }

    pub(crate) fn small() -> Option<Self> {
        let mut repo = Self::empty();
        let cargo = repo.run("cargo", &["--version"]);
        let minor: u32 = cargo.split('.').nth(1).unwrap().parse().unwrap();
        if minor < 90 || repo.command("git").arg("--version").output().is_err() {
            assert!(env::var_os("CI").is_none(), "CI must have git, and cargo 1.90 or later");
            eprintln!("skipped: needs git, and cargo 1.90 or later");
            return None;
        }
        repo.env.push(("CARGO_HOME", repo.scratch.path().join("cargo").display().to_string()));
        repo.env.push(("CARGO_NET_OFFLINE", "true".into()));
        repo.write_workspace();
        repo.run("git", &["init"]);
        repo.commit();
        Some(repo)
    }

    fn write_workspace(&self) {
        let mut workspace = "[workspace]\nresolver = '3'\nmembers = ['crates/*', 'xtask']\n".to_owned();
        workspace += "exclude = ['benches']\n\n[workspace.dependencies]\n";
        let mut changelog = "# Changelog\n".to_owned();
        for (name, version) in MEMBERS {
            workspace += &format!("{name} = {{ version = \"{version}\", path = \"crates/{name}\" }} # ours\n");
            changelog += &format!("\n## {name}\n\n### Unreleased\n\n- News of {name}.\n");
            self.write_crate(&format!("crates/{name}"), name, version, "", "pub fn answer() -> u32 {\n    21\n}\n");
        }
        self.write("Cargo.toml", &workspace);
        self.write("CHANGELOG.md", &(changelog + "\n## collections\n\n### Unreleased\n\n- News of the facade.\n"));
        self.write(".gitignore", "target/\n");

        let members = "[dependencies]\nbucket-queue.workspace = true\ntopq.workspace = true\n";
        let facade = "pub fn answer() -> u32 {\n    bucket_queue::answer() + topq::answer()\n}\n";
        self.write_crate("crates/collections", "collections", "0.1.0", members, facade);
        self.write_crate("xtask", "xtask", "0.0.0", "publish = false\n", "compile_error!(\"never packaged\");\n");
        let benches = "[workspace]\n[dependencies]\ntopq = { version = \"0.3.0\", path = \"../crates/topq\" }\n";
        self.write_crate("benches", "benches", "0.0.0", benches, "");
        for manifest in ["Cargo.toml", "benches/Cargo.toml"] {
            self.run("cargo", &["generate-lockfile", "--manifest-path", manifest]);
        }
    }

    /// Goes on in a clone of the repository, made with these options.
    pub(crate) fn move_to_clone(&mut self, options: &[&str]) {
        let clone = self.root.with_extension("clone");
        let paths = [&self.root, &clone].map(|path| path.to_str().unwrap());
        self.run("git", &[&["clone", "--no-local"], options, &paths].concat());
        self.root = clone;
    }

    pub(crate) fn write_crate(&self, dir: &str, name: &str, version: &str, more: &str, source: &str) {
        let package = format!("[package]\nname = \"{name}\"\nversion = \"{version}\"\nedition = \"2024\"\n");
        self.write(&format!("{dir}/Cargo.toml"), &(package + more));
        self.write(&format!("{dir}/src/lib.rs"), source);
    }

    pub(crate) fn write(&self, file: &str, text: &str) {
        let path = self.root.join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub(crate) fn read(&self, file: &str) -> String {
        fs::read_to_string(self.root.join(file)).unwrap()
    }

    pub(crate) fn commit(&self) {
        self.run("git", &["add", "--all"]);
        self.run("git", &["commit", "--message", "Work"]);
    }

    /// Commits new source for a crate, with an entry in the changelog.
    pub(crate) fn change(&self, name: &str, source: &str) {
        self.write(&format!("crates/{name}/src/lib.rs"), source);
        let heading = format!("## {name}\n\n### Unreleased\n");
        self.write("CHANGELOG.md", &self.read("CHANGELOG.md").replace(&heading, &format!("{heading}\n- A change.\n")));
        self.commit();
    }

    pub(crate) fn command(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        // Under a git hook, these would lead git to the real repository.
        for (name, _) in env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("GIT_")) {
            command.env_remove(name);
        }
        command.current_dir(&self.root).env_remove("CARGO_TARGET_DIR").envs(self.env.iter().cloned());
        command
    }

    /// All that the program printed, once it has ended as expected.
    #[track_caller]
    fn output(&self, program: &str, args: &[&str], succeeds: bool) -> String {
        let output = self.command(program).args(args).output().unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.success(), succeeds, "{program} {args:?}:\n{text}");
        text
    }

    #[track_caller]
    pub(crate) fn run(&self, program: &str, args: &[&str]) -> String {
        self.output(program, args, true)
    }

    #[track_caller]
    pub(crate) fn xtask(&self, args: &str) -> String {
        self.output(env!("CARGO_BIN_EXE_xtask"), &Vec::from_iter(args.split(' ')), true)
    }

    #[track_caller]
    pub(crate) fn xtask_fails(&self, args: &str) -> String {
        self.output(env!("CARGO_BIN_EXE_xtask"), &Vec::from_iter(args.split(' ')), false)
    }

    /// Checks that xtask fails with this cause and leaves no trace.
    #[track_caller]
    pub(crate) fn refuses(&self, args: &str, cause: &str) {
        let before = self.state();
        says(&self.xtask_fails(args), cause);
        assert_eq!(self.state(), before);
    }

    /// The tree, ignored files too, and the commits, tags and worktrees.
    pub(crate) fn state(&self) -> [String; 4] {
        [&["status", "--porcelain", "--ignored"][..], &["diff", "HEAD"], &["show-ref"], &["worktree", "list"]]
            .map(|args| self.run("git", args))
    }
}

#[track_caller]
pub(crate) fn says(output: &str, expected: &str) {
    let words = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
    assert!(words(output).contains(&words(expected)), "expected {expected:?} in:\n{output}");
}
