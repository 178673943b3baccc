//! A scenario's objectives: the strip that lists them, their marks on the board, and the moment when one is settled.

use super::Scene;
use super::animator::Act;
use super::camera::middle;
use super::motion::{self, arch};
use crate::content::{Objective, Task, Verdict};
use crate::rules::{Board, Event, SideId, objectives};
use crate::text;
use crate::ui::kit::{self, Ui};
use crate::ui::paint::{Color, Pose, Rect, RectExt, TextStyle, Tone, Vec2, rect, vec2};
use crate::ui::theme::{self, BODY, HEADING, LABEL};

const PROGRESS: TextStyle = LABEL.size(14.).right();
/// The room for a goal's icon, between two goals, and round them all.
const ICON: f32 = 24.;
const BETWEEN: f32 = 20.;
const PADDING: Vec2 = vec2(8., 4.);
/// The strip takes no more of the room than this. Any goals that are left over go on further pages.
const SHARE: f32 = 0.22;
const PAGER: f32 = 44.;

fn icon(objective: &Objective) -> &'static str {
    match objective.goal {
        Task::Defeat => "icon_sword",
        Task::Survive => "icon_hourglass",
        Task::Reach | Task::Hold => "icon_flag",
        Task::Protect => "icon_shield",
    }
}

/// A goal's icon, which is a star if it is optional, with a tick or a cross once it is settled.
pub fn draw_goal_icon(ui: &mut Ui, area: Rect, objective: &Objective, result: Option<Verdict>) {
    let (corner, star) = (area.inset(2., 2.).offset(Vec2::splat(3.)), "icon_star");
    match (objective.optional, result) {
        (false, None) => ui.picture(icon(objective), area),
        (false, Some(Verdict::Met)) => ui.picture("icon_check", area),
        (false, Some(Verdict::Failed)) => ui.picture("icon_cross", area),
        (true, None) => ui.posed(star, area, Pose::STILL.faded(0.6)),
        (true, Some(Verdict::Met)) => {
            ui.glow(area.center(), area.w, theme::GOLD.faded(0.6));
            ui.picture(star, area)
        }
        (true, Some(Verdict::Failed)) => {
            ui.posed(star, area, Pose::STILL.faded(0.3));
            ui.picture("icon_cross", corner)
        }
    }
}

struct Listed<'a> {
    objective: &'a Objective,
    words: String,
    /// The room that is kept for its progress, which does not change, so that the board keeps still.
    counter: f32,
    /// From the strip's corner.
    place: Rect,
}

impl Scene {
    /// Whether `side` is, or is allied to, one that is played here. For an onlooker that is the first side.
    fn is_ours(&self, side: SideId) -> bool {
        let (board, people) = (self.board(), self.played_here);
        let own = Some(board.active()).filter(|&side| people.contains(side)).or(people.iter().next());
        own.or(board.sides().next()).is_some_and(|own| board.friendly(own, side))
    }

    /// Those that matter to the people here: their own first, and then what an enemy needs in order to win.
    fn goals(&self) -> Vec<&Objective> {
        let is_ours = |objective: &Objective| self.is_ours(objectives::side(objective));
        let all = self.board().story().objectives.iter();
        let mut goals: Vec<_> = all.filter(|objective| is_ours(objective) || !objective.optional).collect();
        // The last sort counts most. A sort by a tuple would add its own code to a browser's download.
        goals.sort_by_cached_key(|objective| !is_ours(objective));
        goals.sort_by_cached_key(|objective| objective.optional);
        goals
    }

    fn goal_colour(&self, objective: &Objective) -> Color {
        match objective.goal {
            _ if !self.is_ours(objectives::side(objective)) => theme::WARNING,
            _ if objective.optional => theme::CREAM,
            _ => theme::GOLD,
        }
    }

