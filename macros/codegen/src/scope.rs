//! What every emitter needs: the definitions, the Rust name of each, and a place for mistakes.

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::collections::hash_map::Entry;

use opsmith_ods::model::{
    Def, DefKind, Entity, Enum, Interface, InterfaceKind, Model, NamedAttr, Place,
};
use opsmith_ods::{Compiled, Loaded, Mistake, cpp};
use opsmith_schema::DialectDesc;
use proc_macro2::TokenStream;
use rustc_hash::FxHashMap;

use crate::types::IMPORTED;
use crate::{Options, builtin, interface, names};

pub struct Scope<'a> {
    pub model: &'a Model,
    pub desc: &'a DialectDesc,
    pub hook_places: &'a [Place],
    pub options: &'a Options,
    pub loaded: &'a Loaded,
    /// The record that has each name in the namespace of types.
    items: RefCell<FxHashMap<String, (String, Place)>>,
    /// The name of each definition that is emitted here, by its qualified C++ name.
    local: FxHashMap<String, String>,
    imports: Vec<&'static str>,
    parsed: RefCell<[FxHashMap<String, TokenStream>; 2]>,
    shared: RefCell<FxHashMap<String, TokenStream>>,
    /// The paths of the dialects whose definitions are taken from other modules.
    pub dependencies: RefCell<BTreeSet<String>>,
    pub mistakes: RefCell<Vec<Mistake>>,
}

impl<'a> Scope<'a> {
    pub fn new(loaded: &'a Loaded, compiled: &'a Compiled, options: &'a Options) -> Self {
        let mut scope = Self {
            model: &compiled.model,
            desc: &compiled.desc,
            hook_places: &compiled.hook_places,
            options,
            loaded,
            items: RefCell::default(),
            local: FxHashMap::default(),
            imports: Vec::new(),
            parsed: RefCell::default(),
            shared: RefCell::default(),
            dependencies: RefCell::default(),
            mistakes: RefCell::default(),
        };
        scope.name_items();
        let is_free = |path: &&str| !scope.items.borrow().contains_key(cpp::unqualified(path));
        scope.imports = IMPORTED.iter().copied().filter(is_free).collect();
        scope
    }

    fn name_items(&mut self) {
        let model = self.model;
        if let Some(dialect) = &model.dialect {
            self.claim(&dialect.class_name, &dialect.header.record, dialect.header.place);
        }
        for op in &model.ops {
            self.claim(&op.class_name, &op.header.record, op.header.place);
        }
        for def in model.types.iter().chain(&model.attrs) {
            if self.module_of_def(def).is_none() {
                let name = self.claim(&def.class_name, &def.header.record, def.header.place);
                self.local.insert(cpp::bare(&def.cpp_type).to_owned(), name);
            }
        }
        for pass in &model.passes {
            self.claim(&pass.class_name, &pass.header.record, pass.header.place);
        }
        for named in &model.named_attrs {
            if !self.is_elsewhere(named) {
                self.claim(&named.class_name, &named.header.record, named.header.place);
            }
        }
        for info in &model.enums {
            if self.module_of_enum(info).is_none() {
                self.claim_in(&info.cpp_namespace, &info.class_name, &info.header);
            }
        }
        for info in &model.interfaces {
            if !interface::is_builtin(info) && self.module_of_interface(info).is_none() {
                let name = self.claim_in(&info.cpp_namespace, &info.class_name, &info.header);
                self.claim(&format!("{name}Methods"), &info.header.record, info.header.place);
            }
        }
    }

    /// Takes a name for a record, which is a mistake if another has it.
    fn claim(&self, class: &str, record: &str, place: Place) -> String {
        let name = names::class(class);
        match self.items.borrow_mut().entry(name.clone()) {
            Entry::Vacant(free) => _ = free.insert((record.to_owned(), place)),
            Entry::Occupied(taken) => {
                let (first, first_place) = taken.get();
                let message = format!("`{first}` and `{record}` are both `{name}` in Rust");
                let mistake = Mistake::new(place, message).help("rename one of them");
                self.report(mistake.related(*first_place, format!("`{first}` is here")));
            }
        }
        name
    }

