//! The ways in: the shipped content, alone or under mods.

use super::files::{self, Changes, File};
use super::layers::Layers;
use super::media::{Drawing, Medium, Recordings};
use super::problem::Problems;
use crate::content::model::ruleset::Ruleset;
use crate::content::{Campaign, Problem, Rival, Scenario};
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

/// Everything that was loaded.
#[derive(Clone)]
pub struct Content {
    pub ruleset: Arc<Ruleset>,
    pub drawings: BTreeMap<String, Drawing>,
    pub sounds: Recordings,
    pub music: Recordings,
    /// Each with the name of its file, the mods' first. Whether its position is sound is for the rules to say.
    pub scenarios: Vec<(String, Scenario)>,
    /// The scenarios that are puzzles, from the easiest grade to the hardest.
    pub puzzles: Vec<(String, Scenario)>,
    /// In the order of their ids. A save's content has neither, but a side that is a rival's has all of that rival.
    pub campaigns: Vec<Arc<Campaign>>,
    pub rivals: Vec<Rival>,
    /// Empty in the content of a save.
    pub gauntlet: Arc<crate::content::Gauntlet>,
    /// What has loaded, but is unlikely to be what was meant.
    pub warnings: Vec<Problem>,
}

impl Content {
    /// The shipped content with `mods` laid over it in order. Sprites and sounds are taken on trust.
    pub fn load(mods: &[PathBuf]) -> Result<Content, Problems> {
        Content::load_judged(mods, &Changes::default(), |_| Ok(()))
    }

    /// As [`Content::load`] after `changes`, with what `judge` says of each sprite and sound of the mods among the mistakes.
    pub fn load_judged(
        mods: &[PathBuf],
        changes: &Changes,
        judge: impl Fn(Medium) -> Result<(), Problems>,
    ) -> Result<Content, Problems> {
        let mut layers = Layers::default();
        layers.add(files::shipped());
        for path in mods {
            let files = files::of_mod(path, changes, &mut layers.problems);
            if files.is_empty() {
                let message = "has nothing in it that the game reads; a zip inside it is not opened";
                layers.warnings.push(super::problem::Problem::in_file(path.display(), message));
            }
            for medium in files.iter().filter_map(File::medium) {
                layers.problems.take(judge(medium));
            }
            layers.add_mod(files);
        }
        layers.resolve()
    }

    /// The lessons, as its scenarios, with the shipped content that they were written for.
    pub fn tutorial() -> Result<Content, Problems> {
        let mut layers = Layers::default();
        layers.add(files::bare());
        let mut content = layers.resolve()?;
        content.scenarios.retain(|(_, scenario)| !scenario.lesson.is_empty());
        Ok(content)
    }

    /// The shipped content under a mod of one file, `text`, and a patch to the rules' numbers.
    #[cfg(test)]
    pub fn patched(text: &str, rules: &str) -> Result<Content, Problems> {
        use super::file_kind::FileKind;
        let file =
            |kind, path: &str, text: &str| File { kind, path: path.into(), bytes: Vec::from(text).into() };
        let mut layers = Layers::default();
        layers
            .add(files::bare().into_iter().filter(|file| !file.path.starts_with("assets/lessons")).collect());
        layers.add(vec![file(FileKind::Loose, "mod.json", text), file(FileKind::Rules, "rules.json", rules)]);
        layers.resolve()
    }
}
