//! The editor, from the title screen to a match with what was made.

use super::layout::{LONG_NAME, PHONE, TELEVISION, inspect, inspect_on};
use super::*;
use std::fs;

fn editing(name: &str) -> User {
    let mut user = User::at_title().impatient();
    user.click("editor").keys(name).keys("\n");
    user
}

impl User {
    /// Presses the plus of the first number that is called `label`.
    fn raise(&mut self, label: &str) -> &mut User {
        let mut after = self.app.ui.written.iter().skip_while(|(_, text)| text != label);
        let plus = after.find(|(_, text)| text == "+").unwrap().0;
        self.frame(&self.clicks(plus.center(), Button::Left));
        self
    }

    fn loaded(&self, id: &str) -> &crate::content::Creature {
        let ruleset = &self.app.shared.content.ruleset;
        &ruleset[ruleset.creature_named(id).unwrap()]
    }
}

#[test]
fn a_copy_is_changed_saved_and_there_the_next_evening() {
    let mut user = editing("wolf");
    let attack = user.loaded("wolf").attack;
    user.click("make_a_copy");
    let name = user.app.ui.written.iter().find(|(_, text)| text == "New Wolf").unwrap().0;
    user.frame(&user.clicks(name.center(), Button::Left));
    user.press(Key::Control('a')).keys("Quick Fox!").raise("Attack").raise("Attack").raise("Attack");
    user.click("undo").click("undo").click("redo");
    user.click("powers")
        .click("flying")
        .sees("Flies over")
        .click("spells")
        .click("add_a_spell")
        .keys("smite\n");
    user.click("save").sees("Saved as").press(Key::Escape).sees("New match");
    let user = user.come_back();
    let fox = user.loaded("quick_fox");
    assert_eq!(
        (fox.name.as_str(), fox.attack, fox.spells.len(), fox.sprite()),
        ("Quick Fox!", attack + 2, 1, "wolf")
    );
}

#[test]
fn unsaved_work_is_asked_about_on_every_way_out() {
    let mut user = editing("wolf");
    let attack = user.loaded("wolf").attack;
    inspect(user.raise("Attack").press(Key::Escape)).sees("unsaved changes to “Wolf”").click("cancel");
    user.click("open").keys("bear\n").sees("Save first?").click("cancel").sees("Unsaved changes");
    user.keys("Q").sees("Quit and lose them").click("no");
    (0..2).for_each(|_| user.app.quit(Exit::Plain));
    user.frame(&[]);
    assert_eq!(user.sees("Quit and lose them").click("no").sees("Weigh it").exit, None);
    assert_eq!(user.keys("!").exit, Some(Exit::BossKey));
    assert_eq!(user.come_back().loaded("wolf").attack, attack + 1);
}

