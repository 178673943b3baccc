//! What the benchmarks in `benches/` need from inside the crate. This is no part of the API: any release may
//! change or remove it.

use crate::content::{ArenaSize, Content, Creature, Options, PieceEntry, Player, Scenario, SideEntry, Trait};
use crate::rules::Game;
use crate::store::{Disk, Store};
use crate::table::{Autosaver, Saves, Table};
use crate::ui::{self, Launch, Opening};
use std::fmt;
use std::path::Path;
use std::time::Duration;

/// Creatures that each side starts with, since random players would call too few to make a long record.
const ARMY: usize = 20;

/// Four random players on the huge arena, in the round when it starts to close.
pub struct LateMatch {
    table: Table,
    saves: Saves,
    autosaver: Autosaver,
}

impl LateMatch {
    pub fn play(home: &Path) -> LateMatch {
        let content = Content::load(&[]).expect("the shipped content loads");
        let options = Options { size: ArenaSize::Huge, ..Options::default() };
        let mut start = options.generate(&content.ruleset, vec![SideEntry::default(); 4], 1);
        add_armies(&content, &mut start);
        let mut table = Table::begin(&content, start).expect("a generated arena is sound");
        let late = table.board().closes_at();
        while Some(table.board().round()) < late {
            assert!(!table.board().is_over(), "the match ended early; give it another seed");
            table.play_decision(table.decide(Player::Random)).expect("the computer's commands are legal");
        }
        let saves = Saves::new(Store::new(home, Disk));
        LateMatch { table, autosaver: Autosaver::new(&saves), saves }
    }

    pub fn save(&self, path: &Path) {
        self.saves.write(path, &self.table).expect("the folder can be written");
    }

    pub fn load(&self, path: &Path) -> impl Sized + use<> {
        self.saves.load(path).expect("the save loads")
    }

    pub fn autosave(&self) {
        self.autosaver.save(&self.table);
    }

    pub fn list(&self) -> impl Sized + use<> {
        self.saves.list().expect("the folder can be read")
    }

    /// Loads the match and works out its log.
    pub fn history(&self, path: &Path) -> impl Sized + use<> {
        self.saves.load(path).expect("the save loads").history()
    }
}

pub fn load_mod(folder: &Path) -> impl Sized + use<> {
    crate::mods::load(&[folder.into()]).expect("the mod loads")
}

pub fn stamp_mod(folder: &Path) -> impl Sized + use<> {
    crate::mods::Stamp::of(&[folder.into()])
}

fn add_armies(content: &Content, start: &mut Scenario) {
    // Left as they are, random wizards die long before the match is late.
    for wizard in &mut start.pieces {
        (wizard.defence, wizard.traits) =
            (Some(Creature::MOST_POWER), Some(Trait::Undead | Trait::Fireproof));
    }
    let game = Game::new(content.ruleset.clone(), start).expect("a generated arena is sound");
    let tiles = game.board().tiles();
    for wizard in game.board().pieces() {
        let squares = tiles.around(wizard.at, 4).filter(|&at| tiles[at].is_free_ground());
        let creatures =
            content.ruleset.creatures().filter(|(_, kind)| kind.callable && kind.missile.is_none());
        let side = wizard.side.index() as u8;
        let army =
            creatures.zip(squares).map(|((id, _), at)| PieceEntry::new(id, side, [at.x as u8, at.y as u8]));
        start.pieces.extend(army.take(ARMY));
    }
}

impl fmt::Display for LateMatch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (board, commands) = (self.table.board(), self.table.history().len());
        let kilobytes = self.table.to_snapshot().len() / 1000;
        write!(
            f,
            "round {}, {} pieces, {commands} commands, {kilobytes} kB",
            board.round(),
            board.pieces().len()
        )
    }
}

/// Opens the window on the title or on a scenario. `rest` stands in for the pause after each frame.
pub fn window(scenario: Option<&Path>, rest: impl FnMut(Duration) + 'static) {
    let content = Content::load(&[]).expect("the shipped content loads");
    let opening = scenario.map_or(Opening::Title, |path| {
        let start = Scenario::open(path, &content.ruleset).expect("the scenario loads");
        Opening::Match(Box::new(Table::begin(&content, start).expect("the scenario is sound")))
    });
    ui::open_with(Launch { mods: Vec::new(), opening, centre_on_look: true }, rest)
        .expect("the window opens");
}
