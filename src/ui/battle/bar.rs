//! The action bar, the strip along the top, and the question asked before a doubtful end of turn.

use super::{Battle, Task};
use crate::rules::{Command, Phase};
use crate::ui::app::{Go, Shared};
use crate::ui::input::Key;
use crate::ui::keys::{Action, Keys};
use crate::ui::kit::{Control, Ui};
use crate::ui::paint::{Area, Rect, Tone, vec2};
use crate::ui::scene::{Layout, Scene};
use crate::ui::theme::{self, BODY};

impl Battle {
    pub(super) fn show_bars(&mut self, ui: &mut Ui, layout: Layout, shared: &mut Shared) -> Go {
        let keys = shared.settings.keys.clone();
        let mut room = self.scene.draw_top(ui, layout.top);
        if Scene::link(ui, &mut room, "Menu", Key::Escape) {
            return self.menu();
        }
        let help = Scene::link(ui, &mut room, "Help", keys.key(Action::Help)).then_some(Action::Help);
        let tool = if matches!(self.task, Task::Choosing(_)) {
            None
        } else {
            self.show_tools(ui, layout.board, &keys).or(self.show_halves(ui, layout.board, &keys))
        };
        match self.show_actions(ui, layout.actions, &keys).or(tool).or(help) {
            // The keys for these confirm and change the target while aiming, but the buttons mean what they say.
            Some(action @ (Action::Next | Action::EndTurn)) if self.awaits_orders() => {
                self.put_down();
                self.act(ui, action, false)
            }
            Some(action) => self.act(ui, action, false),
            None => Go::Stay,
        }
    }

    fn show_actions(&self, ui: &mut Ui, mut bar: Rect, keys: &Keys) -> Option<Action> {
        let (view, awaits) = (self.table.active_view(), self.awaits_orders());
        let phase =
            |phase| (awaits && self.turn.allows(view, phase).is_ok(), awaits && self.turn.phase() == phase);
        let others = view.board.pieces_of(view.side).any(|piece| self.turn.is_waiting(piece));
        let buttons = [
            (Action::Move, "icon_boot", "Move", phase(Phase::Moving)),
            (Action::Book, "icon_book", "Cast", phase(Phase::Casting)),
            (Action::Fire, "icon_target", "Fire", phase(Phase::Firing)),
            (Action::Fly, "icon_wing", "Fly", phase(Phase::Flying)),
            (Action::Undo, "icon_undo", "Undo", (awaits && self.table.can_undo(), false)),
            (Action::Next, "icon_next", "Next", (awaits && others, false)),
        ];
        let is_over = self.scene.stage.board.is_over() && self.tutor.is_none();
        let label = if is_over { "Summary" } else { "End turn" };
        // One gold button a screen, and the open book has its own.
        let last =
            if matches!(self.task, Task::Choosing(_)) { Control::new(label) } else { Control::gold(label) };
        let last = last.key(keys.key(Action::EndTurn)).enabled(awaits || is_over);
        let mut chosen = ui.button(bar.cut_right((bar.w * 0.185).max(146.)), last).then_some(Action::EndTurn);
        bar.cut_right(10.);
        for (place, (action, icon, label, (enabled, active))) in bar.columns(buttons.len(), 5.).zip(buttons) {
            if ui.button(
                place,
                Control::new(label).icon(icon).key(keys.key(action)).chosen(active).enabled(enabled),
            ) {
                chosen = Some(action);
            }
        }
        chosen
    }

    /// Small buttons and a line of guidance, along the foot of the board.
    fn show_tools(&self, ui: &mut Ui, mut board: Rect, keys: &Keys) -> Option<Action> {
        let mut strip = board.cut_bottom(36.).inset(8., 5.);
        let tools = [
            Some((Action::Danger, "icon_danger", self.shows_danger)),
            Some((Action::Hint, "icon_hint", self.hint.is_some())),
            self.is_hot_seat().then_some((Action::Peek, "icon_mask", self.peeking)),
        ];
        let mut chosen = None;
        let mut prompt = self.prompt(keys);
        for (action, icon, on) in tools.into_iter().flatten() {
            let place = strip.cut_left(58.);
            strip.cut_left(5.);
            // A finger holds by a long press.
            let is_held = action == Action::Peek && ui.held.is_some() && ui.by_touch && ui.hovers(place);
            if ui.button(place, Control::new("").icon(icon).key(keys.key(action)).chosen(on)) || is_held {
                chosen = Some(action);
            }
            if ui.hovers(place) && !(on && action == Action::Hint) {
                prompt = Some(match action {
                    Action::Danger => "Show where enemies, fire and mirkwoods can strike next.".to_owned(),
                    Action::Hint => "Ask what the archmage would do next.".to_owned(),
                    _ => "Hold to see which of your creatures are illusions.".to_owned(),
                });
            }
        }
        strip.cut_right(self.scene.minimap().map_or(0., |map| map.w + 14.));
        if let Some(prompt) = prompt {
            let prompt = if ui.by_touch {
                prompt.replace("Click", "Tap twice on").replace("click a", "tap twice on a")
            } else {
                prompt
            };
            let width = (ui.width(&prompt, BODY) + 24.).min(strip.w);
            let slip = Rect {
                x: (board.center().x - width / 2.).max(strip.x).min(strip.right() - width),
                w: width,
                ..strip
            };
            // Beside the minimap it may need a second line.
            let style = BODY.colour(theme::SOFT).centre();
            let height = ui.paragraph_height(width - 22., &prompt, style);
            let slip = Rect { y: slip.bottom() - height - 8., h: height + 8., ..slip };
            ui.rounded(slip, 13., theme::NIGHT.faded(0.8));
            if height > style.line_height() {
                ui.paragraph(slip.inset(11., 4.), &prompt, style);
            } else {
                ui.text(slip.inset(11., 0.), &prompt, style);
            }
        }
        chosen
    }