    /// The goals in lines of `width`, on pages of at most `height`.
    fn list_goals(&self, ui: &Ui, width: f32, height: f32) -> Vec<Vec<Listed<'_>>> {
        let (mut pages, mut pen, mut foot) = (vec![Vec::new()], Vec2::ZERO, 0.);
        for objective in self.goals() {
            let (side, mut words) = (objectives::side(objective), text::objective(objective));
            if !self.is_ours(side) {
                words = format!("{}: {words}", self.seats[side.index()].name);
            }
            let counter = text::widest_progress(objective).map_or(0., |it| ui.width(&it, PROGRESS) + 8.);
            let w = (ICON + ui.width(&words, BODY) + 3. + counter).min(width);
            let h = ui.paragraph_height(w - ICON - counter, &words, BODY).max(ui.line_height(BODY)) + 2.;
            if pen.x + w > width {
                pen = vec2(0., foot);
            }
            if pen.y > 0. && pen.y + h > height {
                (pen, foot) = (Vec2::ZERO, 0.);
                pages.push(Vec::new());
            }
            let place = rect(pen.x, pen.y, w, h);
            (pen.x, foot) = (place.right() + BETWEEN, place.bottom().max(foot));
            pages.last_mut().into_iter().for_each(|page| {
                page.push(Listed { objective, words: std::mem::take(&mut words), counter, place })
            });
        }
        pages
    }

    /// Lists the goals, if there are any, in room that it takes from the top of `room`.
    pub fn show_goals(&mut self, ui: &mut Ui, room: &mut Rect) {
        if self.goals().is_empty() {
            return;
        }
        let (width, most) = (room.w - 2. * PADDING.x, (room.h * SHARE).max(44.));
        let mut pages = self.list_goals(ui, width, most);
        if pages.len() > 1 {
            pages = self.list_goals(ui, width - PAGER, most);
        }
        let least = if pages.len() > 1 { 40. } else { 0. };
        let height = pages.iter().flatten().map(|goal| goal.place.bottom()).fold(least, f32::max);
        let strip = room.cut_top(height + 2. * PADDING.y + 7.).cut_top(height + 2. * PADDING.y);
        ui.plate(strip, 7., theme::PANEL, theme::BRASS.faded(0.6));
        let (count, page) = (pages.len(), self.goals_page % pages.len());
        pages[page].iter().for_each(|goal| self.draw_goal(ui, goal, strip.point() + PADDING));
        if count > 1 {
            let (label, place) = (format!("{}/{count}", page + 1), { strip }.cut_right(PAGER + 4.));
            let more = kit::Control::new(&label).id("more_goals");
            self.goals_page = page + usize::from(kit::button(ui, place.centred(PAGER, 40.), more));
        }
    }

    fn draw_goal(&self, ui: &mut Ui, goal: &Listed, corner: Vec2) {
        let (board, objective, mut area) = (self.board(), goal.objective, goal.place.offset(corner));
        let (result, line) = (objectives::result(board, objective), ui.line_height(BODY) + 2.);
        if let Some((_, _, progress)) = self.settling().filter(|(it, ..)| std::ptr::eq(*it, objective)) {
            ui.rounded(area.inset(-4., -1.), 6., theme::GOLD.faded(0.35 * arch(progress)));
        }
        draw_goal_icon(
            ui,
            area.cut_left(ICON).cut_left(19.).cut_top(line).centred(19., 19.),
            objective,
            result,
        );
        let is_ours = self.is_ours(objectives::side(objective));
        let colour = match result {
            Some(Verdict::Met) if is_ours => theme::VENOM,
            Some(_) => theme::MUTED,
            None if !is_ours => theme::WARNING,
            None if objective.optional => theme::SOFT,
            None => theme::TEXT,
        };
        let counter = area.cut_right(goal.counter).cut_top(line);
        if let Some(progress) = text::objective_progress(board, objective).filter(|_| goal.counter > 0.) {
            ui.text(counter, &progress, PROGRESS.colour(self.goal_colour(objective)));
        }
        ui.paragraph(area.inset(0., 1.), &goal.words, BODY.colour(colour));
    }

    /// The objective that is being shown to be met or failed, and how far along that is.
    fn settling(&self) -> Option<(&Objective, Verdict, f32)> {
        let (Act::Event(Event::Objective { index, result, .. }), progress) = self.animator.now()? else {
            return None;
        };
        Some((self.board().story().objectives.get(usize::from(index))?, result?, progress))
    }

    /// The open goals, with those that matter most last, so that they are drawn over the others.
    fn marked_goals(&self) -> impl Iterator<Item = &Objective> {
        self.goals().into_iter().rev().filter(|goal| objectives::result(self.board(), goal).is_none())
    }
}

