//! `cargo task music`.

use hound::{SampleFormat, WavSpec, WavWriter};
use std::fs;
use std::path::Path;
use wizard_arena::bench::Take;

pub fn write_and_measure(folder: &Path) -> super::Result {
    fs::create_dir_all(folder)?;
    let spec = WavSpec {
        channels: 2,
        sample_rate: Take::RATE,
        bits_per_sample: 16,
        sample_format: SampleFormat::Int,
    };
    println!(
        "{:16}{:>8}{:>8}{:>10}{:>12}{:>12}",
        "Piece", "Seconds", "LUFS", "Peak dB", "Seam click", "Seam step"
    );
    for take in Take::all() {
        let mut file = WavWriter::create(folder.join(&take.name).with_extension("wav"), spec)?;
        for sample in take.frames.as_flattened() {
            file.write_sample((sample * f32::from(i16::MAX)).round() as i16)?;
        }
        file.finalize()?;
        let [click, step] = [take.click_at_seam(), take.step_at_seam()]
            .map(|decibels| decibels.map_or(String::new(), |decibels| format!("{decibels:+.1}")));
        let (name, seconds, loudness, peak) = (&take.name, take.seconds(), take.loudness(), take.peak());
        println!("{name:16}{seconds:8.0}{loudness:8.1}{peak:10.1}{click:>12}{step:>12}");
    }
    println!("The files are in {}.", folder.display());
    Ok(())
}
