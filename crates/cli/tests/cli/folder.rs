//! An empty folder to run the real program in.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::{Command, Output},
};

use serde_json::Value;
use tempfile::TempDir;

const DHR: &str = env!("CARGO_BIN_EXE_dhr");

pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn dhr(&self, arguments: &[&str]) -> Output {
        Command::new(DHR)
            .args(arguments)
            .current_dir(&self.0)
            .output()
            .unwrap()
    }

    /// Runs a shell command with `dhr` on its path.
    pub fn shell(&self, line: &str) -> Output {
        let others = env::var_os("PATH").unwrap_or_default();
        let path = Path::new(DHR)
            .parent()
            .map(PathBuf::from)
            .into_iter()
            .chain(env::split_paths(&others));
        Command::new("sh")
            .args(["-c", line])
            .env("PATH", env::join_paths(path).unwrap())
            .current_dir(&self.0)
            .output()
            .unwrap()
    }

    /// Opens the files, carries out the lines, and gives a reply for each.
    pub fn console(&self, opened: &[&str], lines: &[&str]) -> Vec<Value> {
        let output = self.dhr(
            &[
                &["run", "--json"],
                opened,
                &lines
                    .iter()
                    .flat_map(|line| ["-e", line])
                    .collect::<Vec<_>>(),
            ]
            .concat(),
        );
        assert!(output.status.success(), "{}", text(&output.stderr));
        replies(&output)
    }
}

pub fn replies(output: &Output) -> Vec<Value> {
    text(&output.stdout)
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}
