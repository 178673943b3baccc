//! `arena simulate --gauntlet`: a computer plays whole runs, to show how steep the waves are.

use super::Simulate;
use super::one_match::play_out;
use super::report::percentiles;
use super::workers::{Workers, seed_of};
use crate::ai::PlayStyle;
use crate::cli::failure::Failure;
use crate::content::{Content, Player, keyword, unknown};
use crate::gauntlet::{Choice, Edition, LAST_WAVE, Pace, Run, RunTerms, Wave, WaveOutcome, grouped};
use crate::session::{Controller, MatchState, Session};
use clap::{Args, ValueEnum, value_parser};
use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt;
use std::time::{Duration, Instant};

#[derive(Args)]
#[command(next_help_heading = "Gauntlet options")]
pub struct RunOptions {
    /// Play whole runs of the Gauntlet, with the one level in --seats
    #[arg(long, conflicts_with_all = ["size", "combat", "equal", "no_orbs", "wrap", "crystals", "scenario"])]
    pub gauntlet: bool,
    /// The wave to start from
    #[arg(long, value_name = "N", requires = "gauntlet", value_parser = value_parser!(u8).range(1..=i64::from(LAST_WAVE)))]
    wave: Option<u8>,
    /// At the gentle pace
    #[arg(long, requires = "gauntlet")]
    gentle: bool,
    /// When to take the perilous road [default: ahead]
    #[arg(long, value_name = "WHEN", requires = "gauntlet")]
    perils: Option<Daring>,
    /// Relics to start with
    #[arg(long, value_name = "A,B", value_delimiter = ',', requires = "gauntlet")]
    relics: Vec<String>,
    /// By the old rules, with no escorts, bosses, perils, relics or finale
    #[arg(long, requires = "gauntlet", conflicts_with_all = ["perils", "relics"])]
    old_rules: bool,
    /// End each run after this wave
    #[arg(long, value_name = "N", requires = "gauntlet", value_parser = value_parser!(u8).range(1..=i64::from(LAST_WAVE)))]
    until: Option<u8>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Daring {
    Never,
    /// While it has as many wizards as a run starts with
    Ahead,
    Always,
}

/// One wave of one run.
struct FoughtWave {
    number: u8,
    is_cleared: bool,
    /// The ids of its boss, its peril and its kinds of escort.
    boss: Option<String>,
    peril: Option<String>,
    escorts: Vec<String>,
    enemies: u32,
    rounds: u32,
    /// The longest turn of a side that is not the player's.
    slowest_turn: Duration,
}

#[derive(Serialize)]
pub struct RunsReport {
    seat: String,
    seed: u64,
    runs: usize,
    /// The wave at which the runs ended.
    last_wave: Percentiles,
    score: Percentiles,
    waves: Vec<WaveReport>,
    /// How many won the finale, or cleared the last wave.
    won: usize,
    /// How many each ended with.
    relics: Percentiles,
    /// The waves that had each, by its id.
    bosses: BTreeMap<String, Share>,
    perils: BTreeMap<String, Share>,
    escorts: BTreeMap<String, Share>,
    seconds: f64,
}

#[derive(Default, Serialize)]
struct Share {
    played: usize,
    cleared: usize,
}

#[derive(Serialize)]
struct Percentiles {
    p10: u32,
    median: u32,
    p90: u32,
    max: u32,
}

#[derive(Serialize)]
struct WaveReport {
    wave: u8,
    played: usize,
    cleared: usize,
    /// Medians.
    enemies: u32,
    rounds: u32,
    slowest_enemy_turn_ms: f64,
}

impl Simulate {
    pub(super) fn run_gauntlet(&self, content: &Content) -> Result<RunsReport, Failure> {
        let ([entrant], [] | [_]) = (&self.seats[..], &self.options.kinds[..]) else {
            return Err(Failure::Usage(
                "--gauntlet takes one level in --seats, and at most one of --kinds".into(),
            ));
        };
        let kind = self.options.kinds.first().cloned();
        kind.iter().try_for_each(|id| content.ruleset.wizard_named(id).map(drop)).map_err(Failure::Usage)?;
        let pace = if self.runs.gentle { Pace::Gentle } else { Pace::Usual };
        let terms = RunTerms { kind, pace, first_wave: self.runs.wave.unwrap_or(1), ..RunTerms::default() };
        let (seed, began) = (self.options.seed.unwrap_or(0), Instant::now());
        let (style, relics) = (entrant.style()?, &content.gauntlet.relics);
        if let Some(id) = self.runs.relics.iter().find(|id| !relics.contains_key(&keyword(id))) {
            return Err(Failure::Usage(unknown("relic", id, &Vec::from_iter(relics.keys()))));
        }
        if self.runs.until.is_some_and(|until| until < terms.first_wave) {
            return Err(Failure::Usage("--until cannot be before --wave".into()));
        }
        let played = Workers::new(self.threads, self.games, "runs")?.play(0..self.games, |number| {
            self.play_run(content, &style, RunTerms { seed: seed_of(seed, number), ..terms.clone() })
        })?;

        let spread = |of: fn(&Run) -> u32| {
            let [p10, median, p90, max] =
                percentiles(played.iter().map(|(run, _)| of(run)).collect(), [10, 50, 90, 100]);
            Percentiles { p10, median, p90, max }
        };
        let wave = |wave| {
            let fought: Vec<&FoughtWave> =
                played.iter().flat_map(|(_, waves)| waves).filter(|fought| fought.number == wave).collect();
            let median = |of: fn(&&FoughtWave) -> u32| percentiles(fought.iter().map(of).collect(), [50])[0];
            Some(WaveReport {
                wave,
                slowest_enemy_turn_ms: fought.iter().map(|fought| fought.slowest_turn).max()?.as_secs_f64()
                    * 1e3,
                played: fought.len(),
                cleared: fought.iter().filter(|fought| fought.is_cleared).count(),
                enemies: median(|fought| fought.enemies),
                rounds: median(|fought| fought.rounds),
            })
        };
        let shares = |ids: fn(&FoughtWave) -> &[String]| {
            let mut shares: BTreeMap<String, Share> = BTreeMap::new();
            for fought in played.iter().flat_map(|(_, waves)| waves) {
                for id in ids(fought) {
                    let share = shares.entry(id.clone()).or_default();
                    share.played += 1;
                    share.cleared += usize::from(fought.is_cleared);
                }
            }
            shares
        };
        Ok(RunsReport {
            won: played.iter().filter(|(run, _)| run.is_won()).count(),
            relics: spread(|run| run.relics.len() as u32),
            bosses: shares(|fought| fought.boss.as_slice()),
            perils: shares(|fought| fought.peril.as_slice()),
            escorts: shares(|fought| &fought.escorts),
            seat: entrant.to_string(),
            seed,
            runs: played.len(),
            last_wave: spread(|run| run.reached().into()),
            score: spread(|run| run.score),
            waves: (1..=LAST_WAVE).filter_map(wave).collect(),
            seconds: began.elapsed().as_secs_f64(),
        })
    }

