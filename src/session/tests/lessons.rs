//! No lesson can be led into a dead end: after any detour it is finished by doing what it says.

use super::*;
use crate::chance::{Chance, Dice, Seed, Stream};
use crate::content::{Content, Goal, LessonStep};
use crate::rules::{Board, Square, legal};
use std::collections::BTreeMap;

const LEARNER: SideId = SideId::FIRST;

struct Learner {
    session: Session,
    dice: Dice,
}

impl Learner {
    fn of(tutorial: &Content, lesson: usize, seed: u64) -> Learner {
        let state = MatchState::begin(tutorial, tutorial.scenarios[lesson].1.clone()).unwrap();
        Learner { session: Session::new(state), dice: Seed::from(seed).dice(Stream::Play) }
    }

    fn progress(&self) -> LessonProgress {
        self.session.join(LEARNER.into()).1.status().lesson.unwrap()
    }

    fn ask(&mut self, request: Request) {
        self.session.submit(LEARNER, request).ok();
        while self.session.play_next() {}
    }

    fn retry(&mut self) {
        self.session.retry_step();
        while self.session.play_next() {}
    }

    fn play(&mut self, command: serde_json::Value) -> LessonProgress {
        self.ask(Request::Play(self.session.state().board().ruleset().read("it", &command).unwrap()));
        self.progress()
    }

    fn legal(&self) -> Vec<Command> {
        legal::commands(self.session.state().view(LEARNER))
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        self.dice.raffle(&vec![1; choices.len()]).map(|index| choices[index])
    }

    /// Each sort of command is as likely as any other, or it would hardly do anything but walk.
    fn wander(&mut self) {
        let legal = self.legal();
        let sort = std::mem::discriminant::<Command>;
        let mut sorts: Vec<_> = legal.iter().map(sort).collect();
        sorts.dedup();
        let chosen = self.pick(&sorts);
        let commands: Vec<_> = legal.into_iter().filter(|command| Some(sort(command)) == chosen).collect();
        let command = Request::Play(self.pick(&commands).unwrap_or(Command::EndTurn));
        let request = self.pick(&[command, command, command, command, Request::Undo, Request::Continue]);
        self.ask(request.unwrap());
    }

    /// What the step says, or a walk towards that, or else the end of the turn.
    fn obey(&mut self, step: &LessonStep) {
        let (board, at) = (self.session.state().board(), step.at.map(Square::from));
        let is_for = |command: &Command| {
            let actor = command.actor().and_then(|from| board.piece_at(from));
            actor.is_some_and(|actor| step.piece.is_none_or(|kind| kind == actor.creature))
        };
        let legal: Vec<Command> = self.legal().into_iter().filter(is_for).collect();
        let is_deed = |command: &&Command| {
            let is_asked = match (step.until, command) {
                (Goal::Cast | Goal::Bluff, Command::Cast(cast)) => {
                    step.spell.is_none_or(|spell| spell == cast.spell)
                        && cast.illusion == (step.until == Goal::Bluff)
                }
                (Goal::Clear, Command::Cast(_)) => {
                    step.piece.is_none() && board.combat() == crate::content::Combat::Classic
                }
                (Goal::Reach, Command::Move { .. } | Command::Fly { .. })
                | (
                    Goal::Clear | Goal::Win,
                    Command::Attack { .. } | Command::Fire { .. } | Command::Fly { .. },
                )
                | (Goal::Fire, Command::Fire { .. })
                | (Goal::Attack, Command::Attack { .. })
                | (Goal::Guard, Command::Guard { .. })
                | (Goal::Help, Command::Help { .. }) => true,
                _ => false,
            };
            is_asked && (at.is_none() || command.target() == at)
        };
        let steps = at.map(|at| steps_to(board, at)).unwrap_or_default();
        let far = |at: Square| steps.get(&at).copied().unwrap_or(u32::MAX);
        let walks = legal.iter().filter_map(|&command| match command {
            Command::Move { from, to } | Command::Fly { from, to, .. } if board.piece_at(to).is_none() => {
                // Whoever else stands on the square has to make way.
                (far(to) < far(from) && Some(to) != at).then_some((far(to), command))
            }
            _ => None,
        });
        let aside = self.legal().into_iter().find(|command| {
            matches!(command, Command::Move { from, .. } if Some(*from) == at && step.until == Goal::Reach)
        });
        let walk = walks
            .min_by_key(|&(far, _)| far)
            .map(|(_, command)| command)
            .filter(|_| step.until != Goal::EndTurn);
        let deeds: Vec<Command> = legal.iter().filter(is_deed).copied().collect();
        let command = self.pick(&deeds).or(aside).or(walk).unwrap_or(Command::EndTurn);
        self.ask(if step.until == Goal::Read { Request::Continue } else { Request::Play(command) });
    }
}

