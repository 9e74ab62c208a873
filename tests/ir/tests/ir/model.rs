//! Random edits, compared with a model made of plain lists.

use std::collections::HashMap;

use fastrand::Rng;
use opsmith::{Block, Definition, InsertPoint, Ir, Location, Op, Type, Use, Value};

use crate::{new_ir, state};

#[derive(Default)]
struct Model {
    blocks: Vec<(Block, Vec<Value>, Vec<Op>)>,
    operands: HashMap<Op, Vec<Value>>,
    results: HashMap<Op, Vec<Value>>,
    successors: HashMap<Op, Vec<Block>>,
    erased: Vec<Op>,
}

impl Model {
    fn ops(&self) -> Vec<Op> {
        self.blocks.iter().flat_map(|block| block.2.clone()).collect()
    }

    fn values(&self) -> Vec<Value> {
        let results = self.ops().into_iter().flat_map(|op| self.results[&op].clone());
        self.blocks.iter().flat_map(|block| block.1.clone()).chain(results).collect()
    }

    fn uses<T: PartialEq>(&self, lists: &HashMap<Op, Vec<T>>, target: T) -> Vec<Use> {
        let mut uses = Vec::new();
        for user in self.ops() {
            let positions = (0..lists[&user].len()).filter(|&at| lists[&user][at] == target);
            uses.extend(positions.map(|position| Use { user, position }));
        }
        uses
    }

    fn remove(&mut self, op: Op) {
        self.blocks.iter_mut().for_each(|block| block.2.retain(|&other| other != op));
    }

    fn replace(&mut self, from: Value, to: Value) {
        self.operands
            .values_mut()
            .flatten()
            .filter(|value| **value == from)
            .for_each(|value| *value = to);
    }

    fn place(&mut self, rng: &mut Rng, ir: &mut Ir, op: Op) {
        self.remove(op);
        let chosen = rng.usize(..self.blocks.len());
        let (block, _, ops) = &mut self.blocks[chosen];
        let at = rng.usize(..=ops.len());
        op.move_to(
            ir,
            match (rng.bool(), at.checked_sub(1), ops.get(at)) {
                (true, Some(prev), _) => InsertPoint::After(ops[prev]),
                (true, None, _) => InsertPoint::Start(*block),
                (false, _, Some(&next)) => InsertPoint::Before(next),
                (false, _, None) => InsertPoint::End(*block),
            },
        );
        ops.insert(at, op);
    }

    fn edit(&mut self, rng: &mut Rng, ir: &mut Ir) {
        let (ops, values) = (self.ops(), self.values());
        let some_values = |rng: &mut Rng| -> Vec<Value> {
            let count = if rng.u8(..10) == 0 { rng.usize(..40) } else { rng.usize(..3) };
            (0..count).filter_map(|_| rng.choice(&values).copied()).collect()
        };
        let at = rng.usize(..self.blocks.len());
        let block = self.blocks[at].0;
        match (rng.u8(..12), rng.choice(&ops).copied()) {
            (0..3, _) | (_, None) => {
                let operands = some_values(rng);
                let results = vec![Type::I32; rng.usize(..3)];
                let op = state(ir, "t.op")
                    .with_operands(operands.clone())
                    .with_results(results)
                    .create(ir);
                self.operands.insert(op, operands);
                self.results.insert(op, op.results(ir).to_vec());
                self.successors.insert(op, Vec::new());
                self.place(rng, ir, op);
            }
            (3, Some(op)) => self.place(rng, ir, op),
            (4..6, Some(op)) => {
                let mut uses =
                    self.results[&op].iter().flat_map(|&value| self.uses(&self.operands, value));
                let unused = uses.all(|used| used.user == op);
                assert_eq!(op.try_erase(ir).is_ok(), unused);
                if unused {
                    self.remove(op);
                    self.erased.push(op);
                }
            }
            (6, Some(op)) => {
                let (new, operands) = (some_values(rng), self.operands.get_mut(&op).unwrap());
                let start = rng.usize(..=operands.len());
                let range = start..rng.usize(start..=operands.len());
                op.splice_operands(ir, range.clone(), &new);
                operands.splice(range, new);
            }
            (7, _) => {
                if let (Some(&from), Some(&to)) = (rng.choice(&values), rng.choice(&values)) {
                    from.replace_all_uses_with(ir, to);
                    self.replace(from, to);
                }
            }
            (8, Some(op)) => {
                let blocks = vec![block; rng.usize(..3)];
                op.set_successors(ir, &blocks);
                self.successors.insert(op, blocks);
            }
            (9, _) => {
                let position = rng.usize(..=self.blocks[at].1.len());
                match self.blocks[at].1.get(position) {
                    Some(&value) if self.uses(&self.operands, value).is_empty() => {
                        block.erase_argument(ir, position);
                        self.blocks[at].1.remove(position);
                    }
                    _ => {
                        let value =
                            block.insert_argument(ir, position, Type::I32, Location::UNKNOWN);
                        self.blocks[at].1.insert(position, value);
                    }
                }
            }
            (10, _) if !self.blocks[at].2.is_empty() => {
                let position = rng.usize(..self.blocks[at].2.len());
                let tail = self.blocks[at].2.split_off(position);
                self.blocks.insert(at + 1, (block.split_before(ir, tail[0]), Vec::new(), tail));
            }
            _ if at > 0 && self.uses(&self.successors, block).is_empty() => {
                let (_, arguments, ops) = self.blocks.remove(at);
                let stand_in = self.blocks[0].0.add_argument(ir, Type::I32, Location::UNKNOWN);
                self.blocks[0].1.push(stand_in);
                block.merge_into(ir, self.blocks[at - 1].0, &vec![stand_in; arguments.len()]);
                arguments.into_iter().for_each(|value| self.replace(value, stand_in));
                self.blocks[at - 1].2.extend(ops);
            }
            _ => {}
        }
    }

