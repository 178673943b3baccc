//! Whatever is done in the editor, in any number of windows, the stored mod loads and nothing is lost unasked.

use super::*;
use crate::chance::{Chance, Dice, Stream};
use crate::content::{Changes, Drawing, PieceEntry};
use crate::ui::editor::files::draft::FileDraft;
use crate::ui::editor::spell::draft::SpellDraft;

fn painting(colour: u32) -> Art {
    let mut painting = Painting::blank();
    painting.fill(Square::new(0, 0), Some(Rgb(colour)));
    Art::Painted(painting)
}

fn picture(bench: &Bench, id: &str) -> Drawing {
    bench.content.drawings[bench.open(id).creature().sprite()].clone()
}

#[track_caller]
fn question<T>(outcome: Result<T, NotSaved>) -> String {
    let Err(NotSaved::Ask(words)) = outcome else { panic!("nothing is asked") };
    words
}

/// Where they are among all the maps.
fn own_maps(bench: &Bench) -> Vec<usize> {
    let maps = &bench.content.scenarios;
    (0..maps.len()).filter(|&index| !crate::content::is_shipped(&maps[index].0)).collect()
}

fn remove(bench: &mut Bench, work: &dyn Work) -> Result<(), NotSaved> {
    bench.save_folder.commit(&work.removal(&bench.save_folder)?, None).inspect(|()| bench.reload())
}

#[test]
fn what_a_map_or_a_wizard_still_uses_cannot_be_taken_away_and_the_user_is_named() {
    let mut bench = Bench::with(&[]);
    let mut fox = bench.open("wolf").copy(&bench.content);
    bench.save(&mut fox, |fox| fox.name = "Fox".into());
    let (mut map, call) = (MapDraft::new(&bench.content, 1), bench.content.ruleset.spell_named("call_fox"));
    map.history.change(|map| map.position.pieces[0].spells = Some(call.into_iter().collect()));
    bench.save_map(&mut map);
    fox.history.change(|work| work.creature.callable = false);
    for refusal in [mistake(fox.save(&bench.save_folder)), mistake(remove(&mut bench, &fox))] {
        assert!(refusal.contains("new_map.json") && refusal.contains("call_fox"), "{refusal}");
    }
    let mut knight = bench.open("knight");
    knight.history.change(|work| work.creature.callable = false);
    let refusal = mistake(knight.save(&bench.save_folder));
    assert!(refusal.starts_with("Crusader: ") && refusal.contains("cannot be called"), "{refusal}");

    remove(&mut bench, &map).unwrap();
    remove(&mut bench, &fox).unwrap();
    assert!(bench.content.ruleset == shipped().ruleset && own_maps(&bench).is_empty());
}

#[test]
fn saving_into_a_mod_that_is_off_asks_and_then_stores_just_what_is_on_the_screen() {
    let mut bench = Bench::with(&[]);
    let mut bear = bench.open("bear");
    bear.history.change(|work| work.wear(painting(1)));
    bench.save(&mut bear, |bear| bear.attack = 50);
    (bench.save_folder.loaded, bench.content) = (Vec::new(), shipped().clone());
    let mut bear = bench.open("bear");
    bear.history.change(|work| work.wear(painting(2)));
    let words = question(bear.save(&bench.save_folder));
    assert!(words.contains("switched off") && words.contains("not what you opened"), "{words}");
    bench.save_folder.is_sure = true;
    bench.save(&mut bear, |_| {});
    let ruleset = &shipped().ruleset;
    assert_eq!(bench.open("bear").creature().attack, ruleset[ruleset.creature_named("bear").unwrap()].attack);
    assert_eq!(picture(&bench, "bear").as_file(), painting(2).drawing().as_file());
}