/// How many steps each open square is from `goal`.
fn steps_to(board: &Board, goal: Square) -> BTreeMap<Square, u32> {
    let (mut steps, mut queue) = (BTreeMap::from([(goal, 0)]), std::collections::VecDeque::from([goal]));
    while let Some(at) = queue.pop_front() {
        for next in board.tiles().around(at, 1) {
            let tile = board.tiles()[next];
            let is_open = tile.ground != crate::rules::Ground::Wall && tile.shade.is_none();
            if is_open && !steps.contains_key(&next) {
                steps.insert(next, steps[&at] + 1);
                queue.push_back(next);
            }
        }
    }
    steps
}

#[test]
fn every_lesson_is_finished_after_random_detours() {
    let (tutorial, mut retries) = (Content::tutorial().unwrap(), 0);
    for (lesson, seed) in
        (0..tutorial.scenarios.len()).flat_map(|lesson| (0..30).map(move |seed| (lesson, seed)))
    {
        let (mut learner, steps) =
            (Learner::of(&tutorial, lesson, seed), &tutorial.scenarios[lesson].1.lesson);
        let detour_at = seed as usize % steps.len();
        let mut detour = 3 + seed / 2;
        for _ in 0..150 {
            let LessonProgress { done, snag, .. } = learner.progress();
            match (steps.get(done), snag) {
                (None, _) => break,
                _ if done >= detour_at && detour > 0 => {
                    detour -= 1;
                    learner.wander();
                }
                (_, Some(Snag::Stuck | Snag::Lost | Snag::Astray)) => {
                    retries += 1;
                    learner.retry();
                    assert!(matches!(learner.progress().snag, None | Some(Snag::Finished)));
                }
                (Some(step), _) => learner.obey(step),
            }
        }
        assert!(
            learner.session.is_lesson_complete(),
            "lesson {}, seed {seed}: {:?}",
            lesson + 1,
            learner.progress()
        );
    }
    assert!(retries > 20, "only {retries} detours went wrong");
}

#[test]
fn a_lesson_notices_what_it_cannot_do_without_and_goes_back_one_step() {
    use serde_json::json;
    let tutorial = Content::tutorial().unwrap();
    let end = || json!({"do": "end_turn"});
    let call = |spell, y| json!({"do": "cast", "from": [2, 3], "spell": spell, "to": [1, y]});

    let mut learner = Learner::of(&tutorial, 1, 0);
    learner.play(call("call_wolf", 2));
    learner.play(end());
    assert_eq!(learner.play(call("call_gold_dragon", 3)).snag, Some(Snag::Astray));
    learner.play(end());
    assert_eq!(learner.play(call("call_gold_dragon", 4)).snag, Some(Snag::Stuck));
    learner.retry();
    assert_eq!(learner.progress(), LessonProgress { done: 2, waits: false, snag: None });

    let mut learner = Learner::of(&tutorial, 7, 0);
    learner.play(end());
    assert_eq!(learner.play(end()).snag, Some(Snag::Stuck));

    let mut learner = Learner::of(&tutorial, 4, 0);
    let at_bare_floor = learner.play(json!({"do": "fire", "from": [3, 3], "to": [3, 1]}));
    assert_eq!((at_bare_floor.done, at_bare_floor.snag), (0, Some(Snag::Astray)));
}

#[test]
fn undoing_a_walk_brings_its_step_back() {
    let mut learner = Learner::of(&Content::tutorial().unwrap(), 0, 0);
    learner.ask(Request::Continue);
    assert_eq!(learner.play(serde_json::json!({"do": "move", "from": [2, 3], "to": [5, 3]})).done, 2);
    learner.ask(Request::Undo);
    assert_eq!(learner.progress().done, 1);
}
