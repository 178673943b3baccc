//! Playing a campaign.
//!
//! A [`Journey`] is all that lasts from one mission to the next. With a mission it gives an [`Outfit`], and that an
//! ordinary scenario, which is played as an ordinary match. A [`ProgressStore`] keeps the journeys.

mod journey;
mod outfit;
mod progress_store;
mod stars;
mod typical;

#[cfg(test)]
pub mod tests;

pub use journey::{Due, Journey, Standing};
pub use outfit::{Outfit, allows};
pub use progress_store::ProgressStore;
pub use stars::{is_decided, most_stars, starred, stars_won};
