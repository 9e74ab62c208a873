//! Symbols, their tables and their uses.

use opsmith_schema::NativeTrait;
use rustc_hash::FxHashMap;

use crate::attributes::{AttrCast, Attribute, DictionaryAttr, StringAttr, SymbolRefAttr};
use crate::context::{Identifier, IntoIdentifier};
use crate::ir::{Ir, Op, OpCast, Walk};
use crate::registry::StaticName;

static SYM_NAME: StaticName = StaticName::new("sym_name");
static SYM_VISIBILITY: StaticName = StaticName::new("sym_visibility");

/// Who may refer to a symbol.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Visibility {
    /// Anyone, even from outside the IR.
    #[default]
    Public,
    /// Ops in its own symbol table.
    Private,
    /// Ops anywhere in the IR.
    Nested,
}

impl Visibility {
    /// The keyword in text.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Public => "public",
            Self::Private => "private",
            Self::Nested => "nested",
        }
    }

    /// The visibility that a keyword stands for.
    pub fn from_keyword(keyword: &str) -> Option<Self> {
        [Self::Public, Self::Private, Self::Nested]
            .into_iter()
            .find(|known| known.as_str() == keyword)
    }
}

/// A reference to a symbol in an op's attributes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SymbolUse {
    /// The op.
    pub user: Op,
    /// The reference.
    pub symbol: SymbolRefAttr,
}

impl Op {
    /// The name that it defines: its `sym_name`.
    #[track_caller]
    pub fn symbol_name(self, ir: &Ir) -> Option<Identifier> {
        Some(self.symbol_attr(ir, &SYM_NAME)?.cast::<StringAttr>(ir)?.identifier(ir))
    }

    /// Sets the name that it defines. References to it do not change.
    #[track_caller]
    pub fn set_symbol_name(self, ir: &mut Ir, name: impl IntoIdentifier) {
        let name = StringAttr::new(ir, name.into_identifier(ir));
        self.set_attr(ir, SYM_NAME.identifier(ir), name);
    }

    /// Who may refer to it.
    #[track_caller]
    pub fn visibility(self, ir: &Ir) -> Visibility {
        let keyword = self.visibility_attr(ir).and_then(|attr| StringAttr::cast_from(ir, attr));
        keyword.and_then(|keyword| Visibility::from_keyword(keyword.value(ir))).unwrap_or_default()
    }

    pub(crate) fn visibility_attr(self, ir: &Ir) -> Option<Attribute> {
        self.symbol_attr(ir, &SYM_VISIBILITY)
    }

    /// An unregistered op may have it among its properties, which are in its one slot.
    #[track_caller]
    fn symbol_attr(self, ir: &Ir, name: &'static StaticName) -> Option<Attribute> {
        let name = name.identifier(ir);
        self.attr(ir, name).or_else(|| {
            let properties = self.slots(ir).next().filter(|_| !self.info(ir).is_registered())??;
            properties.cast::<DictionaryAttr>(ir)?.get(ir, name.as_str(ir))
        })
    }

    /// Sets who may refer to it.
    #[track_caller]
    pub fn set_visibility(self, ir: &mut Ir, visibility: Visibility) {
        let name = SYM_VISIBILITY.identifier(ir);
        match visibility {
            Visibility::Public => _ = self.remove_attr(ir, name),
            _ => self.set_attr(ir, name, StringAttr::new(ir, visibility.as_str())),
        }
    }

    /// The symbol table that is this op or is nearest around it. There is none if an unregistered
    /// op that might be one is nearer.
    #[track_caller]
    pub fn nearest_symbol_table(self, ir: &Ir) -> Option<Op> {
        std::iter::once(self).chain(self.ancestors(ir)).find_map(|op| op.as_symbol_scope(ir))?
    }

    /// `Some` if the search for a table ends at it, with the table if it is known to be one.
    fn as_symbol_scope(self, ir: &Ir) -> Option<Option<Op>> {
        let is_table = self.has_trait(ir, NativeTrait::SymbolTable);
        let is_unknown = || self.num_regions(ir) == 1 && self.info(ir).dialect(ir).is_none();
        (is_table || is_unknown()).then(|| is_table.then_some(self))
    }

    /// The op that `symbol` names when this op refers to it. This reads the whole table, so use
    /// [`SymbolTables`] for more than a few.
    #[track_caller]
    pub fn lookup_symbol(self, ir: &Ir, symbol: impl Into<SymbolRefAttr>) -> Option<Op> {
        SymbolTables::new().lookup(ir, self, symbol)
    }

    /// The references in its own attributes.
    #[track_caller]
    pub fn symbol_refs(self, ir: &Ir) -> Vec<SymbolRefAttr> {
        let discardable = self.iter_discardable_attrs(ir).map(|attr| attr.value);
        let mut symbols = Vec::new();
        for attr in self.slots(ir).flatten().chain(discardable) {
            attr.walk(ir, |inner: SymbolRefAttr| symbols.push(inner));
        }
        symbols
    }

    /// The references made by the ops inside it, but not those inside nested symbol tables.
    #[track_caller]
    pub fn symbol_uses(self, ir: &Ir) -> Vec<SymbolUse> {
        let mut uses = Vec::new();
        for region in self.regions(ir) {
            region.walk(ir, |user: Op| {
                uses.extend(
                    user.symbol_refs(ir).into_iter().map(|symbol| SymbolUse { user, symbol }),
                );
                if user.has_trait(ir, NativeTrait::SymbolTable) {
                    Walk::Skip
                } else {
                    Walk::Advance
                }
            });
        }
        uses
    }
}

