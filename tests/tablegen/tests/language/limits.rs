//! Input past a limit ends in one located error, on a stack far smaller than rustc's.

use std::fmt::Write;
use std::io;

use opsmith_tablegen::{Arena, Loader, SearchPath, SourceFile, Sources, evaluate};

use crate::support::Outcome;

/// The rendered errors, and the number of records.
fn run(text: &str, loader: &dyn Loader) -> (Vec<String>, usize) {
    let work = || {
        let (arena, mut sources) = (Arena::default(), Sources::new());
        let (records, errors) =
            evaluate(&arena, &mut sources, SourceFile::new("test.td", text), &[], loader);
        (errors.iter().map(|error| error.render(&sources)).collect(), records.defs().count())
    };
    std::thread::scope(|scope| {
        std::thread::Builder::new()
            .stack_size(128 << 10)
            .spawn_scoped(scope, work)
            .unwrap()
            .join()
            .unwrap()
    })
}

#[track_caller]
fn refused_with(text: &str, loader: &dyn Loader, reason: &str) {
    let (errors, _) = run(text, loader);
    let [error] = &errors[..] else { panic!("{} errors: {:.2000}", errors.len(), errors.concat()) };
    let first_line = error.lines().next().unwrap();
    assert!(first_line.contains(".td:") && first_line.contains(reason), "{first_line:.300}");
}

#[track_caller]
fn refused(text: &str, reason: &str) {
    refused_with(text, &SearchPath::default(), reason);
}

#[track_caller]
fn accepted(text: &str, records: usize) {
    assert_eq!(run(text, &SearchPath::default()), (Vec::new(), records));
}

fn nested(open: &str, middle: &str, close: &str, depth: usize) -> String {
    open.repeat(depth) + middle + &close.repeat(depth)
}

/// `defvar v0 = first;`, then `count` more, each `step` with `@` for the one before.
fn chain(first: &str, step: &str, count: usize) -> String {
    (1..=count).fold(format!("def op; defvar v0 = {first};\n"), |mut text, index| {
        writeln!(text, "defvar v{index} = {};", step.replace('@', &format!("v{}", index - 1)))
            .unwrap();
        text
    })
}

#[test]
fn deep_syntax() {
    let shapes: [fn(usize) -> String; 8] = [
        |depth| format!("def X {{ int n = {}; }}", nested("!not(", "1", ")", depth)),
        |depth| format!("def X; defvar d = {};", nested("(X ", "1", ")", depth)),
        |depth| format!("def X {{ {} l; }}", nested("list<", "int", ">", depth)),
        |depth| {
            format!(
                "class C<string s> {{ string t = {}s; }} def X : C<\"a\">;",
                "s # ".repeat(depth)
            )
        },
        |depth| format!("def X {{ bits<1> b = 1{}; }}", "{0}".repeat(depth)),
        |depth| nested("foreach i = [1] in {", "def X;", "}", depth),
        |depth| nested("if 1 then ", "def X;", "", depth),
        |depth| {
            format!("class C {{ int n; }} {}", nested("let n = 1 in {", "def X : C;", "}", depth))
        },
    ];
    for shape in shapes {
        accepted(&shape(990), 1);
        refused(&shape(20_000), "nested more than 1000 deep");
    }
}

#[test]
fn deep_values() {
    accepted(&chain("(op)", "(op @)", 990), 1);
    refused(&chain("(op)", "(op @)", 2000), "nested more than 1000 deep");
    refused(
        "def op; defvar d = !foldl((op), !range(5000), all, n, (op all));",
        "nested more than 1000 deep",
    );
}

#[test]
fn recursion() {
    let count_down = "class Down<int n> { int r = !if(n, !add(1, Down<!sub(n, 1)>.r), 0); }";
    accepted(&format!("{count_down} defvar n = Down<3000>.r;"), 3001);
    refused(&format!("{count_down} defvar n = Down<-1>.r;"), "nested more than 20000 deep");
    refused("class C<int n> { int r = C<n>.r; } def X : C<0>;", "nested more than 20000 deep");
    let branching = "class C<int n> { int m = n; list<C> l = !foreach(i, [1, 2], C<!add(m, i)>); }";
    refused(&format!("{branching} def X : C<0>;"), "nested more than 20000 deep");
}

#[test]
fn enormous_ranges() {
    refused("foreach i = 0...9223372036854775807 in def X#i;", "the limit is 1048576");
    refused(
        "defvar l = !range(-9223372036854775808, 9223372036854775807);",
        "the limit is 1048576",
    );
    refused("defvar l = !listsplat(0, 1000000000000);", "the limit is 1048576");
    refused("defvar l = [1][0...1000000000000];", "the limit is 1048576");
    refused("def X { bits<1000000000000> b; }", "the limit is 65536");
    refused("defvar b = 1{0...1000000000000};", "the limit is 65536");
}

#[test]
fn values_that_double() {
    refused(&chain("\"ab\"", "@ # \"\" # !toupper(@)", 64), "more than 16777216 parts");
    refused(&chain("\"aa\"", "!subst(\"a\", @, @)", 64), "more than 16777216 parts");
    refused(&chain("(op)", "(op @, @)", 64), "more than 16777216 parts");
    refused(&chain("[1]", "@ # @", 64), "the limit is 1048576");
}

#[test]
fn superclasses_that_double() {
    let mut text = "class C0;".to_owned();
    for n in 1..10 {
        let before = n - 1;
        writeln!(text, "class L{n} : C{before}; class R{n} : C{before}; class C{n} : L{n}, R{n};")
            .unwrap();
    }
    refused(&text, "more than 2000 superclasses");
}

#[test]
fn endless_work() {
    let list = "defvar l = !range(100000);";
    refused(&format!("{list} foreach a = l in foreach b = l in foreach c = l in {{}}"), "steps");
    refused(&format!("{list} defvar m = !listremove(l, l);"), "steps");
}

#[test]
fn endless_errors() {
    for text in [
        "foreach i = 0...99999 in def X;",
        &"@".repeat(100_000),
        &"def ;;".repeat(50_000),
        &"#else\n".repeat(50_000),
    ] {
        let (errors, _) = run(text, &SearchPath::default());
        assert!(
            errors.len() <= 1001 && errors.concat().contains("too many errors"),
            "{}",
            errors.len()
        );
    }
}

/// File `N` includes file `N + 1` as often as `fan_out` says, down to `last`.
struct Tower {
    fan_out: usize,
    last: usize,
}

impl Loader for Tower {
    fn load(&self, name: &str, _: Option<&SourceFile>) -> io::Result<Option<SourceFile>> {
        let level: usize = name.parse().unwrap();
        let text = format!("include \"{}\"\n", level + 1).repeat(if level < self.last {
            self.fan_out
        } else {
            0
        });
        Ok(Some(SourceFile::new(format!("{name}.td"), text)))
    }
}

#[test]
fn endless_includes() {
    refused_with(
        "include \"0\"",
        &Tower { fan_out: 1, last: usize::MAX },
        "nested more than 200 deep",
    );
    refused_with("include \"0\"", &Tower { fan_out: 10, last: 12 }, "longer than 64 MiB");
}

#[test]
fn many_lists_are_joined_within_the_limit_of_steps() {
    let lists = vec!["[1, 2]"; 30_000].join(", ");
    let outcome = Outcome::of(&format!("def X {{ int n = !size(!listconcat({lists})); }}"));
    assert_eq!((&*outcome.defs, &*outcome.messages), ("X n=60000\n", ""));
}
