//! What the benchmarks in `benches/` and `cargo task` need from inside the crate. This is no part of the API: any release may
//! change or remove it.

use crate::ai::Bot;
use crate::chance::{Dice, Stream};
use crate::content::{
    ArenaSize, Content, Creature, Options, PieceEntry, Player, Position, Scenario, SideEntry, Trait,
};
use crate::rules::{Command, Game, Square};
use crate::session::{Autosaver, MatchState, Saves, Session, history};
use crate::store::{Disk, Store};
use crate::ui::{self, Launch, Opening};
use std::fmt;
use std::path::Path;
use std::time::Duration;

pub use crate::sound::music::measure::Take;

/// Creatures that each side starts with, since random players would call too few to make a long record.
const ARMY: usize = 20;

/// Four random players on the huge arena, in the round when it starts to close.
pub struct LateMatch {
    state: MatchState,
    saves: Saves,
    autosaver: Autosaver,
}

impl LateMatch {
    pub fn play(home: &Path) -> LateMatch {
        let content = Content::load(&[]).expect("the shipped content loads");
        let options = Options { size: ArenaSize::Huge, ..Options::default() };
        let mut start = options.generate(&content.ruleset, vec![SideEntry::default(); 4], 1);
        add_armies(&content, &mut start, ARMY);
        let mut state = MatchState::begin(&content, start).expect("a generated arena is sound");
        let late = state.board().closes_at();
        while Some(state.board().round()) < late {
            assert!(!state.board().is_over(), "the match ended early; give it another seed");
            state = after_turn(state, Player::Random);
        }
        let saves = Saves::new(Store::new(home, Disk));
        LateMatch { state, autosaver: Autosaver::new(&saves), saves }
    }

    pub fn save(&self, path: &Path) {
        self.saves.write(path, &self.state).expect("the folder can be written");
    }

    pub fn load(&self, path: &Path) -> impl Sized + use<> {
        self.saves.load(path).expect("the save loads")
    }

    pub fn autosave(&self) {
        self.autosaver.save(&self.state);
    }

    pub fn list(&self) -> impl Sized + use<> {
        self.saves.list().expect("the folder can be read")
    }

    /// Loads the match and works out its log.
    pub fn history(&self, path: &Path) -> impl Sized + use<> {
        history(&self.saves.load(path).expect("the save loads"))
    }
}

pub fn load_mod(folder: &Path) -> impl Sized + use<> {
    crate::mods::load(&[folder.into()]).expect("the mod loads")
}

pub fn stamp_mod(folder: &Path) -> impl Sized + use<> {
    crate::mods::Stamp::of(&[folder.into()])
}

/// A match in progress, to copy or to play a turn of.
pub struct MatchInProgress {
    state: MatchState,
    game: Game,
}

impl MatchInProgress {
    /// Two adepts on the medium arena, in their sixth round.
    pub fn mid_game() -> MatchInProgress {
        let content = Content::load(&[]).expect("the shipped content loads");
        let start = Options::default().generate(&content.ruleset, vec![SideEntry::default(); 2], 1);
        let mut state = MatchState::begin(&content, start).expect("a generated arena is sound");
        while state.board().round() < 6 && !state.board().is_over() {
            state = after_turn(state, Player::Adept);
        }
        MatchInProgress::of(state)
    }

    /// Four sides on the huge arena, each with this many creatures.
    pub fn with_armies(size: usize) -> MatchInProgress {
        let content = Content::load(&[]).expect("the shipped content loads");
        let options = Options { size: ArenaSize::Huge, ..Options::default() };
        let mut start = options.generate(&content.ruleset, vec![SideEntry::default(); 4], 1);
        add_armies(&content, &mut start, size);
        MatchInProgress::of(MatchState::begin(&content, start).expect("a generated arena is sound"))
    }

    fn of(state: MatchState) -> MatchInProgress {
        MatchInProgress { game: state.game().clone(), state }
    }

    pub fn copy(&self) -> impl Sized + use<> {
        self.game.clone()
    }

    pub fn random_turn(&self) {
        Session::new(self.state.clone()).finish_turn(Player::Random.into());
    }

    pub fn adept_turn(&self) {
        Session::new(self.state.clone()).finish_turn(Player::Adept.into());
    }

