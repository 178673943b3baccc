//! The shape of the source: which module may use which, and what must be left to the content files.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use std::fs;
use std::path::Path;
use walkdir::WalkDir;

/// A module may use only those before it.
const MODULES: [&str; 23] = [
    "host", "chance", "formula", "content", "rules", "text", "orders", "ai", "store", "session", "gauntlet",
    "campaign", "puzzles", "record", "art", "sound", "mods", "together", "server", "ui", "cli", "web",
    "bench",
];

/// Ids that are also a kind of terrain, missile or effect, or a field.
const COMMON_WORDS: [&str; 7] = ["wizard", "wall", "mirkwood", "fireball", "lightning", "gift", "dispel"];

/// A file of the program, as tokens, without its comments and tests.
struct Source {
    path: String,
    module: String,
    /// How many times `super` leads from the file to the crate's root.
    depth: usize,
    tokens: Vec<String>,
}

fn sources() -> Vec<Source> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let files = WalkDir::new(&root).into_iter().filter_entry(|entry| {
        !["tests", "fuzz"].iter().any(|name| entry.path().file_stem().unwrap() == *name)
    });
    let files = files.map(|entry| entry.unwrap().into_path());
    let read = |file: std::path::PathBuf| {
        let path = file.strip_prefix(&root).unwrap().display().to_string().replace('\\', "/");
        Source::new(&path, &fs::read_to_string(file).unwrap())
    };
    files.filter(|file| file.extension().is_some_and(|extension| extension == "rs")).map(read).collect()
}

impl Source {
    fn new(path: &str, text: &str) -> Source {
        let names: Vec<&str> =
            path.trim_end_matches(".rs").split('/').filter(|&name| name != "mod").collect();
        let mut tokens = Vec::new();
        flatten(text.parse().unwrap(), &mut tokens);
        Source { path: path.to_owned(), module: names[0].to_owned(), depth: names.len(), tokens }
    }

    /// The modules that its paths from the crate's root lead into.
    fn uses(&self) -> Vec<&str> {
        let mut used = Vec::new();
        let climb = ["super", ":", ":"].repeat(self.depth);
        for start in 0..self.tokens.len() {
            let rest = &self.tokens[start..];
            let roots = [&["crate", ":", ":"][..], &climb];
            let Some(root) =
                roots.iter().find(|root| rest.get(..root.len()).is_some_and(|head| head == **root))
            else {
                continue;
            };
            let mut nesting = 0;
            for pair in rest[root.len() - 1..].windows(2) {
                match pair[1].as_str() {
                    "{" => nesting += 1,
                    "}" => nesting -= 1,
                    name if nesting == 0 || (nesting == 1 && ["{", ","].contains(&&*pair[0])) => {
                        used.push(name)
                    }
                    _ => {}
                }
                if nesting == 0 {
                    break;
                }
            }
        }
        used
    }

    /// Which of `ids` it names: as a whole string, or anywhere in a string if the id is no English word.
    /// A string of several lines is a page of help, whose examples may name what they like.
    fn names<'a>(&self, ids: &'a [String]) -> Vec<&'a String> {
        let strings: Vec<String> = (self.tokens.iter())
            .filter_map(|token| Some(token.split_once('"')?.1.rsplit_once('"')?.0.to_lowercase()))
            .filter(|text| !text.contains('\n'))
            .collect();
        let is_named = |id: &&String| {
            strings
                .iter()
                .any(|text| text.replace(' ', "_") == **id || (id.contains('_') && text.contains(*id)))
        };
        ids.iter().filter(is_named).collect()
    }
}

fn flatten(stream: TokenStream, tokens: &mut Vec<String>) {
    let mut trees = stream.into_iter();
    while let Some(tree) = trees.next() {
        let TokenTree::Group(group) = tree else {
            tokens.push(tree.to_string());
            continue;
        };
        let inner = group.stream().to_string().replace(' ', "");
        match group.delimiter() {
            Delimiter::Bracket if inner.starts_with("doc=") => {}
            Delimiter::Bracket if inner == "cfg(test)" => {
                trees.find(|tree| tree.to_string().ends_with([';', '}']));
            }
            _ => {
                tokens.push("{".to_owned());
                flatten(group.stream(), tokens);
                tokens.push("}".to_owned());
            }
        }
    }
}

fn shipped_ids() -> Vec<String> {
    let ids = |folder: &str| {
        let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
        files.map(|file| file.unwrap().path().file_stem().unwrap().to_string_lossy().into_owned())
    };
    let calls = ids("assets/monsters").map(|id| format!("call_{id}"));
    ids("assets/monsters")
        .chain(ids("spells"))
        .chain(calls)
        .filter(|id| !COMMON_WORDS.contains(&&**id))
        .collect()
}

#[test]
fn the_reader_finds_uses_and_ids_in_code_but_not_in_comments_or_tests() {
    let source = Source::new(
        "rules/spells/mod.rs",
        r#"use crate::{ui::{a, b}, cli};
           use super::Board;
           /// crate::sound, "call_orc"
           pub(crate) fn f() { super::super::ai::g(crate::text::h("Red Dragon", "cast call_elf", "a bear hug")) }
           #[cfg(test)]
           mod tests { use crate::art; const ID: &str = "wolf"; }
           use crate::session;"#,
    );
    assert_eq!(source.uses(), ["ui", "cli", "ai", "text", "session"]);
    assert_eq!(source.names(&shipped_ids()), ["red_dragon", "call_elf"]);
}

#[test]
fn each_module_uses_only_those_above_it() {
    for source in sources().iter().filter(|source| !["lib", "main"].contains(&&*source.module)) {
        let layer = MODULES.iter().position(|module| *module == source.module);
        let allowed = &MODULES[..=layer.unwrap_or_else(|| panic!("{} has no layer", source.path))];
        for used in source.uses() {
            assert!(allowed.contains(&used), "{} uses {used}", source.path);
        }
    }
}

#[test]
fn only_the_window_knows_macroquad() {
    for source in sources().iter().filter(|source| source.module != "ui") {
        assert!(!source.tokens.iter().any(|token| token == "macroquad"), "{}", source.path);
    }
}

#[test]
fn the_rules_have_no_floats_input_output_clock_or_unordered_maps() {
    let banned = "f32 f64 fraction fs io env net process thread time print println eprint eprintln dbg HashMap HashSet";
    for source in sources().iter().filter(|source| source.module == "rules") {
        for token in &source.tokens {
            let is_float = token.starts_with(|first: char| first.is_ascii_digit()) && token.contains('.');
            assert!(!is_float && !banned.split(' ').any(|word| word == token), "{} has {token}", source.path);
        }
    }
}

#[test]
fn no_code_names_a_shipped_creature_or_spell() {
    let ids = shipped_ids();
    for source in sources() {
        assert_eq!(source.names(&ids), [""; 0], "in {}", source.path);
    }
}
