//! A loopback server that can also stall and break off, which a mocking library cannot.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde_json::{Value, json};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use zk_llm::{Config, HttpClient, Provider};

#[derive(Clone)]
pub(super) struct Answer {
    status: u16,
    headers: String,
    pieces: Vec<String>,
    pause: Duration,
    ending: Ending,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ending {
    Clean,
    Broken,
    Never,
}

impl Answer {
    pub(super) fn stream(pieces: Vec<String>) -> Self {
        Self { status: 200, headers: String::new(), pieces, pause: Duration::ZERO, ending: Ending::Clean }
    }

    pub(super) fn new(status: u16, body: impl ToString) -> Self {
        Self { status, ..Self::stream(vec![body.to_string()]) }
    }

    pub(super) fn header(mut self, name: &str, value: &str) -> Self {
        self.headers += &format!("{name}: {value}\r\n");
        self
    }

    pub(super) fn pausing(self, milliseconds: u64) -> Self {
        Self { pause: Duration::from_millis(milliseconds), ..self }
    }

    pub(super) fn ending(self, ending: Ending) -> Self {
        Self { ending, ..self }
    }
}

#[derive(Clone)]
pub(super) struct Seen {
    pub(super) path: String,
    pub(super) head: String,
    pub(super) body: Value,
}

#[derive(Default)]
struct State {
    routes: Mutex<Vec<(&'static str, Answer)>>,
    answers: Mutex<VecDeque<Answer>>,
    seen: Mutex<Vec<Seen>>,
    in_flight: AtomicUsize,
    most_in_flight: AtomicUsize,
}

pub(super) struct Mock {
    pub(super) url: String,
    provider: Provider,
    state: Arc<State>,
}

impl Mock {
    /// Gives `answers` to the prompts in turn, and the last one from then on.
    pub(super) async fn start(provider: Provider, answers: impl IntoIterator<Item = Answer>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let state = Arc::new(State { answers: Mutex::new(answers.into_iter().collect()), ..State::default() });
        let mock = Self { url: format!("http://{}", listener.local_addr().unwrap()), provider, state: state.clone() };
        tokio::spawn(async move {
            while let Ok((stream, _)) = listener.accept().await {
                tokio::spawn(serve(stream, state.clone()));
            }
        });
        if provider == Provider::Ollama { mock.route("/api/show", Answer::new(200, shown())) } else { mock }
    }

    pub(super) fn route(self, path: &'static str, answer: Answer) -> Self {
        self.state.routes.lock().unwrap().insert(0, (path, answer));
        self
    }

    pub(super) fn config(&self) -> Config {
        let mut config = Config::new(&format!("{}:m", self.provider.name())).unwrap();
        config.url = Some(self.url.clone());
        config.retries = 0;
        config
    }

    pub(super) fn client(&self) -> HttpClient {
        self.client_with(|_| {})
    }

    pub(super) fn client_with(&self, edit: impl FnOnce(&mut Config)) -> HttpClient {
        let mut config = self.config();
        edit(&mut config);
        HttpClient::new(config).unwrap()
    }

    pub(super) fn seen(&self) -> Vec<Seen> {
        self.state.seen.lock().unwrap().clone()
    }

    pub(super) fn prompts(&self) -> Vec<Value> {
        self.seen().into_iter().filter(|seen| is_prompt(&seen.path)).map(|seen| seen.body).collect()
    }

    pub(super) fn most_in_flight(&self) -> usize {
        self.state.most_in_flight.load(SeqCst)
    }
}

/// What Ollama's `/api/show` says of a vision model.
pub(super) fn shown() -> Value {
    let info = json!({"general.architecture": "llama", "llama.context_length": 131_072});
    json!({"capabilities": ["completion", "vision"], "model_info": info})
}

fn is_prompt(path: &str) -> bool {
    ["/api/chat", "/v1/chat/completions", "/v1/messages"].contains(&path)
}

async fn serve(stream: TcpStream, state: Arc<State>) -> std::io::Result<()> {
    let mut stream = BufReader::new(stream);
    let mut head = String::new();
    while !head.ends_with("\r\n\r\n") && stream.read_line(&mut head).await? > 0 {}
    let length = head.lines().find_map(|line| line.strip_prefix("content-length: ")?.parse().ok());
    let mut body = vec![0; length.unwrap_or(0)];
    stream.read_exact(&mut body).await?;
    let path = head.split(' ').nth(1).unwrap_or_default().to_owned();
    let answer = if is_prompt(&path) {
        let mut answers = state.answers.lock().unwrap();
        if answers.len() > 1 { answers.pop_front() } else { answers.front().cloned() }
    } else {
        state.routes.lock().unwrap().iter().find(|(route, _)| *route == path).map(|(_, answer)| answer.clone())
    };
    let answer = answer.unwrap_or_else(|| Answer::new(404, "404 page not found"));
    state.seen.lock().unwrap().push(Seen { path, head, body: serde_json::from_slice(&body).unwrap_or_default() });
    state.most_in_flight.fetch_max(state.in_flight.fetch_add(1, SeqCst) + 1, SeqCst);

    let Answer { status, headers, pieces, pause, ending } = answer;
    let head = format!("HTTP/1.1 {status} Mock\r\nconnection: close\r\ntransfer-encoding: chunked\r\n{headers}\r\n");
    stream.write_all(head.as_bytes()).await?;
    for piece in pieces.iter().filter(|piece| !piece.is_empty()) {
        stream.write_all(format!("{:x}\r\n{piece}\r\n", piece.len()).as_bytes()).await?;
        tokio::time::sleep(pause).await;
    }
    state.in_flight.fetch_sub(1, SeqCst);
    match ending {
        Ending::Clean => stream.write_all(b"0\r\n\r\n").await,
        Ending::Broken => Ok(()),
        Ending::Never => std::future::pending().await,
    }
}
