//! Watches the embedded folders, subsets the fonts, sets up the linker, and lets Linux link ALSA without its
//! development package.

use read_fonts::FontRef;
use read_fonts::collections::IntSet;
use read_fonts::types::Tag;
use skera::{Plan, SubsetFlags};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// In bytes, as on Linux. Windows and browsers give an eighth of it unless asked.
const STACK: usize = 8 << 20;

fn main() {
    // `include_dir!` cannot tell Cargo that a file was added or removed.
    println!("cargo::rerun-if-changed=assets");
    println!("cargo::rerun-if-changed=spells");
    println!("cargo::rerun-if-changed=docs/example_mod");

    let is_for_browser = env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32");
    subset_fonts(is_for_browser);

    if is_for_browser {
        // The page supplies the functions that it is asked for.
        println!("cargo::rustc-link-arg-bins=--import-undefined");
        // A shorter download. The second needs the first.
        println!("cargo::rustc-link-arg-bins=--strip-all");
        println!("cargo::rustc-link-arg-bins=--compress-relocations");
        println!("cargo::rustc-link-arg-bins=-zstack-size={STACK}");
    } else if env::var("CARGO_CFG_TARGET_ENV").is_ok_and(|toolchain| toolchain == "msvc") {
        println!("cargo::rustc-link-arg-bins=/STACK:{STACK}");
    }

    println!("cargo::rustc-check-cfg=cfg(silent)");
    if env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "linux") && link_alsa().is_none() {
        println!("cargo::rustc-cfg=silent");
        println!(
            "cargo::warning=libasound.so.2 was not found, so the game will be silent. For sound, install \
             ALSA (libasound2 or alsa-lib), run `cargo clean -p wizard-arena` and build again."
        );
    }
}

/// Every face keeps Latin, Greek, Cyrillic and the common signs. The plain one, which the others fall back on, keeps all
/// its letters. In a browser each keeps only what names are written in, to shorten the download. None keeps the hinting
/// or the layout tables, which the game does not read.
fn subset_fonts(is_for_browser: bool) {
    use dejavu::{sans_condensed as sans, serif_condensed as serif};
    let (common, plain): (IntSet<u32>, IntSet<u32>) = if is_for_browser {
        // The languages of Europe, and the game's own signs.
        let letters = [0x20..0x180, 0x218..0x21c, 0x384..0x3cf, 0x400..0x460, 0x490..0x492];
        let signs = [0x2010..0x2027, 0x2039..0x203b, 0x2190..0x2194, 0x2212..0x2213, 0x221e..0x221f];
        // The rest of Latin and Cyrillic, accents, Armenian, Georgian and Vietnamese; money, stars and hearts.
        let rarer = [0x180..0x250, 0x300..0x340, 0x492..0x500, 0x530..0x590, 0x10d0..0x1100, 0x1ea0..0x1f00];
        let ornaments = [0x20ac..0x20ad, 0x2605..0x2607, 0x2660..0x2668];
        let common = letters.into_iter().chain(signs).flatten();
        (common.clone().collect(), common.chain(rarer.into_iter().chain(ornaments).flatten()).collect())
    } else {
        let common = [0x20..0x250, 0x300..0x530, 0x1e00..0x1f00, 0x2000..0x2300];
        (common.into_iter().flatten().collect(), (0x20..0x2_0000).collect())
    };
    let faces = [
        ("sans", sans::regular(), &plain),
        ("bold", sans::bold(), &common),
        ("serif", serif::regular(), &common),
        ("heading", serif::bold(), &common),
    ];
    // The kerning table is copied as it is, so glyphs must keep their numbers.
    let flags = SubsetFlags::SUBSET_FLAGS_NO_HINTING
        | SubsetFlags::SUBSET_FLAGS_RETAIN_GIDS
        | SubsetFlags::SUBSET_FLAGS_NOTDEF_OUTLINE
        | SubsetFlags::SUBSET_FLAGS_PASSTHROUGH_UNRECOGNIZED;
    let unread: IntSet<Tag> =
        [b"GDEF", b"GPOS", b"GSUB", b"MATH", b"FFTM"].into_iter().map(Tag::new).collect();
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo names a folder"));
    for (name, file, letters) in faces {
        let (font, none) = (FontRef::new(file).expect("the font is sound"), IntSet::empty());
        let plan = Plan::new(
            &IntSet::empty(),
            letters,
            &font,
            flags,
            &unread,
            &none,
            &none,
            &IntSet::all(),
            &IntSet::all(),
        );
        let subset = skera::subset_font(&font, &plan).expect("the font can be subset");
        fs::write(out.join(name).with_extension("ttf"), subset).expect("the build folder can be written");
    }
}

/// The linker asks for `libasound.so`, a name that only the development package provides. A copy of the
/// run-time library under that name will do: the program still loads the system's own when it starts.
fn link_alsa() -> Option<()> {
    let library = find_alsa()?;
    let out = PathBuf::from(env::var_os("OUT_DIR")?);
    fs::write(out.join("libasound.so"), fs::read(&library).ok()?).ok()?;
    println!("cargo::rerun-if-changed={}", library.display());
    println!("cargo::rustc-link-search=native={}", out.display());
    Some(())
}

fn find_alsa() -> Option<PathBuf> {
    // The host's `cc` knows nothing of another target's libraries.
    let native = env::var_os("HOST") == env::var_os("TARGET");
    let compiler = if native { "cc".into() } else { env::var_os("RUSTC_LINKER")? };
    let answer = Command::new(compiler).arg("-print-file-name=libasound.so.2").output().ok()?;
    let path = Path::new(str::from_utf8(&answer.stdout).ok()?.trim());
    // A compiler that finds nothing repeats the bare name.
    path.is_absolute().then(|| path.to_owned())
}
