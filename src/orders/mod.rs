//! What a person may do next, for the window and for a phone alike. The rules judge every command made here.

mod hand;
mod selected;
mod warnings;

pub use hand::{hand, hindrance, name_in_hand};
pub use selected::{ChosenSpell, Order, Selected};
pub use warnings::warnings;
