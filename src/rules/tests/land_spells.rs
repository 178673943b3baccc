//! The shipped spells that work on the ground.

use super::kit::{drawn, drawn_with, modded, shipped, side};
use crate::content::{Effect, Terrain};
use crate::rules::{Feature, Obstacle, Refusal};

const PUTTING: [(&str, char); 6] = [
    ("grove", '&'),
    ("mirkwood", 'M'),
    ("wall", '#'),
    ("meadow", ','),
    ("wildfire", '^'),
    ("conjure_orb", '@'),
];

#[test]
fn grove_mirkwood_wall_meadow_wildfire_and_conjure_orb_put_their_terrain_on_free_ground() {
    for (spell, sign) in PUTTING {
        for ground in ["", "grass"] {
            let mut game = drawn("0 x 1", &format!("0: +{spell}; x: {ground}"));
            game.play(&format!("0 casts {spell} at x"));
            game.shows(&format!("0 {sign} 1"));
        }
    }
}

#[test]
fn terrain_is_not_put_where_something_is() {
    for (spell, _) in PUTTING {
        let game = drawn(
            "1 # M
             T 0 ^
             S O .",
            &format!("0: +{spell}; T: tree; S: shade=grunt; O: orb"),
        );
        use Obstacle::{Fire, Mirkwood, Orb, Piece, Shade, Tree, Wall};
        assert_eq!(
            ['1', '#', 'M', 'T', '^', 'S', 'O'].map(|to| game.refusal(&format!("0 casts {spell} at {to}"))),
            [Piece, Wall, Mirkwood, Tree, Fire, Shade, Orb].map(Refusal::Blocked)
        );
    }
}

#[test]
fn a_groves_trees_and_a_conjured_orb_are_the_casters() {
    let side = side(1);
    for (spell, feature) in
        [("grove", Feature::Tree { side }), ("conjure_orb", Feature::Orb { side, wear: Default::default() })]
    {
        let mut game = drawn("0 x 1", &format!("1: +{spell}"));
        game.play(&format!("end turn; 1 casts {spell} at x"));
        assert_eq!(game.board().tiles()[game.at('x')].feature, Some(feature));
    }
}

#[test]
fn a_row_faces_the_caster_and_skips_what_is_taken() {
    let ruleset = modded(r#"{"id": "wall", "target": {"area": {"shape": "across", "radius": 1}}}"#);
    let map = ". . 1 .
               0 . x .
               . . . .
               . . y .
               . . . .";
    let mut game = drawn_with(ruleset, map, "0: +wall +wall");
    game.play("0 casts wall at y; end turn; end turn; 0 casts wall at x");
    game.shows(
        ". . 1 .
         0 . # .
         . . # #
         . . # .
         . # . .",
    );
}

#[test]
fn a_circle_is_round() {
    let ruleset =
        modded(r#"{"id": "meadow", "target": {"range": 5, "area": {"shape": "circle", "radius": 2}}}"#);
    let mut game = drawn_with(
        ruleset,
        ". . . . . . .
         . . . . . . .
         0 . . x . . 1
         . . . . . . .
         . . . . . . .",
        "0: +meadow",
    );
    game.play("0 casts meadow at x");
    game.shows(
        ". . , , , . .
         . , , , , , .
         0 , , , , , 1
         . , , , , , .
         . . , , , . .",
    );
}

#[test]
fn earthquake_destroys_the_orbs_in_its_area_whoever_owns_them_and_harms_no_piece() {
    let mut game = drawn("0 O 1 . . . . . o", "0: +earthquake; O: orb; 1: orb; o: orb");
    game.play("0 casts earthquake at O");
    game.shows("0 . 1 . . . . . @");
    assert_eq!(game.board().tiles()[game.at('1')].feature, None);
}

#[test]
fn earthquake_may_topple_walls_and_trees() {
    for (topples, after) in [(true, "0 . . . 1"), (false, "0 # . & 1")] {
        let mut game = drawn("0 # x t 1", "0: +earthquake; t: tree");
        game.luck.scenery = topples;
        game.play("0 casts earthquake at x");
        game.shows(after);
    }
}

#[test]
fn only_earthquake_destroys_an_orb() {
    let ruleset = shipped();
    let breaks_orbs =
        |effect: &_| matches!(effect, Effect::Terrain { clear, .. } if clear.contains(&Terrain::Orb));
    let spells = ruleset.spells().map(|(_, spell)| spell);
    let breakers = spells.filter(|spell| spell.effects.iter().any(breaks_orbs));
    assert_eq!(breakers.map(|spell| &spell.id).collect::<Vec<_>>(), ["earthquake"]);
}

#[test]
fn banish_shade_makes_the_shades_in_an_area_vanish() {
    let mut game = drawn(
        "0 S x s . . . . . z 1",
        "0: +banish_shade; S: shade=grunt; s: shade=grunt tree; z: shade=grunt",
    );
    game.play("0 casts banish_shade at x");
    game.shows("0 . . & . . . . . + 1");
}

#[test]
fn rain_puts_out_the_fire_in_an_area_even_under_a_piece() {
    let mut game = drawn("0 ^ x b , . . . . . ^ 1", "0: +rain; b: grunt fire");
    game.play("0 casts rain at x");
    game.shows("0 . . b , . . . . . ^ 1");
    assert!(!game.board().tiles()[game.at('b')].ground.is_fire());
}
