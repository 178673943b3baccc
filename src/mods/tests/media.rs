//! Sprites, sounds, and files that are neither those nor JSON.

use super::*;
use crate::content::SavedContent;

fn svg(body: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64">{body}</svg>"#)
}

#[test]
fn sprites_and_sounds_can_be_removed_and_a_save_remembers_it() {
    let gone = ["sprites/bat.json", "sprites/bog_toad.json", "sprites/item_helm.json", "sounds/step.json"];
    let Content { ruleset, drawings, sounds, .. } = over_example(&gone.map(|file| (file, REMOVE))).unwrap();
    assert_eq!(
        ["bat", "bog_toad", "item_helm", "wolf"].map(|id| drawings.contains_key(id)),
        [false, false, false, true]
    );
    assert!(matches!(&sounds[..], [step] if step.id == "step" && step.bytes.is_none()));
    assert!(SavedContent::new(&ruleset, &drawings).resolve("").unwrap().drawings == drawings);

    refused("sprites/baat.json", REMOVE, r#"did you mean "bat"?"#);
    refused("sounds/stepp.json", REMOVE, r#"did you mean "step"?"#);
    refused("music/titel.ogg", "OggS", r#"did you mean "title"?"#);
    refused("music/title.mp3", "ID3", "music must be an Ogg Vorbis file");
    refused("sprites/wolf.json", r#"{"attack": 1}"#, r#"can only be {"remove": true}"#);
    for needed in ["icon_book", "door", "mirkwood"] {
        refused(&format!("sprites/{needed}.json"), REMOVE, "cannot do without");
    }
    let worn = over_example(&[("sprites/bat.json", REMOVE), ("monsters/wolf.json", r#"{"sprite": "bat"}"#)]);
    assert!(worn.err().unwrap().contains("still used here, but sprites/bat.json removes it"));
}

#[test]
fn a_sprite_that_nothing_wears_is_reported() {
    let dot = &svg(r#"<circle r="9"/>"#);
    for (id, meant) in [("wolff", "wolf"), ("helm", "item_helm"), ("call_bat", "bat"), ("leep", "leap")] {
        refused(&format!("sprites/{id}.svg"), dot, &format!("did you mean \"{meant}\"?"));
    }
    let fox = [("monsters/fox.json", r#"{"extends": "wolf", "sprite": "wolf"}"#), ("sprites/fox.svg", dot)];
    assert!(over_example(&fox).err().unwrap().contains(r#"has another "sprite""#));
    over_example(&[
        ("sprites/spare/anything.svg", dot),
        ("sprites/leap.svg", dot),
        ("sprites/icon_book.svg", dot),
        ("sprites/pelt.svg", dot),
        ("monsters/wolf.json", r#"{"sprite": "Pelt"}"#),
        // The sprite that this leaves unworn is not this mod's to move.
        ("monsters/bog_toad.json", r#"{"sprite": "bat"}"#),
    ])
    .unwrap();
}

#[test]
fn bad_sprites_and_sounds_are_reported_together_with_bad_json() {
    let files =
        [("monsters/wolf.json", r#"{"atack": 1}"#), ("sounds/hit.wav", "?"), ("sprites/wolf.png", "?")];
    let found = over_example(&files).err().unwrap();
    let starts = [
        "monsters/wolf.json:1:2: ",
        "sounds/hit.wav: not a WAV or an Ogg",
        "sprites/wolf.png: not a valid PNG",
    ];
    assert!(
        found.lines().count() == 3 && found.lines().zip(starts).all(|(line, start)| line.starts_with(start)),
        "{found}"
    );
}

#[test]
fn nothing_that_was_meant_for_the_game_is_passed_over() {
    refused("monsters/newt.yaml", "", r#"must end in ".json""#);
    refused("monsters/newt", "", r#"must end in ".json""#);
    refused("monsters/none.json", "[]", "a file holds 1 to");
    refused("newt.png", "", r#"belongs in the folder "sprites""#);
    refused("hit.wav", "", r#"belongs in the folder "sounds""#);
    refused("newt.jpg", "", "must be an SVG or a PNG");
    refused("roar.mp3", "", "must be a WAV");
    refused("newt.yaml", "", "reads only JSON");
    refused("sounds/hit.mp3", "", "must be a WAV or an Ogg");
    refused(
        "sprites/wolf.svg",
        &svg(r#"<image href="../other.png"/>"#),
        "cannot hold or link to another picture",
    );
    refused("sprites/wolf.svg", &svg("<text>W</text>"), "convert it to a path");
    let deep = over_example(&[("1/2/3/4/5/6/7/8/newt.json", "")]).err().unwrap();
    assert_eq!(deep, "1/2/3/4/5/6/7/8: folders are nested more than 7 deep");
    let twice = over_example(&[("sprites/wolf.png", ""), ("sprites/wolf.svg", "")]).err().unwrap();
    assert!(
        twice.contains(r#"sprites/wolf.svg: the id "wolf" is also given in sprites/wolf.png"#),
        "{twice}"
    );
    let droppings = [
        "monsters/wolf.json.bak",
        "sprites/Thumbs.db",
        "sprites/wolf.xcf",
        "sounds/CREDITS.txt",
        "preview.png",
    ];
    over_example(&droppings.map(|file| (file, "{"))).unwrap();
}

#[test]
fn a_drawing_that_would_take_too_long_is_refused() {
    let doubling =
        (1..40).map(|n| format!(r##"<g id="g{n}"><use href="#g{0}"/><use href="#g{0}"/></g>"##, n - 1));
    let doubling = format!(r#"<circle id="g0" r="1"/>{}"#, doubling.collect::<String>());
    for body in [&doubling, r##"<g id="a"><use href="#a"/></g>"##, &r#"<circle r="1"/>"#.repeat(5001)] {
        refused("sprites/wolf.svg", &svg(body), "limit of 5000 shapes");
    }
    over_example(&[("sprites/wolf.svg", &svg(&r#"<circle r="1"/>"#.repeat(5000)))]).unwrap();
    let dashed = |length| svg(&format!(r#"<path d="M0 9H64" stroke="red" stroke-dasharray="{length}"/>"#));
    over_example(&[("sprites/wolf.svg", &dashed("0.1"))]).unwrap();
    refused("sprites/wolf.svg", &dashed("0.0001"), "limit of 5000 dashes");
    refused("sprites/wolf.svg", &svg("<filter><feTurbulence/></filter>"), "too slow to draw");
}
