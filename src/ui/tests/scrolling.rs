//! A dialog that is taller than the screen, scrolled by wheel, finger and keys.

use super::layout::PHONE_ON_SIDE;
use super::*;

fn opening(id: &str) -> User {
    let mut user = User::at_title();
    user.on(PHONE_ON_SIDE).click(id);
    user
}

fn shows(user: &User, id: &str) -> bool {
    user.app.ui.widgets().iter().any(|(known, _)| known == id)
}

#[test]
fn the_wheel_and_a_swipe_scroll_the_body_and_the_footer_stays() {
    let mut user = opening("settings");
    let (done, middle) = (user.find("done"), user.size / 2.);
    assert!(!shows(&user, "200"));
    user.frame(&[&[Input::Pointer(middle)][..], &[Input::Wheel(-1); 9]].concat());
    assert!(shows(&user, "200") && user.find("done") == done);
    let before = user.find("200").y;
    user.frame(&[Input::Swipe, Input::Pointer(middle + Vec2::Y * 30.), Input::Release]);
    assert!((user.find("200").y - before - 30.).abs() < 0.1);
}

#[test]
fn what_is_scrolled_out_of_view_takes_no_click() {
    let mut user = opening("settings");
    let (before, view) = (user.app.shared.settings.clone(), user.app.ui.panes().last().unwrap().view);
    let mut hidden =
        user.app.ui.targets.iter().filter(|(_, scrolls)| *scrolls).map(|(area, _)| area.center());
    let place =
        hidden.find(|at| at.y > view.bottom() && at.y < user.size.y && at.x < user.find("done").x).unwrap();
    user.frame(&user.clicks(place, Button::Left));
    assert!(user.app.shared.settings == before);
}

#[test]
fn the_body_follows_the_focus_to_its_end_and_then_lets_it_go() {
    let mut user = opening("settings");
    // From Done, Tab comes round to the first row.
    user.keys("\t");
    (0..7).for_each(|_| _ = user.press(Key::Down));
    user.sees("Curtain").press(Key::Right).keys("\n");
    assert!(!user.app.shared.settings.curtain);
    user.press(Key::Down).keys("\n");
    assert!(!shows(&user, "done"));
}

#[test]
fn the_focus_stays_on_a_tab_whose_page_has_more_widgets() {
    let mut user = opening("settings");
    user.press(Key::Left).keys("\n").sees("Spell book").frame(&[]);
    assert_eq!(user.find("focus"), user.find("keys"));
}
