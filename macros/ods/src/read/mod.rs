//! Reads records into the model.
//!
//! It goes by class and field names alone, so MLIR's base library and ours read the same. A record
//! is read when first needed, and once. A part that cannot be read is reported and left out.

mod builder;
mod catalog;
mod choice;
mod constraint;
mod def;
mod dialect;
mod enums;
mod fields;
mod interface;
mod model;
mod op;
mod pass;
mod pattern;
mod property;
mod traits;
mod uses;

use std::rc::Rc;

use opsmith_tablegen::{Record, Records, Sources};
use rustc_hash::FxHashMap;

use crate::Mistake;
use crate::model::{
    AttrConstraint, Constraint, Def, Dialect, Enum, Interface, Op, Place, Pred, Property,
    RecordKey, Trait, TypeConstraint,
};
use catalog::Catalog;
use fields::Fields;
pub(crate) use fields::label;

/// How deep records may refer to each other. Later stages recurse as deep.
const MAX_DEPTH: u32 = 200;

/// Turns records into the model's structs, and remembers them.
pub(crate) struct Reader<'a> {
    pub(crate) records: Records<'a>,
    pub(crate) sources: Rc<Sources>,
    pub(crate) mistakes: Vec<Mistake>,
    keys: FxHashMap<Record<'a>, RecordKey>,
    keyed: Vec<Record<'a>>,
    /// For each of `keyed`, whether it is `Deprecated`.
    deprecated: Vec<bool>,
    catalog: Catalog<'a>,
    memos: Memos,
    depth: u32,
    /// The definition that is being read.
    owner: Option<Place>,
}

#[derive(Default)]
struct Memos {
    preds: Memo<Pred>,
    pred_sizes: FxHashMap<RecordKey, constraint::Size>,
    constraints: Memo<Constraint>,
    types: Memo<TypeConstraint>,
    attrs: Memo<AttrConstraint>,
    properties: Memo<Property>,
    variables: Memo<op::Variable>,
    /// Only those that patterns name.
    ops: Memo<Op>,
    defs: Memo<Def>,
    dialects: Memo<Dialect>,
    enums: Memo<Enum>,
    interfaces: Memo<Interface>,
    traits: Memo<Vec<Rc<Trait>>>,
}

/// What has been read of one kind, by record key.
type Memo<T> = Vec<State<T>>;

#[derive(Default)]
enum State<T> {
    #[default]
    Unread,
    Reading,
    Read(Rc<T>),
}

impl<'a> Reader<'a> {
    pub(crate) fn new(records: Records<'a>, sources: Rc<Sources>) -> Self {
        Self {
            catalog: Catalog::new(records),
            records,
            sources,
            mistakes: Vec::new(),
            keys: FxHashMap::default(),
            keyed: Vec::new(),
            deprecated: Vec::new(),
            memos: Memos::default(),
            depth: 0,
            owner: None,
        }
    }

    pub(crate) fn record(&self, key: RecordKey) -> Record<'a> {
        self.keyed[key.index()]
    }

    fn fields(&mut self, record: Record<'a>) -> Fields<'a> {
        let key = *self.keys.entry(record).or_insert_with(|| {
            self.keyed.push(record);
            self.deprecated.push(record.get("odsDeprecated").is_some());
            RecordKey(self.keyed.len() as u32 - 1)
        });
        Fields { record, place: Place::of(key) }
    }

    fn report(&mut self, mistake: Mistake) {
        self.mistakes.push(match self.owner {
            Some(owner) => mistake.within(owner),
            None => mistake,
        });
    }

    /// Runs `read` with `owner` as the definition that its mistakes belong to.
    fn within<T>(&mut self, owner: Place, read: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.owner.replace(owner);
        let result = read(self);
        self.owner = outer;
        result
    }

    /// Reads `record`, or gives what was read before. `None`, reported, for a cycle.
    fn once<T>(
        &mut self,
        record: Record<'a>,
        memo: fn(&mut Memos) -> &mut Memo<T>,
        read: fn(&mut Self, Fields<'a>) -> T,
    ) -> Option<Rc<T>> {
        let fields = self.fields(record);
        let index = fields.place.key().index();
        if self.deprecated[index] {
            self.report_deprecated(fields);
        }
        let states = memo(&mut self.memos);
        if states.len() <= index {
            states.resize_with(index + 64, State::default);
        }
        let fault = match &states[index] {
            State::Read(value) => return Some(value.clone()),
            State::Reading => format!("{} refers to itself", fields.label()),
            State::Unread if self.depth >= MAX_DEPTH => too_deep(),
            State::Unread => {
                states[index] = State::Reading;
                self.depth += 1;
                let value = Rc::new(read(self, fields));
                self.depth -= 1;
                memo(&mut self.memos)[index] = State::Read(value.clone());
                return Some(value);
            }
        };
        self.report(Mistake::new(fields.place, fault));
        None
    }

    /// Warns of a use of the record by the definition that is being read.
    fn report_deprecated(&mut self, fields: Fields<'a>) {
        if self.owner.is_some_and(|owner| owner != fields.place) {
            let message =
                format!("{} is deprecated: {}", fields.label(), fields.str("odsDeprecated"));
            self.report(Mistake::new(fields.place, message).warning());
        }
    }

    /// Whether `record` stands in the base library.
    fn is_core(&self, record: Record<'a>) -> bool {
        !self.sources.is_user_text(record.span())
    }

    /// Whether the user's own text sets the field `name`.
    fn is_set_by_user(&self, fields: Fields<'a>, name: &str) -> bool {
        fields.record.field(name).is_some_and(|field| self.sources.is_user_text(field.span()))
    }

    /// The string field `name`, which must not be empty.
    fn required(&mut self, fields: Fields<'a>, name: &'static str, what: &str) -> &'a str {
        let value = fields.str(name);
        if value.is_empty() {
            let message = format!("{} has no {what}", fields.label());
            let help = format!("give it one with `let {name} = \"...\";`");
            self.report(Mistake::new(fields.place.field(name), message).help(help));
        }
        value
    }
}

fn too_deep() -> String {
    format!("records are nested more than {MAX_DEPTH} deep here")
}
