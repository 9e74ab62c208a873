//! Where llvm-tblgen 22 is wrong or needlessly strict. `docs/tablegen.md` lists them.

use expect_test::expect;

use crate::differs;

#[test]
fn cond_skips_the_other_arms() {
    differs(
        r"
        class Share<int total, int ways> { int each = !cond(!eq(ways, 0): total, true: !div(total, ways)); }
        def Split : Share<90, 3>;
        def Whole : Share<7, 0>;
        ",
        expect![[r#"
            Split each=30
            Whole each=7
        "#]],
    );
}

#[test]
fn cond_ends_a_recursion() {
    differs(
        r#"
        class Sum<int n> { int r = !cond(!eq(n, 0): 0, true: !add(n, Sum<!sub(n, 1)>.r)); assert !ge(n, 0), "too far"; }
        def X { int r = Sum<1>.r; }
        "#,
        expect![[r#"
            anonymous_1 r=0
            anonymous_0 r=1
            X r=1
        "#]],
    );
}

#[test]
fn an_arm_waits_for_a_late_condition() {
    differs(
        r#"
        class Positive<int n> { int v = n; assert !gt(n, 0), "not positive"; }
        class C<int n> { bit wanted = 1; int r = !if(wanted, Positive<n>.v, !div(1, n)); }
        class D<int n> { bit wanted = 1; int r = !if(wanted, !div(1, n), 0); }
        def X : D<0> { let wanted = 0; }
        def Y { int r = !if(1, 2, Positive<0>.v); }
        "#,
        expect![[r#"
            X wanted=0 r=0
            Y r=2
        "#]],
    );
}

#[test]
fn listremove_waits_for_its_items() {
    differs(
        r"
        class C<int n> { list<int> l = !listremove([1, 2], [n]); }
        def X : C<1>;
        ",
        expect![[r#"
            X l=[2]
        "#]],
    );
}

#[test]
fn subst_waits_for_its_variables() {
    differs(
        r#"
        class C<string from, string to, string text> { string s = !subst(from, to, text); }
        def X : C<"a", "b", "banana">;
        "#,
        expect![[r#"
            X s="bbnbnb"
        "#]],
    );
}

#[test]
fn only_one_branch_of_if_is_taken() {
    differs(
        r#"
        class A;
        if !not(!exists<A>("X")) then def X : A; else def Y;
        "#,
        expect![[r#"
            X
        "#]],
    );
}

#[test]
fn a_list_literal_can_be_indexed() {
    differs(
        r"
        def X { int n = [4, 5][1]; }
        ",
        expect![[r#"
            X n=5
        "#]],
    );
}
