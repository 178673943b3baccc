//! Playing with gamepads, from what a device reports to what is on the screen.

use super::layout::inspect;
use super::*;
use crate::host::PadButton::{self, *};
use crate::host::{PadReport, PadState};
use crate::ui::events::Pads;
use std::ops::{Deref, DerefMut};

/// People with two pads between them.
struct Couch {
    user: User,
    pads: Pads,
    /// The pad that is being pressed.
    device: u32,
    now: f64,
}

impl Deref for Couch {
    type Target = User;

    fn deref(&self) -> &User {
        &self.user
    }
}

impl DerefMut for Couch {
    fn deref_mut(&mut self) -> &mut User {
        &mut self.user
    }
}

impl Couch {
    fn new(user: User) -> Couch {
        let mut couch = Couch { user: user.impatient(), pads: Pads::default(), device: 0, now: 0. };
        couch.app.ui.is_dry = true;
        couch.holds(&[]);
        couch
    }

    /// Ada's wizard holds `spells`, and `others` stand on the board too.
    fn in_duel(spells: &[&str], others: &[Value], changes: Value) -> Couch {
        let mut scenario = duel(changes);
        scenario["pieces"][0]["spells"] = json!(spells);
        scenario["pieces"].as_array_mut().unwrap().extend_from_slice(others);
        Couch::new(User::playing(&scenario))
    }

    fn report(&mut self, state: Option<PadState>) -> Vec<Input> {
        self.now += 0.05;
        [self.pads.hear(PadReport { device: self.device, state }, self.now), self.pads.wait(self.now)]
            .concat()
    }

    fn holding(&mut self, buttons: &[PadButton]) -> Vec<Input> {
        self.report(Some(PadState { buttons: buttons.iter().copied().collect(), ..PadState::default() }))
    }

    fn holds(&mut self, buttons: &[PadButton]) -> &mut Couch {
        let inputs = self.holding(buttons);
        self.frame(&inputs);
        self
    }

    fn tapping(&mut self, button: PadButton) -> Vec<Input> {
        [self.holding(&[button]), self.holding(&[])].concat()
    }

    fn taps(&mut self, buttons: &[PadButton]) -> &mut Couch {
        for &button in buttons {
            let inputs = self.tapping(button);
            self.frame(&inputs);
        }
        self
    }

    /// Plugs it in, if it is not.
    fn takes_pad(&mut self, device: u32) -> &mut Couch {
        self.device = device;
        self.holds(&[])
    }

    fn lists(&self, id: &str) -> Option<Rect> {
        self.app.ui.widgets().iter().rfind(|(known, _)| known == id).map(|&(_, area)| area)
    }

    /// Takes the ring to a widget.
    #[track_caller]
    fn goes_to(&mut self, is_wanted: impl Fn(&Couch, Rect) -> bool) -> &mut Couch {
        for _ in 0..80 {
            if self.lists("focus").is_some_and(|ring| is_wanted(self, ring)) {
                return self;
            }
            self.taps(&[RB]);
        }
        panic!("the ring does not get there, in: {}", self.words())
    }

    #[track_caller]
    fn chooses(&mut self, id: &str) -> &mut Couch {
        self.goes_to(|couch, ring| couch.lists(id) == Some(ring)).taps(&[A])
    }

    /// Takes the pointer to `to` with the right stick.
    fn points(&mut self, to: Vec2) -> &mut Couch {
        for _ in 0..60 {
            let miss = to - self.app.ui.pointer();
            let lean = miss.normalize_or_zero() * (0.25 + 0.75 * (miss.length() / 40.).sqrt()).min(1.);
            let is_there = miss.length() < 1.;
            let sticks = [[0.; 2], if is_there { [0.; 2] } else { lean.into() }];
            let inputs = self.report(Some(PadState { sticks, ..PadState::default() }));
            self.frame(&inputs);
            if is_there {
                return self;
            }
        }
        panic!("the pointer is at {}, not {to}", self.app.ui.pointer())
    }

    #[track_caller]
    fn reads(&mut self, words: &str) -> &mut Couch {
        self.waits_for(words);
        self
    }

    fn lets_notices_fade(&mut self) {
        (0..50).for_each(|_| _ = self.app.frame(USUAL_SIZE, 1., 0.15, &[]));
    }

    /// Ada's pieces in the autosave: where each is, and whether it is an illusion. Then the side whose turn it is.
    fn saved(self) -> (Vec<(i16, i16, bool)>, String) {
        let user = self.user.come_back();
        let saves = &user.app.shared.saves;
        let state = saves.load(&saves.latest_unfinished().unwrap().path).unwrap();
        let view = state.active_view();
        let pieces = view.board.pieces_of(view.side).map(|it| (it.at.x, it.at.y, view.is_illusion(it)));
        (pieces.collect(), state.seat(view.side).name.clone())
    }
}

