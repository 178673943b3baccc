//! What a wave comes to: its points line by line, and what it does to the reserves.

use super::wave::{HORDE, PLAYER, VILLAGERS};
use super::{Pace, Run, WaveOutcome};
use crate::content::{Creature, CreatureId, FeatureEntry, Gauntlet, Prize};
use crate::formula::Formula;
use crate::rules::{Cause, Feature, Piece, SideId};
use crate::session::MatchState;
use std::cmp::Reverse;
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ScoreItem {
    /// Enemies of this kind, as the wave's own content has it.
    Kills(CreatureId),
    Trees,
    Villagers,
    Wizard,
    Orb,
    /// Rounds under par.
    Speed,
    Boss,
    Finale,
    /// What a peril adds. Its count is the percentage.
    Peril,
    VillagersKilled,
    GivingUp,
    /// What the gentle pace takes off.
    Gentle,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScoreLine {
    pub item: ScoreItem,
    pub count: u32,
    pub points: i64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tally {
    pub wave: u8,
    pub outcome: WaveOutcome,
    /// The percentage of the horde, by cost, that is gone. It scales the bonuses.
    pub share: u32,
    pub lines: Vec<ScoreLine>,
    pub total: i64,
    /// The changes to the reserves.
    pub wizards: i8,
    pub orbs: i8,
    /// The ids of the creatures that follow the wizard to the next wave.
    pub companions: Vec<String>,
    /// What its boss or its peril has yielded. A life is counted in `wizards`.
    pub prize: Option<Prize>,
    /// The id of the boss that has been beaten.
    pub beaten: Option<String>,
    /// Whether it wins the run.
    pub wins: bool,
}

impl Tally {
    /// The wave of `run` as it stands in `state`. One that is not over has been given up.
    pub fn of(gauntlet: &Gauntlet, run: &Run, state: &MatchState) -> Tally {
        let (count, level) = (Count { state }, run.terms.level(gauntlet, run.wave()));
        let is_alive = count.living(PLAYER).any(|piece| piece.wizard);
        let outcome = match state.board().is_over() {
            false => WaveOutcome::GivenUp,
            true if is_alive => WaveOutcome::Cleared,
            true => WaveOutcome::Lost,
        };
        let peril = run.peril(gauntlet);
        let brought_orb = run.orbs > 0 && !peril.is_some_and(|peril| peril.no_orb);
        let has_orb = brought_orb && count.has_orb();
        let (prices, is_cleared) = (&gauntlet.score, outcome == WaveOutcome::Cleared);
        let line = |item, count: u32, price: &Formula, percent: i64| ScoreLine {
            item,
            count,
            points: (i64::from(count) * i64::from(level.of(price))).saturating_mul(percent) / 100,
        };

        let (mut lines, share) = count.kills(gauntlet, level.of(&prices.kill));
        let share = if is_cleared { 100 } else { share };
        let spare_rounds = run.par(gauntlet).saturating_sub(state.board().round());
        let beaten = run.boss(gauntlet).filter(|_| is_cleared).map(|(id, _)| id.clone());
        let (wins, braved) = (is_cleared && run.is_at_finale(gauntlet), peril.filter(|_| is_cleared));
        let prize = beaten.as_ref().map(|_| Prize::Relic).or(braved.and_then(|peril| peril.prize));
        let bonuses = [
            (ScoreItem::Boss, beaten.is_some().into(), &prices.boss),
            (ScoreItem::Finale, wins.into(), &prices.finale),
            (ScoreItem::Villagers, count.villagers(), &prices.villager),
            (ScoreItem::Trees, count.trees(), &prices.tree),
            (ScoreItem::Wizard, is_cleared.into(), &prices.wizard),
            (ScoreItem::Orb, (is_cleared && has_orb).into(), &prices.orb),
            (ScoreItem::Speed, if is_cleared { spare_rounds } else { 0 }, &prices.speed),
        ];
        let earned = bonuses.into_iter().filter(|_| outcome != WaveOutcome::GivenUp);
        lines.extend(earned.map(|(item, count, price)| line(item, count, price, share.into())));
        let penalties = [
            (ScoreItem::VillagersKilled, count.dead_villagers(), &prices.villager_killed),
            (ScoreItem::GivingUp, (outcome == WaveOutcome::GivenUp).into(), &prices.giving_up),
        ];
        lines.extend(penalties.map(|(item, count, price)| line(item, count, price, -100)));
        lines.retain(|line| line.count > 0);
        let sum = |lines: &[ScoreLine]| lines.iter().map(|line| line.points).sum::<i64>();
        if let Some(bonus) = braved.map(|peril| peril.bonus).filter(|&bonus| bonus > 0) {
            let points = sum(&lines).max(0).saturating_mul(bonus.into()) / 100;
            lines.push(ScoreLine { item: ScoreItem::Peril, count: bonus.into(), points });
        }
        if run.terms.pace == Pace::Gentle {
            let points = sum(&lines).saturating_mul(gauntlet.gentle.score.into()) / 100 - sum(&lines);
            lines.push(ScoreLine { item: ScoreItem::Gentle, count: 1, points });
        }

        let reserves = &gauntlet.reserves;
        let earns = |every: u8| i8::from(is_cleared && (run.cleared() + 1).is_multiple_of(every));
        // A wizard that gives up flees through its orb, which breaks. With no orb there is no way out.
        let loses_wizard = outcome == WaveOutcome::Lost || (outcome == WaveOutcome::GivenUp && !has_orb);
        let loses_orb = brought_orb && !(is_cleared && has_orb);
        Tally {
            wave: run.wave(),
            outcome,
            share,
            total: sum(&lines),
            lines,
            wizards: earns(reserves.wizard_every) + i8::from(prize == Some(Prize::Life))
                - i8::from(loses_wizard),
            orbs: earns(reserves.orb_every) - i8::from(loses_orb),
            companions: count.companions(if is_cleared { run.most_companions(gauntlet) } else { 0 }),
            prize,
            beaten,
            wins,
        }
    }

    /// The points for the enemies that have been killed so far, as they will be scored.
    pub fn so_far(gauntlet: &Gauntlet, run: &Run, state: &MatchState) -> i64 {
        let price = run.terms.level(gauntlet, run.wave()).of(&gauntlet.score.kill);
        let points: i64 = Count { state }.kills(gauntlet, price).0.iter().map(|line| line.points).sum();
        points.saturating_mul(if run.terms.pace == Pace::Gentle { gauntlet.gentle.score.into() } else { 100 })
            / 100
    }
}

/// A wave's match, as the score sees it.
struct Count<'a> {
    state: &'a MatchState,
}

impl Count<'_> {
    fn living(&self, side: u8) -> impl Iterator<Item = &Piece> {
        self.state.board().pieces().iter().filter(move |piece| piece.side.index() == usize::from(side))
    }

    fn features(&self) -> impl Iterator<Item = Feature> {
        let tiles = self.state.board().tiles();
        tiles.squares().filter_map(|at| tiles[at].feature)
    }

    fn has_orb(&self) -> bool {
        let is_own = |side: SideId| side.index() == usize::from(PLAYER);
        self.features().any(|feature| matches!(feature, Feature::Orb { side, .. } if is_own(side)))
    }

    /// No more than it began with, so that planting them earns nothing.
    fn trees(&self) -> u32 {
        let features = self.state.start().position.features.iter();
        let at_first = features.filter(|entry| matches!(entry, FeatureEntry::Tree { .. }));
        let is_own = |feature: &Feature| matches!(feature, Feature::Tree { side } if side.index() == usize::from(PLAYER));
        self.features().filter(is_own).count().min(at_first.count()) as u32
    }

    /// Those that have not been killed. They leave the board when the wizard dies.
    fn villagers(&self) -> u32 {
        let at_first = self.state.start().position.pieces.iter().filter(|piece| piece.side == VILLAGERS);
        (at_first.filter(|_| self.has_village()).count() as u32).saturating_sub(self.dead_villagers())
    }

    /// Where there is none, a boss has the side that would be theirs.
    fn has_village(&self) -> bool {
        self.state.start().position.sides.get(usize::from(VILLAGERS)).is_some_and(|side| side.horde)
    }

    fn dead_villagers(&self) -> u32 {
        let kills = self.state.chronicle().kills.iter().filter(|_| self.has_village());
        kills.filter(|kill| kill.victim.side.index() == usize::from(VILLAGERS)).count() as u32
    }

    /// A line for each kind, and the percentage of the horde that is gone. Only the enemies that the wave began
    /// with count, so that spawn cannot be farmed; and those that fall once the edge is falling score nothing.
    fn kills(&self, gauntlet: &Gauntlet, price: u32) -> (Vec<ScoreLine>, u32) {
        let mut horde: BTreeMap<CreatureId, usize> = BTreeMap::new();
        for piece in self.state.start().position.pieces.iter().filter(|piece| piece.side == HORDE) {
            *horde.entry(piece.creature).or_default() += 1;
        }
        let (mut lines, mut whole, mut beaten) = (Vec::new(), 0, 0);
        for (kind, at_first) in horde {
            let enemy = gauntlet.cost_and_advice(&self.state.board().ruleset()[kind].id);
            let cost = enemy.map_or(1, |(cost, _)| i64::from(cost));
            let gone =
                at_first.saturating_sub(self.living(HORDE).filter(|piece| piece.creature == kind).count());
            let fallen = self.state.chronicle().kills.iter().filter(|kill| {
                kill.cause == Cause::Fell
                    && self.state.start().position.closes_at.is_some_and(|round| round <= kill.round)
                    && kill.victim.creature == kind
                    && kill.victim.side.index() == usize::from(HORDE)
            });
            let count = gone.saturating_sub(fallen.count()) as u32;
            lines.push(ScoreLine {
                item: ScoreItem::Kills(kind),
                count,
                points: i64::from(count) * cost * i64::from(price),
            });
            (whole, beaten) = (whole + at_first as i64 * cost, beaten + gone as i64 * cost);
        }
        lines.sort_by_cached_key(|line| -line.points);
        (lines, (beaten * 100 / whole.max(1)) as u32)
    }

    /// The hardest to call of the real and lasting creatures that are left.
    fn companions(&self, most: u8) -> Vec<String> {
        let is_lasting = |piece: &&Piece| {
            !piece.wizard && piece.turns.is_none() && !self.state.view(piece.side).is_illusion(piece)
        };
        let mut kinds: Vec<&Creature> =
            self.living(PLAYER).filter(is_lasting).map(|piece| self.state.board().kind(piece)).collect();
        kinds.retain(|kind| kind.callable);
        kinds.sort_by_cached_key(|kind| Reverse((kind.difficulty(), kind.level())));
        kinds.into_iter().take(most.into()).map(|kind| kind.id.clone()).collect()
    }
}
