//! The game's words.

use super::odds::reason;
use super::*;
use crate::content::{Damage, Ruleset, Terrain};
use crate::rules::tests::kit::{
    DrawnGame, drawn, drawn_with, modded, odd_matches, pinned, shipped, side, steps,
};
use crate::rules::{Event, Reason};

fn told(ruleset: &Ruleset, events: &[Event]) -> Vec<Line> {
    let narrator =
        Narrator { ruleset, story: &Default::default(), names: vec!["Ada", "Bo", "Cy", "Di"], wizards: 2 };
    (0..events.len()).filter_map(|index| narrator.line(events, index)).collect()
}

/// The log of `orders`, as one paragraph.
fn log(mut game: DrawnGame, orders: &str) -> String {
    let events = game.play(orders);
    told(game.board().ruleset(), &events).iter().map(Line::to_string).collect::<Vec<_>>().join(" ")
}

fn is_sentences(text: &str) -> bool {
    text.starts_with(char::is_uppercase)
        && text.ends_with(['.', '!'])
        && !["  ", " .", " ,", "..", "_"].iter().any(|slip| text.contains(slip))
}

#[test]
fn the_log_tells_what_succeeds() {
    for (legend, order, expected) in [
        ("A: grunt; b: hawk", "A attacks b", "Grunt slays Hawk."),
        ("A: grunt; b: hawk illusion", "A attacks b", "Grunt slays Hawk. An illusion!"),
        ("A: grunt; b: tree", "A attacks b", "Grunt fells a tree."),
        ("combat=wounds; A: grunt; b: hawk", "A attacks b", "Grunt hits Hawk for 3."),
        (
            "combat=wounds; A: grunt; b: hawk health=3",
            "A attacks b",
            "Grunt hits Hawk for 3. Grunt slays Hawk.",
        ),
        (
            "combat=duel; A: grunt; b: hawk health=3",
            "A attacks b; end turn; end turn",
            "Grunt hits Hawk in the upper body for 14. Dying! Hawk dies for want of help.",
        ),
        ("A: torch; b: tree", "A fires at b", "Torch burns down a tree."),
        ("A: torch; b: grass", "A fires at b", "Torch starts a fire."),
        ("A: torch", "A fires at b", "Torch scorches the floor."),
        ("A: grunt", "A walks to b", ""),
        ("A: orb side=1", "0 walks to A", "Ada takes Bo’s orb."),
        ("0: +call_elf", "0 casts call_elf at A as illusion", "Ada calls an Elf!"),
        ("b: hawk", "0 casts true_sight at b", "Ada casts True Sight. Hawk is real."),
        (
            "b: hawk illusion",
            "0 casts true_sight at b",
            "Ada casts True Sight. Ada sees through Hawk: an illusion!",
        ),
        ("0: +clone; b: hawk", "0 casts clone at b", "Ada casts Clone. Hawk is real. Hawk joins Ada."),
        (
            "0: +subvert; b: hawk",
            "0 casts subvert at b",
            "Ada casts Subvert. Hawk is real. Hawk goes over to Ada!",
        ),
        ("0: +wings", "0 casts wings at 0", "Ada casts Wings. Ada is now flying."),
        ("0: +teleport", "0 casts teleport at b", "Ada casts Teleport. Ada is suddenly elsewhere."),
        ("0: +gift +rain; A: hawk", "0 casts gift at A giving rain", "Ada casts Gift. Hawk now holds Rain."),
        ("0: +virtue alignment=9", "0 casts virtue", "Ada casts Virtue. Ada turns towards good (+10)."),
        ("0: +earthquake; b: orb", "0 casts earthquake at b", "Ada casts Earthquake. Bo’s orb shatters!"),
        (
            "0: +dispel; b: grunt attack=9 undead",
            "0 casts dispel at b",
            "Ada casts Dispel. Grunt now has attack 3 and is no longer undead.",
        ),
    ] {
        assert_eq!(log(drawn("0 A b 1", legend), order), expected);
    }
}

