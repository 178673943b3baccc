//! The draft before a match: the open pool, whose pick it is, and what each wizard has so far.

use super::backdrop;
use crate::ai::drafting;
use crate::content::{Player, Scenario, Spell, SpellId};
use crate::rules::deal::Pack;
use crate::rules::{Draft, Pick, SideId, Stats, spells};
use crate::session::MatchState;
use crate::sound::Sound;
use crate::text;
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Dialog, GAP, Subject, Ui};
use crate::ui::paint::{Pose, Rect, RectExt, Tone, Vec2};
use crate::ui::theme::{self, BODY, LABEL, NOTE};

/// The seconds that a computer takes over a pick, so that it can be followed.
const PAUSE: f32 = 0.45;

pub struct DraftScreen {
    /// The match as it was dealt, which has the seats and the content.
    state: MatchState,
    draft: Draft,
    /// The spell that is being described. A finger chooses one before it takes it.
    chosen: Option<SpellId>,
    waited: f32,
}

impl DraftScreen {
    /// Drafts the hands of `state`, which has not begun, and then plays it.
    pub fn open(state: MatchState, map: Option<&Scenario>, shared: &mut Shared) -> Go {
        let draft = Draft::open(state.board().ruleset(), state.start().clone(), map);
        match draft.to_come().is_empty() {
            true => shared.resume(state),
            false => Go::open(DraftScreen { state, draft, chosen: None, waited: 0. }),
        }
    }

    fn persons_pick(&self) -> Option<Pick> {
        self.draft
            .to_come()
            .first()
            .copied()
            .filter(|pick| self.state.seat(pick.side).player == Player::Human)
    }

    fn take(&mut self, ui: &mut Ui, place: usize) {
        if self.draft.take(place) {
            (self.chosen, self.waited) = (None, 0.);
            ui.sound(Sound::Select);
        }
    }

    fn spell(&self, spell: SpellId) -> &Spell {
        &self.state.board().ruleset()[spell]
    }

    fn draw_spell(&self, ui: &mut Ui, area: Rect, spell: SpellId, side: SideId, pose: Pose) {
        let subject =
            Subject::spell(self.state.board().ruleset(), self.spell(spell), self.state.seat(side).colour);
        kit::figure(ui, subject, area, pose);
    }

    fn describe(&self, spell: SpellId) -> String {
        let (ruleset, spell) = (self.state.board().ruleset(), self.spell(spell));
        let about = spell.calls().map(|creature| &ruleset[creature]).map(|kind| {
            let Stats { attack, defence, .. } = Stats::of(kind);
            let (moves, notes) =
                (text::counted(kind.moves.into(), "move"), text::creature_notes(ruleset, kind));
            format!("Attack {attack}, defence {defence}, {moves}. {}", notes.join(" "))
        });
        format!("{}: {}", spell.name, about.unwrap_or_else(|| text::explain_spell(ruleset, spell)))
    }

    /// The pack, and the marks of those who pick next in it.
    fn draw_order(&self, ui: &mut Ui, flow: &mut Rect, pack: Pack) {
        let mut row = flow.cut_top(30.).cut_top(24.);
        let name = ["Easy Calls", "Hard Calls", "Other spells"][pack as usize];
        let heading = format!("{name} · {} of {}", pack as usize + 1, Pack::ALL.len());
        row.cut_left(ui.text(row, &heading, LABEL.colour(theme::BRASS)).w + 12.);
        let next = self.draft.to_come().iter().take_while(|pick| pick.pack == pack);
        for (index, pick) in next.take((row.w / 22.) as usize).enumerate() {
            let size = if index == 0 { 22. } else { 14. };
            kit::pip(ui, row.cut_left(22.).center(), size, self.state.seat(pick.side).colour);
        }
    }

    /// Gives the place of the card that was pressed.
    fn show_pool(&mut self, ui: &mut Ui, flow: &mut Rect, Pick { side, pack }: Pick) -> Option<usize> {
        let (pool, mut pressed) = (self.draft.pool(pack).to_vec(), None);
        let (width, height) = match (ui.is_compact(), pool.len()) {
            (true, _) => (166., 62.),
            (false, 17..) => (166., 56.),
            (false, 13..) => (220., 70.),
            (false, _) => (220., 100.),
        };
        for (place, (card, (spell, owner))) in
            kit::grid(flow, pool.len(), width, height).into_iter().zip(pool).enumerate()
        {
            let id = format!("pick_{place}");
            let control = Control::new("").id(&id).chosen(self.chosen == Some(spell) && owner.is_none());
            if kit::steady_button(ui, card, control, owner.is_none()) {
                pressed = Some(place);
            }
            if kit::points_at(ui, card) && !ui.by_touch() {
                self.chosen = Some(spell);
            }
            self.draw_card(ui, card, spell, side, owner);
        }
        pressed
    }

