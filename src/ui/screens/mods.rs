//! The list of mods: which are on and in what order, and taking packs in and handing them on.

use super::mod_details::{self, Describe};
use super::{FileBrowser, Mistakes, Question};
use crate::content::{Problem, Survey, is_pack, mod_exists};
use crate::host::IN_BROWSER;
use crate::mods;
use crate::mods::Stamp;
use crate::text::counted;
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Dialog, Scroll, Ui};
use crate::ui::paint::{Rect, RectExt};
use crate::ui::theme::{self, BODY, HEADING, NOTE};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// Seconds between two looks into the folder.
const GLANCE: f32 = 1.;

#[derive(Default)]
pub struct ModList {
    /// The names in the folder.
    found: Vec<PathBuf>,
    /// By their paths, each as its files stood.
    surveys: BTreeMap<PathBuf, (Stamp, Survey)>,
    wait: f32,
    /// Whether a dialog may have changed a mod in a way that its stamp does not show.
    is_stale: bool,
    chosen: usize,
    /// Whether the chosen one has yet to be brought into view.
    is_sought: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    On,
    /// On the command line.
    Given,
    Off,
    /// It is switched on, but its files have gone.
    Missing,
}

impl ModList {
    pub fn new(shared: &mut Shared) -> ModList {
        let mut list = ModList::default();
        list.look(shared);
        list
    }

    fn look(&mut self, shared: &mut Shared) {
        self.wait = GLANCE;
        self.found =
            mods::found_in(&shared.mods.folder).map_err(|problem| shared.notify(problem)).unwrap_or_default();
        for (name, state) in self.rows(shared) {
            let path = path_of(&name, state, shared);
            let stamp = Stamp::of(std::slice::from_ref(&path));
            if self.surveys.get(&path).is_none_or(|(known, _)| *known != stamp) {
                self.surveys.insert(path.clone(), (stamp, Survey::of(&path)));
            }
        }
    }

    /// For after it has changed a mod itself.
    fn look_afresh(&mut self, shared: &mut Shared) {
        self.surveys.clear();
        self.look(shared);
    }

    fn survey(&self, path: &Path) -> &Survey {
        static NONE: LazyLock<Survey> = LazyLock::new(Survey::default);
        self.surveys.get(path).map_or(&NONE, |(_, survey)| survey)
    }

    fn choose(&mut self, name: &Path, shared: &Shared) {
        self.chosen = self.rows(shared).iter().position(|(other, _)| other == name).unwrap_or(0);
        self.is_sought = true;
    }

    /// It is switched on if it loads with the others.
    fn import(&mut self, path: &Path, bytes: Option<Vec<u8>>, shared: &mut Shared) -> Result<Go, Problem> {
        let place = mods::import(&shared.store, path, bytes)?;
        let mut in_play = shared.mods.paths(&shared.settings);
        in_play.extend((!in_play.contains(&place)).then(|| place.clone()));
        let (name, mistakes) = (Path::new(place.file_name().unwrap_or_default()), mods::load(&in_play).err());
        if mistakes.is_none() {
            shared.enable_mod(&place);
            shared.notify_saved(format!("Imported {}, and switched it on.", name.display()));
        }
        self.look_afresh(shared);
        self.choose(name, shared);
        Ok(mistakes.map_or(Go::Stay, |mistakes| {
            Go::open(Mistakes::new("Imported, but left switched off", &mistakes))
        }))
    }

