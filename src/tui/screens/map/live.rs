//! The map as it stands: the newest picture of a layout that is settling, and then the finished one.

use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::time::Duration;

use crate::analysis::similarity::map::{self, Layout, Map, Picture};
use crate::tui::layout::ScreenContext;
use crate::tui::state::{JobResult, State, fingerprint, on_own_thread_pool};

/// A busy screen is redrawn every 80 ms. If a picture has not been taken in half as long again, nobody is watching.
const LONGEST_WAIT: Duration = Duration::from_millis(120);

/// Passes pictures from the job to the screen. A newer one replaces one that has not been taken.
#[derive(Default)]
struct PictureChannel {
    contents: Mutex<Contents>,
    taken: Condvar,
}

#[derive(Default)]
struct Contents {
    picture: Option<Picture>,
    /// Whether the job waits for each picture to be shown. A small map would otherwise be redrawn in one jump.
    is_paced: bool,
}

impl PictureChannel {
    fn put(&self, picture: Picture) {
        let contents = self.contents.lock().unwrap_or_else(PoisonError::into_inner);
        let must_wait = |contents: &mut Contents| contents.is_paced && contents.picture.is_some();
        let (mut contents, wait) = (self.taken)
            .wait_timeout_while(contents, LONGEST_WAIT, must_wait)
            .unwrap_or_else(PoisonError::into_inner);
        contents.is_paced &= !wait.timed_out();
        contents.picture = Some(picture);
    }

    fn take(&self) -> Option<Picture> {
        let mut contents = self.contents.lock().unwrap_or_else(PoisonError::into_inner);
        self.taken.notify_all();
        contents.picture.take()
    }
}

/// A layout, with a number that no other has.
#[derive(Clone, Default)]
pub struct Numbered {
    pub layout: Arc<Layout>,
    pub number: u64,
}

/// The screen keeps this itself, so that regrouping, which forgets every answer, leaves the map where it is.
#[derive(Default)]
pub struct LiveMap {
    /// The counts that the layouts' document ids belong to.
    counts_key: u64,
    /// The weights and the norm that the map is for.
    key: u64,
    channel: Arc<PictureChannel>,
    pictures: u64,
    /// What to draw.
    pub shown: Option<Numbered>,
    /// What to find regions in. It changes only at the end of a stage, so that labels do not flicker.
    pub labelled: Option<Numbered>,
    finished: Option<Arc<Map>>,
}

impl LiveMap {
    /// Asks for the map under the current weights and norm, and takes in whatever has come.
    pub fn update(&mut self, context: &mut ScreenContext<'_>) -> JobResult<Map> {
        self.follow_model(context);
        let mut state = State::Fresh;
        if self.finished.is_none() {
            let answer = self.ask(context);
            if let Some(picture) = self.channel.take() {
                self.show(Arc::new(picture.layout), picture.is_settled);
            }
            if let Some(map) = answer.fresh() {
                self.show(map.layout.clone(), true);
                self.finished = Some(map.clone());
            }
            state = answer.state;
        }
        JobResult {
            value: self.finished.clone(),
            state,
            stamp: fingerprint((self.key, self.pictures)),
        }
    }

    fn follow_model(&mut self, context: &ScreenContext<'_>) {
        let updater = &context.session.updater;
        if self.counts_key != updater.counts_key() {
            self.counts_key = updater.counts_key();
            self.shown = None;
            self.labelled = None;
        }
        let key = context.weights_key();
        if self.key != key {
            self.key = key;
            self.finished = None;
            let contents = Contents {
                picture: None,
                is_paced: self.shown.is_some(),
            };
            self.channel = Arc::new(PictureChannel {
                contents: Mutex::new(contents),
                taken: Condvar::new(),
            });
        }
    }

    /// A job that was cancelled, as by a visit to another screen, goes on from its last picture.
    fn ask(&self, context: &mut ScreenContext<'_>) -> JobResult<Map> {
        let channel = self.channel.clone();
        let start = self.shown.as_ref().map(|shown| shown.layout.clone());
        context.ask((), move |model, progress| {
            let options = map::Options {
                seed: 0,
                start: start.as_deref().filter(|start| !start.points().is_empty()),
                watcher: Some(&|picture| channel.put(picture)),
            };
            on_own_thread_pool(|| map::lay_out(model, options, progress))
        })
    }

    fn show(&mut self, layout: Arc<Layout>, is_settled: bool) {
        self.pictures += 1;
        let has_same_points = (self.labelled.as_ref())
            .is_some_and(|labelled| labelled.layout.points().len() == layout.points().len());
        self.shown = Some(Numbered {
            layout,
            number: self.pictures,
        });
        if is_settled || !has_same_points {
            self.labelled.clone_from(&self.shown);
        }
    }
}
