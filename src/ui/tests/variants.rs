//! Wrap-around, crystals, pushes, hordes and restores, as the player meets them.

use super::layout::inspect;
use super::*;
use crate::mods::tests::write;

fn piece(creature: &str, side: u8, x: u8, y: u8) -> Value {
    json!({"creature": creature, "side": side, "at": [x, y]})
}

fn caster(spell: &str, x: u8, y: u8) -> Value {
    json!({"creature": "wizard", "side": 0, "at": [x, y], "spells": [spell]})
}

/// The start of the match that was last autosaved.
fn last_start(user: User) -> Scenario {
    let user = user.come_back();
    let path = user.app.shared.saves.list().unwrap().remove(0).path;
    MatchState::from_snapshot("the autosave", &std::fs::read(path).unwrap()).unwrap().start().clone()
}

/// At the set-up screen, with `map` chosen.
fn choosing(map: &Value) -> User {
    let mut user = User::at_title();
    write(&user.home.path().join("mods/mine"), "scenarios/ford.json", map.to_string());
    user.click("mods").keys("\n").press(Key::Escape).click("new_match").click("map").keys("ford\n");
    user
}

fn switch(user: &mut User, caption: &str, on: bool) {
    let place = user.find_text(caption).point() + vec2(if on { 5. } else { 80. }, 36.);
    user.frame(&user.clicks(place, Button::Left));
}

#[test]
fn the_variants_are_chosen_and_remembered() {
    let mut user = User::at_title();
    user.click("new_match").click("small").click("clock").click("clock");
    ["WRAPPING", "CRYSTALS"].into_iter().for_each(|caption| switch(&mut user, caption, true));
    inspect(&mut user).click("start");
    let mut user = user.come_back();
    user.click("new_match").sees("1 minute").sees("19 × 11").click("start");
    let start = last_start(user);
    assert_eq!(
        (start.position.wrap, start.settings.clock, start.position.size()),
        (true, Some(60), [19, 11])
    );
    assert!(start.position.map.iter().any(|row| row.0.contains(&crate::content::MapCell::Crystal)));
}

#[test]
fn a_face_and_a_place_are_chosen_and_remembered() {
    let mut user = User::at_title();
    user.click("new_match").click("face_1").click("face_1");
    let mut places = 0..=CONTENT.ruleset.listed_places().len();
    places.find(|_| user.click("place").words().contains("Sunken temple")).unwrap();
    user.click("start");
    let mut user = user.come_back();
    user.click("new_match").sees("Sunken temple").click("face_1").click("start");
    let faces: Vec<_> = last_start(user).position.sides.iter().map(|side| side.face).collect();
    assert_eq!(faces, [None, Some(4)]);
}

#[test]
fn a_map_brings_its_own_terms_which_can_be_changed() {
    let map = duel(json!({"name": "Ford", "wrap": true, "combat": "wounds", "clock": 45}));
    for wraps in [true, false] {
        let mut user = choosing(&map);
        if !wraps {
            switch(&mut user, "WRAPPING", false);
        }
        user.sees("As on the map").sees("45 seconds").click("start");
        let start = last_start(user);
        assert_eq!((start.position.wrap, start.position.combat), (wraps, crate::content::Combat::Wounds));
    }
}

#[test]
fn a_maps_hordes_keep_their_places_and_their_allies() {
    let mut user = choosing(&duel(json!({
        "name": "Ford",
        "sides": [{"horde": true, "colour": "azure"}, {"team": 1}, {"name": "Folk", "horde": true, "team": 1}],
        "pieces": [piece("raider", 0, 8, 0), piece("wizard", 1, 0, 2), piece("villager", 2, 0, 4)],
    })));
    inspect(&mut user).sees("The Horde").sees("Folk").click("start").waits_for("YOUR TURN");
    let sides = last_start(user).position.sides;
    let seen: Vec<_> = sides.iter().map(|side| (side.horde, side.team, side.seat)).collect();
    use crate::content::Player::{Adept, Human};
    assert_eq!(seen, [(true, None, Adept), (false, Some(1), Human), (true, Some(1), Adept)]);
    assert_ne!(sides[0].colour, sides[1].colour);
}