#[test]
fn the_log_tells_what_fails_and_at_what_odds() {
    for (legend, order, expected) in [
        ("A: grunt; b: hawk defence=9", "A attacks b", "Grunt strikes at Hawk and misses (25%)."),
        ("A: hawk; b: grunt", "A flies at b", "Hawk dives at Grunt and misses (50%)."),
        ("A: bowman; b: grunt tree", "A fires at b", "Bowman fires at a tree and misses (33%)."),
        ("A: torch; b: phoenix", "A fires at b", "Torch cannot harm Phoenix."),
        ("0: +call_hawk", "0 casts call_hawk at A", "Ada casts Call Hawk, but it fizzles."),
        ("0: defence=5; A: fire", "end turn", "The fire licks at Ada and misses (50%)."),
    ] {
        let mut game = drawn("0 A b 1", legend);
        (game.luck.spells, game.luck.blows) = (false, false);
        assert_eq!(log(game, order), expected);
    }
}

#[test]
fn the_log_tells_how_a_match_ends() {
    assert_eq!(
        log(drawn("0 1 b", "b: grunt"), "0 attacks 1"),
        "Ada slays Bo. Bo is out of the match. Ada wins!"
    );
    assert_eq!(
        log(drawn("0 M . 1 2", "1: team=1; 2: team=1"), "end turn"),
        "A mirkwood crushes Ada. Ada is out of the match. Bo and Cy win!"
    );
    assert!(
        log(drawn("0 1", "closes_at=1"), "end turn; end turn").ends_with("Bo is out of the match. A draw.")
    );
}

#[test]
fn a_pieces_name_is_in_its_sides_colour() {
    let events = drawn("0 A b 1", "A: grunt; b: hawk").play("A attacks b");
    let line = told(&pinned(), &events).remove(0);
    assert_eq!(
        line.0.iter().map(|span| span.side).collect::<Vec<_>>(),
        [Some(side(0)), None, Some(side(1)), None]
    );
}

#[test]
fn a_volley_is_not_told_square_by_square_and_only_fire_scorches() {
    let volley = |missile: &str| {
        let spell = format!(
            r#"{{"name": "Volley", "target": {{"kind": "square", "area": {{"shape": "circle", "radius": 1}}}},
                "effects": {{"do": "strike", "attack": 1, "missile": "{missile}"}}}}"#
        );
        log(drawn_with(modded(&spell), "0 . . x , . 1", "0: +volley"), "0 casts volley at x")
    };
    assert_eq!(volley("arrow"), "Ada casts Volley.");
    assert_eq!(volley("fireball"), "Ada casts Volley. Ada starts a fire.");
}

#[test]
fn a_shift_of_alignment_is_told_by_where_it_ends_up() {
    let ruleset = modded(
        r#"{"name": "Penance", "alignment": -1, "target": {"kind": "self"}, "effects": {"do": "modify", "alignment": 4}},
           {"name": "Tempt", "alignment": -1, "target": {"kind": "piece"}, "effects": {"do": "modify", "alignment": -4}}"#,
    );
    let game = drawn_with(ruleset, "0 1", "0: +penance +tempt");
    assert_eq!(log(game.clone(), "0 casts penance"), "Ada casts Penance. Ada turns towards good (+3).");
    assert!(log(game, "0 casts tempt at 1").contains("Bo turns towards evil (-4)."));
}

#[test]
fn every_line_of_random_play_is_a_sentence_and_every_event_has_a_json_form() {
    let mut lines = 0;
    steps(3, |step| {
        let ruleset = step.before.board().ruleset();
        for line in told(ruleset, step.events) {
            assert!(is_sentences(&line.to_string()), "{line}");
            lines += 1;
        }
        assert!(!ruleset.write(&step.events).to_string().contains('$'), "an id was left as a number");
    });
    assert!(lines > 1000);
}

#[test]
fn a_refusal_names_its_cause() {
    let game = drawn("0 A # z 1", "A: bowman; z: grunt");
    for (order, expected) in [
        ("A walks to #", "a wall is there"),
        ("A fires at z", "no line of sight: a wall is in the way"),
        ("A casts true_sight at z", "this piece does not hold True Sight"),
        ("0 casts true_sight at 1", "does not work on a wizard"),
        ("# walks to A", "there is no piece at [2, 0]"),
    ] {
        assert_eq!(refusal(&pinned(), game.refusal(order)), expected);
    }
}