fn ada(pieces: &[(i16, i16, bool)]) -> (Vec<(i16, i16, bool)>, String) {
    (pieces.to_vec(), "Ada".to_owned())
}

#[test]
fn a_match_is_played_to_its_end_and_watched_again_by_one_pad() {
    let archer = json!({"creature": "archer", "side": 0, "at": [3, 2]});
    let mut couch = Couch::in_duel(&["call_wolf"], &[archer], json!({}));
    couch
        .reads("Open the spell book (X)")
        .taps(&[X])
        .reads("Real: A.  Illusion: X.")
        .taps(&[X, A])
        .reads("Wolf");
    // The archer is next. It takes a step back and thinks better of it.
    couch.taps(&[Left, A, View, Right, Right, A, RT]).chooses("pad_hint").reads("fire at the marked");
    for _ in 0..30 {
        couch.taps(&[RT]).chooses("pad_fire").reads("%").taps(&[A]);
        if couch.words().contains("Rematch") {
            break;
        }
        couch.taps(&[Y]).reads("End the turn?").taps(&[A, Y, A]);
        while couch.taps(&[RT]).lists("pad_fire").is_none() {
            couch.taps(&[B, LB]);
        }
        couch.taps(&[B]);
    }
    couch.reads("Ada wins").chooses("watch_replay").reads("Pause").taps(&[A]).reads("Play");
    couch.taps(&[RT]).taps(&[Y]).reads("Rematch");
}

#[test]
fn the_cursor_previews_and_only_a_orders() {
    let others = [
        json!({"creature": "knight", "side": 0, "at": [3, 2]}),
        json!({"creature": "orc", "side": 1, "at": [5, 2]}),
    ];
    let mut couch = Couch::in_duel(&[], &others, json!({}));
    couch
        .taps(&[Right, Right, Right, A, Right, Right])
        .reads("Chance to kill")
        .taps(&[B, Up, A, LB, Down, A]);
    assert_eq!(couch.saved(), ada(&[(0, 3, false), (3, 1, false)]));
}

#[test]
fn a_real_and_an_illusory_call_look_and_sound_the_same() {
    let films = [[A, A], [X, A], [A, X]].map(|[choose, place]| {
        let mut couch = Couch::in_duel(&["call_wolf"], &[], json!({}));
        couch.app.ui.is_dry = false;
        let film = [X, choose, place, Right].map(|button| {
            let inputs = couch.tapping(button);
            couch.frame(&inputs)
        });
        (film, couch.saved().0[1].2)
    });
    assert!(films[0].0.iter().all(|(seen, _)| !seen.is_empty()));
    assert!(films.iter().all(|(film, _)| *film == films[0].0));
    assert_eq!(films.map(|(_, is_illusion)| is_illusion), [false, true, true]);
}

#[test]
fn a_peek_lasts_while_the_trigger_is_held_and_its_pad_is_there() {
    let wolf = json!({"creature": "wolf", "side": 0, "at": [1, 2], "illusion": true});
    let mut couch = Couch::in_duel(&[], &[wolf], json!({}));
    let shows = |couch: &mut Couch| couch.words().contains("Illusion");
    assert!(shows(couch.holds(&[LT]).holds(&[LT, Right]).holds(&[LT])));
    assert!(!shows(couch.holds(&[])));
    assert!(shows(couch.holds(&[LT])));
    let unplugging = couch.report(None);
    couch.frame(&unplugging);
    assert!(!shows(couch.reads("Pad 1 is unplugged.").reads("Esc")));
}

#[test]
fn no_slip_ends_a_turn_or_casts_a_spell() {
    let after = |spell: &str, first: &[PadButton], doubled: PadButton| {
        let mut couch = Couch::in_duel(&[spell], &[], json!({}));
        couch.taps(first);
        (0..10).for_each(|_| drop(couch.hasty_frame(&[])));
        for _ in 0..2 {
            let inputs = couch.tapping(doubled);
            couch.hasty_frame(&inputs);
        }
        couch
    };
    // With nothing left to do, a keyboard would not be asked.
    after("meditate", &[RT, Down, A], Y).sees("End the turn?");
    after("meditate", &[X], A).reads("Press A to cast it").taps(&[A]).reads("casts Meditate");
    after("call_wolf", &[X], X).sees("A places it");
    let mut aiming = after("call_wolf", &[X, A], Y);
    aiming.sees("End the turn?");
    assert_eq!(aiming.saved(), ada(&[(0, 2, false)]));
}

