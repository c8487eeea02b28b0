//! A Cargo registry of the test's own: gitea, on loopback, with its data in a temporary directory.

use std::fs::{self, File};
use std::net::{TcpListener, TcpStream};
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::thread::sleep;
use std::time::Duration;

use tempfile::TempDir;

use crate::fixture::Repo;

const NOBODY: u32 = 65534;

pub(crate) struct Registry {
    server: Child,
    port: u16,
    token: String,
    _home: TempDir,
}

impl Registry {
    /// Starts a registry that refuses any package over `size_limit` bytes.
    pub(crate) fn start(size_limit: u32) -> Self {
        let home = TempDir::new().unwrap();
        let dir = home.path();
        // gitea must not run as root, so in a container it runs as nobody.
        if dir.metadata().unwrap().uid() == 0 {
            chown(dir, Some(NOBODY), Some(NOBODY)).unwrap();
        }
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let config = dir.join("app.ini");
        fs::write(
            &config,
            format!(
                "[server]\nHTTP_ADDR = 127.0.0.1\nHTTP_PORT = {port}\nROOT_URL = http://127.0.0.1:{port}/\n\
                 OFFLINE_MODE = true\nDISABLE_SSH = true\n\
                 [database]\nDB_TYPE = sqlite3\n\
                 [security]\nINSTALL_LOCK = true\n\
                 [cron.update_checker]\nENABLED = false\n\
                 [packages]\nLIMIT_SIZE_CARGO = {size_limit}\n"
            ),
        )
        .unwrap();
        chown(&config, Some(dir.metadata().unwrap().uid()), None).unwrap();

        let admin = |args: &str| {
            let output = gitea(dir).args(args.split(' ')).output().expect("this test needs gitea");
            assert!(output.status.success(), "gitea {args}: {output:?}");
            String::from_utf8(output.stdout).unwrap()
        };
        admin("migrate");
        admin(
            "admin user create --username test --email test@example.com --random-password --must-change-password=false",
        );
        let token = admin("admin user generate-access-token --username test --scopes write:package --raw");

        let log = dir.join("server.log");
        let server = gitea(dir).arg("web").stdout(File::create(&log).unwrap()).spawn().unwrap();
        let mut registry = Self { server, port, token: token.lines().last().unwrap().to_owned(), _home: home };
        for _ in 0..3000 {
            if TcpStream::connect(("127.0.0.1", port)).is_ok() {
                return registry;
            }
            if registry.server.try_wait().unwrap().is_some() {
                break;
            }
            sleep(Duration::from_millis(100));
        }
        panic!("gitea did not start:\n{}", fs::read_to_string(log).unwrap());
    }

    /// Makes this registry known to the repository's commands, as `loopback`.
    pub(crate) fn configure(&self, repo: &mut Repo) {
        let index = format!("sparse+http://127.0.0.1:{}/api/packages/test/cargo/", self.port);
        repo.env.extend([
            ("CARGO_REGISTRIES_LOOPBACK_INDEX", index),
            ("CARGO_REGISTRIES_LOOPBACK_TOKEN", format!("Bearer {}", self.token)),
            ("CARGO_REGISTRIES_LOOPBACK_CREDENTIAL_PROVIDER", "cargo:token".into()),
            ("CARGO_NET_OFFLINE", "false".into()),
        ]);
    }
}

impl Drop for Registry {
    fn drop(&mut self) {
        self.server.kill().and_then(|()| self.server.wait()).unwrap();
    }
}

/// A gitea command that runs as the owner of its directory.
fn gitea(dir: &Path) -> Command {
    let owner = dir.metadata().unwrap();
    let mut command = Command::new("gitea");
    command.current_dir(dir).env("HOME", dir).uid(owner.uid()).gid(owner.gid());
    command.arg("--work-path").arg(dir).arg("--config").arg(dir.join("app.ini"));
    command
}
