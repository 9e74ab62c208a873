//! Which dialect is chosen, and which files are read.

use opsmith_ods::{Loaded, Options, Root, load};
use opsmith_ods_tests::{cases, check, mistakes_folder, with_prelude};

const SHED: &str = r#"def Shed_Dialect : Dialect { let name = "shed"; }
                      def Shed_LockOp : Op<Shed_Dialect, "lock">;"#;

fn load_text(text: &str, options: Options) -> Loaded {
    let options = Options { include_dirs: vec![mistakes_folder()], ..options };
    load(Root::Text { name: "case.td".into(), text: text.to_owned() }, &options)
}

fn names(loaded: &Loaded) -> Vec<&str> {
    assert_eq!(loaded.render(), "");
    loaded.dialects.iter().map(|dialect| &*dialect.desc.name).collect()
}

#[test]
fn the_root_files_own_ops_decide() {
    let loaded = load_text(&format!("include \"garden.td\"\n{SHED}"), Options::default());
    assert_eq!(names(&loaded), ["shed"]);
    assert_eq!(loaded.op_names().len(), 5);
    assert!(loaded.dialects[0].model.enums.is_empty());
}

#[test]
fn a_dialect_is_partial_only_if_it_says_so() {
    let is_partial = |text: &str| check(&with_prelude(text), &[]).dialects[0].desc.is_partial;
    assert!(is_partial(&SHED.replace(": Dialect", ": Dialect, PartialDialect")));
    assert!(!is_partial(SHED));
}

#[test]
fn several_dialects_are_chosen_by_name_or_all_together() {
    let text = with_prelude(&format!("def Yard_DigOp : Yard_Op<\"dig\">;\n{SHED}"));
    let named =
        |name: &str| load_text(&text, Options { dialect: Some(name.into()), ..Options::default() });
    assert_eq!(names(&named("shed")), ["shed"]);
    assert_eq!(
        named("shad").render(),
        "error: there is no dialect `shad`\nhelp: did you mean `shed`?\n"
    );
    let all = load_text(&text, Options { every_dialect: true, ..Options::default() });
    assert_eq!(names(&all), ["yard", "shed"]);
}

#[test]
fn a_file_of_interfaces_needs_no_dialect() {
    let text = "include \"mlir/IR/OpBase.td\"\ndef Ripe : OpInterface<\"Ripe\">;";
    let model = &load_text(text, Options::default()).dialects[0].model;
    assert!(model.dialect.is_none());
    assert_eq!(model.interfaces[0].name, "Ripe");
}

#[test]
fn every_file_on_disk_is_listed_once() {
    let options = Options { include_dirs: vec![mistakes_folder()], ..Options::default() };
    let loaded = load(Root::File("garden.td".into()), &options);
    assert_eq!(
        loaded.files_read,
        ["garden.td", "yard.td"].map(|name| mistakes_folder().join(name))
    );
    let missing = load(Root::File("gardn.td".into()), &options).render();
    assert!(missing.starts_with("error: cannot read `gardn.td`"), "{missing}");
    assert!(missing.ends_with("help: did you mean `garden.td`?\n"), "{missing}");
}

#[test]
fn a_file_saved_on_windows_reads_as_a_clean_one() {
    let saved = |text: &str| format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"));
    let garden = std::fs::read_to_string(mistakes_folder().join("garden.td")).unwrap();
    assert!(check(&saved(&garden), &[]).dialects[0].desc == check(&garden, &[]).dialects[0].desc);
    let (_, faulty) =
        cases("formats").into_iter().find(|(title, _)| title.contains("later line")).unwrap();
    assert_eq!(check(&saved(&faulty), &[]).render(), check(&faulty, &[]).render());
}
