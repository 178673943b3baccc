//! What the board shows of an order before it is given: lit squares, the path, the odds, or why not.

use super::lesson;
use super::selection::{Mode, Selection, Situation};
use super::side_effects::{RED, SideEffects, VIOLET};
use crate::chance::Odds;
use crate::content::TargetKind;
use crate::orders::{Order, Selected};
use crate::rules::combat::wounds;
use crate::rules::{Command, Forecast, Phase, Square, movement, spells};
use crate::session::KnownMatch;
use crate::text;
use crate::ui::kit::Ui;
use crate::ui::paint::{Color, Tone};
use crate::ui::scene::{Bubble, Camera};
use crate::ui::theme;
use std::collections::BTreeSet;

const GREEN: Color = Color::from_hex(0x2f7a45);
const SLATE: Color = Color::from_hex(0x383150);

#[derive(Default)]
pub struct Preview {
    piece: Option<Square>,
    /// Squares that can be walked or aimed to.
    lit: BTreeSet<Square>,
    light: Color,
    /// How far a missile or spell carries, whatever is there.
    range: BTreeSet<Square>,
    /// Squares with something on them to strike or enchant.
    targets: Vec<Square>,
    /// Dying friends that can be helped.
    dying_friends: Vec<Square>,
    /// What the spell under the cursor would touch.
    area: BTreeSet<Square>,
    cursor: Option<Square>,
    order: Option<Order>,
    side_effects: SideEffects,
    refused: bool,
    bubble: Option<(Square, Bubble)>,
    /// The square that a lesson points to.
    goal: Option<Square>,
}

fn refusal(reason: String) -> Bubble {
    Bubble { icon: None, headline: text::capitalised(&reason), colour: SLATE, note: None }
}

fn note(forecast: &Forecast, peril: Option<String>) -> Option<String> {
    let aim = forecast.strikes.first().and_then(|strike| strike.blow.aim);
    let aim = aim.map(|aim| format!("Aimed {}", text::height(aim.at)));
    let kills = forecast.kills().filter(|&kills| kills != Odds::NEVER);
    let kills = kills.map(|kills| format!("{}% to kill", kills.shown()));
    aim.into_iter().chain(kills).chain(peril).reduce(|all, part| format!("{all} · {part}"))
}

fn within(Selected { view, piece, .. }: Selected, range: u8) -> BTreeSet<Square> {
    view.board.tiles().around(piece.at, range).filter(|&at| view.board.within(piece.at, range, at)).collect()
}

impl Preview {
    pub fn of(now: Situation) -> Preview {
        let Selection { mode, cursor, complaint, .. } = now.selection;
        let mut preview = Preview { goal: lesson::square(now.known), ..Preview::default() };
        let Some(selected) = now.selected() else { return preview };
        match mode {
            Mode::SpellBook(book) => {
                let aim = book.highlighted(selected);
                return preview.with_reach(Selected { aim, phase: Phase::Casting, ..selected }, *cursor);
            }
            Mode::ItemPicker(_) => return preview,
            _ => {}
        }
        (preview.piece, preview.cursor) = (Some(selected.piece.at), *cursor);
        if selected.phase != Phase::Done {
            preview.light_up(selected);
            cursor.iter().for_each(|&at| preview.consider(selected, at));
        }
        if let Some(complaint) = complaint {
            preview.bubble = Some((complaint.at, refusal(complaint.reason.clone())));
        }
        preview
    }

    /// Where a spell in the open book reaches, and what it would do at `cursor`.
    fn with_reach(mut self, selected: Selected, cursor: Option<Square>) -> Preview {
        let (board, caster) = (selected.view.board, selected.piece);
        self.piece = Some(caster.at);
        let Some(spell) = selected.aim.map(|aim| &board.ruleset()[aim.spell]) else { return self };
        if spell.target.kind == TargetKind::Caster {
            self.area = spells::area(board, spell, caster, caster.at).into_iter().collect();
            return self;
        }
        self.light_up(selected);
        self.range =
            spells::range(board, caster, spell).map(|range| within(selected, range)).unwrap_or_default();
        self.cursor = cursor.filter(|at| self.lit.contains(at) || self.targets.contains(at));
        self.cursor.into_iter().for_each(|at| self.consider(selected, at));
        self
    }

    pub fn forecast(&self) -> Option<&Forecast> {
        self.order.as_ref()?.forecast.as_ref()
    }

    fn light_up(&mut self, selected: Selected) {
        let (board, piece) = (selected.view.board, selected.piece);
        let spell = selected.aim.filter(|aim| aim.original.is_none()).map(|aim| &board.ruleset()[aim.spell]);
        let (range, light) = match selected.phase {
            Phase::Casting => (spell.and_then(|spell| spells::range(board, piece, spell)), theme::MAGIC),
            Phase::Firing => (wounds::missile(board, piece).map(|missile| missile.range), theme::EMBER),
            Phase::Flying => (None, theme::GOOD),
            _ => (None, theme::SKY),
        };
        let aims_at_things =
            spell.is_some_and(|spell| !matches!(spell.target.kind, TargetKind::Square | TargetKind::Beside));
        let (targets, squares): (Vec<Square>, Vec<Square>) =
            selected.targets().into_iter().partition(|&at| aims_at_things || selected.is_target(at));
        (self.targets, self.lit, self.light) = (targets, squares.into_iter().collect(), light);
        if selected.phase == Phase::Moving {
            self.dying_friends = selected.dying_friends();
            self.lit.extend(movement::reach(board, piece).stops().iter().map(|stop| stop.at));
        }
        if let Some(range) = range.filter(|_| self.lit.is_empty()) {
            self.range = within(selected, range);
        }
    }

