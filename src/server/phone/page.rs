//! The whole of a phone's page: the seats, the board, its own hands and the log.

use crate::content::{Colour, Creature, Objective, Player, SpellId, Terrain};
use crate::orders;
use crate::rules::combat::style;
use crate::rules::{
    Board, Event, Feature, Ground, Patch, Piece, SideId, Square, Stats, View, items, objectives, spells,
};
use crate::server::messages::Audience;
use crate::server::pictures::{self, Kind};
use crate::session::MatchState;
use crate::text::{self, Span};
use crate::together::wire::Presence;
use serde_json::{Map, Value, json};

const LOG_LINES: usize = 30;

pub fn page(audience: Audience) -> Map<String, Value> {
    let (table, state, view) = (audience.table, audience.table.state(), audience.view());
    let (board, narrator, standing) = (state.board(), state.narrator(), audience.standing());
    let turn = view.filter(|_| audience.is_own_turn());
    let seat = |(side, seat): (SideId, crate::together::wire::SeatState)| {
        let note = match seat.presence {
            _ if board.side(side).out => "out".to_owned(),
            _ if seat.player != Player::Human => text::word(seat.player),
            Presence::Free => "free".to_owned(),
            Presence::Away => "away".to_owned(),
            _ => String::new(),
        };
        let team = board.side(side).team.map(|team| text::team_name(Some(team)));
        let note = [Some(note).filter(|note| !note.is_empty()), team]
            .into_iter()
            .flatten()
            .collect::<Vec<_>>()
            .join(" · ");
        json!({"name": seat.name, "colour": state.seat(side).colour, "note": note, "active": side == board.active() && table.mover().is_some()})
    };
    let lines = table
        .recent
        .iter()
        .rev()
        .flat_map(|events| (0..events.len()).rev().filter_map(|index| narrator.line(events, index)));
    let span =
        |span: &Span| json!({"text": span.text, "colour": span.side.map(|side| state.seat(side).colour)});
    let page = json!({
        "seq": table.seq,
        "side": view.map(|view| view.side),
        "hasSite": audience.has_site,
        "headline": audience.headline(),
        "isMyTurn": turn.is_some(),
        "isFilling": table.is_filling(),
        "isOver": board.is_over(),
        "isHandedOver": audience.handed_over().is_some() && !board.is_over(),
        "canUndo": standing.can_undo,
        "timeLeft": standing.time_left,
        "warnings": turn.map(|view| orders::warnings(view, &narrator, true)).unwrap_or_default(),
        "seats": board.sides().zip(audience.seat_states()).map(seat).collect::<Value>(),
        "goals": board.story().objectives.iter().filter_map(|it| goal(state, it, view)).collect::<Value>(),
        "outcome": text::outcome(&narrator, board),
        "speech": speech(audience),
        "pictures": format!("pictures/{}/", table.content.id),
        "width": board.tiles().width(),
        "height": board.tiles().height(),
        "squares": board.tiles().squares().filter_map(|at| square(state, at)).collect::<Value>(),
        "pieces": board.pieces().iter().map(|it| piece(state, it, view.filter(|view| view.side == it.side))).collect::<Value>(),
        "log": lines.take(LOG_LINES).map(|line| line.0.iter().map(span).collect::<Value>()).collect::<Value>(),
    });
    if let Value::Object(page) = page { page } else { Map::new() }
}

/// Nothing, for an optional goal of an enemy's.
fn goal(state: &MatchState, objective: &Objective, view: Option<View>) -> Option<Value> {
    let (board, side) = (state.board(), objectives::side(objective));
    let is_ours = view.is_some_and(|view| board.friendly(view.side, side));
    let whose = if is_ours { String::new() } else { format!("{}: ", state.seat(side).name) };
    let result = objectives::result(board, objective);
    let pieces = board
        .pieces()
        .iter()
        .filter(|it| objective.tag.is_some() && objectives::concerns(board, objective, it));
    let squares = board.tiles().squares().filter(|&at| objectives::covers(board, objective, at));
    let marked: Vec<Square> =
        squares.chain(pieces.map(|piece| piece.at)).filter(|_| result.is_none()).collect();
    (is_ours || !objective.optional).then(|| {
        json!({
            "words": whose + &text::objective(objective),
            "progress": text::objective_progress(board, objective),
            "result": result,
            "isOptional": objective.optional,
            "squares": marked,
        })
    })
}

