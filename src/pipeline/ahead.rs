//! Opening the next inputs, and cutting their first chunks, while an earlier one is at work.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::background::Background;
use crate::input::{Chunk, Chunker, ReadError, ReadOptions, Source};

/// These bound the memory: the inputs at once, and what is cut of each.
const MOST_INPUTS: usize = 4;
const MOST_CHUNKS: usize = 256;
const BYTES_FOR_A_THREAD: usize = 4 << 20;

/// An input, and the chunks that have already been cut from it.
pub struct OpenInput {
    pub chunker: Chunker,
    ready: VecDeque<Result<Chunk, ReadError>>,
}

impl OpenInput {
    pub fn new(chunker: Chunker) -> Self {
        Self { chunker, ready: VecDeque::new() }
    }

    pub fn next_chunk(&mut self, target: usize) -> Result<Option<Chunk>, ReadError> {
        self.ready.pop_front().map_or_else(|| self.chunker.next_chunk(target), |it| it.map(Some))
    }

    fn cut_ahead(mut self, mut bytes: usize, target: &AtomicUsize) -> Self {
        while bytes > 0
            && self.ready.len() < MOST_CHUNKS
            && let Some(chunk) = self.chunker.next_chunk(target.load(Relaxed)).transpose()
        {
            bytes = bytes.saturating_sub(chunk.as_ref().map_or(0, |it| it.bytes));
            self.ready.push_back(chunk);
        }
        self
    }
}

/// The inputs after the first.
#[derive(Default)]
pub struct LaterInputs {
    inputs: Option<Box<dyn Iterator<Item = Result<OpenInput, ReadError>> + Send>>,
    /// The size that chunks should have now.
    target: Arc<AtomicUsize>,
}

impl LaterInputs {
    pub fn new(sources: Vec<(Source, ReadOptions)>) -> Self {
        // A stream may wait for the rows of the inputs before it.
        let are_files = sources.iter().all(|it| it.0.second_look().is_some());
        let target = Arc::<AtomicUsize>::default();
        let shared = target.clone();
        let jobs = sources.into_iter().map(move |(source, options)| {
            let others = if are_files { rayon::current_num_threads() - 1 } else { 0 };
            let (bytes, target) = (BYTES_FOR_A_THREAD * others.min(16), shared.clone());
            move || Ok(OpenInput::new(Chunker::open(source, &options)?).cut_ahead(bytes, &target))
        });
        let inputs = Background::new(if are_files { MOST_INPUTS } else { 0 }).run_all(jobs);
        Self { inputs: Some(Box::new(inputs.map(|it| it?))), target }
    }

    pub fn set_target(&self, bytes: usize) {
        self.target.store(bytes, Relaxed);
    }

    pub fn next(&mut self) -> Result<Option<OpenInput>, ReadError> {
        self.inputs.as_mut().and_then(Iterator::next).transpose()
    }
}