    fn compare(&self, ir: &Ir, root: Op) {
        let same_set = |found: &[Use], expected: Vec<Use>| {
            assert!(
                found.len() == expected.len() && expected.iter().all(|used| found.contains(used))
            );
        };
        assert!(root.region(ir, 0).iter_blocks(ir).eq(self.blocks.iter().map(|block| block.0)));
        assert_eq!(root.walker().collect::<Op>(ir)[1..], self.ops());
        for (block, arguments, ops) in &self.blocks {
            assert_eq!((&block.arguments(ir)[..], &block.ops(ir)), (&arguments[..], ops));
            let backwards = std::iter::successors(block.last_op(ir), |op| op.prev(ir));
            assert!(backwards.eq(ops.iter().rev().copied()));
            assert!(ops.windows(2).all(|pair| pair[0].is_before(ir, pair[1])));
            same_set(&block.uses(ir), self.uses(&self.successors, *block));
            for (position, value) in arguments.iter().enumerate() {
                assert_eq!(value.definition(ir), Definition::Argument(*block, position));
            }
            for op in ops {
                assert_eq!(op.block(ir), Some(*block));
                assert_eq!(op.operands(ir)[..], self.operands[op]);
                assert_eq!(op.successors(ir)[..], self.successors[op]);
            }
        }
        for value in self.values() {
            same_set(&value.uses(ir), self.uses(&self.operands, value));
        }
        assert!(self.erased.iter().all(|op| !op.is_live(ir)));
    }
}

#[test]
fn random_edits_agree_with_the_model() {
    for seed in 0..20 {
        let (mut rng, mut ir) = (Rng::with_seed(seed), new_ir());
        let (root, block) = crate::holder(&mut ir, "t.root");
        let mut model = Model::default();
        model.blocks.push((block, block.arguments(&ir).to_vec(), Vec::new()));
        for step in 0..300 {
            model.edit(&mut rng, &mut ir);
            if step % 10 == 0 {
                model.compare(&ir, root);
            }
        }
        let clone = root.deep_clone(&mut ir);
        assert!(root.is_equivalent(&ir, clone));
        clone.erase(&mut ir);
        model.compare(&ir, root);
    }
}

#[test]
fn order_survives_inserts_at_one_spot() {
    for spot in 0..4 {
        let mut ir = new_ir();
        let (_, block) = crate::holder(&mut ir, "t.root");
        let (first, last) =
            (crate::push(&mut ir, block, "t.a", &[]), crate::push(&mut ir, block, "t.z", &[]));
        assert!(first.is_before(&ir, last));
        let points = [
            InsertPoint::Start(block),
            InsertPoint::After(first),
            InsertPoint::Before(last),
            InsertPoint::End(block),
        ];
        for _ in 0..5000 {
            state(&ir, "t.op").create(&mut ir).move_to(&mut ir, points[spot]);
        }
        assert!(block.ops(&ir).windows(2).all(|pair| pair[0].is_before(&ir, pair[1])));
    }
}
