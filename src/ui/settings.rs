//! What is remembered from one evening to the next.

use super::keys::Keys;
use crate::content::{Colour, Content, MOST_FACES, Options, Place, Player, Problem, Rival, SideEntry};
use crate::gauntlet::RunTerms;
use crate::rules::SideId;
use crate::session::Seat;
use crate::store::Store;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// `docs/saves.md` lists the fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// Percentages, for the effects and for the music.
    pub volume: u8,
    pub music_volume: u8,
    pub muted: bool,
    pub speed: Speed,
    pub reduced_motion: bool,
    pub full_screen: bool,
    /// A percentage of the size that suits the window.
    pub scale: u8,
    pub curtain: bool,
    pub keys: Keys,
    pub set_up: SetUp,
    pub together: Together,
    /// What the last run of the Gauntlet was started with.
    pub gauntlet: RunTerms,
    /// The lessons that have been finished, each by its [`lesson_key`].
    lessons: BTreeSet<String>,
    /// The mods that are switched on, each over the one before, as paths from the folder `mods/`.
    pub mods: Vec<PathBuf>,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            volume: 60,
            music_volume: 60,
            muted: false,
            speed: Speed::Normal,
            reduced_motion: false,
            full_screen: false,
            scale: 100,
            curtain: false,
            keys: Keys::default(),
            set_up: SetUp::default(),
            together: Together::default(),
            gauntlet: RunTerms::default(),
            lessons: BTreeSet::new(),
            mods: Vec::new(),
        }
    }
}

/// What the lesson in `file` is remembered by: the file's stem, or for those of version 1 the titles that they had then.
fn lesson_key(file: &str) -> String {
    let stem = Path::new(file).file_stem().unwrap_or_default().to_string_lossy();
    let mut titles = include_str!("version_1_lessons.txt").lines().filter_map(|line| line.split_once(' '));
    titles.find(|&(old, _)| old == stem).map_or(&*stem, |(_, title)| title).to_owned()
}

impl Settings {
    pub fn has_finished_lesson(&self, file: &str) -> bool {
        self.lessons.contains(&lesson_key(file))
    }

    /// Says whether this is the first time.
    pub fn finish_lesson(&mut self, file: &str) -> bool {
        self.lessons.insert(lesson_key(file))
    }

    /// From 0 to 1, for either `volume`. Loudness is heard by ratio, so the low steps are finer.
    pub fn gain(&self, volume: u8) -> f32 {
        if self.muted { 0. } else { (f32::from(volume.min(100)) / 100.).powi(2) }
    }
}

/// Keeps the file in step with one window's settings.
pub struct SettingsFile {
    written: Settings,
    /// After a failure these are not what was written, and the next change tries again.
    tried: Settings,
}

impl SettingsFile {
    pub fn holding(settings: &Settings) -> SettingsFile {
        SettingsFile { written: settings.clone(), tried: settings.clone() }
    }

    /// Writes whatever has changed.
    pub fn write_changes(&mut self, settings: &Settings, store: &Store) -> Result<(), Problem> {
        if self.tried != *settings {
            self.tried = settings.clone();
            let mut now = settings.clone();
            // Another window may have finished others.
            now.lessons.extend(store.peek_settings::<Settings>().lessons);
            store.change_settings(&self.written, &now)?;
            self.written = settings.clone();
        }
        Ok(())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Speed {
    Slow,
    Normal,
    Fast,
    Instant,
}

impl Speed {
    pub const ALL: [Speed; 4] = [Speed::Slow, Speed::Normal, Speed::Fast, Speed::Instant];

    pub fn pace(self) -> f32 {
        match self {
            Speed::Slow => 0.6,
            Speed::Normal => 1.,
            Speed::Fast => 2.2,
            Speed::Instant => 1e6,
        }
    }
}

/// What was last chosen for playing together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Together {
    pub set_up: SetUp,
    pub at_screen: [bool; SideId::MOST],
    /// As it was typed.
    pub server: String,
    /// For a seat that is joined.
    pub name: String,
}

impl Default for Together {
    fn default() -> Together {
        let mut set_up = SetUp::default();
        set_up.seats.iter_mut().for_each(|seat| seat.seat = Player::Human);
        Together { set_up, at_screen: Default::default(), server: String::new(), name: String::new() }
    }
}

/// The choices of the set-up screen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct SetUp {
    pub seats: Vec<SideEntry>,
    pub options: Options,
    /// By seat, the id of the rival that the computer plays it as.
    pub rivals: [Option<String>; SideId::MOST],
}

impl Default for SetUp {
    fn default() -> SetUp {
        let options = Options { place: Some(Place::ANY.to_owned()), ..Options::default() };
        let mut set_up = SetUp { seats: Vec::new(), options, rivals: Default::default() };
        set_up.add_seat(None, Player::Human);
        set_up.add_seat(None, Player::Adept);
        set_up
    }
}

impl SetUp {
    /// Makes it two to four seats of different colours, and a clock that a save can hold, whatever was in the file
    /// or on the command line.
    pub fn mend(&mut self) {
        let clock = &mut self.options.clock;
        *clock = clock.map(|seconds| seconds.clamp(Options::SHORTEST_CLOCK, Options::LONGEST_CLOCK));
        for entry in std::mem::take(&mut self.seats).into_iter().take(SideId::MOST) {
            self.add_seat(entry.name, entry.seat);
            let is_free = self.seats.iter().all(|seat| seat.colour != entry.colour);
            if let Some(seat) = self.seats.last_mut() {
                (seat.colour, seat.team) = (entry.colour.filter(|_| is_free).or(seat.colour), entry.team);
                (seat.kind, seat.face) =
                    (entry.kind, entry.face.filter(|face| (1..=MOST_FACES).contains(face)));
            }
        }
        while self.seats.len() < 2 {
            self.add_seat(None, Player::Adept);
        }
        self.options.equal &= !self.options.draft;
        for (index, rival) in self.rivals.iter_mut().enumerate() {
            rival.take_if(|_| self.seats.get(index).is_none_or(|seat| seat.seat == Player::Human));
        }
    }

