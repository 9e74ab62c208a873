//! Names values and blocks as MLIR does.

use std::io::Write;

use opsmith_schema::NativeTrait;
use rustc_hash::FxHashSet;

use super::super::scoped::ScopedTable;
use super::PrintOptions;
use super::names::{BlockName, Name, Names, ValueName};
use crate::interfaces::OpAsmOpInterface;
use crate::ir::{Definition, Ir, Op, Region, Value};
use crate::verify::declared::verify_op;

/// Fewer ops with regions than this in one region are not worth waking other threads for.
const PARALLEL_OPS: usize = 512;

impl Names {
    /// The names are those that `op` has when all the IR around it is printed.
    pub fn new(ir: &Ir, op: Op, options: PrintOptions) -> Self {
        let mut path = vec![op];
        while let Some(&last) = path.last()
            && !(options.local_scope && last.has_trait(ir, NativeTrait::IsolatedFromAbove))
            && let Some(parent) = last.parent(ir)
        {
            path.push(parent);
        }
        let (names, used, next, text) = Default::default();
        let (use_hooks, is_verified) =
            (!options.generic, options.assume_verified || path.len() == 1);
        let mut namer =
            Namer { ir, use_hooks, is_verified, may_fork: true, names, used, next, text };
        namer.name_all(&path, options.generic || options.unique_ids);
        namer.names
    }
}

#[derive(Clone, Copy, Default)]
struct Counters {
    value: u32,
    argument: u32,
    conflict: u32,
}

struct Namer<'a> {
    ir: &'a Ir,
    use_hooks: bool,
    /// Whether all the ops to name are. Those around the one that is printed may not be.
    is_verified: bool,
    may_fork: bool,
    names: Names,
    /// The texts that name a value in this region or one around it.
    used: ScopedTable<u32>,
    next: Counters,
    /// The name being made.
    text: Vec<u8>,
}

