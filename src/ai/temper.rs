//! What sets the thinking players apart: how much each thing weighs with them, and how far they look.

use super::worth::Eye;
use crate::rules::Board;

#[derive(Clone, Copy)]
pub struct Temper {
    pub eye: Eye,
    /// A wizard with no army, on the scale of a creature's worth.
    pub wizard: f32,
    /// What it adds to every creature's worth, since even a weak one can break a wizard.
    pub numbers: f32,
    /// How much an enemy's creature counts beside the same one of its own.
    pub spite: f32,
    /// What a creature adds by bearing down on a wizard, as a guess for choosing whom to strike.
    pub presence: f32,
    /// How much a blow counts that it can still strike this turn, that an enemy can reply with, and that it can
    /// strike after that.
    pub now: f32,
    pub soon: f32,
    pub later: f32,
    /// The chance that a hidden hand holds a blow, and that it is spent on a piece in range.
    pub hidden: f32,
    /// How many blows a creature at the gates is expected to get at a wizard: its own, and an enemy's.
    pub siege: f32,
    pub besieged: f32,
    /// The same for its wizard, once that has nobody left to send.
    pub last_resort: f32,
    /// How far it puts a siege off, from 0 for as keen in the first round as ever, to 1.
    pub build_up: f32,
    /// The turns of marching over which a besieger's worth is halved.
    pub patience: f32,
    /// How many stray blows a wizard should expect, and a creature that could shoot from cover.
    pub exposure: f32,
    pub cover: f32,
    /// How much threats to its creatures count at first, and how much less with each round.
    pub caution: f32,
    pub impatience: f32,
    /// How much of what a spell promises it counts while the spell is still in the hand.
    pub thrift: f32,
    /// How much it goes out of its way for items on the floor.
    pub greed: f32,
    /// The most that an enemy loses by spending a turn's spell on an illusion.
    pub distraction: f32,
    /// What it adds to the worth of a bluff, give or take a random whim. Infinity leaves it no choice.
    pub daring: f32,
    /// How much it acts on its doubt of a creature.
    pub suspicion: f32,
    /// How much it saves its bluffs for hard Calls, whose creatures draw True Sight whether real or not.
    pub cunning: f32,
    /// The chance that it never thinks of a plan or a spell.
    pub oversight: f32,
    /// How much the enemy's reply, played out, counts against the judge's guess at it.
    pub foresight: f32,
    /// Its wizard's Call waits for pieces at least this urgent, to see how their blows fall.
    pub waits_for: f32,
}

impl Temper {
    pub const ADEPT: Temper = Temper {
        eye: Eye::PLAIN,
        wizard: 55.,
        numbers: 0.,
        spite: 1.,
        presence: 4.5,
        now: 0.65,
        soon: 0.65,
        later: 0.45,
        hidden: 0.2,
        siege: 2.7,
        besieged: 2.7,
        last_resort: 0.3,
        build_up: 0.,
        patience: 1.,
        exposure: 0.55,
        cover: 0.12,
        caution: 1.1,
        impatience: 0.045,
        thrift: 1.,
        greed: 0.,
        distraction: 3.,
        daring: -0.8,
        suspicion: 1.,
        cunning: 0.,
        oversight: 0.,
        foresight: 0.,
        waits_for: f32::INFINITY,
    };

    /// It misses chances, walks into blows and believes what it sees. Staying put is never overlooked, so what it
    /// does still has a point.
    pub const APPRENTICE: Temper =
        Temper { oversight: 0.45, caution: 0.2, hidden: 0., besieged: 1., suspicion: 0.4, ..Temper::ADEPT };

    /// Where one hit kills, an orb keeps a wizard safe for long, and it pays to win the field first.
    const SUDDEN_DEATH: Temper = Temper {
        eye: Eye { range: 0.21, pace: 0.27, undead: 1.1, excess: 0.82, last_legs: 0.53, bolt: 5.9 },
        wizard: 19.,
        numbers: 3.2,
        spite: 0.62,
        presence: 3.4,
        now: 0.83,
        soon: 1.1,
        later: 0.39,
        hidden: 0.21,
        siege: 1.3,
        besieged: 0.41,
        build_up: 0.55,
        patience: 1.5,
        exposure: 0.25,
        cover: 0.3,
        caution: 1.,
        impatience: 0.04,
        thrift: 0.74,
        greed: 0.47,
        distraction: 4.5,
        daring: 0.2,
        suspicion: 1.5,
        cunning: 0.056,
        foresight: 0.3,
        waits_for: 1.5,
        ..Temper::ADEPT
    };

    /// Where wounds add up, every piece and every blow at a wizard tells.
    const ATTRITION: Temper = Temper {
        eye: Eye { range: 0.084, pace: 0.19, undead: 1.4, excess: 0.63, last_legs: 0.51, bolt: 11. },
        wizard: 30.,
        numbers: 5.7,
        spite: 0.41,
        presence: 1.5,
        now: 0.4,
        soon: 0.98,
        later: 0.31,
        hidden: 0.21,
        siege: 2.1,
        besieged: 0.88,
        build_up: 0.64,
        patience: 4.4,
        exposure: 0.17,
        cover: 0.15,
        caution: 0.72,
        impatience: 0.047,
        thrift: 0.93,
        greed: 0.45,
        distraction: 1.4,
        daring: -0.74,
        suspicion: 1.3,
        cunning: 0.54,
        ..Temper::SUDDEN_DEATH
    };

    pub fn archmage(board: &Board) -> Temper {
        let has_health = board.pieces().first().is_some_and(|piece| board.life(piece).is_some());
        if has_health { Temper::ATTRITION } else { Temper::SUDDEN_DEATH }
    }

    pub const LIAR: Temper = Temper { daring: f32::INFINITY, ..Temper::ADEPT };
    pub const HONEST: Temper = Temper { daring: f32::NEG_INFINITY, ..Temper::ADEPT };
}
