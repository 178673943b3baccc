//! What opens over the editor: things to choose from, and the question before work is lost.

use super::browser::Browser;
use super::chart::Chart;
use super::draft::Draft;
use super::scales::Scales;
use super::strokes::Mark;
use super::{Editor, Tab};
use crate::art::Look;
use crate::chance::Seed;
use crate::content::{Colour, Content, CreatureId, Problems, Ruleset, SpellId};
use crate::text;
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::input::Key;
use crate::ui::kit::{Control, Gallery, Picked, Scroll, Subject, Ui};
use crate::ui::paint::{Area, Pose, vec2};
use crate::ui::theme::BODY;

pub enum Dialog {
    Choose(Choice, Gallery),
    Browse(Browser),
    Weigh(Box<Scales>),
    /// The spells of the piece on a square of the map.
    Hand([u8; 2], Scroll),
    Ask(Parting),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Creature,
    Spell,
    Sprite,
    Map,
    Piece,
    Shade,
    Item,
    /// For the piece on a square of the map.
    HandSpell([u8; 2]),
}

impl From<Choice> for Dialog {
    fn from(choice: Choice) -> Dialog {
        Dialog::Choose(choice, Gallery::default())
    }
}

/// What is to be done once nothing would be lost by it.
pub enum Parting {
    Leave,
    Open(Box<Draft>),
    OpenMap(Box<Chart>),
}

impl Parting {
    fn tabs(&self) -> &'static [Tab] {
        match self {
            Parting::Leave => &[Tab::Creatures, Tab::Maps],
            Parting::Open(_) => &[Tab::Creatures],
            Parting::OpenMap(_) => &[Tab::Maps],
        }
    }
}

/// A gallery of things, each with its name and picture. It gives nothing until it is closed.
fn pick<T: Copy>(
    ui: &mut Ui,
    gallery: &mut Gallery,
    title: &str,
    mut things: Vec<(T, &str, Subject)>,
) -> Option<Option<T>> {
    things.sort_by_key(|&(_, name, _)| name.to_lowercase());
    let names: Vec<&str> = things.iter().map(|&(_, name, _)| name).collect();
    let picked = gallery.show(ui, title, &names, vec2(104., 98.), |ui, index, area| {
        ui.figure(things[index].2, area.centred(area.h, area.h), Pose::STILL)
    });
    picked.map(|picked| if let Picked::This(index) = picked { Some(things[index].0) } else { None })
}

fn pick_spell(ui: &mut Ui, gallery: &mut Gallery, ruleset: &Ruleset) -> Option<Option<SpellId>> {
    let spells = ruleset
        .spells()
        .map(|(id, spell)| (id, spell.name.as_str(), Subject::spell(ruleset, spell, Colour::Azure)));
    pick(ui, gallery, "Add a spell", spells.collect())
}

fn creatures(ruleset: &Ruleset, wizards: bool) -> Vec<(CreatureId, &str, Subject<'_>)> {
    let kinds = ruleset.creatures().filter(|(_, kind)| wizards || !kind.wizard);
    kinds.map(|(id, kind)| (id, kind.name.as_str(), Subject::creature(kind, Colour::Azure))).collect()
}

impl Editor {
    /// Goes ahead, or asks first.
    pub(super) fn part(&mut self, parting: Parting) -> Go {
        if parting.tabs().iter().all(|&tab| self.unsaved_on(tab).is_none()) {
            return self.go_ahead(parting);
        }
        self.dialog = Some(Dialog::Ask(parting));
        Go::Stay
    }

    fn go_ahead(&mut self, parting: Parting) -> Go {
        match parting {
            Parting::Leave => return Go::Back,
            Parting::Open(draft) => self.creatures.draft = *draft,
            Parting::OpenMap(chart) => self.maps.chart = *chart,
        }
        self.saved_as = None;
        Go::Stay
    }

    pub(super) fn show_dialog(
        &mut self,
        ui: &mut Ui,
        mut dialog: Dialog,
        shared: &mut Shared,
    ) -> Result<Go, Problems> {
        let closes = match &mut dialog {
            Dialog::Hand(at, scroll) => {
                let adds = self.maps.show_hand(ui, *at, scroll);
                self.dialog = (adds == Some(true)).then(|| Choice::HandSpell(*at).into());
                adds.is_some()
            }
            Dialog::Choose(choice, gallery) => self.choose(ui, *choice, gallery, &shared.content).is_some(),
            Dialog::Browse(browser) => browser.show(ui, |drawing| self.creatures.wear(drawing)),
            Dialog::Weigh(scales) => scales.show(ui),
            Dialog::Ask(parting) => match self.ask(ui, parting) {
                Some(Answer::Cancel) => true,
                Some(answer) => {
                    match (answer, &*parting) {
                        (Answer::Save, Parting::Leave) => self.save_work(shared)?,
                        (Answer::Save, _) => self.save(self.tab, shared)?,
                        _ => {}
                    }
                    ui.reset_focus();
                    return Ok(self.go_ahead(std::mem::replace(parting, Parting::Leave)));
                }
                None => false,
            },
        };
        if closes {
            ui.reset_focus()
        } else {
            self.dialog = Some(dialog)
        }
        Ok(Go::Stay)
    }

