//! Reads campaigns, joins them to their missions, and checks what their schema cannot say.

use super::gauntlet_check::items;
use super::json::Node;
use super::problem::{Problems, unknown};
use super::schema_check::SchemaReader;
use super::spelling::keyword;
use crate::content::{Campaign, Content, Difficulty, Rival, Ruleset, Scenario, Speech};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

impl Content {
    /// The campaign called `id`, or why there is none.
    pub fn campaign_named(&self, id: &str) -> Result<&Arc<Campaign>, String> {
        let ids = || Vec::from_iter(self.campaigns.iter().map(|campaign| &campaign.id));
        let found = self.campaigns.iter().find(|campaign| campaign.id == keyword(id));
        found.ok_or_else(|| unknown("campaign", id, &ids()))
    }
}

/// Each mission of a campaign as it is written.
pub(super) fn mission_nodes(campaign: &Node) -> impl Iterator<Item = &Node> {
    items(campaign.get("acts")).flat_map(|act| items(act.get("missions")))
}

/// `scenarios` has every file in `missions`, with nothing for those that have mistakes of their own.
pub(super) fn read_campaign(
    (id, node): (&String, &Node),
    scenarios: &BTreeMap<String, Option<(String, Scenario)>>,
    rivals: &[Rival],
    ruleset: &Ruleset,
) -> Result<Option<Campaign>, Problems> {
    let what = format!("the campaign \"{id}\"");
    let mut campaign = SchemaReader::<Campaign>::new().read(node, &what, &ruleset.names)?;
    campaign.id = id.clone();
    if campaign.difficulties.is_empty() {
        campaign.difficulties.push(Difficulty {
            id: "usual".into(),
            name: "Usual".into(),
            ..Default::default()
        });
    }
    let mut problems = Problems::default();
    let mut report = |node: &Node, message: String| problems.push(node.place.problem(message));

    let mut difficulties = Vec::new();
    for difficulty in &mut campaign.difficulties {
        difficulty.id = keyword(&difficulty.id);
        if difficulties.contains(&difficulty.id) {
            report(
                field(node, "difficulties"),
                format!("two difficulties have the id \"{}\"", difficulty.id),
            );
        }
        difficulties.push(difficulty.id.clone());
    }
    let speakers: Vec<&String> =
        rivals.iter().map(|rival| &rival.id).chain(&ruleset.names.creatures).collect();
    for (ending, node) in campaign.endings.iter_mut().zip(items(node.get("endings"))) {
        check_speakers(&mut ending.lines, node.get("lines"), &speakers, &mut report);
    }

    let ids: Vec<String> = campaign.missions().map(|mission| keyword(&mission.id)).collect();
    let missions = campaign.acts.iter_mut().flat_map(|act| &mut act.missions);
    let (mut reached, mut is_whole) = (BTreeSet::from([ids[0].clone()]), true);
    for (index, (mission, node)) in missions.zip(mission_nodes(node)).enumerate() {
        mission.id = ids[index].clone();
        match scenarios.get(&mission.id) {
            Some(Some(read)) => (mission.file, mission.scenario) = read.clone(),
            Some(None) => is_whole = false,
            None => {
                let fault = unknown("mission", &mission.id, &Vec::from_iter(scenarios.keys()));
                report(field(node, "id"), format!("{fault} (its scenario is missions/{}.json)", mission.id));
            }
        }
        if ids[..index].contains(&mission.id) {
            report(node, format!("the mission \"{}\" is on the road twice", mission.id));
        } else if !reached.contains(&mission.id) {
            report(
                node,
                format!("no road leads to \"{}\"; put it in an earlier mission's \"next\"", mission.id),
            );
        }
        for next in mission.next.iter_mut().flatten() {
            *next = keyword(next);
            if ids[..=index].contains(next) {
                report(
                    field(node, "next"),
                    format!("\"next\" leads back to \"{next}\"; a road leads only forward"),
                );
            } else if !ids.contains(next) {
                report(field(node, "next"), format!("\"next\": {}", unknown("mission", next, &ids)));
            }
        }
        reached.extend(
            mission.next.clone().unwrap_or_else(|| ids.get(index + 1).cloned().into_iter().collect()),
        );
        for id in mission.extra_pieces.keys().filter(|id| !difficulties.contains(id)) {
            report(field(node, "extra_pieces"), unknown("difficulty", id, &difficulties));
        }
        check_speakers(&mut mission.briefing, node.get("briefing"), &speakers, &mut report);
        check_speakers(&mut mission.closing, node.get("closing"), &speakers, &mut report);
    }
    problems.into_result().map(|()| is_whole.then_some(campaign))
}

fn field<'a>(node: &'a Node, key: &str) -> &'a Node {
    node.get(key).unwrap_or(node)
}

fn check_speakers(
    lines: &mut [Speech],
    written: Option<&Node>,
    speakers: &[&String],
    report: &mut dyn FnMut(&Node, String),
) {
    for (line, node) in lines.iter_mut().zip(items(written)) {
        line.who = line.who.as_deref().map(keyword);
        if let Some(who) = line.who.as_ref().filter(|who| !speakers.contains(who)) {
            report(field(node, "who"), unknown("rival or creature", who, speakers));
        }
    }
}