#[test]
fn with_a_pad_each_a_pad_plays_only_its_own_seat_and_nobody_is_locked_out() {
    let mut couch = Couch::in_duel(&[], &[], json!({}));
    couch.takes_pad(1).reads("Ada: any pad").takes_pad(0).taps(&[Y, A]).reads("Bo: any pad");
    couch.takes_pad(1).taps(&[B]).reads("Bo: Pad 2");
    couch.takes_pad(0).taps(&[Left, A, Y]).reads("gives this seat to Pad 1");
    assert!(!couch.words().contains("End the turn?"));
    couch.takes_pad(1).taps(&[Y, A]).reads("Ada: Pad 1");
    // Ada's pad has gone flat, so she borrows Bo's.
    couch.taps(&[View]).reads("Ada: Pad 1").taps(&[View]).reads("Ada: Pad 2").taps(&[Right, A]);
    let unplugging = couch.report(None);
    couch.frame(&unplugging);
    couch.takes_pad(0).taps(&[Up, A]);
    assert_eq!(couch.saved(), ada(&[(1, 1, false)]));
}

#[test]
fn the_menu_of_actions_has_a_duels_orders_and_the_log_and_fits() {
    let mut couch = Couch::in_duel(&["call_wolf"], &[], json!({"combat": "duel"}));
    couch.lets_notices_fade();
    inspect(couch.taps(&[A]));
    couch
        .chooses("pad_aim:_best")
        .taps(&[RT])
        .reads("Aim: high")
        .chooses("pad_read_the_log")
        .reads("Earlier");
    couch.taps(&[Up, B, RT]).chooses("pad_guard_low").reads("Ada guards the lower body.");
}

#[test]
fn every_screen_of_the_title_is_entered_and_left() {
    let mut couch = Couch::new(User::at_title());
    for (id, words) in [
        ("new_match", "Add a wizard"),
        ("play_together", "Join"),
        ("the_gauntlet", "BEST RUNS"),
        ("learn_to_play", "Walk and strike"),
        ("saves_and_replays", "Nothing yet"),
        ("mods", "Import"),
        ("codex", "Bear"),
        ("settings", "Keys"),
    ] {
        couch.chooses(id).reads(words).taps(&[B]);
        assert!(couch.lists("the_gauntlet").is_some(), "B does not leave {id}: {}", couch.words());
    }
    couch.lets_notices_fade();
    inspect(couch.chooses("help").chooses("gamepad").reads("Hold to peek"));
}

#[test]
fn a_pad_binds_no_key() {
    let mut couch = Couch::new(User::at_title());
    couch.chooses("settings").chooses("keys");
    couch.goes_to(|couch, ring| {
        couch.app.ui.written.iter().any(|(at, text)| text == "M" && ring.overlaps(at))
    });
    couch.taps(&[A]).reads("Press a key").taps(&[A]);
    assert_eq!(couch.app.shared.settings.keys, Default::default());
    assert!(!couch.words().contains("Press a key"));
}

#[test]
fn a_name_is_typed_on_the_screen() {
    let mut couch = Couch::new(User::at_title());
    couch.chooses("new_match").goes_to(|couch, _| couch.app.ui.typed().is_some()).reads("Type");
    // A, d and a slip, and then the first letter of the page of accents.
    couch.taps(&[A, A, Right, Right, A, A, X, RT, RT, Left, Left, Up, Up, A]);
    couch.lets_notices_fade();
    assert_eq!(inspect(&mut couch).app.ui.typed(), Some("Adà"));
    couch.taps(&[B, Y]).reads("YOUR TURN").reads("Adà");
}

#[test]
fn a_lesson_speaks_of_the_pad_and_is_played_by_it() {
    let mut couch = Couch::new(User::at_title());
    couch.chooses("learn_to_play").taps(&[A]).reads("1 OF 5").taps(&[A]).reads("Press A on your knight");
    couch.taps(&[RB, Right, Right, Right, A]).reads("end the turn (Y)").taps(&[Y, A]).reads("4 OF 5");
    couch.reads("YOUR TURN").taps(&[RT]).chooses("pad_start_again").reads("1 OF 5");
}

#[test]
fn a_wave_of_the_gauntlet_is_begun_and_given_up_for_a_spell() {
    let mut couch = Couch::new(User::at_title());
    couch.chooses("the_gauntlet").chooses("start").taps(&[Y]).reads("YOUR TURN");
    couch.taps(&[Start]).chooses("give_up").taps(&[Y]).reads("Wave 1 given up");
    while !couch.words().contains("Wave 2") {
        assert!(couch.taps(&[A]).now < 20., "{}", couch.words());
    }
}

#[test]
fn the_editor_is_worked_by_the_right_stick_and_undone_by_view() {
    let mut couch = Couch::new(User::at_title());
    couch.chooses("editor").reads("Choose a creature").taps(&[Right, A]).reads("As shipped");
    let more = couch.app.ui.widgets().iter().find(|(id, _)| id == "more").unwrap().1.center();
    assert!(couch.points(more).lists("focus").is_none());
    assert!(couch.taps(&[A]).app.has_unsaved_work());
    assert!(!couch.taps(&[View]).app.has_unsaved_work());
    assert!(couch.taps(&[Down]).lists("focus").is_some());
    couch.taps(&[B]).reads("The Gauntlet");
}