#[test]
fn the_test_arena_follows_the_files_and_saves_nothing() {
    let mut user = editing("wolf");
    user.raise("Attack").click("save").raise("Moves").click("try_it").sees("Tester");
    let patch = user.home.path().join("mods/my_creations/monsters/wolf.json");
    fs::write(patch, r#"{"name": "Warg", "defence": 41}"#).unwrap();
    user.app.shared.reload();
    user.frame(&[]);
    user.arena = vec2(13., 9.);
    user.point_at(3, 3).sees("Warg").sees("41");
    inspect(user.press(Key::Escape)).click("back_to_the_editor").sees("Warg").sees("Unsaved changes");
    assert!(user.app.shared.saves.latest_unfinished().is_none());
}

#[test]
fn a_picture_is_dropped_in_or_found_by_its_path() {
    let mut user = editing("wolf");
    let [good, bad] = ["Good one.SVG", "bad.png"].map(|name| user.home.path().join(name));
    fs::write(&good, r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="9"/></svg>"#)
        .unwrap();
    fs::write(&bad, "no").unwrap();
    fs::create_dir(user.home.path().join("A folder with a long name, which needs two lines")).unwrap();
    let home = format!("{}/", user.home.path().display());
    user.click("drawing").click("use_a_png_or_svg").press(Key::Control('u')).keys(&home);
    inspect(user.sees("bad.png")).press(Key::Control('u'));
    user.keys(&format!("{}\n", bad.display())).sees("not a valid PNG");
    user.app.shared.dropped = Some((good, None));
    user.frame(&[]);
    user.sees("shown as it is").click("save");
    assert!(user.home.path().join("mods/my_creations/sprites/wolf_2.svg").exists());
    assert_eq!(user.loaded("wolf").sprite(), "wolf_2");
}

#[test]
fn a_painted_map_is_offered_for_a_match() {
    let mut user = editing("wolf");
    user.click("maps").click("sides").raise("Sides").sees("The sun side has no wizard");
    user.frame(&user.clicks(vec2(790., 380.), Button::Left));
    user.sees("Not saved yet").click("save").sees("Saved as").press(Key::Escape);
    user.click("new_match").click("map").keys("new map\n").click("add_a_wizard").click("add_a_wizard");
    user.sees("room for only 3").press(Key::Escape);
    user.click("new_match")
        .click("map")
        .keys("new map\n")
        .sees("Map: New map")
        .click("start")
        .sees("End turn");
}

#[test]
fn a_map_is_given_items_spells_seats_and_a_style_and_keeps_the_rest() {
    let mut user = User::at_title().impatient();
    let (folder, file) = (user.home.path().join("mods/mine"), "scenarios/pit.json");
    let pit = json!({
        "name": "Pit", "seed": 7, "map": [".."], "sides": [{"alignment": 2}, {}],
        "pieces": [{"creature": "wizard", "side": 0, "at": [0, 0], "attack": 9}, {"creature": "wizard", "side": 1, "at": [1, 0]}],
    });
    crate::mods::tests::write(&folder, file, pit.to_string());
    user.app.shared.enable_mod(&folder);
    user.click("editor").keys("wolf\n").click("maps").click("open_or_new").keys("pit\n");
    let first = user.clicks(vec2(780., 380.), Button::Left);
    user.click_text("Item").keys("helm\n").frame(&first);
    user.click_text("Spells").frame(&first);
    user.click("add_a_spell").keys("smite\n").click("add_a_spell").keys("call bat\n").click("remove");
    inspect(&mut user);
    user.click("done")
        .click("arena")
        .click("wounds")
        .click("next")
        .click("sides")
        .click("player")
        .click("team")
        .sees("Team 1");
    user.click_text("Morwen").keys("Bo").click("save").sees("Saved as");

    let mut expected = pit;
    expected["pieces"][0]["spells"] = json!(["smite"]);
    expected["items"] = json!([{"item": "helm", "at": [0, 0]}]);
    expected["place"] = json!(CONTENT.ruleset[CONTENT.ruleset.listed_places()[1]].id);
    expected["combat"] = json!("wounds");
    expected["sides"][1] = json!({"name": "Bo", "seat": crate::ai::LEVELS[0], "team": 0});
    assert_eq!(serde_json::from_slice::<Value>(&fs::read(folder.join(file)).unwrap()).unwrap(), expected);
}

#[test]
fn a_missile_is_given_another_shot() {
    let mut user = editing("archer");
    user.click("combat").click("some(bursting)").click("save");
    assert_eq!(user.loaded("archer").physique.shot, Some(crate::content::Shot::Bursting));
    user.click("none").click("save");
    assert_eq!(user.loaded("archer").physique.shot, None);
}

#[test]
fn every_page_fits() {
    let user = &mut editing("gold d");
    for id in [
        "basics",
        "powers",
        "combat",
        "spells",
        "abilities",
        "drawing",
        "paint",
        "weigh_it",
        "close",
        "files",
        "maps",
        "sides",
        "arena",
        "open_or_new",
    ] {
        inspect(user.click(id));
    }
}

#[test]
fn a_creature_is_given_an_ability_which_its_card_explains() {
    let mut user = editing("wolf");
    user.click("abilities").click("add").click("/0/when").click_text("Death");
    inspect(user.click("/0/effects/0")).click_text("Strike").sees("Allies cannot attack each other");
    user.click("/0/target/kind")
        .click_text("Offensive")
        .click("/0/effects/0/attack")
        .press(Key::Control('a'))
        .keys("d6+");
    user.sees("in the formula")
        .keys("2")
        .sees("When it dies, on the enemy piece that struck: Strikes with attack (1 to 6) + 2");
    inspect(&mut user);
    inspect(user.click("save").sees("Saved as").click("remove_it")).sees("Put it back as shipped?");
    assert_eq!(user.loaded("wolf").abilities.len(), 1);
    assert!(user.click_text("Put it back").loaded("wolf").abilities.is_empty());
}

#[test]
fn a_spell_is_made_cast_beside_its_form_and_saved() {
    let mut user = editing("wolf");
    user.click("spells_tab").click("/name").press(Key::Control('a')).keys("Zap");
    user.click("add /target").click_text("Area").sees("and all within 1 of it");
    inspect(&mut user);
    user.click("proving_ground").sees("Tester casts Zap.").click("save").sees("Saved as");
    let ruleset = &user.app.shared.content.ruleset;
    assert!(ruleset[ruleset.spell_named("zap").unwrap()].target.area.is_some());
    user.click("try_it").keys("s").sees("Zap");
}

#[test]
fn a_mod_that_does_not_load_is_mended_from_its_list_of_mistakes() {
    let mut user = editing("wolf");
    user.raise("Attack").click("save");
    fs::write(
        user.home.path().join("mods/my_creations/monsters/wolf.json"),
        "{\n\"moves\": 2,\n\"attack\": 100\n}",
    )
    .unwrap();
    let mut user = user.come_back();
    inspect(user.click("open_editor").sees("Line 3: \"attack\" must be"));
    user.click("line").press(Key::End).press(Key::Backspace).click("save").sees("Saved as");
    assert_eq!((user.loaded("wolf").attack, user.loaded("wolf").moves), (10, 2));
    user.click("remove_it").click_text("Delete").click("back").sees("New match");
    assert!(user.app.shared.content.ruleset == CONTENT.ruleset);
}

#[test]
fn a_zoomed_map_is_painted_where_the_pointer_is() {
    let mut user = editing("wolf");
    user.click("maps").click("zoom_in").click("right").click("right").click("down");
    user.frame(&user.clicks(vec2(790., 380.), Button::Left));
    let square =
        user.app.ui.written.iter().find_map(|(_, text)| serde_json::from_str::<[u8; 2]>(text).ok()).unwrap();
    user.click("save");
    assert!(square[0] > 8, "{square:?}");
    assert_eq!(
        user.app.shared.content.scenarios[0].1.position.cell(square),
        Some(crate::content::MapCell::Wall)
    );
}

#[test]
fn what_only_a_small_screen_has_fits() {
    for device in [PHONE, TELEVISION] {
        let user = &mut editing("lich");
        user.on(device).click("name").press(Key::Control('a')).keys(&LONG_NAME[..20]).click("save");
        for id in ["card", "spells_tab", "card", "cast", "proving_ground", "maps", "map", "files"] {
            inspect_on(user.click(id), &[device]);
        }
        inspect_on(user.click_text("my_creations/monsters/lich.json"), &[device]).sees("Wolfgang");
        assert!(!user.click("all_files").words().contains("Wolfgang"));
    }
}

#[test]
fn on_a_phone_a_press_explains_a_number() {
    let user = &mut editing("wolf");
    assert!(!user.on(PHONE).words().contains("the harder it is to hit"));
    user.click_text("Defence").sees("the harder it is to hit");
}

#[test]
fn a_zoomed_painting_is_painted_where_the_pointer_is() {
    let painted = |zooms: &[&str], share: f32| {
        let user = &mut editing("wolf");
        user.on(PHONE).click("paint");
        zooms.iter().for_each(|id| _ = user.click(id));
        let canvas = user.find("canvas");
        user.frame(&user.clicks(canvas.point() + canvas.size() * share, Button::Left));
        fs::read(user.click("save").home.path().join("mods/my_creations/sprites/wolf_2.png")).unwrap()
    };
    // Twenty-one squares show, from the twelfth on.
    assert!(painted(&["zoom_in", "right", "down"], 0.5 / 21.) == painted(&[], 11.5 / 32.));
}

#[test]
fn a_map_is_given_a_goal_about_a_tagged_piece_and_is_tried() {
    let mut user = editing("wolf");
    user.click("maps").click("goals").click("tag").keys("Chief");
    let plan = user.find("plan");
    // Only a piece takes a tag, so it is enough to sweep the whole plan.
    for y in 0..40 {
        let at = |x| vec2(x, plan.y + plan.h * (y as f32 + 0.5) / 40.);
        let [point, press, release] = user.clicks(at(plan.x + 2.), Button::Left);
        let [across, ..] = user.clicks(at(plan.right() - 2.), Button::Left);
        user.frame(&[point, press, across, release]);
    }
    user.click("add_goal").click("hold").sees("Hold the marked square for 5 rounds");
    inspect_on(&mut user, &[PHONE, TELEVISION]);
    user.click("protect").sees("Protect Chief").click("try_it").sees("Protect Chief").sees("YOUR TURN");
}
