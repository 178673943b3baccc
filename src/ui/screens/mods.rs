//! The list of mods: which are on, and in what order.

use super::Mistakes;
use crate::host::IN_BROWSER;
use crate::mods;
use crate::text::counted;
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::kit::{self, Control, Scroll, Ui};
use crate::ui::paint::{Rect, RectExt, vec2};
use crate::ui::theme::{self, BODY, HEADING, NOTE};
use std::path::PathBuf;

/// Seconds between two looks into the folder.
const GLANCE: f32 = 1.;

#[derive(Default)]
pub struct ModList {
    /// The names in the folder.
    found: Vec<PathBuf>,
    wait: f32,
    chosen: usize,
    scroll: Scroll,
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    On,
    /// On the command line.
    Given,
    Off,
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
    }

    /// Those in play come first, in their order.
    fn rows(&self, shared: &Shared) -> Vec<(PathBuf, State)> {
        let on = &shared.settings.mods;
        let off = self.found.iter().filter(|name| !on.contains(name)).map(|name| (name, State::Off));
        let given = shared.mods.given.iter().map(|path| (path, State::Given));
        let all = on.iter().map(|name| (name, State::On)).chain(given).chain(off);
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
        if self.wait <= 0. {
            self.look(shared);
        }
        Go::Stay
    }

    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        let mut area = kit::dialog(ui, vec2(880., 580.), "Mods");
        let folder = shared.mods.folder.display().to_string();
        let (lead, place) = if IN_BROWSER {
            (
                "Mods made of files need the desktop game.",
                "What you save in the Editor is kept in this browser, as a mod.",
            )
        } else {
            ("Each mod lies over the ones above it. Put yours in this folder:", folder.as_str())
        };
        ui.text(area.cut_top(22.), lead, NOTE.centre());
        ui.text(area.cut_top(30.).cut_top(22.), place, BODY.centre());
        let mut footer = area.cut_bottom(42.);
        let lists_mistakes = show_status(ui, area.cut_bottom(48.).cut_top(38.), shared);

        let rows = self.rows(shared);
        if rows.is_empty() && !IN_BROWSER {
            ui.text(area, "No mods yet. “New mod” makes one to start from.", NOTE.size(16.).centre());
        }
        let mut switches = false;
        self.scroll.steer(ui, &mut self.chosen, rows.len());
        for (index, row) in self.scroll.rows(ui, area, 50., rows.len(), theme::EDGE) {
            if ui.click(row).is_some() {
                (self.chosen, switches) = (index, ui.hovers(Rect { w: 64., ..row }));
            }
            draw_row(ui, row.inset(0., 3.), &rows[index], index == self.chosen, shared);
        }

        let leaves = kit::way_out(ui, footer.cut_left(130.), "Back");
        let creates = !IN_BROWSER
            && kit::button(ui, footer.cut_left(140.).cut_right(130.), Control::new("New mod").id("new_mod"));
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
                State::On if switches => on.retain(|other| other != name),
                State::Off if switches => on.push(name.clone()),
                _ => {}
            }
            if *on != before {
                follow = Some(name.clone());
                shared.reload();
            }
        }
        if let Some(name) = if creates { self.create(shared) } else { follow } {
            self.chosen = self.rows(shared).iter().position(|(other, _)| *other == name).unwrap_or(0);
            self.scroll.reveal(self.chosen);
        }
        if lists_mistakes { Go::open(Mistakes::in_mods(&shared.mods.mistakes)) } else { Go::back_if(leaves) }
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

fn draw_row(ui: &mut Ui, mut area: Rect, (name, state): &(PathBuf, State), chosen: bool, shared: &Shared) {
    kit::list_row(ui, area, chosen);
    let tick = area.cut_left(56.).centred(28., 28.);
    ui.plate(tick, 6., [theme::NIGHT; 2], theme::EDGE);
    if *state != State::Off {
        ui.picture("icon_check", tick.inset(2., 2.));
    }
    let path = if *state == State::Given { name.clone() } else { shared.mods.folder.join(name) };
    let is_its_own = |file: &str| std::path::Path::new(file).starts_with(&path);
    let mistakes = shared.mods.mistakes.0.iter().filter(|problem| is_its_own(&problem.file)).count();
    let (note, colour) = match state {
        _ if mistakes > 0 => (counted(mistakes, "mistake"), theme::WARNING),
        State::On => ("On".to_owned(), theme::TEXT),
        State::Given => ("On, by --mod".to_owned(), theme::TEXT),
        State::Off => ("Off".to_owned(), theme::MUTED),
    };
    ui.text(area.cut_right(150.).inset(14., 0.), &note, BODY.colour(colour).right());
    ui.text(area, &name.display().to_string(), HEADING.size(18.).colour(colour));
}
