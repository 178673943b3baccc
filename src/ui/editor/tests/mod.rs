//! The editor without its drawing: drafts, undo, the files that it writes, and weighing.

mod keeping;

use super::creature::balance_test::{BalanceTest, Verdict, WinCount, rivals};
use super::creature::draft::CreatureDraft;
use super::creature::picture::{Art, Painting};
use super::history::{History, Steps};
use super::map::draft::MapDraft;
use super::map::strokes::{self, Paint};
use super::save_folder::{NotSaved, SaveFolder, free_id};
use super::work::{Work, shipped};
use crate::art::{Look, Rgb};
use crate::content::{Content, Creature, CreatureId, MapCell, Material, Options, Player, SideEntry, Trait};
use crate::rules::{Flaw, Square};
use crate::session::MatchState;
use crate::store::{Disk, Store};
use serde_json::json;
use std::fs;
use tempfile::TempDir;

/// A user's folder whose mod `theirs` holds some files.
struct Bench {
    home: TempDir,
    save_folder: SaveFolder,
    content: Content,
}

impl Bench {
    fn with(files: &[(&str, &str)]) -> Bench {
        let home = TempDir::new().unwrap();
        let folder = home.path().join("mods");
        let loaded = files.iter().take(1).map(|_| folder.join("theirs")).collect();
        let save_folder =
            SaveFolder { store: Store::new(home.path(), Disk), folder, loaded, given: 0, is_sure: false };
        for (name, text) in files {
            crate::mods::tests::write(&save_folder.folder.join("theirs"), name, text);
        }
        Bench { content: Content::load(&save_folder.loaded).unwrap(), home, save_folder }
    }

    fn open(&self, id: &str) -> CreatureDraft {
        CreatureDraft::open(&self.content, self.content.ruleset.creature_named(id).unwrap())
    }

    fn reload(&mut self) {
        let own = self.save_folder.own_mod();
        if own.exists() && !self.save_folder.loaded.contains(&own) {
            self.save_folder.loaded.push(own);
        }
        self.content = crate::mods::load(&self.save_folder.loaded).unwrap();
    }

    /// Changes the creature and saves it. Returns its file, which must load as just what was on the card.
    fn save(&mut self, draft: &mut CreatureDraft, edit: impl FnOnce(&mut Creature)) -> String {
        draft.history.change(|work| edit(&mut work.creature));
        let path = draft.save(&self.save_folder).unwrap();
        self.reload();
        let text = fs::read_to_string(path).unwrap();
        assert!(draft.is_loaded_in(&self.content.ruleset), "{text}");
        draft.follow(&self.content);
        assert!(!draft.is_unsaved());
        text
    }

    fn save_map(&mut self, map_draft: &mut MapDraft) -> String {
        let (path, painted) = (map_draft.save(&self.save_folder).unwrap(), map_draft.history.now().clone());
        self.reload();
        let text = fs::read_to_string(path).unwrap();
        assert!(self.content.scenarios.iter().any(|(_, loaded)| *loaded == painted), "{text}");
        map_draft.follow(&self.content);
        text
    }
}

#[track_caller]
fn mistake<T>(outcome: Result<T, NotSaved>) -> String {
    let Err(NotSaved::Wrong(problems)) = outcome else { panic!("it is not refused") };
    problems.to_string()
}

#[test]
fn changes_are_one_step_until_they_are_sealed() {
    let mut history = History::new(0);
    [1, 2].into_iter().for_each(|number| history.change(|now| *now = number));
    history.seal();
    history.change(|now| *now = 3);
    let mut walk = |way| {
        history.step(way);
        *history.now()
    };
    assert_eq!([-1, -1, -1, 1].map(&mut walk), [2, 0, 0, 2]);
    history.change(|now| *now = 4);
    assert!(!history.can_step(1));
    history.step(-1);
    assert_eq!(*history.now(), 2);
}

#[test]
fn a_shipped_creature_gets_a_patch_of_only_what_differs() {
    let mut bench = Bench::with(&[]);
    let (mut elf, shipped) = (bench.open("elf"), bench.open("elf").creature().clone());
    let text = bench.save(&mut elf, |elf| (elf.attack, elf.missile.as_mut().unwrap().range) = (40, 2));
    assert_eq!(text, "{\n  \"attack\": 40,\n  \"missile\": {\"range\": 2}\n}\n");
    let text = bench.save(&mut elf, |elf| (elf.attack, elf.missile) = (shipped.attack, None));
    assert_eq!(text, "{\n  \"missile\": null\n}\n");
    let text = bench.save(&mut elf, |elf| *elf = shipped);
    assert_eq!(serde_json::from_str::<serde_json::Value>(&text).unwrap(), json!({}));
}

