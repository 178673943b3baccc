//! Whole matches that are kept in the repository, and recorded again when the game is changed on purpose.

use crate::sandbox::{Sandbox, feed, kept, read};

const ADVICE: &str = "if the change is meant, run: cargo task record-matches";

#[test]
fn the_recorded_matches_replay_to_their_ends() {
    for name in ["duel", "three_with_no_orbs", "four_at_random"] {
        let run = feed(Sandbox::new().command("replay --verify").arg(kept(name)), b"");
        assert_eq!(run.status, 0, "{}A rule or the format has changed; {ADVICE}", run.err);
        assert_eq!(read(kept(name))["position"]["over"], true);
    }
}
