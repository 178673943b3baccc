//! From a host's request to a stored match.

use super::contents::HeldContent;
use super::table::{Holder, Opening};
use super::{Server, aside, digest};
use crate::chance::{Chance, Seed, Stream};
use crate::content::{Player, Ruleset, Scenario, SideEntry};
use crate::rules::Game;
use crate::together::wire::{self, Created, Denial, NewMatch, NewSeat, SeatToken, TakenBy};
use crate::together::{Link, new_token};
use serde_json::{Value, json};
use std::sync::Arc;

/// With no vowels, a code is never a word.
pub const CODE_LETTERS: &str = "BCDFGHJKLMPQRSTVWXZ";
/// More would make a computer's turn, and a list of legal commands, too long for a server that others share.
const MOST_PIECES: usize = 120;

/// A match that is ready to be stored.
pub struct Draft {
    pub start: Scenario,
    seats: Vec<NewSeat>,
    is_party: bool,
    content: Arc<HeldContent>,
}

pub async fn create(server: &Server, request: Vec<u8>) -> Result<Created, Denial> {
    store(server, draft(server, request).await?).await
}

pub async fn draft(server: &Server, request: Vec<u8>) -> Result<Draft, Denial> {
    let parse = move || {
        let mut request: Value =
            serde_json::from_slice(&request).map_err(|error| format!("not valid JSON: {error}"))?;
        let content = request
            .as_object_mut()
            .ok_or(r#"a match is an object, such as {"seats": ["human", "adept"]}"#)?
            .remove("content");
        Ok::<_, String>((request, content.map(|content| content.to_string())))
    };
    let (mut request, content) = aside(parse).await??;
    wire::check_version(request["version"].as_u64().map(|version| version as u32))?;
    let content = match content {
        Some(json) => server.contents.read(json).await?,
        None => server.contents.usual.clone(),
    };
    let seats = request.get_mut("seats").and_then(Value::as_array_mut).into_iter().flatten();
    seats.filter(|seat| seat.is_string()).for_each(|seat| *seat = json!({"seat": seat}));
    let set_up = move || {
        let new: NewMatch =
            content.ruleset.read("the match", &request).map_err(|problems| problems.0[0].to_string())?;
        Ok::<_, String>(Draft {
            start: start(&content.ruleset, &new)?,
            seats: new.seats,
            is_party: new.party,
            content,
        })
    };
    Ok(aside(set_up).await??)
}

fn start(
    ruleset: &Arc<Ruleset>,
    NewMatch { seats, options, map, .. }: &NewMatch,
) -> Result<Scenario, String> {
    let side = |NewSeat { name, seat, kind, face, colour, team, .. }: &NewSeat| {
        kind.iter().try_for_each(|kind| ruleset.wizard_named(kind).map(drop))?;
        Ok(SideEntry {
            name: name.clone(),
            seat: *seat,
            kind: kind.clone(),
            face: *face,
            colour: *colour,
            team: *team,
            ..SideEntry::default()
        })
    };
    let sides = seats.iter().map(side).collect::<Result<Vec<_>, String>>()?;
    if options.draft {
        return Err("a draft is played at one screen, and not on a server".to_owned());
    }
    let room = map.as_ref().map_or(2..=4, |map| map.position.room());
    let start = match map {
        _ if !room.contains(&sides.len()) => {
            return Err(format!("this match needs {} to {} seats", room.start(), room.end()));
        }
        Some(map) if map.position.pieces.len() > MOST_PIECES => {
            return Err(format!("a map has at most {MOST_PIECES} pieces here"));
        }
        Some(map) => options.start_on_map(ruleset, map, &sides, Seed::fresh()),
        None => options.generate(ruleset, sides, Seed::fresh()),
    };
    Game::new(ruleset.clone(), &start.position).map_err(|flaw| flaw.to_string())?;
    Ok(start)
}

pub async fn store(
    server: &Server,
    Draft { start, seats, is_party, content }: Draft,
) -> Result<Created, Denial> {
    let mut seats = seats.into_iter();
    let hold = |side: &SideEntry| match (!side.horde)
        .then(|| seats.next())
        .flatten()
        .map(|seat| (seat.seat, seat.by))
    {
        Some((Player::Human, TakenBy::Token)) => {
            let token = new_token();
            (Holder::Token { digest: digest(&token), is_phone: false }, SeatToken { token: Some(token) })
        }
        Some((Player::Human, TakenBy::Code)) => (Holder::Free, SeatToken { token: None }),
        Some((Player::Human, TakenBy::Host)) => (Holder::Host, SeatToken { token: None }),
        _ => (Holder::Nobody, SeatToken { token: None }),
    };
    let ((holders, seats), host) = (start.position.sides.iter().map(hold).unzip(), new_token());
    let opening = Opening {
        start: content.ruleset.write(&start),
        secret: start.settings.secret_seed,
        holders,
        host: digest(&host),
        is_party,
    };
    let opening = json!(opening).to_string();
    // Another match may have the first code that is drawn.
    for _ in 0..4 {
        let mut dice = Seed::fresh().dice(Stream::Play);
        let drawn =
            std::iter::repeat_with(|| char::from(CODE_LETTERS.as_bytes()[dice.pick(CODE_LETTERS.len())]));
        let code: String = server.letter.into_iter().chain(drawn).take(Link::CODE_LETTERS).collect();
        let id = code[..1].to_lowercase() + &new_token()[..23];
        let row = [id.clone(), code.clone(), opening.clone()];
        if server.database.add(row, (content.id.clone(), content.json.clone()), server.limits.matches).await?
        {
            return Ok(Created { id, seats, host, code });
        }
    }
    Err(format!("the server has its limit of {} matches", server.limits.matches).into())
}
