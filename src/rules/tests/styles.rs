//! Wounds and Duel. The expected numbers are worked out by hand from the equations in docs/combat.md.

use super::kit::{DrawnGame, drawn_with, modded};
use crate::chance::{Dice, Odds, Stream};
use crate::content::{Combat, Half};
use crate::rules::board::changes;
use crate::rules::combat::{duel, style};
use crate::rules::{Aim, Cause, Command, Event, Forecast, Refusal, check, forecast};
use std::collections::BTreeMap;

const THINGS: &str = r#"
    {"name": "Five", "attack": 5, "defence": 5, "moves": 4},
    {"name": "Dummy", "extends": "grunt", "health": 100, "armour": 0},
    {"name": "Plated", "extends": "dummy", "armour": 50},
    {"name": "Asbestos", "extends": "dummy", "resists": ["fire"], "vulnerable": ["lightning"], "immune": ["physical"]},
    {"name": "Lancer", "extends": "bowman", "shot": "piercing", "ammunition": 1},
    {"name": "Kicker", "extends": "five", "lower_strength": 245, "lower_dexterity": 60},
    {"name": "Sword", "place": "waist", "attack": 2},
    {"name": "Cap", "place": "head", "defence": 2},
    {"name": "Greaves", "place": "legs", "defence": 30},
    {"name": "Zap", "difficulty": 0, "target": {"kind": "offensive", "range": 9},
     "effects": [{"do": "strike", "attack": 4}]},
    {"name": "Shock", "difficulty": 0, "target": {"kind": "offensive", "range": 9},
     "effects": [{"do": "strike", "attack": 4, "damage": "lightning"}]},
    {"name": "Gust", "difficulty": 2, "target": {"kind": "offensive", "range": 9},
     "effects": [{"do": "strike", "attack": 4}], "save": {"against": 3, "effect": "halves"}},
    {"name": "Salve", "difficulty": 0, "target": {"kind": "defensive", "range": 9},
     "effects": [{"do": "heal", "amount": 2}], "components": [{"kind": "health", "amount": 1}]},
    {"name": "Stun", "difficulty": 0, "target": {"kind": "offensive", "range": 9},
     "effects": [{"do": "status", "status": "paralysis", "duration": 3}]},
"#;

fn wounds(legend: &str) -> DrawnGame {
    drawn_with(modded(THINGS), "0 A b c . 1\n. B d . . .", &format!("combat=wounds; {legend}"))
}

fn duel(legend: &str) -> DrawnGame {
    drawn_with(modded(THINGS), "0 A b . . 1\n. B . c . .", &format!("combat=duel; {legend}"))
}

impl DrawnGame {
    fn wearing(mut self, letter: char, id: &str, level: i8) -> DrawnGame {
        let ruleset = modded(THINGS);
        let item = ruleset.items().find(|(_, item)| item.id == id).unwrap().0;
        let (at, gear) = (self.at(letter), crate::content::Gear { level, ..ruleset.gear(item) });
        changes::put_on(&mut self.game.board, at, gear, None);
        self
    }

    fn forecast(&self, command: Command) -> Forecast {
        forecast::of(self.game.active_view(), command).unwrap()
    }

    fn damage(&self, order: &str) -> (u16, u16) {
        self.forecast(self.command(order)).damage().unwrap()
    }

    fn aiming(&self, with: Half, at: Half) -> (u16, u16) {
        self.forecast(self.command("A attacks b").aimed(Some(Aim { with, at }))).damage().unwrap()
    }

    fn gauges(&self, letter: char) -> Vec<(i16, i16)> {
        style::gauges(self.board(), self.piece(letter)).iter().map(|gauge| (gauge.now, gauge.most)).collect()
    }

    fn give(&mut self, command: Command) {
        self.game.play(command, &mut self.luck).unwrap();
    }

    /// Plays `order` afresh so many times, and counts the hits for each amount and the blows that kill.
    fn tally(&self, order: &str, times: u32) -> (BTreeMap<u16, u32>, u32) {
        let (command, mut dice) = (self.command(order), Dice::new(7, Stream::Play));
        let (mut amounts, mut kills) = (BTreeMap::new(), 0);
        for _ in 0..times {
            for event in self.game.clone().play(command, &mut dice).unwrap() {
                if let Event::Hurt { amount, now, .. } = event {
                    *amounts.entry(amount).or_default() += 1;
                    kills += u32::from(now.dying.is_some());
                }
                kills += u32::from(matches!(event, Event::Died { .. }));
            }
        }
        (amounts, kills)
    }
}

