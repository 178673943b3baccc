//! A test for each rule, and properties that hold over random play.

pub mod kit;

mod walking;