    /// The rival in a seat, unless it has gone with a mod since it was chosen.
    pub fn rival<'a>(&self, seat: usize, content: &'a Content) -> Option<&'a Rival> {
        let id = self.rivals.get(seat)?.as_ref()?;
        content.rivals.iter().find(|rival| rival.id == *id)
    }

    /// Gives a seat a rival's name, kind and face, or takes those away with the rival.
    pub fn seat_rival(&mut self, index: usize, rival: Option<&Rival>) {
        let had_one = std::mem::replace(&mut self.rivals[index], rival.map(|it| it.id.clone())).is_some();
        let name = rival.map(|it| it.name.clone()).or_else(|| self.free_name());
        if had_one || rival.is_some() {
            let seat = &mut self.seats[index];
            (seat.name, seat.kind, seat.face) =
                (name, rival.and_then(|it| it.kind.clone()), rival.and_then(|it| it.face));
        }
    }

    /// The seats, with their rivals in them.
    pub fn sides(&self, content: &Content) -> Vec<SideEntry> {
        let mut sides = self.seats.clone();
        for (index, side) in sides.iter_mut().enumerate() {
            side.rival =
                self.rival(index, content).filter(|_| side.seat != Player::Human).cloned().map(Box::new);
        }
        sides
    }

    pub fn remove_seat(&mut self, index: usize) {
        self.seats.remove(index);
        self.rivals[index] = None;
        self.rivals[index..].rotate_left(1);
    }

    fn free_name(&self) -> Option<String> {
        let is_free = |name: &&str| self.seats.iter().all(|seat| seat.name.as_deref() != Some(name));
        (0..Colour::ALL.len()).map(Seat::usual_name).find(is_free).map(String::from)
    }

    /// Adds a seat with a colour of its own, and a name of its own unless it is given one.
    pub fn add_seat(&mut self, name: Option<String>, seat: Player) {
        let colour =
            Colour::ALL.into_iter().find(|&colour| self.seats.iter().all(|seat| seat.colour != Some(colour)));
        let name = name.or_else(|| self.free_name());
        self.seats.push(SideEntry { name, seat, colour, ..SideEntry::default() });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Content;
    use crate::store::Disk;
    use crate::store::whole::assert_nothing_lost;
    use serde_json::Value;
    use std::fs;
    use tempfile::TempDir;

    fn home() -> (TempDir, Store) {
        let home = TempDir::new().unwrap();
        let store = Store::new(home.path(), Disk);
        (home, store)
    }

    #[test]
    fn the_settings_of_version_1_open_whole() {
        let ((home, store), kept) = (home(), include_str!("../../tests/settings/settings_1.json"));
        let path = home.path().join("settings.json");
        fs::write(&path, kept).unwrap();
        let (mut settings, notice) = store.read_settings::<Settings>();
        assert_eq!((notice, settings.music_volume), (None, Settings::default().music_volume));
        settings.set_up.mend();
        let lessons = Content::tutorial().unwrap().scenarios;
        let finished = lessons.iter().filter(|(file, _)| settings.has_finished_lesson(file));
        assert_eq!(finished.count(), settings.lessons.len());

        fs::remove_file(&path).unwrap();
        store.change_settings(&settings, &settings).unwrap();
        let written: Value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
        assert_nothing_lost(&serde_json::from_str(kept).unwrap(), &written);
    }

    #[test]
    fn muting_silences_any_volume() {
        let gains = |muted| [0, 50, 255].map(|volume| Settings { muted, ..Settings::default() }.gain(volume));
        assert_eq!([gains(false), gains(true)], [[0., 0.25, 1.], [0.; 3]]);
    }

    #[test]
    fn two_windows_keep_each_others_settings_and_lessons() {
        let (_home, store) = home();
        let [mut first, mut second] = [(); 2].map(|()| SettingsFile::holding(&Settings::default()));
        let having = |names: &[&str]| Settings {
            lessons: names.iter().map(|&name| name.to_owned()).collect(),
            ..Settings::default()
        };
        first.write_changes(&Settings { volume: 5, ..having(&["One"]) }, &store).unwrap();
        second.write_changes(&Settings { muted: true, ..having(&["Two"]) }, &store).unwrap();
        assert_eq!(
            store.read_settings(),
            (Settings { volume: 5, muted: true, ..having(&["One", "Two"]) }, None)
        );
    }

    #[test]
    fn a_change_that_could_not_be_written_goes_in_with_the_next() {
        let ((home, store), mut file) = (home(), SettingsFile::holding(&Settings::default()));
        let (path, quiet) =
            (home.path().join("settings.json"), Settings { volume: 5, ..Settings::default() });
        fs::create_dir(&path).unwrap();
        assert!(file.write_changes(&quiet, &store).is_err());
        assert!(file.write_changes(&quiet, &store).is_ok(), "it is told once");
        fs::remove_dir(&path).unwrap();
        fs::write(&path, r#"{"volume": 60}"#).unwrap();
        file.write_changes(&Settings { muted: true, ..quiet }, &store).unwrap();
        assert_eq!(store.peek_settings::<Settings>().volume, 5);
    }
}