/// What the script has said since this side last had the turn.
fn speech(audience: Audience) -> Vec<String> {
    let (state, mut turns) = (audience.table.state(), 0);
    let (narrator, mut said) = (state.narrator(), Vec::new());
    for event in audience.table.recent.iter().rev().flat_map(|events| events.iter().rev()) {
        match *event {
            Event::Turn { .. } => turns += 1,
            Event::Scripted { entry, step, who, .. } if turns <= state.seats().len() => {
                said.extend(text::speech(&narrator, entry, step, who).map(|line| line.to_string()))
            }
            _ => {}
        }
    }
    said.reverse();
    said
}

/// Nothing, for bare floor.
fn square(state: &MatchState, at: Square) -> Option<Value> {
    let (board, sprite) = (state.board(), |name: &str| pictures::path(Kind::Sprite, name, Colour::Azure));
    let (tile, ruleset) = (board.tiles()[at], board.ruleset());
    let ground = json!(tile.ground)["kind"].as_str().unwrap_or_default().to_owned();
    let owned = |side: SideId, what: &str| format!("{}’s {what}", state.seat(side).name);
    let mut things: Vec<(Option<String>, String)> = Vec::new();
    things.extend(match tile.ground {
        Ground::Floor => None,
        Ground::Fire { .. } | Ground::Door | Ground::Trap | Ground::Web => {
            Some((Some(sprite(&ground)), ground.clone()))
        }
        _ => Some((None, ground.clone())),
    });
    things.extend(tile.feature.map(|feature| match feature {
        Feature::Tree { side } => (Some(sprite("tree")), owned(side, "tree")),
        Feature::Orb { side, wear } if wear.strain > 0 => {
            (Some(sprite("orb_empty")), owned(side, &format!("orb, strain {}", wear.strain)))
        }
        Feature::Orb { side, .. } => (Some(sprite("orb_empty")), owned(side, "orb")),
        Feature::Mirkwood { .. } => (Some(sprite("mirkwood")), text::word(Terrain::Mirkwood)),
        Feature::Patch(Patch { terrain, side }) => {
            let (kind, colour) =
                (&ruleset[terrain], side.map_or(Colour::Azure, |side| state.seat(side).colour));
            let name = side.map_or(kind.name.clone(), |side| owned(side, &kind.name));
            let [gist, _] = text::terrain_help(ruleset, Terrain::Described(terrain));
            (Some(pictures::path(Kind::Sprite, kind.sprite(), colour)), format!("{name}. {gist}"))
        }
        Feature::Crystal => (Some(sprite("crystal")), text::word(Terrain::Crystal)),
    }));
    let lying = items::lying_at(board, at);
    things.extend(lying.map(|gear| {
        (Some(sprite(&format!("item_{}", ruleset[gear.item].id))), text::gear_label(ruleset, gear))
    }));
    let shade = tile.shade.map(|shade| &ruleset[shade.creature]);
    things.extend(shade.map(|kind| {
        (Some(pictures::path(Kind::Shade, &kind.id, Colour::Azure)), format!("shade of {}", kind.name))
    }));
    things.extend(board.is_doomed(at).then(|| (None, "falls this round".to_owned())));
    let owner = if let Some(
        Feature::Tree { side } | Feature::Orb { side, .. } | Feature::Patch(Patch { side: Some(side), .. }),
    ) = tile.feature
    {
        Some(state.seat(side).colour)
    } else {
        None
    };
    let (pictures, words): (Vec<_>, Vec<_>) = things.into_iter().unzip();
    (!words.is_empty()).then(|| {
        let pictures: Vec<String> = pictures.into_iter().flatten().collect();
        json!({"at": at, "ground": ground, "colour": owner, "isDoomed": board.is_doomed(at), "pictures": pictures, "words": text::capitalised(&words.join(", "))})
    })
}

