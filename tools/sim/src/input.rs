//! What is typed at the console. It is read on a thread of its own, so that the chip runs meanwhile.

use std::collections::VecDeque;
use std::io::{ErrorKind, Read};
use std::sync::mpsc::{Receiver, RecvTimeoutError, sync_channel};
use std::time::Duration;

const CHUNK_BYTES: usize = 1 << 16;

/// A file's first chunk comes within this, so a run with the same input is the same run.
const FIRST_WAIT: Duration = Duration::from_millis(250);
/// Short, so that Ctrl-C and a debugger are soon heard.
const IDLE_WAIT: Duration = Duration::from_millis(20);

pub(crate) struct Input {
    /// Until the firmware first listens. Other programs may need the bytes if it never does.
    unread: Option<Box<dyn Read + Send>>,
    chunks: Option<Receiver<Vec<u8>>>,
    bytes: VecDeque<u8>,
}

impl Input {
    pub fn new(source: Option<Box<dyn Read + Send>>) -> Self {
        Self { unread: source, chunks: None, bytes: VecDeque::new() }
    }

    /// The next byte, if it has been typed yet.
    pub fn next(&mut self) -> Option<u8> {
        if let Some(source) = self.unread.take() {
            self.chunks = Some(read_in_background(source));
            self.receive(FIRST_WAIT);
        }
        self.receive(Duration::ZERO);
        self.bytes.pop_front()
    }

    /// Waits a little for a byte. False if none can ever come.
    pub fn wait(&mut self) -> bool {
        self.receive(IDLE_WAIT);
        self.unread.is_some() || self.is_open() || !self.bytes.is_empty()
    }

    /// Whether it is being read, and has not ended.
    pub fn is_open(&self) -> bool {
        self.chunks.is_some()
    }

    fn receive(&mut self, patience: Duration) {
        let Some(chunks) = self.chunks.as_ref().filter(|_| self.bytes.is_empty()) else { return };
        match chunks.recv_timeout(patience) {
            Ok(chunk) => self.bytes = chunk.into(),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => self.chunks = None,
        }
    }
}

/// An error ends the input, as its end does.
fn read_in_background(mut source: Box<dyn Read + Send>) -> Receiver<Vec<u8>> {
    let (sender, receiver) = sync_channel(1);
    std::thread::spawn(move || {
        let mut buffer = vec![0; CHUNK_BYTES];
        loop {
            match source.read(&mut buffer) {
                Ok(count @ 1..) if sender.send(buffer[..count].to_vec()).is_ok() => {}
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                _ => return,
            }
        }
    });
    receiver
}
