use super::*;

#[test]
fn the_shipped_content_loads() {
    let ruleset = Content::load(&[]).unwrap().ruleset;
    assert_eq!(ruleset.creatures().count(), 38);
    assert_eq!(ruleset.spells().count(), 37 + 29);
}
