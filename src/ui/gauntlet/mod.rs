//! The Gauntlet's screens. From the lobby a run goes round: briefing, fight, results, and the
//! choices of a relic, a road and a spell.

mod banner;
mod briefing;
mod ending;
mod fight;
mod fork;
mod lobby;
mod offer_choice;
pub(super) mod parts;
mod run_end;
mod scoreboard;
mod wave_results;

pub use banner::Banner;
pub use lobby::Lobby;

use super::app::{Go, Screen, Shared};
use super::screens::Question;
use crate::content::Content;
use crate::gauntlet::{Choice, Run, RunStore, RunTerms, Wave, WaveError, grouped};
use briefing::Briefing;
use ending::Ending;
use fight::Fight;
use fork::Fork;
use offer_choice::{Offer, OfferChoice};
use run_end::RunEnd;

/// A run on its way through the screens.
#[derive(Clone)]
struct ActiveRun {
    run: Run,
    /// A practice run has none, and so touches no file.
    run_store: Option<RunStore>,
}

/// Goes on with the saved run, or opens the lobby if it cannot be had.
pub fn resume(shared: &mut Shared) -> Go {
    match ActiveRun::saved(shared) {
        Some(active) => active.go_on(shared),
        None => Go::open(Lobby::new(shared)),
    }
}

fn tell(run_store: &mut RunStore, shared: &mut Shared) {
    run_store.notices.drain(..).for_each(|notice| shared.notify(notice));
}

/// In milliseconds since 1970.
fn now() -> u64 {
    (super::clock() * 1e3) as u64
}

impl ActiveRun {
    /// The run that is on the disk now, which another window may have changed.
    fn saved(shared: &mut Shared) -> Option<ActiveRun> {
        let mut run_store = RunStore::new(shared.store.clone());
        let run = run_store.open_run();
        tell(&mut run_store, shared);
        Some(ActiveRun { run: run?, run_store: Some(run_store) })
    }

    /// Starts a run. Unless it is for practice, any run that was saved is retired to its scoreboard.
    fn start(terms: RunTerms, is_practice: bool, shared: &mut Shared) -> Go {
        let mut run = Run::new(&shared.content, terms, now());
        run.note_mods(&shared.content, &shared.tutorial);
        if let Err(unfit) = Wave::of(&shared.content, &run) {
            shared.notify(format!("The run cannot start: {unfit}."));
            return Go::Stay;
        }
        let mut run_store = (!is_practice).then(|| RunStore::new(shared.store.clone()));
        if let Some(run_store) = &mut run_store
            && let Some(old) = run_store.open_run()
        {
            run_store.finish(&old);
        }
        let mut active = ActiveRun { run, run_store };
        active.save(shared);
        active.go_on(shared)
    }

    /// To whichever screen the run has come to. Only here does a run take up mods, so it asks before they demote it.
    fn go_on(self, shared: &mut Shared) -> Go {
        if self.run_store.is_none() || !self.run.is_demoted_by(&shared.content, &shared.tutorial) {
            return self.go_on_with_mods(shared);
        }
        let words = "A mod that is on changes the game, so this run would be ranked as Custom for good. \
                     To keep it Standard, switch the mod off and Continue.";
        let agree = move |shared: &mut Shared| match self.is_overtaken(shared) {
            true => Go::Title,
            false => self.clone().go_on_with_mods(shared),
        };
        Go::Play(Box::new(Question::new("Go on with mods?", words.into(), "Rank as Custom", agree)))
    }

    fn go_on_with_mods(mut self, shared: &mut Shared) -> Go {
        let was_modded = self.run.modded;
        self.run.note_mods(&shared.content, &shared.tutorial);
        if self.run.modded != was_modded {
            self.save(shared);
        }
        if let Some(run_store) = &mut self.run_store {
            let state = run_store.open_wave(&self.run);
            tell(run_store, shared);
            if let Some(state) = state {
                return Go::Play(Box::new(Fight::new(self, state, shared)));
            }
        }
        self.next_screen(shared.content.clone()).map(Go::Play).unwrap_or_else(|unfit| {
            shared.notify(format!("The run cannot go on: {unfit}."));
            Go::Title
        })
    }

    /// The first choice that is due, or else the briefing.
    fn next_screen(self, content: Content) -> Result<Box<dyn Screen>, WaveError> {
        let (run, wave) = (&self.run, Wave::of(&content, &self.run)?);
        if run.due.contains(&Choice::Ending) {
            return Ok(Box::new(Ending::new(self, content)));
        }
        let mut offers: Vec<Offer> =
            run.relic_offers(&content.gauntlet).into_iter().map(Offer::Relic).collect();
        if offers.is_empty() {
            if let Some(perilous) = run.fork(&content.gauntlet) {
                let waves = [wave, Wave::of(&content, &perilous)?];
                return Ok(Box::new(Fork::new(self, perilous, waves, content)));
            }
            offers.extend(run.offers(&content).into_iter().map(Offer::Spell));
        }
        Ok(match offers.is_empty() {
            true => Box::new(Briefing::new(self, wave, content)),
            false => Box::new(OfferChoice::new(self, offers, wave, content)),
        })
    }

    /// Makes a choice between waves, saves it and goes on.
    fn choose(&mut self, shared: &mut Shared, choice: impl FnOnce(&mut Run)) -> Go {
        if self.is_overtaken(shared) {
            return Go::Title;
        }
        choice(&mut self.run);
        self.save(shared);
        self.clone().go_on(shared)
    }

    fn save(&mut self, shared: &mut Shared) {
        if let Some(run_store) = &mut self.run_store {
            run_store.save_run(&self.run);
            tell(run_store, shared);
        }
    }

    /// Whether this copy of the run must be dropped, because another window has played on in it. Ask before saving.
    fn is_overtaken(&self, shared: &mut Shared) -> bool {
        let is_overtaken = self.run_store.as_ref().is_some_and(RunStore::is_overtaken);
        if is_overtaken {
            shared.notify("This run has gone on in another window, so nothing more counts in this one.");
        }
        is_overtaken
    }

    /// Between waves, a run can be ended with the score that it has.
    fn ask_to_end(&self) -> Go {
        let words =
            format!("It ends here, with its {} points. This cannot be undone.", grouped(self.run.score));
        let active = self.clone();
        Go::open(Question::new("End the run?", words, "End run", move |shared| active.clone().end(shared)))
    }

    fn end(mut self, shared: &mut Shared) -> Go {
        if self.is_overtaken(shared) {
            return Go::Title;
        }
        let placing = self.run_store.as_mut().and_then(|run_store| run_store.finish(&self.run));
        self.run_store.iter_mut().for_each(|run_store| tell(run_store, shared));
        Go::Play(Box::new(RunEnd::new(self, placing, shared)))
    }

    /// To the title, after asking if that would lose the run.
    fn leave(&self) -> Go {
        if self.run_store.is_some() || self.run.waves.is_empty() {
            return Go::Title;
        }
        Go::open(Question::new("Leave?", "A practice run is not saved.".into(), "Leave", |_| Go::Title))
    }
}