/// Lights the squares to reach or to hold.
pub(super) fn draw_squares(scene: &Scene, ui: &mut Ui) {
    let (board, camera) = (scene.board(), &scene.camera);
    for objective in scene.marked_goals() {
        let Some(at) = objective.at else { continue };
        let around = board.tiles().around(at.into(), objective.radius);
        let squares = around.into_iter().filter(|&at| objectives::covers(board, objective, at)).collect();
        let colour = scene.goal_colour(objective);
        camera.region(ui, &squares, colour, 0.12);
        for &at in squares.iter().filter(|&&at| camera.shows(middle(at))) {
            ui.outline(camera.square(at).inset(4., 4.), 5., 2., colour.faded(0.7));
        }
        let flag = camera.square(at.into()).inset(camera.tile * 0.2, camera.tile * 0.2);
        ui.picture(if objective.optional { "icon_star" } else { "icon_flag" }, flag);
    }
}

/// Pins a badge on each piece that a goal hangs on.
pub(super) fn draw_pins(scene: &Scene, ui: &mut Ui) {
    let (board, camera) = (scene.board(), &scene.camera);
    for objective in scene.marked_goals().filter(|objective| objective.tag.is_some()) {
        for piece in board.pieces().iter().filter(|piece| objectives::concerns(board, objective, piece)) {
            let stance = motion::stance(&scene.animator, piece);
            pin(scene, ui, camera.point(stance.at + vec2(0.34, -0.46)), objective);
        }
    }
}

/// Points to each place that is out of view.
pub(super) fn draw_signposts(scene: &Scene, ui: &mut Ui) {
    let (camera, inner) = (&scene.camera, scene.camera.view.inset(24., 24.));
    for objective in scene.marked_goals().filter(|_| !scene.board().space().wraps) {
        let Some(place) = objective.at.map(|at| camera.point(middle(at.into()))) else { continue };
        if !camera.view.contains(place) {
            let post = place.min(inner.point() + inner.size()).max(inner.point());
            let way = (place - post).normalize_or_zero();
            ui.arrowhead(post + way * 23., way * 12., scene.goal_colour(objective));
            pin(scene, ui, post, objective);
        }
    }
}

fn pin(scene: &Scene, ui: &mut Ui, centre: Vec2, objective: &Objective) {
    let radius = (scene.camera.tile * 0.2).clamp(7., 13.).round();
    ui.disc(centre, radius + 1.5, scene.goal_colour(objective));
    ui.disc(centre, radius, theme::INK);
    let icon = if objective.optional { "icon_star" } else { icon(objective) };
    ui.picture(icon, Rect::around(centre, radius * 1.6, radius * 1.6));
}

/// A band across the arena, while a goal is being settled.
pub(super) fn draw_verdict(scene: &Scene, ui: &mut Ui) {
    let Some((objective, verdict, progress)) = scene.settling() else { return };
    let (side, view) = (objectives::side(objective), scene.camera.view);
    let whose = match (scene.is_ours(side), objective.optional) {
        (true, true) => "Star".to_owned(),
        (true, false) => "Goal".to_owned(),
        (false, _) => format!("{}’s goal", scene.seats[side.index()].name),
    };
    let fate = match (verdict, objective.optional) {
        (Verdict::Met, true) => "won",
        (Verdict::Met, false) => "met",
        (Verdict::Failed, true) => "lost",
        (Verdict::Failed, false) => "failed",
    };
    let is_good = (verdict == Verdict::Met) == scene.is_ours(side);
    let (colour, opacity) =
        (if is_good { theme::GOLD } else { theme::WARNING }, (arch(progress) * 4.).min(1.));
    let band = Rect::around(vec2(view.center().x, view.y + view.h * 0.3), (view.w - 16.).min(520.), 72.);
    ui.plate(band, 10., [theme::NIGHT.faded(0.92 * opacity); 2], colour.faded(opacity));
    let mut words = band.inset(12., 7.);
    let heading = HEADING.size(25.).colour(colour.faded(opacity)).centre();
    ui.text(words.cut_top(34.), &format!("{whose} {fate}"), heading);
    ui.text(words, &text::objective(objective), BODY.colour(theme::TEXT.faded(opacity)).centre());
}

/// How long the match stops for a change to an objective. A horde's optional one passes unmarked, and so do
/// those that fail because their wizard has fallen, which is the news.
pub(super) fn seconds(board: &Board, index: u8, result: Option<Verdict>) -> f32 {
    let objective = board.story().objectives.get(usize::from(index));
    let is_news = |objective: &&Objective| match objectives::side(objective) {
        side if board.side(side).horde => !objective.optional,
        side => board.wizard(side).is_some(),
    };
    match objective.filter(is_news) {
        Some(_) if result.is_some() => 1.6,
        Some(_) => 0.5,
        None => 0.,
    }
}
