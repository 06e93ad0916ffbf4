//! A stand-in for Kattis on loopback, which gives the replies it is told to and notes each request.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

pub struct Mock {
    pub url: String,
    requests: Arc<Mutex<Vec<String>>>,
}

/// A whole HTTP reply. `status` may go on with header lines.
pub fn reply(status: &str, body: &str) -> String {
    format!(
        "HTTP/1.1 {status}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n{body}",
        body.len()
    )
}

impl Mock {
    /// Once the replies run out, it hangs up on every request.
    pub fn start(replies: Vec<String>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}", listener.local_addr().unwrap());
        let requests = Arc::new(Mutex::new(Vec::new()));
        let noted = Arc::clone(&requests);
        std::thread::spawn(move || {
            let mut replies = replies.into_iter();
            for stream in listener.incoming() {
                let mut stream = BufReader::new(stream.unwrap());
                let mut request = String::new();
                while stream.read_line(&mut request).unwrap() > 2 {}
                let length = request.lines().find_map(|line| line.strip_prefix("content-length: "));
                let length = length.map_or(0, |length| length.parse().unwrap());
                stream.by_ref().take(length).read_to_string(&mut request).unwrap();
                noted.lock().unwrap().push(request);
                let _ = stream.get_mut().write_all(replies.next().unwrap_or_default().as_bytes());
            }
        });
        Self { url, requests }
    }

    pub fn requests(&self) -> Vec<String> {
        self.requests.lock().unwrap().clone()
    }

    /// The method and path of each request.
    pub fn summary(&self) -> Vec<String> {
        self.requests()
            .iter()
            .map(|request| request.split(" HTTP/").next().unwrap().to_owned())
            .collect()
    }
}
