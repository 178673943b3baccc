//! The grammar of the command line.

use super::catalogue::Listing;
use super::engine::Engine;
use super::mine::Mine;
use super::roll::Roll;
use super::serve::Serve;
use super::simulate::{Simulate, Train, Tune};
use super::window::Window;
use crate::content::nearest;
use crate::together::Link;
use clap::error::ErrorKind;
use clap::{Arg, ArgAction, Command, CommandFactory, FromArgMatches, Parser, Subcommand, value_parser};
use std::ffi::OsString;
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  arena                          Open the game
  arena Ada Bo Cy                Set up a match for these three
  arena --scenario siege.json    Play a scenario
  arena --load evening.json      Go on with a saved match
  arena new my_mod               Start a mod
  arena --mod my_mod             Play with a mod
  arena check my_mod             Find a mod's mistakes
  arena pack my_mod              Make it one file for a friend
  arena show red_dragon          See a creature as JSON
  arena serve                    Run a server for matches played together
  arena engine --seed 7          Play over standard input and output

Exit status: 0 done, 1 bad content or file, 2 bad usage, 101 an internal error.";

/// Wizard Arena: two to four wizards duel with spells, monsters and bluffs.
#[derive(Parser)]
#[command(name = "arena", version, after_help = EXAMPLES)]
#[command(override_usage = "arena [OPTIONS] [NAME]...\n       arena <COMMAND> [OPTIONS]")]
pub struct Arguments {
    #[command(subcommand)]
    pub command: Option<TerminalCommand>,
    #[command(flatten)]
    pub window: Window,
    #[arg(skip)]
    pub mods: Vec<PathBuf>,
}

#[derive(Subcommand)]
pub enum TerminalCommand {
    /// Validate the shipped content, and any mods, scenarios and saves
    Check {
        /// Mods are laid on in order, and scenarios may use them
        #[arg(value_name = "PATH")]
        paths: Vec<PathBuf>,
    },
    /// Print the ids of the creatures, spells, statuses, items, described terrain, places, maps, campaigns, missions,
    /// rivals or puzzles, one a line
    List { kind: Listing },
    /// Print anything that `list` names as resolved JSON, or the rules of a style of combat
    Show {
        id: String,
        /// Look only among these, since kinds may share an id [default: the first kind that has it]
        #[arg(long, value_name = "KIND")]
        from: Option<Listing>,
    },
    /// Create a folder that holds a small working mod
    New { name: PathBuf },
    /// Check a mod's folder, and write it as FOLDER.zip to hand to a friend
    Pack { folder: PathBuf },
    /// Print a formula's least, mean and greatest value
    Roll(Roll),
    /// Print the Gauntlet's scoreboards
    Scores,
    /// Play computer against computer, and report who wins
    Simulate(Simulate),
    /// Tune a computer level's weights by playing matches, and print them as JSON
    Tune(Tune),
    /// Train a network for the grandmaster by playing matches
    Train(Train),
    /// Find puzzles in matches between computers, and print each as a line of JSON
    Mine(Mine),
    /// Play a match over standard input and output, one line of JSON at a time
    Engine(Engine),
    /// Run a server, for friends with phones or in another town
    Serve(Serve),
    /// Open the game in a match on a server
    Join {
        /// The link that the host has sent
        #[arg(value_name = "URL", value_parser = Link::parse)]
        link: Link,
    },
    /// Watch a saved match
    Replay {
        file: PathBuf,
        /// Run it again with no window, and name the first turn that differs
        #[arg(long)]
        verify: bool,
    },
}

impl Arguments {
    pub fn read(words: impl IntoIterator<Item = OsString>) -> Result<Arguments, clap::Error> {
        let words: Vec<OsString> = words
            .into_iter()
            .map(|word| if word == "-nocentre" { "--nocentre".into() } else { word })
            .collect();
        if let Some(message) = mistyped_command(&words) {
            return Err(grammar().error(ErrorKind::InvalidSubcommand, message));
        }
        let matches = grammar().try_get_matches_from(words)?;
        let arguments = Arguments::from_arg_matches(&matches)?;
        if let (Some(command), true) = (matches.subcommand_name(), arguments.window.names_a_match()) {
            let message = format!("the options of '{command}' go after it: arena {command} [OPTIONS]");
            return Err(grammar().error(ErrorKind::ArgumentConflict, message));
        }
        let levels = std::iter::once(&matches).chain(matches.subcommand().map(|(_, inner)| inner));
        let mods = levels.flat_map(|level| level.get_many::<PathBuf>("mod")).flatten().cloned().collect();
        Ok(Arguments { mods, ..arguments })
    }
}

/// Every command gets a `--mod` of its own: a global one given after the command would drop those before it.
fn grammar() -> Command {
    let mods = Arg::new("mod")
        .long("mod")
        .value_name("PATH")
        .value_parser(value_parser!(PathBuf))
        .action(ArgAction::Append)
        .help("Lay a mod, a folder, a zip or one JSON file, over the shipped content; repeatable");
    Arguments::command().arg(mods.clone()).mut_subcommands(|command| command.arg(mods.clone()))
}

/// Advice, if the first seat's name looks more like a try at a command. After `--`, every word is a name.
fn mistyped_command(words: &[OsString]) -> Option<String> {
    let before_dashes = words.iter().take_while(|word| *word != "--");
    let matches = grammar().ignore_errors(true).try_get_matches_from(before_dashes).ok()?;
    let names: Vec<&String> = matches.get_many("names")?.collect();
    let (word, grammar) = (names.first()?, grammar());
    let lower = word.to_lowercase();
    let is_lower_case = word.bytes().all(|letter| letter.is_ascii_lowercase());
    let commands = || grammar.get_subcommands().map(Command::get_name).chain(["help"]);
    let advice = match nearest(&lower, commands()) {
        // "Lisa" is a name, though it is as near to "list" as "lisr" is.
        Some(command) if is_lower_case || command == lower => format!("did you mean '{command}'?"),
        _ if is_lower_case && names.len() == 1 => {
            format!("the commands are {}.", crate::text::listed(commands()))
        }
        _ => return None,
    };
    Some(format!("unknown command '{word}'; {advice}\n\nIf it is a player's name, write: arena -- {word}"))
}
