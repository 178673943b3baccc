//! JSON as people really write it.

use super::{NEWT, load, shown};
use serde_json::Value;

fn newt(bytes: impl AsRef<[u8]>) -> Value {
    shown(&load(&[("monsters/newt.json", bytes)]).ruleset, "newt")
}

#[test]
fn comments_trailing_commas_and_loose_quoting_are_forgiven() {
    let loose = "// A newt.\r\n{name: 'Newt', /* weak */ \"attack\": 1,\r\"defence\": 2, \"moves\": 3, \"$schema\": \"x\",}";
    assert_eq!(newt(loose), newt(NEWT));
}

#[test]
fn case_spaces_hyphens_and_american_spelling_are_forgiven_in_keys_keywords_and_ids() {
    assert_eq!(
        newt(
            r#"{"Name": "Newt", "ATTACK": 1, "defense": 2, " moves ": 3, "spells": ["True Sight", "mind-blast"],
                "armor": 5, "recolor": {"Stone": "Ice"},
                "missile": {"kind": "Psychic Ray", "attack": 1, "range": 2}}"#
        ),
        newt(
            r#"{"name": "Newt", "attack": 1, "defence": 2, "moves": 3, "spells": ["true_sight", "mind_blast"],
                "armour": 5, "recolour": {"stone": "ice"},
                "missile": {"kind": "psychic_ray", "attack": 1, "range": 2}}"#
        )
    );
}

#[test]
fn numbers_and_flags_may_be_quoted_and_a_list_of_one_needs_no_brackets() {
    assert_eq!(
        newt(
            r#"{"extends": "orc", "attack": "1", "defence": 2.0, "alignment": "−2", "callable": "False", "traits": "flying"}"#
        ),
        newt(
            r#"{"extends": "orc", "attack": 1, "defence": 2, "alignment": -2, "callable": false, "traits": ["flying"]}"#
        )
    );
}

#[test]
fn any_common_encoding_is_read() {
    let text = NEWT.replace("Newt", "Néwt");
    let marked = format!("\u{feff}{text}");
    let utf16 =
        |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect::<Vec<u8>>();
    for bytes in [
        marked.clone().into_bytes(),
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(&text, u16::to_le_bytes),
        utf16(&text, u16::to_be_bytes),
        text.chars().map(|letter| letter as u8).collect(),
    ] {
        assert_eq!(newt(bytes)["name"], "Néwt");
    }
}

#[test]
fn a_file_may_hold_a_list_of_things_in_a_folder_of_any_case() {
    let pond = format!(r#"[{NEWT}, {{"id": "eft", "extends": "newt"}}]"#);
    assert_eq!(shown(&load(&[("Creatures/pond.JSON", pond)]).ruleset, "eft")["moves"], 3);
}

#[test]
fn an_id_is_the_same_however_its_accents_spaces_and_letters_are_encoded() {
    let files = [
        ("monsters/Ne\u{301}wt King.json", NEWT),
        ("monsters/eft.json", "{\"extends\": \"néwt\u{a0}ｋｉｎｇ\"}"),
    ];
    assert_eq!(shown(&load(&files).ruleset, "eft")["moves"], 3);
}

#[test]
fn an_id_of_digits_needs_no_quotes() {
    let pond = r#"[{"id": 7, "extends": "orc", "moves": 9}, {"id": "eft", "extends": 7}]"#;
    assert_eq!(shown(&load(&[("monsters/pond.json", pond)]).ruleset, "eft")["moves"], 9);
}

#[test]
fn short_names_in_windows_code_pages_are_read_as_they_were_written() {
    let western =
        ["Café", "Chèvre", "Trøll", "Größe", "Añejo", "Œuf", "Anão", "Åsa", "Città", "Hydra’s — £5", "Þór"];
    let others = [("Волк-оборотень", encoding_rs::WINDOWS_1251)];
    for (name, encoding) in western.map(|name| (name, encoding_rs::WINDOWS_1252)).into_iter().chain(others) {
        let text = format!(r#"{{"name": "{name}", "attack": 3}}"#);
        assert_eq!(crate::content::decode(&encoding.encode(&text).0), text);
    }
}
