//! What the end of a match looks back on: kills, luck and bluffs.

use crate::chance::Odds;
use crate::content::{CreatureId, StatusId};
use crate::rules::{Cause, Command, Delivery, Event, Game, Piece, SideId, Square, Who};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Chronicle {
    pub kills: Vec<Kill>,
    /// For each side, in seat order.
    pub luck: Vec<Luck>,
    pub bluffs: Vec<Bluff>,
    #[serde(rename = "dying", default, skip_serializing_if = "Vec::is_empty")]
    ailing: Vec<Ailing>,
}

/// A piece that may die of something later, and the side that left it so.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
struct Ailing {
    at: Square,
    /// With none, it is dying.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    status: Option<StatusId>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    by: Option<SideId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Kill {
    pub round: u32,
    pub victim: Who,
    pub cause: Cause,
    /// The side that brought it about, where the cause names nobody.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub credit: Option<SideId>,
}

impl Kill {
    pub fn killer(&self) -> Option<SideId> {
        named(self.cause).or(self.credit)
    }
}

fn named(cause: Cause) -> Option<SideId> {
    if let Cause::Slain { by } | Cause::Unmasked { by } = cause { Some(by.side) } else { None }
}

/// A side's own blows and real spells, leaving out those that were certain.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Luck {
    pub rolls: u32,
    pub won: u32,
    /// The sum of their chances, in thousandths.
    pub expected: u32,
}

impl Luck {
    pub fn expected_wins(self) -> f64 {
        f64::from(self.expected) / 1000.
    }

    fn count(&mut self, odds: Odds, won: bool) {
        if odds != Odds::CERTAIN && odds != Odds::NEVER {
            tally(&mut self.rolls, 1);
            tally(&mut self.won, won.into());
            tally(&mut self.expected, (odds.fraction() * 1000.).round() as u32);
        }
    }
}

/// An illusion, and how it fared.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Bluff {
    pub side: SideId,
    pub creature: CreatureId,
    pub round: u32,
    pub kills: u32,
    /// Where it stands, or last stood.
    pub at: Square,
    pub end: Option<Cause>,
}

impl Chronicle {
    pub(super) fn new(game: &Game) -> Chronicle {
        let luck = game.board().sides().map(|_| Luck::default()).collect();
        let mut chronicle = Chronicle { luck, ..Chronicle::default() };
        let pieces = game.board().pieces().iter();
        let mounts = pieces.clone().filter_map(|piece| game.board().mount_at(piece.at));
        pieces.chain(mounts).for_each(|piece| chronicle.note_bluff(game, piece));
        chronicle
    }

    /// Whether it speaks of just these sides, as one that was read from a file may not.
    pub(super) fn suits(&self, sides: usize) -> bool {
        let causes =
            self.kills.iter().map(|kill| kill.cause).chain(self.bluffs.iter().filter_map(|bluff| bluff.end));
        let credits =
            self.kills.iter().map(|kill| kill.credit).chain(self.ailing.iter().map(|ailing| ailing.by));
        let killers = causes.filter_map(named).chain(credits.flatten());
        let victims = self.kills.iter().map(|kill| kill.victim.side);
        let mut named = killers.chain(victims).chain(self.bluffs.iter().map(|bluff| bluff.side));
        self.luck.len() == sides && named.all(|side| side.index() < sides)
    }

    pub(super) fn record(
        &mut self,
        round: u32,
        side: SideId,
        command: Command,
        events: &[Event],
        after: &Game,
    ) {
        let is_illusion = matches!(command, Command::Cast(cast) if cast.illusion);
        // What the world does when a turn is over is nobody's doing.
        let mut mover = command.actor().map(|_| side);
        let mut striker = None;
        for event in events {
            match *event {
                Event::WorldStep | Event::Turn { .. } => mover = None,
                Event::Ability { side, .. } => mover = side,
                Event::Hurt { at, now, .. } if now.dying.is_some() && self.ailment(at, None).is_none() => {
                    self.ailing.push(Ailing { at, status: None, by: striker })
                }
                Event::Marked { at, mark, .. }
                    if mark.status.is_some_and(|status| after.board().ruleset()[status].blow.is_some()) =>
                {
                    self.ailing.retain(|ailing| (ailing.at, ailing.status) != (at, mark.status));
                    self.ailing.push(Ailing { at, status: mark.status, by: mover });
                }
                Event::Cast { who, odds, worked, .. } if !is_illusion => {
                    self.luck[who.side.index()].count(odds, worked)
                }
                Event::Struck { strike, hit } => {
                    striker = strike.blow.by.map(|by| by.side).or(match strike.blow.delivery {
                        Delivery::Blast | Delivery::Trap | Delivery::Terrain(_) => mover,
                        Delivery::Status(status) => self.blame(strike.blow.at, Some(status)),
                        _ => None,
                    });
                    if let Some(by) = strike.blow.by {
                        self.luck[by.side.index()].count(strike.odds, hit);
                    }
                }
                Event::Appeared { at, .. } => {
                    after.board().piece_at(at).into_iter().for_each(|piece| self.note_bluff(after, piece));
                }
                Event::Moved { from, to, .. } => {
                    self.change_bluff(from, |bluff| bluff.at = to);
                    self.ailing.iter_mut().filter(|it| it.at == from).for_each(|it| it.at = to);
                }
                Event::Mounted { from, to, .. } | Event::Dismounted { from, to, .. } => {
                    self.ailing.iter_mut().filter(|it| it.at == from).for_each(|it| it.at = to)
                }
                Event::Died { who, at, cause, .. } => {
                    self.change_bluff(at, |bluff| bluff.end = Some(cause));
                    if let (Cause::Slain { .. }, Some(killer)) = (cause, command.actor()) {
                        self.change_bluff(killer, |bluff| tally(&mut bluff.kills, 1));
                    }
                    let credit = match cause {
                        Cause::Bled => self.blame(at, None),
                        Cause::Succumbed { status } => self.blame(at, Some(status)),
                        Cause::Fell | Cause::Blast | Cause::Trap | Cause::Terrain { .. } => mover,
                        _ => None,
                    };
                    self.ailing.retain(|ailing| ailing.at != at);
                    self.kills.extend((cause != Cause::Vanished).then_some(Kill {
                        round,
                        victim: who,
                        cause,
                        credit,
                    }));
                }
                _ => {}
            }
        }
        let board = after.board();
        self.ailing.retain(|ailing| {
            board.piece_at(ailing.at).is_some_and(|piece| match ailing.status {
                None => piece.body.dying.is_some(),
                status => board.marks(piece).any(|mark| mark.status == status),
            })
        });
    }

    fn ailment(&self, at: Square, status: Option<StatusId>) -> Option<&Ailing> {
        self.ailing.iter().find(|ailing| (ailing.at, ailing.status) == (at, status))
    }

    fn blame(&self, at: Square, status: Option<StatusId>) -> Option<SideId> {
        self.ailment(at, status)?.by
    }

    fn note_bluff(&mut self, game: &Game, piece: &Piece) {
        if game.view(piece.side).is_illusion(piece) {
            let Piece { side, creature, at, .. } = *piece;
            self.bluffs.push(Bluff { side, creature, round: game.board().round(), kills: 0, at, end: None });
        }
    }

    fn change_bluff(&mut self, at: Square, change: impl FnMut(&mut Bluff)) {
        self.bluffs.iter_mut().filter(|bluff| bluff.at == at && bluff.end.is_none()).for_each(change);
    }
}

/// A count stops at the largest number that a save can hold.
fn tally(count: &mut u32, more: u32) {
    *count = (*count + more).min(i32::MAX as u32);
}
