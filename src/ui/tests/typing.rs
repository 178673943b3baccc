//! Text fields, by keys and by the pointer.

use super::*;

fn naming() -> User {
    let mut user = User::at_title();
    user.click("new_match").click_text("Aldric");
    user
}

fn typed(user: &User) -> &str {
    user.app.ui.typed().unwrap()
}

#[test]
fn arrows_move_the_caret_and_tab_moves_on() {
    let mut user = naming();
    user.press(Key::End)
        .press(Key::Left)
        .press(Key::Left)
        .keys("-")
        .press(Key::Home)
        .press(Key::Left)
        .keys("!Q");
    assert_eq!(typed(&user), "!QAldr-ic");
    assert_eq!(user.keys("\t").app.ui.typed(), None);
    user.frame(&[Input::Key { key: Key::Tab, shift: true }]);
    assert_eq!(typed(user.keys("Bo")), "Bo", "one that is come to by keyboard is typed over");
}

#[test]
fn a_click_places_the_caret_a_drag_selects_and_a_double_click_takes_a_word() {
    let mut user = naming();
    let word = user.press(Key::Control('a')).keys("Old Tom").find_text("Old Tom");
    let (start, end) = (vec2(word.x + 1., word.center().y), vec2(word.right() - 4., word.center().y));
    user.frame(&user.clicks(start, Button::Left));
    assert_eq!(typed(user.keys("C")), "COld Tom");
    let middle = start.midpoint(end) + Vec2::X * 10.;
    user.frame(&[Input::Pointer(start), Input::Press(Button::Left), Input::Pointer(middle), Input::Release]);
    assert_eq!(user.press(Key::Control('c')).app.ui.take_copied().unwrap().trim(), "COld");
    let double_click = user.clicks(end, Button::Left).repeat(2);
    user.wait(20).hasty_frame(&double_click);
    user.frame(&"Zoë".chars().map(Input::Pasted).collect::<Vec<_>>());
    assert_eq!(typed(&user), "COld Zoë");
}

#[test]
fn a_long_text_wraps_and_up_goes_a_line_back() {
    let mut user = User::at_title();
    let name = user.click("editor").keys("wolf\n").find("name");
    user.frame(&user.clicks(name.center() + Vec2::Y * 80., Button::Left));
    user.press(Key::Control('a')).keys(&"WWWW ".repeat(20)).press(Key::Up).keys("|");
    assert!((10..80).contains(&typed(&user).find('|').unwrap()), "{}", typed(&user));
}

#[test]
fn a_letter_that_the_fonts_lack_is_pointed_out() {
    assert!(!naming().keys("Ж").words().contains("No letter"));
    naming().keys("漢").sees("No letter for U+6F22");
}

#[test]
fn a_search_is_replaced_whole_as_an_on_screen_keyboard_does_it() {
    let mut user = User::at_title();
    user.click("editor");
    for text in ["w", "wo", "wolf"] {
        user.press(Key::Control('a')).press(Key::Backspace).keys(text);
    }
    user.sees("Searching for “wolf”");
}