#[test]
fn the_far_side_can_be_clicked_beyond_the_edge_and_the_cursor_crosses() {
    let pieces = [piece("wizard", 0, 0, 2), piece("wizard", 1, 4, 2), piece("troll", 1, 8, 0)];
    let mut user = User::playing(&duel(json!({"wrap": true, "pieces": pieces}))).impatient();
    user.point_at(-1, 5).sees("Troll").point_at(3, 3).keys("xhkk").sees("Troll").press(Key::Escape);
    user.click_square(-1, 2).sees("1 move left").point_at(3, 3).point_at(8, 2).sees("Ada Wizard");
}

#[test]
fn a_chain_is_foreseen_with_its_odds_and_is_set_off_from_afar() {
    let mut user = User::playing(&duel(json!({
        "map": [".........", ".........", "....**...", ".........", "........."],
        "pieces": [piece("wizard", 0, 0, 0), piece("wizard", 1, 8, 4), piece("elf", 0, 2, 2), piece("wolf", 0, 2, 4),
            piece("wolf", 1, 6, 2)],
    })))
    .impatient();
    inspect(user.click_square(2, 4).point_at(4, 2)).sees("Catches this piece and 1 enemy!").sees("73%!");
    user.click_square(2, 2).point_at(4, 2).sees("73% Catches 1 enemy 2 blasts");
    let (_, heard) = user.frame(&user.clicks(user.square(4, 2), Button::Left));
    assert!(!heard.is_empty());
    user.sees("A chain of 2 crystals explodes!").point_at(3, 0).point_at(2, 2).sees("Ada Elf");
}

#[test]
fn a_chain_across_the_largest_arena_is_soon_shown_and_briefly_told() {
    let mut map = vec!["*".repeat(64); 64];
    map[0] = ".".repeat(64);
    let hardy = |creature, side, x| json!({"creature": creature, "side": side, "at": [x, 0], "defence": 99});
    let wolves = (2..64).map(|x| hardy("wolf", 1, x));
    let pieces: Vec<Value> =
        [hardy("wizard", 0, 0), hardy("wizard", 1, 1)].into_iter().chain(wolves).collect();
    let scenario = CONTENT.ruleset.read("it", &duel(json!({"map": map, "pieces": pieces}))).unwrap();
    let mut state = MatchState::begin(&CONTENT, scenario).unwrap();
    let mut scene = crate::ui::scene::Scene::new(state.board().clone(), state.seats().to_vec(), true);
    let blow = crate::rules::Command::Attack { from: Square::new(0, 0), to: Square::new(0, 1), aim: None };
    let events = crate::session::tests::command(&mut state, blow).unwrap();
    scene.queue(&events, &state.narrator());
    let (mut ui, mut frames) = (crate::ui::kit::Ui::new(CONTENT.drawings.clone()), 0);
    while scene.is_busy() {
        scene.advance(&mut ui, 0.02, &Default::default());
        frames += 1;
    }
    let deaths = 64 - state.board().pieces().len();
    // The blow, three seconds of chain, and the fanfare if a wizard has died.
    assert!((150..270).contains(&frames), "{frames} frames");
    let sounds = ui.take_sounds();
    assert!(sounds.contains(&Sound::Blast) && sounds.len() < 30, "{sounds:?}");
    assert!(scene.log().len() <= deaths + 12, "{} lines", scene.log().len());
    assert_eq!(scene.board().tiles(), state.board().tiles());
}

#[test]
fn a_fall_is_foreseen_and_credited() {
    let mut user = User::playing(&duel(json!({
        "map": [".........", ".........", "...._....", ".........", "........."],
        "pieces": [caster("shove", 0, 2), {"creature": "wizard", "side": 1, "at": [2, 2], "defence": 99}],
    })))
    .impatient();
    inspect(user.keys("s\n")).sees("Falls").sees("Wizard falls");
    inspect(user.keys("\n").waits_for("THE FALLEN")).sees("1 kill").sees("doing");
}