#[test]
fn a_spell_is_explained_and_coded_from_its_target_and_effects() {
    for (target, effect, codes, expected) in [
        (
            r#""offensive", "range": 5, "sight": true, "only": ["creature", "undead"]"#,
            r#""strike", "attack": 8, "damage": "holy""#,
            "LR",
            "Aimed at an undead enemy creature in sight within 5. Strikes with attack 8, as holy damage.",
        ),
        (r#""self""#, r#""grant", "draw": 2"#, "S", "Grants 2 random spells."),
        (
            r#""defensive""#,
            r#""modify", "attack": 2, "moves": -1, "traits": "flying""#,
            "",
            "Aimed at a friendly piece. Gives a lasting +2 attack and −1 moves and makes it flying.",
        ),
        (
            r#""square", "range": 4, "area": {"shape": "circle", "radius": 2}"#,
            r#""terrain", "clear": ["wall", "fire"], "chance": 50"#,
            "R",
            "Aimed at a square within 4, and all within 2 of it. Removes fire and walls, each with a 50% chance.",
        ),
        (
            r#""beside""#,
            r#""summon", "creature": "elf""#,
            "R",
            "Calls an Elf to a free square beside the caster.",
        ),
        (
            r#""beside""#,
            r#""summon", "creature": "elf", "traits": "undead""#,
            "R",
            "Aimed at an adjacent square. Summons an Elf, undead.",
        ),
        (
            r#""self", "range": 9, "sight": true, "only": "evil", "area": {"shape": "circle", "radius": 2}"#,
            r#""dispel""#,
            "S",
            "Cast where the caster stands, and all within 2 of it. Touches only evil pieces. \
             Strips it of what spells have given it.",
        ),
    ] {
        let ruleset = modded(&format!(
            r#"{{"name": "Odd", "target": {{"kind": {target}}}, "effects": {{"do": {effect}}}}}"#
        ));
        let spell = &ruleset[ruleset.spell_named("odd").unwrap()];
        assert_eq!((spell_codes(spell).as_str(), explain_spell(&ruleset, spell).as_str()), (codes, expected));
    }
}

#[test]
fn every_spell_creature_and_terrain_is_explained_in_sentences() {
    let ruleset = odd_matches()[0].start.board().ruleset();
    let spells = ruleset.spells().map(|(_, spell)| explain_spell(ruleset, spell));
    let notes = ruleset.creatures().flat_map(|(_, creature)| creature_notes(ruleset, creature));
    let terrain = ruleset.all_terrain().flat_map(|terrain| terrain_help(ruleset, terrain));
    spells.chain(notes).chain(terrain).for_each(|text| assert!(is_sentences(&text), "{text}"));
}

#[test]
fn a_creatures_notes_tell_all_that_changes_the_odds() {
    let ruleset = modded(
        r#"{"name": "Wight", "extends": "bowman", "traits": "undead", "spells": ["rain", "wall"],
            "immune": "poison", "resists": ["fire", "psychic"], "vulnerable": "lightning",
            "missile": {"damage": "poison"}}"#,
    );
    assert_eq!(
        creature_notes(&ruleset, &ruleset[ruleset.creature_named("wight").unwrap()]),
        [
            "Fires arrows: attack 3, range 5, as poison damage.",
            "Knows Rain and Wall.",
            "Immune to poison damage.",
            "Resists fire and psychic damage.",
            "Vulnerable to lightning and holy damage."
        ]
    );
}

#[test]
fn help_quotes_the_numbers_that_are_loaded() {
    let mut ruleset = Ruleset::clone(&shipped());
    (ruleset.tuning.terrain.grass_cost, ruleset.tuning.combat.resistance) = (1, 7);
    assert_eq!(terrain_help(&ruleset, Terrain::Grass)[0], "Costs 1 move to enter, and burns.");
    assert_eq!(reason(&ruleset, Reason::Resistant, Damage::Fire), "resists fire: defence ×7");
}

#[test]
fn lists_counts_and_articles_read_as_english() {
    assert_eq!(
        [0, 1, 2, 3].map(|count| listed(["a", "b", "c"].into_iter().take(count))),
        ["", "a", "a and b", "a, b and c"]
    );
    assert_eq!([counted(1, "move"), counted(0, "move")], ["1 move", "0 moves"]);
    assert_eq!(["Orc", "Unicorn", "Wolf", "undead", ""].map(article), ["an", "a", "a", "an", "a"]);
    assert_eq!([capitalised("élan"), capitalised("")], ["Élan", ""]);
}
