//! The answer to a request: lines of JSON that report progress, and then a result or an error.

use std::convert::Infallible;
use std::fmt::Display;
use std::marker::PhantomData;
use std::pin::Pin;
use std::task::{Context, Poll};

use hyper::StatusCode;
use hyper::body::{Body, Bytes, Frame};
use serde::Serialize;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

pub(super) type Answer<T> = Result<T, Refusal>;

/// Why a request cannot be met, in words for the user.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub(super) struct Refusal {
    error: String,
    /// The text of a query in three parts, of which the second is wrong.
    excerpt: Option<[String; 3]>,
    /// Whether it is the disk that has refused.
    is_unsaved: bool,
}

impl<E: Display> From<E> for Refusal {
    fn from(reason: E) -> Self {
        Self { error: reason.to_string(), excerpt: None, is_unsaved: false }
    }
}

impl Refusal {
    pub fn unsaved(error: std::io::Error) -> Self {
        Self { is_unsaved: true, ..error.into() }
    }

    pub fn quoting(self, excerpt: [String; 3]) -> Self {
        Self { excerpt: Some(excerpt), ..self }
    }

    pub fn line(&self) -> Bytes {
        line(self)
    }
}

#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum Line<T> {
    Progress(T),
    Result(T),
}

fn line(value: &impl Serialize) -> Bytes {
    (serde_json::to_string(value).unwrap_or_default() + "\n").into()
}

/// What a call gets that takes a file, or that takes long and reports a `P` now and then.
pub(super) struct Call<'a, P> {
    pub file: &'a [u8],
    reply: &'a Reply,
    progress: PhantomData<fn(P)>,
}

impl<'a, P: Serialize> Call<'a, P> {
    pub fn new(reply: &'a Reply, file: &'a [u8]) -> Self {
        Self { file, reply, progress: PhantomData }
    }

    /// Whether anybody still waits for it.
    pub fn is_wanted(&self) -> bool {
        !self.reply.0.is_closed()
    }

    /// Says whether anybody still waits.
    pub fn report(&self, progress: &P) -> bool {
        self.reply.0.send((StatusCode::OK, line(&Line::Progress(progress)))).is_ok()
    }
}

/// The end of a reply that a call writes to.
pub(super) struct Reply(UnboundedSender<(StatusCode, Bytes)>);

/// The end that the connection reads. The connection drops it when the page leaves or gives up.
pub(super) struct ReplyBody {
    first: Option<Bytes>,
    rest: UnboundedReceiver<(StatusCode, Bytes)>,
}

impl Reply {
    pub fn new() -> (Self, ReplyBody) {
        let (sender, rest) = unbounded_channel();
        (Self(sender), ReplyBody { first: None, rest })
    }

    pub fn finish<T: Serialize>(&self, answer: Answer<T>) {
        let _ = self.0.send(match answer {
            Ok(result) => (StatusCode::OK, line(&Line::Result(result))),
            Err(refusal) => (StatusCode::BAD_REQUEST, refusal.line()),
        });
    }
}

impl ReplyBody {
    /// Waits for the first line, which decides the status.
    pub async fn status(&mut self) -> StatusCode {
        let Some((status, first)) = self.rest.recv().await else {
            return StatusCode::INTERNAL_SERVER_ERROR;
        };
        self.first = Some(first);
        status
    }
}

impl Body for ReplyBody {
    type Data = Bytes;
    type Error = Infallible;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context,
    ) -> Poll<Option<Result<Frame<Bytes>, Infallible>>> {
        if let Some(first) = self.first.take() {
            return Poll::Ready(Some(Ok(Frame::data(first))));
        }
        self.rest.poll_recv(context).map(|next| next.map(|(_, line)| Ok(Frame::data(line))))
    }
}