#[test]
fn four_fields_give_a_creature_all_its_numbers_and_its_file_overrides_them() {
    let ruleset = modded(THINGS);
    let numbers = |combat: Combat, id| -> Vec<u16> {
        let kind = &ruleset[ruleset.creature_named(id).unwrap()];
        combat.numbers(&ruleset.tuning, kind).iter().map(|number| number.value).collect()
    };
    assert_eq!(numbers(Combat::Wounds, "five"), [13, 15, 5, 10, 1]);
    assert_eq!(numbers(Combat::Wounds, "plated"), [100, 50, 3, 6, 1]);
    assert_eq!(numbers(Combat::Duel, "five"), [90, 45, 45, 45, 45]);
    assert_eq!(numbers(Combat::Duel, "kicker"), [90, 45, 245, 45, 60]);
    for combat in Combat::ALL {
        let kind = &ruleset[ruleset.creature_named("bowman").unwrap()];
        for field in combat.numbers(&ruleset.tuning, kind).iter().map(|number| number.field) {
            let mut file = ruleset.write(kind);
            file[field] = 41.into();
            let numbers = combat.numbers(&ruleset.tuning, &ruleset.read("the creature", &file).unwrap());
            assert!(numbers.iter().any(|number| (number.field, number.value) == (field, 41)), "{field}");
        }
    }
}

#[test]
fn damage_is_a_range_with_strength_and_upgrades_less_armour() {
    let by_hand = |game: DrawnGame| game.damage("A attacks b");
    assert_eq!(by_hand(wounds("A: five; b: dummy")), (6, 11));
    assert_eq!(by_hand(wounds("A: five; b: dummy").wearing('A', "sword", 0)), (8, 13));
    assert_eq!(by_hand(wounds("A: five; b: dummy").wearing('A', "sword", 3)), (11, 16));
    assert_eq!(by_hand(wounds("A: five; b: plated")), (3, 5));
    assert_eq!(by_hand(wounds("A: five; b: dummy").wearing('b', "greaves", 0)), (2, 4), "60% at most");
    assert_eq!(wounds("A: five; b: dummy").odds("A attacks b"), Odds::new(5, 8));
}

#[test]
fn spells_and_elements_ignore_armour_but_not_wards() {
    assert_eq!(wounds("0: +zap; b: plated").damage("0 casts zap at b"), (4, 8));
    assert_eq!(wounds("A: torch; b: plated").damage("A fires at b"), (3, 6));
    assert_eq!(wounds("A: bowman; b: plated").damage("A fires at b"), (1, 3));
    let game = wounds("0: +shock; A: torch; b: asbestos");
    assert_eq!((game.damage("A fires at b"), game.odds("A fires at b")), ((1, 3), Odds::new(1, 2)));
    assert_eq!(game.damage("0 casts shock at b"), (6, 12));
    assert_eq!(game.odds("A attacks b"), Odds::NEVER);
}

#[test]
fn a_surprise_always_hits_for_half_as_much_again() {
    let game = wounds("0: +stun; A: five; b: dummy").after("0 casts stun at b");
    assert_eq!((game.odds("A attacks b"), game.damage("A attacks b")), (Odds::CERTAIN, (9, 16)));
}

#[test]
fn a_piece_lives_until_its_health_is_gone() {
    assert_eq!(wounds("A: five; b: dummy health=7").after("A attacks b").gauges('b'), [(1, 100)]);
    wounds("A: five; b: dummy health=6").after("A attacks b").shows("0 A + . . 1\n. . . . . .");
}

