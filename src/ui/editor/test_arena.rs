//! "Try it": a match that is never saved, and that follows the content as it is reloaded.

use super::creature::balance_test::rivals;
use super::creature::draft::CreatureDraft;
use super::map::draft::MapDraft;
use super::spell::draft::SpellDraft;
use crate::chance::Seed;
use crate::content::{
    Content, CreatureId, Drawings, FeatureEntry, MapRow, Options, PieceEntry, Player, Position, Problem,
    Problems, Ruleset, Scenario, SideEntry, SpellId,
};
use crate::session::MatchState;
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::battle::{Header, Outcome};
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Dialog, Ui};
use crate::ui::local_match::LocalMatch;
use crate::ui::scene::Scene;
use crate::ui::screens::{Help, SummaryScreen};
use crate::ui::theme::NOTE;
use std::sync::Arc;

pub enum TestSubject {
    Creature(CreatureDraft),
    Spell(SpellDraft),
    Map(MapDraft),
}

impl TestSubject {
    /// The content to play with, and a position to start from.
    fn prepare(&self, content: &Content) -> Result<(Content, Scenario), Problems> {
        let (content, map) = match self {
            TestSubject::Creature(draft) => {
                let (content, creature) = draft.tried_in(content)?;
                let map = test_map(&content.ruleset, creature);
                (content, map)
            }
            TestSubject::Spell(draft) => {
                let (content, spell) = draft.tried_in(content)?;
                let map = spell_map(&content.ruleset, spell);
                (content, map)
            }
            TestSubject::Map(map_draft) => (
                content.clone(),
                content.ruleset.read("the map", &map_draft.ruleset.write(map_draft.history.now()))?,
            ),
        };
        let options = Options {
            combat: map.position.combat,
            wrap: map.position.wrap,
            closes: map.position.closes || map.position.closes_at.is_some(),
            ..Options::default()
        };
        let seats: Vec<SideEntry> = map.position.places().cloned().collect();
        let mut start = options.start_on_map(&content.ruleset, &map, &seats, Seed::fresh());
        for (number, side) in start.position.sides.iter_mut().enumerate() {
            side.seat = match side.seat {
                _ if number == 0 => Player::Human,
                Player::Human => Player::Adept,
                level => level,
            };
        }
        if !matches!(self, TestSubject::Map(_)) {
            // The other wizard casts nothing, so that it is the creature or the spell that is put to the test.
            start
                .position
                .pieces
                .iter_mut()
                .filter(|piece| piece.side == 1)
                .for_each(|piece| piece.spells = None);
        }
        Ok((content, start))
    }

    fn begin(&self, content: &Content) -> Result<MatchState, Problems> {
        let (content, start) = self.prepare(content)?;
        MatchState::begin(&content, start).map_err(|flaw| Problem::in_file("", flaw).into())
    }
}

/// Two of the creature against two of its rivals, with something of each kind of ground.
fn test_map(ruleset: &Ruleset, creature: CreatureId) -> Scenario {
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
    let map = half.iter().cloned().chain([".".repeat(13)]).chain(turned).map(MapRow::from).collect();
    test_arena(Position { map, pieces, ..Position::default() })
}

fn test_arena(position: Position) -> Scenario {
    let sides = ["Tester", "Rival"]
        .map(|name| SideEntry { name: Some(name.to_owned()), ..SideEntry::default() })
        .into();
    Scenario { name: "Test arena".to_owned(), ..Position { sides, ..position }.into() }
}

