//! Input that is refused, and what the user is told.

use expect_test::expect;

use crate::rejects;

#[test]
fn unknown_name() {
    rejects(
        r"
        def I32;
        def ins;
        def X { dag d = (ins I23:$a); }
        ",
        expect![[""]],
    );
}

#[test]
fn unknown_class() {
    rejects(
        r"
        class Register;
        def X : Regster;
        ",
        expect![[""]],
    );
}

#[test]
fn unknown_field_in_let() {
    rejects(
        r#"
        class C { string summary; }
        def X : C { let sumary = "a"; }
        "#,
        expect![[""]],
    );
}

#[test]
fn unknown_field_in_outer_let() {
    rejects(
        r"
        class C { int size; }
        let sise = 1 in def X : C;
        ",
        expect![[""]],
    );
}

#[test]
fn unknown_field_of_a_record() {
    rejects(
        r"
        def A { int width = 1; }
        def X { int n = A.widht; }
        ",
        expect![[""]],
    );
}

#[test]
fn unknown_type() {
    rejects(
        r#"
        def X { strng s = "a"; bool b = 1; }
        "#,
        expect![[""]],
    );
}

#[test]
fn unknown_operator() {
    rejects(
        r"
        def X { int n = !ad(1, 2); }
        ",
        expect![[""]],
    );
}

#[test]
fn unknown_multiclass() {
    rejects(
        r"
        multiclass Pair { def a; }
        defm X : Piar;
        ",
        expect![[""]],
    );
}

#[test]
fn unknown_argument() {
    rejects(
        r"
        class C<int width = 0>;
        def X : C<with = 1>;
        ",
        expect![[""]],
    );
}

#[test]
fn unknown_include() {
    rejects(
        r#"
        include "no/such/file.td"
        def X : FromThatFile { let n = AlsoFromIt; }
        "#,
        expect![[""]],
    );
}

#[test]
fn unknown_record_in_a_cast() {
    rejects(
        r#"
        class A;
        def alpha : A;
        def X { A a = !cast<A>("alpah"); }
        "#,
        expect![[""]],
    );
}

#[test]
fn class_as_a_value() {
    rejects(
        r"
        class A<int n>;
        def X { A a = A; }
        ",
        expect![[""]],
    );
}

#[test]
fn record_as_a_class() {
    rejects(
        r"
        def A;
        def X : A;
        ",
        expect![[""]],
    );
}

#[test]
fn class_in_defm_and_multiclass_in_def() {
    rejects(
        r"
        class C;
        multiclass M { def a; }
        defm X : C;
        def Y : M;
        ",
        expect![[""]],
    );
}

#[test]
fn missing_argument() {
    rejects(
        r"
        class C<int a, string b, bit c = 0>;
        def X : C<1>;
        ",
        expect![[""]],
    );
}

#[test]
fn too_many_arguments() {
    rejects(
        r"
        class C<int a>;
        def X : C<1, 2>;
        ",
        expect![[""]],
    );
}

#[test]
fn argument_given_twice() {
    rejects(
        r"
        class C<int a, int b = 0>;
        def X : C<1, a = 2>;
        def Y : C<a = 1, 2>;
        ",
        expect![[""]],
    );
}

#[test]
fn argument_of_the_wrong_type() {
    rejects(
        r#"
        class C<int a>;
        def X : C<"one">;
        "#,
        expect![[""]],
    );
}

#[test]
fn item_of_the_wrong_class() {
    rejects(
        r"
        class Trait;
        class Type;
        def Pure : Trait;
        def I32 : Type;
        class Op<list<Trait> traits>;
        def X : Op<[Pure, I32]>;
        ",
        expect![[""]],
    );
}

#[test]
fn field_of_the_wrong_type() {
    rejects(
        r#"
        def X { int n = "a"; list<int> l = [1, "b"]; string s = [1]; }
        "#,
        expect![[""]],
    );
}

#[test]
fn inherited_fields_that_disagree() {
    rejects(
        r#"
        class A { int n = 1; }
        class B { string n = "a"; }
        def X : A, B;
        "#,
        expect![[""]],
    );
}

#[test]
fn operand_of_the_wrong_type() {
    rejects(
        r#"
        def X { int n = !add(1, "a"); bit b = !eq(1, "a"); int s = !size(3); }
        "#,
        expect![[""]],
    );
}

