//! The map: each document's position, or the outliers.

use super::Answer;
use crate::analysis::Model;
use crate::analysis::similarity::map::outliers::{self, Outlier};
use crate::analysis::similarity::map::{Map, printed};
use crate::base::DocId;
use crate::corpus::Grouping;

pub fn positions(model: &Model, map: &Map, regions: Option<Grouping>) -> Answer<DocId> {
    let (across, up) = (map.layout.clone(), map.layout.clone());
    let answer = Answer::new(model, model.corpus.docs().collect())
        .document(|&doc| doc)
        .number("x", "x", move |_, &doc| {
            Some(printed(across.position(doc)?.x))
        })
        .number("y", "y", move |_, &doc| Some(printed(up.position(doc)?.y)))
        .with_remarks(map.sample_note());
    match regions {
        Some(regions) => answer.group("region", "region", move |_, &doc| {
            regions.group_name(doc).map(str::to_owned).into()
        }),
        None => answer,
    }
}

pub fn outliers(model: &Model, map: &Map) -> Answer<Outlier> {
    Answer::new(model, outliers::find(model, map))
        .document(|outlier| outlier.doc)
        .count("tokens", "tokens", |model, outlier| {
            model.tokens(outlier.doc)
        })
        .number("closeness", "closeness", |_, outlier| outlier.closeness)
        .number("typical", "typical", |_, outlier| outlier.typical)
        .number("deviations", "deviations", |_, outlier| outlier.deviations)
        .with_remarks(map.sample_note())
        .if_empty(|| outliers::NONE.into())
}