    pub fn archmage_turn(&self) {
        Session::new(self.state.clone()).finish_turn(Player::Archmage.into());
    }

    pub fn grandmaster_turn(&self) {
        Session::new(self.state.clone()).finish_turn(Player::Grandmaster.into());
    }
}

fn after_turn(state: MatchState, level: Player) -> MatchState {
    let mut session = Session::new(state);
    session.finish_turn(level.into());
    session.state().clone()
}

/// Matches between two random players on the medium arena, with no record kept.
pub struct RandomMatches(Vec<Game>);

impl RandomMatches {
    pub fn new(count: u64) -> RandomMatches {
        let ruleset = Content::load(&[]).expect("the shipped content loads").ruleset;
        let start = |seed| Options::default().generate(&ruleset, vec![SideEntry::default(); 2], seed);
        let games = (0..count).map(|seed| Game::new(ruleset.clone(), &start(seed).position));
        RandomMatches(games.collect::<Result<_, _>>().expect("a generated arena is sound"))
    }

    /// Plays them all to the end, and gives how many legal commands were listed.
    pub fn play(&self) -> usize {
        let (mut dice, mut bot) = (Dice::new(0, Stream::Play), Bot::new(Dice::new(0, Stream::Bot)));
        let mut listed = 0;
        for mut game in self.0.iter().cloned() {
            while !game.board().is_over() {
                let thought = bot.think(Player::Random, game.active_view());
                listed += thought.listed();
                let command;
                (command, bot) = thought.finish();
                game.play(command, &mut dice).expect("the computer's commands are legal");
            }
        }
        listed
    }
}

/// A square arena full of crystals, but for two wizards in its corners.
pub struct Crystals(Game);

impl Crystals {
    pub fn new(size: u8) -> Crystals {
        let ruleset = Content::load(&[]).expect("the shipped content loads").ruleset;
        let mut map = vec!["*".repeat(size.into()).into(); size.into()];
        map[0] = format!(".{}.", "*".repeat(usize::from(size) - 2)).into();
        let wizard = |(side, x)| PieceEntry::new(ruleset.tuning.wizard, side, [x, 0]);
        let (sides, pieces) = (vec![SideEntry::default(); 2], [(0, 0), (1, size - 1)].map(wizard).into());
        let start = Position { map, sides, pieces, ..Position::default() };
        Crystals(Game::new(ruleset, &start).expect("the arena is sound"))
    }

    /// Sets them all off, and gives how many events that made.
    pub fn strike(&self) -> usize {
        let blow = Command::Attack { from: Square::new(0, 0), to: Square::new(1, 0), aim: None };
        self.0.clone().play(blow, &mut Dice::new(0, Stream::Play)).expect("the blow is legal").len()
    }
}

fn add_armies(content: &Content, start: &mut Scenario, size: usize) {
    // Left as they are, random wizards die long before the match is late.
    for wizard in &mut start.position.pieces {
        (wizard.defence, wizard.traits) =
            (Some(Creature::MOST_POWER), Some(Trait::Undead | Trait::Fireproof));
    }
    let game = Game::new(content.ruleset.clone(), &start.position).expect("a generated arena is sound");
    let tiles = game.board().tiles();
    for wizard in game.board().pieces() {
        let squares = tiles.around(wizard.at, 4).filter(|&at| tiles[at].is_free_ground());
        let creatures =
            content.ruleset.creatures().filter(|(_, kind)| kind.callable && kind.missile.is_none());
        let side = wizard.side.index() as u8;
        let army =
            creatures.zip(squares).map(|((id, _), at)| PieceEntry::new(id, side, [at.x as u8, at.y as u8]));
        start.position.pieces.extend(army.take(size));
    }
}

impl fmt::Display for LateMatch {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (board, commands) = (self.state.board(), history(&self.state).len() - 1);
        let kilobytes = self.state.to_snapshot().len() / 1000;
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
        let start = content.open_scenario(path).expect("the scenario loads");
        Opening::Match(Box::new(MatchState::begin(&content, start).expect("the scenario is sound")))
    });
    ui::open_with(Launch { mods: Vec::new(), opening, centre_on_look: true }, rest)
        .expect("the window opens");
}
