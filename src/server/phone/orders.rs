//! Where a piece can act, and each thing that it can do at one square, as a button's words and its commands.

use crate::chance::Odds;
use crate::content::{Half, SpellId, TargetKind};
use crate::orders::{ChosenSpell, Order, Selected};
use crate::rules::combat::duel;
use crate::rules::{BlowKind, Command, Phase, Refusal, Square, View, check, legal, movement, spells};
use crate::text;
use serde_json::{Value, json};

pub fn orders(view: View, from: Square, spell: Option<SpellId>, to: Option<Square>) -> Result<Value, String> {
    let (board, refused) = (view.board, |refusal| text::refusal(view.board.ruleset(), refusal));
    let piece = check::turn(view).and_then(|()| check::actor(view, from)).map_err(refused)?;
    to.iter().try_for_each(|&to| check::inside(board, to)).map_err(refused)?;
    if spell.is_some_and(|spell| !view.spells(piece).contains(&spell)) {
        return Err("that piece does not hold that spell".to_owned());
    }
    let aim = spell.map(|spell| ChosenSpell { spell, illusion: false, gift: None, original: None });
    let phase = if aim.is_some() { Phase::Casting } else { Phase::Moving };
    let selected = Selected { view, piece, phase, aim, height: None, is_watched: false };

    let (mut targets, mut squares): (Vec<Square>, Vec<Square>) = selected
        .targets()
        .into_iter()
        .partition(|&at| board.piece_at(at).is_some() || selected.is_target(at));
    if aim.is_none() {
        squares.extend(movement::reach(board, piece).stops()[1..].iter().map(|stop| stop.at));
        squares.extend(legal::flight_targets(board, piece).filter(|&at| !selected.is_target(at)));
        targets.extend(selected.dying_friends());
        targets
            .extend(board.pieces_of(piece.side).map(|own| own.at).filter(|&at| selected.ride_on(at).is_ok()));
    }
    let is_on_itself = spell.is_some_and(|spell| board.ruleset()[spell].target.kind == TargetKind::Caster);
    let to = to.or(is_on_itself.then_some(from));
    let choices = to.map(|to| choices(selected, to)).unwrap_or_default();
    let why_not = to.filter(|&to| choices.is_empty() && to != from).and_then(|to| selected.order(to).err());
    let area = spell
        .zip(to)
        .filter(|_| !choices.is_empty())
        .map(|(spell, to)| spells::area(board, &board.ruleset()[spell], piece, to));
    Ok(json!({
        "squares": squares,
        "targets": targets,
        "area": area.unwrap_or_default(),
        "whyNot": why_not.map(|refusal: Refusal| text::capitalised(&refused(refusal)) + "."),
        "choices": choices.iter().map(|order| button(selected, order)).collect::<Value>(),
    }))
}

fn choices(selected: Selected, to: Square) -> Vec<Order> {
    let (board, piece) = (selected.view.board, selected.piece);
    if let Some(aim) = selected.aim {
        let mut casts = Vec::new();
        legal::list_casts(selected.view, piece, aim.spell, &mut casts);
        let names_item = board.ruleset()[aim.spell].target.kind == TargetKind::Item;
        // The game picks the place for a copy.
        casts.retain(|command| {
            matches!(command, Command::Cast(cast) if cast.to.unwrap_or(cast.from) == to && cast.place.is_none() && cast.item.is_some() == names_item)
        });
        return casts.into_iter().filter_map(|cast| selected.deed(cast).ok()).collect();
    }
    if to == piece.at {
        return duel::guards(board, piece)
            .into_iter()
            .filter_map(|guard| selected.deed(guard).ok())
            .collect();
    }
    if !selected.is_target(to) {
        let phases = [Phase::Moving, Phase::Flying, Phase::Firing].into_iter();
        let mut orders: Vec<Order> =
            phases.filter_map(|phase| Selected { phase, ..selected }.order(to).ok()).collect();
        let dismount = Command::Dismount { from: piece.at, to };
        orders.retain(|order| order.deed != Some(dismount));
        orders.extend([selected.ride_on(to), selected.deed(dismount)].into_iter().flatten());
        return orders;
    }
    let blows = BlowKind::ALL.into_iter().flat_map(|kind| {
        let is_aimed = kind != BlowKind::Shot && !duel::aims(board).is_empty();
        let heights = if is_aimed { &[Some(Half::Upper), Some(Half::Lower)][..] } else { &[None] };
        heights.iter().filter_map(move |&height| Selected { height, ..selected }.walk_up(kind, to).ok())
    });
    let mut blows: Vec<Order> = blows.collect();
    blows.sort_by_key(|order| std::cmp::Reverse(order.promise()));
    blows.dedup_by_key(|order| order.deed);
    blows
}

fn button(selected: Selected, order: &Order) -> Value {
    let (board, from) = (selected.view.board, selected.piece.at);
    let ruleset = board.ruleset();
    let deed = order.deed.map(|deed| match deed {
        Command::Cast(cast) if cast.illusion => "illusion".to_owned(),
        Command::Cast(cast) if ruleset[cast.spell].calls().is_some() => "real".to_owned(),
        Command::Cast(cast) => match (cast.gift, cast.item) {
            (Some(gift), _) => format!("give {}", ruleset[gift].name),
            (_, Some(item)) => format!("cast on the {}", ruleset[item].name),
            _ => "cast".to_owned(),
        },
        Command::Fire { .. } => "shoot".to_owned(),
        Command::Fly { .. } if order.strikes() => "dive".to_owned(),
        Command::Fly { .. } => "fly here".to_owned(),
        Command::Guard { half, .. } => format!("guard {}", text::height(half)),
        Command::Help { .. } => "help up".to_owned(),
        Command::Ride { .. } => "ride".to_owned(),
        Command::Dismount { .. } => "dismount".to_owned(),
        _ => "strike".to_owned(),
    });
    let words = match deed {
        None => "walk here".to_owned(),
        Some(deed) if order.walk.is_empty() => deed,
        Some(deed) => format!("walk and {deed}"),
    };
    let is_cast = matches!(order.deed, Some(Command::Cast(_)));
    let forecast = order
        .forecast
        .as_ref()
        .filter(|forecast| is_cast || forecast.odds() != Odds::CERTAIN || order.strikes());

    let notes = [
        forecast.filter(|forecast| forecast.hits.is_some()).map(|forecast| text::working(ruleset, forecast)),
        selected.caution(order),
    ];
    json!({
        "words": text::capitalised(&words),
        "odds": forecast.map(text::prospect),
        "note": notes.into_iter().flatten().collect::<Vec<_>>().join(" · "),
        "isIllusion": matches!(order.deed, Some(Command::Cast(cast)) if cast.illusion),
        "commands": ruleset.write(&order.commands(from).collect::<Vec<_>>()),
    })
}