    fn new_run(&self, content: &Content, terms: RunTerms) -> Run {
        let mut run = Run::new(content, terms, 0);
        if self.runs.old_rules {
            (run.edition, run.relics) = (Edition::First, Vec::new());
        }
        for id in self.runs.relics.iter().map(|id| keyword(id)) {
            run.relics.extend((!run.relics.contains(&id)).then_some(id));
        }
        run
    }

    /// It goes on after the ending, and takes the first relic and the hardest spell on offer.
    fn choose(&self, content: &Content, run: &mut Run) {
        let (gauntlet, ruleset) = (&content.gauntlet, &content.ruleset);
        run.answer(Choice::Ending);
        if let Some(relic) = run.relic_offers(gauntlet).into_iter().next() {
            run.take_relic(relic);
        }
        let dares = match self.runs.perils.unwrap_or(Daring::Ahead) {
            Daring::Never => false,
            Daring::Ahead => run.wizards >= gauntlet.reserves.wizards,
            Daring::Always => true,
        };
        if let Some(perilous) = run.fork(gauntlet).filter(|_| dares) {
            *run = perilous;
        }
        let hardest =
            run.offers(content).into_iter().rev().max_by_key(|&spell| ruleset[spell].usual_difficulty());
        hardest.into_iter().for_each(|spell| run.learn(ruleset, spell));
    }

