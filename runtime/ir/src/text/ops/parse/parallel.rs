//! Reads the ops of a large module on several threads.
//!
//! The text is cut where its layout suggests that one op ends and the next begins. That is only a
//! guess, so a chunk is kept only if the one before it ended exactly at its start, and it was read
//! without error and shares no name with the text around it. From the first chunk that is not
//! kept, one thread reads on, so the result and any error are the same either way.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::{Located, OpParser};
use crate::ir::{Block, InsertPoint};
use crate::text::{DeferredLocation, TokenKind};

/// Enough for a file, its module, and two modules in that. Each attempt may scan the whole text.
pub(super) const ATTEMPTS: u8 = 4;
const LARGE_TEXT: usize = 1 << 19;
const CHUNK: usize = 1 << 17;

struct Chunk {
    text: Range<usize>,
    ops: Block,
    deferred: Vec<(Located, DeferredLocation)>,
}

impl OpParser<'_> {
    /// Reads into `block` as many of the ops ahead as threads can, which may be none.
    #[inline]
    pub(super) fn parse_ops_in_parallel(&mut self, block: Block) {
        if self.parallel_attempts > 0
            && self.source().len() - self.offset() >= LARGE_TEXT
            && self.shares_no_name()
            && self.ir.is_unwatched()
            && rayon_core::current_num_threads() > 1
        {
            self.parallel_attempts -= 1;
            let starts = chunk_starts(self.source(), self.offset());
            if starts.len() > 1 {
                self.parse_chunks(block, &starts);
            }
        }
    }

    fn shares_no_name(&self) -> bool {
        self.values.is_empty() && self.blocks.is_empty()
    }

    fn parse_chunks(&mut self, block: Block, starts: &[usize]) {
        let threads = rayon_core::current_num_threads().min(starts.len());
        let parsers = (0..threads).map(|_| self.parser.fork(threads)).collect();
        let (default_dialect, depth) = (self.default_dialect, self.depth);
        let next = AtomicUsize::new(0);
        let read = self.ir.with_forks(parsers, |ir, parser| {
            let parallel_attempts = 0;
            let mut worker =
                OpParser { default_dialect, depth, parallel_attempts, ..OpParser::new(parser, ir) };
            worker.read_chunks(starts, &next)
        });
        let mut chunks: Vec<Chunk> = read.into_iter().flatten().collect();
        chunks.sort_unstable_by_key(|chunk| chunk.text.start);
        for chunk in chunks {
            if chunk.text.start == self.offset() {
                chunk.ops.inline(self.ir, InsertPoint::End(block), &[]);
                self.deferred.extend(chunk.deferred);
                self.reset(chunk.text.end);
            } else {
                chunk.ops.erase(self.ir);
            }
        }
    }

    /// Takes chunks until none is left, or one shows that the later ones are of no use.
    fn read_chunks(&mut self, starts: &[usize], next: &AtomicUsize) -> Vec<Chunk> {
        let mut chunks = Vec::new();
        loop {
            let (index, ops) = (next.fetch_add(1, Ordering::Relaxed), Block::new(self.ir));
            let end = starts.get(index + 1).copied().unwrap_or(usize::MAX);
            let Some(&start) = starts.get(index).filter(|&&start| self.read_ops(start..end, ops))
            else {
                next.store(starts.len(), Ordering::Relaxed);
                self.finish(ops, false);
                return chunks;
            };
            chunks.push(Chunk {
                text: start..self.offset(),
                ops,
                deferred: std::mem::take(&mut self.deferred),
            });
            if self.offset() != end {
                next.store(starts.len(), Ordering::Relaxed);
            }
        }
    }

    /// Reads the ops that start within `text`, up to anything else. Tells whether they can be kept.
    fn read_ops(&mut self, text: Range<usize>, ops: Block) -> bool {
        self.reset(text.start);
        while self.offset() < text.end
            && matches!(
                self.peek(),
                TokenKind::BareIdent | TokenKind::String | TokenKind::PercentIdent
            )
        {
            if self.parse_op(ops).is_err() || !self.shares_no_name() {
                return false;
            }
        }
        true
    }
}

/// `first`, and some later offsets where a line that closes a region is followed by one that
/// starts with a name, both indented as the line at `first`.
fn chunk_starts(source: &[u8], first: usize) -> Vec<usize> {
    let line = memchr::memrchr(b'\n', &source[..first]).map_or(0, |newline| newline + 1);
    let indentation = &source[line..first];
    let mut starts = vec![first];
    if !indentation.iter().all(u8::is_ascii_whitespace) {
        return starts;
    }
    let closing = [b"\n", indentation, b"}"].concat();
    let closing = memchr::memmem::Finder::new(&closing);
    let mut from = first + CHUNK;
    while let Some(found) = source.get(from..).and_then(|rest| closing.find(rest)) {
        from += found + 1;
        let mut lines = source[from..].split_inclusive(|&byte| byte == b'\n');
        let mut next = from + lines.next().map_or(0, <[u8]>::len);
        let is_idle = |line: &&[u8]| matches!(line.trim_ascii_start(), [] | [b'/', b'/', ..]);
        next += lines.take_while(is_idle).map(<[u8]>::len).sum::<usize>();
        let name = source[next..].strip_prefix(indentation).and_then(<[u8]>::first);
        if name.is_some_and(|&byte| byte.is_ascii_alphabetic() || byte == b'"') {
            starts.push(next + indentation.len());
            from = next + CHUNK;
        }
    }
    starts
}