    fn prompt(&self, keys: &Keys) -> Option<String> {
        if let Some(hint) = &self.hint {
            return Some(hint.words());
        }
        let hand = self.hand()?;
        let [book, confirm, end, next] =
            [Action::Book, Action::Confirm, Action::EndTurn, Action::Next].map(|action| keys.key(action));
        let is_waiting = hand.view.board.pieces_of(hand.view.side).any(|piece| self.turn.is_waiting(piece));
        Some(match (&self.task, hand.phase) {
            (Task::Looking, _) => {
                format!("Move the cursor to read the board. {confirm} acts as a click; Esc goes back.")
            }
            (Task::Aiming(aim), _) if aim.original.is_some() => {
                "Choose where the copy stands. Esc goes back.".to_owned()
            }
            (Task::Aiming(aim), _) if hand.view.board.ruleset[aim.spell].calls().is_some() => {
                "Click a lit square, or press a direction, to place it. Esc goes back.".to_owned()
            }
            (_, Phase::Moving) if self.shows_danger => {
                "Red stripes: blows. Gold stripes: missiles. Orange: fire, mirkwoods, traps, the edge."
                    .to_owned()
            }
            (_, Phase::Moving) if !hand.patients().is_empty() => {
                format!("Click a dying friend, or press {}, to help it up.", keys.key(Action::HelpUp))
            }
            (_, Phase::Moving | Phase::Done)
                if hand.view.board.is_resting(hand.view.side) && (hand.piece.wizard || !is_waiting) =>
            {
                let left = hand.view.board.side(hand.view.side).restores;
                format!(
                    "End the turn ({end}) with the wizard at rest, and a spent spell comes back: {left} left."
                )
            }
            // The lesson says what to do next.
            (_, Phase::Moving) if self.tutor.is_some() => return None,
            (_, Phase::Moving) if hand.piece.magical => format!(
                "Open the spell book ({book}), or click a lit square to walk. Casting needs one move left."
            ),
            (_, Phase::Moving) => {
                "Click a lit square to walk, or a red one to strike. Striking needs one move left.".to_owned()
            }
            (_, Phase::Done) if is_waiting => {
                format!("This piece is finished for the turn. {next} takes the next.")
            }
            (_, Phase::Done) => format!("Every piece is finished. End the turn ({end})."),
            _ => format!("Click a lit square, or aim with the keys and press {confirm}. Esc goes back."),
        })
    }

    pub(super) fn ask_to_end_turn(&mut self, ui: &mut Ui) {
        let shown = self.doubts.len().min(6);
        let mut area = ui.dialog(vec2(500., 160. + 30. * shown as f32), "End the turn?");
        let mut buttons = area.cut_bottom(42.).columns(2, 12.);
        for (index, doubt) in self.doubts[..shown].iter().enumerate() {
            let mut row = area.cut_top(30.);
            let rest = format!("…and {} more.", self.doubts.len() - index);
            ui.picture("icon_danger", row.cut_left(32.).cut_left(24.).centred(24., 24.));
            ui.text(
                row,
                if index + 1 == shown && shown < self.doubts.len() { &rest } else { doubt },
                BODY.size(16.),
            );
        }
        let stays = buttons
            .next()
            .is_some_and(|place| ui.button(place, Control::new("Keep playing").key(Key::Escape)));
        let ends =
            buttons.next().is_some_and(|place| ui.button(place, Control::gold("End turn").key(Key::Enter)));
        if ends {
            self.give(&[Command::EndTurn]);
        }
        if ends || stays || ui.pressed(Key::Escape) {
            self.doubts.clear();
        }
    }
}