    fn draw_card(&self, ui: &mut Ui, card: Rect, id: SpellId, picker: SideId, owner: Option<SideId>) {
        let (board, spell, mut inner) = (self.state.board(), self.spell(id), card.inset(5., 3.));
        let size = if card.w < 200. { 40. } else { inner.h.min(inner.w - 140.) };
        let pose = Pose::STILL.faded(if owner.is_some() { 0.45 } else { 1. });
        self.draw_spell(
            ui,
            inner.cut_left(size + 4.).cut_left(size).centred(size, size),
            id,
            owner.unwrap_or(picker),
            pose,
        );
        let called = spell.calls().map(|creature| &board.ruleset()[creature]);
        let name = called.map_or(&spell.name, |kind| &kind.name);
        let style = LABEL.size(14.).colour(if owner.is_some() { theme::MUTED } else { theme::TEXT });
        let lines = ui.paragraph_height(inner.w, name, style).min(inner.h - 18.);
        let mut words = inner.centred(inner.w, lines + 18.);
        ui.paragraph(words.cut_top(lines), name, style);
        if let Some(seat) = owner.map(|owner| self.state.seat(owner)) {
            ui.outline(card, 7., 2., theme::side(seat.colour).faded(0.7));
            return kit::pip(ui, words.cut_left(16.).center(), 16., seat.colour);
        }
        let colour = theme::alignment(spell.alignment);
        kit::alignment_disc(ui, words.cut_left(17.).center() - Vec2::X * 2., spell.alignment, colour);
        let odds = board
            .wizard(picker)
            .map(|wizard| format!("{}%", spells::spell_odds(board, wizard, spell).shown()));
        let numbers = called.map(|kind| format!(" · {}/{}/{}", kind.attack, kind.defence, kind.moves));
        let facts = odds.unwrap_or_default() + &numbers.unwrap_or_default();
        ui.text(words, &facts, BODY.size(13.).colour(theme::SOFT));
    }

    fn draw_hands(&mut self, ui: &mut Ui, flow: &mut Rect) {
        kit::heading(ui, flow, "Picked so far");
        let board = self.state.board();
        let takes_part = |&side: &SideId| {
            self.draft.hand(side).count() > 0 || self.draft.to_come().iter().any(|it| it.side == side)
        };
        let sides: Vec<SideId> = board.sides().filter(takes_part).collect();
        for (cell, &side) in kit::grid(flow, sides.len(), 400_f32.min(flow.w), 58.).into_iter().zip(&sides) {
            kit::well(ui, cell);
            let (seat, mut inner) = (self.state.seat(side), cell.inset(8., 3.));
            ui.text(inner.cut_top(20.), &seat.name, LABEL.size(14.).colour(theme::side(seat.colour)));
            let whole = self.draft.hand(side).count()
                + self.draft.to_come().iter().filter(|it| it.side == side).count();
            let size = (inner.w / whole as f32).min(inner.h).floor();
            for spell in self.draft.hand(side) {
                let place = inner.cut_left(size).centred(size, size);
                self.draw_spell(ui, place, spell, side, Pose::STILL);
                if ui.hovers(place) && !ui.by_touch() {
                    self.chosen = Some(spell);
                }
            }
        }
    }

    /// It is as tall as the longest in the pool, so that the cards keep still under the pointer.
    fn draw_description(&self, ui: &mut Ui, area: &mut Rect, pack: Pack) {
        let height = |&(spell, _): &(SpellId, _)| ui.paragraph_height(area.w, &self.describe(spell), BODY);
        let advice = match ui.by_touch() {
            true => "Tap a spell to read it, and again to take it.",
            false => "Press a spell to take it. A Call shows its chance, then attack, defence and moves.",
        };
        let least = ui.paragraph_height(area.w, advice, NOTE);
        let tallest = self.draft.pool(pack).iter().map(height).fold(least, f32::max).min(area.h * 0.4);
        let place = area.cut_bottom(tallest + GAP).cut_bottom(tallest);
        match self.chosen {
            Some(spell) => ui.paragraph(place, &self.describe(spell), BODY.colour(theme::CREAM)),
            None => ui.paragraph(place, advice, NOTE),
        };
    }
}

impl Screen for DraftScreen {
    fn advance(&mut self, ui: &mut Ui, shared: &mut Shared, seconds: f32) -> Go {
        if self.persons_pick().is_none() {
            self.waited += seconds * shared.settings.speed.pace();
            ui.keep_lively(true);
            if let Some(place) =
                drafting::best_pick(&self.draft, self.state.board()).filter(|_| self.waited >= PAUSE)
            {
                self.take(ui, place);
            }
        }
        Go::Stay
    }

    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        backdrop::draw(ui);
        let (next, persons) = (self.draft.to_come().first().copied(), self.persons_pick());
        let title = next.map_or("The hands are picked".to_owned(), |pick| {
            format!("{}’s pick", self.state.seat(pick.side).name)
        });
        let onward = match next {
            Some(_) => Control::new("Pick the rest").id("pick_the_rest").icon("icon_computer"),
            None => Control::gold("Start").id("start").key(Key::Enter),
        };
        let footer = [Control::new("Back").id("back").key(Key::Escape), onward];
        ui.showing(next.map(|pick| pick.pack as usize));
        let dialog = Dialog::new(&title, 1040.).undimmed().footer(&footer);
        let pressed = match next {
            None => dialog.show(ui, |ui, flow| self.draw_hands(ui, flow)).1,
            Some(pick) => {
                let (mut area, pressed) = dialog.tall(if ui.is_upright() { 940. } else { 680. }).frame(ui);
                self.draw_order(ui, &mut area, pick.pack);
                self.draw_description(ui, &mut area, pick.pack);
                let place = kit::scrolled(ui, pick.pack as usize, area, |ui, flow| {
                    let place = self.show_pool(ui, flow, pick);
                    self.draw_hands(ui, flow);
                    place
                });
                if let Some(place) = place {
                    let spell = self.draft.pool(pick.pack)[place].0;
                    if (self.chosen.replace(spell) == Some(spell) || !ui.by_touch()) && persons.is_some() {
                        self.take(ui, place);
                    }
                }
                pressed
            }
        };
        match pressed {
            Some("pick_the_rest") => drafting::pick_the_rest(&mut self.draft, self.state.board()),
            Some("start") => return shared.play(self.state.restarted(self.draft.finish())),
            Some(_) => return Go::Back,
            None => {}
        }
        Go::Stay
    }

    fn drawings(&self) -> Option<&crate::content::Drawings> {
        Some(self.state.drawings())
    }
}