    fn consider(&mut self, selected: Selected, at: Square) {
        let (board, from) = (selected.view.board, selected.piece.at);
        let order = match selected.order(at) {
            Ok(order) => order,
            // While moving, most squares are only being looked at.
            Err(_) if selected.phase == Phase::Moving && !selected.is_target(at) => return,
            Err(crate::rules::Refusal::TooFar) if selected.phase == Phase::Moving => return,
            Err(reason) => {
                self.refused = true;
                return self.bubble = Some((at, refusal(text::refusal(board.ruleset(), reason))));
            }
        };
        if let Some(aim) = selected.aim.filter(|aim| board.ruleset()[aim.spell].target.area.is_some()) {
            self.area =
                spells::area(board, &board.ruleset()[aim.spell], selected.piece, at).into_iter().collect();
        }
        let end = selected.piece.placed(order.end(from), 0);
        let peril = selected.caution(&order);
        let icon = match order.deed {
            Some(Command::Fire { .. }) => "icon_target",
            Some(Command::Fly { .. }) => "icon_wing",
            Some(Command::Cast(_)) => "icon_book",
            _ => "icon_sword",
        };
        let bubble = match order.forecast.as_ref().filter(|forecast| {
            order.strikes() || (forecast.odds() != Odds::CERTAIN && board.steps(from, at) > 1)
        }) {
            Some(forecast) => Some(Bubble {
                icon: Some(icon),
                headline: text::prospect(forecast),
                colour: if order.strikes() { RED } else { VIOLET },
                note: note(forecast, peril),
            }),
            None if matches!(order.deed, Some(Command::Help { .. })) => Some(Bubble {
                icon: Some("icon_help"),
                headline: "Help up".into(),
                colour: GREEN,
                note: peril,
            }),
            None if matches!(order.deed, Some(Command::Dismount { .. })) => Some(Bubble {
                icon: Some("icon_ride"),
                headline: "Dismount".into(),
                colour: GREEN,
                note: peril,
            }),
            None => peril.map(|peril| Bubble { colour: RED, ..refusal(peril) }),
        };
        let bubble = order
            .forecast
            .as_ref()
            .and_then(|forecast| {
                self.side_effects = SideEffects::of(board, &end, forecast);
                self.side_effects.bubble(board, forecast)
            })
            .or(bubble);
        (self.bubble, self.order) = (bubble.map(|bubble| (at, bubble)), Some(order));
    }

    fn target_colour(&self) -> Color {
        if self.light == theme::MAGIC { theme::MAGIC } else { theme::BLOOD }
    }

    pub fn draw_under(&self, ui: &mut Ui, camera: &Camera) {
        camera.region(ui, &self.range, self.light, 0.1);
        camera.region(ui, &self.lit, self.light, 0.19);
        camera.region(ui, &self.area, theme::GOLD, 0.3);
        self.side_effects.draw_under(ui, camera);
        self.targets.iter().for_each(|&at| camera.highlight(ui, at, self.target_colour()));
        self.dying_friends.iter().for_each(|&at| camera.highlight(ui, at, theme::VENOM));
        if let Some(at) = self.goal {
            camera.highlight(ui, at, theme::VENOM.faded(0.8 + 0.2 * (ui.animation_time() * 5.).sin()));
        }
        let Some(from) = self.piece else { return };
        camera.highlight(ui, from, theme::GOLD);
        let Some((order, to)) = self.order.as_ref().zip(self.cursor) else { return };
        let blow = matches!(order.deed, Some(Command::Attack { .. })).then_some(to);
        camera.trail(
            ui,
            &std::iter::once(from)
                .chain(order.walk.iter().map(|&(at, _)| at))
                .chain(blow)
                .collect::<Vec<_>>(),
        );
        let from = order.deed.and_then(Command::actor).unwrap_or(from);
        match order.deed {
            Some(Command::Fly { .. }) => camera.arc(ui, from, to, 0.9, theme::GOOD),
            Some(Command::Fire { .. } | Command::Cast(_)) => camera.arc(ui, from, to, 0., theme::CREAM),
            _ => {}
        }
    }

    pub fn draw_over(&self, ui: &mut Ui, camera: &Camera, known: &KnownMatch) {
        for &(at, spent) in self.order.iter().flat_map(|order| &order.walk) {
            camera.step_number(ui, at, spent);
        }
        self.targets.iter().for_each(|&at| camera.brackets(ui, at, self.target_colour()));
        // The arrow would hide whatever stands behind, and the gold square says as much.
        let is_clear = |at: &Square| known.board().piece_at(known.board().space().go(*at, (0, -1))).is_none();
        if let Some(at) = self.piece.filter(is_clear) {
            camera.pointer(ui, at, theme::GOLD);
        }
        // The green square alone is lost on grass, and under a piece or a door.
        if let Some(at) = self.goal.filter(|&at| known.board().tiles().contains(at)) {
            camera.pointer(ui, at, theme::VENOM);
        }
        if let Some(at) = self.cursor {
            camera.brackets(
                ui,
                at,
                if self.order.is_some() || self.refused { theme::WHITE } else { theme::MUTED },
            );
            if self.refused {
                camera.cross(ui, at);
            }
        }
        self.side_effects.draw_over(ui, camera, known);
    }

    pub fn draw_bubble(&self, ui: &mut Ui, camera: &Camera) {
        if let Some((at, bubble)) = &self.bubble {
            camera.bubble(ui, *at, self.piece, bubble);
        }
    }
}
