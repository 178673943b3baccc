use super::*;
use crate::content::Drawing;
use serde_json::json;
use std::fs;

#[test]
fn a_loaded_match_goes_on_exactly_as_the_one_that_was_saved() {
    for (sides, level) in [(2, Player::Adept), (2, Player::Random), (3, Player::Random), (4, Player::Random)]
    {
        let mut state = small_match(sides, sides as u64);
        let mut copy = state.clone();
        while !state.board().is_over() {
            assert_eq!(play(&mut copy, level, 17), play(&mut state, level, 17));
            copy = reloaded(&copy);
        }
        assert_same(&copy, &state);
        assert_eq!((copy.seats(), copy.chronicle()), (state.seats(), state.chronicle()));
        assert_eq!(copy.board().ruleset(), state.board().ruleset());
    }
}

#[test]
fn a_save_keeps_its_mods_creatures_and_sprites() {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("sprites")).unwrap();
    for (name, bytes) in [
        ("hound.json", &br#"{"name": "Hound", "extends": "wolf", "attack": 77}"#[..]),
        ("call_hound.json", br#"{"target": {"kind": "square", "range": 3}}"#),
        ("sprites/hound.png", b"\x89PNG\0\xff"),
        ("sprites/wolf.svg", b"<svg/>"),
    ] {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let content = Content::load(&[folder.path().into()]).unwrap();
    let start = Options::default().generate(&content.ruleset, vec![SideEntry::default(); 2], 1);
    let state = MatchState::begin(&content, start).unwrap();
    drop(folder);

    let (loaded, save) = (reloaded(&state), json(&state));
    assert_eq!(loaded.board().ruleset(), &content.ruleset);
    assert_eq!(save["content"]["sprites"], json!({"hound": {"png": "iVBORwD/"}, "wolf": {"svg": "<svg/>"}}));
    let drawings = loaded.drawings();
    assert!(matches!(&drawings["hound"], Drawing::Png { bytes, .. } if bytes == b"\x89PNG\0\xff"));
    assert!(matches!(&drawings["wolf"], Drawing::Svg { text, .. } if text == "<svg/>"));
    assert_eq!(drawings["bear"], content.drawings["bear"]);
}

#[test]
fn a_sprite_too_large_to_save_is_left_out() {
    let mut content = Content::load(&[]).unwrap();
    for (id, size) in [("large", 13 << 20), ("small", 9)] {
        content.drawings.insert(id.into(), Drawing::Svg { file: id.into(), text: " ".repeat(size) });
    }
    let drawings = reloaded(&MatchState::begin(&content, played(1, 0).start).unwrap()).drawings().clone();
    assert!(drawings.contains_key("small") && !drawings.contains_key("large"));
}

#[test]
fn any_name_and_seed_can_be_saved() {
    let mut start = played(1, 0).start.seeded(u64::MAX.into());
    start.position.sides[0].name = Some("é\"\n".repeat(200));
    let state = MatchState::new(shipped(), start).unwrap();
    assert_same(&reloaded(&state), &state);
}

#[test]
fn counts_that_can_go_no_higher_can_still_be_saved() {
    let luck = json!({"rolls": i32::MAX, "won": i32::MAX, "expected": i32::MAX});
    let mut state = edited(&played(1, 0), |save| save["chronicle"]["luck"] = json!([luck, luck])).unwrap();
    play(&mut state, Player::Random, 60);
    assert_eq!(json(&reloaded(&state))["chronicle"]["luck"][0], luck);
}

#[test]
fn loading_does_not_need_the_commands() {
    let mut state = played(1, 60);
    let garbled = edited(&state, |save| (save["turns"][1], save["this_turn"]) = (json!("?"), json!([7])));
    let dropped = edited(&state, |save| drop(save.as_object_mut().unwrap().remove("turns")));
    let next = play(&mut state, Player::Random, 20);
    for mut loaded in [garbled.unwrap(), dropped.unwrap()] {
        assert!(history(&loaded).is_empty());
        assert_eq!(play(&mut loaded, Player::Random, 20), next);
    }
}

#[test]
fn nonsense_is_refused_with_the_file_and_the_reason() {
    let state = played(1, 30);
    let stranger = json!([{"side": 3, "creature": "wolf", "round": 1, "kills": 0, "at": [0, 0]}]);
    for (place, value, words) in [
        ("/format", json!("other"), "not a saved match"),
        ("/version", json!(3), "newer release"),
        ("/version", json!("one"), "\"version\" must be"),
        ("/dice", json!("6"), "32 hexadecimal digits"),
        ("/position/pieces/0/creature", json!("wombat"), "in \"position\": \"creature\": unknown creature"),
        ("/position/pieces/0/at", json!([60, 60]), "outside the map"),
        ("/position/active", json!(2), "no side 2"),
        ("/start/pieces", json!([]), "in \"start\": side 0 has 0 wizards"),
        ("/minds", json!([]), "\"minds\" does not fit"),
        ("/chronicle/luck", json!([]), "\"chronicle\" does not fit"),
        ("/chronicle/bluffs", stranger, "\"chronicle\" does not fit"),
        ("/content/creatures/wolf/moves", json!(31), "\"moves\" must be"),
        ("/content/rules/closing_pace", json!(0), "\"closing_pace\" must be"),
        ("/content/sprites", json!({"wolf": {"png": "?"}}), "Base64"),
    ] {
        let reason = edited(&state, |save| *save.pointer_mut(place).unwrap() = value).err().expect(place);
        assert!(reason.starts_with("x.json: ") && reason.contains(words), "{place}: {reason}");
    }
}

#[test]
fn a_newer_save_is_known_by_its_version_alone() {
    let problems =
        MatchState::from_snapshot("", br#"{"position": 1, "version": 7, "format": "wizard-arena-save"}"#);
    assert!(problems.err().unwrap().to_string().contains("format version 7"));
}

#[test]
fn a_save_loads_after_a_shade_has_faded() {
    let mut state = on_a_row(serde_json::json!({
        "pieces": [{"creature": "wizard", "side": 0, "at": [0, 0]}, {"creature": "wizard", "side": 1, "at": [4, 0]}],
        "features": [{"kind": "shade", "creature": "wolf", "side": 0, "at": [2, 0]}],
        "fading": [{"terrain": "shade", "side": 0, "at": [2, 0], "turns": 1}],
    }));
    state.play(Command::EndTurn).unwrap();
    assert_eq!(reloaded(&state).board().fading(), []);
}

#[test]
fn a_side_is_led_by_the_kind_of_wizard_that_its_scenario_gives_it() {
    let state = on_a_row(serde_json::json!({
        "sides": [{"kind": "druid"}, {}],
        "pieces": [{"creature": "wizard", "side": 0, "at": [0, 0]}, {"creature": "wizard", "side": 1, "at": [4, 0]}],
    }));
    let leaders: Vec<&str> =
        state.board().sides().map(|side| state.board().ruleset()[state.leader(side)].id.as_str()).collect();
    assert_eq!(leaders, ["druid", "wizard"]);
}

#[test]
fn a_save_with_a_byte_that_is_not_utf_8_is_refused_and_not_guessed_at() {
    let mut bytes = small_match(2, 0).to_snapshot();
    let name = bytes.windows(6).position(|word| word == b"Aldric").unwrap();
    bytes[name] = 0xff;
    assert!(MatchState::from_snapshot("x.json", &bytes).err().unwrap().to_string().contains("not in UTF-8"));
}
