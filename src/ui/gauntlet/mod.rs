//! The Gauntlet's screens. From the lobby a run goes round: briefing, fight, reckoning, choice of a spell.

mod banner;
mod briefing;
mod choice;
mod ending;
mod fight;
mod lobby;
mod parts;
mod reckoning;
mod scoreboard;

pub use banner::Banner;
pub use lobby::Lobby;

use super::app::{Go, Shared};
use super::screens::Question;
use crate::gauntlet::{Keeper, Run, Terms, Wave};
use briefing::Briefing;
use choice::Choice;
use fight::Fight;

/// A run on its way through the screens.
#[derive(Clone)]
struct Journey {
    run: Run,
    /// A practice run has none, and so touches no file.
    keeper: Option<Keeper>,
}

/// Goes on with the saved run, or opens the lobby if it cannot be had.
pub fn resume(shared: &mut Shared) -> Go {
    let mut keeper = Keeper::new(shared.store.clone());
    let run = keeper.open_run();
    tell(&mut keeper, shared);
    match run {
        Some(run) => Journey { run, keeper: Some(keeper) }.go_on(shared),
        None => Go::open(Lobby::new(shared)),
    }
}

fn tell(keeper: &mut Keeper, shared: &mut Shared) {
    keeper.notices.drain(..).for_each(|notice| shared.notify(notice));
}

/// In milliseconds since 1970.
fn now() -> u64 {
    (super::clock() * 1e3) as u64
}

impl Journey {
    /// Starts a run. Unless it is for practice, any run that was saved is retired to its scoreboard.
    fn start(terms: Terms, is_practice: bool, shared: &mut Shared) -> Go {
        let run = Run::new(&shared.content, terms, now());
        if let Err(unfit) = Wave::of(&shared.content, &run) {
            shared.notify(format!("The run cannot start: {unfit}."));
            return Go::Stay;
        }
        let mut keeper = (!is_practice).then(|| Keeper::new(shared.store.clone()));
        if let Some(keeper) = &mut keeper
            && let Some(old) = keeper.open_run()
        {
            keeper.finish(&old);
        }
        let mut journey = Journey { run, keeper };
        journey.save(shared);
        journey.go_on(shared)
    }

    /// To whichever screen the run has come to.
    fn go_on(mut self, shared: &mut Shared) -> Go {
        if let Some(keeper) = &mut self.keeper {
            let table = keeper.open_wave(&self.run);
            tell(keeper, shared);
            if let Some(table) = table {
                return Go::Play(Box::new(Fight::new(self, table, shared)));
            }
        }
        let (content, offers) = (shared.content.clone(), self.run.offers(&shared.content));
        match Wave::of(&content, &self.run) {
            Ok(wave) if offers.is_empty() => Go::Play(Box::new(Briefing::new(self, wave, content))),
            Ok(wave) => Go::Play(Box::new(Choice::new(self, offers, wave, content))),
            Err(unfit) => {
                shared.notify(format!("The run cannot go on: {unfit}."));
                Go::Title
            }
        }
    }

    fn save(&mut self, shared: &mut Shared) {
        self.run.note_mods(&shared.content, &shared.tutorial);
        if let Some(keeper) = &mut self.keeper {
            keeper.save_run(&self.run);
            tell(keeper, shared);
        }
    }

    /// Whether this copy of the run must be dropped, because another window has played on in it. Ask before saving.
    fn is_overtaken(&self, shared: &mut Shared) -> bool {
        let is_overtaken = self.keeper.as_ref().is_some_and(Keeper::is_overtaken);
        if is_overtaken {
            shared.notify("This run has gone on in another window, so nothing more counts in this one.");
        }
        is_overtaken
    }

    /// To the title, after asking if that would lose the run.
    fn leave(&self) -> Go {
        if self.keeper.is_some() || self.run.waves.is_empty() {
            return Go::Title;
        }
        Go::open(Question::new("Leave?", "A practice run is not saved.".into(), "Leave", |_| Go::Title))
    }
}
