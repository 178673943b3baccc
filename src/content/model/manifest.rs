//! What a mod's `mod.json` says.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a mod says of itself.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default)]
pub struct Manifest {
    #[schemars(length(max = Manifest::LONGEST_NAME))]
    pub name: String,
    #[schemars(length(max = Manifest::LONGEST_NAME))]
    pub author: String,
    #[schemars(length(max = Manifest::LONGEST_NAME))]
    pub version: String,
    #[schemars(length(max = Manifest::LONGEST_DESCRIPTION))]
    pub description: String,
}

impl Manifest {
    /// At the top of the mod.
    pub const FILE: &str = "mod.json";
    pub const LONGEST_NAME: usize = 100;
    pub const LONGEST_DESCRIPTION: usize = 2000;
}
