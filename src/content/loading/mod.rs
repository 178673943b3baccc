//! From files and mods to the model, with every mistake reported.

pub mod campaigns;
pub mod edit_in_place;
pub mod extends;
pub mod file_kind;
pub mod files;
pub mod gauntlet_check;
pub mod json;
pub mod layers;
pub mod load;
pub mod maps;
pub mod media;
pub mod pack;
pub mod places;
pub mod playable;
pub mod problem;
pub mod removal;
pub mod resolve;
pub mod rivals;
pub mod saved;
pub mod schema_check;
pub mod schemas;
pub mod spell_check;
pub mod spelling;
pub mod sprites;
pub mod survey;
