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
        expect![[r#"
            test.td:3:22: error: `I23` is not defined
              |
            3 | def X { dag d = (ins I23:$a); }
              |                      ^^^
            help: did you mean `I32`?
        "#]],
    );
}

#[test]
fn unknown_class() {
    rejects(
        r"
        class Register;
        def X : Regster;
        ",
        expect![[r#"
            test.td:2:9: error: there is no class `Regster`
              |
            2 | def X : Regster;
              |         ^^^^^^^
            help: did you mean `Register`?
        "#]],
    );
}

#[test]
fn unknown_field_in_let() {
    rejects(
        r#"
        class C { string summary; }
        def X : C { let sumary = "a"; }
        "#,
        expect![[r#"
            test.td:2:17: error: there is no field `sumary` to set
              |
            2 | def X : C { let sumary = "a"; }
              |                 ^^^^^^
            help: did you mean `summary`?
        "#]],
    );
}

#[test]
fn unknown_field_in_outer_let() {
    rejects(
        r"
        class C { int size; }
        let sise = 1 in def X : C;
        ",
        expect![[r#"
            test.td:2:5: error: there is no field `sise` to set
              |
            2 | let sise = 1 in def X : C;
              |     ^^^^
            help: did you mean `size`?
            test.td:2:21: note: the `let` applies to this record
              |
            2 | let sise = 1 in def X : C;
              |                     ^
        "#]],
    );
}

#[test]
fn unknown_field_of_a_record() {
    rejects(
        r"
        def A { int width = 1; }
        def X { int n = A.widht; }
        ",
        expect![[r#"
            test.td:2:19: error: `A` has no field `widht`
              |
            2 | def X { int n = A.widht; }
              |                   ^^^^^
            help: did you mean `width`?
        "#]],
    );
}

#[test]
fn unknown_type() {
    rejects(
        r#"
        def X { strng s = "a"; bool b = 1; }
        "#,
        expect![[r#"
            test.td:1:9: error: there is no type or class `strng`
              |
            1 | def X { strng s = "a"; bool b = 1; }
              |         ^^^^^
            help: did you mean `string`?
            test.td:1:24: error: there is no type or class `bool`
              |
            1 | def X { strng s = "a"; bool b = 1; }
              |                        ^^^^
            help: did you mean `bit`?
        "#]],
    );
}

#[test]
fn unknown_operator() {
    rejects(
        r"
        def X { int n = !ad(1, 2); }
        ",
        expect![[r#"
            test.td:1:17: error: unknown operator `!ad`
              |
            1 | def X { int n = !ad(1, 2); }
              |                 ^^^
            help: did you mean `!add`?
        "#]],
    );
}

#[test]
fn unknown_multiclass() {
    rejects(
        r"
        multiclass Pair { def a; }
        defm X : Piar;
        ",
        expect![[r#"
            test.td:2:10: error: there is no multiclass `Piar`
              |
            2 | defm X : Piar;
              |          ^^^^
            help: did you mean `Pair`?
        "#]],
    );
}

#[test]
fn unknown_argument() {
    rejects(
        r"
        class C<int width = 0>;
        def X : C<with = 1>;
        ",
        expect![[r#"
            test.td:2:11: error: `C` has no argument `with`
              |
            2 | def X : C<with = 1>;
              |           ^^^^
            help: did you mean `width`?
        "#]],
    );
}

#[test]
fn unknown_include() {
    rejects(
        r#"
        include "no/such/file.td"
        def X : FromThatFile { let n = AlsoFromIt; }
        "#,
        expect![[r#"
            test.td:1:9: error: could not find include file `no/such/file.td`
              |
            1 | include "no/such/file.td"
              |         ^^^^^^^^^^^^^^^^^
        "#]],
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
        expect![[r#"
            test.td:3:15: error: there is no record named `alpah`
              |
            3 | def X { A a = !cast<A>("alpah"); }
              |               ^^^^^^^^^^^^^^^^^
            help: did you mean `alpha`?
            test.td:3:5: note: in this `def`
              |
            3 | def X { A a = !cast<A>("alpah"); }
              |     ^
        "#]],
    );
}

#[test]
fn class_as_a_value() {
    rejects(
        r"
        class A<int n>;
        def X { A a = A; }
        ",
        expect![[r#"
            test.td:2:15: error: `A` is a class, not a value
              |
            2 | def X { A a = A; }
              |               ^
            help: write `A<...>` for a record of that class
        "#]],
    );
}

#[test]
fn record_as_a_class() {
    rejects(
        r"
        def A;
        def X : A;
        ",
        expect![[r#"
            test.td:2:9: error: `A` is a record, not a class
              |
            2 | def X : A;
              |         ^
        "#]],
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
        expect![[r#"
            test.td:3:10: error: `C` is a class, not a multiclass
              |
            3 | defm X : C;
              |          ^
            help: use it with `def`
            test.td:4:9: error: `M` is a multiclass, not a class
              |
            4 | def Y : M;
              |         ^
            help: use it with `defm`
        "#]],
    );
}

#[test]
fn missing_argument() {
    rejects(
        r"
        class C<int a, string b, bit c = 0>;
        def X : C<1>;
        ",
        expect![[r#"
            test.td:2:9: error: `C` needs a value for its argument `b`
              |
            2 | def X : C<1>;
              |         ^
            help: it is declared as `C<int a, string b, bit c = ...>`
        "#]],
    );
}

#[test]
fn too_many_arguments() {
    rejects(
        r"
        class C<int a>;
        def X : C<1, 2>;
        ",
        expect![[r#"
            test.td:2:14: error: too many arguments for `C`
              |
            2 | def X : C<1, 2>;
              |              ^
            help: it is declared as `C<int a>`
        "#]],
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
        expect![[r#"
            test.td:2:14: error: the argument `a` is given twice
              |
            2 | def X : C<1, a = 2>;
              |              ^
            test.td:3:18: error: an argument without a name cannot follow one with a name
              |
            3 | def Y : C<a = 1, 2>;
              |                  ^
        "#]],
    );
}

#[test]
fn argument_of_the_wrong_type() {
    rejects(
        r#"
        class C<int a>;
        def X : C<"one">;
        "#,
        expect![[r#"
            test.td:2:11: error: the argument `a` of `C` has type `int`, but `"one"` has type `string`
              |
            2 | def X : C<"one">;
              |           ^^^^^
        "#]],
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
        expect![[r#"
            test.td:6:19: error: the argument `traits` of `Op` has type `list<Trait>`, but `I32` does not derive from `Trait`
              |
            6 | def X : Op<[Pure, I32]>;
              |                   ^^^
        "#]],
    );
}

#[test]
fn field_of_the_wrong_type() {
    rejects(
        r#"
        def X { int n = "a"; list<int> l = [1, "b"]; string s = [1]; }
        "#,
        expect![[r#"
            test.td:1:17: error: the field `n` has type `int`, but `"a"` has type `string`
              |
            1 | def X { int n = "a"; list<int> l = [1, "b"]; string s = [1]; }
              |                 ^^^
            test.td:1:40: error: expected an item of type `int`, but `"b"` has type `string`
              |
            1 | def X { int n = "a"; list<int> l = [1, "b"]; string s = [1]; }
              |                                        ^^^
            test.td:1:57: error: the field `s` has type `string`, but `[1]` has type `list<int>`
              |
            1 | def X { int n = "a"; list<int> l = [1, "b"]; string s = [1]; }
              |                                                         ^^^
        "#]],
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
        expect![[r#"
            test.td:2:18: error: `B` gives the field `n` the type `string`, but it already has the type `int`
              |
            2 | class B { string n = "a"; }
              |                  ^
            test.td:1:15: note: the earlier field is here
              |
            1 | class A { int n = 1; }
              |               ^
            test.td:3:12: note: in this use of class `B`
              |
            3 | def X : A, B;
              |            ^
        "#]],
    );
}

#[test]
fn operand_of_the_wrong_type() {
    rejects(
        r#"
        def X { int n = !add(1, "a"); bit b = !eq(1, "a"); int s = !size(3); }
        "#,
        expect![[r#"
            test.td:1:25: error: expected a number for `!add`, but `"a"` has type `string`
              |
            1 | def X { int n = !add(1, "a"); bit b = !eq(1, "a"); int s = !size(3); }
              |                         ^^^
            test.td:1:46: error: expected another `int` for `!eq`, but `"a"` has type `string`
              |
            1 | def X { int n = !add(1, "a"); bit b = !eq(1, "a"); int s = !size(3); }
              |                                              ^^^
            test.td:1:66: error: expected a list, string or dag for `!size`, but `3` has type `int`
              |
            1 | def X { int n = !add(1, "a"); bit b = !eq(1, "a"); int s = !size(3); }
              |                                                                  ^
        "#]],
    );
}

#[test]
fn wrong_number_of_operands() {
    rejects(
        r"
        def X { int n = !sub(1, 2, 3); }
        ",
        expect![[r#"
            test.td:1:17: error: `!sub` takes 2 operands, not 3
              |
            1 | def X { int n = !sub(1, 2, 3); }
              |                 ^^^^^^^^^^^^^
        "#]],
    );
}

#[test]
fn arms_of_different_types() {
    rejects(
        r#"
        def X { int n = !if(1, 1, "a"); }
        "#,
        expect![[r#"
            test.td:1:27: error: expected type `int`, as in the arm before, but `"a"` has type `string`
              |
            1 | def X { int n = !if(1, 1, "a"); }
              |                           ^^^
        "#]],
    );
}

#[test]
fn list_with_no_type() {
    rejects(
        r"
        defvar l = [];
        ",
        expect![[r#"
            test.td:1:12: error: the type of this list is not known
              |
            1 | defvar l = [];
              |            ^^
            help: write it after the list, as in `[]<int>`
        "#]],
    );
}

#[test]
fn number_too_wide() {
    rejects(
        r"
        class C<int n> { bits<2> b = n; }
        def X : C<7>;
        ",
        expect![[r#"
            test.td:1:30: error: `7` does not fit the type `bits<2>`
              |
            1 | class C<int n> { bits<2> b = n; }
              |                              ^
            test.td:1:26: note: so the value of the field `b` is not known
              |
            1 | class C<int n> { bits<2> b = n; }
              |                          ^
            test.td:2:9: note: in this use of class `C`
              |
            2 | def X : C<7>;
              |         ^
        "#]],
    );
}

#[test]
fn number_too_large() {
    rejects(
        r"
        def X { int n = 18446744073709551616; }
        ",
        expect![[r#"
            test.td:1:17: error: this number does not fit in 64 bits
              |
            1 | def X { int n = 18446744073709551616; }
              |                 ^^^^^^^^^^^^^^^^^^^^
        "#]],
    );
}

#[test]
fn bits_out_of_range() {
    rejects(
        r"
        def X { bits<2> b = 0; bit c = b{2}; let b{3} = 1; let b{0, 0} = 0; }
        ",
        expect![[r#"
            test.td:1:34: error: there is no bit 2 in a value of 2 bits
              |
            1 | def X { bits<2> b = 0; bit c = b{2}; let b{3} = 1; let b{0, 0} = 0; }
              |                                  ^
            test.td:1:42: error: `b` has type `bits<2>`, and so no bit 3
              |
            1 | def X { bits<2> b = 0; bit c = b{2}; let b{3} = 1; let b{0, 0} = 0; }
              |                                          ^
        "#]],
    );
}

#[test]
fn index_out_of_range() {
    rejects(
        r"
        class C<list<int> l> { int n = l[2]; }
        def X : C<[1]>;
        ",
        expect![[r#"
            test.td:1:32: error: the index 2 is outside the list, whose length is 1
              |
            1 | class C<list<int> l> { int n = l[2]; }
              |                                ^^^^
            test.td:1:28: note: so the value of the field `n` is not known
              |
            1 | class C<list<int> l> { int n = l[2]; }
              |                            ^
            test.td:2:9: note: in this use of class `C`
              |
            2 | def X : C<[1]>;
              |         ^
        "#]],
    );
}

#[test]
fn field_with_no_value() {
    rejects(
        r"
        class C { int width; int bytes = !div(width, 8); }
        def X : C;
        ",
        expect![[r#"
            test.td:2:5: error: the field `width` is not set
              |
            2 | def X : C;
              |     ^
            help: give it a value with `let width = ...;`
            test.td:1:39: note: it is needed here, for the value of the field `bytes`
              |
            1 | class C { int width; int bytes = !div(width, 8); }
              |                                       ^^^^^
            test.td:2:9: note: in this use of class `C`
              |
            2 | def X : C;
              |         ^
        "#]],
    );
}

#[test]
fn fields_that_depend_on_each_other() {
    rejects(
        r"
        def X { int a; int b = !add(a, 1); let a = !add(b, 1); }
        ",
        expect![[r#"
            test.td:1:29: error: the field `a` depends on itself
              |
            1 | def X { int a; int b = !add(a, 1); let a = !add(b, 1); }
              |                             ^
            test.td:1:40: note: so the value of the field `a` is not known
              |
            1 | def X { int a; int b = !add(a, 1); let a = !add(b, 1); }
              |                                        ^
        "#]],
    );
}

#[test]
fn field_set_to_itself() {
    rejects(
        r"
        class C { int n; }
        class D<int n> : C { let n = n; }
        ",
        expect![[r#"
            test.td:2:30: error: `n` is set to itself
              |
            2 | class D<int n> : C { let n = n; }
              |                              ^
            help: a field hides a template argument or variable of the same name; rename that
        "#]],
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
        expect![[r#"
            test.td:1:37: error: division of 1 by zero
              |
            1 | class Ratio<int a, int b> { int r = !div(a, b); }
              |                                     ^^^^^^^^^^
            test.td:2:21: note: in this use of class `Ratio`
              |
            2 | class Half<int b> : Ratio<1, b>;
              |                     ^^^^^
            test.td:3:32: note: in this use of class `Half`
              |
            3 | multiclass M<int b> { def _h : Half<b>; }
              |                                ^^^^
            test.td:4:10: note: in this use of multiclass `M`
              |
            4 | defm X : M<0>;
              |          ^
        "#]],
    );
}

#[test]
fn no_true_condition() {
    rejects(
        r"
        class C<int n> { int r = !cond(!eq(n, 1): 1); }
        def X : C<2>;
        ",
        expect![[r#"
            test.td:1:26: error: no condition of this `!cond` is true
              |
            1 | class C<int n> { int r = !cond(!eq(n, 1): 1); }
              |                          ^^^^^^^^^^^^^^^^^^^
            help: end it with `true: value` for the remaining cases
            test.td:2:9: note: in this use of class `C`
              |
            2 | def X : C<2>;
              |         ^
        "#]],
    );
}

#[test]
fn shift_too_far() {
    rejects(
        r"
        def X { int n = !shl(1, 64); }
        ",
        expect![[r#"
            test.td:1:17: error: a shift is by 0 to 63 bits, not by 64
              |
            1 | def X { int n = !shl(1, 64); }
              |                 ^^^^^^^^^^^
        "#]],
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
        expect![[r#"
            test.td:3:17: error: `!con` needs dags with one operator, but got `ins` and `outs`
              |
            3 | def X { dag d = !con((ins), (outs)); }
              |                 ^^^^^^^^^^^^^^^^^^^
        "#]],
    );
}

#[test]
fn no_such_dag_argument() {
    rejects(
        r#"
        def op;
        def X { int n = !getdagarg<int>((op 1:$left), "lef"); }
        "#,
        expect![[r#"
            test.td:2:17: error: the dag has no argument named `lef`
              |
            2 | def X { int n = !getdagarg<int>((op 1:$left), "lef"); }
              |                 ^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^^
            help: did you mean `left`?
        "#]],
    );
}

#[test]
fn bad_regular_expression() {
    rejects(
        r#"
        def X { bit b = !match("a", "("); }
        "#,
        expect![[r#"
            test.td:1:29: error: `"("` is not a regular expression: found open group without closing ')'
              |
            1 | def X { bit b = !match("a", "("); }
              |                             ^^^
        "#]],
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
        expect![[r#"
            test.td:3:9: error: assertion failed: the size 0 is not positive
              |
            3 | def X : Vector<0>;
              |         ^^^^^^
            test.td:1:29: note: the `assert` is here
              |
            1 | class Sized<int n> { assert !gt(n, 0), "the size " # n # " is not positive"; }
              |                             ^^^^^^^^^
            test.td:2:23: note: in this use of class `Sized`
              |
            2 | class Vector<int n> : Sized<n>;
              |                       ^^^^^
        "#]],
    );
}

#[test]
fn failed_assertion_in_a_value() {
    rejects(
        r#"
        class Sized<int n> { assert n, "no size"; }
        def X { Sized s = Sized<0>; }
        "#,
        expect![[r#"
            test.td:2:19: error: assertion failed: no size
              |
            2 | def X { Sized s = Sized<0>; }
              |                   ^^^^^^^^
            test.td:1:29: note: the `assert` is here
              |
            1 | class Sized<int n> { assert n, "no size"; }
              |                             ^
        "#]],
    );
}

#[test]
fn failed_assertion_in_a_multiclass() {
    rejects(
        r#"
        multiclass M<int n> { assert n, "n is zero"; def a; }
        defm X : M<0>;
        "#,
        expect![[r#"
            test.td:1:30: error: assertion failed: n is zero
              |
            1 | multiclass M<int n> { assert n, "n is zero"; def a; }
              |                              ^
            test.td:2:10: note: in this use of multiclass `M`
              |
            2 | defm X : M<0>;
              |          ^
        "#]],
    );
}

#[test]
fn duplicate_record() {
    rejects(
        r"
        def X;
        def X;
        ",
        expect![[r#"
            test.td:2:5: error: there is already a record `X`
              |
            2 | def X;
              |     ^
            test.td:1:5: note: it is first defined here
              |
            1 | def X;
              |     ^
        "#]],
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
        expect![[r#"
            test.td:1:20: error: there is already a record `X_a`
              |
            1 | multiclass M { def _a; }
              |                    ^^
            test.td:2:10: note: it is first defined here
              |
            2 | defm X : M;
              |          ^
            test.td:3:10: note: in this `defm`
              |
            3 | defm X : M;
              |          ^
        "#]],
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
        expect![[r#"
            test.td:2:7: error: there is already a class `C`
              |
            2 | class C;
              |       ^
            test.td:1:7: note: it is first defined here
              |
            1 | class C { int n; }
              |       ^
            test.td:4:12: error: there is already a multiclass `M`
              |
            4 | multiclass M { def b; }
              |            ^
            test.td:3:12: note: it is first defined here
              |
            3 | multiclass M { def a; }
              |            ^
        "#]],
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
        expect![[r#"
            test.td:2:8: error: there is already a record or global variable `a`
              |
            2 | defvar a = 2;
              |        ^
            test.td:3:30: error: there is already a variable `b` in this scope
              |
            3 | def X { defvar b = 1; defvar b = 2; }
              |                              ^
        "#]],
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
        expect![[r#"
            test.td:3:12: error: this already derives from `A`
              |
            3 | def X : B, A;
              |            ^
        "#]],
    );
}

#[test]
fn wrong_member_of_a_defset() {
    rejects(
        r"
        class A;
        defset list<A> all = { def X; }
        ",
        expect![[r#"
            test.td:2:28: error: `X` does not derive from `A`
              |
            2 | defset list<A> all = { def X; }
              |                            ^
            test.td:2:16: note: so it cannot be in this `defset`
              |
            2 | defset list<A> all = { def X; }
              |                ^^^
        "#]],
    );
}

#[test]
fn class_in_a_loop() {
    rejects(
        r"
        foreach i = [1] in class C;
        ",
        expect![[r#"
            test.td:1:20: error: a `class` cannot stand inside a `foreach` or `if`
              |
            1 | foreach i = [1] in class C;
              |                    ^^^^^
        "#]],
    );
}

#[test]
fn range_that_is_not_known() {
    rejects(
        r"
        multiclass M<int n> { foreach i = 0...n in def a#i; }
        ",
        expect![[r#"
            test.td:1:39: error: `M::n` is not known yet, so it cannot bound this range
              |
            1 | multiclass M<int n> { foreach i = 0...n in def a#i; }
              |                                       ^
            help: `!range` can wait for its bounds
        "#]],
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
        expect![[r#"
            test.td:3:13: error: expected `:`, `{` or `;`, found `Kettle`
              |
            3 |   def Large Kettle;
              |             ^^^^^^
        "#]],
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
        expect![[r#"
            test.td:3:12: error: expected `;`, found the keyword `let`
              |
            3 |   let a = 1
              |            ^
        "#]],
    );
}

#[test]
fn missing_let() {
    rejects(
        r"
        class C { int a; }
        def X : C { a = 1; }
        ",
        expect![[r#"
            test.td:2:15: error: expected a name, found `=`
              |
            2 | def X : C { a = 1; }
              |               ^
            help: to set a field, write `let a = ...;`
        "#]],
    );
}

#[test]
fn missing_brace() {
    rejects(
        r#"
        def X { int a = 1;
        def Y { int b = "s"; }
        "#,
        expect![[r#"
            test.td:2:1: error: expected `let`, a field or `}`, found the keyword `def`
              |
            2 | def Y { int b = "s"; }
              | ^^^
            test.td:2:17: error: the field `b` has type `int`, but `"s"` has type `string`
              |
            2 | def Y { int b = "s"; }
              |                 ^^^
        "#]],
    );
}

#[test]
fn missing_comma_in_a_dag() {
    rejects(
        r"
        def ins;
        def X { dag d = (ins 1:$a 2:$b); }
        ",
        expect![[r#"
            test.td:2:27: error: expected `,` or `)`, found a number
              |
            2 | def X { dag d = (ins 1:$a 2:$b); }
              |                           ^
        "#]],
    );
}

#[test]
fn misspelt_keyword() {
    rejects(
        r"
        clas C;
        ",
        expect![[r#"
            test.td:1:1: error: expected a statement such as `def`, `class` or `let`, found `clas`
              |
            1 | clas C;
              | ^^^^
            help: did you mean `class`?
        "#]],
    );
}

#[test]
fn keyword_as_a_name() {
    rejects(
        r#"
        def X { string class = "a"; }
        "#,
        expect![[r#"
            test.td:1:16: error: expected a name, found the keyword `class`
              |
            1 | def X { string class = "a"; }
              |                ^^^^^
        "#]],
    );
}

#[test]
fn semicolon_after_a_body() {
    rejects(
        r"
        def X { int a = 1; };
        ",
        expect![[r#"
            test.td:1:21: error: a body in braces takes no `;` after it
              |
            1 | def X { int a = 1; };
              |                     ^
            help: remove the `;`
        "#]],
    );
}

#[test]
fn unclosed_string() {
    rejects(
        r#"
        def X { string s = "abc; }
        def Y;
        "#,
        expect![[r#"
            test.td:1:20: error: this string is not closed on its line
              |
            1 | def X { string s = "abc; }
              |                    ^^^^^^^
            help: text of several lines goes between `[{` and `}]`
        "#]],
    );
}

#[test]
fn unclosed_code() {
    rejects(
        r"
        def X { code c = [{ abc }; }
        ",
        expect![[r#"
            test.td:1:18: error: this `[{` has no `}]`
              |
            1 | def X { code c = [{ abc }; }
              |                  ^^^^^^^^^^^
        "#]],
    );
}

#[test]
fn unclosed_comment() {
    rejects(
        r"
        def X; /* abc
        ",
        expect![[r#"
            test.td:1:8: error: this comment is never closed
              |
            1 | def X; /* abc
              |        ^^
        "#]],
    );
}

#[test]
fn unknown_escape() {
    rejects(
        r#"
        def X { string s = "a\qb"; }
        "#,
        expect![[r#"
            test.td:1:22: error: unknown escape in a string
              |
            1 | def X { string s = "a\qb"; }
              |                      ^^
            help: the escapes are \\, \', \", \t and \n
        "#]],
    );
}

#[test]
fn stray_character() {
    rejects(
        r"
        def X { string s = “a”; }
        ",
        expect![[r#"
            test.td:1:20: error: unexpected character `“`
              |
            1 | def X { string s = “a”; }
              |                    ^
            help: a string stands between plain `"`
            test.td:1:22: error: unexpected character `”`
              |
            1 | def X { string s = “a”; }
              |                      ^
            help: a string stands between plain `"`
        "#]],
    );
}

#[test]
fn unclosed_conditional() {
    rejects(
        r"
        #ifdef A
        def X;
        ",
        expect![[r#"
            test.td:1:1: error: this conditional has no `#endif` in its file
              |
            1 | #ifdef A
              | ^^^^^^^^
        "#]],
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
        expect![[r#"
            test.td:1:1: error: there is no `#ifdef` or `#ifndef` for this in its file
              |
            1 | #endif
              | ^^^^^^
            test.td:2:1: error: expected the name of a macro after this directive
              |
            2 | #ifdef
              | ^^^^^^
            test.td:4:1: error: only a comment may follow a directive on its line
              |
            4 | #define A 1
              | ^^^^^^^^^
        "#]],
    );
}

#[test]
fn include_with_a_hash() {
    rejects(
        r#"
        #include "a.td"
        "#,
        expect![[r#"
            test.td:1:1: error: expected a statement such as `def`, `class` or `let`, found `#`
              |
            1 | #include "a.td"
              | ^
            help: the directives are `#define`, `#ifdef`, `#ifndef`, `#else` and `#endif`; `include` has no `#`
            test.td:1:10: error: could not find include file `a.td`
              |
            1 | #include "a.td"
              |          ^^^^^^
        "#]],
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
        expect![[r#"
            test.td:2:11: error: the argument `n` of `C` has type `int`, but `"a"` has type `string`
              |
            2 | def A : C<"a">;
              |           ^^^
            test.td:3:9: error: there is no class `Missing`
              |
            3 | def B : Missing { let anything = 1; int n = inherited; }
              |         ^^^^^^^
            test.td:5:13: error: expected `,` or `>`, found a number
              |
            5 | def E : C<1 2>;
              |             ^
            test.td:6:26: error: `nowhere` is not defined
              |
            6 | def F { C c = E; int n = nowhere; }
              |                          ^^^^^^^
            test.td:7:41: error: division of 1 by zero
              |
            7 | foreach i = 0...99 in def G#i { int n = !div(1, 0); }
              |                                         ^^^^^^^^^^
        "#]],
    );
}
