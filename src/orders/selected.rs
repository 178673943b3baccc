//! What pointing at a square would tell the selected piece to do.

use crate::chance::Odds;
use crate::content::{Half, SpellId, TargetKind, Terrain};
use crate::rules::abilities::Source;
use crate::rules::combat::{self, duel};
use crate::rules::spells::target;
use crate::rules::{
    self, Blow, BlowKind, Board, Cast, Command, Delivery, Forecast, Phase, Piece, Refusal, Square, Strike,
    View, check, forecast, legal, movement, space,
};
use crate::rules::{auras, engagement, mounts, terrain};

/// A spell that has been chosen from the book and is being aimed.
#[derive(Clone, Copy, Debug)]
pub struct ChosenSpell {
    pub spell: SpellId,
    pub illusion: bool,
    pub gift: Option<SpellId>,
    /// The piece to be copied, while a place for the copy is being picked.
    pub original: Option<Square>,
}

impl ChosenSpell {
    /// The real spell, whatever was chosen.
    pub fn cast(self, from: Square, at: Square) -> Cast {
        let (to, place) = self.original.map_or((at, None), |original| (original, Some(at)));
        Cast { gift: self.gift, place, ..Cast::new(from, self.spell, Some(to)) }
    }
}

pub struct Order {
    /// The squares to walk through first, each with the moves spent by then.
    pub walk: Vec<(Square, u8)>,
    pub deed: Option<Command>,
    pub forecast: Option<Forecast>,
}

impl Order {
    pub fn commands(&self, from: Square) -> impl Iterator<Item = Command> + use<> {
        self.walk.last().map(|&(to, _)| Command::Move { from, to }).into_iter().chain(self.deed)
    }

    /// Where the piece will be, unless it lands a blow from the air.
    pub fn end(&self, from: Square) -> Square {
        match self.deed {
            Some(Command::Fly { to, .. }) if !self.strikes() => to,
            _ => self.walk.last().map_or(from, |&(at, _)| at),
        }
    }

    pub fn strikes(&self) -> bool {
        self.forecast.as_ref().is_some_and(|forecast| forecast.hits.is_some())
    }

    pub fn springs_a_trap(&self, board: &Board) -> bool {
        self.walk.iter().any(|&(at, _)| board.tiles()[at].has(Terrain::Trap))
    }

    /// The chance to kill, and then the damage to be expected, in hundredths.
    pub fn promise(&self) -> (Odds, u32) {
        let Some(forecast) = &self.forecast else { return (Odds::CERTAIN, 0) };
        let damage = |strike: &Strike| Some(u32::from(strike.harm?.mean) * u32::from(strike.odds.shown()));
        (forecast.kills().unwrap_or(forecast.odds()), forecast.strikes.iter().filter_map(damage).sum())
    }
}

/// The selected piece, with what it is about to do.
#[derive(Clone, Copy)]
pub struct Selected<'a> {
    pub view: View<'a>,
    pub piece: &'a Piece,
    pub phase: Phase,
    pub aim: Option<ChosenSpell>,
    pub height: Option<Half>,
    /// Whether a rival can see the screen, so that nothing on it may depend on a bluff.
    pub is_watched: bool,
}

