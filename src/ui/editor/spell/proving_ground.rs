//! The small arena beside a spell's form, where a press casts the spell as it stands.

use super::draft::SpellDraft;
use crate::chance::{Chance, Dice, Odds, Seed, Stake, Stream};
use crate::content::{Content, Problem, Problems, SpellId};
use crate::rules::{Command, Game, Square, legal, spells};
use crate::text::{self, Narrator};
use crate::ui::editor::test_arena::spell_map;
use crate::ui::kit::{self, Brush, Ui};
use crate::ui::paint::{Rect, RectExt, Tone, vec2};
use crate::ui::theme::{self, NOTE};
use serde_json::Value;

/// Real dice, but for the one that would let the spell fizzle.
struct NeverFizzles(Dice);

impl Chance for NeverFizzles {
    fn roll(&mut self, stake: Stake, odds: Odds) -> bool {
        stake == Stake::Spell || self.0.roll(stake, odds)
    }

    fn pick(&mut self, count: usize) -> usize {
        self.0.pick(count)
    }
}

struct Trial {
    game: Game,
    spell: SpellId,
    /// The game and the log after a cast, until the next press.
    outcome: Option<(Game, String)>,
}

#[derive(Default)]
pub struct ProvingGround {
    /// The spell that the trial is of.
    json: Value,
    trial: Option<Trial>,
    brush: Brush,
}

impl Trial {
    fn of(draft: &SpellDraft, content: &Content) -> Result<Trial, Problems> {
        let (content, spell) = draft.tried_in(content)?;
        let map = spell_map(&content.ruleset, spell);
        let game = Game::new(content.ruleset, &map.position).map_err(|flaw| Problem::in_file("", flaw))?;
        Ok(Trial { game, spell, outcome: None })
    }

    /// The first way to cast it at each square. One that takes no target can be cast by a press anywhere.
    fn cast_at(&self, at: Square) -> Option<Command> {
        let (view, mut casts) = (self.game.active_view(), Vec::new());
        legal::list_casts(view, view.board.wizard(view.side)?, self.spell, &mut casts);
        casts.into_iter().find(|cast| cast.target().is_none_or(|to| to == at))
    }

    fn cast(&self, command: Command) -> Option<(Game, String)> {
        let mut game = self.game.clone();
        let events = game.play(command, &mut NeverFizzles(Seed::fresh().dice(Stream::Play))).ok()?;
        let narrator = Narrator {
            ruleset: self.game.board().ruleset(),
            story: self.game.board().story(),
            names: vec!["Tester", "Rival"],
            wizards: 2,
        };
        let lines: Vec<String> = (0..events.len())
            .filter_map(|index| narrator.line(&events, index))
            .map(|line| line.to_string())
            .collect();
        Some((game, lines.join(" ")))
    }
}

impl ProvingGround {
    pub fn show(&mut self, ui: &mut Ui, area: Rect, draft: &SpellDraft, content: &Content) {
        // Its words change with every letter that is typed, and change nothing here.
        let mut json = draft.history.now().json.clone();
        json["description"] = Value::Null;
        if json != self.json {
            (self.json, self.trial) = (json, Trial::of(draft, content).ok());
        }
        let mut area = kit::panel(ui, area, "", theme::BORDER);
        // The room for words is always the same, so that the squares stay where they are.
        let words = match ui.is_compact() {
            false => area.cut_bottom(34.),
            true if ui.is_short() => area.cut_right(area.w * 0.4).inset(kit::GAP, 0.),
            true => area.cut_bottom((area.h - area.w * 0.62).max(76.)),
        };
        let Some(trial) = &mut self.trial else {
            kit::passage(ui, area, "It can be tried here once it makes sense.", NOTE.centre());
            return;
        };
        let (board, shown) =
            (trial.game.board(), trial.outcome.as_ref().map_or(&trial.game, |(game, _)| game));
        let (whole, side) =
            kit::map_preview(ui, area.inset(0., 3.), board.ruleset(), &shown.position().into());
        let Some(wizard) = board.wizard(board.active()) else { return };
        let spell = &board.ruleset()[trial.spell];
        let light = |ui: &mut Ui, at: Square, colour| {
            ui.fill(
                Rect::around(
                    whole.point() + (vec2(at.x.into(), at.y.into()) + 0.5) * side,
                    side - 2.,
                    side - 2.,
                ),
                colour,
            )
        };
        let aimed = self.brush.over.and_then(|at| trial.cast_at(at)).filter(|_| trial.outcome.is_none());
        if trial.outcome.is_none() {
            legal::spell_targets(board, wizard, spell).for_each(|at| light(ui, at, theme::MAGIC.faded(0.3)));
        }
        for at in aimed
            .map(|cast| spells::area(board, spell, wizard, cast.target().unwrap_or(wizard.at)))
            .unwrap_or_default()
        {
            light(ui, at, theme::GOLD.faded(0.35));
        }
        let odds = aimed.and_then(|cast| crate::rules::forecast::of(trial.game.active_view(), cast).ok());
        let advice = odds.map_or("Press a lit square to cast it.".to_owned(), |odds| {
            format!("{}. {}", text::prospect(&odds), text::working(board.ruleset(), &odds))
        });
        let told = trial.outcome.as_ref().map_or(&advice, |(_, log)| log);
        kit::scrolled(ui, told, words, |ui, flow| kit::line(ui, flow, told, NOTE.size(12.)));
        ui.identify("proving_ground", whole);
        let is_pressed = matches!(
            ui.input(),
            Some(crate::ui::input::Input::Press(_) | crate::ui::input::Input::Key { .. })
        );
        if let Some(&at) = self
            .brush
            .show(ui, whole, side)
            .filter(|_| is_pressed)
            .as_ref()
            .and_then(|(_, squares)| squares.last())
        {
            trial.outcome =
                trial.cast_at(at).filter(|_| trial.outcome.is_none()).and_then(|cast| trial.cast(cast));
        }
    }
}