#[test]
fn a_copy_is_a_new_creature_that_wears_the_old_drawing() {
    let mut bench = Bench::with(&[]);
    let mut copy = bench.open("wolf").copy(&bench.content);
    let text = bench.save(&mut copy, |copy| {
        copy.name = "Wolf".into();
        copy.recolour.set(Material::Stone, Material::Ice);
    });
    assert!(text.contains("  \"sprite\": \"wolf\",\n  \"recolour\": {\"stone\": \"ice\"}"), "{text}");
    assert!(!text.contains("[]") && !text.contains("\"id\""), "{text}");
    assert!(bench.content.ruleset.spell_named("call_wolf_2").is_some());
    assert!(bench.open("wolf").creature().recolour.is_empty());

    // Undoing a saved step changes the same creature back.
    copy.history.step(-1);
    assert!(!bench.save(&mut copy, |_| {}).contains("recolour"));
    assert_eq!(copy.creature().id, "wolf_2");
}

#[test]
fn what_is_not_edited_stays_as_it_was_written() {
    let pack = "// My pack\r\n[\r\n  {\"name\": \"Pup\", \"extends\": \"wolf\"}, /* small */\r\n  {\r\n    \"$schema\": \"x\",\r\n    \
        \"id\": \"cur\", \"Name\": \"Cur\",\r\n    \"Defense\": \"3\", // thick fur\r\n    \"attack\": 3.0, \"moves\": 2, \"difficulty\": 2,\r\n    \
        \"traits\": [\"undead\", /* why not */ \"flying\"],\r\n  },\r\n]\r\n";
    let mut bench = Bench::with(&[("Pack.JSON", pack)]);
    let text = bench.save(&mut bench.open("cur"), |cur| cur.defence = 7);
    assert_eq!(text, pack.replace("\"3\"", "7"));
    let text = bench.save(&mut bench.open("cur"), |cur| cur.traits |= Trait::Fireproof);
    assert!(text.contains("// thick fur") && text.contains("/* small */"), "{text}");
    // It was known by its name, and must not become another creature.
    bench.save(&mut bench.open("pup"), |pup| pup.name = "Whelp".into());
    assert!(!bench.save_folder.own_mod().exists());
}

