//! The sound device on Windows and macOS.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use cpal::ErrorKind::{DeviceChanged, RealtimeDenied, Xrun};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};

use crate::sound::block::{Block, Resampler};
use crate::sound::wave::RATE;

pub struct Device {
    _stream: cpal::Stream,
    is_lost: Arc<AtomicBool>,
}

impl Device {
    /// The device keeps its own rate and channels, since changing them may be refused or upset other programs.
    pub fn open(source: impl FnMut() -> Block + Send + 'static) -> Option<Device> {
        let device = cpal::default_host().default_output_device()?;
        let config = device.default_output_config().ok()?.config();
        let (channels, mut resampler) =
            (usize::from(config.channels), Resampler::new(RATE, config.sample_rate));
        let mut frames = std::iter::repeat_with(source).flatten();
        let fill = move |out: &mut [f32], _: &cpal::OutputCallbackInfo| {
            out.fill(0.);
            for speakers in out.chunks_mut(channels) {
                let [left, right] = resampler.next(|| frames.next().unwrap_or_default());
                match speakers {
                    [first, second, ..] => (*first, *second) = (left, right),
                    _ => speakers.fill((left + right) / 2.),
                }
            }
        };
        let is_lost = Arc::new(AtomicBool::new(false));
        let told = is_lost.clone();
        let fail = move |error: cpal::Error| {
            told.fetch_or(!matches!(error.kind(), DeviceChanged | RealtimeDenied | Xrun), Ordering::Relaxed);
        };
        let stream = device.build_output_stream(config, fill, fail, None).ok()?;
        stream.play().ok()?;
        Some(Device { _stream: stream, is_lost })
    }

    pub fn is_lost(&self) -> bool {
        self.is_lost.load(Ordering::Relaxed)
    }
}
