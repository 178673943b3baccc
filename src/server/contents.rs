//! The content that matches are played with. Each is stored once, and held once while any match in memory has it.

use super::database::Database;
use super::{aside, digest};
use crate::content::{Content, Drawings, Ruleset, SavedContent};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};

pub struct HeldContent {
    /// A digest of `json`.
    pub id: String,
    pub json: Arc<str>,
    pub ruleset: Arc<Ruleset>,
    pub drawings: Arc<Drawings>,
}

impl HeldContent {
    fn new(json: Arc<str>, Content { ruleset, drawings, .. }: Content) -> Arc<HeldContent> {
        Arc::new(HeldContent { id: id_of(&json), json, ruleset, drawings: drawings.into() })
    }
}

fn id_of(json: &str) -> String {
    digest(json)[..32].to_owned()
}

pub struct Contents {
    pub usual: Arc<HeldContent>,
    held: Mutex<HashMap<String, Weak<HeldContent>>>,
}

impl Contents {
    pub fn new(usual: Content) -> Contents {
        let json = serde_json::json!(SavedContent::new(&usual.ruleset, &usual.drawings)).to_string();
        let usual = HeldContent::new(json.into(), usual);
        Contents { held: Mutex::new([(usual.id.clone(), Arc::downgrade(&usual))].into()), usual }
    }

    /// Checks content that a host has sent.
    pub async fn read(&self, json: String) -> Result<Arc<HeldContent>, String> {
        if let Some(held) = self.find(&id_of(&json)) {
            return Ok(held);
        }
        let resolve = move || {
            let saved: SavedContent =
                serde_json::from_str(&json).map_err(|error| format!("the content is damaged: {error}"))?;
            let content = saved.resolve("the content").map_err(|problems| problems.0[0].to_string())?;
            Ok::<_, String>(HeldContent::new(json.into(), content))
        };
        let content = aside(resolve).await??;
        let mut held = self.held.lock().unwrap_or_else(PoisonError::into_inner);
        held.retain(|_, content| content.strong_count() > 0);
        held.insert(content.id.clone(), Arc::downgrade(&content));
        Ok(content)
    }

    pub async fn load(&self, database: &Database, id: &str) -> Result<Arc<HeldContent>, String> {
        match self.find(id) {
            Some(held) => Ok(held),
            None => {
                self.read(database.content(id.to_owned()).await?.ok_or("there is no such content")?).await
            }
        }
    }

    fn find(&self, id: &str) -> Option<Arc<HeldContent>> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner).get(id)?.upgrade()
    }
}
