//! Wizard Arena.
