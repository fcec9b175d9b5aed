//! A division of the documents into named groups.

use std::hash::BuildHasher;

use anyhow::{Result, bail};
use foldhash::fast::FixedState;
use hashbrown::HashMap;

use crate::base::{DocId, Id};
use crate::corpus::notes::Examples;

/// A group's place in its [`Grouping`].
pub type GroupId = u32;

/// Puts each document in at most one group.
///
/// It may come from a column, the folders, clusters or any set of documents. It says nothing about terms, so a
/// corpus can be regrouped without being counted again.
#[derive(Clone, Debug, Default)]
pub struct Grouping {
    title: String,
    unit: String,
    names: Vec<String>,
    positions: Option<Vec<f64>>,
    /// By document. Those past its end have no group.
    groups: Vec<Option<GroupId>>,
    key: u64,
}

impl Grouping {
    /// Groups with these names, in this order. `groups` holds each document's place among the names.
    pub fn new(title: impl Into<String>, names: Vec<String>, groups: Vec<Option<GroupId>>) -> Self {
        let title = title.into();
        let key = FixedState::default().hash_one((&title, &names, &groups));
        Self {
            unit: title.clone(),
            title,
            names,
            positions: None,
            groups,
            key,
        }
    }

    /// Two groups: these documents, and the rest of a corpus of `corpus_len` if there is a rest.
    pub fn of_set(name: &str, docs: &[DocId], corpus_len: usize) -> Self {
        let mut groups = vec![Some(1); corpus_len];
        for doc in docs {
            groups[doc.index()] = Some(0);
        }
        let mut names = vec![name.to_owned()];
        if docs.len() < corpus_len {
            names.push("the rest".to_owned());
        }
        Self::new(name, names, groups)
    }

    /// The same groups, placed on an axis of numbers or time.
    pub(super) fn with_positions(self, positions: Option<Vec<f64>>) -> Self {
        Self { positions, ..self }
    }

    /// The same groups, with other words than the title for what one of them is.
    pub(super) fn with_unit(self, unit: impl Into<String>) -> Self {
        Self {
            unit: unit.into(),
            ..self
        }
    }

    /// The grouping of a corpus that has only these documents. Groups that they leave empty are gone.
    pub(super) fn among(&self, docs: &[DocId]) -> Self {
        if self.is_empty() {
            return self.clone();
        }
        let mut kept: Vec<GroupId> = docs.iter().filter_map(|&doc| self.group(doc)).collect();
        kept.sort_unstable();
        kept.dedup();
        let new_id = |doc: DocId| Some(kept.binary_search(&self.group(doc)?).ok()? as GroupId);
        let groups = docs.iter().map(|&doc| new_id(doc)).collect();
        let names = kept
            .iter()
            .map(|&group| self.name(group).to_owned())
            .collect();
        let positions = self
            .positions()
            .map(|all| kept.iter().map(|&group| all[group as usize]).collect());
        Self::new(&self.title, names, groups)
            .with_positions(positions)
            .with_unit(&self.unit)
    }

    /// The same groups, listed after those of `earlier`. A name that both have gets the id that it has there.
    pub fn numbered_after(&self, earlier: &Self) -> Self {
        let earlier_ids: HashMap<&String, GroupId> = earlier.names.iter().zip(0..).collect();
        let loose_names = earlier.names.iter().map(|name| loosely(name));
        let loose_ids: HashMap<String, GroupId> = loose_names.zip(0..).collect();
        let mut names = earlier.names.clone();
        let mut new_ids = Vec::with_capacity(self.len());
        for name in &self.names {
            let known = earlier_ids
                .get(name)
                .or_else(|| loose_ids.get(&loosely(name)));
            if let Some(&id) = known {
                new_ids.push(id);
            } else {
                new_ids.push(names.len() as GroupId);
                names.push(name.clone());
            }
        }
        let renumber = |group: &Option<GroupId>| group.map(|group| new_ids[group as usize]);
        Self::new(
            &self.title,
            names,
            self.groups.iter().map(renumber).collect(),
        )
        .with_unit(&self.unit)
    }

