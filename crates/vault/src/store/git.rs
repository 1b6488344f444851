//! Commits through the user's own `git`, so that their hooks, signing and configuration apply.

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::time::{Duration, Instant};

use super::disk;
use crate::format::inline::one_line;
use crate::{Error, Result, VaultPath};

/// Editors and git plugins hold the index for moments. A longer wait is left to the next run.
const INDEX_PATIENCE: Duration = Duration::from_secs(3);
/// While one of these exists, a commit of ours would land in the middle of the user's work.
const BUSY_MARKERS: [&str; 5] = ["MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge", "rebase-apply"];
const STAND_IN_IDENTITY: [&str; 4] = ["-c", "user.name=zkwiki", "-c", "user.email=zkwiki@localhost"];

/// The git repository that a vault is in.
#[derive(Clone, Debug)]
pub struct Repository {
    root: PathBuf,
}

impl Repository {
    /// A repository further up counts only if the vault was adopted inside it.
    pub(crate) fn of(root: &Path, enclosing: bool) -> Option<Self> {
        let folders = root.ancestors().take(if enclosing { usize::MAX } else { 1 });
        folders.into_iter().any(|folder| folder.join(".git").exists()).then(|| Self { root: root.to_owned() })
    }

    pub(crate) fn create(root: &Path) -> Result<(), String> {
        Self { root: root.to_owned() }.run(&["init", "--quiet"], "").map(drop)
    }

    /// Whether a repository further up holds `root`, and does not ignore it.
    pub(crate) fn encloses(root: &Path) -> bool {
        let status =
            |found: Self| found.output(&["check-ignore", "--quiet", crate::settings::FILE], "").ok()?.status.code();
        !root.join(".git").exists() && Self::of(root, true).and_then(status) == Some(1)
    }

    /// Returns the push address of each remote.
    pub fn remotes(&self) -> Vec<String> {
        let listing = self.run(&["remote", "--verbose"], "").unwrap_or_default();
        listing.lines().filter_map(|line| Some(line.strip_suffix(" (push)")?.split_once('\t')?.1.to_owned())).collect()
    }

    /// Returns whether any commit holds a file under `folder` other than its ignore rules, or nothing if git cannot tell.
    pub fn has_committed(&self, folder: &VaultPath) -> Option<bool> {
        let (inside, rules) = (format!(":(literal){folder}"), format!(":(exclude,literal){folder}/.gitignore"));
        self.run(&["rev-list", "--all", "--max-count=1", "--", &inside, &rules], "").ok().map(|found| !found.is_empty())
    }

    /// Installs `script` as the pre-push hook, and returns its path. Another hook there is never replaced.
    pub fn install_pre_push_hook(&self, script: &str) -> Result<PathBuf> {
        let hook = self.run(&["rev-parse", "--git-path", "hooks/pre-push"], "");
        let hook =
            self.root.join(hook.map_err(|reason| disk::failed(&self.root)(std::io::Error::other(reason)))?.trim_end());
        if std::fs::read(&hook).is_ok_and(|existing| existing != script.as_bytes()) {
            return Err(Error::NameTaken { name: hook.display().to_string() });
        }
        disk::replace(&hook, script.as_bytes()).map_err(disk::failed(&hook))?;
        #[cfg(unix)]
        std::fs::set_permissions(&hook, std::os::unix::fs::PermissionsExt::from_mode(0o755))
            .map_err(disk::failed(&hook))?;
        Ok(hook)
    }

    /// Commits those of `paths` that changed and are not ignored, and nothing that the user has staged.
    pub(crate) fn commit(&self, subject: &str, paths: &[&VaultPath]) -> Result<bool, String> {
        let folder = self.root.join(self.run(&["rev-parse", "--git-dir"], "")?.trim_end());
        if BUSY_MARKERS.iter().any(|marker| folder.join(marker).exists()) {
            return Err("a merge or rebase is under way".to_owned());
        }
        let deadline = Instant::now() + INDEX_PATIENCE;
        let attempt = || {
            while folder.join("index.lock").exists() && Instant::now() < deadline {
                std::thread::sleep(Duration::from_millis(20));
            }
            self.commit_now(subject, paths)
        };
        // Another git may have taken the index between our look and our start.
        attempt().or_else(|_| attempt())
    }

    fn commit_now(&self, subject: &str, paths: &[&VaultPath]) -> Result<bool, String> {
        let joined = |paths: &mut dyn Iterator<Item = &str>| paths.flat_map(|path| [path, "\0"]).collect::<String>();
        let all = || paths.iter().map(|path| path.as_str());
        let ignored = self.output(&["check-ignore", "--stdin", "-z"], &joined(&mut all()))?.stdout;
        let ignored = String::from_utf8_lossy(&ignored);
        let ours = &all().collect::<HashSet<&str>>() - &ignored.split('\0').collect();
        self.run(&["update-index", "--add", "--remove", "-z", "--stdin"], &joined(&mut ours.iter().copied()))?;

        let staged = self.run(&["diff", "--cached", "--name-only", "--no-renames", "--relative", "-z"], "")?;
        let changed = joined(&mut staged.split('\0').filter(|path| ours.contains(path)));
        if changed.is_empty() {
            return Ok(false);
        }
        let has_identity = self.run(&["-c", "user.useConfigOnly=true", "var", "GIT_COMMITTER_IDENT"], "").is_ok();
        let identity: &[&str] = if has_identity { &[] } else { &STAND_IN_IDENTITY };
        let commit =
            ["--literal-pathspecs", "commit", "--quiet", "--only", "--pathspec-from-file=-", "--pathspec-file-nul"];
        self.run(&[identity, &commit, &["--message", subject]].concat(), &changed).map(|_| true)
    }

    fn run(&self, arguments: &[&str], input: &str) -> Result<String, String> {
        let output = self.output(arguments, input)?;
        if output.status.success() {
            return Ok(String::from_utf8_lossy(&output.stdout).into_owned());
        }
        let said = String::from_utf8_lossy(&output.stderr);
        Err(said.lines().next().map_or_else(|| format!("git ended with {}", output.status), one_line))
    }

    fn output(&self, arguments: &[&str], input: &str) -> Result<Output, String> {
        let mut git = Command::new("git");
        git.args(arguments).current_dir(&self.root).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // Inside a hook of another repository, these would point git there.
        for inherited in ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"] {
            git.env_remove(inherited);
        }
        let cannot_run = |error: std::io::Error| format!("git cannot be run: {error}");
        let mut child = git.spawn().map_err(cannot_run)?;
        let stdin = child.stdin.take();
        std::thread::scope(|scope| {
            scope.spawn(|| stdin.map(|mut stdin| stdin.write_all(input.as_bytes())));
            child.wait_with_output().map_err(cannot_run)
        })
    }
}
