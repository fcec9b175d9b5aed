//! Slow work, asked for by name and done off the drawing thread.
//!
//! Each question is asked again on every update, with a key made of its inputs. A new key cancels the old job, and
//! so does no longer asking. The old answer stays on show until the new one is whole.

use std::any::Any;
use std::hash::{BuildHasher, Hash};
use std::sync::{Arc, OnceLock};

use anyhow::Result;
use hashbrown::HashMap;

use crate::base::Progress;

pub type Job = Box<dyn FnOnce() + Send>;
type Erased = Arc<dyn Any + Send + Sync>;

/// Stands for a value wherever only its identity matters.
pub fn fingerprint(value: impl Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(value)
}

/// Runs work that may take minutes on threads of its own, so that quick jobs need not queue behind it.
pub fn on_own_thread_pool<V: Send>(work: impl FnOnce() -> Result<V> + Send) -> Result<V> {
    rayon::ThreadPoolBuilder::new().build()?.install(work)
}

#[derive(Clone, Default)]
pub enum State {
    Fresh,
    Working(Arc<Progress>),
    #[default]
    Paused,
    Failed(String),
}

/// The newest value there is, which is out of date unless the state is fresh.
pub struct Answer<V> {
    pub value: Option<Arc<V>>,
    pub state: State,
    /// Differs whenever the value does.
    pub stamp: u64,
}

impl<V> Answer<V> {
    pub fn ready(value: V) -> Self {
        Self {
            value: Some(Arc::new(value)),
            state: State::Fresh,
            stamp: fingerprint(()),
        }
    }

    pub fn fresh(&self) -> Option<&Arc<V>> {
        self.value
            .as_ref()
            .filter(|_| matches!(self.state, State::Fresh))
    }

    pub fn part<P>(&self, part: impl FnOnce(&V) -> &Arc<P>) -> Answer<P> {
        Answer {
            value: self.value.as_deref().map(part).cloned(),
            state: self.state.clone(),
            stamp: self.stamp,
        }
    }
}

impl<V> Default for Answer<V> {
    fn default() -> Self {
        Self {
            value: None,
            state: State::default(),
            stamp: 0,
        }
    }
}

struct Pending {
    key: u64,
    progress: Arc<Progress>,
    result: Arc<OnceLock<Result<Erased, String>>>,
}

impl Drop for Pending {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

#[derive(Default)]
struct Slot {
    done: Option<(u64, Result<Erased, String>)>,
    pending: Option<Pending>,
    asked: bool,
}

#[derive(Default)]
pub struct Jobs {
    slots: HashMap<u64, Slot>,
    queued: Vec<Job>,
    /// While set, nothing runs.
    pub paused: bool,
}

impl Jobs {
    pub fn ask<V: Send + Sync + 'static>(
        &mut self,
        name: impl Hash,
        key: impl Hash,
        work: impl FnOnce(&Progress) -> Result<V> + Send + 'static,
    ) -> Answer<V> {
        let key = fingerprint(key);
        let slot = self.slots.entry(fingerprint(name)).or_default();
        slot.asked = true;
        slot.pending
            .take_if(|pending| pending.key != key || self.paused);
        if let Some(result) = slot
            .pending
            .as_ref()
            .and_then(|pending| pending.result.get().cloned())
        {
            slot.pending = None;
            if let Some(outdated) = slot.done.replace((key, result)) {
                self.queued.push(Box::new(move || drop(outdated)));
            }
        }
        let state = match &slot.done {
            Some((done, result)) if *done == key => {
                result.clone().map_or_else(State::Failed, |_| State::Fresh)
            }
            _ if self.paused => State::Paused,
            _ => State::Working(
                slot.pending
                    .get_or_insert_with(|| start(key, work, &mut self.queued))
                    .progress
                    .clone(),
            ),
        };
        slot.answer(state)
    }

    /// Asks a question that builds on another's answer, once that is there.
    pub fn after<P: Send + Sync + 'static, V: Send + Sync + 'static>(
        &mut self,
        earlier: &Answer<P>,
        name: impl Hash,
        key: impl Hash,
        work: impl FnOnce(&Arc<P>, &Progress) -> Result<V> + Send + 'static,
    ) -> Answer<V> {
        match earlier.fresh().cloned() {
            Some(value) => self.ask(name, (earlier.stamp, key), move |progress| {
                work(&value, progress)
            }),
            None => self
                .slots
                .entry(fingerprint(name))
                .or_default()
                .answer(earlier.state.clone()),
        }
    }

    /// Ends an update: cancels what nobody asked for in it.
    pub fn sweep(&mut self) {
        for slot in self.slots.values_mut() {
            if !std::mem::take(&mut slot.asked) {
                slot.pending = None;
            }
        }
    }

    /// Drops one answer, so that asking again tries again.
    pub fn retry(&mut self, name: impl Hash) {
        self.slots.remove(&fingerprint(name));
    }

    /// Drops every answer, because the ids in them no longer hold. Freeing them is itself a job.
    pub fn forget(&mut self) {
        self.slots.values_mut().for_each(|slot| slot.pending = None);
        let slots = std::mem::take(&mut self.slots);
        self.queued.push(Box::new(move || drop(slots)));
    }

    pub fn take_queued(&mut self) -> Vec<Job> {
        std::mem::take(&mut self.queued)
    }

    pub fn running(&self) -> impl Iterator<Item = &Arc<Progress>> {
        self.slots
            .values()
            .filter_map(|slot| Some(&slot.pending.as_ref()?.progress))
    }
}

impl Slot {
    fn answer<V: Send + Sync + 'static>(&self, state: State) -> Answer<V> {
        let done = self
            .done
            .as_ref()
            .filter(|_| !matches!(state, State::Failed(_)));
        let value = done.and_then(|(_, result)| result.clone().ok()?.downcast().ok());
        Answer {
            value,
            state,
            stamp: done.map_or(0, |&(key, _)| key),
        }
    }
}

fn start<V: Send + Sync + 'static>(
    key: u64,
    work: impl FnOnce(&Progress) -> Result<V> + Send + 'static,
    queue: &mut Vec<Job>,
) -> Pending {
    let pending = Pending {
        key,
        progress: Arc::default(),
        result: Arc::default(),
    };
    let (progress, result) = (pending.progress.clone(), pending.result.clone());
    queue.push(Box::new(move || {
        if progress.check().is_ok() {
            result.get_or_init(|| {
                work(&progress)
                    .map(|value| Arc::new(value) as Erased)
                    .map_err(|error| format!("{error:#}"))
            });
        }
    }));
    pending
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_newest_request_wins_and_the_old_answer_stays_until_then() {
        let mut jobs = Jobs::default();
        let ask = |jobs: &mut Jobs, n: u32| jobs.ask("double", n, move |_| Ok(2 * n));
        ask(&mut jobs, 1);
        jobs.take_queued().into_iter().for_each(|job| job());
        assert_eq!(ask(&mut jobs, 1).fresh().map(|n| **n), Some(2));

        let State::Working(overtaken) = ask(&mut jobs, 2).state else {
            panic!("2 is not yet done")
        };
        let meanwhile = ask(&mut jobs, 3);
        assert!(overtaken.check().is_err() && meanwhile.fresh().is_none());
        assert_eq!(meanwhile.value.as_deref(), Some(&2));
        jobs.take_queued().into_iter().rev().for_each(|job| job());
        assert_eq!(ask(&mut jobs, 3).fresh().map(|n| **n), Some(6));
    }
}
