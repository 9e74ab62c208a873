//! Each kind of statement.

use expect_test::expect;

use crate::accepts;

#[test]
fn inheritance() {
    accepts(
        r"
        class A { int a = 1; int shared = 1; }
        class B { int b = 2; int shared = 2; }
        class C : A, B { let a = 3; }
        def X : C { int own = a; }
        ",
        expect![[""]],
    );
}

#[test]
fn diamond() {
    accepts(
        r"
        class A { int n = 0; }
        class B : A { let n = 1; }
        class C : A;
        def X : B, C;
        ",
        expect![[""]],
    );
}

#[test]
fn forward_declaration() {
    accepts(
        r"
        class Node;
        class Edge<Node n> { Node to = n; }
        class Node<int n> { int id = n; }
        def X : Edge<Node<1>>;
        ",
        expect![[""]],
    );
}

#[test]
fn default_arguments() {
    accepts(
        r#"
        class C<int a, int b = !add(a, 1), string s = "n" # b> { list<int> l = [a, b]; string t = s; }
        def X : C<1>;
        def Y : C<1, 5>;
        "#,
        expect![[""]],
    );
}

#[test]
fn named_arguments() {
    accepts(
        r#"
        class C<int a, int b = 2, int c = 3> { list<int> l = [a, b, c]; }
        multiclass M<int a = 1, int b = 2> { def "" : C<c = a, a = b>; }
        def X : C<1, c = 9>;
        defm Y : M<b = 7>;
        "#,
        expect![[""]],
    );
}

#[test]
fn late_binding() {
    accepts(
        r"
        class C { int base = 1; int twice = !mul(base, 2); int more = !add(twice, 1); }
        def X : C { let base = 10; }
        def Y : C { let twice = 0; }
        ",
        expect![[""]],
    );
}

#[test]
fn a_field_declared_again() {
    accepts(
        r#"
        class C { int n = 1; string s = "a"; }
        def X : C { int n = 2; string s; }
        "#,
        expect![[""]],
    );
}