#[test]
fn missiles_pierce_burst_spare_friends_and_run_out() {
    let healths = |game: &DrawnGame| ['b', 'c', 'd', 'B'].map(|letter| game.piece(letter).body.health);
    let volley = |shooter| {
        wounds(&format!("A: {shooter}; b: dummy; c: dummy; d: dummy; B: dummy")).after("A fires at b")
    };
    assert_eq!(healths(&volley("bowman")), [97, 100, 100, 100]);
    assert_eq!(healths(&volley("torch")), [97, 99, 99, 100]);
    let mut game = volley("lancer");
    assert_eq!(healths(&game), [97, 99, 100, 100]);
    game.end_round();
    assert_eq!((game.gauges('A')[1], game.refusal("A fires at b")), ((0, 1), Refusal::NoAmmunition));
}

#[test]
fn healing_and_prices_are_in_points_of_health() {
    let healed = |game: DrawnGame| {
        let game = game.after("0 casts salve at A");
        [game.gauges('0')[0], game.gauges('A')[0]]
    };
    assert_eq!(healed(wounds("0: +salve; A: five health=3")), [(9, 11), (7, 13)]);
    assert_eq!(healed(wounds("0: +salve; A: five health=12")), [(9, 11), (13, 13)]);
    assert_eq!(healed(duel("0: +salve; A: five health=-30")), [(60, 70), (20, 90)]);
    assert!(!wounds("0: +salve health=2; A: five").allows("0 casts salve at A"), "a price never kills");
}

#[test]
fn a_fresh_piece_of_level_five_strikes_by_the_table() {
    let (amounts, _) = duel("A: five; b: five").tally("A attacks b", 20_000);
    let twentieths = amounts.iter().map(|(&amount, count)| (amount, (count + 500) / 1000));
    assert_eq!(Vec::from_iter(twentieths), [(18, 14), (22, 2), (45, 3), (91, 1)]);
}

#[test]
fn potential_comes_from_energy_or_strength_with_boosts_and_less_the_armour_of_one_half() {
    let [upper, lower] = Half::BOTH;
    assert_eq!(duel("A: five health=20; b: five").aiming(upper, upper), (4, 21));
    assert_eq!(duel("A: kicker; b: five").aiming(upper, upper), (18, 91));
    assert_eq!(duel("A: kicker; b: five").aiming(lower, upper), (40, 200));
    assert_eq!(duel("A: five; b: five").wearing('A', "sword", 1).aiming(upper, upper), (24, 121));
    let game = duel("A: five; b: five").wearing('b', "cap", 0);
    assert_eq!([game.aiming(upper, upper), game.aiming(upper, lower)], [(14, 71), (18, 91)]);
    assert_eq!(game.damage("A attacks b"), (18, 91), "with no aim it finds the bare half");
    assert_eq!(game.wearing('b', "greaves", 0).aiming(upper, lower), (1, 5));
    assert_eq!(duel("0: +zap; b: five").damage("0 casts zap at b"), (22, 111));
}

#[test]
fn a_guard_halves_strikes_at_one_half_until_the_next_turn() {
    let [upper, lower] = Half::BOTH;
    let mut game = duel("A: five; b: five").after("end turn");
    game.give(Command::Guard { from: game.at('b'), half: upper });
    game.play("end turn");
    assert_eq!([game.aiming(upper, upper), game.aiming(upper, lower)], [(9, 45), (18, 91)]);
    game.end_round();
    assert_eq!(game.aiming(upper, upper), (18, 91));
}

#[test]
fn a_victim_that_is_down_also_takes_effective_dexterity_and_at_times_strength() {
    let game = duel("0: +stun; A: kicker; b: five").after("0 casts stun at b");
    assert_eq!(game.aiming(Half::Lower, Half::Upper), (40 + 15, 200 + 15 + 200));
}

#[test]
fn a_piece_that_recovery_has_left_short_has_not_moved() {
    let winded = |recovery: u8| {
        let legend = format!("combat=duel; A: five recovery={recovery}");
        drawn_with(modded(THINGS), "0 A x 1\n. y z .", &format!("{legend}; x: grass; z: grass"))
            .after("end turn; end turn")
    };
    assert_eq!(winded(9).after("A walks to x").piece('A').moves_left, 0);
    let stepped = winded(2).after("A walks to y");
    assert_eq!(stepped.refusal("A walks to z"), Refusal::TooFar);
}

