//! The faces of a campaign: who speaks its lines, and whom a mission is against.

use super::Quest;
use crate::content::{Colour, CreatureId, Mission, Rival, Ruleset, ScriptStep, SideEntry, Speech};
use crate::session;
use crate::ui::kit::{self, Subject, Ui};
use crate::ui::paint::{Face, Rect, RectExt, TextStyle};
use crate::ui::theme::{self, BODY, LABEL};

pub const NARRATION: TextStyle = TextStyle::new(Face::Serif, 16., theme::SOFT);

/// Somebody who can be drawn.
#[derive(Clone, Copy)]
pub struct Likeness {
    creature: CreatureId,
    face: Option<u8>,
    pub colour: Colour,
}

impl Likeness {
    pub fn of_rival(ruleset: &Ruleset, rival: &Rival, colour: Colour) -> Likeness {
        Likeness { creature: rival.wizard(ruleset), face: rival.face, colour }
    }

    /// The one of most standing on the sides that `is_wanted`, among all that `mission` has or will bring.
    fn of_leader(
        ruleset: &Ruleset,
        mission: &Mission,
        is_wanted: impl Fn(u8, CreatureId) -> bool,
    ) -> Option<Likeness> {
        let position = &mission.scenario.position;
        let standing =
            position.pieces.iter().filter_map(|it| Some((it.side, position.creature_of(it, ruleset).ok()?)));
        let coming =
            position.story.script.iter().flat_map(|entry| &entry.steps).filter_map(|step| match *step {
                ScriptStep::Place { side, creature, .. } => Some((side, creature)),
                _ => None,
            });
        let wanted = standing.chain(coming).filter(|&(side, creature)| is_wanted(side, creature));
        let (side, creature) = wanted.max_by_key(|&(_, creature)| ruleset[creature].standing())?;
        let seat = session::seats(&position.sides).into_iter().nth(side.into())?;
        Some(Likeness { creature, face: seat.face.filter(|_| ruleset[creature].wizard), colour: seat.colour })
    }

    pub fn of_foe(ruleset: &Ruleset, mission: &Mission) -> Option<Likeness> {
        let sides = &mission.scenario.position.sides;
        Likeness::of_leader(ruleset, mission, |side, _| is_foe(sides, side.into()))
    }

    pub fn of_player(ruleset: &Ruleset, mission: &Mission) -> Option<Likeness> {
        Likeness::of_leader(ruleset, mission, |side, _| side == 0)
    }

    pub fn subject(self, ruleset: &Ruleset) -> Subject<'_> {
        Subject::creature(&ruleset[self.creature], self.colour).with_face(self.face)
    }

    /// Framed, beside `content`.
    pub fn beside(
        self,
        ui: &mut Ui,
        flow: &mut Rect,
        ruleset: &Ruleset,
        mut content: impl FnMut(&mut Ui, &mut Rect),
    ) {
        let side = if ui.is_narrow() || ui.is_short() { 56. } else { 68. };
        let square = kit::illustrated(ui, flow, side, |ui, flow| {
            flow.cut_left(4.);
            content(ui, flow)
        });
        kit::portrait(ui, square, self.subject(ruleset), Some(self.colour));
    }
}

pub fn is_foe(sides: &[SideEntry], side: usize) -> bool {
    side > 0 && sides.get(side).is_some_and(|it| it.team.is_none() || it.team != sides[0].team)
}

/// Each rival in `mission`, with the number and the colour of its side.
pub fn rivals(mission: &Mission) -> impl Iterator<Item = (usize, &Rival, Colour)> {
    let sides = &mission.scenario.position.sides;
    let seated = sides.iter().zip(session::seats(sides)).enumerate();
    seated.filter_map(|(number, (side, seat))| Some((number, side.rival.as_deref()?, seat.colour)))
}

impl Quest {
    /// Those of `lines` that are said to a wizard of this drift. A speaker has the colour that it has in `mission`.
    pub(super) fn show_lines(
        &self,
        ui: &mut Ui,
        flow: &mut Rect,
        lines: &[Speech],
        mission: Option<&Mission>,
    ) {
        for line in lines.iter().filter(|line| line.drift.has(self.journey.drift())) {
            match line.who.as_ref().and_then(|who| self.speaker(who, mission)) {
                None => kit::words(ui, flow, &line.words, NARRATION),
                Some((likeness, name)) => likeness.beside(ui, flow, &self.ruleset, |ui, flow| {
                    let style = LABEL.size(14.).colour(theme::side(likeness.colour));
                    kit::line(ui, flow, line.name.as_deref().unwrap_or(name), style);
                    kit::line(ui, flow, &line.words, BODY.size(16.));
                }),
            }
            flow.cut_top(kit::GAP);
        }
    }

    fn speaker(&self, who: &str, mission: Option<&Mission>) -> Option<(Likeness, &str)> {
        let ruleset = &self.ruleset;
        if let Some(rival) = self.rivals.iter().find(|rival| rival.id == who) {
            let seated = mission.into_iter().flat_map(rivals).find(|(_, seated, _)| seated.id == who);
            let colour = seated.map_or(Colour::Flame, |(.., colour)| colour);
            return Some((Likeness::of_rival(ruleset, rival, colour), &rival.name));
        }
        let creature = ruleset.creature_named(who)?;
        // The player's own comes before an enemy of the same kind.
        let present =
            |own| Likeness::of_leader(ruleset, mission?, |side, it| it == creature && (side == 0) == own);
        let absent = Likeness { creature, face: None, colour: Colour::Sun };
        Some((present(true).or_else(|| present(false)).unwrap_or(absent), &ruleset[creature].name))
    }
}
