//! Mods' music. A file is decoded a little at a time as it plays, since whole it would take 20 MB a minute.

use super::THEMES;
use crate::content::{Problem, Recording, Recordings, unknown};
use crate::sound::block::{Block, Frame, Resampler, SILENCE};
use crate::sound::decoder::Decoder;
use crate::sound::wave::RATE;

pub const DANGER: &str = "_danger";
const RATES: std::ops::RangeInclusive<u32> = 8000..=96_000;
const LONGEST_MINUTES: u64 = 10;
/// Brings a file that is mastered as loud as most are down to the level of the game's own music.
pub const GAIN: f32 = 0.3;

/// Why a mod's music cannot be played. `places` has the name of every place's piece.
pub fn check(Recording { id, file, bytes }: &Recording, places: &[&str]) -> Result<(), Problem> {
    let mut names: Vec<String> = THEMES.iter().map(|&(name, _)| name.to_owned()).collect();
    names.extend(places.iter().flat_map(|&place| [place.to_owned(), format!("{place}{DANGER}")]));
    if !names.contains(id) {
        return Err(Problem::in_file(file, unknown("piece of music", id, &names)));
    }
    bytes.as_deref().map_or(Ok(()), inspect).map_err(|message| Problem::in_file(file, message))
}

/// It decodes only the first second, since the editor loads the mods again for every change.
fn inspect(bytes: &[u8]) -> Result<(), String> {
    if !bytes.starts_with(b"OggS") {
        return Err("music must be an Ogg Vorbis file, and this is only named like one".to_owned());
    }
    let mut decoder = Decoder::open(bytes, RATES)?;
    let (second, mut frames) = (u64::from(decoder.rate), 0);
    while frames < second {
        frames +=
            decoder.decode()?.ok_or("shorter than the least that music may be, which is a second")?.len()
                as u64;
    }
    if frames + decoder.count_the_rest()? > LONGEST_MINUTES * 60 * second {
        return Err(format!("longer than the limit of {LONGEST_MINUTES} minutes"));
    }
    Ok(())
}

/// One of the mods' recordings, which keeps them all in memory.
#[derive(Clone)]
pub struct File(Recordings, usize);

impl File {
    /// The last mod has the last word.
    pub fn find(files: &Recordings, name: &str) -> Option<File> {
        files.iter().rposition(|file| file.id == name).map(|index| File(files.clone(), index))
    }

    pub fn is_removal(&self) -> bool {
        self.0[self.1].bytes.is_none()
    }
}

impl AsRef<[u8]> for File {
    fn as_ref(&self) -> &[u8] {
        self.0[self.1].bytes.as_deref().unwrap_or_default()
    }
}

impl PartialEq for File {
    fn eq(&self, other: &File) -> bool {
        std::ptr::eq(self.as_ref(), other.as_ref()) || self.as_ref() == other.as_ref()
    }
}

/// A file being played.
pub struct Playback {
    reader: Reader,
    resampler: Resampler,
}

struct Reader {
    file: File,
    is_looped: bool,
    /// None once it has ended.
    decoder: Option<Decoder<'static>>,
    unplayed: std::vec::IntoIter<Frame>,
    /// Whether it has given anything since it was opened. One that gives nothing must not go round for ever.
    has_sounded: bool,
}

impl Playback {
    pub fn new(file: File, is_looped: bool) -> Playback {
        let decoder = Decoder::open(file.clone(), RATES).ok();
        let resampler = Resampler::new(decoder.as_ref().map_or(RATE, |decoder| decoder.rate), RATE);
        let unplayed = Vec::new().into_iter();
        Playback { reader: Reader { file, is_looped, decoder, unplayed, has_sounded: false }, resampler }
    }

    /// None once it has ended.
    pub fn play(&mut self) -> Option<Block> {
        self.reader.decoder.as_ref()?;
        Some(SILENCE.map(|_| self.resampler.next(|| self.reader.next().unwrap_or_default())))
    }
}

impl Reader {
    /// Damage beyond what was checked ends the file early.
    fn next(&mut self) -> Option<Frame> {
        loop {
            if let Some(frame) = self.unplayed.next() {
                self.has_sounded = true;
                return Some(
                    frame.map(|sample| if sample.is_nan() { 0. } else { sample.clamp(-1., 1.) * GAIN }),
                );
            }
            if let Ok(Some(frames)) = self.decoder.as_mut()?.decode() {
                self.unplayed = frames.into_iter();
            } else if self.is_looped && std::mem::take(&mut self.has_sounded) {
                self.decoder = Decoder::open(self.file.clone(), RATES).ok();
            } else {
                self.decoder = None;
            }
        }
    }
}
