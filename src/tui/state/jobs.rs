//! Background jobs: slow work, done off the drawing thread.
//!
//! Each question is asked again on every update, with a key made of its inputs. A new key cancels the old job, and
//! so does no longer asking. The old answer stays on show until the new one is whole.
//!
//! A question is identified by the closure that answers it. Every closure has a type of its own, so two questions
//! that are written in different places never share a job, and an answer always has the type that its closure
//! returns. The name only tells apart the questions that one closure answers, as in a loop.

use std::any::{Any, TypeId};
use std::hash::{BuildHasher, Hash};
use std::sync::{Arc, OnceLock};

use anyhow::Result;
use hashbrown::HashMap;

use crate::base::Progress;

/// Work that is ready for a thread.
pub type Job = Box<dyn FnOnce() + Send>;

/// An answer of any type, or the message of an error.
type UntypedResult = Result<Arc<dyn Any + Send + Sync>, String>;

/// Stands for a value wherever only its identity matters.
pub fn fingerprint(value: impl Hash) -> u64 {
    foldhash::quality::FixedState::default().hash_one(value)
}

/// Runs work that may take minutes on threads of its own, so that quick jobs need not queue behind it.
pub fn on_own_thread_pool<V: Send>(work: impl FnOnce() -> Result<V> + Send) -> Result<V> {
    rayon::ThreadPoolBuilder::new().build()?.install(work)
}

/// How far the answer to the newest request has come.
#[derive(Clone, Default)]
pub enum State {
    /// The value answers the newest request.
    Fresh,
    Working(Arc<Progress>),
    /// No job runs for it, because nobody has asked yet or because [`Jobs::paused`] is set.
    #[default]
    Paused,
    Failed(String),
}

/// The newest value there is, which is out of date unless the state is fresh.
pub struct JobResult<V> {
    pub value: Option<Arc<V>>,
    pub state: State,
    /// Differs whenever the question or its key does.
    pub stamp: u64,
}

impl<V> JobResult<V> {
    /// An answer that is small enough to be made anew for each frame.
    pub fn ready(value: V) -> Self {
        Self {
            value: Some(Arc::new(value)),
            state: State::Fresh,
            stamp: fingerprint(()),
        }
    }

    /// The value, if it answers the newest request.
    pub fn fresh(&self) -> Option<&Arc<V>> {
        match self.state {
            State::Fresh => self.value.as_ref(),
            _ => None,
        }
    }

    /// The value's number of rows or the like, or 0 while there is none.
    pub fn size(&self, size: impl FnOnce(&V) -> usize) -> usize {
        self.value.as_deref().map_or(0, size)
    }

    /// One part of the value, in the same state as the whole.
    pub fn part<P>(&self, part: impl FnOnce(&V) -> &Arc<P>) -> JobResult<P> {
        JobResult {
            value: self.value.as_deref().map(part).cloned(),
            state: self.state.clone(),
            stamp: self.stamp,
        }
    }
}

impl<V> Default for JobResult<V> {
    fn default() -> Self {
        Self {
            value: None,
            state: State::default(),
            stamp: 0,
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct JobId {
    closure: TypeId,
    name: u64,
}

impl JobId {
    fn of<Closure: 'static>(name: impl Hash) -> Self {
        Self {
            closure: TypeId::of::<Closure>(),
            name: fingerprint(name),
        }
    }
}

/// A job that is queued or running. Dropping this cancels it.
struct Pending {
    stamp: u64,
    progress: Arc<Progress>,
    result: Arc<OnceLock<UntypedResult>>,
}

impl Pending {
    fn start<V: Send + Sync + 'static>(
        stamp: u64,
        work: impl FnOnce(&Progress) -> Result<V> + Send + 'static,
        queue: &mut Vec<Job>,
    ) -> Self {
        let pending = Self {
            stamp,
            progress: Arc::default(),
            result: Arc::default(),
        };
        let progress = pending.progress.clone();
        let result = pending.result.clone();
        queue.push(Box::new(move || {
            if progress.check().is_ok() {
                result.get_or_init(|| match work(&progress) {
                    Ok(value) => Ok(Arc::new(value)),
                    Err(error) => Err(format!("{error:#}")),
                });
            }
        }));
        pending
    }
}

impl Drop for Pending {
    fn drop(&mut self) {
        self.progress.cancel();
    }
}

struct Finished {
    stamp: u64,
    result: UntypedResult,
}

/// All that is known about one question.
#[derive(Default)]
struct Slot {
    finished: Option<Finished>,
    pending: Option<Pending>,
    /// Whether the current update has asked it.
    asked: bool,
}

impl Slot {
    /// Takes in the pending job's result if it has come, and returns the one that it replaces.
    fn collect(&mut self) -> Option<Finished> {
        let pending = self.pending.as_ref()?;
        let finished = Finished {
            stamp: pending.stamp,
            result: pending.result.get()?.clone(),
        };
        self.pending = None;
        self.finished.replace(finished)
    }

    fn answer<V: Send + Sync + 'static>(&self, state: State) -> JobResult<V> {
        match (&self.finished, &state) {
            (None, _) | (_, State::Failed(_)) => JobResult {
                state,
                ..JobResult::default()
            },
            (Some(finished), _) => JobResult {
                // The slot belongs to one closure, which returns one type, so the cast holds.
                value: (finished.result.clone().ok()).and_then(|value| value.downcast().ok()),
                state,
                stamp: finished.stamp,
            },
        }
    }
}