/// `own` is the listener's view, if the piece is theirs.
fn piece(state: &MatchState, piece: &Piece, own: Option<View>) -> Value {
    let (board, seat) = (state.board(), state.seat(piece.side));
    let (kind, is_illusion) = (board.kind(piece), own.is_some_and(|view| view.is_illusion(piece)));
    let hand = own.map(|view| {
        orders::hand(view, piece).into_iter().map(|id| spell(view, piece, id, seat.colour)).collect()
    });
    json!({
        "at": piece.at,
        "name": if piece.wizard { seat.name.clone() } else { kind.name.clone() },
        "owner": seat.name,
        "colour": seat.colour,
        "picture": pictures::path(Kind::Creature, &kind.id, seat.colour),
        "words": describe(board, piece, is_illusion),
        "life": style::life(board, piece).map(|life| [life.now, life.most]),
        "isMine": own.is_some(),
        "isDone": piece.is_done(),
        "isIllusion": is_illusion,
        "hand": hand.unwrap_or(Value::Array(Vec::new())),
    })
}

fn numbers(kind: &Creature, Stats { attack, defence, moves, .. }: Stats) -> String {
    let moves = if kind.moves == 0 { 0 } else { moves };
    format!("Attack {attack}, defence {defence}, {}", text::counted(moves.into(), "move"))
}

fn describe(board: &Board, piece: &Piece, is_illusion: bool) -> String {
    let (ruleset, stats) = (board.ruleset(), piece.stats);
    let mut facts = vec![numbers(board.kind(piece), stats)];
    facts.extend(board.mount_at(piece.at).map(|mount| format!("rides {}", board.kind(mount).name)));
    facts.extend(piece.held.then(|| "held".to_owned()));
    facts.extend((piece.side == board.active()).then(|| format!("{} left", piece.moves_left)));
    facts.extend(is_illusion.then(|| "illusion".to_owned()));
    facts.extend((piece.proven && !piece.wizard).then(|| "proven real".to_owned()));
    facts.extend(style::gauges(board, piece).into_iter().map(text::gauge_label));
    facts.extend(piece.body.dying.map(|_| "dying".to_owned()));
    facts.extend(piece.body.guard.map(|half| format!("guards {}", text::height(half))));
    facts.extend(
        board
            .kind(piece)
            .missile
            .map(|it| format!("{} {}, range {}", text::word(it.kind), it.attack, it.range)),
    );
    facts.extend(stats.traits.iter().map(text::word));
    facts.extend(board.marks(piece).map(|mark| text::mark_label(ruleset, mark)));
    facts.extend(board.worn(piece).map(|gear| text::gear_label(ruleset, gear)));
    facts.extend(text::habits(ruleset, board.kind(piece)));
    facts.join(" · ")
}

fn spell(view: View, piece: &Piece, id: SpellId, colour: Colour) -> Value {
    let (ruleset, spell) = (view.board.ruleset(), &view.board.ruleset()[id]);
    let called = spell.calls().map(|creature| &ruleset[creature]);
    let words = called.map(|kind| {
        let notes = text::creature_notes(ruleset, kind).join(" ");
        format!("{}. {notes}", numbers(kind, Stats::of(kind))).trim_end().to_owned()
    });
    json!({
        "id": spell.id,
        "name": orders::name_in_hand(view, piece, id),
        "chance": spells::spell_odds(view.board, piece, spell).shown(),
        "alignment": text::alignment(spell.alignment),
        "picture": called.map_or(pictures::path(Kind::Sprite, &spell.id, colour), |kind| pictures::path(Kind::Creature, &kind.id, colour)),
        "words": words.unwrap_or_else(|| text::explain_spell(ruleset, spell)),
        "hindrance": orders::hindrance(view, piece, id),
    })
}
