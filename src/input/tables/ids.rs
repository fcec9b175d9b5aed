//! Makes a column's cells fit to name documents.

use hashbrown::{HashMap, HashSet};

use crate::base::{Cells, Strings};

/// Describes the first row whose id is blank or repeated, if there is one.
pub fn first_flaw(ids: &Cells) -> Option<String> {
    if counts_upwards(ids) {
        return None;
    }
    let mut seen = HashSet::with_capacity(ids.len());
    for (row, id) in (1..).zip(ids.iter()) {
        if id.is_empty() {
            return Some(format!("row {row} has no id"));
        }
        if !seen.insert(id) {
            return Some(format!("row {row} repeats the id {id}"));
        }
    }
    None
}

/// Most ids do, and are then known to be distinct without a set of them all.
fn counts_upwards(ids: &Cells) -> bool {
    let mut previous = "";
    for id in ids.iter() {
        if (id.len(), id) <= (previous.len(), previous) {
            return false;
        }
        previous = id;
    }
    true
}

/// Adds `#` and its row number to each id that is blank or shared. The others stay as they are.
pub fn made_distinct(ids: &Cells) -> Strings {
    let mut uses: HashMap<&str, usize> = HashMap::new();
    for id in ids.iter() {
        *uses.entry(id).or_default() += 1;
    }
    let mut distinct = Strings::default();
    for (row, id) in (1..).zip(ids.iter()) {
        if !id.is_empty() && uses[id] == 1 {
            distinct.push(id);
            continue;
        }
        // Two new names end in different rows, so a new name can only clash with a given one.
        let mut name = format!("{id}#{row}");
        while uses.contains_key(name.as_str()) {
            name = format!("{name}#{row}");
        }
        distinct.push(&name);
    }
    distinct
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_new_name_never_takes_a_given_one() {
        let ids: Cells = ["a", "a", "a#1", "", "#4", "a#1#1"].into_iter().collect();
        let names = made_distinct(&ids);
        let names: Vec<&str> = names.iter().collect();
        assert_eq!(names, ["a#1#1#1", "a#2", "a#1", "#4#4", "#4", "a#1#1"]);
    }
}
