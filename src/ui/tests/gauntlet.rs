//! The Gauntlet, from the lobby to the scoreboard.

use super::layout::{DEVICES, PHONE, TELEVISION, inspect, inspect_on};
use super::*;
use crate::gauntlet::{Run, RunStore, ScoreTable, Wave};
use std::fs;

fn saved_run(user: &User) -> Option<Run> {
    RunStore::new(user.app.shared.store.clone()).open_run()
}

/// Somebody at the title, with a mod of these files.
fn with_mod(files: &[(&str, Value)]) -> User {
    let mut user = User::at_title().impatient();
    let folder = user.app.shared.store.mods_folder().join("test");
    fs::create_dir_all(&folder).unwrap();
    files.iter().for_each(|(name, json)| fs::write(folder.join(name), json.to_string()).unwrap());
    user.app.shared.enable_mod(&folder);
    user.frame(&[]);
    user
}

/// The wizard can shoot the one orc from anywhere, and cannot miss.
fn with_easy_waves() -> User {
    with_mod(&[
        ("gauntlet.json", json!({"waves": {"budget": 1}, "score": {"giving_up": 0}})),
        ("orc.json", json!({"defence": 0})),
        ("wizard.json", json!({"missile": {"kind": "wisp", "attack": 9, "range": 99}, "traits": ["homing"]})),
        ("rules.json", json!({"combat": {"most_chance": 100}})),
    ])
}

/// The first orc kills from anywhere.
fn with_deadly_waves(wizards: u8) -> User {
    with_mod(&[
        ("gauntlet.json", json!({"reserves": {"wizards": wizards}})),
        ("orc.json", json!({"moves": 30, "attack": 99, "traits": ["flying"]})),
        ("wizard.json", json!({"defence": 0})),
        ("rules.json", json!({"combat": {"most_chance": 100, "orb_most_chance": 100}})),
    ])
}

impl User {
    fn starts_a_run(&mut self) -> &mut User {
        self.click("the_gauntlet").click("start").sees("A NEW ENEMY").click("fight").waits_for("YOUR TURN")
    }

    fn square_under_the_banner(&self, [width, height]: [u8; 2], at: [u8; 2]) -> Vec2 {
        let mut camera = Camera::new(vec2(width.into(), height.into()), Vec2::ZERO);
        camera.frame(self.find("board"), self.app.ui.scale());
        camera.square(at.into()).center()
    }

    fn ends_the_turn(&mut self) -> &mut User {
        self.click("end_turn");
        if self.words().contains("End the turn?") { self.click("yes") } else { self }
    }

    /// Long enough for a score to be told, or for cards to be dealt.
    fn looks(&mut self) -> &mut User {
        (0..12).for_each(|_| drop(self.frame(&[])));
        self
    }

    fn gives_up(&mut self) -> &mut User {
        self.click("menu").click("give_up").click("yes").waits_for("given up").looks()
    }
}

#[test]
fn a_wave_is_cleared_and_a_spell_is_learned_by_mouse_alone() {
    let mut user = with_easy_waves();
    user.starts_a_run().sees("Wave 1 ×5 ×3");
    let wave = Wave::of(&user.app.shared.content, &saved_run(&user).unwrap()).unwrap();
    let orc =
        user.square_under_the_banner(wave.scenario.position.size(), wave.scenario.position.pieces[1].at);
    let clicks = user.click("fire").clicks(orc, Button::Left);
    user.frame(&clicks);
    inspect(user.waits_for("Wave 1 cleared").sees("Wizard alive")).looks().click("onward").looks();
    let score = saved_run(&user).unwrap().score;
    inspect(&mut user).sees("Choose a spell").click_text("2").sees("Wave 2");
    let run = saved_run(&user).unwrap();
    assert!(score > 0 && (run.score, run.book.len(), run.modded) == (score, 11, true));
    while user.click("fight").waits_for("YOUR TURN").gives_up().words().contains("Onward") {
        user.click("onward").looks();
        if user.words().contains("Two roads") {
            user.click("usual_road").looks();
        }
        user.click_text("1");
    }
    user.click("onward").sees("The best run yet!");
}

