//! `arena new`.

use super::failure::Failure;
use crate::mods;
use crate::store::Store;
use std::io::Write;
use std::path::Path;

pub fn run(folder: &Path, out: &mut impl Write) -> Result<(), Failure> {
    mods::create(folder)?;
    let (name, shelf) = (folder.display().to_string(), Store::per_user().mods_folder());
    let is_plain = name.chars().all(|letter| letter.is_alphanumeric() || "_-./\\:".contains(letter));
    let word = if is_plain { name.clone() } else { format!("\"{name}\"") };
    writeln!(out, "Created {name}, with a creature, its drawing, a spell and a scenario.")?;
    writeln!(out, "  Check it:  arena check {word}\n  Play it:   arena --mod {word}")?;
    Ok(writeln!(out, "  Keep it:   move it into {}, and switch it on under Mods", shelf.display())?)
}
