//! Creatures that move, and that keep still for those who ask.

use super::{User, duel};
use crate::sound::Sound;
use crate::ui::paint::Batch;
use serde_json::json;

/// Ada's dragon is beside Bo's wizard, and her wizard can see through Bo's wolf.
fn skirmish(reduced_motion: bool) -> User {
    let mut user = User::playing(&duel(json!({"sides": [{}, {}, {}], "pieces": [
        {"creature": "wizard", "side": 0, "at": [0, 2]},
        {"creature": "red_dragon", "side": 0, "at": [4, 0], "attack": 99},
        {"creature": "wizard", "side": 1, "at": [5, 0], "defence": 0},
        {"creature": "wolf", "side": 1, "at": [2, 2], "illusion": true},
        {"creature": "wizard", "side": 2, "at": [8, 4]},
    ]})));
    user.app.shared.settings.reduced_motion = reduced_motion;
    film(&mut user, 40);
    user
}

fn film(user: &mut User, frames: usize) -> Vec<(Vec<Batch>, Vec<Sound>)> {
    (0..frames).map(|_| user.frame(&[])).collect()
}

#[test]
fn creatures_idle_unless_motion_is_reduced() {
    let stirs = |reduced_motion| {
        let texels = |(batches, _): (Vec<Batch>, _)| -> Vec<_> {
            batches.iter().flat_map(|batch| &batch.vertices).map(|vertex| vertex.texel).collect()
        };
        let pictures: Vec<_> = film(&mut skirmish(reduced_motion), 12).into_iter().map(texels).collect();
        pictures.iter().any(|picture| *picture != pictures[0])
    };
    assert_eq!([false, true].map(stirs), [true, false]);
}

#[test]
fn an_unmasking_and_a_wizards_death_build_before_they_break() {
    let frames_between = |user: &mut User, sounds: [Sound; 2]| {
        let film = film(user, 70);
        let [opens, breaks] =
            sounds.map(|sound| film.iter().position(|(_, heard)| heard.contains(&sound)).unwrap());
        breaks - opens
    };
    let mut user = skirmish(false);
    user.keys("s\n").click_square(2, 2);
    assert!(frames_between(&mut user, [Sound::Ray, Sound::Pop]) >= 9);
    user.click_square(4, 0).click_square(5, 0);
    assert!(frames_between(&mut user, [Sound::Dying, Sound::WizardDeath]) >= 16);
}