/// The questions that have been asked, with their answers and their jobs.
#[derive(Default)]
pub struct Jobs {
    slots: HashMap<JobId, Slot>,
    queued: Vec<Job>,
    /// While set, nothing runs.
    pub paused: bool,
}

impl Jobs {
    /// Returns the newest answer, and queues `work` unless that answer is for this `key`.
    pub fn ask<V, Work>(&mut self, name: impl Hash, key: impl Hash, work: Work) -> JobResult<V>
    where
        V: Send + Sync + 'static,
        Work: FnOnce(&Progress) -> Result<V> + Send + 'static,
    {
        self.ask_as(JobId::of::<Work>(name), key, work)
    }

    /// Asks a question that builds on another's answer, once that is there.
    pub fn after<P, V, Work>(
        &mut self,
        earlier: &JobResult<P>,
        name: impl Hash,
        key: impl Hash,
        work: Work,
    ) -> JobResult<V>
    where
        P: Send + Sync + 'static,
        V: Send + Sync + 'static,
        Work: FnOnce(&Arc<P>, &Progress) -> Result<V> + Send + 'static,
    {
        let id = JobId::of::<Work>(name);
        match earlier.fresh().cloned() {
            Some(value) => self.ask_as(id, (earlier.stamp, key), move |progress| {
                work(&value, progress)
            }),
            None => {
                let slot = self.slots.entry(id).or_default();
                slot.answer(earlier.state.clone())
            }
        }
    }

    fn ask_as<V: Send + Sync + 'static>(
        &mut self,
        id: JobId,
        key: impl Hash,
        work: impl FnOnce(&Progress) -> Result<V> + Send + 'static,
    ) -> JobResult<V> {
        let stamp = fingerprint((id, key));
        let slot = self.slots.entry(id).or_default();
        slot.asked = true;
        let is_overtaken = (slot.pending.as_ref()).is_some_and(|pending| pending.stamp != stamp);
        if is_overtaken || self.paused {
            slot.pending = None;
        }
        if let Some(outdated) = slot.collect() {
            // Freeing a large answer would hold up the frame.
            self.queued.push(Box::new(move || drop(outdated)));
        }
        let state = match &slot.finished {
            Some(finished) if finished.stamp == stamp => match &finished.result {
                Ok(_) => State::Fresh,
                Err(cause) => State::Failed(cause.clone()),
            },
            _ if self.paused => State::Paused,
            _ => {
                let pending = slot
                    .pending
                    .get_or_insert_with(|| Pending::start(stamp, work, &mut self.queued));
                State::Working(pending.progress.clone())
            }
        };
        slot.answer(state)
    }

    /// Ends an update: cancels what nobody asked for in it.
    pub fn cancel_unasked(&mut self) {
        for slot in self.slots.values_mut() {
            if !slot.asked {
                slot.pending = None;
            }
            slot.asked = false;
        }
    }

    /// Drops the answers that are errors, so that asking again tries again.
    pub fn forget_failures(&mut self) {
        for slot in self.slots.values_mut() {
            slot.finished.take_if(|finished| finished.result.is_err());
        }
    }

    /// Drops every answer, because the ids in them no longer hold. Freeing them is itself a job.
    pub fn forget_all(&mut self) {
        for slot in self.slots.values_mut() {
            slot.pending = None;
        }
        let slots = std::mem::take(&mut self.slots);
        self.queued.push(Box::new(move || drop(slots)));
    }

    /// The jobs that the caller must now run.
    pub fn take_queued(&mut self) -> Vec<Job> {
        std::mem::take(&mut self.queued)
    }

    /// The progress of each job that has not yet delivered its answer.
    pub fn running(&self) -> impl Iterator<Item = &Arc<Progress>> {
        let pending = self.slots.values().filter_map(|slot| slot.pending.as_ref());
        pending.map(|pending| &pending.progress)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run_newest_first(jobs: &mut Jobs) {
        for job in jobs.take_queued().into_iter().rev() {
            job();
        }
    }

    #[test]
    fn the_newest_request_wins_and_the_old_answer_stays_until_then() {
        let mut jobs = Jobs::default();
        let ask = |jobs: &mut Jobs, n: u32| jobs.ask("double", n, move |_| Ok(2 * n));
        ask(&mut jobs, 1);
        run_newest_first(&mut jobs);
        assert_eq!(ask(&mut jobs, 1).fresh().map(|n| **n), Some(2));

        let State::Working(overtaken) = ask(&mut jobs, 2).state else {
            panic!("2 is not yet done")
        };
        let meanwhile = ask(&mut jobs, 3);
        assert!(overtaken.check().is_err() && meanwhile.fresh().is_none());
        assert_eq!(meanwhile.value.as_deref(), Some(&2));
        run_newest_first(&mut jobs);
        assert_eq!(ask(&mut jobs, 3).fresh().map(|n| **n), Some(6));
    }

    #[test]
    fn two_questions_with_one_name_and_key_keep_their_own_answers() {
        let mut jobs = Jobs::default();
        let first = |jobs: &mut Jobs| jobs.ask("same", (), |_| Ok(1));
        let second = |jobs: &mut Jobs| jobs.ask("same", (), |_| Ok(2));
        first(&mut jobs);
        second(&mut jobs);
        run_newest_first(&mut jobs);
        assert_eq!(first(&mut jobs).value.as_deref(), Some(&1));
        assert_eq!(second(&mut jobs).value.as_deref(), Some(&2));
        assert_ne!(first(&mut jobs).stamp, second(&mut jobs).stamp);
    }
}