    fn choose(
        &mut self,
        ui: &mut Ui,
        choice: Choice,
        gallery: &mut Gallery,
        content: &Content,
    ) -> Option<()> {
        match choice {
            Choice::Creature => {
                let title = "Choose a creature to change or copy";
                if let Some(id) = pick(ui, gallery, title, creatures(&content.ruleset, true))? {
                    let _stays = self.part(Parting::Open(Box::new(Draft::open(&content.ruleset, id))));
                }
            }
            Choice::Map => {
                if let Picked::This(index) = ui.map_gallery(gallery, "Open a map", "A new map", content)? {
                    let new = || Chart::new(&content.ruleset, Seed::fresh().number);
                    let chart = index.checked_sub(1).map_or_else(new, |index| Chart::open(content, index));
                    let _stays = self.part(Parting::OpenMap(Box::new(chart)));
                }
            }
            Choice::Spell => {
                let Draft { ruleset, history, .. } = &mut self.creatures.draft;
                let spell = pick_spell(ui, gallery, ruleset)?;
                history.change(|work| work.creature.spells.extend(spell));
            }
            Choice::HandSpell(at) => {
                let Chart { ruleset, history, .. } = &mut self.maps.chart;
                let spell = pick_spell(ui, gallery, ruleset)?;
                let mut scroll = Scroll::default();
                history.change(|map| {
                    if let Some((piece, spell)) =
                        map.pieces.iter_mut().find(|piece| piece.at == at).zip(spell)
                    {
                        let hand = piece.spells.get_or_insert_default();
                        scroll.reveal(hand.len());
                        hand.push(spell);
                    }
                });
                self.dialog = Some(Dialog::Hand(at, scroll));
            }
            Choice::Item => {
                let ruleset = self.maps.chart.ruleset.clone();
                let items = ruleset.items().map(|(id, item)| (id, item.name.as_str(), Subject::item(item)));
                if let Some(id) = pick(ui, gallery, "Choose an item to place", items.collect())? {
                    self.maps.take_up(Mark::Item(id));
                }
            }
            Choice::Sprite => {
                let is_figure =
                    |id: &&String| !id.starts_with("icon_") && content.ruleset.spell_named(id).is_none();
                let ids: Vec<(&String, String)> = content
                    .drawings
                    .keys()
                    .filter(is_figure)
                    .map(|id| (id, text::capitalised(&id.replace('_', " "))))
                    .collect();
                let sprites =
                    ids.iter().map(|(id, name)| (*id, name.as_str(), Subject::Sprite(id, name, Look::PLAIN)));
                if let Some(id) = pick(ui, gallery, "Choose a drawing", sprites.collect())? {
                    self.creatures.draft.history.change(|work| work.wear_sprite(id));
                }
            }
            Choice::Piece | Choice::Shade => {
                let ruleset = self.maps.chart.ruleset.clone();
                if let Some(id) = pick(ui, gallery, "Choose a creature to place", creatures(&ruleset, false))?
                {
                    self.maps.take_up(if choice == Choice::Piece {
                        Mark::Piece(id)
                    } else {
                        Mark::Shade(id)
                    });
                }
            }
        }
        Some(())
    }

    fn ask(&self, ui: &mut Ui, parting: &Parting) -> Option<Answer> {
        let names =
            parting.tabs().iter().filter_map(|&tab| self.unsaved_on(tab)).map(|name| format!("“{name}”"));
        let (words, style) =
            (format!("There are unsaved changes to {}.", text::listed(names)), BODY.size(16.).centre());
        let height = ui.paragraph_height(500., &words, style);
        let mut area = ui.dialog(vec2(556., 156. + height), "Save first?");
        let places = area.cut_bottom(42.).columns(3, 12.);
        ui.paragraph(area, &words, style);
        let answers = [
            (Answer::Cancel, Control::new("Cancel").key(Key::Escape)),
            (Answer::Discard, Control::new("Discard")),
            (Answer::Save, Control::gold("Save").key(Key::Enter)),
        ];
        let escape = ui.pressed(Key::Escape).then_some(Answer::Cancel);
        places.zip(answers).fold(escape, |given, (place, (answer, control))| {
            ui.button(place, control).then_some(answer).or(given)
        })
    }
}

#[derive(Clone, Copy)]
enum Answer {
    Cancel,
    Discard,
    Save,
}
