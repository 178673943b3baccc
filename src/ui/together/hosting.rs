//! From the set-up screen to a match on a server: this computer's own, or another.

use super::calling::{Calling, failed, sentence};
use super::joining::JoinScreen;
use super::match_screen::MatchScreen;
use super::party::Party;
use crate::content::{SavedContent, Scenario, SideEntry};
use crate::host::{self, IN_BROWSER};
use crate::session;
use crate::text;
use crate::together::wire::{self, Created, NewMatch, NewSeat, TakenBy};
use crate::together::{Address, Errand, Ticket};
use crate::ui::app::{Go, Screen, Shared};
use crate::ui::kit::{self, Control, Dialog, Ui};
use crate::ui::paint::RectExt;
use crate::ui::settings::SetUp;
use crate::ui::theme::{self, BODY, NOTE};

/// What has been chosen on the set-up screen.
#[derive(Clone)]
pub struct Plan {
    pub set_up: SetUp,
    /// Which seats are played at this screen, if they are people's.
    pub at_screen: [bool; 4],
    pub map: Option<Scenario>,
}

/// The buttons that end the set-up screen.
pub fn hosting_controls(is_playable: bool) -> Vec<Control<'static>> {
    let server = if IN_BROWSER { Control::gold("Use a server") } else { Control::new("Use a server") };
    let party = Control::gold("Open to this network").id("open_party").enabled(is_playable);
    let always = [Control::new("Join a match").id("join"), server.id("use_a_server").enabled(is_playable)];
    always.into_iter().chain((!IN_BROWSER).then_some(party)).collect()
}

impl Plan {
    /// Does what the one of [`hosting_controls`] with the id `pressed` stands for.
    pub fn act_on(self, pressed: &str, shared: &mut Shared) -> Go {
        match pressed {
            "join" => Go::open(JoinScreen::default()),
            "use_a_server" => Go::open(ServerDialog::new(self, shared)),
            _ => Party::open(shared)
                .map_or_else(failed, |party| self.create(party.address.clone(), Some(party), shared)),
        }
    }

    fn create(&self, server: Address, party: Option<Party>, shared: &mut Shared) -> Go {
        let together = &mut shared.settings.together;
        (together.set_up, together.at_screen) = (self.set_up.clone(), self.at_screen);
        let seat = |(SideEntry { name, seat, kind, face, colour, team, .. }, is_at_screen)| {
            let by = if is_at_screen { TakenBy::Host } else { TakenBy::Code };
            // A kind may be remembered from a mod that is off.
            let kind =
                Option::filter(kind, |kind: &String| shared.content.ruleset.wizard_named(kind).is_ok());
            NewSeat { name, seat, kind, face, colour, team, by }
        };
        let seats = self.set_up.seats.iter().cloned().zip(self.at_screen).map(seat).collect();
        let new = NewMatch {
            seats,
            options: self.set_up.options.clone(),
            party: party.is_some(),
            map: self.map.clone(),
            version: Some(wire::VERSION),
        };
        let mut request = shared.content.ruleset.write(&new);
        request["content"] =
            serde_json::json!(SavedContent::new(&shared.content.ruleset, &shared.content.drawings));
        let title = text::listed(session::seats(&self.set_up.seats).into_iter().map(|seat| seat.name));
        Go::open(Calling::new(
            Errand::send(&server.socket("matches"), request),
            move |Created { id, host, code, .. }, shared| {
                let ticket = Ticket {
                    server: party.is_none().then(|| server.clone()),
                    id,
                    token: Some(host),
                    code: Some(code),
                    title,
                };
                MatchScreen::open(server, ticket, party, shared)
            },
        ))
    }
}

struct ServerDialog {
    plan: Plan,
    typed: String,
}

impl ServerDialog {
    fn new(plan: Plan, shared: &Shared) -> ServerDialog {
        // A server has the browser's game under `/play/`.
        let own = host::address_of_page()
            .filter(|page| page.contains("/play/"))
            .and_then(|page| Address::parse(&page).ok());
        ServerDialog {
            plan,
            typed: own.map_or(shared.settings.together.server.clone(), |own| own.to_string()),
        }
    }
}

impl Screen for ServerDialog {
    fn show(&mut self, ui: &mut Ui, shared: &mut Shared) -> Go {
        let footer = kit::answers("Cancel", "Open a room");
        let (is_entered, pressed) = Dialog::new("Which server?", 620.).footer(&footer).show(ui, |ui, flow| {
            let words = "Friends in another town need a server that they can reach. Anyone can run one with “arena serve”.";
            kit::words(ui, flow, words, NOTE.size(15.).centre());
            flow.cut_top(kit::GAP);
            let field = kit::row(ui, flow, 44.);
            let is_entered = kit::text_field(ui, field, &mut self.typed, 200, "arena.example.org", true);
            // A blank line keeps the box as tall while the address is sound.
            let why = Address::parse(&self.typed).err().map_or("\n".to_owned(), |why| sentence(&why));
            kit::words(ui, flow, &why, BODY.colour(theme::SOFT).centre());
            is_entered
        });
        match Address::parse(&self.typed) {
            Ok(server) if is_entered || pressed == Some("yes") => {
                shared.settings.together.server = self.typed.trim().to_owned();
                self.plan.create(server, None, shared)
            }
            _ => Go::back_if(pressed == Some("no")),
        }
    }

    fn is_overlay(&self) -> bool {
        true
    }
}
