//! Pictures of creatures, spells and terrain, wherever they are shown.

use super::Ui;
use crate::art::{Emblem, Look, Picture, Ramp, Scenery};
use crate::content::{
    Colour, Creature, Item, Material, Place, Ruleset, Spell, Status, Terrain, TerrainKind, Tiles,
};
use crate::rules::Stats;
use crate::session::Seat;
use crate::ui::paint::{Color, Face, Pose, Rect, RectExt, TextStyle, Tone, vec2};
use crate::ui::theme;

/// Something that has a picture.
#[derive(Clone, Copy)]
pub enum Subject<'a> {
    /// A sprite's name, and a name whose initials stand in if there is no such sprite.
    Sprite(&'a str, &'a str, Look<'a>),
    /// As `Sprite`, for one whose name has a prefix: `status_` or `item_`.
    Badge(&'static str, &'a str, &'a str),
    /// A square of the arena, with something on the floor or not.
    Ground(Option<Scenery>, &'a Tiles),
}

impl<'a> Subject<'a> {
    pub fn creature(creature: &'a Creature, team: Colour) -> Subject<'a> {
        let look = Look { swaps: creature.recolour.swaps(), ..Look::team(team) };
        Subject::Sprite(creature.sprite(), &creature.name, look)
    }

    /// A creature of a seat's, with the face that the seat has chosen if it is a wizard.
    pub fn seated(creature: &'a Creature, seat: &Seat) -> Subject<'a> {
        Subject::creature(creature, seat.colour).with_face(seat.face.filter(|_| creature.wizard))
    }

    pub fn with_face(self, face: Option<u8>) -> Subject<'a> {
        match self {
            Subject::Sprite(sprite, name, look) => Subject::Sprite(sprite, name, Look { face, ..look }),
            other => other,
        }
    }

    pub fn shade(creature: &'a Creature) -> Subject<'a> {
        Subject::Sprite(creature.sprite(), &creature.name, Look { pale: true, ..Look::PLAIN })
    }

    pub fn spell(ruleset: &'a Ruleset, spell: &'a Spell, team: Colour) -> Subject<'a> {
        let own = Subject::Sprite(&spell.id, &spell.name, Look::team(team));
        spell.calls().map_or(own, |creature| Subject::creature(&ruleset[creature], team))
    }

    /// A square of the plain arena.
    pub fn ground(scenery: Option<Scenery>) -> Subject<'a> {
        Subject::Ground(scenery, &Tiles::PLAIN)
    }

    /// As `place` has it, if it is ground or a tree.
    pub fn in_place(self, place: &'a Place) -> Subject<'a> {
        match self {
            Subject::Ground(scenery, _) => Subject::Ground(scenery, &place.tiles),
            Subject::Sprite("tree", ..) => Subject::icon(place.tree()),
            other => other,
        }
    }

    pub fn icon(icon: &'a str) -> Subject<'a> {
        Subject::Sprite(icon, icon, Look::PLAIN)
    }

    pub fn status(status: &'a Status) -> Subject<'a> {
        Subject::Badge("status_", &status.id, &status.name)
    }

    pub fn item(item: &'a Item) -> Subject<'a> {
        Subject::Badge("item_", &item.id, &item.name)
    }

    pub fn orb(alignment: i8, occupied: bool) -> Subject<'static> {
        use Material::{Gold, Ice, Steel, Violet};
        let swaps: [&[(Material, Material)]; 3] = [&[(Ice, Violet), (Violet, Gold)], &[(Ice, Steel)], &[]];
        let look = Look { swaps: theme::by_alignment(alignment, swaps), ..Look::PLAIN };
        Subject::Sprite(if occupied { "orb" } else { "orb_empty" }, "Orb", look)
    }

    pub fn described(kind: &'a TerrainKind, owner: Option<Colour>) -> Subject<'a> {
        Subject::Sprite(kind.sprite(), &kind.name, owner.map_or(Look::PLAIN, Look::team))
    }

    pub fn terrain(ruleset: &'a Ruleset, terrain: Terrain) -> Subject<'a> {
        let sprite = Subject::icon;
        match terrain {
            Terrain::Grass => Subject::ground(Some(Scenery::Tufts(0))),
            Terrain::Wall => Subject::ground(Some(Scenery::Wall { variant: 0, face: true })),
            Terrain::Fire => sprite("fire"),
            Terrain::Described(id) => Subject::described(&ruleset[id], None),
            Terrain::Tree => sprite("tree"),
            Terrain::Door => sprite("door"),
            Terrain::Trap => sprite("trap"),
            Terrain::Web => sprite("web"),
            Terrain::Crystal => sprite("crystal"),
            Terrain::Chasm => Subject::ground(Some(Scenery::Chasm { variant: 0, brinks: [true; 4] })),
            Terrain::Mirkwood => sprite("mirkwood"),
            Terrain::Orb => Subject::orb(1, true),
            Terrain::Shade => Subject::shade(
                ruleset.creatures().next().map_or(&ruleset[ruleset.tuning.wizard], |(_, first)| first),
            ),
        }
    }
}

/// One of a piece's numbers.
#[derive(Clone, Copy)]
pub struct Stat {
    pub icon: &'static str,
    pub name: &'static str,
    pub value: usize,
    pub colour: Color,
}

impl Stat {
    /// Attack, defence and moves, and the range of its missile if it has one.
    pub fn of(creature: &Creature, stats: Stats) -> Vec<Stat> {
        let stat = |icon, name, value: u8, colour| Stat {
            icon,
            name,
            value: value.into(),
            colour: Color::from_hex(colour),
        };
        let mut all = vec![
            stat("icon_sword", "Attack", stats.attack, 0xff8a6c),
            stat("icon_shield", "Defence", stats.defence, 0x6cb8ff),
            stat("icon_boot", "Moves", if creature.moves == 0 { 0 } else { stats.moves }, 0xf0c45c),
        ];
        all.extend(creature.missile.map(|missile| stat("icon_target", "Range", missile.range, 0xc79af5)));
        all
    }
}

/// `area` is square.
pub fn figure(ui: &mut Ui, subject: Subject, area: Rect, pose: Pose) {
    match subject {
        Subject::Badge(prefix, id, name) => {
            figure(ui, Subject::Sprite(&format!("{prefix}{id}"), name, Look::PLAIN), area, pose)
        }
        Subject::Sprite(sprite, _, look) if ui.has_sprite(sprite) => {
            ui.posed(Picture::Sprite(sprite, look), area, pose)
        }
        Subject::Sprite(_, name, look) => {
            let pose = if look.pale { pose.faded(0.5) } else { pose };
            ui.posed(Emblem::Token(look.team), area, Pose { stretch: pose.stretch.abs(), ..pose });
            let initials: String =
                name.split_whitespace().filter_map(|word| word.chars().next()).take(2).collect();
            let style = TextStyle::new(
                Face::Heading,
                (area.h * 0.3).round(),
                theme::SCRIPT.faded(pose.tint.a * pose.stretch.y),
            );
            // Text shrinks only so far by itself, which on a small token would leave just an ellipsis.
            let (initials, room) = (initials.to_uppercase(), area.w * 0.48);
            let fitting = (style.size * room / ui.width(&initials, style)).floor();
            ui.text(area, &initials, style.size(style.size.min(fitting).max(1.)).centre());
        }
        Subject::Ground(scenery, tiles) => {
            let square = area.inset(area.w * 0.14, area.h * 0.14);
            let turf = matches!(scenery, Some(Scenery::Tufts(_))).then_some(Scenery::Turf(0));
            for layer in [Some(Scenery::Floor(0)), turf, scenery].into_iter().flatten() {
                let overflow = square.size() * layer.overflow(tiles);
                ui.posed(Picture::Placed(layer, tiles), square.inset(-overflow.x, -overflow.y), pose);
            }
        }
    }
}

/// A framed picture, on its side's colour if it has one.
pub fn portrait(ui: &mut Ui, area: Rect, subject: Subject, side: Option<Colour>) {
    let light = side.map_or(theme::EDGE, |colour| Color::of(Ramp::of(colour).shadow));
    ui.plate(area, 7., [theme::WELL.mix(light, 0.12); 2], light.mix(theme::PANEL[0], 0.3));
    ui.glow(area.center(), area.w / 2., light);
    ui.shadow(area.point() + area.size() * vec2(0.5, 0.88), area.size() * vec2(0.46, 0.1), 0.6);
    figure(ui, subject, area.inset(area.w * 0.03, area.h * 0.03), Pose::STILL);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Drawings;

    #[test]
    fn a_token_shows_its_initials_at_any_size() {
        let mut ui = Ui::new(Drawings::new());
        for side in [20., 32., 200.] {
            ui.begin(vec2(1024., 600.), 1.);
            let token = Subject::Sprite("undrawn", "Woolly Mammoth", Look::PLAIN);
            figure(&mut ui, token, Rect::new(0., 0., side, side), Pose::STILL);
            assert!(matches!(&ui.written[..], [(place, text)] if text == "WM" && place.w < side / 2.));
        }
    }
}
