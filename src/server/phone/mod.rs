//! What a phone is sent. Its page holds no rule, so all that it shows is worked out and put into words here.
//! `page/connection.js` has the shapes.

mod orders;
mod page;

pub use orders::orders;
pub use page::page;