impl Selected<'_> {
    pub fn order(self, to: Square) -> Result<Order, Refusal> {
        let from = self.piece.at;
        match (self.phase, self.aim) {
            (Phase::Moving, _) if duel::is_dying_friend(self.view.board, self.piece, to) => self.help(to),
            (Phase::Casting, Some(aim)) => {
                let mut cast = Cast { illusion: aim.illusion && !self.is_watched, ..aim.cast(from, to) };
                let kind = self.view.board.ruleset()[aim.spell].target.kind;
                cast.to.take_if(|to| kind == TargetKind::Caster && *to == from);
                self.deed(Command::Cast(cast))
            }
            (Phase::Firing, _) => self.deed(Command::Fire { from, to }),
            (Phase::Flying, _) => self.deed(Command::Fly { from, to, aim: None }),
            _ if self.is_target(to) => self.best_blow(to),
            _ => self.walk(to),
        }
    }

    /// A step by key: at an enemy it is always a blow by hand.
    pub fn step(self, to: Square) -> Result<Order, Refusal> {
        if self.is_target(to) {
            self.deed(Command::Attack { from: self.piece.at, to, aim: None })
        } else if duel::is_dying_friend(self.view.board, self.piece, to) {
            self.help(to)
        } else {
            self.walk(to)
        }
    }

    /// Whether there is something on the square that this piece would strike rather than walk to.
    pub fn is_target(self, at: Square) -> bool {
        let board = self.view.board;
        // Terrain that it can walk into is more likely wanted as shelter than as a target.
        let is_way_in =
            || board.tiles()[at].patch().is_some() && movement::obstacle(board, self.piece, at).is_none();
        board.tiles().contains(at)
            && !is_way_in()
            && matches!(
                combat::strike_for(board, &Blow::by_hand(self.piece, at)),
                Ok(_) | Err(Refusal::Undead)
            )
    }

    /// Every square at which there is an order to give, except by walking.
    pub fn targets(self) -> Vec<Square> {
        let (board, piece) = (self.view.board, self.piece);
        match (self.phase, self.aim) {
            (Phase::Casting, Some(ChosenSpell { spell, original: Some(of), .. })) => {
                target::places(board, piece, &board.ruleset()[spell], of)
            }
            (Phase::Casting, Some(aim)) => {
                legal::spell_targets(board, piece, &board.ruleset()[aim.spell]).collect()
            }
            (Phase::Firing, _) => legal::missile_targets(board, piece).collect(),
            (Phase::Flying, _) => legal::flight_targets(board, piece).collect(),
            (Phase::Moving, _) => {
                let range = board.kind(piece).missile.map_or(0, |missile| missile.range);
                let stands: Vec<Piece> = movement::reach(board, piece).arrivals(piece).collect();
                // This makes no forecast, which is slow where crystals are many.
                let can_strike = |at| {
                    let can = |kind: BlowKind| stands.iter().any(|it| kind.command(board, it, at).is_ok());
                    BlowKind::ALL.into_iter().any(can)
                };
                let near = board.tiles().around(piece.at, piece.moves_left.saturating_add(range));
                near.filter(|&at| self.is_target(at) && can_strike(at)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The targets in the order that the cursor visits them: pieces before bare squares, and the nearest first.
    pub fn targets_in_order(self) -> Vec<Square> {
        let (board, mut targets) = (self.view.board, self.targets());
        if self.aim.is_some_and(|aim| aim.original.is_some()) {
            return targets;
        }
        let rank = |&at: &Square| {
            let piece = board.piece_at(at).map(|piece| (piece.proven, piece.at == self.piece.at));
            let to_enemy = space::clearance(board, self.piece.side, at);
            (piece.is_none(), piece, !self.is_target(at), to_enemy, board.distance_squared(at, self.piece.at))
        };
        targets.sort_by_cached_key(rank);
        targets
    }

    pub fn deed(self, command: Command) -> Result<Order, Refusal> {
        self.aimed(Order {
            walk: Vec::new(),
            deed: Some(command),
            forecast: Some(forecast::of(self.view, command)?),
        })
    }

    /// `order` at the height that the player has chosen, if its blow can be aimed.
    fn aimed(self, mut order: Order) -> Result<Order, Refusal> {
        if let (Some(height), Some(deed), Some(forecast)) =
            (self.height, &mut order.deed, &mut order.forecast)
            && let [strike] = &mut forecast.strikes[..]
            && let Some(best) = strike.blow.aim
            && deed.aimed(Some(best)) != *deed
        {
            strike.blow.aim = Some(rules::Aim { at: height, ..best });
            (*deed, *strike) =
                (deed.aimed(strike.blow.aim), combat::strike_for(self.view.board, &strike.blow)?);
        }
        Ok(order)
    }

    /// The dying friends that the piece can get to and help, the nearest first.
    pub fn dying_friends(self) -> Vec<Square> {
        let everyone = self.view.board.pieces().iter().map(|other| other.at);
        let mut dying_friends: Vec<Square> = everyone
            .filter(|&at| duel::is_dying_friend(self.view.board, self.piece, at) && self.help(at).is_ok())
            .collect();
        dying_friends.sort_by_cached_key(|&at| self.view.board.distance_squared(at, self.piece.at));
        dying_friends
    }

    /// Getting on the nearest mount that the piece can get to, or off the one that it rides: into an orb or other
    /// shelter if it can, and otherwise away from the enemy.
    pub fn ride(self) -> Result<Order, Refusal> {
        let board = self.view.board;
        if mounts::is_rider(board, self.piece) {
            let rank = |to: Square| {
                (board.tiles()[to].feature.is_some(), space::clearance(board, self.piece.side, to))
            };
            let best = mounts::commands(board, self.piece)
                .into_iter()
                .max_by_key(|command| command.target().map(rank));
            return self.deed(best.ok_or(Refusal::NoRoom)?);
        }
        let steeds =
            board.pieces_of(self.piece.side).filter(|piece| self.piece.wizard && board.kind(piece).mount);
        steeds
            .filter_map(|mount| self.ride_on(mount.at).ok())
            .min_by_key(|order| order.walk.len())
            .ok_or(Refusal::NoMount)
    }

    pub fn ride_on(self, to: Square) -> Result<Order, Refusal> {
        let arrived = self.approach(|piece| mounts::check_ride(self.view.board, piece, to).is_ok())?;
        Ok(Order {
            walk: self.path(arrived.at),
            deed: Some(Command::Ride { from: arrived.at, to }),
            forecast: None,
        })
    }

    /// What to say of `order` besides its odds: that the piece may be held back, or what it walks into.
    pub fn caution(self, order: &Order) -> Option<String> {
        let (board, from) = (self.view.board, self.piece.at);
        let leaves =
            order.commands(from).next().is_some_and(|first| engagement::leaves(board, self.piece, first));
        let held = engagement::grip(board, self.piece)
            .filter(|_| leaves)
            .map(|(_, odds)| format!("{}% to be held", odds.shown()));
        let end = self.piece.placed(order.end(from), 0);
        let peril =
            Selected::peril(self.view, &end).filter(|_| end.at != from).map(|peril| format!("Ends {peril}"));
        let peril = order.springs_a_trap(board).then(|| "Springs a trap".to_owned()).or(peril);
        held.into_iter().chain(peril).reduce(|all, part| format!("{all} · {part}"))
    }

    fn help(self, to: Square) -> Result<Order, Refusal> {
        let help = |from| Command::Help { from, to };
        let arrived = self.approach(|piece| duel::helps(self.view.board, piece).contains(&help(piece.at)))?;
        Ok(Order { walk: self.path(arrived.at), deed: Some(help(arrived.at)), forecast: None })
    }

    fn walk(self, to: Square) -> Result<Order, Refusal> {
        let from = self.piece.at;
        // A rider gets off to go where its mount cannot.
        if movement::obstacle(self.view.board, self.piece, to).is_some()
            && let Ok(order) = self.deed(Command::Dismount { from, to })
        {
            return Ok(order);
        }
        check::command(self.view, Command::Move { from, to })?;
        Ok(Order { walk: self.path(to), deed: None, forecast: None })
    }

    fn path(self, to: Square) -> Vec<(Square, u8)> {
        let stops = movement::reach(self.view.board, self.piece).path(to);
        stops.into_iter().map(|stop| (stop.at, self.piece.moves_left - stop.moves_left)).collect()
    }

    /// The deadliest way to strike `to`. Of two as deadly, the one that is safer for the piece. A crystal is best shot.
    fn best_blow(self, to: Square) -> Result<Order, Refusal> {
        let board = self.view.board;
        let is_crystal = board.tiles()[to].has(Terrain::Crystal);
        let orders = BlowKind::ALL.into_iter().filter_map(|kind| self.walk_up(kind, to).ok());
        let best = orders.max_by_key(|order| {
            (
                is_crystal && matches!(order.deed, Some(Command::Fire { .. })),
                order.promise(),
                !order.springs_a_trap(board),
                order.walk.is_empty(),
                order.walk.is_empty() && matches!(order.deed, Some(Command::Attack { .. })),
            )
        });
        best.ok_or_else(|| {
            let mut refusals =
                BlowKind::ALL.into_iter().filter_map(|kind| kind.command(board, self.piece, to).err());
            let unseen = refusals.find(|refusal| matches!(refusal, Refusal::Unseen(_)));
            unseen
                .or(combat::strike_for(board, &Blow::by_hand(self.piece, to)).err())
                .unwrap_or(Refusal::TooFar)
        })
    }

    /// The piece on the safest and nearest square that `serves`, with a move left to act.
    fn approach(self, serves: impl Fn(&Piece) -> bool) -> Result<Piece, Refusal> {
        let board = self.view.board;
        let reach = movement::reach(board, self.piece);
        let rank = |piece: &Piece| {
            let traps = reach.stop(piece.at).map(|stop| stop.traps);
            (
                piece.at != self.piece.at,
                traps,
                combat::hazards(board, piece).count(),
                u8::MAX - piece.moves_left,
            )
        };
        reach.arrivals(self.piece).filter(serves).min_by_key(rank).ok_or(Refusal::TooFar)
    }

    /// A blow of this kind, after a walk if it needs one.
    pub fn walk_up(self, kind: BlowKind, to: Square) -> Result<Order, Refusal> {
        let board = self.view.board;
        let arrived = self.approach(|piece| kind.command(board, piece, to).is_ok())?;
        let (deed, mut there) = (kind.command(board, &arrived, to)?, self.view.imagine(|_| false));
        there.suppose_move(self.piece.at, arrived.at, arrived.moves_left);
        let forecast = forecast::of(there.view(self.view.side), deed)?;
        self.aimed(Order { walk: self.path(arrived.at), deed: Some(deed), forecast: Some(forecast) })
    }

    /// What would strike `piece` if its turn ended now.
    pub fn peril(view: View, piece: &Piece) -> Option<String> {
        let hazard = combat::hazards(view.board, piece).map(|blow| blow.delivery).next();
        let board = view.board;
        match hazard {
            _ if board.is_doomed(piece.at) => Some("on the falling edge".to_owned()),
            Some(Delivery::Fire) => Some("beside fire".to_owned()),
            Some(Delivery::Mirkwood) => Some("beside a mirkwood".to_owned()),
            // There is no stepping away from a status.
            _ => {
                let auras = auras::all(board, terrain::patches(board))
                    .into_iter()
                    .chain(auras::on_entering(board, piece.at));
                let Source { piece: bearer, patch } =
                    { auras }.find(|aura| aura.threatens(board, piece))?.source;
                Some(format!(
                    "in reach of the {}",
                    patch.map_or(&board.kind(&bearer).name, |patch| &board.ruleset()[patch.terrain].name)
                ))
            }
        }
    }
}
