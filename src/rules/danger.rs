//! Where a side could be struck before its next turn, as far as anyone can see. Hidden spells are not counted.

use super::{Board, Feature, Grid, Ground, Piece, SideId, Square};
use enumset::{EnumSet, EnumSetType};

#[derive(Debug, EnumSetType)]
pub enum Threat {
    /// An enemy can walk or fly up and strike.
    Melee,
    Missile,
    Fire,
    Mirkwood,
    Falling,
    Trap,
}

impl Board {
    pub fn danger(&self, side: SideId) -> Grid<EnumSet<Threat>> {
        let mut danger = self.tiles.like(EnumSet::new());
        for enemy in self.enemies_of(side) {
            self.mark_threats(&enemy.rested(), &mut danger);
        }
        for at in self.tiles.squares() {
            let tile = &self.tiles[at];
            if tile.ground.is_fire() {
                self.mark_around(at, Threat::Fire, &mut danger);
            }
            if tile.feature == Some(Feature::Mirkwood { asleep_until: None }) {
                self.mark_around(at, Threat::Mirkwood, &mut danger);
            }
            if tile.ground == Ground::Trap {
                danger[at] |= Threat::Trap;
            }
            if self.is_doomed(at) {
                danger[at] |= Threat::Falling;
            }
        }
        for at in self.tiles.squares().filter(|&at| !self.tiles[at].ground.is_open()) {
            danger[at].clear();
        }
        danger
    }

    fn mark_threats(&self, enemy: &Piece, danger: &mut Grid<EnumSet<Threat>>) {
        // Its own square is empty once it has walked off, so it must not block its own shots.
        let mut board = self.clone();
        board.remove(enemy.at);
        let range = self.missile(enemy).map_or(0, |missile| missile.range);
        for stop in self.reach(enemy).stops().iter().filter(|stop| stop.moves_left > 0) {
            let from = stop.at;
            self.mark_around(from, Threat::Melee, danger);
            for to in self.flight(&Piece { at: from, moves_left: stop.moves_left, ..*enemy }) {
                if self.check_eyes(&enemy.placed(from, 1), to).is_ok() {
                    danger[to] |= Threat::Melee;
                }
            }
            for to in self.tiles.around(from, range).filter(|&to| to != from && self.within(from, range, to))
            {
                if !danger[to].contains(Threat::Missile)
                    && self.check_eyes(&enemy.placed(from, 1), to).is_ok()
                    && board.missile_obstacle(&enemy.placed(from, 1), to).is_none()
                {
                    danger[to] |= Threat::Missile;
                }
            }
        }
    }

    fn mark_around(&self, from: Square, threat: Threat, danger: &mut Grid<EnumSet<Threat>>) {
        for at in self.tiles.around(from, 1).filter(|&at| !self.is_squeeze(from, at)) {
            danger[at] |= threat;
        }
    }
}