#[test]
fn a_run_is_started_given_up_and_gone_on_with_by_keyboard_alone() {
    let mut user = User::at_title().impatient();
    user.keys("\t\t\t\t\n").sees("BEST RUNS").keys("\n").sees("Orc").keys("\n").waits_for("YOUR TURN");
    user.press(Key::Escape).press(Key::Down).keys("\n").sees("escapes through its orb").keys("\n");
    user.waits_for("Wave 1 given up")
        .sees("2 orbs one lost")
        .looks()
        .keys("\n\n")
        .looks()
        .sees("Choose a spell");
    let offers = user.words();
    let mut user = user.come_back();
    assert_eq!(user.keys("\n").looks().words(), offers, "leaving does not draw other spells");
    user.press(Key::Right).keys("\n").sees("Wave 2").sees("Goblin");
}

#[test]
fn continue_goes_back_into_the_middle_of_a_wave() {
    let mut user = User::at_title().impatient();
    user.starts_a_run().keys("l");
    let mut user = user.come_back();
    user.click("continue").sees("Wave 1").sees("1 move left").click("menu").click("leave");
    user.click("saves_and_replays").sees("Nothing yet").press(Key::Escape);
    inspect(user.click("the_gauntlet")).click("continue").sees("1 move left");
}

#[test]
fn quitting_before_the_last_blow_is_shown_does_not_undo_it() {
    let mut user = with_deadly_waves(5);
    user.starts_a_run().app.shared.settings.speed = Speed::Slow;
    user.ends_the_turn();
    while saved_run(&user).unwrap().wave() == 1 {
        user.frame(&[]);
    }
    assert!(!user.words().contains("lost"));
    let mut user = user.come_back();
    user.click("continue").looks().keys("1").sees("Wave 2").sees("×4 ×2");
}

#[test]
fn the_last_wizard_ends_the_run_and_puts_it_on_the_scoreboard() {
    let mut user = with_deadly_waves(1);
    inspect(user.starts_a_run().ends_the_turn().waits_for("Wave 1 lost"))
        .click("watch_replay")
        .press(Key::Escape);
    inspect(user.click("onward")).sees("The run is over").sees("0 Number 1 on the scoreboard").sees("mods");
    user.click("another_run").sees("No run has ended yet.").click("custom").sees("Wave 1 · seed");
    assert!(!user.come_back().words().contains("Continue"));
}

#[test]
fn practice_leaves_the_saved_run_alone_and_a_new_run_retires_it() {
    let mut user = User::at_title().impatient();
    user.starts_a_run().gives_up().click("onward").looks().click("leave");
    let saved = saved_run(&user);
    user.click("the_gauntlet")
        .click("ten_more")
        .click("practise")
        .sees("Wave 11")
        .sees("Practice")
        .click("fight");
    user.waits_for("YOUR TURN")
        .gives_up()
        .click("onward")
        .looks()
        .click("leave")
        .sees("is not saved")
        .click("yes");
    assert_eq!(saved_run(&user), saved);
    inspect(user.click("the_gauntlet").click("new_run")).click("yes").sees("Wave 1").click("leave");
    user.click("the_gauntlet").sees("Wave 1 · seed");
}

#[test]
fn a_wave_that_another_window_has_settled_does_not_count_again() {
    let mut first = User::at_title().impatient();
    first.starts_a_run();
    let mut first = first.come_back();
    let mut second = User::open(Opening::Title, first.home.clone());
    second.click("continue");
    first.click("continue").gives_up();
    let settled = saved_run(&first);
    second.click("menu").click("give_up").click("yes").waits_for("gone on in another window");
    assert_eq!(saved_run(&first), settled);
}

#[test]
fn a_typed_seed_gives_the_same_wave_again() {
    let briefing = |seed: &str| {
        let mut user = User::at_title();
        let field = user.click("the_gauntlet").find_text("Seed").center() + Vec2::X * 200.;
        user.frame(&user.clicks(field, Button::Left));
        user.press(Key::Control('a')).keys(seed).click("ten_more").click("start").sees("Seed 42");
        user.words()
    };
    assert_eq!(briefing("42"), briefing("4x2"));
}

