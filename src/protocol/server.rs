//! Carries a session over standard input and output.

use std::io::{self, BufRead, Read, Write};
use std::sync::Arc;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::{Duration, Instant};

use super::session::{CommandLink, Refusal, Session};
use super::{Bot, Progress};
use crate::notation::ParseError;
use crate::record::MAX_BYTES;
use crate::rules::{Repetition, RuleSet};
use crate::text::{printable, trimmed};

/// How often a bot is asked whether to go on, while no command comes.
const IDLE_INTERVAL: Duration = Duration::from_millis(50);

/// A command with the moment of its arrival; `None` if it is too long.
type Command = io::Result<(Option<String>, Instant)>;

/// Makes a [`Bot`] an engine that behaves as `hivetool uhp` does.
///
/// ```no_run
/// use hivetool::uhp::{Bot, Request, Server};
/// use hivetool::{Move, Repetition, RuleSet};
///
/// struct First;
///
/// impl Bot for First {
///     fn name(&self) -> String {
///         "first".into()
///     }
///
///     fn best_move(&mut self, request: Request) -> Result<Move, String> {
///         Ok(request.game.position().legal_moves()[0])
///     }
/// }
///
/// let mut bot = First;
/// let server = Server::new(&mut bot, RuleSet::Tournament, Some(Repetition::Symmetric))?;
/// server.run(&mut std::io::stdout())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Server<'a> {
    session: Session<'a>,
    progress: Arc<Progress>,
}

impl<'a> Server<'a> {
    /// The rules are the usual values of the options `Rules` and `Repetition`.
    ///
    /// # Errors
    ///
    /// An option of the bot's has a name that is taken or is not one word, or a usual value that it
    /// does not allow.
    pub fn new(
        bot: &'a mut dyn Bot,
        rule_set: RuleSet,
        repetition: Option<Repetition>,
    ) -> Result<Self, ParseError> {
        Ok(Self { session: Session::new(bot, rule_set, repetition)?, progress: Arc::default() })
    }

    /// With this, a handler of Ctrl-C can cancel a search, as viewers expect.
    pub fn progress(&self) -> Arc<Progress> {
        self.progress.clone()
    }

    /// Answers the commands on standard input, until `exit` or its end.
    ///
    /// # Errors
    ///
    /// Reading or writing fails.
    pub fn run(mut self, out: &mut dyn Write) -> io::Result<()> {
        let (sender, commands) = sync_channel(16);
        let progress = self.progress();
        std::thread::Builder::new().spawn(move || listen(&sender, &progress))?;
        let mut answer = Ok(self.session.greeting());
        for number in 1.. {
            let lines = match answer {
                Ok(lines) => lines,
                Err(Refusal::Move(reason)) => format!("invalidmove {}", printable(&reason)),
                Err(Refusal::Other(reason)) => format!("err {}", printable(&reason)),
            };
            self.progress.answered.store(number - 1, SeqCst);
            out.write_all(format!("{lines}\nok\n").as_bytes())?;
            out.flush()?;
            let is_ready = Instant::now();
            let Some((line, arrived)) = self.wait_for(&commands).transpose()? else { break };
            let link = CommandLink {
                number,
                arrived: arrived.max(is_ready),
                progress: &self.progress,
                // If this fails, so will the answer.
                report: &mut |line| _ = writeln!(out, "{line}").and_then(|()| out.flush()),
            };
            answer = match line {
                Some(line) => self.session.answer(trimmed(&line), link),
                None => Err("the line is longer than 16 MiB, which is hivetool's limit".into()),
            };
        }
        Ok(())
    }

    fn wait_for(&mut self, commands: &Receiver<Command>) -> Option<Command> {
        while self.session.bot.goes_on() {
            match commands.recv_timeout(IDLE_INTERVAL) {
                Err(RecvTimeoutError::Timeout) => {}
                other => return other.ok(),
            }
        }
        None
    }
}

/// Reads on during a search, so that `stop` is heard. It gets no answer of its own.
fn listen(sender: &SyncSender<Command>, progress: &Progress) {
    let mut input = io::stdin().lock();
    loop {
        let line = read_line(&mut input).map_err(|error| {
            io::Error::new(error.kind(), format!("cannot read standard input: {error}"))
        });
        match line.as_ref().ok().and_then(Option::as_deref) {
            Some(line) if line.is_empty() || matches!(trimmed(line), "exit" | "quit") => return,
            Some(line) if trimmed(line).eq_ignore_ascii_case("stop") => _ = progress.cancel(),
            _ => {
                progress.read.fetch_add(1, SeqCst);
                let has_failed = line.is_err();
                if sender.send(line.map(|line| (line, Instant::now()))).is_err() || has_failed {
                    return;
                }
            }
        }
    }
}

/// The next line with its line end, so empty at the end of the input; `None` if it is too long.
fn read_line(input: &mut impl BufRead) -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    input.take(MAX_BYTES as u64 + 1).read_until(b'\n', &mut bytes)?;
    if bytes.len() > MAX_BYTES && !bytes.ends_with(b"\n") {
        return input.skip_until(b'\n').map(|_| None);
    }
    Ok(Some(String::from_utf8_lossy(&bytes).into_owned()))
}