    /// Its clashes with the mods that are on, and the warnings about its files.
    fn remarks(&self, rows: &[(PathBuf, State)], shared: &Shared) -> Vec<String> {
        let path = path_of(&rows[self.chosen].0, rows[self.chosen].1, shared);
        let others = rows
            .iter()
            .enumerate()
            .filter(|&(index, (_, state))| index != self.chosen && *state != State::Off);
        let clashes = others.filter_map(|(index, (name, state))| {
            let other = self.survey(&path_of(name, *state, shared));
            mod_details::clash(
                self.survey(&path),
                &mod_details::title(name, other),
                other,
                index > self.chosen,
            )
        });
        let warnings = shared.content.warnings.iter().filter_map(|warning| {
            let inner = Path::new(&warning.file).strip_prefix(&path).ok()?;
            let inner = if inner.as_os_str().is_empty() { &rows[self.chosen].0 } else { inner };
            Some(format!(
                "{}: {}.",
                inner.display(),
                warning.message.replace(&shared.mods.folder.display().to_string(), "mods")
            ))
        });
        clashes.chain(warnings).collect()
    }

    /// Gives `switch` if a mod's tick was pressed, and `mistakes` if those are asked for.
    fn show_list(
        &mut self,
        ui: &mut Ui,
        flow: &mut Rect,
        rows: &[(PathBuf, State)],
        shared: &Shared,
    ) -> Option<&'static str> {
        let mut pressed = show_mistakes(ui, flow, shared);
        for (index, row) in rows.iter().enumerate() {
            let survey = self.survey(&path_of(&row.0, row.1, shared));
            let plate = draw_row(ui, flow, row, survey, index == self.chosen, shared);
            ui.identify(&row.0.to_string_lossy(), plate);
            if ui.click(plate).is_some() {
                (self.chosen, pressed) = (index, ui.hovers(Rect { w: 56., ..plate }).then_some("switch"));
            }
            if index == self.chosen && !ui.is_covered() && std::mem::take(&mut self.is_sought) {
                kit::reveal(ui, plate);
            }
        }
        pressed
    }

    /// The chosen mod, and what can be done with it. Gives the id of the button that was pressed.
    fn show_details(
        &self,
        ui: &mut Ui,
        flow: &mut Rect,
        spare: f32,
        rows: &[(PathBuf, State)],
        shared: &Shared,
    ) -> Option<&'static str> {
        let Some((name, state)) = rows.get(self.chosen) else {
            let words = "No mods yet. Import a friend’s pack, or make something in the Editor.";
            flow.cut_top(spare / 2.);
            kit::words(ui, flow, words, NOTE.size(16.).centre());
            flow.cut_top(spare / 2.);
            return None;
        };
        let (path, on) = (path_of(name, *state, shared), shared.settings.mods.len());
        mod_details::draw(ui, flow, name, self.survey(&path), &self.remarks(rows, shared));
        flow.cut_top(spare + kit::GAP);
        let (is_there, is_own) = (*state != State::Missing, matches!(state, State::On | State::Off));
        let controls = [
            ("Move up", "move_up", (1..on).contains(&self.chosen)),
            ("Move down", "move_down", self.chosen + 1 < on),
            ("Describe…", "describe", is_own && !is_pack(&path) && !path.is_file()),
            ("Export", "export", is_there),
            ("Copy", "copy", is_there),
            ("Delete", "delete", is_own),
        ];
        kit::buttons(
            ui,
            flow,
            &controls.map(|(label, id, enabled)| Control::new(label).id(id).enabled(enabled)),
        )
    }

    /// Switches the chosen mod, or moves it.
    fn rearrange(&mut self, pressed: &str, (name, state): (PathBuf, State), shared: &mut Shared) {
        let on = &mut shared.settings.mods;
        match (pressed, state) {
            ("move_up", _) => on.swap(self.chosen, self.chosen - 1),
            ("move_down", _) => on.swap(self.chosen, self.chosen + 1),
            (_, State::On | State::Missing) => on.retain(|other| *other != name),
            (_, State::Off) => on.push(name.clone()),
            (_, State::Given) => return,
        }
        shared.reload();
        self.choose(&name, shared);
    }

    /// Does something with the chosen mod as a whole.
    fn handle(&mut self, pressed: &str, (name, state): (PathBuf, State), shared: &mut Shared) -> Go {
        let path = path_of(&name, state, shared);
        if pressed == "delete" {
            self.wait = 0.;
            let words = format!(
                "All of “{}” will be gone for good. Export it first, if you may want it again.",
                name.display()
            );
            return Go::open(Question::new("Delete this mod?", words, "Delete", move |shared| {
                mods::delete(&shared.store, &path).unwrap_or_else(|problem| shared.notify(problem));
                shared.settings.mods.retain(|other| *other != name);
                shared.reload();
                Go::Back
            }));
        }
        if pressed == "describe" {
            (self.wait, self.is_stale) = (0., true);
            return Go::open(Describe { manifest: self.survey(&path).manifest.clone(), root: path });
        }
        let done = match pressed {
            "export" => mods::export(&shared.store, &path).map(|place| {
                place.into_iter().for_each(|place| shared.notify(format!("Exported as {}", place.display())))
            }),
            _ => mods::copy(&shared.store, &path).map(|folder| {
                self.look_afresh(shared);
                self.choose(Path::new(folder.file_name().unwrap_or_default()), shared);
            }),
        };
        done.map_or_else(|problems| Go::open(Mistakes::new("That cannot be done", &problems)), |()| Go::Stay)
    }

    /// Those in play come first, in their order.
    fn rows(&self, shared: &Shared) -> Vec<(PathBuf, State)> {
        let on = &shared.settings.mods;
        let off = self.found.iter().filter(|name| !on.contains(name)).map(|name| (name, State::Off));
        let given = shared.mods.given.iter().map(|path| (path, State::Given));
        let all = on
            .iter()
            .map(|name| {
                (name, if mod_exists(&shared.mods.folder.join(name)) { State::On } else { State::Missing })
            })
            .chain(given)
            .chain(off);
        all.map(|(name, state)| (name.clone(), state)).collect()
    }

    fn create(&mut self, shared: &mut Shared) -> Option<()> {
        let mut names = (1..).map(|number| PathBuf::from(format!("new_mod_{number}")));
        let name = names.find(|name| !shared.mods.folder.join(name).exists())?;
        let folder = shared.mods.folder.join(&name);
        mods::create(&folder).map_err(|problem| shared.notify(problem)).ok()?;
        shared.enable_mod(&folder);
        shared.notify(format!("Made {}. Save a file in it, and the game reloads it.", folder.display()));
        self.look(shared);
        self.choose(&name, shared);
        Some(())
    }
}

