//! What sets the thinking players apart: how much each thing weighs with them, and how far they look.

#[derive(Clone, Copy)]
pub struct Temper {
    /// A wizard with no army, on the scale of a creature's worth.
    pub wizard: f32,
    /// What it adds to every creature's worth, since even a weak one can break a wizard.
    pub numbers: f32,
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
    /// How many stray blows a wizard should expect.
    pub exposure: f32,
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
    /// The chance that a creature which is surely an illusion is unmasked later, and so needs no blow.
    pub disdain: f32,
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
        wizard: 55.,
        numbers: 0.,
        now: 0.65,
        soon: 0.65,
        later: 0.45,
        hidden: 0.2,
        siege: 2.7,
        besieged: 2.7,
        last_resort: 0.3,
        exposure: 0.55,
        caution: 1.1,
        impatience: 0.045,
        thrift: 1.,
        greed: 0.,
        distraction: 3.,
        daring: -0.8,
        suspicion: 1.,
        disdain: 0.,
        cunning: 0.,
        oversight: 0.,
        foresight: 0.,
        waits_for: f32::INFINITY,
    };

    /// It misses chances, walks into blows and believes what it sees. Staying put is never overlooked, so what it
    /// does still has a point.
    pub const APPRENTICE: Temper =
        Temper { oversight: 0.45, caution: 0.2, hidden: 0., besieged: 1., suspicion: 0.4, ..Temper::ADEPT };

    pub const ARCHMAGE: Temper = Temper {
        wizard: 38.,
        numbers: 1.,
        now: 0.35,
        soon: 0.85,
        later: 0.38,
        besieged: 1.3,
        caution: 1.7,
        impatience: 0.035,
        thrift: 1.1,
        distraction: 4.,
        daring: 0.3,
        suspicion: 1.2,
        disdain: 0.2,
        cunning: 0.5,
        foresight: 0.3,
        waits_for: 1.5,
        ..Temper::ADEPT
    };

    pub const LIAR: Temper = Temper { daring: f32::INFINITY, ..Temper::ADEPT };
    pub const HONEST: Temper = Temper { daring: f32::NEG_INFINITY, ..Temper::ADEPT };
}
