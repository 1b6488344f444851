//! Reads a source's bytes, and keeps a PDF that crashes, hangs or exhausts an engine from costing more than itself.

use std::ffi::OsString;
use std::io::{self, BufRead, Read, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::time::Duration;

use zk_sources::{Hints, Kind, Options, Reading};

use crate::{Error, Result};

/// Room for the largest file that is read, its decompressed streams and one rendered page.
#[cfg(unix)]
const MEMORY_LIMIT_BYTES: u64 = 4 << 30;

/// A program that reads each PDF in a process of its own, by calling [`serve_isolated`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Isolation {
    /// The program, usually the running one.
    pub program: PathBuf,
    /// The arguments that make it call [`serve_isolated`].
    pub arguments: Vec<OsString>,
    /// How long one PDF may take. Five minutes by default.
    pub timeout: Duration,
}

impl Isolation {
    /// Names the program and its arguments.
    pub fn new(program: impl Into<PathBuf>, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        let arguments = arguments.into_iter().map(Into::into).collect();
        Self { program: program.into(), arguments, timeout: Duration::from_secs(300) }
    }

    fn read(&self, bytes: &[u8], hints: &Hints, options: &Options) -> Result<Reading> {
        let crashed = |cause: String| Error::ReaderCrashed { cause };
        let mut child = Command::new(&self.program)
            .args(&self.arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map_err(|error| crashed(format!("{} did not start: {error}", self.program.display())))?;
        let (stdin, stdout) = (child.stdin.take(), child.stdout.take());
        let (sender, receiver) = mpsc::channel();
        let reply = std::thread::scope(|scope| {
            scope.spawn(move || {
                sender.send(stdin.zip(stdout).and_then(|pipes| exchange(pipes, bytes, hints, options).ok()))
            });
            receiver.recv_timeout(self.timeout).inspect_err(|_| drop(child.kill()))
        });
        let status = child.wait().map_or_else(|error| error.to_string(), |status| status.to_string());
        match reply {
            Ok(Some(reading)) => Ok(reading?),
            Ok(None) => Err(crashed(status)),
            Err(_) => Err(crashed(format!("it was stopped after {} seconds", self.timeout.as_secs()))),
        }
    }
}

type Reply = std::result::Result<Reading, zk_sources::Error>;

/// One line of JSON and then the bytes go in; JSON comes out.
fn exchange(
    (mut stdin, mut stdout): (impl Write, impl Read),
    bytes: &[u8],
    hints: &Hints,
    options: &Options,
) -> io::Result<Reply> {
    writeln!(stdin, "{}", serde_json::to_string(&(hints, options, bytes.len()))?)?;
    stdin.write_all(bytes)?;
    drop(stdin);
    let mut reply = Vec::new();
    stdout.read_to_end(&mut reply)?;
    Ok(serde_json::from_slice(&reply)?)
}

/// Answers one request of an [`Isolation`], given this process's standard input and output.
///
/// On Unix it first caps the memory of the process, which should end afterwards.
pub fn serve_isolated(mut input: impl BufRead, mut output: impl Write) -> io::Result<()> {
    // It fails only where the limit is lower already, or where the system has none.
    #[cfg(unix)]
    let _ = rlimit::Resource::DATA.set(MEMORY_LIMIT_BYTES, MEMORY_LIMIT_BYTES);
    let mut header = String::new();
    input.read_line(&mut header)?;
    let (hints, options, length): (Hints, Options, usize) = serde_json::from_str(&header)?;
    let mut bytes = vec![0; length];
    input.read_exact(&mut bytes)?;
    let reply: Reply = zk_sources::read(&bytes, &hints, &options);
    output.write_all(&serde_json::to_vec(&reply)?)?;
    output.flush()
}

pub(crate) fn read(isolation: Option<&Isolation>, bytes: &[u8], hints: &Hints, options: &Options) -> Result<Reading> {
    match isolation {
        Some(isolation) if matches!(Kind::of(bytes, hints), Ok(Kind::Pdf)) => isolation.read(bytes, hints, options),
        _ => Ok(zk_sources::read(bytes, hints, options)?),
    }
}

/// Reads a file, unless it is past the limit.
pub(crate) fn load(path: &std::path::Path, options: &Options) -> Result<Vec<u8>> {
    let cannot_open = |cause: io::Error| Error::Open { path: path.to_owned(), cause };
    if std::fs::metadata(path).map_err(cannot_open)?.len() > options.max_bytes {
        return Err(zk_sources::Error::TooLarge { what: "its size".to_owned(), limit: options.max_bytes }.into());
    }
    std::fs::read(path).map_err(cannot_open)
}