impl Screen for ModList {
    fn advance(&mut self, _: &mut Ui, shared: &mut Shared, seconds: f32) -> Go {
        self.wait -= seconds;
        if std::mem::take(&mut self.is_stale) {
            self.look_afresh(shared);
        } else if self.wait <= 0. {
            self.look(shared);
        }
        let Some((path, bytes)) = shared.take_file() else { return Go::Stay };
        self.import(&path, bytes, shared).unwrap_or_else(|problem| {
            Go::open(Mistakes::new("This file cannot be imported", &problem.into()))
        })
    }

    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        let rows = self.rows(shared);
        self.is_sought |= Scroll::default().steer(ui, &mut self.chosen, rows.len());
        let mut footer = vec![Control::new("Back").key(Key::Escape)];
        footer.extend((!IN_BROWSER).then(|| Control::new("New mod").id("new_mod")));
        footer.push(Control::new("Import…").id("import"));
        let leading = footer.len();
        footer.extend(rows.get(self.chosen).map(|&(_, state)| {
            let label = if state == State::Off { "Switch on" } else { "Switch off" };
            Control::gold(label).id("switch").enabled(state != State::Given)
        }));
        let dialog = Dialog::new("Mods", 980.).footer(&footer).leading(leading);
        let (area, mut pressed) = dialog.tall(if ui.is_upright() { 840. } else { 590. }).frame(ui);
        kit::spread(ui, "mods", area, &[250., 320.], |ui, half, flow, spare| {
            pressed = pressed.or(match half {
                0 => self.show_list(ui, flow, &rows, shared),
                _ => {
                    kit::boxed(ui, flow, false, |ui, flow| self.show_details(ui, flow, spare, &rows, shared))
                        .0
                }
            });
            // Where the halves are stacked, it must not come between them.
            if half == usize::from(ui.is_narrow()) {
                flow.cut_top(if ui.is_narrow() { 0. } else { spare });
                draw_advice(ui, flow, shared);
            }
        });
        match (pressed, rows.get(self.chosen).cloned()) {
            (Some("Back"), _) => return Go::Back,
            (Some("import"), _) => return FileBrowser::open("Import a pack", is_pack),
            (Some("mistakes"), _) => return Go::open(Mistakes::in_mods(&shared.mods.mistakes)),
            (Some("new_mod"), _) => _ = self.create(shared),
            (Some(id @ ("switch" | "move_up" | "move_down")), Some(row)) => self.rearrange(id, row, shared),
            (Some(id), Some(row)) => return self.handle(id, row, shared),
            _ => {}
        }
        Go::Stay
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

fn show_mistakes(ui: &mut Ui, flow: &mut Rect, shared: &Shared) -> Option<&'static str> {
    let mistakes = Some(shared.mods.mistakes.0.len()).filter(|&count| count > 0)?;
    let status = format!("{}. The game goes on with what it last loaded.", counted(mistakes, "mistake"));
    kit::words(ui, flow, &status, BODY.colour(theme::WARNING));
    kit::buttons(ui, flow, &[Control::new("Show mistakes").id("mistakes")])
}

