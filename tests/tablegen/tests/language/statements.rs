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
        expect![[r#"
            X a=3 shared=2 b=2 own=3
        "#]],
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
        expect![[r#"
            X n=0
        "#]],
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
        expect![[r#"
            anonymous_0 id=1
            X to=anonymous_0
        "#]],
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
        expect![[r#"
            X l=[1, 2] t="n2"
            Y l=[1, 5] t="n5"
        "#]],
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
        expect![[r#"
            X l=[1, 2, 9]
            Y l=[7, 2, 1]
        "#]],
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
        expect![[r#"
            X base=10 twice=20 more=21
            Y base=1 twice=0 more=1
        "#]],
    );
}

#[test]
fn a_field_declared_again() {
    accepts(
        r#"
        class C { int n = 1; string s = "a"; }
        def X : C { int n = 2; string s; }
        "#,
        expect![[r#"
            X n=2 s=?
        "#]],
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
        expect![[r#"
            X own="X" again="X!"
            anonymous_0 own="anonymous_0" again="anonymous_0!"
        "#]],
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
        expect![[r#"
            anonymous_0 v=1
            anonymous_1 v=2
            X l=[anonymous_0, anonymous_1, anonymous_0] same=1
            anonymous_2 v=1
        "#]],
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
        expect![[r#"
            anonymous_0 v=2
            X n=2 a=anonymous_0
        "#]],
    );
}

#[test]
fn recursion() {
    accepts(
        r"
        class Factorial<int n> { int r = !if(!le(n, 1), 1, !mul(n, Factorial<!sub(n, 1)>.r)); }
        def X { int r = Factorial<3>.r; }
        ",
        expect![[r#"
            anonymous_2 r=1
            anonymous_1 r=2
            anonymous_0 r=6
            X r=6
        "#]],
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
        expect![[r#"
            X next=X
            Y next=Y
        "#]],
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
        expect![[r#"
            X a=1 b=2
            Y a=3 b=4
            Z a=1 b=2
        "#]],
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
        expect![[r#"
            X r=6
            Y r=0 s=9
            Z r=2
        "#]],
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
        expect![[r#"
            X n=2 m=3 r=5
        "#]],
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
        expect![[r#"
            a
            b1
            b2
            c_m
            X o=[a, b1, b2, c_m] i=[b1, b2]
        "#]],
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
        expect![[r#"
            X b=[{ 0, 0, 0, 0, 0, 0, 0, 1 }]
        "#]],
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
        expect![[r#"
            X0a n=0
            X0b n=0
            X1a n=1
            X1b n=1
            Y5
            Y3
            Y2
            Z7
        "#]],
    );
}

#[test]
fn foreach_over_an_outer_variable() {
    accepts(
        r"
        foreach i = [1, 2] in foreach j = !range(i) in def X#i#_#j;
        ",
        expect![[r#"
            X1_0
            X2_0
            X2_1
        "#]],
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
        expect![[r#"
            X0 v=1
            X1 v=2
            X2 v=4
        "#]],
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
        expect![[r#"
            Zero
            One
            Many2
            B
        "#]],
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
        expect![[r#"
            a
            Yes
            Otherwise
        "#]],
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
        expect![[r#"
            X_a v=1 own="X_a"
            pre_X v=2 own="pre_X"
            X v=0 own="X"
            anonymous_0 v=9 own="anonymous_0"
            Y_a v=5 own="Y_a"
            pre_Y v=6 own="pre_Y"
            Y v=0 own="Y"
            anonymous_1 v=9 own="anonymous_1"
        "#]],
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
        expect![[r#"
            X_o_i t="<X_o"
            X_n_i t="XX_n"
            X_i t="X"
        "#]],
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
        expect![[r#"
            X_a v=2
            X_b
            X_c
            Y_b
        "#]],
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
        expect![[r#"
            anonymous_1_a
            Xanonymous_0_a
        "#]],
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
        expect![[r#"
            X_a n=0 tag="tX_a"
            X_b n=1 tag="tX_b"
            X_c n=0 tag="tX_c"
            Y_a n=7
            Y_b n=7
        "#]],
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
        expect![[r#"
            X0_0 n=1 tagged=1
            X1_0 n=2 tagged=1
            X1_1 n=3 tagged=1
            X1_extra tagged=1
        "#]],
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
        expect![[r#"
            X v=1
            Y_a v=2
        "#]],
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
        expect![[r#"
            test.td:2:1: note: top
              |
            2 | dump "top";
              | ^^^^
            test.td:1:18: note: n is 1
              |
            1 | class C<int n> { dump "n is " # n; }
              |                  ^^^^
            test.td:4:23: note: [1]
              |
            4 | foreach i = [1, 2] in dump !repr([i]);
              |                       ^^^^
            test.td:4:23: note: [2]
              |
            4 | foreach i = [1, 2] in dump !repr([i]);
              |                       ^^^^
            X
        "#]],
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
        expect![[r#"
            InA
            NotB
            NotD s="ab"
        "#]],
    );
}
