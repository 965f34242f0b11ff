//! Unpacks a compressed stream in parts, on a thread of its own if that is allowed and pays.
//!
//! The input may be borrowed from a container round it, so it stays with the calling thread, which
//! hands on a packed part whenever the other asks for one.

use std::io::{self, BufRead, Cursor, Read};
use std::sync::mpsc::{Receiver, Sender, SyncSender, channel, sync_channel};
use std::thread;

use super::unpacker::{Compression, Unpacker};
use crate::archive::lookahead::Lookahead;

/// Damage costs the part in which it strikes, so parts are the same with a thread and without.
const PART_BYTES: usize = 64 << 10;
/// So many unpacked parts wait at most, which bridges a batch of work on the calling thread.
const PARTS_AHEAD: usize = 16;

/// An empty one is the end.
type Part = io::Result<Vec<u8>>;

enum Message {
    Unpacked(Part),
    Hungry,
}

/// Calls `read` with the unpacked bytes of the input.
pub(super) fn unpack<T>(
    compression: Compression,
    input: &mut Lookahead,
    may_spawn: bool,
    read: impl FnOnce(&mut dyn Read) -> T,
) -> io::Result<T> {
    let is_large = input.peek(PART_BYTES).len() >= PART_BYTES;
    thread::scope(|scope| {
        let (feed, packed) = channel();
        let (outbox, inbox) = sync_channel(PARTS_AHEAD);
        let serve = move || serve(compression, &packed, &outbox);
        if may_spawn && is_large && thread::Builder::new().spawn_scoped(scope, serve).is_ok() {
            // With one part in reserve, the thread need not wait for the answer to its request.
            let _ = feed.send(next_packed(input));
            Ok(read(&mut Parts::new(|| receive(&inbox, &feed, input))))
        } else {
            let mut unpacker = Unpacker::new(compression, input)?;
            Ok(read(&mut Parts::new(|| next_unpacked(&mut unpacker))))
        }
    })
}

fn next_packed(input: &mut Lookahead) -> Part {
    let part = input.fill_buf()?.to_vec();
    input.consume(part.len());
    Ok(part)
}

fn next_unpacked(unpacker: &mut impl Read) -> Part {
    let mut part = vec![0; PART_BYTES];
    let count = unpacker.read(&mut part)?;
    part.truncate(count);
    Ok(part)
}

/// Unpacks until the stream ends, fails or is no longer read.
fn serve(compression: Compression, packed: &Receiver<Part>, outbox: &SyncSender<Message>) {
    let input = Parts::new(|| {
        let _ = outbox.send(Message::Hungry);
        packed.recv().unwrap_or(Ok(Vec::new()))
    });
    let send = |part| outbox.send(Message::Unpacked(part)).is_ok();
    let mut unpacker = match Unpacker::new(compression, input) {
        Ok(unpacker) => unpacker,
        Err(error) => {
            send(Err(error));
            return;
        }
    };
    loop {
        let part = next_unpacked(&mut unpacker);
        let goes_on = part.as_ref().is_ok_and(|bytes| !bytes.is_empty());
        if !(send(part) && goes_on) {
            return;
        }
    }
}

fn receive(inbox: &Receiver<Message>, feed: &Sender<Part>, input: &mut Lookahead) -> Part {
    for message in inbox {
        match message {
            Message::Unpacked(part) => return part,
            Message::Hungry => _ = feed.send(next_packed(input)),
        }
    }
    Ok(Vec::new())
}

/// Reads the parts that a function gives, one after another.
struct Parts<F> {
    next: F,
    part: Cursor<Vec<u8>>,
}

impl<F: FnMut() -> Part> Parts<F> {
    fn new(next: F) -> Self {
        Self { next, part: Cursor::default() }
    }
}

impl<F: FnMut() -> Part> BufRead for Parts<F> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.part.fill_buf()?.is_empty() {
            self.part = Cursor::new((self.next)()?);
        }
        self.part.fill_buf()
    }

    fn consume(&mut self, count: usize) {
        self.part.consume(count);
    }
}

impl<F: FnMut() -> Part> Read for Parts<F> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?;
        self.part.read(into)
    }
}
