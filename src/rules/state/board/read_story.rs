//! A position's objectives and script, checked against the board that they are for.

use crate::content::{Objective, Occasion, Position, ScriptEntry, ScriptStep, Task, Terrain, unknown};
use crate::rules::actions::objectives;
use crate::rules::{Board, Flaw, Game, Square};
use std::sync::Arc;

pub(super) fn add(Game { board, secrets }: &mut Game, position: &Position) -> Result<(), Flaw> {
    if position.story.is_empty() {
        return Ok(());
    }
    let mut story = position.story.clone();
    let checker = Checker { board, position };
    for (index, objective) in story.objectives.iter().enumerate() {
        checker.objective(objective).map_err(|cause| Flaw::UnfitObjective(index, cause))?;
    }
    for (index, entry) in story.script.iter().enumerate() {
        checker.entry(entry).map_err(|cause| Flaw::UnfitScript(index, cause))?;
    }
    for (place, step) in story.steps_mut() {
        if let ScriptStep::Place { side, illusion, .. } = step {
            secrets[usize::from(*side)].planned_illusions.extend(std::mem::take(illusion).then_some(place));
        }
    }
    board.story = Some(Arc::new(story.clone()));
    // "All of them" is fixed now, since later there may be fewer to count.
    for objective in story.objectives.iter_mut().filter(|objective| objective.goal == Task::Protect) {
        objective.count = objective.count.or(Some(objectives::wards(board, objective).clamp(1, 4096) as u16));
    }
    board.story = Some(Arc::new(story));
    Ok(())
}

struct Checker<'a> {
    board: &'a Board,
    position: &'a Position,
}

fn needs<T>(field: Option<T>, name: &str) -> Result<T, String> {
    field.ok_or_else(|| format!("needs \"{name}\""))
}

impl Checker<'_> {
    fn objective(&self, objective: &Objective) -> Result<(), String> {
        let Objective { side, goal, tag, at, rounds, count, .. } = objective;
        self.side(*side)?;
        tag.iter().try_for_each(|tag| self.tag(tag))?;
        let (is_placed, is_timed) =
            (matches!(goal, Task::Reach | Task::Hold), matches!(goal, Task::Survive | Task::Hold));
        let unused = [
            ("at", at.is_some() && !is_placed),
            ("tag", tag.is_some() && *goal == Task::Survive),
            ("rounds", rounds.is_some() && *goal == Task::Protect),
            ("count", count.is_some() && *goal != Task::Protect),
        ];
        if let Some((field, _)) = unused.into_iter().find(|(_, is_unused)| *is_unused) {
            return Err(format!("has \"{field}\", which means nothing to its goal"));
        }
        if is_placed {
            self.square(needs(*at, "at")?)?;
        }
        if is_timed {
            needs(*rounds, "rounds")?;
        }
        let has_no_wizard = self.position.sides[usize::from(*side)].horde;
        if *goal == Task::Protect || (*goal == Task::Reach && has_no_wizard) {
            needs(tag.as_ref(), "tag")?;
        }
        Ok(())
    }

    fn entry(&self, entry: &ScriptEntry) -> Result<(), String> {
        entry.side.into_iter().try_for_each(|side| self.side(side))?;
        entry.tag.iter().try_for_each(|tag| self.tag(tag))?;
        match entry.when {
            Occasion::Round => drop(needs(entry.round, "round")?),
            Occasion::Death => drop(needs(entry.tag.as_ref(), "tag")?),
            Occasion::Enter => self.square(needs(entry.at, "at")?)?,
            Occasion::Met | Occasion::Failed => {
                let index = needs(entry.objective, "objective")?;
                let objective = self.position.story.objectives.get(usize::from(index));
                objective.ok_or(format!("names objective {index}, and there is none"))?;
            }
        }
        entry.steps.iter().try_for_each(|step| self.step(step))
    }

    fn step(&self, step: &ScriptStep) -> Result<(), String> {
        step.side().into_iter().try_for_each(|side| self.side(side))?;
        match step {
            ScriptStep::Say { who, .. } => who.iter().try_for_each(|who| self.tag(who)),
            ScriptStep::Place { creature, .. } if self.board.ruleset()[*creature].wizard => {
                Err("places a wizard, and a side can have only the one that it starts with".to_owned())
            }
            ScriptStep::Terrain { put: Some(Terrain::Shade), .. } => {
                Err("puts a shade, which only a death can leave".to_owned())
            }
            ScriptStep::Place { at, .. } | ScriptStep::Terrain { at, .. } => self.square(*at),
            ScriptStep::Give { .. } => Ok(()),
        }
    }

    fn side(&self, side: u8) -> Result<(), String> {
        self.board.side_numbered(side.into()).map(drop).ok_or(format!("names side {side}, and there is none"))
    }

    fn square(&self, at: [u8; 2]) -> Result<(), String> {
        let at = Square::from(at);
        self.board.tiles().get(at).map(drop).ok_or(format!("names {at}, which is outside the map"))
    }

    /// A position from the middle of a match gives its round, and may have lost the pieces that had a tag.
    fn tag(&self, tag: &str) -> Result<(), String> {
        let placed =
            self.position.story.script.iter().flat_map(|entry| &entry.steps).filter_map(|step| match step {
                ScriptStep::Place { tag, .. } => tag.as_deref(),
                _ => None,
            });
        let tags: Vec<&str> =
            self.position.pieces.iter().filter_map(|piece| piece.tag.as_deref()).chain(placed).collect();
        match tags.contains(&tag) || self.position.round.is_some() {
            true => Ok(()),
            false => Err(format!("has an {}", unknown("tag", tag, &tags))),
        }
    }
}