impl Namer<'_> {
    /// Names a region's own values before those of the regions in it, and those last to first.
    /// `path` leads from the op that is printed out to the root.
    fn name_all(&mut self, path: &[Op], unique: bool) {
        let root = path[path.len() - 1];
        self.name_op(root);
        // The root's results are defined only after its regions, which may reuse their numbers.
        self.name_inside(&[root], Counters::default(), path, unique);
    }

    /// Names what is inside `ops`, which stand where the last of `path` does.
    fn name_inside(&mut self, ops: &[Op], start: Counters, path: &[Op], unique: bool) {
        let (ir, mut depth) = (self.ir, path.len() - 1);
        let pending_at =
            |region, depth, namer: &Self| (region, depth, namer.next, namer.used.len());
        let mut pending: Vec<_> = (ops.iter().flat_map(|op| op.regions(ir)))
            .map(|region| (region, depth, start, self.used.len()))
            .collect();
        let mut inner = Vec::new();
        while let Some((region, region_depth, next, used)) = pending.pop() {
            self.next = if unique { self.next } else { next };
            self.used.truncate(used);
            self.name_region(region, &mut inner);
            // Unless names are unique, the regions off the path do not affect those that show.
            if let Some(&on_path) = path[..region_depth].last().filter(|_| !unique) {
                inner.retain(|&op| op == on_path);
            }
            if self.may_fork
                && inner.len() >= PARALLEL_OPS
                && !unique
                && self.used.len() == 0
                && rayon_core::current_num_threads() > 1
            {
                self.name_in_parallel(&std::mem::take(&mut inner));
            }
            depth = region_depth.saturating_sub(1);
            let regions = inner.drain(..).flat_map(|op| op.regions(ir));
            pending.extend(regions.map(|region| pending_at(region, depth, self)));
        }
    }

    /// Names what is inside `ops`. Only the counters around them bear on that.
    fn name_in_parallel(&mut self, ops: &[Op]) {
        let Self { ir, use_hooks, is_verified, next: start, .. } = *self;
        let runs = ops.chunks(ops.len().div_ceil(rayon_core::current_num_threads()));
        let parts = crate::parallel::map(runs.collect(), &|run: &[Op]| {
            let (names, used, next, text) = Default::default();
            let mut namer =
                Namer { ir, use_hooks, is_verified, may_fork: false, names, used, next, text };
            namer.name_inside(run, start, &run[..1], false);
            namer.names
        });
        parts.into_iter().for_each(|part| self.names.absorb(part));
    }

    /// Adds the ops that have regions to `inner`.
    fn name_region(&mut self, region: Region, inner: &mut Vec<Op>) {
        let ir = self.ir;
        if let Some(hooks) = region.parent(ir).and_then(|op| self.hooks(op)) {
            hooks.block_argument_names(ir, region, &mut |argument, name| {
                if argument.defining_op(ir).is_none() && argument.region(ir) == Some(region) {
                    self.name_value(argument, name);
                }
            });
        }
        for (block, position) in region.iter_blocks(ir).zip(0..) {
            for argument in block.iter_arguments(ir) {
                if !matches!(self.names.values[argument].name, Name::Unknown) {
                    continue;
                }
                self.names.values[argument].name = if position == 0 {
                    self.text.clear();
                    self.text.extend_from_slice(b"arg");
                    append_number(&mut self.text, &mut self.next.argument);
                    self.unique_text()
                } else {
                    self.number()
                };
            }
            let mut op_count = 0;
            for op in block.iter_ops(ir) {
                op_count += 1;
                self.name_op(op);
                if op.num_regions(ir) > 0 {
                    inner.push(op);
                }
            }
            self.names.op_count += op_count as usize;
            let entry = &mut self.names.blocks[block];
            let name =
                if let Name::Unknown = entry.name { Name::Number(position) } else { entry.name };
            *entry = BlockName { name, position, op_count };
        }
    }

    #[inline]
    fn hooks(&self, op: Op) -> Option<OpAsmOpInterface> {
        let hooks = if self.use_hooks { op.cast(self.ir) } else { None };
        hooks.filter(|_| self.is_verified || verify_op(self.ir, op).is_ok())
    }

    /// A result with no name of its own joins the group of the one before it.
    #[inline]
    fn name_op(&mut self, op: Op) {
        if let Some(hooks) = self.hooks(op) {
            self.run_hooks(op, hooks);
        }
        let mut previous: Option<Value> = None;
        for result in op.iter_results(self.ir) {
            if let Name::Unknown = self.names.values[result].name {
                self.names.values[result] = match previous {
                    None => ValueName { name: self.number(), member: 0 },
                    Some(previous) => {
                        let previous = &mut self.names.values[previous];
                        previous.member = previous.member.max(1);
                        ValueName { name: previous.name, member: previous.member + 1 }
                    }
                };
            }
            previous = Some(result);
        }
    }

    fn run_hooks(&mut self, op: Op, hooks: OpAsmOpInterface) {
        let ir = self.ir;
        if op.num_regions(ir) > 0 {
            let mut taken = FxHashSet::default();
            hooks.block_names(ir, &mut |block, name| {
                sanitize(&mut self.text, name);
                // A name that another block has, or may get, would not read back.
                let is_number = |rest: &str| rest.bytes().all(|byte| byte.is_ascii_digit());
                let is_free = !name.is_empty()
                    && !name.strip_prefix("bb").is_some_and(is_number)
                    && taken.insert((block.region(ir), self.text.clone()));
                if is_free && block.parent(ir) == Some(op) {
                    self.names.blocks[block].name =
                        Name::Text(self.names.texts.push(&self.text) as u32);
                }
            });
        }
        hooks.result_names(ir, &mut |result, name| {
            if matches!(result.definition(ir), Definition::Result(owner, _) if owner == op) {
                self.name_value(result, name);
            }
        });
    }

    fn name_value(&mut self, value: Value, name: &str) {
        sanitize(&mut self.text, name);
        self.names.values[value].name =
            if name.is_empty() { self.number() } else { self.unique_text() };
    }

    #[inline]
    fn number(&mut self) -> Name {
        self.next.value += 1;
        Name::Number(self.next.value - 1)
    }

    /// Takes the name being made, with a suffix if it is in use.
    fn unique_text(&mut self) -> Name {
        let (stem, texts) = (self.text.len(), &mut self.names.texts);
        loop {
            let key = self.used.key(&self.text);
            if self.used.find(key, 0, |&used| texts.get(used as usize) == self.text).is_none() {
                let text = texts.push(&self.text) as u32;
                self.used.push(key, text);
                return Name::Text(text);
            }
            self.text.truncate(stem);
            self.text.push(b'_');
            append_number(&mut self.text, &mut self.next.conflict);
        }
    }
}

fn append_number(text: &mut Vec<u8>, counter: &mut u32) {
    text.extend_from_slice(itoa::Buffer::new().format(*counter).as_bytes());
    *counter += 1;
}

/// Makes `text` a form of `name` that reads back as one identifier, and never as a number.
fn sanitize(text: &mut Vec<u8>, name: &str) {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"$._-".contains(&byte);
    text.clear();
    if name
        .bytes()
        .next()
        .is_some_and(|first| first.is_ascii_digit() || !is_plain(first) && first != b' ')
    {
        text.push(b'_');
    }
    for byte in name.bytes() {
        match byte {
            b' ' => text.push(b'_'),
            _ if is_plain(byte) => text.push(byte),
            _ => write!(text, "{byte:X}").expect("a vector takes any write"),
        }
    }
}
