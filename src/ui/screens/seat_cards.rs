//! The set-up screen's cards: one for each seat, and one for each of a map's hordes.

use super::map_picker::MapPicker;
use super::seats::PLAYERS;
use crate::content::{Colour, Content, Player, SideEntry};
use crate::rules::SideId;
use crate::session::{self, Seat};
use crate::text;
use crate::ui::kit::{self, Control, GAP, Subject, Ui, after};
use crate::ui::paint::{Pose, Rect, RectExt, TextStyle, Tone};
use crate::ui::settings::SetUp;
use crate::ui::theme::{self, HEADING, NOTE};

const PADDING: f32 = 10.;
const INTRODUCTION: TextStyle = NOTE.size(12.).centre();

pub struct SeatCards<'a> {
    pub set_up: &'a mut SetUp,
    /// For a match that is played together: which seats are at this screen, if they are people's.
    pub at_screen: &'a mut Option<[bool; SideId::MOST]>,
    pub maps: &'a MapPicker,
    pub choosing_rival: &'a mut Option<usize>,
    pub content: &'a Content,
}

impl SeatCards<'_> {
    /// A roomy screen has a row of four places. A compact one has only the cards that are in use, and they are wider.
    pub fn show(&mut self, ui: &mut Ui, flow: &mut Rect) {
        let (count, hordes) = (self.set_up.seats.len(), self.maps.hordes());
        let room = SideId::MOST.saturating_sub(hordes);
        let (places, least_width) =
            if ui.is_compact() { (count + hordes, 290.) } else { (SideId::MOST, 200.) };
        let width =
            kit::grid(&mut flow.clone(), places, least_width, 0.).first().map_or(flow.w, |card| card.w);
        let content =
            ui.measure(width - 2. * PADDING, |ui, flow| (count > 0).then(|| self.show_seat(ui, flow, 0)));
        let cards = kit::grid(flow, places, least_width, content + 2. * PADDING - GAP);
        let mut leaving = None;
        for (index, &card) in cards.iter().enumerate().take(count) {
            let mut inner = draw_card(ui, card, self.colour(index));
            leaving = self.show_seat(ui, &mut inner, index).then_some(index).or(leaving);
        }
        let (empty, for_hordes) =
            cards.split_at(cards.len().saturating_sub(hordes).max(count).min(cards.len()));
        let empty = empty.get(count..).unwrap_or_default();
        empty.iter().for_each(|&card| ui.outline(card, 8., 1., theme::BORDER));
        self.draw_hordes(ui, for_hordes);
        if count < room {
            let place =
                empty.first().map_or_else(|| kit::row(ui, flow, 40.), |card| card.centred(card.w - 40., 42.));
            if kit::button(ui, place, Control::new("Add a wizard").id("add_a_wizard")) {
                self.set_up
                    .add_seat(None, if self.at_screen.is_some() { Player::Human } else { Player::Adept });
            }
        }
        if let Some(index) = leaving {
            self.set_up.remove_seat(index);
            self.at_screen.iter_mut().for_each(|at_screen| at_screen[index..].rotate_left(1));
        }
    }

    fn colour(&self, index: usize) -> Colour {
        self.set_up.seats[index].colour.unwrap_or(Colour::Azure)
    }

    /// Says whether the seat is to be removed.
    fn show_seat(&mut self, ui: &mut Ui, flow: &mut Rect, index: usize) -> bool {
        let can_leave = self.set_up.seats.len() > *self.maps.room().start();
        let mut corner = Rect { x: flow.right() - 32., w: 32., h: 30., ..*flow };
        let mut face = Rect { w: 52., h: 30., ..*flow };
        let faces = self.show_kind(ui, flow, index);
        let mut name = kit::row(ui, flow, 32.);
        if can_leave && ui.is_compact() {
            corner = name.cut_right(46.).cut_right(40.);
        }
        if faces.len() > 1 {
            if ui.is_compact() {
                face = name.cut_right(66.).cut_right(60.);
            }
            if kit::button(ui, face, Control::new("Face").id(&format!("face_{index}"))) {
                let chosen = &mut self.set_up.seats[index].face;
                *chosen = after(&faces, chosen.filter(|_| faces.contains(chosen)));
            }
        }
        let leaves = can_leave
            && kit::button(ui, corner, Control::new("").icon("icon_cross").id(&format!("remove_{index}")));
        ui.identify(&format!("name_{index}"), name);
        let typed = self.set_up.seats[index].name.get_or_insert_default();
        kit::text_field(ui, name, typed, Seat::LONGEST_NAME, "", false);
        let mut player = kit::row(ui, flow, 32.);
        if ui.is_compact() {
            self.show_rival(ui, &mut player, index);
        }
        self.show_player(ui, player, index);
        let mut colours = kit::row(ui, flow, 32.);
        let mut place = match ui.is_compact() {
            true => colours.cut_right(colours.w - 172.).inset(2., 0.).offset((2., 0.).into()),
            false => kit::row(ui, flow, 32.),
        };
        self.show_colours(ui, colours, index);
        if !ui.is_compact() {
            self.show_rival(ui, &mut place, index);
        }
        let team = &mut self.set_up.seats[index].team;
        if kit::button(ui, place, Control::new(&text::team_name(*team)).id(&format!("team_{index}"))) {
            *team = after(&SideEntry::TEAMS, *team);
        }
        leaves
    }

    /// The seat's wizard, with arrows that choose its kind and a line on what that kind does. Gives its faces.
    fn show_kind(&mut self, ui: &mut Ui, flow: &mut Rect, index: usize) -> Vec<Option<u8>> {
        let (ruleset, colour) = (&self.content.ruleset, self.colour(index));
        let SideEntry { kind: chosen, face, .. } = &mut self.set_up.seats[index];
        let kinds: Vec<_> = ruleset.wizard_kinds().collect();
        let id =
            chosen.as_ref().and_then(|id| ruleset.wizard_named(id).ok()).unwrap_or(ruleset.tuning.wizard);
        let introduce = |id| text::introduce_kind(ruleset, &ruleset[id]);
        // The longest decides, so that the cards are alike and keep still.
        let tallest = |ui: &Ui, width| {
            kinds
                .iter()
                .map(|&id| ui.paragraph_height(width, &introduce(id), INTRODUCTION))
                .fold(0., f32::max)
        };
        let (picture, title, words);
        if ui.is_compact() {
            title = kit::row(ui, flow, 40.);
            let mut strip = flow.cut_top(tallest(ui, flow.w - 84.).max(76.) + GAP);
            strip.cut_bottom(GAP);
            picture = strip.cut_left(84.).centred(80., 80.);
            words = strip.centred(strip.w, ui.paragraph_height(strip.w, &introduce(id), INTRODUCTION));
        } else {
            let side = (ui.screen().h - 600.).clamp(56., 124.);
            picture = flow.cut_top(side).centred(side, side);
            title = flow.cut_top(32.).cut_top(28.);
            words = flow.cut_top(tallest(ui, flow.w) + 6.);
        }
        ui.glow(picture.center(), picture.h, theme::side(colour).faded(0.3));
        kit::figure(ui, Subject::creature(&ruleset[id], colour).with_face(*face), picture, Pose::STILL);
        ui.paragraph(words, &introduce(id), INTRODUCTION);
        if let Some(next) = kit::carousel(ui, title, &ruleset[id].name, &kinds, id) {
            *chosen = Some(ruleset[next].id.clone());
        }
        ui.faces(ruleset[id].sprite())
    }

    /// For a computer's seat at one screen, takes a button from the right of `row`.
    fn show_rival(&mut self, ui: &mut Ui, row: &mut Rect, index: usize) {
        let is_computers = self.set_up.seats[index].seat != Player::Human;
        if is_computers && self.at_screen.is_none() && !self.content.rivals.is_empty() {
            let rival = Control::new("Rival…").chosen(self.set_up.rival(index, self.content).is_some());
            if kit::button(ui, row.cut_right(82.).cut_right(78.), rival.id(&format!("rival_{index}"))) {
                *self.choosing_rival = Some(index);
            }
        }
    }

    fn show_player(&mut self, ui: &mut Ui, area: Rect, index: usize) {
        let is_rival = self.set_up.rival(index, self.content).is_some();
        let player = &mut self.set_up.seats[index].seat;
        let at_screen = self.at_screen.as_mut().map(|at_screen| &mut at_screen[index]);
        let (icon, label) = match (*player, at_screen.as_deref()) {
            (Player::Human, None) => ("icon_person", "Human".to_owned()),
            (Player::Human, Some(true)) => ("icon_person", "At this screen".to_owned()),
            (Player::Human, Some(false)) => ("icon_person", "Phone or friend".to_owned()),
            (level, _) => ("icon_computer", format!("Computer: {}", text::word(level))),
        };
        if kit::button(ui, area, Control::new(&label).id(&format!("seat_{index}")).icon(icon)) {
            match at_screen {
                Some(at_screen @ false) if *player == Player::Human => *at_screen = true,
                at_screen => {
                    at_screen.into_iter().for_each(|at_screen| *at_screen = false);
                    // A rival goes round the levels, and is never a person.
                    let players = &PLAYERS[usize::from(is_rival)..];
                    *player = after(players, *player);
                }
            }
        }
    }

    fn show_colours(&mut self, ui: &mut Ui, area: Rect, index: usize) {
        let seats = &mut self.set_up.seats;
        for (place, colour) in area.columns(Colour::ALL.len(), 4.).zip(Colour::ALL) {
            if kit::button(ui, place, Control::new("").chosen(seats[index].colour == Some(colour))) {
                // Taking another seat's colour gives it this one's.
                let old = seats[index].colour;
                seats
                    .iter_mut()
                    .filter(|seat| seat.colour == Some(colour))
                    .for_each(|seat| seat.colour = old);
                seats[index].colour = Some(colour);
            }
            kit::pip(ui, place.center(), 24., colour);
        }
    }

    fn draw_hordes(&self, ui: &mut Ui, cards: &[Rect]) {
        let Some(map) = self.maps.chosen(self.content) else { return };
        let sides = self.maps.line_up(&self.set_up.seats);
        let seats = session::seats(&sides).into_iter().zip(&sides).filter(|(_, side)| side.horde);
        let numbers = (0..).zip(&map.position.sides).filter(|(_, side)| side.horde);
        for ((&card, (seat, side)), (number, _)) in cards.iter().zip(seats).zip(numbers) {
            let pieces = map.position.pieces.iter().filter(|piece| piece.side == number);
            let kinds = pieces.map(|piece| &self.content.ruleset[piece.creature]);
            let mut inner = draw_card(ui, card, seat.colour);
            let mut words = inner.cut_bottom(120.);
            let picture = inner.centred(inner.h.min(160.), inner.h.min(160.));
            ui.glow(picture.center(), picture.h * 0.7, theme::side(seat.colour).faded(0.3));
            if let Some(chief) = kinds.clone().max_by_key(|kind| kind.standing()) {
                kit::figure(ui, Subject::creature(chief, seat.colour), picture, Pose::STILL);
            }
            ui.text(words.cut_top(36.), &seat.name, HEADING.size(17.).centre());
            let (pieces, team) = (text::counted(kinds.count(), "piece"), text::team_name(side.team));
            let about = format!("The map’s own horde of {pieces}, played by the computer. {team}.");
            ui.paragraph(words, &about, NOTE.size(13.).centre());
        }
    }
}

/// Returns the room inside.
fn draw_card(ui: &mut Ui, card: Rect, colour: Colour) -> Rect {
    let colour = theme::side(colour);
    ui.plate(card, 8., [theme::WELL.mix(colour, 0.14), theme::WELL], colour.mix(theme::WELL, 0.5));
    card.inset(PADDING, PADDING)
}