#[test]
fn every_enemys_card_and_the_late_waves_fit() {
    let mut user = User::at_title().impatient();
    fs::write(user.home.path().join("scores.json"), include_str!("../../../tests/gauntlet/scores_1.json"))
        .unwrap();
    inspect(
        inspect(user.click("the_gauntlet").sees("Morwen"))
            .click("second")
            .click("custom")
            .click("next")
            .click("gentle"),
    )
    .click("usual");
    user.size = vec2(1024., 600.);
    for wave in CONTENT.gauntlet.enemies.values().map(|enemy| enemy.from).chain([15, 99]) {
        (0..(wave - 1) / 10).for_each(|_| _ = user.click("ten_more"));
        (0..(wave - 1) % 10).for_each(|_| _ = user.click("more"));
        inspect_on(user.click("practise"), &[DEVICES[0], TELEVISION, PHONE]);
        if wave < 99 {
            user.click("leave").click("the_gauntlet");
        }
    }
    inspect(inspect(&mut user).click("fight").waits_for("YOUR TURN"));
    inspect(inspect(user.gives_up()).click("onward")).sees("The run is over");
}

#[test]
fn a_run_is_ended_between_waves_with_the_score_that_it_has() {
    let mut user = User::at_title().impatient();
    user.starts_a_run().gives_up().click("onward").looks().click_text("1");
    let run = Run { score: 2270, ..saved_run(&user).unwrap() };
    RunStore::new(user.app.shared.store.clone()).save_run(&run);
    let mut user = user.come_back();
    inspect(user.click("continue")).click("end_run").press(Key::Escape).sees("Wave 2");
    user.click("end_run").sees("2,270 points").click("yes").sees("The run is over").sees("The best run yet!");
    let scores = RunStore::new(user.app.shared.store.clone()).scores().unwrap();
    assert_eq!((saved_run(&user), scores.on(ScoreTable::Standard)[0].score), (None, 2270));
}

#[test]
fn a_mod_demotes_a_run_only_after_asking() {
    let mut user = with_easy_waves();
    let run = Run::new(&CONTENT, Default::default(), 1);
    RunStore::new(user.app.shared.store.clone()).save_run(&run);
    user.click("the_gauntlet").click("continue").sees("ranked as Custom").press(Key::Escape);
    assert_eq!(saved_run(&user), Some(run));
    user.click("the_gauntlet").click("continue").click("yes").click("fight");
    assert!(saved_run(&user).unwrap().modded);
}

#[test]
fn a_second_window_asks_before_it_retires_a_run_begun_meanwhile() {
    let mut first = User::at_title().impatient();
    let mut second = User::open(Opening::Title, first.home.clone());
    second.click("the_gauntlet");
    let run = saved_run(first.starts_a_run());
    second.click("start").sees("Start a new run?");
    assert_eq!(saved_run(&second), run);
}

