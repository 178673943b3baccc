//! What opens over the editor: things to choose from, and the question before work is lost.

use super::creature::balance_dialog::BalanceDialog;
use super::creature::draft::CreatureDraft;
use super::map::draft::MapDraft;
use super::map::strokes::Paint;
use super::offers::{self, Offer};
use super::spell::draft::SpellDraft;
use super::{Editor, Tab};
use crate::art::Look;
use crate::chance::Seed;
use crate::content::{Changes, Colour, CreatureId, Problems, Ruleset, SpellId};
use crate::text;
use crate::ui::app::{Go, Shared};
use crate::ui::input::Key;
use crate::ui::kit::{self, Control, Gallery, Picked, Subject, Ui};
use crate::ui::paint::{Pose, RectExt, vec2};
use crate::ui::screens;
use crate::ui::theme::BODY;
use std::path::PathBuf;

pub enum Dialog {
    Choose(Choice, Gallery),
    /// The files, to find a picture among.
    Browse,
    Offers(Vec<Offer>),
    /// Whether to save in spite of these words.
    Confirm(Tab, String),
    /// Whether to make these changes, which take the work on this tab out of the files.
    Remove(Changes),
    Weigh(Box<BalanceDialog>),
    /// The spells of the piece on a square of the map.
    Hand([u8; 2]),
    Ask(UnsavedWork),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Creature,
    Spell,
    SpellToEdit,
    Terrain,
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
pub enum UnsavedWork {
    Leave,
    Open(Box<CreatureDraft>),
    OpenSpell(Box<SpellDraft>),
    OpenMap(Box<MapDraft>),
    OpenFile(PathBuf),
}

impl UnsavedWork {
    fn tabs(&self) -> &'static [Tab] {
        match self {
            UnsavedWork::Leave => &Tab::ALL,
            UnsavedWork::OpenSpell(_) => &[Tab::Spells],
            UnsavedWork::OpenFile(_) => &[Tab::Files],
            UnsavedWork::Open(_) => &[Tab::Creatures],
            UnsavedWork::OpenMap(_) => &[Tab::Maps],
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
    things.sort_by_cached_key(|&(_, name, _)| name.to_lowercase());
    let names: Vec<&str> = things.iter().map(|&(_, name, _)| name).collect();
    let picked = gallery.show(ui, title, &names, vec2(104., 98.), |ui, index, area| {
        kit::figure(ui, things[index].2, area.centred(area.h, area.h), Pose::STILL)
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
    pub(super) fn part(&mut self, parting: UnsavedWork, shared: &Shared) -> Go {
        if parting.tabs().iter().all(|&tab| self.unsaved_on(tab).is_none()) {
            return self.go_ahead(parting, shared);
        }
        self.dialog = Some(Dialog::Ask(parting));
        Go::Stay
    }

    fn go_ahead(&mut self, parting: UnsavedWork, shared: &Shared) -> Go {
        match parting {
            UnsavedWork::Leave => return Go::Back,
            UnsavedWork::Open(draft) => self.creatures.draft = *draft,
            UnsavedWork::OpenSpell(draft) => self.spells.draft = *draft,
            UnsavedWork::OpenFile(path) => self.files.open(&path, shared),
            UnsavedWork::OpenMap(map_draft) => self.maps.map_draft = *map_draft,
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
            Dialog::Hand(at) => {
                let adds = self.maps.show_hand(ui, *at);
                self.dialog = (adds == Some(true)).then(|| Choice::HandSpell(*at).into());
                adds.is_some()
            }
            Dialog::Choose(choice, gallery) => self.choose(ui, *choice, gallery, shared).is_some(),
            // It is a screen of its own.
            Dialog::Browse => true,
            Dialog::Offers(all) => offers::choose(ui, all)
                .map(|picked| {
                    picked.map(|offer| match self.tab {
                        Tab::Spells => self.spells.draft.history.change(|work| offer.accept(&mut work.json)),
                        _ => self.creatures.accept(offer),
                    })
                })
                .is_some(),
            Dialog::Confirm(tab, words) => {
                let answer = confirm(ui, "Save all the same?", words, "Save");
                if answer == Some(true) {
                    self.save(*tab, shared, true)?;
                }
                answer.is_some()
            }
            Dialog::Remove(changes) => {
                let (name, is_shipped) = (self.work(self.tab).name(), self.work(self.tab).is_shipped());
                let answer = match is_shipped {
                    true => confirm(
                        ui,
                        "Put it back as shipped?",
                        &format!("Your changes to “{name}” will be gone for good."),
                        "Put it back",
                    ),
                    false => confirm(ui, "Delete it?", &format!("“{name}” will be gone for good."), "Delete"),
                };
                if answer == Some(true)
                    && let Err(problems) = self.remove(changes, shared)
                {
                    let is_in_use = problems.0.iter().any(|problem| problem.position.is_some());
                    let title = if is_in_use {
                        "It is still in use. Without it, this would break"
                    } else {
                        "That cannot be done"
                    };
                    return Ok(Go::open(crate::ui::screens::Mistakes::new(title, &problems)));
                }
                answer.is_some()
            }
            Dialog::Weigh(scales) => scales.show(ui),
            Dialog::Ask(parting) => match self.ask(ui, parting) {
                Some(Answer::Cancel) => true,
                Some(answer) => {
                    for &tab in parting.tabs().iter().filter(|_| matches!(answer, Answer::Save)) {
                        if self.unsaved_on(tab).is_some() && !self.save(tab, shared, false)? {
                            return Ok(Go::Stay);
                        }
                    }
                    ui.reset_focus();
                    return Ok(self.go_ahead(std::mem::replace(parting, UnsavedWork::Leave), shared));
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

    fn choose(&mut self, ui: &mut Ui, choice: Choice, gallery: &mut Gallery, shared: &Shared) -> Option<()> {
        let content = &shared.content;
        match choice {
            Choice::Creature => {
                let title = "Choose a creature to change or copy";
                if let Some(id) = pick(ui, gallery, title, creatures(&content.ruleset, true))? {
                    let _stays =
                        self.part(UnsavedWork::Open(Box::new(CreatureDraft::open(content, id))), shared);
                }
            }
            Choice::Map => {
                if let Picked::This(index) =
                    screens::map_gallery(ui, gallery, "Open a map", "A new map", content)?
                {
                    let new = || MapDraft::new(content, Seed::fresh().number);
                    let map_draft =
                        index.checked_sub(1).map_or_else(new, |index| MapDraft::open(content, index));
                    let _stays = self.part(UnsavedWork::OpenMap(Box::new(map_draft)), shared);
                }
            }
            Choice::SpellToEdit => {
                let ruleset = &content.ruleset;
                let spells = ruleset.spells().filter(|(_, spell)| !spell.id.starts_with("call_"));
                let spells = spells.map(|(id, spell)| {
                    (Some(id), spell.name.as_str(), Subject::spell(ruleset, spell, Colour::Azure))
                });
                let new = (None, "A new spell", Subject::Sprite("icon_star", "", Look::PLAIN));
                if let Some(id) =
                    pick(ui, gallery, "Choose a spell to change or copy", spells.chain([new]).collect())?
                {
                    let draft =
                        id.map_or_else(|| SpellDraft::new(content), |id| SpellDraft::open(content, id));
                    let _stays = self.part(UnsavedWork::OpenSpell(Box::new(draft)), shared);
                }
            }
            Choice::Terrain => {
                let ruleset = self.maps.map_draft.ruleset.clone();
                let kinds = ruleset
                    .terrain()
                    .map(|(id, kind)| (id, kind.name.as_str(), Subject::described(kind, None)));
                if let Some(id) = pick(ui, gallery, "Choose terrain to place", kinds.collect())? {
                    self.maps.take_up(Paint::Terrain(id));
                }
            }
            Choice::Spell => {
                let CreatureDraft { ruleset, history, .. } = &mut self.creatures.draft;
                let spell = pick_spell(ui, gallery, ruleset)?;
                history.change(|work| work.creature.spells.extend(spell));
            }
            Choice::HandSpell(at) => {
                let MapDraft { ruleset, history, .. } = &mut self.maps.map_draft;
                let spell = pick_spell(ui, gallery, ruleset)?;
                history.change(|map| {
                    if let Some((piece, spell)) =
                        map.position.pieces.iter_mut().find(|piece| piece.at == at).zip(spell)
                    {
                        piece.spells.get_or_insert_default().push(spell);
                    }
                });
                self.dialog = Some(Dialog::Hand(at));
            }
            Choice::Item => {
                let ruleset = self.maps.map_draft.ruleset.clone();
                let items = ruleset.items().map(|(id, item)| (id, item.name.as_str(), Subject::item(item)));
                if let Some(id) = pick(ui, gallery, "Choose an item to place", items.collect())? {
                    self.maps.take_up(Paint::Item(id));
                }
            }
            Choice::Sprite => {
                let is_figure = |id: &&String| {
                    self.tab == Tab::Spells
                        || (!id.starts_with("icon_") && content.ruleset.spell_named(id).is_none())
                };
                let ids: Vec<(&String, String)> = content
                    .drawings
                    .keys()
                    .filter(is_figure)
                    .map(|id| (id, text::capitalised(&id.replace('_', " "))))
                    .collect();
                let sprites =
                    ids.iter().map(|(id, name)| (*id, name.as_str(), Subject::Sprite(id, name, Look::PLAIN)));
                if let Some(id) = pick(ui, gallery, "Choose a drawing", sprites.collect())? {
                    match self.tab {
                        Tab::Spells => self.spells.wear(content.drawings[id].clone()),
                        _ => self.creatures.draft.history.change(|work| work.use_sprite(id)),
                    }
                }
            }
            Choice::Piece | Choice::Shade => {
                let ruleset = self.maps.map_draft.ruleset.clone();
                if let Some(id) = pick(ui, gallery, "Choose a creature to place", creatures(&ruleset, false))?
                {
                    self.maps.take_up(if choice == Choice::Piece {
                        Paint::Piece(id)
                    } else {
                        Paint::Shade(id)
                    });
                }
            }
        }
        Some(())
    }

    fn ask(&self, ui: &mut Ui, parting: &UnsavedWork) -> Option<Answer> {
        let names =
            parting.tabs().iter().filter_map(|&tab| self.unsaved_on(tab)).map(|name| format!("“{name}”"));
        let words = format!("There are unsaved changes to {}.", text::listed(names));
        let answers = [
            Control::new("Cancel").id("cancel").key(Key::Escape),
            Control::new("Discard").id("discard"),
            Control::gold("Save").id("save").key(Key::Enter),
        ];
        question(ui, "Save first?", &words, &answers).map(|id| match id {
            "save" => Answer::Save,
            "discard" => Answer::Discard,
            _ => Answer::Cancel,
        })
    }
}

/// Gives the id of the answer.
fn question<'a>(ui: &mut Ui, title: &'a str, words: &str, answers: &'a [Control]) -> Option<&'a str> {
    let dialog = kit::Dialog::new(title, 556.).footer(answers);
    dialog.show(ui, |ui, flow| kit::words(ui, flow, words, BODY.size(16.).centre())).1
}

fn confirm(ui: &mut Ui, title: &str, words: &str, yes: &str) -> Option<bool> {
    question(ui, title, words, &kit::answers("Cancel", yes)).map(|id| id == "yes")
}

#[derive(Clone, Copy)]
enum Answer {
    Cancel,
    Discard,
    Save,
}
