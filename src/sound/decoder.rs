//! Reads a WAV or an Ogg Vorbis file, a packet at a time.

use super::block::Frame;
use std::io::{Cursor, ErrorKind};
use std::ops::RangeInclusive;
use symphonia::core::codecs::audio::AudioDecoder;
use symphonia::core::errors::Error;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::core::packet::Packet;

pub struct Decoder<'a> {
    /// Frames a second.
    pub rate: u32,
    file: Box<dyn FormatReader + 'a>,
    track: u32,
    codec: Box<dyn AudioDecoder>,
}

fn invalid(error: Error) -> String {
    format!("not a WAV or an Ogg Vorbis file that can be played: {error}")
}

impl<'a> Decoder<'a> {
    pub fn open(
        bytes: impl AsRef<[u8]> + Send + Sync + 'a,
        rates: RangeInclusive<u32>,
    ) -> Result<Self, String> {
        let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
        let file = symphonia::default::get_probe()
            .probe(&Hint::new(), stream, Default::default(), Default::default())
            .map_err(invalid)?;
        let track = file.default_track(TrackType::Audio).ok_or("it has no sound in it")?;
        let codec =
            track.codec_params.as_ref().and_then(|codec| codec.audio()).ok_or("it has no sound in it")?;
        let rate = codec.sample_rate.unwrap_or(0);
        if !rates.contains(&rate) {
            let (least, most) = rates.into_inner();
            return Err(format!("its rate must be from {least} to {most} samples a second, not {rate}"));
        }
        let unknown =
            |_| "its encoding, which may be Opus, FLAC or MP3, cannot be played; save it as PCM or Vorbis";
        let codec = symphonia::default::get_codecs()
            .make_audio_decoder(codec, &Default::default())
            .map_err(unknown)?;
        Ok(Decoder { rate, track: track.id, file, codec })
    }

    /// The next packet's frames, or None at the end. More than two channels are mixed down to one.
    pub fn decode(&mut self) -> Result<Option<Vec<Frame>>, String> {
        let Some(packet) = self.packet()? else { return Ok(None) };
        let (decoded, mut samples) = (self.codec.decode(&packet).map_err(invalid)?, Vec::<f32>::new());
        decoded.copy_to_vec_interleaved(&mut samples);
        let frame = |channels: &[f32]| match *channels {
            [left, right] => [left, right],
            _ => [channels.iter().sum::<f32>() / channels.len() as f32; 2],
        };
        Ok(Some(samples.chunks(decoded.num_planes().max(1)).map(frame).collect()))
    }

    /// How many frames are left, found without decoding them.
    pub fn count_the_rest(mut self) -> Result<u64, String> {
        let mut frames = 0_u64;
        while let Some(packet) = self.packet()? {
            frames += packet.dur.get();
        }
        Ok(frames)
    }

    fn packet(&mut self) -> Result<Option<Packet>, String> {
        loop {
            return match self.file.next_packet() {
                Ok(Some(packet)) if packet.track_id != self.track => continue,
                Ok(packet) => Ok(packet),
                // A file that was written to a pipe claims a length that it never reaches.
                Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => Ok(None),
                Err(Error::ResetRequired) => Ok(None),
                Err(error) => Err(invalid(error)),
            };
        }
    }
}
