//! Random clicks and keys, in windows of any size, never make the game panic.

use super::*;
use crate::chance::{Chance, Dice, Stream};

const LETTERS: &str = "sssftm \t\n\n\nzxcdp+-[]?hjklyubn";

fn whim(dice: &mut Dice, user: &User) -> Vec<Input> {
    let screen = user.app.ui.screen();
    let anywhere = vec2(dice.pick(screen.w as usize) as f32, dice.pick(screen.h as usize) as f32);
    let written = &user.app.ui.written;
    let label = written.get(dice.pick(written.len())).filter(|(_, text)| text != "Quit");
    let keys =
        [Key::Escape, Key::Up, Key::Down, Key::Left, Key::Right, Key::Home, Key::PageDown, Key::Backspace];
    let shift = dice.pick(4) == 0;
    match dice.pick(10) {
        0..=2 => user.clicks(anywhere, if shift { Button::Right } else { Button::Left }).to_vec(),
        3 => user.clicks(label.map_or(anywhere, |(area, _)| area.center()), Button::Left).to_vec(),
        4 => vec![Input::Wheel(if shift { 1 } else { -1 })],
        5 => vec![Input::Key { key: keys[dice.pick(keys.len())], shift }],
        _ => LETTERS
            .chars()
            .nth(dice.pick(LETTERS.len()))
            .map(|letter| Input::Key { key: key_for(letter), shift })
            .into_iter()
            .collect(),
    }
}

fn let_loose(user: &mut User, seed: usize) {
    let bot_dice = std::env::var("ARENA_WHIMS").ok().and_then(|count| count.parse().ok()).unwrap_or(250);
    let mut dice = Dice::new(seed as u64, Stream::Show);
    user.size = [vec2(1280., 720.), vec2(1024., 600.), vec2(300., 900.)][seed];
    for _ in 0..bot_dice {
        let inputs = whim(&mut dice, user);
        let (batches, _) = user.frame(&inputs);
        assert!(
            batches.iter().flat_map(|batch| &batch.vertices).all(|vertex| vertex.at.is_finite()),
            "{}",
            user.words()
        );
    }
}

#[test]
fn random_input_never_panics() {
    for (seed, size) in ["small", "huge", "medium"].into_iter().enumerate() {
        let_loose(User::at_title().click("new_match").click("add_a_wizard").click(size).click("start"), seed);
    }
}

#[test]
fn random_input_in_the_gauntlet_never_panics() {
    let give_up = ["ten_more", "start", "fight", "menu", "give_up", "yes"];
    for (seed, clicks) in
        [&give_up[..], &["ten_more", "ten_more", "start", "fight"], &[]].into_iter().enumerate()
    {
        let user = &mut User::at_title().impatient();
        let_loose(clicks.iter().fold(user.click("the_gauntlet"), |user, id| user.click(id)), seed);
    }
}