#[test]
fn a_guessed_difficulty_is_pinned_once_the_guess_would_differ() {
    let mut bench = Bench::with(&[("rat.json", r#"{"name": "Rat", "attack": 1, "defence": 1, "moves": 2}"#)]);
    assert!(!bench.save(&mut bench.open("rat"), |rat| rat.attack = 2).contains("difficulty"));
    assert!(bench.save(&mut bench.open("rat"), |rat| rat.attack = 30).contains("\"difficulty\": 1"));
}

#[test]
fn a_mod_outside_the_users_folder_is_patched_and_not_touched() {
    let mut bench = Bench::with(&[]);
    let (outside, text) = (bench.home.path().join("rat.json"), r#"{"name": "Rat", "extends": "wolf"}"#);
    fs::write(&outside, text).unwrap();
    bench.save_folder.loaded.push(outside.clone());
    bench.reload();
    assert!(bench.save(&mut bench.open("rat"), |rat| rat.moves = 9).contains("\"moves\": 9"));
    assert_eq!(fs::read_to_string(outside).unwrap(), text);
}

#[test]
fn a_draft_keeps_its_changes_and_takes_the_files_when_that_is_reloaded() {
    let mut bench = Bench::with(&[("wolf.json", r#"{"moves": 7}"#)]);
    let (mut wolf, smite) = (bench.open("wolf"), bench.content.ruleset.spell_named("smite").unwrap());
    wolf.history.change(|work| work.creature.spells.push(smite));
    let more = r#"[{"id": "wolf", "moves": 8}, {"id": "ant", "extends": "wolf"}]"#;
    fs::write(bench.save_folder.loaded[0].join("wolf.json"), more).unwrap();
    bench.reload();
    wolf.follow(&bench.content);
    assert_eq!((wolf.creature().moves, wolf.ruleset[wolf.creature().spells[0]].id.as_str()), (8, "smite"));
    assert!(wolf.is_unsaved());
}

#[test]
fn what_would_not_load_is_not_written() {
    let bench = Bench::with(&[]);
    let mut wolf = bench.open("wolf");
    wolf.history.change(|work| work.creature.name.clear());
    assert_eq!(mistake(wolf.save(&bench.save_folder)), "\"name\" is empty");
    assert!(wolf.is_unsaved() && !bench.save_folder.folder.exists());
}

#[test]
fn a_painting_is_saved_exactly_and_over_no_other_drawing() {
    let mut bench = Bench::with(&[]);
    let (mut wolf, shipped, mut painting) =
        (bench.open("wolf"), bench.content.drawings["wolf"].clone(), Painting::blank());
    (0..32).for_each(|y| painting.set(Square::new(9, y), Some(Rgb(0x102030))));
    for colour in [0xff0000, 0x00ff00] {
        painting.fill(Square::new(0, 0), Some(Rgb(colour)));
        wolf.history.change(|work| work.wear(Art::Painted(painting.clone())));
        assert_eq!(bench.save(&mut wolf, |_| {}), "{\n  \"sprite\": \"wolf_2\"\n}\n");
        assert_eq!(Painting::of(bench.content.drawings["wolf_2"].clone(), Look::PLAIN), painting);
    }
    assert_eq!([8, 10].map(|x| painting.get(Square::new(x, 31))), [Some(Rgb(0x00ff00)), None]);
    assert_eq!(bench.content.drawings["wolf"], shipped);
    wolf.history.change(|work| work.use_sprite("bear"));
    bench.save(&mut wolf, |_| {});
    assert!(bench.save_folder.own_mod().join("sprites/spare").read_dir().unwrap().count() == 1);
    assert_eq!(Painting::of(bench.content.drawings["wolf_2"].clone(), Look::PLAIN), painting);
}

#[test]
fn an_unknown_sprite_or_material_is_a_mistake() {
    let wrong = r#"{"id": "wolf", "sprite": "baer", "recolour": {"ston": "ice", "red": "glod"}}"#;
    let message = Content::patched(wrong, "{}").err().unwrap().to_string();
    for meant in ["bear", "stone", "gold"] {
        assert!(message.contains(&format!("did you mean \"{meant}\"")), "{message}");
    }
}

#[test]
fn any_name_makes_a_safe_id() {
    let ids = ["../Évil  Eye!", "CON", "??", "Wolf"].map(|name| free_id(name, |id| id == "wolf"));
    assert_eq!(ids, ["évil_eye", "con_2", "unnamed", "wolf_2"]);
}

#[test]
fn no_mark_over_any_others_spoils_a_map() {
    let ruleset = Bench::with(&[]).content.ruleset;
    let (fresh, wolf) = (MapDraft::new(shipped(), 1), ruleset.creature_named("wolf").unwrap());
    let mut paints =
        vec![Paint::Tree, Paint::Orb, Paint::Wizard, Paint::Piece(wolf), Paint::Shade(wolf), Paint::Rubber];
    paints.extend(".#,^M+_!%*".chars().map(crate::content::MapCell::of).map(Paint::Ground));
    paints.extend(ruleset.terrain().map(|(kind, _)| Paint::Terrain(kind)).take(1));
    paints.extend(ruleset.items().map(|(item, _)| Paint::Item(item)).take(1));
    let count = paints.len();
    for number in 0..count.pow(3) {
        let (mut map_draft, strokes) =
            (fresh.clone(), [0, 1, 2].map(|place| paints[number / count.pow(place) % count]));
        for (side, stroke) in (0..).zip(strokes) {
            map_draft
                .history
                .change(|map| strokes::paint(&mut map.position, &ruleset, stroke, side % 2, [0, 0]));
        }
        assert_eq!(map_draft.flaw(), None, "{strokes:?}");
    }
}

#[test]
fn a_new_map_is_saved_only_while_it_can_be_played() {
    let mut bench = Bench::with(&[]);
    let (mut map_draft, ruleset) = (MapDraft::new(&bench.content, 1), bench.content.ruleset.clone());
    map_draft.history.change(|map| strokes::resize(&mut map.position, [5, 12]));
    assert_eq!(map_draft.flaw(), Some(Flaw::WizardCount { side: 1, found: 0 }));
    assert!(map_draft.save(&bench.save_folder).is_err());
    map_draft.history.change(|map| strokes::paint(&mut map.position, &ruleset, Paint::Wizard, 1, [4, 11]));
    let text = bench.save_map(&mut map_draft);
    assert!(text.contains("\n    {\"creature\": \"wizard\", \"side\": 1, \"at\": [4, 11]}\n"), "{text}");
    map_draft.history.change(|map| map.name = "Renamed".into());
    assert_eq!(bench.save_map(&mut map_draft), text.replace("New map", "Renamed"));
}

const PIT: &str = r#"{
  "name": "Pit", "seed": 7,
  "map": [
    "....", // north
    "...."
  ],
  "sides": [{"name": "Ada", "alignment": 2}, {}, {}],
  "pieces": [
    {"creature": "wolf", "side": 0, "at": [1, 0]},
    {"creature": "wizard", "side": 0, "at": [0, 0], "spells": "smite"}, // the hero
    {"creature": "wizard", "side": 1, "at": [3, 0]},
    {"creature": "wizard", "side": 2, "at": [3, 1]}
  ]
}"#;

#[test]
fn painting_a_map_keeps_the_rest_of_its_file() {
    let mut bench = Bench::with(&[("scenarios/pit.json", PIT)]);
    let index = bench.content.scenarios.iter().position(|(_, map)| map.name == "Pit").unwrap();
    let (mut map_draft, ruleset) = (MapDraft::open(&bench.content, index), bench.content.ruleset.clone());
    map_draft
        .history
        .change(|map| strokes::paint(&mut map.position, &ruleset, Paint::Ground(MapCell::Wall), 0, [1, 0]));
    let wolf = "    {\"creature\": \"wolf\", \"side\": 0, \"at\": [1, 0]},\n";
    assert_eq!(bench.save_map(&mut map_draft), PIT.replacen("....", ".#..", 1).replace(wolf, ""));
    map_draft.history.change(|map| {
        strokes::resize(&mut map.position, [5, 3]);
        strokes::paint(&mut map.position, &ruleset, Paint::Wizard, 0, [0, 2]);
        strokes::paint(
            &mut map.position,
            &ruleset,
            Paint::Piece(ruleset.creature_named("bat").unwrap()),
            0,
            [1, 2],
        );
        strokes::paint(&mut map.position, &ruleset, Paint::Tree, 0, [1, 2]);
    });
    let text = bench.save_map(&mut map_draft);
    assert!(text.contains("// north") && text.contains("\"spells\": \"smite\"}, // the hero"), "{text}");
}

#[test]
fn a_map_that_extends_another_is_saved_as_what_differs() {
    let deep = r#"{"extends": "pit", "name": "Deep"}"#;
    let mut bench = Bench::with(&[("scenarios/pit.json", PIT), ("scenarios/deep.json", deep)]);
    let index = bench.content.scenarios.iter().position(|(_, map)| map.name == "Deep").unwrap();
    let (mut map_draft, ruleset) = (MapDraft::open(&bench.content, index), bench.content.ruleset.clone());
    map_draft
        .history
        .change(|map| strokes::paint(&mut map.position, &ruleset, Paint::Ground(MapCell::Door), 0, [2, 1]));
    let text = bench.save_map(&mut map_draft);
    assert!(text.contains("extends") && text.contains("..+.") && !text.contains("pieces"), "{text}");
}

#[test]
fn seats_take_a_maps_first_sides_and_a_wizard_with_no_spells_is_dealt_some() {
    let content = Bench::with(&[("scenarios/pit.json", PIT)]).content;
    let (_, pit) = content.scenarios.iter().find(|(_, map)| map.name == "Pit").unwrap();
    let seats = vec![SideEntry { seat: Player::Adept, ..SideEntry::default() }; 2];
    let start = Options::default().start_on_map(&content.ruleset, pit, &seats, 5);
    let hands: Vec<usize> =
        start.position.pieces.iter().map(|piece| piece.spells.iter().flatten().count()).collect();
    assert!(matches!(hands[..], [0, 1, dealt] if dealt >= 10), "{hands:?}");
    assert_eq!((start.position.sides[0].seat, start.position.sides[0].alignment), (Player::Adept, 2));
    assert_eq!(MatchState::begin(&content, start).unwrap().seats().len(), 2);
}

#[test]
fn weighing_tells_a_titan_from_a_weakling() {
    let content = Bench::with(&[]).content;
    let verdict = |power| {
        let mut draft = CreatureDraft::open(&content, content.ruleset.creature_named("bear").unwrap());
        draft.history.change(|work| (work.creature.attack, work.creature.defence) = (power, power));
        let (tried, bear) = draft.tried_in(&content).unwrap();
        let difficulty = |&id: &CreatureId| tried.ruleset[id].difficulty();
        assert!(
            rivals(&tried.ruleset, bear)
                .iter()
                .all(|rival| *rival != bear && difficulty(rival) == difficulty(&bear))
        );
        let mut weighing = BalanceTest::new(tried.ruleset, bear, 60);
        while !weighing.is_done() {
            weighing.advance();
        }
        weighing.total().verdict()
    };
    assert!(matches!(verdict(30), Verdict::FarStronger | Verdict::Stronger));
    assert!(matches!(verdict(0), Verdict::FarWeaker | Verdict::Weaker));
}

#[test]
fn a_verdict_waits_for_enough_skirmishes() {
    let count = |won, lost| WinCount { won, drawn: 0, lost };
    assert_eq!(count(50, 50).bounds().map(|bound| (bound * 1000.).round()), [404., 596.]);
    let verdicts = [(8, 0), (8, 4), (100, 100), (140, 60), (60, 140), (10, 190)]
        .map(|(won, lost)| count(won, lost).verdict());
    use Verdict::*;
    assert_eq!(verdicts, [Unsure, Unsure, Fair, Stronger, Weaker, FarWeaker]);
}
