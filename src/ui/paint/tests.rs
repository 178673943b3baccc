use super::batches::Batches;
use super::canvas::corners;
use super::{Canvas, Color, LARGEST_BATCH, Rect, Vertex, rect, vec2};
use crate::content::{Drawing, Drawings};
use crate::fuzz::seeded;
use proptest::prelude::*;

/// Each rectangle carries its place in the list as its red.
fn gathered(rectangles: &[(Option<usize>, Rect)]) -> Batches {
    let mut batches = Batches::new(vec2(1280., 720.));
    for (number, &(page, area)) in rectangles.iter().enumerate() {
        batches.add(page, &corners(area).map(|at| Vertex::plain(at, Color::new(number as f32, 0., 0., 1.))));
    }
    batches
}

fn any_rectangle() -> impl Strategy<Value = (Option<usize>, Rect)> {
    let area =
        (-20f32..1280., -20f32..720., 0f32..120., 0f32..120.).prop_map(|(x, y, w, h)| rect(x, y, w, h));
    (proptest::option::of(0..3usize), area)
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn whatever_overlaps_is_drawn_in_the_order_given(given in proptest::collection::vec(any_rectangle(), 500)) {
        let mut drawn: Vec<usize> = Vec::new();
        for batch in gathered(&given).in_order() {
            for number in batch.vertices.iter().step_by(4).map(|vertex| vertex.tint.x as usize) {
                let (page, area) = given[number];
                prop_assert!(page.is_none_or(|page| page == batch.page));
                prop_assert!(drawn.iter().all(|&under| under < number || !given[under].1.overlaps(&area)));
                drawn.push(number);
            }
        }
        drawn.sort();
        prop_assert!(drawn.into_iter().eq(0..given.len()));
    }
}

#[test]
fn figures_that_stand_apart_share_their_draw_calls() {
    let figure = |place: u8| [0, 1, 0].map(|page| (Some(page), rect(f32::from(place) * 80., 100., 48., 48.)));
    let batches = gathered(&(0..15).flat_map(figure).collect::<Vec<_>>());
    assert_eq!(batches.in_order().iter().map(|batch| batch.page).collect::<Vec<_>>(), [0, 1, 0]);
}

#[test]
fn no_batch_outgrows_a_draw_call() {
    let batches = gathered(&[(None, rect(0., 0., 9., 9.)); 1000]);
    let sizes: Vec<usize> = batches.in_order().iter().map(|batch| batch.indices.len()).collect();
    assert!(sizes.iter().all(|&size| size <= LARGEST_BATCH) && sizes.iter().sum::<usize>() == 6000);
}

#[test]
fn only_the_last_lent_sprite_is_kept() {
    let drawing = || Drawing::Png { file: String::new(), bytes: Vec::new() };
    let mut canvas = Canvas::new(Drawings::from([("own".to_owned(), drawing())]));
    for name in ["own", "first", "second", "second"] {
        canvas.lend_sprite(name, drawing);
    }
    assert_eq!(["own", "first", "second"].map(|name| canvas.has_sprite(name)), [true, false, true]);
}

#[test]
fn a_picture_of_any_size_is_drawn() {
    for side in [890., 959., 1024., 3000.] {
        let mut canvas = Canvas::new(Drawings::new());
        canvas.begin(vec2(3840., 2160.), 1.);
        canvas.picture(crate::art::Emblem::Spark, rect(0., 0., side, side));
        assert_eq!(canvas.batches().len(), 1, "{side}");
    }
}