#[test]
fn a_strike_costs_its_victim_dexterity_and_its_striker_moves() {
    let mut game = duel("A: kicker; b: five").after("A attacks b");
    assert_eq!(game.gauges('b'), [(50, 90), (43, 45), (45, 45)]);
    // 40 is 25 from its effective dexterity, which comes to 7 with the lowest roll, and so to 1 move.
    let moves = [(); 2].map(|()| game.end_round().last().map(|_| game.piece('A').moves_left));
    assert_eq!(moves, [Some(3), Some(4)]);
    assert_eq!(duel("A: five recovery=9").after("end turn; end turn").piece('A').moves_left, 1);

    let mut game = duel("A: kicker; b: five");
    let at = game.at('b');
    changes::change_piece(&mut game.game.board, at, |piece| piece.body.dexterity = [1, 45]);
    game.after("A attacks b").shows("0 A + . . 1\n. . . . . .");
}

#[test]
fn the_dying_die_as_their_turn_ends_unless_a_friend_helps() {
    assert_eq!(duel("A: five; b: five health=18").after("A attacks b").piece('b').body.dying, None);
    let mut game = duel("A: five; b: five health=17; c: five").after("A attacks b; end turn");
    assert!(!game.allows("b attacks A"));
    let bled = |event: &Event| matches!(event, Event::Died { cause: Cause::Bled, .. });
    assert!(game.clone().play("end turn").iter().any(bled));
    game.give(duel::helps(game.board(), game.piece('c'))[0]);
    assert!(!game.play("end turn").iter().any(bled));
    assert_eq!(game.gauges('b')[0], (10, 90));
    assert_eq!(duel("A: five; 0: health=-1").after("end turn").winners(), Some(vec![1]));
}

#[test]
fn one_that_falls_in_its_own_turn_has_the_next_to_be_saved_in() {
    let mut game = duel("A: five health=0; B: fire").after("end turn; end turn");
    assert_eq!(duel::helps(game.board(), game.piece('0')).len(), 1);
    game.play("end turn");
    assert_eq!(game.board().pieces().len(), 2);
}

#[test]
fn a_style_with_no_halves_refuses_aims_and_guards() {
    let game = wounds("A: five; b: five");
    let guard = Command::Guard { from: game.at('A'), half: Half::Lower };
    for command in [guard, game.command("A attacks b").aimed(Some(Aim::default()))] {
        assert_eq!(check::command(game.view(0), command), Err(Refusal::NoHalves));
    }
}

/// The forecast must be the odds worked out by hand, and 100,000 rolls must come within four standard deviations.
fn bears_out(game: DrawnGame, order: &str, hits: Odds, damage: (u16, u16), kills: Odds) {
    const ROLLS: u32 = 100_000;
    let forecast = game.forecast(game.command(order));
    assert_eq!((forecast.odds(), forecast.damage(), forecast.kills()), (hits, Some(damage), Some(kills)));
    let (amounts, killed) = game.tally(order, ROLLS);
    assert_eq!(amounts.keys().min().zip(amounts.keys().max()), Some((&damage.0, &damage.1)));
    for (count, odds) in [(amounts.values().sum(), hits.fraction()), (killed, kills.fraction())] {
        let (found, spread) = (f64::from(count) / f64::from(ROLLS), odds * (1. - odds) / f64::from(ROLLS));
        assert!((found - odds).abs() <= 4. * spread.sqrt(), "{found} for {odds}");
    }
}

#[test]
fn the_forecast_of_a_wound_is_borne_out() {
    // 10 and 11 kill: two rolls in six of nine hits in ten, and every critical one.
    let kills = Odds::new(5, 8).and(Odds::new(4, 10));
    bears_out(wounds("A: five; b: dummy health=10"), "A attacks b", Odds::new(5, 8), (6, 11), kills);
}

#[test]
fn the_forecast_of_a_spell_with_a_save_in_a_duel_is_borne_out() {
    // It strikes for 111, 55, 27 or 22, and half of the time for half. So 4 in 20 kill, or 1 in 20.
    let kills = Odds::new(4, 5).and(Odds::new(5, 40));
    bears_out(duel("0: +gust; b: grunt health=40"), "0 casts gust at b", Odds::new(4, 5), (11, 111), kills);
}