    /// It gives a wave up only at the round limit.
    fn play_run(
        &self,
        content: &Content,
        seat: &PlayStyle,
        terms: RunTerms,
    ) -> Result<(Run, Vec<FoughtWave>), Failure> {
        let (mut run, mut fought, ruleset) = (self.new_run(content, terms), Vec::new(), &content.ruleset);
        while !run.is_over() && run.wave() <= self.runs.until.unwrap_or(LAST_WAVE) {
            self.choose(content, &mut run);
            let (boss, peril) = (run.boss(&content.gauntlet).map(|(id, _)| id.clone()), run.peril.clone());
            let wave = Wave::of(content, &run).map_err(Failure::because)?;
            let state = MatchState::new(ruleset.clone(), wave.scenario).map_err(Failure::because)?;
            let players: Vec<Player> = state.seats().iter().map(|seat| seat.player).collect();
            let mut session = Session::with_controllers(state, |side| match players[side.index()] {
                Player::Human => Controller::Computer(seat.clone()),
                level => Controller::Computer(level.into()),
            });
            let turns = play_out(&mut session, self.max_rounds, |_, _, _| {})?.into_iter();
            let others = turns.filter(|(side, _)| players[side.index()] != Player::Human);
            let (slowest_turn, state) =
                (others.map(|(_, time)| time).max().unwrap_or_default(), session.state());
            let tally = run.finish_wave(&content.gauntlet, state);
            let kinds = wave.troops.iter().map(|troop| &ruleset[troop.creature].id);
            fought.push(FoughtWave {
                boss,
                peril,
                escorts: kinds.filter(|&id| content.gauntlet.escorts.contains_key(id)).cloned().collect(),
                number: wave.number,
                is_cleared: tally.outcome == WaveOutcome::Cleared,
                enemies: wave.troops.iter().map(|troop| u32::from(troop.count)).sum(),
                rounds: state.board().round(),
                slowest_turn,
            });
        }
        Ok((run, fought))
    }
}

impl fmt::Display for RunsReport {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let RunsReport { runs, seed, seconds, .. } = *self;
        writeln!(
            f,
            "{} by {}, seed {seed}, in {seconds:.1} s\n",
            crate::text::counted(runs, "run"),
            self.seat
        )?;
        writeln!(f, "{:<10}{:>10}{:>10}{:>10}{:>10}", "", "10%", "Median", "90%", "Best")?;
        for (label, Percentiles { p10, median, p90, max }) in
            [("Last wave", &self.last_wave), ("Score", &self.score), ("Relics", &self.relics)]
        {
            let [p10, median, p90, max] = [*p10, *median, *p90, *max].map(grouped);
            writeln!(f, "{label:<10}{p10:>10}{median:>10}{p90:>10}{max:>10}")?;
        }
        writeln!(f, "\n{} of {runs} won", self.won)?;
        for (label, shares) in [("Boss", &self.bosses), ("Peril", &self.perils), ("Escort", &self.escorts)] {
            if !shares.is_empty() {
                writeln!(f, "\n{label:<16}  Played  Cleared")?;
            }
            for (id, &Share { played, cleared }) in shares {
                writeln!(f, "{id:<16} {played:>7} {:>7.0}%", 100. * cleared as f64 / played as f64)?;
            }
        }
        writeln!(f, "\nWave  Played  Cleared  Enemies  Rounds  Slowest enemy turn")?;
        for &WaveReport { wave, played, cleared, enemies, rounds, slowest_enemy_turn_ms: ms } in &self.waves {
            let share = 100. * cleared as f64 / played as f64;
            writeln!(f, "{wave:>4} {played:>7} {share:>7.0}% {enemies:>8} {rounds:>7} {ms:>16.1} ms")?;
        }
        Ok(())
    }
}