#[test]
fn a_wizard_at_rest_is_told_what_it_will_get_back() {
    let mut user = User::playing(&duel(json!({
        "sides": [{"name": "Ada", "restores": 2}, {"name": "Bo"}],
        "pieces": [{"creature": "wizard", "side": 0, "at": [0, 2], "spent": ["lightning"]}, piece("wizard", 1, 8, 2)],
        "features": [{"kind": "orb", "side": 0, "at": [0, 2]}],
    })))
    .impatient();
    inspect(&mut user).sees("2 restores left").sees("a spent spell comes back");
    inspect(user.keys("\n")).sees("will rest").keys("\n").sees("recalls Lightning");
    user.keys("\n\n").sees("1 restore left");
    assert!(!user.words().contains("comes back"));
}

#[test]
fn a_horde_has_a_panel_and_a_place_in_the_summary() {
    let mut user = User::playing(&duel(json!({
        "sides": [{"horde": true}, {"name": "Bo"}],
        "pieces": [piece("ooze", 0, 0, 0), piece("devourer", 0, 7, 2),
            {"creature": "wizard", "side": 1, "at": [8, 2], "defence": 0}],
    })))
    .impatient();
    inspect(&mut user).sees("A horde of 2 pieces").click_square(7, 2).click_square(8, 2);
    inspect(user.waits_for("THE FALLEN")).sees("The Horde wins!");
}

#[test]
fn a_card_tells_what_an_odd_creature_does() {
    let habits = [
        ("web_spinner", "Leaves webs"),
        ("ooze_heart", "Spawns an Ooze"),
        ("ooze", "Immune to poison"),
        ("devourer", "Eats its way"),
        ("stalker", "Becomes invisible"),
        ("seeker", "no line of sight"),
        ("raider", "Goes first for any Villager"),
        ("villager", "runs from enemies"),
    ];
    let horde = (0..).zip(habits).map(|(x, (creature, _))| piece(creature, 1, x, 0));
    let pieces: Vec<Value> = horde.chain([piece("wizard", 0, 0, 4)]).collect();
    let mut user =
        User::playing(&duel(json!({"sides": [{}, {"name": "Bo", "horde": true}], "pieces": pieces})));
    for (x, (_, habit)) in (0..).zip(habits) {
        inspect(user.point_at(x, 0)).sees(habit);
    }
}

#[test]
fn the_guidance_fits_beside_the_minimap() {
    inspect(&mut User::playing(&duel(json!({"wrap": true, "map": vec![".".repeat(40); 20]}))))
        .sees("one move left");
}

#[test]
fn teams_are_named_only_where_there_is_another_wizard() {
    let is_named = |foe: &str| {
        let user = User::playing(&duel(json!({
            "sides": [{"team": 0}, {"team": 1, "horde": foe != "wizard"}, {"team": 0, "horde": true}],
            "pieces": [
                {"creature": "wizard", "side": 0, "at": [0, 2]},
                {"creature": foe, "side": 1, "at": [8, 2]},
                {"creature": "wolf", "side": 2, "at": [0, 0]},
            ],
        })));
        user.words().contains("Team 1")
    };
    assert_eq!(["wizard", "orc"].map(is_named), [true, false]);
}

#[test]
fn a_wizard_rides_by_its_button_and_is_told_the_odds_of_being_held() {
    let mut user = User::playing(&duel(json!({"engagement": true, "pieces": [
        {"creature": "wizard", "side": 0, "at": [0, 2]}, {"creature": "warhorse", "side": 0, "at": [1, 2]},
        {"creature": "wolf", "side": 0, "at": [6, 0]}, {"creature": "orc", "side": 1, "at": [7, 0]},
        {"creature": "wizard", "side": 1, "at": [8, 2]},
    ]})))
    .impatient();
    user.click("ride")
        .waits_for("Ada mounts Warhorse.")
        .point_at(1, 2)
        .sees("Rides a Warhorse")
        .sees("Dismount");
    user.click_square(6, 0).point_at(5, 0).sees("% to be held");
}

#[test]
fn the_set_up_screen_offers_the_chaos_set() {
    let mut user = User::at_title().impatient();
    user.click("new_match").click("spell_set").sees("Chaos").click("start");
    let user = user.come_back();
    let saves = &user.app.shared.saves;
    let state = saves.load(&saves.latest_unfinished().unwrap().path).ok().unwrap();
    assert_eq!(state.board().spell_set(), Some("chaos"));
}
