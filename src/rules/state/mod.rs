//! What a game is made of: the board, its pieces and tiles, and each side's secrets.

pub mod board;
pub mod game;
pub mod piece;
pub mod player_state;
pub mod secrets;
pub mod side;
pub mod space;
pub mod square;
pub mod tile;
pub mod tiling;