/// What is in play, and how to add to it.
fn draw_advice(ui: &mut Ui, flow: &mut Rect, shared: &Shared) {
    let (creatures, spells) =
        (shared.content.ruleset.creatures().count(), shared.content.ruleset.spells().count());
    let status = format!("In play: {} and {}.", counted(creatures, "creature"), counted(spells, "spell"));
    kit::words(ui, flow, &status, BODY);
    let (adding, folder) = match IN_BROWSER {
        true => ("import it. Mods are kept in this browser.", String::new()),
        false => ("put a mod in this folder:", shared.mods.folder.display().to_string()),
    };
    kit::words(
        ui,
        flow,
        &format!("Each mod lies over the ones above it. Drop a pack here, or {adding}"),
        NOTE,
    );
    kit::words(ui, flow, &folder, BODY.colour(theme::SOFT));
    flow.cut_top(kit::GAP / 2.);
}

fn path_of(name: &Path, state: State, shared: &Shared) -> PathBuf {
    if state == State::Given { name.into() } else { shared.mods.folder.join(name) }
}

/// Gives its place.
fn draw_row(
    ui: &mut Ui,
    flow: &mut Rect,
    (name, state): &(PathBuf, State),
    survey: &Survey,
    chosen: bool,
    shared: &Shared,
) -> Rect {
    let path = path_of(name, *state, shared);
    let is_its_own = |file: &str| std::path::Path::new(file).starts_with(&path);
    let mistakes = shared.mods.mistakes.0.iter().filter(|problem| is_its_own(&problem.file)).count();
    let (note, colour) = match state {
        _ if mistakes > 0 => (counted(mistakes, "mistake"), theme::WARNING),
        State::Missing => ("Missing".to_owned(), theme::WARNING),
        State::On => ("On".to_owned(), theme::TEXT),
        State::Given => ("On, by --mod".to_owned(), theme::TEXT),
        State::Off => ("Off".to_owned(), theme::MUTED),
    };
    let title = mod_details::title(name, survey);
    let ((), plate) = kit::boxed(ui, flow, chosen, |ui, flow| {
        let tick = kit::illustrated(ui, flow, 28., |ui, flow| {
            kit::ends(ui, flow, (&title, HEADING.size(17.).colour(colour)), (&note, BODY.colour(colour)))
        });
        flow.cut_top(4.);
        ui.plate(tick, 6., [theme::NIGHT; 2], theme::EDGE);
        if *state != State::Off {
            ui.picture("icon_check", tick.inset(2., 2.));
        }
    });
    plate
}
