//! Parses PDFs in child processes, so that one which crashes, hangs or exhausts an engine costs only itself.

use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use zk_sources::{Hints, Options, Passage};

use crate::{Error, Result};

/// Room for the largest file that is read, its decompressed streams and one rendered page.
#[cfg(unix)]
const MEMORY_LIMIT_BYTES: u64 = 4 << 30;

/// A program that reads PDFs in processes of its own, by calling [`serve_isolated`].
///
/// A process reads one PDF at a time, and is used again while it survives. It ends with the last clone of this.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Isolation {
    /// The program, usually the running one.
    pub program: PathBuf,
    /// The arguments that make it call [`serve_isolated`].
    pub arguments: Vec<OsString>,
    /// How long one PDF may take. Five minutes by default.
    pub timeout: Duration,
    /// Processes that wait for their next PDF. Starting one for each paper would add a third to the time.
    idle: Arc<Mutex<Vec<Process>>>,
}

impl Isolation {
    /// Names the program and its arguments.
    pub fn new(program: impl Into<PathBuf>, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        let arguments = arguments.into_iter().map(Into::into).collect();
        Self { program: program.into(), arguments, timeout: Duration::from_secs(300), idle: Arc::default() }
    }

    /// Has a process carry out the task. `T` is what the task gives.
    pub(super) fn run<T: DeserializeOwned>(&self, task: Task, bytes: &[u8], options: &Options) -> Result<T> {
        let crashed = |cause: String| Error::ReaderCrashed { cause };
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let waiting = idle().pop().and_then(Process::if_alive);
        let mut process = match waiting {
            Some(process) => process,
            None => {
                self.start().map_err(|error| crashed(format!("{} did not start: {error}", self.program.display())))?
            }
        };
        let request = Request { task, options: options.clone(), length: bytes.len() };
        let Process { child, requests, replies } = &mut process;
        let (done, waiting) = mpsc::channel::<()>();
        // The reply is read on this thread, since a new one would need fresh memory for every PDF.
        let (reply, is_late) = std::thread::scope(|scope| {
            let watch = scope.spawn(move || {
                let is_late = waiting.recv_timeout(self.timeout) == Err(RecvTimeoutError::Timeout);
                if is_late {
                    // Ending the process closes its pipes, which frees the thread that waits on them.
                    let _ = child.kill();
                }
                is_late
            });
            let reply = exchange::<T>(requests, replies, &request, bytes);
            drop(done);
            (reply, watch.join().unwrap_or(true))
        });
        match reply {
            _ if is_late => Err(crashed(format!("it was stopped after {} seconds", self.timeout.as_secs()))),
            Ok(outcome) => {
                idle().push(process);
                Ok(outcome?)
            }
            Err(_) => Err(crashed(process.end())),
        }
    }

    fn start(&self) -> io::Result<Process> {
        let mut command = Command::new(&self.program);
        command.args(&self.arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn()?;
        let (requests, replies) = child.stdin.take().zip(child.stdout.take()).ok_or(io::ErrorKind::BrokenPipe)?;
        Ok(Process { child, requests, replies: BufReader::new(replies) })
    }
}

#[derive(Debug)]
struct Process {
    child: Child,
    requests: ChildStdin,
    replies: BufReader<ChildStdout>,
}

impl Process {
    fn if_alive(mut self) -> Option<Self> {
        matches!(self.child.try_wait(), Ok(None)).then_some(self)
    }

    /// Returns how it ended.
    fn end(&mut self) -> String {
        let _ = self.child.kill();
        self.child.wait().map_or_else(|error| error.to_string(), |status| status.to_string())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}

/// What is to be done with a PDF.
#[derive(Serialize, Deserialize)]
pub(super) enum Task {
    Read(Hints),
    Draw(Vec<u32>),
    Locate(Vec<Passage>),
    Measure,
    Render { page: u32, dpi: u16 },
}

#[derive(Serialize, Deserialize)]
struct Request {
    task: Task,
    options: Options,
    /// How many bytes of the PDF follow.
    length: usize,
}

type Reply<T> = std::result::Result<T, zk_sources::Error>;

/// One line of JSON and then the bytes go in; one line of JSON comes out.
fn exchange<T: DeserializeOwned>(
    requests: &mut impl Write,
    replies: &mut impl BufRead,
    request: &Request,
    bytes: &[u8],
) -> io::Result<Reply<T>> {
    writeln!(requests, "{}", serde_json::to_string(request)?)?;
    requests.write_all(bytes)?;
    let mut reply = Vec::new();
    replies.read_until(b'\n', &mut reply)?;
    Ok(serde_json::from_slice(&reply)?)
}

/// Answers the requests of an [`Isolation`] until they end, given this process's standard input and output.
///
/// On Unix it first caps the memory of the process, which should end afterwards.
pub fn serve_isolated(mut input: impl BufRead, mut output: impl Write) -> io::Result<()> {
    serve(&mut input, &mut output)
}

/// A generic function would be compiled with its caller, which may be built with little optimisation.
fn serve(input: &mut dyn BufRead, output: &mut dyn Write) -> io::Result<()> {
    // It fails only where the limit is lower already, or where the system has none.
    #[cfg(unix)]
    let _ = rlimit::Resource::DATA.set(MEMORY_LIMIT_BYTES, MEMORY_LIMIT_BYTES);
    loop {
        let mut header = String::new();
        if input.read_line(&mut header)? == 0 {
            return Ok(());
        }
        let Request { task, options, length } = serde_json::from_str(&header)?;
        let mut bytes = vec![0; length];
        input.read_exact(&mut bytes)?;
        let mut line = match task {
            Task::Read(hints) => serde_json::to_vec(&zk_sources::read(&bytes, &hints, &options))?,
            Task::Draw(pages) => serde_json::to_vec(&zk_sources::draw_layout(&bytes, &options, &pages))?,
            Task::Locate(passages) => serde_json::to_vec(&zk_sources::locate(&bytes, &options, &passages))?,
            Task::Measure => serde_json::to_vec(&zk_sources::page_sizes(&bytes, &options))?,
            Task::Render { page, dpi } => serde_json::to_vec(&zk_sources::render_page(&bytes, &options, page, dpi))?,
        };
        line.push(b'\n');
        output.write_all(&line)?;
        output.flush()?;
    }
}