#[test]
fn wrong_number_of_operands() {
    rejects(
        r"
        def X { int n = !sub(1, 2, 3); }
        ",
        expect![[""]],
    );
}

#[test]
fn arms_of_different_types() {
    rejects(
        r#"
        def X { int n = !if(1, 1, "a"); }
        "#,
        expect![[""]],
    );
}

#[test]
fn list_with_no_type() {
    rejects(
        r"
        defvar l = [];
        ",
        expect![[""]],
    );
}

#[test]
fn number_too_wide() {
    rejects(
        r"
        class C<int n> { bits<2> b = n; }
        def X : C<7>;
        ",
        expect![[""]],
    );
}

#[test]
fn number_too_large() {
    rejects(
        r"
        def X { int n = 18446744073709551616; }
        ",
        expect![[""]],
    );
}

#[test]
fn bits_out_of_range() {
    rejects(
        r"
        def X { bits<2> b = 0; bit c = b{2}; let b{3} = 1; let b{0, 0} = 0; }
        ",
        expect![[""]],
    );
}

#[test]
fn index_out_of_range() {
    rejects(
        r"
        class C<list<int> l> { int n = l[2]; }
        def X : C<[1]>;
        ",
        expect![[""]],
    );
}

#[test]
fn field_with_no_value() {
    rejects(
        r"
        class C { int width; int bytes = !div(width, 8); }
        def X : C;
        ",
        expect![[""]],
    );
}

#[test]
fn fields_that_depend_on_each_other() {
    rejects(
        r"
        def X { int a; int b = !add(a, 1); let a = !add(b, 1); }
        ",
        expect![[""]],
    );
}

#[test]
fn field_set_to_itself() {
    rejects(
        r"
        class C { int n; }
        class D<int n> : C { let n = n; }
        ",
        expect![[""]],
    );
}

#[test]
fn division_by_zero_through_classes() {
    rejects(
        r"
        class Ratio<int a, int b> { int r = !div(a, b); }
        class Half<int b> : Ratio<1, b>;
        multiclass M<int b> { def _h : Half<b>; }
        defm X : M<0>;
        ",
        expect![[""]],
    );
}

#[test]
fn no_true_condition() {
    rejects(
        r"
        class C<int n> { int r = !cond(!eq(n, 1): 1); }
        def X : C<2>;
        ",
        expect![[""]],
    );
}

#[test]
fn shift_too_far() {
    rejects(
        r"
        def X { int n = !shl(1, 64); }
        ",
        expect![[""]],
    );
}

#[test]
fn dags_with_different_operators() {
    rejects(
        r"
        def ins;
        def outs;
        def X { dag d = !con((ins), (outs)); }
        ",
        expect![[""]],
    );
}

#[test]
fn no_such_dag_argument() {
    rejects(
        r#"
        def op;
        def X { int n = !getdagarg<int>((op 1:$left), "lef"); }
        "#,
        expect![[""]],
    );
}

#[test]
fn bad_regular_expression() {
    rejects(
        r#"
        def X { bit b = !match("a", "("); }
        "#,
        expect![[""]],
    );
}

