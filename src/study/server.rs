//! HTTP on the loopback address, and the guards that keep other pages and other users out.

use std::convert::Infallible;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use http_body_util::{BodyExt, Either, Full, LengthLimitError, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{self, HeaderName, HeaderValue};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, StatusCode};
use hyper_util::rt::{TokioIo, TokioTimer};

use super::reply::{Refusal, Reply, ReplyBody};
use super::{Settings, Study, api, assets};

const MAX_REQUEST: usize = 64 << 20;
const JSON_LINES: &str = "application/x-ndjson";
/// The page may load and ask nothing but this server, and no other page may frame it or learn its address.
const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
         img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::REFERRER_POLICY, "same-origin"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];

type Response = hyper::Response<Either<Full<Bytes>, ReplyBody>>;
type Rejection = (StatusCode, &'static str);

pub(crate) struct Server {
    listener: TcpListener,
    router: Arc<Router>,
}

struct Router {
    port: u16,
    /// Every path begins with it.
    secret: String,
    study: Study,
}

impl Server {
    /// Without a port it takes the usual one of its data folder or, if that is in use, a free one.
    pub fn bind(port: Option<u16>, settings: Settings) -> io::Result<Self> {
        let listen = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = match port {
            Some(port) => listen(port)?,
            None => listen(usual_port(&settings.data_folder)).or_else(|_| listen(0))?,
        };
        let mut random = [0; 16];
        getrandom::fill(&mut random).map_err(|error| io::Error::other(error.to_string()))?;
        let router = Router {
            port: listener.local_addr()?.port(),
            secret: format!("{:032x}", u128::from_le_bytes(random)),
            study: Study::new(settings),
        };
        Ok(Self { listener, router: Arc::new(router) })
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{}/", self.router.port, self.router.secret)
    }

    /// Reads the inputs in the background, and serves until the process ends.
    pub fn run(self) -> io::Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let router = self.router.clone();
        runtime.spawn_blocking(move || router.study.fill_library());
        runtime.block_on(self.accept_all())
    }

    async fn accept_all(self) -> io::Result<()> {
        self.listener.set_nonblocking(true)?;
        let listener = tokio::net::TcpListener::from_std(self.listener)?;
        loop {
            let Ok((stream, _)) = listener.accept().await else {
                // Too many connections are open, and some will close.
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            };
            // Each line of a reply is wanted at once.
            let _ = stream.set_nodelay(true);
            let router = self.router.clone();
            let service = service_fn(move |request| router.clone().respond(request));
            let mut builder = http1::Builder::new();
            builder.timer(TokioTimer::new());
            tokio::spawn(builder.serve_connection(TokioIo::new(stream), service));
        }
    }
}

impl Router {
    async fn respond(self: Arc<Self>, request: Request<Incoming>) -> Result<Response, Infallible> {
        Ok(self.route(request).await.unwrap_or_else(|(status, reason)| {
            let line = Refusal::from(reason).line();
            response(status, "text/plain; charset=utf-8", Either::Left(line.into()))
        }))
    }

    async fn route(self: Arc<Self>, request: Request<Incoming>) -> Result<Response, Rejection> {
        let path = self.admit(&request)?.to_owned();
        match (request.method(), path.strip_prefix("api/")) {
            (&Method::GET, None) => {
                let (kind, text) =
                    assets::find(&path).ok_or((StatusCode::NOT_FOUND, "there is no such page"))?;
                Ok(response(StatusCode::OK, kind, Either::Left(text.into())))
            }
            (&Method::POST, Some(name)) => {
                let name = name.to_owned();
                let body = read_whole(request.into_body()).await?;
                let (reply, mut lines) = Reply::new();
                tokio::task::spawn_blocking(move || api::call(&self.study, &name, &body, &reply));
                Ok(response(lines.status().await, JSON_LINES, Either::Right(lines)))
            }
            _ => Err((StatusCode::METHOD_NOT_ALLOWED, "pages take GET, and calls take POST")),
        }
    }

    /// The path after the secret, if the request is from our own page.
    fn admit<'a>(&self, request: &'a Request<Incoming>) -> Result<&'a str, Rejection> {
        let value = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or(""));
        // A foreign site can point its own name at this address, but cannot hide that name.
        if !value(header::HOST).is_some_and(|host| self.is_own_host(host)) {
            return Err((
                StatusCode::FORBIDDEN,
                "this server answers only as 127.0.0.1 or localhost",
            ));
        }
        let is_own_origin = |origin: &str| {
            origin.strip_prefix("http://").is_some_and(|host| self.is_own_host(host))
        };
        if !value(header::ORIGIN).is_none_or(is_own_origin) {
            return Err((StatusCode::FORBIDDEN, "this server answers only its own page"));
        }
        match request.uri().path().trim_start_matches('/').split_once('/') {
            Some((secret, path)) if self.is_secret(secret) => Ok(path),
            _ => {
                Err((StatusCode::FORBIDDEN, "open the whole address that `hivetool study` printed"))
            }
        }
    }

    fn is_own_host(&self, host: &str) -> bool {
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        matches!(name, "127.0.0.1" | "localhost") && port == self.port.to_string()
    }

    /// It takes as long wherever the first difference is, so its time tells nothing.
    fn is_secret(&self, given: &str) -> bool {
        let pairs = given.bytes().zip(self.secret.bytes());
        let differences = pairs.fold(0, |found, (a, b)| std::hint::black_box(found | (a ^ b)));
        given.len() == self.secret.len() && differences == 0
    }
}

/// The browser's storage belongs to a port, and may hold a comment that the last run did not get.
fn usual_port(data_folder: &Path) -> u16 {
    let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(data_folder);
    20_000 + (hash % 10_000) as u16
}

async fn read_whole(body: Incoming) -> Result<Bytes, Rejection> {
    let too_large =
        (StatusCode::PAYLOAD_TOO_LARGE, "a request may have 64 MiB; give larger files as inputs");
    if body.size_hint().lower() > MAX_REQUEST as u64 {
        return Err(too_large);
    }
    match Limited::new(body, MAX_REQUEST).collect().await {
        Ok(whole) => Ok(whole.to_bytes()),
        Err(error) if error.is::<LengthLimitError>() => Err(too_large),
        Err(_) => Err((StatusCode::BAD_REQUEST, "the request was cut off")),
    }
}

fn response(
    status: StatusCode,
    kind: &'static str,
    body: Either<Full<Bytes>, ReplyBody>,
) -> Response {
    let mut response = Response::new(body);
    *response.status_mut() = status;
    for (name, value) in HEADERS.into_iter().chain([(header::CONTENT_TYPE, kind)]) {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
