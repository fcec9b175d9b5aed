//! Relationships: the links by which one part of an Office file leads to others.

use anyhow::Result;
use hashbrown::HashMap;

use crate::input::documents::package::{self, Package};

/// The links of one part.
#[derive(Default)]
pub struct Relationships {
    by_id: HashMap<String, Relationship>,
}

struct Relationship {
    /// The last step of its type, such as `footnotes`. What comes before differs between editions of the standard.
    kind: String,
    target: String,
}

impl Relationships {
    /// Those of a part, or with `""` those of the package.
    pub fn of(package: &mut Package, part: &str) -> Result<Self> {
        let file_name = part.rsplit('/').next().unwrap_or_default();
        let list = package::resolve(part, &format!("_rels/{file_name}.rels"));
        let mut by_id = HashMap::new();
        if package.has(&list) {
            package.visit_elements(&list, |element| {
                if let Some(kind) = element.attribute("Type")
                    && let Some(target) = element.attribute("Target")
                {
                    let relationship = Relationship {
                        kind: kind.rsplit('/').next().unwrap_or_default().to_owned(),
                        target: package::resolve(part, &target),
                    };
                    by_id.insert(element.attribute("Id").unwrap_or(kind), relationship);
                }
            })?;
        }
        Ok(Self { by_id })
    }

    /// The part that the link with this id leads to.
    pub fn target(&self, id: &str) -> Option<&str> {
        self.by_id.get(id).map(|link| link.target.as_str())
    }

    /// The part of this kind. If there are several, it is the first by name.
    pub fn part_of_kind(&self, kind: &str) -> Option<&str> {
        let links = self.by_id.values().filter(|link| link.kind == kind);
        links.map(|link| link.target.as_str()).min()
    }
}

/// The name of the part that holds the document or the list of slides.
pub fn main_part(package: &mut Package, usual_name: &str) -> Result<String> {
    let links = Relationships::of(package, "")?;
    let name = links.part_of_kind("officeDocument").unwrap_or(usual_name);
    Ok(name.to_owned())
}
