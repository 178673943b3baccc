//! A scenario being painted, and how it is saved.

use super::history::History;
use super::workshop::{Workshop, free_id};
use crate::content::{
    Content, CreatureId, FeatureEntry, Gear, ItemId, Lying, Options, PieceEntry, Problem, Problems, Ruleset,
    Scenario, SideEntry, Source, changed, tidy,
};
use crate::rules::{Flaw, Game};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// What the brush leaves on a square.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mark {
    /// A letter of the map.
    Ground(char),
    Tree,
    Orb,
    Wizard,
    Piece(CreatureId),
    Shade(CreatureId),
    Item(ItemId),
    /// Takes away the topmost thing.
    Rubber,
}

#[derive(Clone)]
pub struct Chart {
    pub ruleset: Arc<Ruleset>,
    pub history: History<Scenario>,
    /// As it was opened or last saved.
    saved: Scenario,
    /// Its file, and how many scenarios come before it there.
    home: Option<(PathBuf, usize)>,
}

impl Chart {
    /// Starts from an arena such as the game makes.
    pub fn new(ruleset: &Arc<Ruleset>, seed: u64) -> Chart {
        let arena = Options::default().generate(ruleset, vec![SideEntry::default(); 2], seed);
        let pieces =
            arena.pieces.iter().map(|piece| PieceEntry::new(piece.creature, piece.side, piece.at)).collect();
        let Scenario { map, sides, features, .. } = arena;
        let saved =
            Scenario { name: "New map".to_owned(), map, sides, pieces, features, ..Scenario::default() };
        Chart { ruleset: ruleset.clone(), history: History::new(saved.clone()), saved, home: None }
    }

    pub fn open(content: &Content, index: usize) -> Chart {
        let (file, saved) = content.scenarios[index].clone();
        let skipped = content.scenarios[..index].iter().filter(|(other, _)| *other == file).count();
        let (ruleset, home) = (content.ruleset.clone(), Some((file.into(), skipped)));
        Chart { ruleset, history: History::new(saved.clone()), saved, home }
    }

    pub fn is_new(&self) -> bool {
        self.home.is_none()
    }

    pub fn is_unsaved(&self) -> bool {
        *self.history.now() != self.saved
    }

    pub fn flaw(&self) -> Option<Flaw> {
        Game::new(self.ruleset.clone(), self.history.now()).err()
    }

    /// Takes on content that has been reloaded, and its own file as that now is, unless there are changes here.
    pub fn follow(&mut self, content: &Content) {
        if Arc::ptr_eq(&self.ruleset, &content.ruleset) {
            return;
        }
        let read = content.ruleset.reader::<Scenario>("the map");
        let translate = |scenario: &Scenario| read(&self.ruleset.write(scenario)).ok();
        let (Some(history), Some(saved)) = (self.history.translated(translate), translate(&self.saved))
        else {
            return;
        };
        (self.history, self.saved, self.ruleset) = (history, saved, content.ruleset.clone());
        if let Some(loaded) = self.loaded(content).filter(|_| !self.is_unsaved()) {
            self.history.restate(loaded.clone());
            self.saved = loaded.clone();
        }
    }

    fn loaded<'a>(&self, content: &'a Content) -> Option<&'a Scenario> {
        let (path, skipped) = self.home.as_ref()?;
        let mut in_file = content.scenarios.iter().filter(|(file, _)| path.as_os_str() == file.as_str());
        in_file.nth(*skipped).map(|(_, scenario)| scenario)
    }

    /// Changes its file if that is in one of the user's mods, and otherwise writes a new one. Returns the file.
    pub fn save(&mut self, content: &Content, workshop: &Workshop) -> Result<PathBuf, Problems> {
        if let Some(flaw) = self.flaw() {
            return Err(Problem::in_file("", flaw).into());
        }
        let (old, new) = (self.json(&self.saved), self.json(self.history.now()));
        content.ruleset.read::<Scenario>("the map", &new)?;
        let home = self
            .home
            .clone()
            .filter(|(path, _)| workshop.mod_of(path).is_some() && workshop.store.exists(path));
        let (home, text) = match home {
            Some((path, skipped)) => {
                // The file may have been changed by hand since. Its lists are amended as they now stand.
                let mut target =
                    self.loaded(content).map_or(old.clone(), |loaded| plain(content.ruleset.write(loaded)));
                let stands = target.clone();
                changed(&old, &new).keys().for_each(|key| target[key] = new[key].clone());
                let source = Source::of_scenario(&path, skipped)?;
                let text = source.amended(&stands, &target, (!source.extends).then_some(&Value::Null))?;
                ((path, skipped), text)
            }
            None => {
                let path = |id: &str| workshop.own_mod().join("scenarios").join(format!("{id}.json"));
                let id = free_id(&self.history.now().name, |id| {
                    let is_loaded = |file: &str| {
                        Path::new(file).file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(id))
                    };
                    workshop.store.exists(&path(id))
                        || content.scenarios.iter().any(|(file, _)| is_loaded(file))
                });
                ((path(&id), 0), tidy(&changed(&Value::Null, &new)))
            }
        };
        workshop.write(&home.0, text.as_bytes())?;
        (self.saved, self.home) = (self.history.now().clone(), Some(home.clone()));
        Ok(home.0)
    }

    fn json(&self, scenario: &Scenario) -> Value {
        plain(self.ruleset.write(scenario))
    }
}