    /// The same for what C++ may keep apart by a namespace, which then starts the name.
    fn claim_in(
        &mut self,
        namespace: &str,
        class: &str,
        header: &opsmith_ods::model::Header,
    ) -> String {
        let is_taken = self.items.borrow().contains_key(&names::class(class));
        let is_apart = cpp::bare(namespace) != cpp::bare(self.model.cpp_namespace());
        let prefix = if is_taken && is_apart { cpp::unqualified(namespace) } else { "" };
        let name = self.claim(&format!("{prefix}_{class}"), &header.record, header.place);
        self.local.insert(cpp::qualify(namespace, class), name.clone());
        name
    }

    /// A name like `wanted` for an item that no record names.
    pub fn fresh(&self, wanted: &str, place: Place) -> String {
        let mut items = self.items.borrow_mut();
        let numbered = (2..).map(|number| format!("{wanted}{number}"));
        let mut candidates = std::iter::once(wanted.to_owned()).chain(numbered);
        let name = candidates.find(|name| !items.contains_key(name)).unwrap_or_default();
        items.insert(name.clone(), (name.clone(), place));
        name
    }

    pub fn report(&self, mistake: Mistake) {
        self.mistakes.borrow_mut().push(mistake);
    }

    pub fn is_in_root(&self, place: Place) -> bool {
        let sources = self.loaded.sources();
        let file = sources.file(self.loaded.diagnose(&Mistake::new(place, "")).span);
        file.zip(sources.files().next()).is_some_and(|(file, root)| std::ptr::eq(file, root))
    }