#[test]
fn a_second_window_asks_before_it_replaces_a_map_a_picture_or_a_spell() {
    let mut bench = Bench::with(&[("scenarios/pit.json", PIT)]);
    let smite = bench.content.ruleset.spell_named("smite").unwrap();
    let window = |number: u8| -> [Box<dyn Work>; 3] {
        let (mut map, mut wolf, mut spell) =
            (MapDraft::open(&bench.content, 0), bench.open("wolf"), SpellDraft::open(&bench.content, smite));
        map.history.change(|map| map.description = Some(number.to_string()));
        wolf.history.change(|work| work.wear(painting(number.into())));
        spell.history.change(|work| work.json["frequency"] = number.into());
        [Box::new(map), Box::new(wolf), Box::new(spell)]
    };
    for (mut first, mut second) in window(1).into_iter().zip(window(2)) {
        first.save(&bench.save_folder).unwrap();
        bench.reload();
        assert!(question(second.save(&bench.save_folder)).contains("not what you opened"));
        second.follow(&bench.content);
        assert!(question(second.save(&bench.save_folder)).contains("not what you opened"));
    }
}

#[test]
fn undo_brings_back_a_painting_that_has_been_saved_over() {
    let mut bench = Bench::with(&[]);
    let mut wolf = bench.open("wolf");
    for art in [painting(7), Art::Painted(Painting::blank())] {
        wolf.history.seal();
        wolf.history.change(|work| work.wear(art));
        bench.save(&mut wolf, |_| {});
    }
    wolf.history.step(-1);
    bench.save(&mut wolf, |_| {});
    assert_eq!(picture(&bench, "wolf").as_file(), painting(7).drawing().as_file());
}

#[test]
fn a_spell_is_made_changed_in_its_shape_and_put_back_as_shipped() {
    let mut bench = Bench::with(&[]);
    let mut grove = SpellDraft::open(&bench.content, bench.content.ruleset.spell_named("grove").unwrap());
    let mut copy = grove.copy();
    for area in [
        json!({"shape": "circle", "radius": 1}),
        json!({"shape": "line"}),
        json!({"shape": "circle", "radius": 2}),
    ] {
        for (id, draft) in [("grove", &mut grove), ("new_grove", &mut copy)] {
            draft.history.change(|work| work.json["target"]["area"] = area.clone());
            draft.save(&bench.save_folder).unwrap();
            bench.reload();
            let ruleset = &bench.content.ruleset;
            assert_eq!(ruleset.write(&ruleset[ruleset.spell_named(id).unwrap()].target.area), area);
        }
    }
    assert_eq!(bench.content.drawings["new_grove"].as_file(), shipped().drawings["grove"].as_file());
    assert!(grove.is_shipped() && !copy.is_shipped());
    [grove, copy].iter().for_each(|draft| remove(&mut bench, draft).unwrap());
    assert!(bench.content.ruleset == shipped().ruleset);
}

#[test]
fn two_maps_cannot_share_a_name_and_a_copy_gets_its_own() {
    let mut bench = Bench::with(&[("scenarios/pit.json", PIT)]);
    let mut copy = MapDraft::open(&bench.content, own_maps(&bench)[0]).copy(&bench.content);
    assert_eq!(copy.name(), "Pit 2");
    for (name, hindrance) in [(" pit", "Another map has this name."), ("", "It needs a name.")] {
        let mut named = copy.clone();
        named.history.change(|map| map.name = name.into());
        assert_eq!(mistake(named.save(&bench.save_folder)), hindrance);
    }
    bench.save_map(&mut copy);
    assert_eq!(own_maps(&bench).len(), 2);
}

