//! Another program, spoken to by lines. It may misbehave in any way, and is never left behind.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::sync::{Arc, Mutex, Weak};
use std::time::{Duration, Instant};

use crate::text::lock;

const LONGEST_LINE: usize = 1 << 20;
/// The most that one answer may hold.
const MOST_BYTES: usize = 16 << 20;

static RUNNING: Mutex<Vec<Weak<Mutex<Child>>>> = Mutex::new(Vec::new());

/// Why a program gave no answer.
#[derive(Debug, thiserror::Error)]
pub(crate) enum NoAnswer {
    #[error("gave no answer within {:.1} s", .0.as_secs_f64())]
    Hung(Duration),
    #[error("flooded its output")]
    Flooded,
    #[error("ended{0}")]
    Died(String),
}

pub(super) struct Process {
    child: Arc<Mutex<Child>>,
    commands: Sender<String>,
    /// `None` stands for a line that is too long.
    lines: Receiver<Option<String>>,
    last_words: Arc<Mutex<String>>,
}

impl Process {
    /// No shell takes part.
    pub fn start(program: &str, arguments: &[String]) -> io::Result<Self> {
        let mut command = Command::new(program);
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // In a group of its own, it can be ended together with whatever it starts.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut running = lock(&RUNNING);
        let mut child = command.spawn()?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let (commands, unsent) = channel::<String>();
        let (received, lines) = sync_channel(16);
        let process = Self {
            child: Arc::new(Mutex::new(child)),
            commands,
            lines,
            last_words: Arc::default(),
        };
        running.retain(|other| other.strong_count() > 0);
        running.push(Arc::downgrade(&process.child));
        let (Some(mut stdin), Some(stdout), Some(stderr)) = pipes else {
            return Err(io::ErrorKind::BrokenPipe.into());
        };
        // Each pipe has a thread, since the program may leave any of them blocked.
        let last_words = process.last_words.clone();
        spawn(move || _ = unsent.iter().try_for_each(|line| stdin.write_all(line.as_bytes())))?;
        spawn(move || _ = read_lines(stdout).try_for_each(|line| received.send(line)))?;
        spawn(move || {
            for line in read_lines(stderr).flatten().filter(|line| !line.is_empty()) {
                *lock(&last_words) = line;
            }
        })?;
        Ok(process)
    }

    pub fn send(&self, command: &str) {
        // If it has died, its answer will show that.
        let _ = self.commands.send(format!("{command}\n"));
    }

    /// The lines up to the next `ok`.
    pub fn answer(&self, timeout: Duration) -> Result<Vec<String>, NoAnswer> {
        let start = Instant::now();
        let mut answer = Vec::new();
        let mut bytes = 0;
        while bytes <= MOST_BYTES {
            let left = timeout.checked_sub(start.elapsed()).ok_or(NoAnswer::Hung(timeout))?;
            match self.lines.recv_timeout(left) {
                Ok(Some(line)) if line == "ok" => return Ok(answer),
                Ok(Some(line)) => {
                    bytes += line.len() + 64;
                    answer.extend(Some(line).filter(|line| !line.is_empty()));
                }
                Ok(None) => break,
                Err(RecvTimeoutError::Timeout) => return Err(NoAnswer::Hung(timeout)),
                Err(RecvTimeoutError::Disconnected) => {
                    return Err(NoAnswer::Died(self.last_message()));
                }
            }
        }
        Err(NoAnswer::Flooded)
    }

    fn last_message(&self) -> String {
        // Its other pipe is read by another thread.
        std::thread::sleep(Duration::from_millis(20));
        let words = lock(&self.last_words);
        if words.is_empty() {
            String::new()
        } else {
            format!(", saying {}", crate::text::quoted(&words))
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let mut child = lock(&self.child);
        kill(&mut child);
        let _ = child.wait();
    }
}

/// Ends every program, and lets no other start. It is for the moment before this one ends.
pub(crate) fn kill_all() {
    let running = lock(&RUNNING);
    for child in running.iter().filter_map(Weak::upgrade) {
        let mut child = lock(&child);
        kill(&mut child);
        let _ = child.wait();
        // Its referee must not take this for the program's own fault.
        std::mem::forget(child);
    }
    std::mem::forget(running);
}

fn kill(child: &mut Child) {
    #[cfg(unix)]
    let _ = rustix::process::kill_process_group(
        rustix::process::Pid::from_child(child),
        rustix::process::Signal::KILL,
    );
    let _ = child.kill();
}

fn spawn(work: impl FnOnce() + Send + 'static) -> io::Result<()> {
    std::thread::Builder::new().spawn(work).map(drop)
}

fn read_lines(pipe: impl Read) -> impl Iterator<Item = Option<String>> {
    let mut pipe = BufReader::new(pipe);
    std::iter::from_fn(move || {
        let mut bytes = Vec::new();
        let count =
            pipe.by_ref().take(LONGEST_LINE as u64 + 1).read_until(b'\n', &mut bytes).ok()?;
        let is_whole = count <= LONGEST_LINE || bytes.ends_with(b"\n");
        (count > 0).then(|| {
            is_whole.then(|| crate::text::trimmed(&String::from_utf8_lossy(&bytes)).to_owned())
        })
    })
}