/// Without what a scenario says by saying nothing.
fn plain(mut json: Value) -> Value {
    let blank = serde_json::to_value(SideEntry::default()).unwrap_or_default();
    for side in json["sides"].as_array_mut().into_iter().flatten() {
        *side = changed(&blank, side).into();
    }
    if let Some(fields) = json.as_object_mut() {
        fields.retain(|_, value| *value != false && !value.as_array().is_some_and(Vec::is_empty));
    }
    json
}

fn ground(scenario: &Scenario, [x, y]: [u8; 2]) -> Option<char> {
    scenario.map.get(usize::from(y))?.chars().nth(x.into())
}

fn set_ground(scenario: &mut Scenario, [x, y]: [u8; 2], letter: char) {
    if let Some(row) = scenario.map.get_mut(usize::from(y)) {
        *row = row.chars().zip(0..).map(|(old, column)| if column == x { letter } else { old }).collect();
    }
}

/// Leaves `mark` on a square, clearing away what cannot share it. A wizard is only ever moved.
pub fn paint(scenario: &mut Scenario, ruleset: &Ruleset, mark: Mark, side: u8, at: [u8; 2]) {
    use FeatureEntry::{Fire, Mirkwood, Orb, Shade, Tree};
    let letter = ground(scenario, at);
    if let Mark::Item(item) = mark {
        if matches!(letter, Some('#' | '_' | '*')) {
            paint(scenario, ruleset, Mark::Ground('.'), side, at);
        }
        if !scenario.items.iter().any(|lying| lying.at == at && lying.gear.item == item) {
            scenario.items.retain(|lying| lying.at != at);
            scenario.items.push(Lying { gear: Gear { item, level: 0, charges: None, turns: None }, at });
        }
        return;
    }
    let standing = scenario.pieces.iter().find(|piece| piece.at == at);
    let (has_piece, has_wizard) =
        (standing.is_some(), standing.is_some_and(|piece| ruleset[piece.creature].wizard));
    let is_solid = matches!(mark, Mark::Ground('#' | 'M' | '_' | '*'));
    let ousts = is_solid || matches!(mark, Mark::Wizard | Mark::Piece(_) | Mark::Shade(_) | Mark::Rubber);
    if has_wizard && ousts && mark != Mark::Rubber {
        return;
    }
    if !has_wizard && (ousts || mark == Mark::Orb) {
        scenario.pieces.retain(|piece| piece.at != at);
    }
    if mark == Mark::Rubber && has_piece && !has_wizard {
        return;
    }
    let items = scenario.items.len();
    scenario.items.retain(|lying| lying.at != at || !(is_solid || mark == Mark::Rubber));
    if mark == Mark::Rubber && scenario.items.len() < items {
        return;
    }
    let features = scenario.features.len();
    scenario.features.retain(|feature| {
        feature.at() != at
            || match (mark, feature) {
                (Mark::Rubber, _) | (_, Mirkwood { .. }) => false,
                (Mark::Ground(_), feature) => !is_solid && !matches!(feature, Fire { .. }),
                (_, Fire { .. }) | (Mark::Tree, Shade { .. }) | (Mark::Wizard, Orb { .. }) => true,
                (Mark::Wizard | Mark::Piece(_) | Mark::Shade(_), Tree { .. }) => true,
                _ => false,
            }
    });
    let is_cleared = scenario.features.len() < features;
    match mark {
        Mark::Ground(letter) => set_ground(scenario, at, letter),
        Mark::Rubber if is_cleared => {}
        _ if mark == Mark::Rubber || matches!(letter, Some('#' | 'M' | 'm' | '_' | '*')) => {
            set_ground(scenario, at, '.')
        }
        _ => {}
    }
    match mark {
        Mark::Tree => scenario.features.push(Tree { side, at }),
        Mark::Orb => scenario.features.push(Orb { side, at }),
        Mark::Shade(creature) => scenario.features.push(Shade { side, at, creature }),
        Mark::Piece(creature) => scenario.pieces.push(PieceEntry::new(creature, side, at)),
        Mark::Wizard => {
            match scenario
                .pieces
                .iter_mut()
                .find(|piece| piece.side == side && ruleset[piece.creature].wizard)
            {
                Some(wizard) => wizard.at = at,
                None => scenario.pieces.push(PieceEntry::new(ruleset.tuning.wizard, side, at)),
            }
        }
        Mark::Ground(_) | Mark::Item(_) | Mark::Rubber => {}
    }
    // A clock must not outlive the terrain that it was for.
    let is_repainted = ground(scenario, at) != letter;
    scenario.fading.retain(|fading| fading.at != at || !(is_repainted || is_cleared));
}

/// Grows or cuts the map at its right and bottom. A wizard that is cut off is left for the painter to place.
pub fn resize(scenario: &mut Scenario, [width, height]: [u8; 2]) {
    scenario.map.resize(height.into(), String::new());
    for row in &mut scenario.map {
        *row = row.chars().chain(std::iter::repeat('.')).take(width.into()).collect();
    }
    let is_inside = |[x, y]: [u8; 2]| x < width && y < height;
    scenario.items.retain(|lying| is_inside(lying.at));
    scenario.fading.retain(|fading| is_inside(fading.at));
    scenario.pieces.retain(|piece| is_inside(piece.at));
    scenario.features.retain(|feature| is_inside(feature.at()));
}
