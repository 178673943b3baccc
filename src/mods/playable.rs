//! Checks what only the rules and the computer can: that maps and missions start, and that rivals can think.

use crate::ai::Level;
use crate::campaign::Outfit;
use crate::content::{Campaign, Content, Judge, Player, Problem, Problems, Rival, Ruleset, Scenario};
use crate::rules::Game;
use std::sync::Arc;

/// Leaves out those of the game's own that mods have broken.
pub fn check(content: &mut Content, has_mods: bool) -> Result<(), Problems> {
    let (ruleset, mut judge) = (content.ruleset.clone(), Judge::new(has_mods));
    for list in [&mut content.scenarios, &mut content.puzzles] {
        list.retain(|(file, scenario)| judge.take(check_start(&ruleset, file, scenario)).is_some());
    }
    content.campaigns.retain(|campaign| judge.take(check_missions(&ruleset, campaign)).is_some());
    content.rivals.retain(|rival| judge.take(check_weights(rival)).is_some());
    content.warnings.extend(judge.finish()?);
    Ok(())
}

fn check_start(ruleset: &Arc<Ruleset>, file: &str, scenario: &Scenario) -> Result<(), Problem> {
    Game::new(ruleset.clone(), &scenario.position).map(drop).map_err(|flaw| Problem::in_file(file, flaw))
}

fn check_missions(ruleset: &Arc<Ruleset>, campaign: &Campaign) -> Result<(), Problems> {
    let mut problems = Problems::default();
    for mission in campaign.missions() {
        if problems.take(check_start(ruleset, &mission.file, &mission.scenario)).is_none() {
            continue;
        }
        for difficulty in campaign.difficulties.iter().filter(|it| mission.extra_pieces.contains_key(&it.id))
        {
            let start =
                Outfit { difficulty, drift: 0, hand: Vec::new() }.scenario(ruleset, mission, 0.into());
            problems.take(check_start(ruleset, &mission.file, &start).map_err(|problem| Problem {
                message: format!(
                    "with the campaign's \"extra_pieces\" for \"{}\", {}",
                    difficulty.id, problem.message
                ),
                ..problem
            }));
        }
    }
    problems.into_result()
}

fn check_weights(rival: &Rival) -> Result<(), Problems> {
    Level::of_rival(Player::Adept, &rival.weights).map(drop).map_err(|Problems(problems)| {
        let file = format!("the \"weights\" of the rival \"{}\"", rival.id);
        Problems(problems.into_iter().map(|problem| Problem::in_file(&file, problem.message)).collect())
    })
}