    /// The module that the options give for one of these keys. What the root file itself defines
    /// is always emitted.
    fn module(&self, keys: &[&str], place: Place) -> Option<&'a str> {
        let modules = &self.options.modules;
        let found = keys.iter().find_map(|key| {
            modules.iter().find(|(name, _)| !key.is_empty() && cpp::bare(name) == cpp::bare(key))
        })?;
        (!self.is_in_root(place)).then_some(&found.1)
    }

    pub fn module_of_def(&self, def: &Def) -> Option<&'a str> {
        let module =
            self.module(&[&def.dialect.name, &def.dialect.cpp_namespace], def.header.place)?;
        let dialect = names::class(&def.dialect.class_name);
        self.dependencies.borrow_mut().insert(format!("{module}::{dialect}"));
        Some(module)
    }

    /// Whether another module has it, because this file only adds to the dialect.
    pub fn is_elsewhere(&self, named: &NamedAttr) -> bool {
        self.module(&[self.model.dialect_name()], named.header.place).is_some()
    }

    pub fn module_of_enum(&self, info: &Enum) -> Option<&'a str> {
        let dialect = info.dialect.as_deref().unwrap_or_default();
        self.module(&[&info.class_name, dialect, &info.cpp_namespace], info.header.place)
    }

    pub fn module_of_interface(&self, info: &Interface) -> Option<&'a str> {
        let dialect = info.dialect.as_deref().unwrap_or_default();
        self.module(&[&info.class_name, dialect, &info.cpp_namespace], info.header.place)
    }

    fn path(&self, qualified: &str, module: Option<&str>) -> Option<String> {
        let elsewhere = |module| format!("{module}::{}", names::class(cpp::unqualified(qualified)));
        self.local.get(cpp::bare(qualified)).cloned().or_else(|| module.map(elsewhere))
    }

    /// The wrapper of a type or an attribute, if it has one.
    pub fn def_path(&self, def: &Def) -> Option<String> {
        if def.dialect.name == "builtin" && self.model.dialect_name() != "builtin" {
            return builtin::view(&def.class_name, def.kind);
        }
        self.path(&def.cpp_type, self.module_of_def(def))
    }

    pub fn enum_path(&self, info: &Enum) -> Option<String> {
        self.path(&info.cpp_type(), self.module_of_enum(info))
    }

    /// The handle of an interface. Its trait has the same path with `Methods` after it.
    pub fn interface_path(&self, info: &Interface) -> Option<String> {
        if interface::is_builtin(info) {
            return interface::builtin_path(info);
        }
        self.path(&info.name, self.module_of_interface(info))
    }

    /// The view of the C++ class of a type or an attribute, if it has one.
    pub fn view(&self, class: &str, namespace: &str, kind: DefKind) -> Option<String> {
        let class = cpp::bare(class);
        let plain = || builtin::view(class.strip_prefix("mlir::").unwrap_or(class), kind);
        if class.starts_with("mlir::")
            && let Some(view) = plain()
        {
            return Some(view);
        }
        match (self.model.resolve(class, namespace), kind) {
            (Some(Entity::Def(def)), _) if def.kind == kind => self.def_path(&def),
            (Some(Entity::EnumAttr(_)), DefKind::Attr) => builtin::view("IntegerAttr", kind),
            (Some(Entity::Interface(info)), _) => match (info.kind, kind) {
                (InterfaceKind::Type, DefKind::Type) | (InterfaceKind::Attr, DefKind::Attr) => {
                    self.interface_path(&info)
                }
                _ => None,
            },
            (Some(_), _) => None,
            (None, _) => plain(),
        }
    }

    /// The same, or else the handle that any type or attribute has.
    pub fn view_or_any(&self, class: &str, namespace: &str, kind: DefKind) -> String {
        self.view(class, namespace, kind).unwrap_or_else(|| builtin::any(kind).to_owned())
    }

    /// The module that has the rest of the dialect, where this file only adds to it.
    pub fn extended_module(&self) -> Option<&'a str> {
        let dialect = self.model.dialect.as_ref()?;
        self.module(&[&dialect.name, &dialect.cpp_namespace], dialect.header.place)
    }

    /// The tokens of Rust that this crate wrote, for use anywhere.
    pub fn outer(&self, text: &str) -> TokenStream {
        self.parse(0, text, str::to_owned)
    }

    /// The same, for use inside the block of `impl`s.
    pub fn inner(&self, text: &str) -> TokenStream {
        self.parse(1, text, |text| {
            let shorten = |text: String, path: &&str| {
                // `::opsmith::Op` also starts `::opsmith::OpState`.
                let mut pieces = text.split(path);
                let first = pieces.next().unwrap_or_default().to_owned();
                pieces.fold(first, |text, rest| {
                    let is_longer = rest.starts_with(|c: char| c.is_alphanumeric());
                    text + if is_longer { path } else { cpp::unqualified(path) } + rest
                })
            };
            self.imports.iter().fold(text.to_owned(), shorten)
        })
    }

    fn parse(&self, cache: usize, text: &str, prepare: impl Fn(&str) -> String) -> TokenStream {
        let parsed = &mut self.parsed.borrow_mut()[cache];
        if let Some(tokens) = parsed.get(text) {
            return tokens.clone();
        }
        // A path or a type that the user wrote can be in it.
        let tokens = prepare(text).parse().unwrap_or_else(|_| {
            let message = format!("`{text}` is not Rust");
            quote::quote!(::core::compile_error! { #message })
        });
        parsed.insert(text.to_owned(), tokens.clone());
        tokens
    }

    /// What `make` gives, which depends on `key` alone. Many ops have an accessor in common, and
    /// making its tokens again takes far longer than copying them.
    pub fn shared(&self, key: &[&str], make: &dyn Fn() -> TokenStream) -> TokenStream {
        self.shared.borrow_mut().entry(key.join("\0")).or_insert_with(make).clone()
    }

    /// The paths that [`Self::inner`] shortens.
    pub fn imports(&self) -> impl Iterator<Item = TokenStream> {
        self.imports.iter().map(|path| self.outer(path))
    }
}
