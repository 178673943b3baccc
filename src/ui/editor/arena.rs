//! "Try it": a match that is never saved, and that follows the content as it is reloaded.

use super::chart::Chart;
use super::draft::Draft;
use super::weighing::rivals;
use crate::chance::Seed;
use crate::content::{
    Content, CreatureId, Drawings, Options, PieceEntry, Player, Problem, Problems, Ruleset, Scenario,
    SideEntry,
};
use crate::session::Table;
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::battle::{Header, Outcome};
use crate::ui::input::Key;
use crate::ui::kit::{Control, Ui};
use crate::ui::local_match::LocalMatch;
use crate::ui::paint::{Area, vec2};
use crate::ui::screens::Help;
use crate::ui::theme::NOTE;
use std::sync::Arc;

pub enum Trial {
    Creature(Draft),
    Map(Chart),
}

impl Trial {
    /// The content to play with, and a position to start from.
    fn stage(&self, content: &Content) -> Result<(Content, Scenario), Problems> {
        let (content, map) = match self {
            Trial::Creature(draft) => {
                let (content, creature) = draft.tried_in(content)?;
                let map = proving_ground(&content.ruleset, creature);
                (content, map)
            }
            Trial::Map(chart) => {
                (content.clone(), content.ruleset.read("the map", &chart.ruleset.write(chart.history.now()))?)
            }
        };
        let options = Options {
            combat: map.combat,
            wrap: map.wrap,
            closes: map.closes || map.closes_at.is_some(),
            ..Options::default()
        };
        let seats: Vec<SideEntry> = map.places().cloned().collect();
        let mut start = options.seat(&content.ruleset, &map, &seats, Seed::fresh());
        for (number, side) in start.sides.iter_mut().enumerate() {
            side.seat = match side.seat {
                _ if number == 0 => Player::Human,
                Player::Human => Player::Adept,
                level => level,
            };
        }
        if let Trial::Creature(_) = self {
            // The other wizard casts nothing, so that it is the creature that is put to the test.
            start.pieces.iter_mut().filter(|piece| piece.side == 1).for_each(|piece| piece.spells = None);
        }
        Ok((content, start))
    }

    fn begin(&self, content: &Content) -> Result<Table, Problems> {
        let (content, start) = self.stage(content)?;
        Table::begin(&content, start).map_err(|flaw| Problem::in_file("", flaw).into())
    }
}

/// Two of the creature against two of its rivals, with something of each kind of ground.
fn proving_ground(ruleset: &Ruleset, creature: CreatureId) -> Scenario {
    let (wizard, is_wizard) = (ruleset.tuning.wizard, ruleset[creature].wizard);
    let mut pieces = vec![
        PieceEntry::new(if is_wizard { creature } else { wizard }, 0, [1, 4]),
        PieceEntry::new(wizard, 1, [11, 4]),
    ];
    for (y, rival) in [3, 5].into_iter().zip(rivals(ruleset, creature).into_iter().cycle()) {
        pieces.extend(
            [PieceEntry::new(creature, 0, [3, y]), PieceEntry::new(rival, 1, [9, y])]
                .into_iter()
                .filter(|_| !is_wizard),
        );
    }
    let half = ["....,,,......", ".....,,.#....", "........#....", "............."].map(String::from);
    let turned = half.iter().rev().map(|row| row.chars().rev().collect());
    let map = half.iter().cloned().chain([".".repeat(13)]).chain(turned).collect();
    let side = |name: &str| SideEntry { name: Some(name.to_owned()), ..SideEntry::default() };
    Scenario {
        name: "Test arena".to_owned(),
        map,
        sides: vec![side("Tester"), side("Rival")],
        pieces,
        ..Scenario::default()
    }
}

pub struct TestArena {
    trial: Trial,
    local: LocalMatch,
    /// The loaded content that the match was last brought up to date with.
    followed: Arc<Ruleset>,
    is_paused: bool,
}

impl TestArena {
    pub fn new(trial: Trial, content: &Content) -> Result<TestArena, Problems> {
        let local = LocalMatch::new(trial.begin(content)?, Header::None, None);
        Ok(TestArena { trial, local, followed: content.ruleset.clone(), is_paused: false })
    }

    fn take_up(&mut self, ui: &mut Ui, shared: &mut Shared, table: Result<Table, Problems>) {
        match table {
            Ok(table) => {
                ui.set_drawings(table.drawings());
                self.local = LocalMatch::new(table, Header::None, None);
            }
            Err(problems) => shared.notify(format!("The test arena stays as it was: {problems}")),
        }
    }

    /// It pauses where another match would open its menu or its summary.
    fn follow(&mut self, ui: &mut Ui, outcome: Option<Outcome>) -> Go {
        match outcome {
            Some(Outcome::Help) => return Go::open(Help::default()),
            Some(_) => {
                self.is_paused = true;
                ui.reset_focus();
            }
            None => {}
        }
        Go::Stay
    }
}

impl Screen for TestArena {
    fn advance(&mut self, ui: &mut Ui, shared: &mut Shared, seconds: f32) -> Go {
        if !Arc::ptr_eq(&self.followed, &shared.content.ruleset) {
            self.followed = shared.content.ruleset.clone();
            let table = self
                .trial
                .stage(&shared.content)
                .and_then(|(content, _)| self.local.table().recast(&content));
            self.take_up(ui, shared, table);
        }
        if self.is_paused {
            return Go::Stay;
        }
        let outcome = self.local.advance(ui, shared, seconds);
        self.follow(ui, outcome)
    }

    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        if !self.is_paused {
            let outcome = self.local.show(ui, shared);
            return self.follow(ui, outcome);
        }
        ui.beneath(|ui| _ = self.local.show(ui, shared));
        let table = self.local.table();
        let title =
            table.board().winners().map_or("Test arena".to_owned(), |winners| table.voice().verdict(winners));
        let mut area = ui.dialog(vec2(420., 274.), &title);
        ui.text(area.cut_bottom(22.), "This match is not saved.", NOTE.centre());
        let mut button = |ui: &mut Ui, control: Control| ui.button(area.cut_top(50.).cut_top(40.), control);
        let leaves = button(ui, Control::gold("Back to the editor"));
        let restarts = button(ui, "Start again".into());
        let resumes = button(ui, Control::new("Resume").key(Key::Escape)) || ui.pressed(Key::Escape);
        if restarts {
            let table = self.trial.begin(&shared.content);
            self.take_up(ui, shared, table);
        }
        self.is_paused = !(restarts || resumes);
        Go::back_if(leaves)
    }

    fn drawings(&self) -> Option<&Drawings> {
        Some(self.local.table().drawings())
    }
}
