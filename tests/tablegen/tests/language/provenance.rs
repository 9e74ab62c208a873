//! Values remember where they were written.

use opsmith_tablegen::{Arena, Records, SearchPath, SourceFile, Sources, Span, evaluate};

fn with_records(text: &str, check: impl FnOnce(Records<'_>, &dyn Fn(Span) -> String)) {
    let (arena, mut sources) = (Arena::default(), Sources::new());
    let (records, errors) =
        evaluate(&arena, &mut sources, SourceFile::new("t", text), &[], &SearchPath::default());
    assert_eq!(errors, []);
    check(records, &|span| format!("{} {}", sources.position(span).unwrap(), sources.text(span)));
}

#[test]
fn a_value_keeps_its_place_through_arguments_and_dags() {
    let text = "def ins; def I32;\nclass C<dag d> { dag all = !con((ins), d); }\ndef X : C<(ins I32:$lhs)>;";
    with_records(text, |records, place| {
        let x = records.def("X").unwrap();
        let argument = x.get("all").unwrap().as_dag().unwrap().args().next().unwrap();
        assert_eq!(place(argument.value.span()), "t:3:16 I32");
        assert_eq!(place(argument.name_span), "t:3:20 $lhs");
        let field = x.field("all").unwrap().span();
        assert_eq!(place(field), "t:2:22 all");
        assert_eq!(
            x.chain(field).iter().map(|note| place(note.span)).collect::<Vec<_>>(),
            ["t:3:9 C"]
        );
    });
}

#[test]
fn equal_instances_are_one_record_with_a_place_for_each_use() {
    with_records("class C<int n>;\ndef X { list<C> l = [C<1>, C<1>]; }", |records, place| {
        let list = records.def("X").unwrap().get("l").unwrap().as_list().unwrap();
        let [first, second] = [0, 1].map(|index| list.get(index).unwrap());
        assert_eq!(first.as_record(), second.as_record());
        assert_eq!([place(first.span()), place(second.span())], ["t:2:22 C<1>", "t:2:28 C<1>"]);
    });
}

#[test]
fn each_word_of_a_string_can_be_found_in_the_source() {
    let text = "class C<string s> { string f = \"\\\"one\\t two\" # s # !toupper(s); }\ndef X : C<[{\n three}] # \"four\" \"five\">;";
    with_records(text, |records, place| {
        let value = records.def("X").unwrap().get("f").unwrap();
        let found = ["one", "two", "three", "four", "five", "FOUR"].map(|word| {
            let start = value.as_str().unwrap().find(word).unwrap();
            place(value.text_origin().span_of(start..start + word.len()))
        });
        assert_eq!(
            found,
            [
                "t:1:35 one",
                "t:1:41 two",
                "t:3:2 three",
                "t:3:13 four",
                "t:3:20 five",
                "t:1:52 !toupper(s)"
            ]
        );
    });
}

#[test]
fn records_that_an_error_touches_are_left_out() {
    let outcome = crate::support::Outcome::of(
        "def A { int n = nothing; } def B { int n = A.n; } def C { int n = 1; }",
    );
    assert_eq!(outcome.defs, "C n=1\n");
}