#[test]
fn text_may_mend_a_broken_mod_a_mistake_at_a_time_but_not_break_a_sound_one() {
    let bench = Bench::with(&[("wolf.json", "{}")]);
    let path = bench.save_folder.loaded[0].join("wolf.json");
    let typed = |text: &str| {
        let mut draft = FileDraft::open(&bench.save_folder.store, &path);
        draft.history.change(|lines| *lines = vec![text.to_owned()]);
        draft.save(&bench.save_folder)
    };
    assert!(mistake(typed(r#"{"attack": 100}"#)).contains("0 to 99"));
    fs::write(&path, r#"{"attack": 100, "moves": -1}"#).unwrap();
    typed(r#"{"attack": 9, "moves": -1}"#).unwrap();
    typed(r#"{"attack": 9}"#).unwrap();
    assert!(bench.save_folder.stored().is_ok());
}

/// One of two windows on the same folder, each of which reloads only when it pleases.
struct Window {
    content: Content,
    is_on: bool,
    creature: CreatureDraft,
    spell: SpellDraft,
    map: MapDraft,
}

impl Window {
    fn act(&mut self, folder: &mut SaveFolder, dice: &mut Dice) -> bool {
        let own = folder.own_mod();
        folder.loaded = Vec::from_iter((self.is_on && own.exists()).then(|| own.clone()));
        let ruleset = self.content.ruleset.clone();
        let is_wanted = |id: &str| ["new", "wolf", "knight", "smite"].iter().any(|part| id.contains(part));
        let kinds: Vec<_> =
            ruleset.creatures().filter(|(_, it)| is_wanted(&it.id)).map(|(id, _)| id).collect();
        let spells: Vec<_> = ruleset.spells().filter(|(_, it)| is_wanted(&it.id)).map(|(id, _)| id).collect();
        let (kind, spell, number) =
            (kinds[dice.pick(kinds.len())], spells[dice.pick(spells.len())], dice.pick(9));
        let is_current = |draft: &std::sync::Arc<_>| std::sync::Arc::ptr_eq(draft, &ruleset);
        let works: [&mut dyn Work; 3] = [&mut self.creature, &mut self.spell, &mut self.map];
        let work = works.into_iter().nth([0, 0, 1, 2][dice.pick(4)]).unwrap();
        work.steps().seal();
        match dice.pick(22) {
            0..=5 if work.save(folder).is_ok() => self.is_on = true,
            6 if work.removal(folder).is_ok_and(|changes: Changes| {
                !changes.0.is_empty() && folder.commit(&changes, None).is_ok()
            }) => {}
            0..=6 => return false,
            7 | 8 => return (work.steps().step([-1, -1, 1][number % 3]), false).1,
            9 => self.is_on = !self.is_on,
            edit => {
                match edit {
                    10 => self.creature = CreatureDraft::open(&self.content, kind),
                    11 => self.creature = self.creature.copy(&self.content),
                    12 | 13 => self.creature.history.change(|work| work.wear(painting(number as u32))),
                    14 => self.creature.history.change(|work| work.use_sprite(ruleset[kind].sprite())),
                    15 => self.creature.history.change(|work| work.creature.callable ^= true),
                    16 if is_current(&self.creature.ruleset) => {
                        self.creature.history.change(|work| work.creature.spells = vec![spell])
                    }
                    17 if ruleset[spell].calls().is_none() => {
                        self.spell = SpellDraft::open(&self.content, spell).copy()
                    }
                    18 => self.spell.history.change(|work| {
                        work.json["effects"] =
                            json!([{"do": "summon", "creature": ruleset[kind].id, "count": 2}])
                    }),
                    19 if is_current(&self.map.ruleset) => self.map.history.change(|map| {
                        map.position.pieces.truncate(2);
                        let at = map.position.pieces[0].at;
                        map.position.pieces.push(PieceEntry {
                            spells: Some(vec![spell]),
                            ..PieceEntry::new(kind, 0, [at[0] + 1, at[1]])
                        });
                    }),
                    20 if !self.content.scenarios.is_empty() => {
                        self.map = MapDraft::open(&self.content, number % self.content.scenarios.len())
                    }
                    _ => {}
                }
                return false;
            }
        }
        let in_play = Vec::from_iter((self.is_on && own.exists()).then_some(own));
        self.content =
            crate::mods::load(&in_play).unwrap_or_else(|problems| panic!("the mod is broken:\n{problems}"));
        self.creature.follow(&self.content);
        self.spell.follow(&self.content);
        self.map.follow(&self.content);
        true
    }
}

#[test]
fn after_any_edits_undos_switches_and_second_windows_the_stored_mod_loads() {
    let mut changes = 0;
    for seed in 0..4 {
        let (mut bench, mut dice) = (Bench::with(&[]), Dice::new(seed, Stream::Bot));
        bench.save_folder.is_sure = true;
        let mut windows = [0, 1].map(|_| Window {
            content: bench.content.clone(),
            is_on: true,
            creature: bench.open("wolf"),
            spell: SpellDraft::new(&bench.content),
            map: MapDraft::new(&bench.content, 1),
        });
        for _ in 0..120 {
            if windows[dice.pick(2)].act(&mut bench.save_folder, &mut dice) {
                bench.save_folder.stored().unwrap_or_else(|problems| panic!("seed {seed}:\n{problems}"));
                changes += 1;
            }
        }
    }
    assert!(changes > 100, "{changes}");
}