    /// What the groups come from, such as `folder` or `year:10`.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// What one group is, in words that can follow "by", such as `folder` or `decade`.
    pub fn unit(&self) -> &str {
        &self.unit
    }

    /// The number of groups.
    pub fn len(&self) -> usize {
        self.names.len()
    }

    /// Whether there are no groups.
    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    /// The groups' names: in order of number or date if they are such, and otherwise in natural order.
    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// A group's name.
    pub fn name(&self, group: GroupId) -> &str {
        &self.names[group as usize]
    }

    /// Where each group lies on an axis, if the groups are numbers or dates. A date is a year with a fraction.
    pub fn positions(&self) -> Option<&[f64]> {
        self.positions.as_deref()
    }

    /// A document's group, if it has one.
    #[inline]
    pub fn group(&self, doc: DocId) -> Option<GroupId> {
        self.groups.get(doc.index()).copied().flatten()
    }

    /// The name of a document's group, if it has one.
    pub fn group_name(&self, doc: DocId) -> Option<&str> {
        self.group(doc).map(|group| self.name(group))
    }

    /// The documents of each group, in the corpus's order.
    pub fn members(&self) -> Vec<Vec<DocId>> {
        let mut members = vec![Vec::new(); self.len()];
        for (index, group) in self.groups.iter().enumerate() {
            if let Some(group) = group {
                members[*group as usize].push(DocId::new(index));
            }
        }
        members
    }

    /// The group with this name. Letter case matters only where it tells two groups apart.
    pub fn find(&self, wanted: &str) -> Result<GroupId> {
        if let Some(exact) = self.names.iter().position(|name| name == wanted) {
            return Ok(exact as GroupId);
        }
        let folded = super::folded(wanted.trim());
        let alike: Vec<usize> = (0..self.len())
            .filter(|&group| super::folded(&self.names[group]) == folded)
            .collect();
        if let [only] = alike[..] {
            return Ok(only as GroupId);
        }
        if self.is_empty() {
            bail!("no document has a group; sort the files into folders, or name a --group-column");
        }
        let listed = Examples::from_iter(&self.names);
        bail!("no group is called {wanted}; tfidf groups lists them: {listed}")
    }

    /// Equal for equal groupings, so that an answer about groups can tell when it is out of date.
    pub fn key(&self) -> u64 {
        self.key
    }
}

/// A group's name without what two files may write differently: letter case, and a number's `.0`.
fn loosely(name: &str) -> String {
    let whole_number = name
        .strip_suffix(".0")
        .filter(|rest| rest.parse::<i64>().is_ok());
    super::folded(whole_number.unwrap_or(name))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_group_that_both_have_keeps_its_earlier_id_however_it_is_written() {
        let names = |names: &[&str]| names.iter().map(|&name| name.into()).collect();
        let earlier = Grouping::new("kind", names(&["1", "ham", "spam"]), Vec::new());
        let groups = vec![Some(0), Some(1), Some(2), None];
        let later = Grouping::new("kind", names(&["1.0", "eggs", "Spam"]), groups);
        let later = later.numbered_after(&earlier);
        assert_eq!(later.names(), ["1", "ham", "spam", "eggs"]);
        let ids = [0, 1, 2, 3].map(|doc| later.group(DocId::new(doc)));
        assert_eq!(ids, [Some(0), Some(3), Some(2), None]);
    }

    #[test]
    fn a_set_is_grouped_against_the_rest() {
        let [first, second, third] = [0, 1, 2].map(DocId::new);
        let grouping = Grouping::of_set("/fox", &[first, third], 3);
        assert_eq!(grouping.names(), ["/fox", "the rest"]);
        assert_eq!(grouping.members(), [vec![first, third], vec![second]]);
        assert_ne!(grouping.key(), Grouping::of_set("/fox", &[first], 3).key());
    }

    #[test]
    fn case_matters_only_between_groups_that_differ_by_it() {
        let names = ["North", "south", "SOUTH"].map(String::from).to_vec();
        let grouping = Grouping::new("shop", names, Vec::new());
        assert_eq!(grouping.find("north").ok(), Some(0));
        assert_eq!(grouping.find("SOUTH").ok(), Some(2));
        assert!(grouping.find("South").is_err());
    }
}