/// The symbols directly inside one op, by name.
#[derive(Clone, Debug)]
pub struct SymbolTable {
    op: Op,
    symbols: FxHashMap<Identifier, Op>,
    next_suffix: usize,
}

impl SymbolTable {
    /// Reads the symbols in the first region of `op`. Of two with one name, the first counts.
    #[track_caller]
    pub fn new(ir: &Ir, op: impl Into<Op>) -> Self {
        let (op, mut symbols) = (op.into(), FxHashMap::default());
        for symbol in op.regions(ir).first().iter().flat_map(|region| region.iter_ops(ir)) {
            if let Some(name) = symbol.symbol_name(ir) {
                symbols.entry(name).or_insert(symbol);
            }
        }
        Self { op, symbols, next_suffix: 0 }
    }

    /// The op that holds the symbols.
    pub fn op(&self) -> Op {
        self.op
    }

    /// The symbol with this name.
    pub fn get(&self, name: Identifier) -> Option<Op> {
        self.symbols.get(&name).copied()
    }

    /// Adds a symbol, at the end if it is not inside the table's op yet. A name that is taken gets
    /// a numeric suffix. Returns the name.
    #[track_caller]
    pub fn insert(&mut self, ir: &mut Ir, symbol: impl Into<Op>) -> Identifier {
        let symbol = symbol.into();
        let wanted = symbol.symbol_name(ir).expect("the op is not a symbol");
        if symbol.parent(ir) != Some(self.op) {
            let block = self.op.region(ir, 0).entry(ir).expect("a symbol table has a block");
            match block.last_op(ir).filter(|op| op.has_trait(ir, NativeTrait::Terminator)) {
                Some(terminator) => symbol.move_before(ir, terminator),
                None => block.push(ir, symbol),
            }
        }
        let mut name = wanted;
        while *self.symbols.entry(name).or_insert(symbol) != symbol {
            name = Identifier::new(ir, &format!("{}_{}", wanted.as_str(ir), self.next_suffix));
            self.next_suffix += 1;
        }
        if name != wanted {
            symbol.set_symbol_name(ir, name);
        }
        name
    }

    /// Erases a symbol from the table and from the IR.
    #[track_caller]
    pub fn erase(&mut self, ir: &mut Ir, symbol: impl Into<Op>) {
        let symbol = symbol.into();
        let name = symbol.symbol_name(ir).filter(|&name| self.get(name) == Some(symbol));
        let name = name.expect("the op is not in this symbol table");
        symbol.erase(ir);
        self.symbols.remove(&name);
    }
}

/// Resolves references, reading each symbol table once. Its answers hold until a symbol is renamed
/// or an op moves to another table.
#[derive(Clone, Debug, Default)]
pub struct SymbolTables {
    tables: FxHashMap<Op, SymbolTable>,
    /// The tables of some ops that are far from them.
    nearest: FxHashMap<Op, Option<Op>>,
}

/// A table that is more than this many ops further out is worth remembering.
const FAR: usize = 8;

impl From<SymbolTable> for SymbolTables {
    fn from(table: SymbolTable) -> Self {
        Self { tables: [(table.op, table)].into_iter().collect(), ..Self::default() }
    }
}

impl SymbolTables {
    /// Knows no table yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// The table of `op`.
    #[track_caller]
    pub fn table(&mut self, ir: &Ir, op: impl Into<Op>) -> &mut SymbolTable {
        let op = op.into();
        self.tables.entry(op).or_insert_with(|| SymbolTable::new(ir, op))
    }

    /// The op that `symbol` names when `user` refers to it.
    #[track_caller]
    pub fn lookup(
        &mut self,
        ir: &Ir,
        user: impl Into<Op>,
        symbol: impl Into<SymbolRefAttr>,
    ) -> Option<Op> {
        let table = self.nearest_table(ir, user.into())?;
        self.lookup_in(ir, table, symbol)
    }

    /// As [`Op::nearest_symbol_table`], but a deep nest is climbed only once.
    fn nearest_table(&mut self, ir: &Ir, user: Op) -> Option<Op> {
        let outwards = || std::iter::once(user).chain(user.ancestors(ir));
        let known = |op: Op| op.as_symbol_scope(ir).or_else(|| self.nearest.get(&op).copied());
        let (steps, table) = outwards().enumerate().find_map(|(at, op)| Some((at, known(op)?)))?;
        if steps > FAR {
            self.nearest.extend(outwards().take(steps).map(|op| (op, table)));
        }
        table
    }

    /// As [`Self::lookup`], if that op is a `T`.
    #[track_caller]
    pub fn lookup_as<T: OpCast>(
        &mut self,
        ir: &Ir,
        user: impl Into<Op>,
        symbol: impl Into<SymbolRefAttr>,
    ) -> Option<T> {
        self.lookup(ir, user, symbol)?.cast(ir)
    }

    /// The op that `symbol` names, starting in the table of `op`.
    #[track_caller]
    pub fn lookup_in(
        &mut self,
        ir: &Ir,
        op: impl Into<Op>,
        symbol: impl Into<SymbolRefAttr>,
    ) -> Option<Op> {
        let symbol = symbol.into();
        let root = self.table(ir, op).get(symbol.root(ir))?;
        symbol.nested(ir).iter().try_fold(root, |outer, &name| {
            outer
                .has_trait(ir, NativeTrait::SymbolTable)
                .then(|| self.table(ir, outer).get(name))?
        })
    }
}
