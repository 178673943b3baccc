//! Text is never clipped, cut short or overlapped on any device, and on a small one it can be read and pressed.

use super::*;
use crate::mods::tests::write;
use crate::ui::kit;
use crate::ui::paint::{Face, RectExt, rect};
use crate::ui::theme::BODY;
use std::collections::BTreeSet;

pub const LONG_NAME: &str = "Wolfgang Maximilian von Überwald-Smyth";

/// A screen's size in pixels, and the interface scale that it is played at.
#[derive(Clone, Copy, Debug)]
pub struct Device(pub Vec2, pub u8);

pub const PHONE: Device = Device(vec2(390., 844.), 100);
pub const PHONE_ON_SIDE: Device = Device(vec2(844., 390.), 100);
pub const TABLET: Device = Device(vec2(820., 1180.), 100);
pub const LAPTOP: Device = Device(vec2(1366., 768.), 100);
pub const TELEVISION: Device = Device(vec2(3840., 2160.), 200);
pub const DEVICES: [Device; 9] = [
    Device(vec2(1024., 600.), 100),
    Device(USUAL_SIZE, 100),
    Device(vec2(1920., 1080.), 100),
    LAPTOP,
    Device(vec2(3840., 2160.), 100),
    TELEVISION,
    TABLET,
    PHONE_ON_SIDE,
    PHONE,
];

impl User {
    pub fn on(&mut self, Device(size, scale): Device) -> &mut User {
        (self.size, self.app.shared.settings.scale) = (size, scale);
        self.glance();
        self
    }

    /// Lays the screen out, with nothing drawn and no time passing.
    fn glance(&mut self) {
        self.app.ui.is_dry = true;
        self.app.lay_out(self.size, 1.);
        self.app.ui.is_dry = false;
    }

    /// Scrolls through each pane until `is_found`. If it never is, they are left as they were.
    pub fn scroll_until(&mut self, mut is_found: impl FnMut(&mut User) -> bool) {
        if is_found(self) {
            return;
        }
        let panes = self.app.ui.panes().to_vec();
        for (index, pane) in panes.iter().enumerate().filter(|(_, pane)| pane.hidden > 0. && !pane.is_covered)
        {
            let pages = (pane.hidden / (pane.view.h - 50.).max(50.)).ceil();
            let offsets = (0..=pages as u16).map(|page| pane.hidden * f32::from(page) / pages);
            for offset in offsets.chain([pane.offset]) {
                self.app.ui.panes()[index].offset = offset;
                self.glance();
                if is_found(self) {
                    return;
                }
            }
        }
    }
}

#[track_caller]
pub fn inspect(user: &mut User) -> &mut User {
    inspect_on(user, &DEVICES)
}

#[track_caller]
pub fn inspect_on<'a>(user: &'a mut User, devices: &[Device]) -> &'a mut User {
    let (own, mut report) = (Device(user.size, user.app.shared.settings.scale), String::new());
    for &device in devices {
        let mut found = BTreeSet::new();
        user.on(device).scroll_until(|user| {
            found.extend(faults(user));
            false
        });
        let (Device(size, scale), count) = (device, found.len());
        report.extend(found.iter().take(8).map(|fault| format!("{size} at {scale}% ({count}): {fault}\n")));
    }
    user.on(own).frame(&[]);
    assert!(report.is_empty(), "\n{report}in: {}", user.words());
    user
}

fn holds(outer: Rect, inner: Rect) -> bool {
    let outer = outer.inset(-1., -1.);
    outer.contains(inner.point()) && outer.contains(inner.point() + inner.size())
}

