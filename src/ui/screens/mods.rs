//! The list of mods: which are on and in what order, and taking packs in and handing them on.

use super::mod_details::{self, Describe};
use super::{FileBrowser, Mistakes, Question};
use crate::content::{Problem, Survey, is_pack, mod_exists};
use crate::host::IN_BROWSER;
use crate::mods;
use crate::mods::Stamp;
use crate::text::counted;
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::kit::{self, Control, Scroll, Ui};
use crate::ui::paint::{Rect, RectExt, vec2};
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
    scroll: Scroll,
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
        self.scroll.reveal(self.chosen);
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

    /// The chosen mod, and what can be done with it as a whole.
    fn show_details(
        &mut self,
        ui: &mut Ui,
        area: Rect,
        rows: &[(PathBuf, State)],
        shared: &mut Shared,
    ) -> Go {
        let mut area = kit::panel(ui, area, "", theme::BORDER);
        let Some((name, state)) = rows.get(self.chosen).cloned() else {
            ui.paragraph(
                area.inset(10., 20.),
                "No mods yet. Import a friend’s pack, or make something in the Editor.",
                NOTE.size(16.).centre(),
            );
            return Go::Stay;
        };
        let (path, mut places) =
            (path_of(&name, state, shared), area.cut_bottom(46.).cut_bottom(38.).columns(4, 6.));
        mod_details::draw(ui, area, &name, self.survey(&path), &self.remarks(rows, shared));
        let (is_there, is_own) = (state != State::Missing, matches!(state, State::On | State::Off));
        let mut button = |label, id, enabled| {
            places
                .next()
                .is_some_and(|place| kit::button(ui, place, Control::new(label).id(id).enabled(enabled)))
        };
        let describes = button("Describe…", "describe", is_own && !is_pack(&path) && !path.is_file());
        let [exports, copies] =
            [("Export", "export"), ("Copy", "copy")].map(|(label, id)| button(label, id, is_there));
        if button("Delete", "delete", is_own) {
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
        if describes {
            (self.wait, self.is_stale) = (0., true);
            return Go::open(Describe { manifest: self.survey(&path).manifest.clone(), root: path });
        }
        let done = match (exports, copies) {
            (true, _) => mods::export(&shared.store, &path).map(|place| {
                place.into_iter().for_each(|place| shared.notify(format!("Exported as {}", place.display())))
            }),
            (_, true) => mods::copy(&shared.store, &path).map(|folder| {
                self.look_afresh(shared);
                self.choose(Path::new(folder.file_name().unwrap_or_default()), shared);
            }),
            _ => Ok(()),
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

    fn create(&mut self, shared: &mut Shared) -> Option<PathBuf> {
        let mut names = (1..).map(|number| PathBuf::from(format!("new_mod_{number}")));
        let name = names.find(|name| !shared.mods.folder.join(name).exists())?;
        let folder = shared.mods.folder.join(&name);
        mods::create(&folder).map_err(|problem| shared.notify(problem)).ok()?;
        shared.enable_mod(&folder);
        shared.notify(format!("Made {}. Save a file in it, and the game reloads it.", folder.display()));
        self.look(shared);
        Some(name)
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
        let mut area = kit::dialog(ui, vec2(980., 590.), "Mods");
        let folder = shared.mods.folder.display().to_string();
        let (lead, place) = match IN_BROWSER {
            true => (
                "Each mod lies over the ones above it.",
                "Drop a pack here, or import it. Mods are kept in this browser.",
            ),
            false => (
                "Each mod lies over the ones above it. Drop a pack here, or put a mod in this folder:",
                folder.as_str(),
            ),
        };
        ui.text(area.cut_top(22.), lead, NOTE.centre());
        ui.text(area.cut_top(30.).cut_top(22.), place, BODY.centre());
        let mut footer = area.cut_bottom(42.);
        let lists_mistakes = show_status(ui, area.cut_bottom(48.).cut_top(38.), shared);

        let rows = self.rows(shared);
        let details = area.cut_right(510.);
        area.cut_right(16.);
        let mut switches = false;
        self.scroll.steer(ui, &mut self.chosen, rows.len());
        for (index, row) in self.scroll.rows(ui, area, 50., rows.len(), theme::EDGE) {
            ui.identify(&rows[index].0.to_string_lossy(), row);
            if ui.click(row).is_some() {
                (self.chosen, switches) = (index, ui.hovers(Rect { w: 64., ..row }));
            }
            draw_row(
                ui,
                row.inset(0., 3.),
                &rows[index],
                self.survey(&path_of(&rows[index].0, rows[index].1, shared)),
                index == self.chosen,
                shared,
            );
        }

        let leaves = kit::way_out(ui, footer.cut_left(130.), "Back");
        let creates = !IN_BROWSER
            && kit::button(ui, footer.cut_left(140.).cut_right(130.), Control::new("New mod").id("new_mod"));
        let imports =
            kit::button(ui, footer.cut_left(140.).cut_right(130.), Control::new("Import…").id("import"));
        let mut follow = None;
        if let Some((name, state)) = rows.get(self.chosen) {
            let (index, on) = (self.chosen, &mut shared.settings.mods);
            let before = on.clone();
            let mut button = |control: Control, width: f32| {
                kit::button(ui, footer.cut_right(width + 10.).cut_right(width), control)
            };
            let label = if *state == State::Off { "Switch on" } else { "Switch off" };
            switches |= button(Control::gold(label).id("switch").enabled(*state != State::Given), 170.);
            if button(Control::new("Move down").enabled(index + 1 < on.len()), 130.) {
                on.swap(index, index + 1);
            }
            if button(Control::new("Move up").id("move_up").enabled((1..on.len()).contains(&index)), 130.) {
                on.swap(index, index - 1);
            }
            match state {
                State::On | State::Missing if switches => on.retain(|other| other != name),
                State::Off if switches => on.push(name.clone()),
                _ => {}
            }
            if *on != before {
                follow = Some(name.clone());
                shared.reload();
            }
        }
        let go = self.show_details(ui, details, &rows, shared);
        if let Some(name) = if creates { self.create(shared) } else { follow } {
            self.choose(&name, shared);
        }
        go.or_else(|| match (imports, lists_mistakes) {
            (true, _) => FileBrowser::open("Import a pack", is_pack),
            (_, true) => Go::open(Mistakes::in_mods(&shared.mods.mistakes)),
            _ => Go::back_if(leaves),
        })
    }

    fn is_overlay(&self) -> bool {
        true
    }
}

/// Says whether the mistakes are asked for.
fn show_status(ui: &mut Ui, mut area: Rect, shared: &Shared) -> bool {
    let (ruleset, mistakes) = (&shared.content.ruleset, shared.mods.mistakes.0.len());
    if mistakes == 0 {
        let (creatures, spells) = (ruleset.creatures().count(), ruleset.spells().count());
        let status = format!("In play: {} and {}.", counted(creatures, "creature"), counted(spells, "spell"));
        ui.text(area, &status, NOTE);
        return false;
    }
    let button = area.cut_right(170.);
    let status = format!("{}. The game goes on with what it last loaded.", counted(mistakes, "mistake"));
    ui.text(area, &status, BODY.colour(theme::WARNING));
    kit::button(ui, button, "Show mistakes")
}

fn path_of(name: &Path, state: State, shared: &Shared) -> PathBuf {
    if state == State::Given { name.into() } else { shared.mods.folder.join(name) }
}

fn draw_row(
    ui: &mut Ui,
    mut area: Rect,
    (name, state): &(PathBuf, State),
    survey: &Survey,
    chosen: bool,
    shared: &Shared,
) {
    kit::list_row(ui, area, chosen);
    let tick = area.cut_left(56.).centred(28., 28.);
    ui.plate(tick, 6., [theme::NIGHT; 2], theme::EDGE);
    if *state != State::Off {
        ui.picture("icon_check", tick.inset(2., 2.));
    }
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
    ui.text(area.cut_right(130.).inset(14., 0.), &note, BODY.colour(colour).right());
    ui.text(area, &super::mod_details::title(name, survey), HEADING.size(18.).colour(colour));
}
