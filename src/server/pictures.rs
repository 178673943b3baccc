//! Sprites for a phone, drawn as the game draws them.

use super::contents::HeldContent;
use super::{Server, aside};
use crate::art::{Look, Picture};
use crate::content::Colour;
use crate::text;
use axum::extract::{Path, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// In pixels.
const SIDE: u32 = 108;

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Creature,
    Shade,
    Sprite,
}

/// Where a picture is, from the folder of its content.
pub fn path(kind: Kind, id: &str, colour: Colour) -> String {
    let id = percent_encoding::utf8_percent_encode(id, percent_encoding::NON_ALPHANUMERIC);
    format!("{}/{id}/{}", text::spelling(kind), text::spelling(colour))
}

/// The match is in the address only for a proxy to go by.
pub async fn serve(
    State(server): State<Arc<Server>>,
    Path((_, content, kind, id, colour)): Path<(String, String, Kind, String, Colour)>,
) -> Response {
    let _turn = server.painter.acquire().await;
    let Ok(content) = server.contents.load(&server.database, &content).await else {
        return StatusCode::NOT_FOUND.into_response();
    };
    match aside(move || draw(&content, kind, &id, colour)).await {
        Ok(Some(png)) => {
            ([(header::CONTENT_TYPE, "image/png"), (header::CACHE_CONTROL, "max-age=604800")], png)
                .into_response()
        }
        _ => StatusCode::NOT_FOUND.into_response(),
    }
}

fn draw(content: &HeldContent, kind: Kind, id: &str, colour: Colour) -> Option<Vec<u8>> {
    let creature = || Some(&content.ruleset[content.ruleset.creature_named(id)?]);
    let picture = match kind {
        Kind::Creature => Picture::Sprite(
            creature()?.sprite(),
            Look { swaps: creature()?.recolour.swaps(), ..Look::team(colour) },
        ),
        Kind::Shade => Picture::Sprite(creature()?.sprite(), Look { pale: true, ..Look::PLAIN }),
        Kind::Sprite => Picture::Sprite(id, Look::team(colour)),
    };
    picture.render(&content.drawings, SIDE, SIDE)?.encode_png().ok()
}
