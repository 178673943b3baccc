//! Secrets on one screen.

use super::*;

fn caller(opponent: &str) -> User {
    User::playing(&duel(json!({
        "sides": [{"name": "Ada"}, {"name": "Bo", "seat": opponent}],
        "pieces": [
            {"creature": "wizard", "side": 0, "at": [0, 2], "spells": ["call_wolf"]},
            {"creature": "wizard", "side": 1, "at": [8, 2]},
        ],
    })))
}

/// Every frame and sound of calling a wolf, looking at it, and handing over the turn.
fn film(user: &mut User, by_mouse: bool, bluff: bool) -> Vec<(Vec<Batch>, Vec<Sound>)> {
    let look = vec![Input::Pointer(user.square(1, 2))];
    user.keys("s");
    let key = |key, shift| vec![Input::Key { key, shift }, Input::KeyUp];
    let first_row = user.find("call_wolf").center();
    let click = user.clicks(first_row, if bluff { Button::Right } else { Button::Left });
    let choose = if by_mouse { click.to_vec() } else { key(Key::Enter, bluff) };
    let script = [
        (choose, 2),
        (key(Key::Right, false), 24),
        (look, 2),
        (key(Key::Char('z'), false), 2),
        (key(Key::Enter, false), 0),
    ];
    let frames =
        script.into_iter().flat_map(|(inputs, pause)| std::iter::once(inputs).chain(vec![Vec::new(); pause]));
    frames.map(|inputs| user.frame(&inputs)).collect()
}

#[test]
fn with_two_humans_a_real_and_an_illusory_call_look_and_sound_the_same() {
    for by_mouse in [true, false] {
        let [mut honest, mut bluffer] = [caller("human"), caller("human")];
        let (real, illusory) = (film(&mut honest, by_mouse, false), film(&mut bluffer, by_mouse, true));
        assert!(real.iter().any(|(_, sounds)| sounds.contains(&Sound::Summon)));
        assert_eq!(
            real.iter().zip(&illusory).position(|(real, illusory)| real != illusory),
            None,
            "the first frame that differs"
        );
        // Only now does it show that they were different Calls.
        for (user, verdict) in [(&mut honest, "Wolf is real"), (&mut bluffer, "an illusion!")] {
            user.keys("s\n\n").waits_for(verdict);
        }
    }
}

#[test]
fn a_lone_human_sees_which_of_their_creatures_are_illusions() {
    let mut user = caller("adept").impatient();
    user.keys("s").click("cast_illusion").keys("l").point_at(1, 2).sees("Illusion");
}

fn hiding(illusion: bool, spells: Value, wolf_at: [u8; 2]) -> User {
    User::playing(&duel(json!({"pieces": [
        {"creature": "wizard", "side": 0, "at": [0, 2], "spells": spells},
        {"creature": "wolf", "side": 0, "at": wolf_at, "illusion": illusion},
        {"creature": "wizard", "side": 1, "at": [8, 2]},
    ]})))
}

#[test]
fn illusions_are_marked_only_while_their_owner_holds_the_peek_key() {
    let differ = |inputs: &[Input]| {
        let [real, illusory] =
            [false, true].map(|illusion| hiding(illusion, json!([]), [3, 3]).frame(inputs));
        real != illusory
    };
    let [peek, enter] = [Key::Char('p'), Key::Enter].map(|key| Input::Key { key, shift: false });
    assert!(!differ(&[]));
    assert!(differ(&[peek]));
    assert!(!differ(&[enter, enter, peek]), "Bo's peek shows nothing of Ada's");
    let mut user = hiding(true, json!([]), [3, 3]);
    user.point_at(3, 3).frame(&[peek]);
    user.sees("Illusion").frame(&[Input::KeyUp]);
    assert!(!user.words().contains("Illusion"));
}

#[test]
fn there_are_no_separate_buttons_for_real_and_illusion_with_two_humans() {
    let labels = |opponent| {
        let mut user = caller(opponent);
        let first = user.keys("s").find("cast");
        let row = Rect { w: user.size.x, ..first };
        let written: Vec<_> =
            user.app.ui.written.iter().filter(|(area, _)| row.contains(area.center())).collect();
        ["Real", "Illusion", "Call"].map(|label| written.iter().any(|(_, text)| text == label))
    };
    assert_eq!((labels("human"), labels("adept")), ([false, false, true], [true, true, false]));
}

#[test]
fn what_a_hand_draws_is_kept_out_of_a_shared_log() {
    let told = |opponent| {
        let pieces = json!([{"creature": "wizard", "side": 0, "at": [0, 2], "spells": ["meditate"]}, {"creature": "wizard", "side": 1, "at": [8, 2]}]);
        let mut user =
            User::playing(&duel(json!({"sides": [{}, {"seat": opponent}], "pieces": pieces}))).impatient();
        user.keys("s\n").sees("casts Meditate").words().contains("now holds")
    };
    assert_eq!([told("human"), told("adept")], [false, true]);
}

#[test]
fn the_curtain_is_the_same_picture_whatever_it_hides() {
    let picture = |mut user: User| {
        user.app.shared.settings.curtain = true;
        user.frame(&[]);
        user.sees("Pass to Ada");
        // Where a picture is kept in the atlas depends on what was drawn before, but its pixels do not.
        let places = user
            .app
            .ui
            .batches()
            .iter()
            .flat_map(|batch| &batch.vertices)
            .map(|vertex| (vertex.at, vertex.tint));
        (places.collect::<Vec<_>>(), user.words())
    };
    assert!(picture(hiding(false, json!([]), [3, 3])) == picture(hiding(true, json!(["smite"]), [5, 0])));
}

#[test]
fn behind_the_curtain_is_a_recap_of_what_the_player_missed() {
    let mut user = caller("human").impatient();
    user.app.shared.settings.curtain = true;
    user.frame(&[]);
    user.click("i_am_ready").keys("s\nl\n").sees("Pass to Bo");
    assert!(!user.words().contains("Wolf"));
    user.keys("\n").sees("While you were away").sees("Ada calls a Wolf").click("play_on").sees("YOUR TURN");
}

#[test]
fn only_a_shared_screen_shows_the_real_calls_chance_for_an_illusion() {
    let shows_chance = |opponent, shift| {
        let mut user = caller(opponent);
        user.keys("s").frame(&[Input::Key { key: Key::Enter, shift }, Input::KeyUp]);
        user.sees("Casting").words().contains("Chance to work")
    };
    assert_eq!([false, true].map(|bluff| shows_chance("adept", bluff)), [true, false]);
    assert!(shows_chance("human", true));
}