#[test]
fn a_mod_that_comes_in_the_middle_of_a_run_demotes_it_only_after_asking() {
    let mut user = with_mod(&[]);
    user.starts_a_run();
    fs::write(user.app.shared.store.mods_folder().join("test/orc.json"), r#"{"defence": 0}"#).unwrap();
    user.app.shared.reload();
    user.gives_up().click("onward").sees("ranked as Custom");
    assert!(!saved_run(&user).unwrap().modded);
}

#[test]
fn the_banner_counts_the_last_kill() {
    let mut user = with_easy_waves();
    user.starts_a_run().sees("0 SCORE").keys("f ");
    let beneath = user.looks().app.ui.written_beneath.join(" ");
    assert!(beneath.contains("SCORE") && !beneath.contains(" 0 SCORE"), "{beneath}");
}

#[test]
fn a_late_enemys_card_has_the_waves_bonus() {
    let mut user = with_mod(&[("gauntlet.json", json!({"waves": {"budget": 1, "might": 40}}))]);
    let orc = &CONTENT.ruleset[CONTENT.ruleset.creature_named("orc").unwrap()];
    user.click("the_gauntlet").click("start").sees("+40 attack").find_text(&(orc.attack + 40).to_string());
}

#[test]
fn clearing_the_last_wave_wins_the_run() {
    let mut user = with_easy_waves();
    let one_orc = json!({"waves": {"budget": 1, "most_enemies": 1, "kinds": 1, "might": 0}});
    let folder = user.app.shared.store.mods_folder().join("test");
    fs::write(folder.join("gauntlet.json"), one_orc.to_string()).unwrap();
    user.app.shared.reload();
    user.click("the_gauntlet");
    (0..10).for_each(|_| _ = user.click("ten_more"));
    user.click("start").sees("Wave 99").click("fight").waits_for("YOUR TURN");
    for _ in 0..20 {
        if user.keys("f ").looks().looks().words().contains("cleared") {
            break;
        }
        user.ends_the_turn().looks();
    }
    inspect(user.looks().click("onward")).sees("You have run the Gauntlet");
}

#[test]
fn on_a_phone_a_spell_is_read_before_it_is_learned() {
    let mut user = User::at_title().impatient();
    user.starts_a_run().gives_up().click("onward").looks().on(PHONE);
    let (content, before) = (user.app.shared.content.clone(), saved_run(&user).unwrap());
    let offer = before.offers(&content)[2];
    user.click("offer_2");
    assert_eq!(saved_run(&user).as_ref(), Some(&before));
    user.click("learn").sees("Wave 2");
    let mut expected = before;
    expected.learn(&content.ruleset, offer);
    assert_eq!(saved_run(&user), Some(expected));
}

/// Somebody at the title, whose saved run has just won the finale.
fn with_a_won_run() -> User {
    let user = User::at_title().impatient();
    fs::create_dir_all(user.home.path().join("gauntlet")).unwrap();
    fs::write(user.home.path().join("gauntlet/run.json"), include_str!("../../../tests/gauntlet/run_2.json"))
        .unwrap();
    user.come_back()
}

#[test]
fn after_the_ending_a_relic_a_road_and_a_spell_are_chosen_and_each_choice_is_kept() {
    let mut user = with_a_won_run();
    inspect(user.click("continue").sees("The Gauntlet is yours").sees("Dame Verity")).click("go_on").looks();
    inspect(user.sees("Choose a relic")).keys("2");
    let mut user = user.come_back();
    inspect(user.click("continue").sees("Two roads to wave 21")).click("perilous_road").looks();
    let mut user = user.come_back();
    let run = saved_run(&user).unwrap();
    user.click("continue")
        .looks()
        .sees("Choose a spell")
        .keys("1")
        .sees(&run.peril(&CONTENT.gauntlet).unwrap().name);
    inspect(user.click("relic_3")).sees(&CONTENT.gauntlet.relics[&run.relics[3]].name);
}

#[test]
fn a_run_that_retires_at_the_ending_is_ranked_as_won() {
    let mut user = with_a_won_run();
    user.click("continue").click("retire").click("yes").sees("The run is won").sees("druid, won");
    assert_eq!(saved_run(&user), None);
}

#[test]
fn a_boss_is_introduced_and_has_the_last_word() {
    let mut user = with_easy_waves();
    let lone = json!({"waves": {"budget": 1, "boss_every": 1}, "bosses": {"fizzwick": {"from": 1, "kind": "wizard"}}});
    let folder = user.app.shared.store.mods_folder().join("test");
    fs::write(folder.join("gauntlet.json"), lone.to_string()).unwrap();
    let deadly =
        json!({"defence": 0, "missile": {"kind": "wisp", "attack": 9, "range": 99}, "traits": ["homing"]});
    fs::write(folder.join("wizard.json"), deadly.to_string()).unwrap();
    user.app.shared.reload();
    user.click("the_gauntlet").click("start").sees("A BOSS").sees("I have a dragon");
    inspect(&mut user).click("fight").waits_for("YOUR TURN");
    let position = Wave::of(&user.app.shared.content, &saved_run(&user).unwrap()).unwrap().scenario.position;
    let boss = user.square_under_the_banner(position.size(), position.pieces.last().unwrap().at);
    let clicks = user.click("fire").clicks(boss, Button::Left);
    user.frame(&clicks);
    inspect(user.waits_for("Wave 1 cleared").looks()).sees("It was real in rehearsal.").sees("A relic");
    user.click("onward").looks().sees("Choose a relic");
}
