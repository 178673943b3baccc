//! Objectives and the script, in words.

use super::line::line;
use super::{Line, Narrator, Span, capitalised, counted};
use crate::content::{Objective, ScriptStep, Task, Verdict};
use crate::rules::{Board, SideId, Who, objectives};

/// A tag as it reads in a sentence.
pub fn tag_name(tag: &str) -> String {
    tag.replace('_', " ")
}

/// What it asks, as a short order.
pub fn objective(objective: &Objective) -> String {
    let Objective { goal, tag, rounds, radius, words, .. } = objective;
    // A tag with a capital is somebody's name.
    let named = tag.as_deref().map(|tag| {
        format!("{}{}", if tag.starts_with(char::is_uppercase) { "" } else { "the " }, tag_name(tag))
    });
    let place = if *radius == 0 { "the marked square" } else { "the marked squares" };
    let length = counted(rounds.unwrap_or(0) as usize, "round");
    let deadline = rounds.map(|round| format!(" by round {round}")).unwrap_or_default();
    words.clone().unwrap_or_else(|| match (goal, named) {
        (Task::Defeat, named) => format!("Defeat {}{deadline}", named.as_deref().unwrap_or("every enemy")),
        (Task::Survive, _) => format!("Survive {length}"),
        (Task::Reach, Some(named)) => format!("Bring {named} to {place}{deadline}"),
        (Task::Reach, None) => format!("Bring your wizard to {place}{deadline}"),
        (Task::Protect, named) => format!("Protect {}", named.unwrap_or_default()),
        (Task::Hold, named) => format!(
            "Hold {place} for {length}{}",
            named.map(|named| format!(" with {named}")).unwrap_or_default()
        ),
    })
}

/// How far an open objective has come, if there is anything to count.
pub fn objective_progress(board: &Board, objective: &Objective) -> Option<String> {
    let left = objectives::wards(board, objective);
    match (objective.goal, objective.rounds) {
        _ if objectives::result(board, objective).is_some() => None,
        (Task::Hold, Some(rounds)) => Some(format!("held {} of {rounds}", objective.held)),
        (_, Some(rounds)) if rounds <= board.round() => Some("last round".to_owned()),
        (_, Some(rounds)) => Some(format!("{} rounds left", rounds + 1 - board.round())),
        (Task::Protect, _) => {
            objective.count.filter(|_| left > 1).map(|count| format!("{left} left, {count} needed"))
        }
        (Task::Defeat, _) => (left > 1).then(|| format!("{left} left")),
        _ => None,
    }
}

/// As much as [`objective_progress`] can come to, for keeping room.
pub fn widest_progress(objective: &Objective) -> Option<String> {
    match (objective.goal, objective.rounds) {
        (Task::Hold, Some(rounds)) => Some(format!("held {rounds} of {rounds}")),
        (_, Some(rounds)) => Some(format!("{rounds} rounds left")),
        (Task::Protect, _) => objective.count.map(|count| format!("00 left, {count} needed")),
        (Task::Defeat, _) => objective.tag.as_ref().map(|_| "00 left".to_owned()),
        _ => None,
    }
}

/// Why a match with objectives has ended as it has.
pub fn outcome(narrator: &Narrator, board: &Board) -> Option<String> {
    let winners = board.winners().filter(|_| !board.story().objectives.is_empty())?;
    let name = |side: SideId| narrator.side(side).text;
    let required = |verdict, has_won| {
        board.story().objectives.iter().filter(move |asked| {
            let side = objectives::side(asked);
            !asked.optional && asked.result == Some(verdict) && winners.contains(side) == has_won
        })
    };
    // Whoever falls fails every goal with it, which is then not the cause.
    let has_fallen = |side| match board.side(side).horde {
        true => board.pieces_of(side).next().is_none(),
        false => board.wizard(side).is_none(),
    };
    let is_timed_out = |asked: &Objective| {
        matches!(asked.goal, Task::Defeat | Task::Reach)
            && asked.rounds.is_some_and(|last| last <= board.round())
    };
    let failed = required(Verdict::Failed, false).find(|asked| !has_fallen(objectives::side(asked)));
    let met: Vec<_> = required(Verdict::Met, true).collect();
    Some(match (failed, met.first()) {
        (Some(asked @ Objective { goal: Task::Reach | Task::Hold, tag: Some(tag), .. }), _)
            if objectives::wards(board, asked) == 0 =>
        {
            format!("{} was lost, and this goal failed: {}.", capitalised(&tag_name(tag)), objective(asked))
        }
        (Some(asked), _) => {
            let how = if is_timed_out(asked) { "ran out of time" } else { "failed a goal" };
            format!("{} {how}: {}.", name(objectives::side(asked)), objective(asked))
        }
        (None, Some(first)) if !board.sides().all(|side| winners.contains(side) || has_fallen(side)) => {
            let goals: Vec<String> = met.iter().map(|asked| objective(asked)).collect();
            format!("{} did what was asked: {}.", name(objectives::side(first)), goals.join("; "))
        }
        _ => format!(
            "{} fell.",
            super::listed(
                board.sides().filter(|&side| !winners.contains(side) && has_fallen(side)).map(name)
            )
        ),
    })
}

pub fn quoted(speaker: Span, words: &str) -> Line {
    line![speaker, format!(": “{words}”")]
}

/// What a step of the script says, if it is speech and its speaker `who` is there to say it. What the other steps do
/// is told by their own events.
pub fn speech(narrator: &Narrator, entry: u8, step: u8, who: Option<Who>) -> Option<Line> {
    let ScriptStep::Say { who: tag, words } = narrator.story.step(entry, step)? else { return None };
    let Some(tag) = tag else { return Some(line![words.as_str()]) };
    let who = who?;
    let speaker = match narrator.ruleset[who.creature].wizard {
        true => narrator.who(who),
        false => Span { text: capitalised(&tag_name(tag)), side: Some(who.side) },
    };
    Some(quoted(speaker, words))
}

pub(super) fn objective_line(
    narrator: &Narrator,
    index: u8,
    held: u32,
    result: Option<Verdict>,
) -> Option<Line> {
    let asked = narrator.story.objectives.get(usize::from(index))?;
    let (side, words): (SideId, _) = (objectives::side(asked), objective(asked));
    Some(match result {
        Some(Verdict::Met) => line![narrator.side(side), format!(" meets a goal: {words}.")],
        Some(Verdict::Failed) => line![narrator.side(side), format!(" fails a goal: {words}.")],
        None if held == 0 => line![narrator.side(side), " loses the hold, and must begin again."],
        None => line![narrator.side(side), format!(" has held for {}.", counted(held as usize, "round"))],
    })
}
