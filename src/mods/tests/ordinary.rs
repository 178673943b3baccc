//! Files as people really make them.

use super::*;
use crate::art::Pixmap;
use crate::content::{Drawing, FileKind, Survey};

fn loads(files: &[(&str, &[u8])]) -> Result<Content, String> {
    load(&[folder(files).path().into()]).map_err(|problems| problems.to_string())
}

#[test]
fn a_manifest_describes_its_mod_but_a_first_releases_creature_in_that_file_still_loads() {
    let described = folder(&[
        ("Mod.JSON", r#"{"Name": "Bog", "author": "Ada", "version": 1.2, /* hm */}"#),
        ("wolf.json", "{}"),
    ]);
    let Survey { manifest, things } = Survey::of(described.path());
    assert_eq!([manifest.name, manifest.author, manifest.version], ["Bog", "Ada", "1.2"]);
    assert_eq!(Vec::from_iter(things), [(FileKind::Creature, "wolf".to_owned())]);
    assert!(load(&[described.path().into()]).unwrap().ruleset == load(&[]).unwrap().ruleset);
    refused("mod.json", r#"{"author": "Ada", "verison": "1"}"#, "did you mean \"version\"");
    refused("mod.json", r#"{"name": "Bog", "autor": "Ada"}"#, "did you mean \"author\"");
    let old =
        over_example(&[("mod.json", r#"{"name": "Mod", "attack": 1, "defence": 1, "moves": 1}"#)]).unwrap();
    assert!(old.ruleset.creature_named("mod").is_some());
}

#[test]
fn text_that_is_not_drawn_and_the_mark_of_a_download_are_no_mistakes() {
    let svg = |body| {
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 8"><circle r="3"/>{body}</svg>"#)
    };
    for body in [
        "<text/>",
        r#"<g display="none"><text>a</text></g>"#,
        r#"<g style="display:none"><image href="a.png"/></g>"#,
    ] {
        over_example(&[("sprites/wolf.svg", &svg(body))]).unwrap();
    }
    if cfg!(unix) {
        over_example(&[("monsters/wolf.json:Zone.Identifier", "[ZoneTransfer]")]).unwrap();
    }
}

#[test]
fn a_picture_of_another_kind_is_named_a_sheet_is_warned_of_and_a_large_one_is_scaled() {
    assert!(loads(&[("sprites/wolf.png", b"\xff\xd8\xff\xe0")]).err().unwrap().contains("it is a JPEG"));
    let sheet = Pixmap::new(192, 16).unwrap().encode_png().unwrap();
    let sheets = ["wolf", "wolf_walk", "wizard_face_5_fall"].map(|id| format!("sprites/{id}.png"));
    assert_eq!(loads(&sheets.each_ref().map(|path| (path.as_str(), &sheet[..]))).unwrap().warnings, []);
    assert!(loads(&[("sprites/wolf_wlak.png", &sheet)]).err().unwrap().contains("nothing wears"));
    let sheet = Pixmap::new(200, 16).unwrap().encode_png().unwrap();
    let warnings = loads(&[("sprites/wolf.png", &sheet)]).unwrap().warnings;
    assert!(matches!(&warnings[..], [only] if only.message.contains("sheet of frames")));

    let mut noise = Pixmap::new(800, 400).unwrap();
    (0u32..).zip(noise.data_mut()).for_each(|(at, byte)| {
        *byte = if at % 4 == 3 { 255 } else { (at.wrapping_mul(at).wrapping_mul(2_654_435_761) >> 24) as u8 }
    });
    let Drawing::Png { bytes, .. } =
        &loads(&[("sprites/wolf.png", &noise.encode_png().unwrap())]).unwrap().drawings["wolf"]
    else {
        panic!()
    };
    let scaled = Pixmap::decode_png(bytes).unwrap();
    assert_eq!((scaled.width(), scaled.height()), (384, 192));
}

#[test]
fn two_mods_that_each_give_a_whole_creature_are_both_named_but_a_patch_is_no_clash() {
    let drake = |text: &str| folder(&[("monsters/drake.json", text)]);
    let whole = r#"{"name": "Drake", "attack": 1, "defence": 1, "moves": 1}"#;
    let (first, second, patch) = (drake(whole), drake(whole), drake(r#"{"attack": 2}"#));
    let warnings = |other: &TempDir| load(&[first.path().into(), other.path().into()]).unwrap().warnings;
    let told = warnings(&second)[0].to_string();
    assert!([&first, &second].iter().all(|one| told.contains(one.path().to_str().unwrap())), "{told}");
    assert_eq!(warnings(&patch), []);
}

#[test]
fn a_loop_of_any_length_is_one_mistake_and_a_thousand_dice_are_none() {
    for length in [2, 40, 2000] {
        let ring: Value = (0..length)
            .map(|n| json!({"id": format!("a{n}"), "extends": format!("a{}", (n + 1) % length)}))
            .collect();
        refused("monsters/ring.json", &ring.to_string(), "loop");
    }
    let spell = |dice: &str| json!({"effects": [{"do": "strike", "attack": dice}]}).to_string();
    for dice in ["150d2", "1000d6/500"] {
        over_example(&[("spells/smite.json", &spell(dice))]).unwrap();
    }
    refused("spells/smite.json", &spell("1001d2"), "at most 1000 dice");
}

#[test]
fn abilities_and_terrain_that_make_no_sense_say_why() {
    let creature = |ability: Value| json!({"abilities": [ability]}).to_string();
    let heal = json!([{"do": "heal"}]);
    refused("monsters/wolf.json", &creature(json!({"when": "enter", "effects": heal})), "only terrain");
    refused(
        "monsters/wolf.json",
        &creature(json!({"when": "deth", "effects": heal})),
        "did you mean \"death\"",
    );
    let usurper = json!([{"do": "summon", "creature": "druid", "count": 1}]);
    refused("monsters/wolf.json", &creature(json!({"when": "kill", "effects": usurper})), "summons a wizard");
    refused("terrain/wall.json", r#"{"name": "Wall"}"#, "built in");
    refused("terrain/hut.json", r#"{"name": "Hut", "shelters": "friends"}"#, "needs a \"defence\"");
    refused("terrain/hut.json", r#"{"name": "Hut", "letter": "G"}"#, "both have the letter G");
    refused("terrain/hut.json", r#"{"name": "Hut", "letter": "HH"}"#, "\"letter\"");
    refused(
        "spells/grove.json",
        r#"{"effects": [{"do": "terrain", "put": "glop"}]}"#,
        "did you mean \"gloop\"",
    );
}