#[test]
fn name() {
    accepts(
        r#"
        class C { string own = NAME; }
        class D : C { string again = NAME # "!"; }
        def X : D;
        def : D;
        "#,
        expect![[""]],
    );
}

#[test]
fn anonymous_records() {
    accepts(
        r"
        class A<int n> { int v = n; }
        def X { list<A> l = [A<1>, A<2>, A<1>]; bit same = !eq(A<1>, A<!sub(2, 1)>); }
        def : A<1>;
        ",
        expect![[""]],
    );
}

#[test]
fn anonymous_record_from_a_field() {
    accepts(
        r"
        class A<int n> { int v = n; }
        class C { int n = 1; A a = A<n>; }
        def X : C { let n = 2; }
        ",
        expect![[""]],
    );
}

#[test]
fn recursion() {
    accepts(
        r"
        class Factorial<int n> { int r = !if(!le(n, 1), 1, !mul(n, Factorial<!sub(n, 1)>.r)); }
        def X { int r = Factorial<3>.r; }
        ",
        expect![[""]],
    );
}

#[test]
fn self_reference() {
    accepts(
        r#"
        class A { A next; }
        def X : A { let next = X; }
        def Y : A { let next = !cast<A>("Y"); }
        "#,
        expect![[""]],
    );
}

#[test]
fn let_statement() {
    accepts(
        r"
        class C { int a = 0; int b = 0; }
        let a = 1, b = 2 in {
          def X : C;
          let a = 3 in def Y : C { let b = 4; }
          class D : C;
        }
        def Z : D;
        ",
        expect![[""]],
    );
}

#[test]
fn defvar() {
    accepts(
        r"
        defvar n = 1;
        class C<int a> { defvar b = !add(a, n); int r = b; }
        foreach i = [5] in { defvar n = i; def X : C<n>; }
        let r = 0 in { defvar n = 9; def Y : C<n> { int s = n; } }
        def Z : C<n>;
        ",
        expect![[""]],
    );
}

#[test]
fn fields_hide_outer_variables() {
    accepts(
        r"
        defvar n = 1;
        class C<int m> { int n = 2; int m = 3; int r = !add(n, m); }
        def X : C<10>;
        ",
        expect![[""]],
    );
}

#[test]
fn defset() {
    accepts(
        r"
        class A;
        multiclass M { def _m : A; }
        defset list<A> outer = {
          def a : A;
          defset list<A> inner = { foreach i = [1, 2] in def b#i : A; }
          defm c : M;
        }
        def X { list<A> o = outer; list<A> i = inner; }
        ",
        expect![[""]],
    );
}

#[test]
fn deftype() {
    accepts(
        r"
        deftype Byte = bits<8>;
        deftype Bytes = list<Byte>;
        def X { Bytes b = [1]; }
        ",
        expect![[""]],
    );
}

#[test]
fn foreach_statement() {
    accepts(
        r#"
        foreach i = 0...1 in foreach s = ["a", "b"] in def X#i#s { int n = i; }
        foreach i = {5, 3-2} in def Y#i;
        foreach i = 7 in def Z#i;
        foreach i = []<int> in def Never;
        "#,
        expect![[""]],
    );
}

#[test]
fn foreach_over_an_outer_variable() {
    accepts(
        r"
        foreach i = [1, 2] in foreach j = !range(i) in def X#i#_#j;
        ",
        expect![[""]],
    );
}

#[test]
fn foreach_sees_its_earlier_records() {
    accepts(
        r#"
        class A<int n> { int v = n; }
        def X0 : A<1>;
        foreach i = 1...2 in def X#i : A<!mul(2, !cast<A>("X" # !sub(i, 1)).v)>;
        "#,
        expect![[""]],
    );
}

#[test]
fn if_statement() {
    accepts(
        r#"
        foreach i = 0...2 in
          if !eq(i, 0) then def Zero;
          else if !eq(i, 1) then { defvar s = "One"; def s; }
          else def Many#i;
        if 1 then if 0 then def A; else def B;
        "#,
        expect![[""]],
    );
}

#[test]
fn if_exists() {
    accepts(
        r#"
        class A;
        def a : A;
        if !exists<A>("a") then def Yes;
        if !exists<A>("b") then def No; else def Otherwise;
        "#,
        expect![[""]],
    );
}

#[test]
fn multiclass() {
    accepts(
        r#"
        class C<int n> { int v = n; string own = NAME; }
        multiclass M<int n> {
          def _a : C<n>;
          def pre_#NAME : C<!add(n, 1)>;
          def "" : C<0>;
          def : C<9>;
        }
        defm X : M<1>;
        defm Y : M<5>;
        "#,
        expect![[""]],
    );
}

#[test]
fn nested_multiclasses() {
    accepts(
        r#"
        multiclass Inner<string s> { def _i { string t = s # NAME; } }
        multiclass Outer { defm _o : Inner<"<">; defm NAME#_n : Inner<NAME>; defm "" : Inner<"">; }
        defm X : Outer;
        "#,
        expect![[""]],
    );
}

#[test]
fn multiclass_inheritance() {
    accepts(
        r"
        multiclass A<int n> { def _a { int v = n; } }
        multiclass B { def _b; }
        multiclass C<int n> : A<!add(n, 1)>, B { def _c; }
        multiclass D : B;
        defm X : C<1>;
        defm Y : D;
        ",
        expect![[""]],
    );
}

#[test]
fn anonymous_defm() {
    accepts(
        r"
        multiclass A { def _a; }
        multiclass B { defm : A; }
        defm : A;
        defm X : B;
        ",
        expect![[""]],
    );
}

#[test]
fn defm_with_classes_and_let() {
    accepts(
        r#"
        class C { int n = 0; }
        class Tag<string s> { string tag = s # NAME; }
        multiclass A { def _a : C; let n = 1 in def _b : C; }
        multiclass B { def _c : C; }
        defm X : A, B, Tag<"t">;
        let n = 7 in defm Y : A;
        "#,
        expect![[""]],
    );
}

#[test]
fn control_in_a_multiclass() {
    accepts(
        r"
        class Tag { bit tagged = 1; }
        multiclass M<list<int> l, bit extra> {
          defvar base = !size(l);
          foreach i = l in def _#i { int n = !add(base, i); }
          if extra then def _extra;
        }
        foreach k = [0, 1] in defm X#k : M<!range(!add(k, 1)), k>, Tag;
        ",
        expect![[""]],
    );
}

#[test]
fn assertions_that_hold() {
    accepts(
        r#"
        assert !eq(1, 1), "top";
        class C<int n> { int v = n; assert !gt(v, 0), "v is " # v; }
        multiclass M<int n> { assert n, "multiclass"; def _a : C<n>; }
        def X : C<0> { let v = 1; }
        defm Y : M<2>;
        foreach i = [1] in assert i, "loop";
        "#,
        expect![[""]],
    );
}

#[test]
fn dump() {
    accepts(
        r#"
        class C<int n> { dump "n is " # n; }
        dump "top";
        def X : C<1>;
        foreach i = [1, 2] in dump !repr([i]);
        "#,
        expect![[""]],
    );
}

#[test]
fn preprocessor() {
    accepts(
        r#"
        #define A
        #ifdef A // a comment
        def InA;
        #ifndef B
        def NotB;
        #else
        def InB;
        #endif
        #else
        this is not read "
        #endif
        /* first */ #ifdef C
        #define D
        #endif
        #ifndef D
        def NotD { string s = "a"
          # "b"; }
        #endif
        "#,
        expect![[""]],
    );
}