#[test]
fn failed_assertion_in_a_class() {
    rejects(
        r#"
        class Sized<int n> { assert !gt(n, 0), "the size " # n # " is not positive"; }
        class Vector<int n> : Sized<n>;
        def X : Vector<0>;
        "#,
        expect![[""]],
    );
}

#[test]
fn failed_assertion_in_a_value() {
    rejects(
        r#"
        class Sized<int n> { assert n, "no size"; }
        def X { Sized s = Sized<0>; }
        "#,
        expect![[""]],
    );
}

#[test]
fn failed_assertion_in_a_multiclass() {
    rejects(
        r#"
        multiclass M<int n> { assert n, "n is zero"; def a; }
        defm X : M<0>;
        "#,
        expect![[""]],
    );
}

#[test]
fn duplicate_record() {
    rejects(
        r"
        def X;
        def X;
        ",
        expect![[""]],
    );
}

#[test]
fn duplicate_record_from_a_multiclass() {
    rejects(
        r"
        multiclass M { def _a; }
        defm X : M;
        defm X : M;
        ",
        expect![[""]],
    );
}

#[test]
fn duplicate_class_and_multiclass() {
    rejects(
        r"
        class C { int n; }
        class C;
        multiclass M { def a; }
        multiclass M { def b; }
        ",
        expect![[""]],
    );
}

#[test]
fn duplicate_variable() {
    rejects(
        r"
        defvar a = 1;
        defvar a = 2;
        def X { defvar b = 1; defvar b = 2; }
        ",
        expect![[""]],
    );
}

#[test]
fn duplicate_superclass() {
    rejects(
        r"
        class A;
        class B : A;
        def X : B, A;
        ",
        expect![[""]],
    );
}

#[test]
fn wrong_member_of_a_defset() {
    rejects(
        r"
        class A;
        defset list<A> all = { def X; }
        ",
        expect![[""]],
    );
}

#[test]
fn class_in_a_loop() {
    rejects(
        r"
        foreach i = [1] in class C;
        ",
        expect![[""]],
    );
}

#[test]
fn range_that_is_not_known() {
    rejects(
        r"
        multiclass M<int n> { foreach i = 0...n in def a#i; }
        ",
        expect![[""]],
    );
}

#[test]
fn missing_colon_in_a_let_block() {
    rejects(
        r"
        class Kettle { int litres = 1; }
        let litres = 2 in {
          def Large Kettle;
        }
        ",
        expect![[""]],
    );
}

#[test]
fn missing_semicolon() {
    rejects(
        r"
        class C { int a; int b; }
        def X : C {
          let a = 1
          let b = 2;
        }
        ",
        expect![[""]],
    );
}

#[test]
fn missing_let() {
    rejects(
        r"
        class C { int a; }
        def X : C { a = 1; }
        ",
        expect![[""]],
    );
}

#[test]
fn missing_brace() {
    rejects(
        r#"
        def X { int a = 1;
        def Y { int b = "s"; }
        "#,
        expect![[""]],
    );
}

#[test]
fn missing_comma_in_a_dag() {
    rejects(
        r"
        def ins;
        def X { dag d = (ins 1:$a 2:$b); }
        ",
        expect![[""]],
    );
}

#[test]
fn misspelt_keyword() {
    rejects(
        r"
        clas C;
        ",
        expect![[""]],
    );
}

#[test]
fn keyword_as_a_name() {
    rejects(
        r#"
        def X { string class = "a"; }
        "#,
        expect![[""]],
    );
}

#[test]
fn semicolon_after_a_body() {
    rejects(
        r"
        def X { int a = 1; };
        ",
        expect![[""]],
    );
}

#[test]
fn unclosed_string() {
    rejects(
        r#"
        def X { string s = "abc; }
        def Y;
        "#,
        expect![[""]],
    );
}

#[test]
fn unclosed_code() {
    rejects(
        r"
        def X { code c = [{ abc }; }
        ",
        expect![[""]],
    );
}

#[test]
fn unclosed_comment() {
    rejects(
        r"
        def X; /* abc
        ",
        expect![[""]],
    );
}

#[test]
fn unknown_escape() {
    rejects(
        r#"
        def X { string s = "a\qb"; }
        "#,
        expect![[""]],
    );
}

#[test]
fn stray_character() {
    rejects(
        r"
        def X { string s = “a”; }
        ",
        expect![[""]],
    );
}

#[test]
fn unclosed_conditional() {
    rejects(
        r"
        #ifdef A
        def X;
        ",
        expect![[""]],
    );
}

#[test]
fn stray_directives() {
    rejects(
        r"
        #endif
        #ifdef
        #endif
        #define A 1
        ",
        expect![[""]],
    );
}

#[test]
fn include_with_a_hash() {
    rejects(
        r#"
        #include "a.td"
        "#,
        expect![[""]],
    );
}

#[test]
fn independent_errors_come_together_and_others_do_not() {
    rejects(
        r#"
        class C<int n> { int v = n; }
        def A : C<"a">;
        def B : Missing { let anything = 1; int n = inherited; }
        def D { int n = A.v; int m = B.whatever; }
        def E : C<1 2>;
        def F { C c = E; int n = nowhere; }
        foreach i = 0...99 in def G#i { int n = !div(1, 0); }
        "#,
        expect![[""]],
    );
}