/// What is wrong with the screen as it is scrolled now.
fn faults(user: &mut User) -> Vec<String> {
    let panes = user.app.ui.panes().to_vec();
    let (ui, mut faults, mut shown) = (&user.app.ui, Vec::new(), Vec::<(Rect, &str)>::new());
    for lettering in &ui.lettering {
        let (text, area, style) = (lettering.text.as_str(), lettering.area, lettering.style);
        // What is scrolled away is looked at in its turn.
        let scrolls = panes.iter().any(|pane| pane.hidden > 0. && holds(pane.view, lettering.clip));
        let is_typed = ui.typed().is_some_and(|typed| typed.contains(text));
        let part = lettering.clip.intersect(area);
        if text.trim().is_empty() || (scrolls && part.is_none()) {
            continue;
        }
        let room = if scrolls { lettering.clip.inset(0., -area.h) } else { lettering.clip };
        let is_a_name = LONG_NAME.contains(text.trim_end_matches('…')) && text != "…";
        let least = if matches!(style.face, Face::Bold | Face::Heading) { 12. } else { 14. };
        for (is_faulty, fault) in [
            (!holds(room, area) && !is_typed, "is clipped or off the screen"),
            (lettering.is_cut_short && !is_a_name, "is cut short"),
            (ui.is_compact() && style.size < least, "is too small"),
        ] {
            faults.extend(
                is_faulty.then(|| {
                    format!("“{text}”, after “{}”, {fault}", shown.last().map_or("", |last| last.1))
                }),
            );
        }
        let Some(part) = part else { continue };
        let under = shown
            .iter()
            .find(|(other, _)| other.intersect(part).is_some_and(|both| both.w > 1. && both.h > 1.));
        faults.extend(under.map(|(_, other)| format!("“{text}” overlaps “{other}”")));
        shown.push((part, text));
    }
    for &(area, scrolls) in &ui.targets {
        let name = || {
            let id = ui.widgets().iter().find(|(_, place)| *place == area).map(|(id, _)| id);
            let label = ui.lettering.iter().find(|label| holds(area, label.area)).map(|label| &label.text);
            format!("the target “{}” of {}", id.or(label).map_or("", String::as_str), area.size().round())
        };
        if !holds(ui.screen(), if scrolls { Rect { y: 0., h: 1., ..area } } else { area }) {
            faults.push(format!("{} leaves the screen", name()));
        }
        if ui.is_compact() && area.size().min_element() < 39.9 {
            faults.push(format!("{} is too small", name()));
        }
    }
    faults
}

#[test]
fn the_menus_fit() {
    let user = &mut User::at_title();
    inspect(user);
    for clicks in
        [&["learn_to_play"][..], &["saves_and_replays"], &["settings", "keys"], &["help", "true"], &["mods"]]
    {
        for id in clicks {
            inspect(user.click(id));
        }
        user.press(Key::Escape);
    }
    inspect(user.keys("Q").sees("Quit?"));
}

#[test]
fn the_set_up_fits() {
    let user = &mut User::at_title();
    inspect(user.click("play_together")).press(Key::Escape);
    write(
        &user.home.path().join("mods/mine"),
        "scenarios/ford.json",
        duel(json!({"name": "Ford"})).to_string(),
    );
    inspect(user.click("mods").keys("\n").press(Key::Escape).click("new_match"));
    inspect_on(user, &[Device(vec2(360., 640.), 100)]);
    inspect(user.click("map")).press(Key::Escape);
    inspect(user.click("add_a_wizard").click("add_a_wizard").click("seat_3").click("clock").click("team_0"));
    for _ in CONTENT.ruleset.listed_places() {
        inspect_on(user.click("place"), &[DEVICES[0], PHONE]);
    }
}

#[test]
fn the_dialogs_of_a_match_and_its_saves_fit() {
    let wizard = |side: u8| json!({"creature": "wizard", "side": side, "at": [2 * side, 4]});
    let mut user = User::playing(&duel(json!({
        "sides": [{"name": LONG_NAME}, {"name": "Żaneta"}, {"name": "Мерлин"}, {"name": "Bo"}],
        "pieces": [wizard(0), wizard(1), wizard(2), wizard(3)],
    })));
    inspect(user.press(Key::Escape));
    inspect(user.click("seats")).click("play_on").press(Key::Escape);
    inspect(user.click("save_as").press(Key::Control('a')).keys("Friday")).keys("\n");
    let user = &mut user.come_back();
    inspect(user.sees("Continue"));
    inspect(user.click("saves_and_replays"));
    inspect(user.click("delete")).click("no");
    user.app.shared.dropped = Some(("notes.json".into(), Some(b"{}".into())));
    inspect(user.waits_for("cannot be imported"));
}

#[test]
fn each_kind_of_fault_is_found() {
    let mut user = User::at_title();
    let ui = &mut user.on(PHONE).app.ui;
    ui.begin(PHONE.0, 1.);
    ui.begin_run(None);
    ui.text(rect(0., 0., 200., 20.), "Under", BODY);
    ui.text(rect(10., 4., 200., 20.), "Over", BODY);
    ui.text(rect(370., 40., 200., 20.), "Beyond", BODY);
    ui.text(rect(0., 80., 50., 20.), "Narrowly", BODY);
    ui.paragraph(rect(0., 120., 60., 20.), "Two lines long", BODY);
    kit::button(ui, rect(0., 160., 80., 30.), "Low");
    let found = faults(&mut user).join("\n");
    for fault in [
        "“Over” overlaps “Under”",
        "“Beyond”, after “Over”, is clipped",
        "after “Beyond”, is cut short",
        "“…”, after",
        "“Low” of [80, 30] is too small",
    ] {
        assert!(found.contains(fault), "no {fault} in: {found}");
    }
}
