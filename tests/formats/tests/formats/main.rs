//! Tests of assembly formats that need no LLVM.

mod cases;
mod defs;
mod hooks;
mod mistakes;
mod ops;

use opsmith::generated::Hook;
use opsmith::registry::DialectDef;
use opsmith::text::{ParseOptions, PrintOptions};
use opsmith::{Context, Ir};
use opsmith_ods::{Loaded, Options, Root};

fn load(definitions: &str) -> Loaded {
    let text = format!("{}{definitions}", cases::HEADER);
    opsmith_ods::load(Root::Text { name: "d.td".into(), text }, &Options::default())
}

/// A context with the dialect `d`.
struct Dialect(Context);

impl Dialect {
    fn new(definitions: &str) -> Self {
        Self::with_hooks(definitions, &[])
    }

    /// Each hook is named `owner detail`.
    fn with_hooks(definitions: &str, supplied: &[(&str, Hook)]) -> Self {
        let mut loaded = load(definitions);
        assert!(!loaded.has_errors(), "{}", loaded.render());
        let mut def = DialectDef::from(loaded.dialects.remove(0).desc);
        let names: Vec<_> =
            def.desc.hooks.iter().map(|hook| format!("{} {}", hook.owner, hook.detail)).collect();
        def.hooks.resize(names.len(), None);
        for (name, hook) in supplied {
            let id = names.iter().position(|known| known == name);
            def.hooks[id.unwrap_or_else(|| panic!("no {name} among {names:?}"))] = Some(*hook);
        }
        let ctx = Context::new();
        ctx.allow_unregistered_dialects(true).allow_missing_hooks(true);
        ctx.register_def(def);
        Self(ctx)
    }

    /// Reads ops that may use `%i`, `%j`, `%f`, `%v`, `%n`, `^bb1` and `^bb2`, and writes them.
    fn convert(&self, ops: &str, generic: bool) -> Result<String, String> {
        let source = format!(
            "\"t.in\"() ({{\n^bb0(%i: i32, %j: i32, %f: f32, %v: vector<2xf32>, %n: index):\n{ops}\n\
             ^bb1: \"t.end\"() : () -> ()\n^bb2: \"t.end\"() : () -> ()\n}}) : () -> ()"
        );
        let ir = &mut Ir::new(&self.0);
        let parsed = ParseOptions::new().implicit_module(false).verify(false).parse(ir, source);
        let root = parsed.map_err(|error| error.message().to_owned())?;
        let options = PrintOptions::new().generic(generic).local_scope(true).assume_verified(true);
        let mut text = root.display_with(ir, options).to_string();
        for (number, name) in ["%i", "%j", "%f", "%v", "%n"].iter().enumerate() {
            text = text.replace(&format!("%arg{number}"), name);
        }
        let lines = text.lines().skip(2).take_while(|line| !line.starts_with("^bb1"));
        Ok(lines.map(|line| line.strip_prefix("  ").unwrap_or(line)).collect::<Vec<_>>().join("\n"))
    }

    /// Asserts that `ops` print as written, also by way of the generic form, which it returns.
    #[track_caller]
    fn round_trip(&self, ops: &str) -> String {
        assert_eq!(self.convert(ops, false).as_deref(), Ok(ops));
        let generic = self.convert(ops, true).unwrap();
        assert_eq!(self.convert(&generic, false).as_deref(), Ok(ops), "from {generic}");
        generic
    }

    #[track_caller]
    fn prints(&self, ops: &str, wanted: &str) {
        assert_eq!(self.convert(ops, false).as_deref(), Ok(wanted));
        self.round_trip(wanted);
    }

    #[track_caller]
    fn refuses(&self, ops: &str, wanted: &str) {
        let message = self.convert(ops, false).expect_err("the text is refused");
        assert!(message.contains(wanted), "{message}");
    }
}