/// A wizard that holds the spell, with something of each kind to cast it at: friends, enemies, a shade and a tree.
pub fn spell_map(ruleset: &Ruleset, spell: SpellId) -> Scenario {
    let wizard = ruleset.tuning.wizard;
    let mut kinds: Vec<CreatureId> =
        ruleset.creatures().filter(|(_, kind)| kind.callable && !kind.wizard).map(|(id, _)| id).collect();
    kinds.sort_by_cached_key(|&id| i64::from(ruleset[id].difficulty().abs_diff(3)));
    let mut pieces = vec![
        PieceEntry { spells: Some(vec![spell; 3]), ..PieceEntry::new(wizard, 0, [1, 2]) },
        PieceEntry::new(wizard, 1, [8, 2]),
    ];
    let posts = [(0, [2, 1]), (1, [4, 2]), (1, [5, 3]), (1, [6, 1])];
    pieces.extend(kinds.iter().zip(posts).map(|(&kind, (side, at))| PieceEntry::new(kind, side, at)));
    let mut features = vec![FeatureEntry::Tree { side: 0, at: [0, 3] }];
    features.extend(kinds.first().map(|&creature| FeatureEntry::Shade { side: 1, at: [1, 3], creature }));
    let map = ["....,,...", ".....,...", ".........", ".........", "...,,.#.."].map(MapRow::from).into();
    test_arena(Position { map, pieces, features, ..Position::default() })
}

pub struct TestArena {
    subject: TestSubject,
    local: LocalMatch,
    /// The loaded content that the match was last brought up to date with.
    followed: Arc<Ruleset>,
    is_paused: bool,
}

impl TestArena {
    pub fn new(subject: TestSubject, content: &Content) -> Result<TestArena, Problems> {
        let local = LocalMatch::new(subject.begin(content)?, Header::None, None);
        Ok(TestArena { subject, local, followed: content.ruleset.clone(), is_paused: false })
    }

    fn take_up(&mut self, ui: &mut Ui, shared: &mut Shared, state: Result<MatchState, Problems>) {
        match state {
            Ok(state) => {
                ui.set_drawings(state.drawings());
                self.local = LocalMatch::new(state, Header::None, None);
            }
            Err(problems) => shared.notify(format!("The test arena stays as it was: {problems}")),
        }
    }

    /// It pauses where another match would open its menu, and when it ends.
    fn handle(&mut self, ui: &mut Ui, outcome: Option<Outcome>) -> Go {
        match outcome {
            Some(Outcome::Help) => return Go::open(Help::default()),
            Some(Outcome::Summary) => return Go::open(SummaryScreen::new(self.local.state().clone())),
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
    fn scene(&self) -> Option<&Scene> {
        Some(self.local.scene())
    }

    fn advance(&mut self, ui: &mut Ui, shared: &mut Shared, seconds: f32) -> Go {
        if !Arc::ptr_eq(&self.followed, &shared.content.ruleset) {
            self.followed = shared.content.ruleset.clone();
            let state = self
                .subject
                .prepare(&shared.content)
                .and_then(|(content, _)| self.local.state().with_content(&content));
            self.take_up(ui, shared, state);
        }
        if self.is_paused {
            return Go::Stay;
        }
        let outcome = self.local.advance(ui, shared, seconds);
        self.handle(ui, outcome)
    }

    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        if !self.is_paused {
            let outcome = self.local.show(ui, shared);
            return self.handle(ui, outcome);
        }
        ui.beneath(|ui| _ = self.local.show(ui, shared));
        let state = self.local.state();
        let title = state
            .board()
            .winners()
            .map_or("Test arena".to_owned(), |winners| state.narrator().verdict(winners));
        let controls = [
            Control::gold("Back to the editor").id("back_to_the_editor"),
            Control::new("Start again"),
            Control::new("Resume").key(Key::Escape),
        ];
        let ([leaves, restarts, resumes], _) = Dialog::new(&title, 420.).show(ui, |ui, flow| {
            let pressed = controls.map(|control| kit::buttons(ui, flow, &[control]).is_some());
            kit::words(ui, flow, "This match is not saved.", NOTE.centre());
            pressed
        });
        if restarts {
            let state = self.subject.begin(&shared.content);
            self.take_up(ui, shared, state);
        }
        self.is_paused = !(restarts || resumes);
        Go::back_if(leaves)
    }

    fn drawings(&self) -> Option<&Drawings> {
        Some(self.local.state().drawings())
    }
}
