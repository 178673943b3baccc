//! What an order would set off: the reach of a chain of crystals, and where pushed pieces end up.

use crate::chance::Odds;
use crate::rules::combat::blast;
use crate::rules::{Board, Forecast, Ground, Piece, Square, Victim, Who};
use crate::session::KnownMatch;
use crate::text;
use crate::ui::kit::{Subject, Ui};
use crate::ui::paint::Color;
use crate::ui::scene::{Bubble, Camera};
use crate::ui::theme;
use std::collections::{BTreeMap, BTreeSet};

pub const RED: Color = Color::from_hex(0xb92b35);
pub const VIOLET: Color = Color::from_hex(0x6a44b0);
const AMBER: Color = Color::from_hex(0xa85a0c);

#[derive(Default)]
pub struct SideEffects {
    crystals: usize,
    reach: BTreeSet<Square>,
    /// The pieces that a chain strikes, each with the chance that some blow lands on it.
    caught: BTreeMap<Square, (Allegiance, Odds)>,
    slides: Vec<Slide>,
}

#[derive(Clone, Copy, PartialEq)]
enum Allegiance {
    Striker,
    Friend,
    Enemy,
}

struct Slide {
    who: Who,
    /// From where it stands to where it stops.
    path: Vec<Square>,
    end: Square,
    falls: bool,
}

impl SideEffects {
    /// `striker` is the selected piece, on the square that it acts from.
    pub fn of(board: &Board, striker: &Piece, forecast: &Forecast) -> SideEffects {
        let mut side_effects = SideEffects { crystals: forecast.blasts.len(), ..SideEffects::default() };
        for &crystal in &forecast.blasts {
            let is_open = |&at: &Square| !matches!(board.tiles()[at].ground, Ground::Wall | Ground::Void);
            side_effects.reach.extend(blast::blast(board, crystal).chain([crystal]).filter(is_open));
        }
        for strike in forecast.strikes.iter().filter(|_| !forecast.blasts.is_empty()) {
            let Victim::Piece(who) = strike.victim else { continue };
            let allegiance = match board.friendly(who.side, striker.side) {
                true if strike.blow.at == striker.at => Allegiance::Striker,
                true => Allegiance::Friend,
                false => Allegiance::Enemy,
            };
            // A blow that is not the blast's is struck before its victim is pushed into it.
            if strike.blow.by.is_none() {
                let (_, odds) =
                    side_effects.caught.entry(strike.blow.at).or_insert((allegiance, Odds::NEVER));
                *odds = odds.against().and(strike.odds.against()).against();
            }
        }
        for &(from, end) in &forecast.thrusts {
            let falls = matches!(board.tiles()[end].ground, Ground::Chasm | Ground::Void);
            match (side_effects.slides.iter_mut().rfind(|slide| slide.end == from), board.piece_at(from)) {
                (Some(slide), _) => {
                    slide.path.push(end);
                    (slide.end, slide.falls) = (end, falls);
                }
                (_, Some(piece)) => {
                    side_effects.slides.push(Slide { who: piece.who(), path: vec![from, end], end, falls })
                }
                _ => {}
            }
        }
        side_effects
    }

    /// What to say in place of the plain odds, if there is something that matters more.
    pub fn bubble(&self, board: &Board, forecast: &Forecast) -> Option<Bubble> {
        let chance = match forecast.works {
            Odds::CERTAIN => String::new(),
            works => format!("{}%: ", works.shown()),
        };
        if let Some(slide) = self.slides.iter().find(|slide| slide.falls) {
            let is_friend = board.friendly(slide.who.side, board.active());
            return Some(Bubble {
                icon: Some(if is_friend { "icon_danger" } else { "icon_skull" }),
                headline: format!("{chance}{} falls", board.ruleset()[slide.who.creature].name),
                colour: if is_friend { AMBER } else { RED },
                note: is_friend.then(|| "It is on your side!".to_owned()),
            });
        }
        let count = |wanted| self.caught.values().filter(|(allegiance, _)| *allegiance == wanted).count();
        let [striker, friends, enemies] =
            [Allegiance::Striker, Allegiance::Friend, Allegiance::Enemy].map(count);
        let caught: Vec<String> = [
            (striker > 0).then(|| "this piece".to_owned()),
            (friends > 0).then(|| text::counted(friends, "friend")),
            (enemies > 0)
                .then(|| if enemies == 1 { "1 enemy".to_owned() } else { format!("{enemies} enemies") }),
        ]
        .into_iter()
        .flatten()
        .collect();
        let is_rash = striker + friends > 0;
        (self.crystals > 0).then(|| Bubble {
            icon: Some(if is_rash { "icon_danger" } else { "crystal" }),
            headline: format!("{chance}{}", text::counted(self.crystals, "blast")),
            colour: if is_rash { AMBER } else { RED },
            note: Some(match caught.is_empty() {
                true => "Catches nobody".to_owned(),
                false => format!("Catches {}{}", text::listed(caught), if is_rash { "!" } else { "" }),
            }),
        })
    }

    pub fn draw_under(&self, ui: &mut Ui, camera: &Camera) {
        camera.region(ui, &self.reach, theme::EMBER, 0.36);
        for slide in &self.slides {
            camera.highlight(ui, slide.end, if slide.falls { theme::BLOOD } else { theme::CREAM });
            camera.trail(ui, &slide.path);
        }
    }

    pub fn draw_over(&self, ui: &mut Ui, camera: &Camera, known: &KnownMatch) {
        for &Slide { who, end, falls, .. } in &self.slides {
            camera.ghost(
                ui,
                end,
                Subject::seated(&known.board().ruleset()[who.creature], known.seat(who.side)),
            );
            if falls {
                camera.label(ui, end, "Falls", RED);
            }
        }
        for (&at, &(allegiance, odds)) in &self.caught {
            let (warning, colour) = if allegiance == Allegiance::Enemy { ("", RED) } else { ("!", AMBER) };
            camera.label(ui, at, &format!("{}%{warning}", odds.shown()), colour);
        }
    }
}
