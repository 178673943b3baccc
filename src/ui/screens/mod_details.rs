//! What the list of mods says of one, and the dialog in which its maker says it.

use crate::content::{FileKind, Manifest, Survey, tidy};
use crate::text;
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::kit::{self, Dialog, Ui};
use crate::ui::paint::{Rect, RectExt};
use crate::ui::theme::{self, BODY, HEADING, NOTE};
use std::path::{Path, PathBuf};

/// How many of the things that two mods share are named.
const NAMED: usize = 4;

/// Its own name for itself, or else its file's.
pub fn title(name: &Path, survey: &Survey) -> String {
    Some(survey.manifest.name.trim())
        .filter(|own| !own.is_empty())
        .map_or(name.display().to_string(), String::from)
}

fn contents(survey: &Survey) -> String {
    use FileKind::{
        Campaign, Creature, Gauntlet, Item, Mission, Music, Place, Rival, Rules, Scenario, Sound, Spell,
        Sprite, Status, Terrain,
    };
    let kinds = [
        (Creature, "creature", "creatures"),
        (Spell, "spell", "spells"),
        (Status, "status", "statuses"),
        (Item, "item", "items"),
        (Terrain, "kind of terrain", "kinds of terrain"),
        (Place, "place", "places"),
        (Scenario, "map", "maps"),
        (Campaign, "campaign", "campaigns"),
        (Mission, "mission", "missions"),
        (Rival, "rival", "rivals"),
        (Sprite, "picture", "pictures"),
        (Sound, "sound", "sounds"),
        (Music, "piece of music", "pieces of music"),
        (Rules, "change to the rules", ""),
        (Gauntlet, "change to the Gauntlet", ""),
    ];
    let told = kinds.into_iter().filter_map(|(kind, one, many)| {
        match survey.things.iter().filter(|(of, _)| *of == kind).count() {
            0 => None,
            1 => Some(format!("1 {one}")),
            count => Some(format!("{count} {many}")),
        }
    });
    Some(text::listed(told))
        .filter(|told| !told.is_empty())
        .map_or("Nothing yet.".to_owned(), |told| told + ".")
}

/// What `survey` shares with the mod called `name`, if anything. `wins` is whether that one lies over it.
pub fn clash(survey: &Survey, name: &str, other: &Survey, wins: bool) -> Option<String> {
    let word = |(kind, id): &(FileKind, String)| match kind {
        FileKind::Rules => "the rules".to_owned(),
        FileKind::Gauntlet => "the Gauntlet".to_owned(),
        FileKind::Sprite => format!("the picture {id}"),
        FileKind::Sound => format!("the sound {id}"),
        FileKind::Music => format!("the music {id}"),
        _ => id.clone(),
    };
    let more = survey.clashes(other).count().checked_sub(NAMED + 1).map(|more| format!("{} more", more + 1));
    let shared = text::listed(survey.clashes(other).take(NAMED).map(word).chain(more));
    let last = if wins { "That one has" } else { "This one has" };
    (!shared.is_empty()).then(|| format!("{name} also gives {shared}. {last} the last word."))
}

/// `remarks` are its clashes and warnings.
pub fn draw(ui: &mut Ui, flow: &mut Rect, name: &Path, survey: &Survey, remarks: &[String]) {
    let Manifest { author, version, description, .. } = &survey.manifest;
    kit::words(ui, flow, &title(name, survey), HEADING.size(21.));
    let byline =
        [("By ", author), ("Version ", version)].into_iter().filter(|(_, words)| !words.trim().is_empty());
    let file = Some(name.display().to_string()).filter(|file| *file != title(name, survey));
    let byline = byline.map(|(lead, words)| format!("{lead}{words}")).chain(file);
    kit::words(ui, flow, &byline.collect::<Vec<_>>().join("  ·  "), NOTE);
    kit::words(ui, flow, description, BODY);
    kit::heading(ui, flow, "Contents");
    kit::words(ui, flow, &contents(survey), BODY);
    kit::heading(ui, flow, "Clashes and warnings");
    if remarks.is_empty() {
        kit::words(ui, flow, "None with the mods that are on.", NOTE);
    }
    remarks.iter().for_each(|remark| kit::words(ui, flow, remark, BODY.size(13.).colour(theme::WARNING)));
}

pub struct Describe {
    pub root: PathBuf,
    pub manifest: Manifest,
}

impl Screen for Describe {
    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        let Manifest { name, author, version, description } = &mut self.manifest;
        let footer = kit::answers("Cancel", "Save");
        let ((), pressed) = Dialog::new("Describe this mod", 620.).footer(&footer).show(ui, |ui, flow| {
            for (label, words) in [("Name", &mut *name), ("Author", author), ("Version", version)] {
                let mut row = kit::row(ui, flow, 40.);
                ui.text(row.cut_left(76.), label, BODY);
                ui.identify(&label.to_lowercase(), row);
                kit::text_field(ui, row, words, Manifest::LONGEST_NAME, "", label == "Name");
            }
            let hint = "What a friend should know of it.";
            kit::growing_box(ui, flow, 120., description, Manifest::LONGEST_DESCRIPTION, hint);
        });
        if pressed == Some("yes") {
            let text = tidy(&serde_json::json!(self.manifest).as_object().cloned().unwrap_or_default());
            // The first release let a mod.json hold a creature, which must not be written over.
            let path = self.root.join(Manifest::FILE);
            let is_free = !shared.store.exists(&path) || Survey::of(&path).things.is_empty();
            let written = is_free.then(|| shared.store.replace(&path, text.as_bytes(), |_| true));
            match written {
                Some(Ok(())) => return Go::Back,
                Some(Err(problem)) => shared.notify(problem),
                None => {
                    shared.notify("Its mod.json holds a part of the mod. Give that file another name first.")
                }
            }
        }
        Go::back_if(pressed == Some("no"))
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
