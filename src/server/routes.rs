//! What is at each address.

use super::room::{self, Visit};
use super::socket::{self, LONGEST_MESSAGE};
use super::{Server, creation, pictures};
use crate::together::wire::{Claim, Claimed, Created, Denial, Told};
use axum::Router;
use axum::extract::ws::{WebSocket, WebSocketUpgrade};
use axum::extract::{ConnectInfo, FromRequestParts, Path, Request, State};
use axum::http::request::Parts;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::serve::ListenerExt;
use serde_json::json;
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::oneshot;

/// In bytes. A host's mods may have 12 MB of pictures.
const LARGEST_MATCH: usize = 16 << 20;

const PAGE: [(&str, &str, &str); 6] = [
    ("/", "text/html", include_str!("page/index.html")),
    ("/page.css", "text/css", include_str!("page/page.css")),
    ("/main.js", "text/javascript", include_str!("page/main.js")),
    ("/connection.js", "text/javascript", include_str!("page/connection.js")),
    ("/draw.js", "text/javascript", include_str!("page/draw.js")),
    ("/turn.js", "text/javascript", include_str!("page/turn.js")),
];

pub async fn serve(listener: tokio::net::TcpListener, server: Arc<Server>, site: Option<PathBuf>) {
    let mut router = Router::new()
        .route("/health", get(async || "ok\n"))
        .route("/api/matches", post(create_by_post).get(create_by_socket))
        .route("/api/matches/{id}/socket", get(listen))
        .route("/api/rooms/{code}/socket", get(claim))
        .route("/api/matches/{match}/pictures/{content}/{kind}/{id}/{colour}", get(pictures::serve));
    for (path, kind, text) in PAGE {
        let headers = [
            (header::CONTENT_TYPE, format!("{kind}; charset=utf-8")),
            (
                header::CONTENT_SECURITY_POLICY,
                "default-src 'self'; connect-src 'self' ws: wss:; img-src 'self' data:".to_owned(),
            ),
            (header::CACHE_CONTROL, "no-cache".to_owned()),
        ];
        router = router.route(path, get(async move || (headers, text)));
    }
    if let Some(site) = site {
        router = router.nest_service("/play/", tower_http::services::ServeDir::new(site));
    }
    // Messages are small, and each is waited for.
    let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
    axum::serve(listener, router.with_state(server).into_make_service_with_connect_info::<SocketAddr>())
        .await
        .ok();
}

/// A client's address. A proxy on this machine is believed about it, and nobody else is.
struct Caller(IpAddr);

impl<S: Sync> FromRequestParts<S> for Caller {
    type Rejection = StatusCode;

    async fn from_request_parts(parts: &mut Parts, _: &S) -> Result<Caller, StatusCode> {
        let peer = parts
            .extensions
            .get::<ConnectInfo<SocketAddr>>()
            .ok_or(StatusCode::INTERNAL_SERVER_ERROR)?
            .ip()
            .to_canonical();
        let forwarded =
            parts.headers.get_all("x-forwarded-for").iter().next_back().filter(|_| peer.is_loopback());
        Ok(Caller(
            forwarded
                .and_then(|all| all.to_str().ok()?.rsplit(',').next()?.trim().parse().ok())
                .unwrap_or(peer),
        ))
    }
}

/// Refusals go down the socket, since a browser does not let a page read the status of a handshake.
fn open<Served: Future<Output = ()> + Send>(
    server: &Server,
    caller: IpAddr,
    upgrade: WebSocketUpgrade,
    longest: usize,
    serve: impl FnOnce(WebSocket) -> Served + Send + 'static,
) -> Response {
    let place = server.sockets.take(caller, server.limits.sockets);
    // The usual buffers are 128 KB each.
    let upgrade =
        upgrade.read_buffer_size(512).write_buffer_size(0).max_message_size(longest).max_frame_size(longest);
    upgrade.on_upgrade(move |socket| async move {
        match place {
            Ok(_place) => serve(socket).await,
            Err(why) => Box::pin(socket::part(socket, Told::Error(why.into()))).await,
        }
    })
}

async fn listen(
    State(server): State<Arc<Server>>,
    Caller(caller): Caller,
    Path(id): Path<String>,
    upgrade: WebSocketUpgrade,
) -> Response {
    open(&server.clone(), caller, upgrade, LONGEST_MESSAGE, move |socket| socket::listen(server, socket, id))
}

/// `request` is read only once there is room for it.
async fn create(
    server: &Server,
    caller: IpAddr,
    request: impl Future<Output = Result<Vec<u8>, Denial>>,
) -> Result<Created, Denial> {
    if !caller.is_loopback() && !server.creations.take(caller) {
        return Err("too many matches have been made from your address; wait a minute".into());
    }
    let _place = server.uploads.acquire().await;
    creation::create(server, request.await?).await
}

async fn create_by_post(
    State(server): State<Arc<Server>>,
    Caller(caller): Caller,
    request: Request,
) -> Response {
    let body = async {
        match tokio::time::timeout(
            Duration::from_secs(30),
            axum::body::to_bytes(request.into_body(), LARGEST_MATCH),
        )
        .await
        {
            Ok(Ok(bytes)) => Ok(bytes.into()),
            _ => Err(format!(
                "the request must come within 30 seconds, and be at most {} MB",
                LARGEST_MATCH >> 20
            )
            .into()),
        }
    };
    let (status, body) = match create(&server, caller, body).await {
        Ok(created) => (StatusCode::OK, json!(created)),
        Err(denial) => (StatusCode::BAD_REQUEST, json!({"error": denial.error})),
    };
    (status, [(header::CONTENT_TYPE, "application/json")], body.to_string()).into_response()
}

/// The game has sockets but no other way to send a request, and a page from elsewhere may open one.
async fn create_by_socket(
    State(server): State<Arc<Server>>,
    Caller(caller): Caller,
    upgrade: WebSocketUpgrade,
) -> Response {
    open(&server.clone(), caller, upgrade, LARGEST_MATCH, async move |mut socket| {
        let created = create(&server, caller, socket::question(&mut socket, LARGEST_MATCH)).await;
        socket::part(socket, created.map_or_else(Told::Error, Told::reply)).await;
    })
}

async fn claim(
    State(server): State<Arc<Server>>,
    Caller(caller): Caller,
    Path(code): Path<String>,
    upgrade: WebSocketUpgrade,
) -> Response {
    open(&server.clone(), caller, upgrade, LONGEST_MESSAGE, async move |mut socket| {
        let claimed = take_seat(&server, caller, code, &mut socket).await;
        socket::part(socket, claimed.map_or_else(Told::Error, Told::reply)).await;
    })
}

async fn take_seat(
    server: &Arc<Server>,
    caller: IpAddr,
    code: String,
    socket: &mut WebSocket,
) -> Result<Claimed, Denial> {
    let claim = socket::question(socket, LONGEST_MESSAGE).await?;
    let claim: Box<Claim> =
        serde_json::from_slice(&claim).map_err(|error| format!("that is not a claim: {error}"))?;
    if !server.guesses.take(caller) {
        return Err(Denial::for_good("too many wrong codes have come from your address; wait a minute"));
    }
    let id = server.database.id_for(code.to_uppercase()).await?;
    let id = id.ok_or_else(|| Denial::for_good("no room on this server has that code"))?;
    server.guesses.give_back(caller);
    let (answer, answered) = oneshot::channel();
    room::enter(server, &id).await?.send(Visit::Claim { claim, answer }).await.ok();
    answered.await.unwrap_or_else(|_| Err("the server met an internal error".into()))
}
