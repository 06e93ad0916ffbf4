//! Just enough HTTP to take the browser extension's posts, on loopback alone.
//!
//! Any web page can make the browser post to localhost, but the browser then names the page in
//! `Origin`, and sends no JSON content type without a permission that is never given here.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, Shutdown, TcpListener, TcpStream};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::companion::Post;
use crate::text::{crop, escape};

const MOST_HEAD: u64 = 16 << 10;
const MOST_BODY_MIB: u64 = 16;
/// For one whole request.
const TIMEOUT: Duration = Duration::from_secs(5);
/// Browsers open connections that they never use, and those must not hold up a post.
const THREADS_PER_ADDRESS: usize = 8;

const EXTENSIONS: [&str; 3] =
    ["chrome-extension://", "moz-extension://", "safari-web-extension://"];

/// A request that was turned away.
pub(super) struct Refusal {
    status: &'static str,
    pub(super) reason: String,
}

fn refuse<T>(status: &'static str, reason: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal { status, reason: reason.into() })
}

impl From<io::Error> for Refusal {
    fn from(error: io::Error) -> Self {
        let reason = match error.kind() {
            ErrorKind::TimedOut | ErrorKind::WouldBlock => "it stalled before its end".to_owned(),
            _ => format!("it broke off: {error}"),
        };
        Self { status: "400 Bad Request", reason }
    }
}

pub(super) type Delivery = Result<Post, Refusal>;

/// Starts to listen. Returns the port, which the system picks for 0, and the requests in order.
pub(super) fn start(port: u16) -> Result<(u16, Receiver<Delivery>)> {
    let listeners = bind(port)?;
    let port = listeners[0].local_addr()?.port();
    let (sender, receiver) = mpsc::sync_channel(32);
    let sender = Arc::new(Mutex::new(sender));
    for listener in listeners.iter().flat_map(|listener| [listener; THREADS_PER_ADDRESS]) {
        let (listener, sender) = (listener.try_clone()?, Arc::clone(&sender));
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                serve(&stream, &sender);
            }
        });
    }
    Ok((port, receiver))
}

/// The extension posts to `localhost`, which may mean either address. IPv6 may be switched off.
fn bind(port: u16) -> Result<Vec<TcpListener>> {
    let both = || -> io::Result<Vec<TcpListener>> {
        let first = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        match TcpListener::bind((Ipv6Addr::LOCALHOST, first.local_addr()?.port())) {
            Ok(second) => Ok(vec![first, second]),
            Err(error) if error.kind() == ErrorKind::AddrInUse => Err(error),
            Err(_) => Ok(vec![first]),
        }
    };
    match both() {
        Err(error) if error.kind() == ErrorKind::AddrInUse && port == 0 => bind(port),
        Err(error) if error.kind() == ErrorKind::AddrInUse => bail!(
            "port {port} is in use, perhaps by another `judge listen`; \
             the extension also posts to 1327, 4244 and 6174, so give one of those as --port"
        ),
        bound => bound.with_context(|| format!("cannot listen on port {port}")),
    }
}

/// A connection on which every read ends by one deadline.
struct Timed<'a>(&'a TcpStream, Instant);

impl Read for Timed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let left = self.1.checked_duration_since(Instant::now()).ok_or(ErrorKind::TimedOut)?;
        self.0.set_read_timeout(Some(left))?;
        self.0.read(buffer)
    }
}

fn serve(mut stream: &TcpStream, sender: &Mutex<SyncSender<Delivery>>) {
    let mut reader = BufReader::new(Timed(stream, Instant::now() + TIMEOUT));
    if !reader.fill_buf().is_ok_and(|start| !start.is_empty()) {
        return;
    }
    let request = read_post(&mut reader, stream);
    let (status, text) = match &request {
        Ok(_) => ("200 OK", String::new()),
        Err(refusal) => (refusal.status, format!("refused: {}\n", refusal.reason)),
    };
    let reply = format!(
        "HTTP/1.1 {status}\r\nContent-Type: text/plain; charset=utf-8\r\n\
         Content-Length: {}\r\nConnection: close\r\n\r\n{text}",
        text.len()
    );
    // The extension waits only half a second, so the reply goes before the work. It then sends
    // the next problem, which the lock keeps behind this one.
    let turn = sender.lock().unwrap_or_else(PoisonError::into_inner);
    let _ = stream.write_all(reply.as_bytes());
    let _ = turn.send(request);
    drop(turn);
    // Closing with bytes unread would reset the connection, and the reply could be lost.
    let _ = stream.shutdown(Shutdown::Write);
    let _ = io::copy(&mut reader, &mut io::sink());
}

fn read_post(reader: &mut impl BufRead, mut stream: &TcpStream) -> Delivery {
    let mut head = Vec::new();
    let mut lines = reader.take(MOST_HEAD);
    while lines.read_until(b'\n', &mut head)? > "\r\n".len() {}
    let mut headers = [httparse::EMPTY_HEADER; 100];
    let mut request = httparse::Request::new(&mut headers);
    if !request.parse(&head).is_ok_and(|status| status.is_complete()) {
        return refuse("400 Bad Request", "it is not HTTP, or its headers are too long");
    }
    let length = admit(&request)?;
    // curl asks before it sends a large body.
    if header(&request, "expect").is_some() {
        stream.write_all(b"HTTP/1.1 100 Continue\r\n\r\n")?;
    }
    let mut body = vec![0; length as usize];
    reader.read_exact(&mut body)?;
    Post::parse(&body)
        .or_else(|error| refuse("400 Bad Request", crop(&escape(format!("{error:#}")), 200)))
}

/// A header's value in lower case, safe to print.
fn header(request: &httparse::Request, name: &str) -> Option<String> {
    let header = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name))?;
    Some(crop(&escape(header.value.to_ascii_lowercase()), 100))
}

/// The length of the body, if the request may go on.
fn admit(request: &httparse::Request) -> Result<u64, Refusal> {
    let is_extension = |origin: &String| EXTENSIONS.iter().any(|start| origin.starts_with(start));
    if let Some(page) = header(request, "origin").filter(|origin| !is_extension(origin)) {
        return refuse("403 Forbidden", format!("it comes from a web page, {page}"));
    }
    // A page can point a name of its own at the loopback address.
    let host = header(request, "host").unwrap_or_default();
    let name =
        host.rsplit_once(':').filter(|_| !host.ends_with(']')).map_or(&*host, |parts| parts.0);
    if !["localhost", "127.0.0.1", "[::1]"].contains(&name) {
        return refuse("403 Forbidden", format!("it is addressed to `{host}`, not to localhost"));
    }
    if request.method != Some("POST") {
        return refuse("405 Method Not Allowed", "it is no POST");
    }
    let kind = header(request, "content-type").unwrap_or_default();
    if kind.split(';').next().map(str::trim) != Some("application/json") {
        return refuse("415 Unsupported Media Type", "it lacks `Content-Type: application/json`");
    }
    match header(request, "content-length").and_then(|length| length.parse().ok()) {
        Some(length) if length <= MOST_BODY_MIB << 20 => Ok(length),
        Some(_) => refuse("413 Content Too Large", format!("it is over {MOST_BODY_MIB} MiB")),
        None => refuse("411 Length Required", "it lacks a Content-Length"),
    }
}
