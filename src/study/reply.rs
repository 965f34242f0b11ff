//! The answer to a request: lines of JSON that report progress, and then a result or an error.

use std::convert::Infallible;
use std::fmt::Display;
use std::pin::Pin;
use std::task::{Context, Poll};

use hyper::StatusCode;
use hyper::body::{Body, Bytes, Frame};
use serde_json::{Value, json};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};

/// The last line of a reply.
pub(super) type Answer = Result<Value, Refusal>;

/// Why a request cannot be met, in words for the user.
pub(super) struct Refusal {
    pub message: String,
    /// The text of a query in three parts, of which the second is wrong.
    pub excerpt: Option<[String; 3]>,
}

impl<E: Display> From<E> for Refusal {
    fn from(reason: E) -> Self {
        Self { message: reason.to_string(), excerpt: None }
    }
}

impl Refusal {
    pub fn line(&self) -> Bytes {
        line(&json!({"error": self.message, "excerpt": self.excerpt}))
    }
}

fn line(value: &Value) -> Bytes {
    format!("{value}\n").into()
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

    /// Whether anybody still waits for it.
    pub fn is_wanted(&self) -> bool {
        !self.0.is_closed()
    }

    pub fn progress(&self, value: Value) {
        let _ = self.0.send((StatusCode::OK, line(&json!({"progress": value}))));
    }

    pub fn finish(self, answer: Answer) {
        let _ = self.0.send(match answer {
            Ok(result) => (StatusCode::OK, line(&json!({"result": result}))),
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
