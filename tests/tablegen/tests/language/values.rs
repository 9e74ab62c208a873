//! Literals, types, slices and pastes.

use expect_test::expect;

use crate::accepts;

#[test]
fn numbers() {
    accepts(
        r"
        def X { list<int> l = [0, -5, +5, 0x1F, 0xFFFFFFFFFFFFFFFF, -9223372036854775808, true, false]; int b = 0b101; }
        ",
        expect![[r#"
            X l=[0, -5, 5, 31, -1, -9223372036854775808, 1, 0] b=5
        "#]],
    );
}

#[test]
fn strings() {
    accepts(
        r#"
        def X { string e = "a\tb\\\"\'"; string joined = "a" "b" "c"; code c = [{ "}" \n }]; string s = [{}]; }
        "#,
        expect![[r#"
            X e="a	b\"'" joined="abc" c=[{ "}" \n }] s=[{}]
        "#]],
    );
}

#[test]
fn names_that_start_with_digits() {
    accepts(
        r"
        def 8bit { int 0x = 1; int 2b = 0x; }
        ",
        expect![[r#"
            8bit 0x=1 2b=1
        "#]],
    );
}

#[test]
fn comments() {
    accepts(
        r#"
        /* one /* nested */ still one */ def X; // def Y;
        def Z { string s = "/* not a comment */"; }
        "#,
        expect![[r#"
            X
            Z s="/* not a comment */"
        "#]],
    );
}

#[test]
fn bits_values() {
    accepts(
        r"
        def X {
          bits<4> number = 5;
          bits<4> negative = -3;
          bits<5> literal = { 1, ?, 0b01, !eq(1, 1) };
          bits<2> none;
          bit one = 0b1;
          bits<1> from_bit = one;
          bits<66> wide = -1;
        }
        ",
        expect![[r#"
            X number={ 0, 1, 0, 1 } negative={ 1, 1, 0, 1 } literal={ 1, ?, 0, 1, 1 } none={ ?, ? } one=1 from_bit={ 1 } wide={ 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1 }
        "#]],
    );
}

#[test]
fn bit_slices() {
    accepts(
        r"
        def X {
          bits<8> b = 0xC5;
          bits<4> high = b{7-4};
          bits<4> reversed = b{0...3};
          bits<3> picked = b{7, 1 - 0};
          bit single = b{2};
          bits<2> of_number = 6{2-1};
        }
        ",
        expect![[r#"
            X b={ 1, 1, 0, 0, 0, 1, 0, 1 } high={ 1, 1, 0, 0 } reversed={ 1, 0, 1, 0 } picked={ 1, 0, 1 } single=1 of_number={ 1, 1 }
        "#]],
    );
}

#[test]
fn setting_bits() {
    accepts(
        r"
        class C<bits<2> op> { bits<8> code_ = 0; let code_{7-6} = op; let code_{0, 2} = 0b11; }
        def X : C<2>;
        let code_<1> = 1 in def Y : C<1>;
        ",
        expect![[r#"
            X code_={ 1, 0, 0, 0, 0, 1, 0, 1 }
            Y code_={ 0, 1, 0, 0, 0, 1, 1, 1 }
        "#]],
    );
}

#[test]
fn bits_keep_references_to_operands() {
    accepts(
        r"
        class Inst { bits<3> rd; bit flag; bits<5> word; let word{4-2} = rd; let word{0} = flag; }
        def X : Inst;
        def Y : Inst { let rd = 5; }
        ",
        expect![[r#"
            X rd={ ?, ?, ? } flag=? word={ rd{2}, rd{1}, rd{0}, ?, flag }
            Y rd={ 1, 0, 1 } flag=? word={ 1, 0, 1, ?, flag }
        "#]],
    );
}

#[test]
fn lists() {
    accepts(
        r"
        class A;
        class B : A;
        def a : A;
        def b : B;
        def X { list<A> l = [b, a, ]; list<list<int>> n = [[], [1]]; list<bit> c = [0, 1]; list<int> u = [?, 1]; int e = !size([]<A>); }
        ",
        expect![[r#"
            a
            b
            X l=[b, a] n=[[], [1]] c=[0, 1] u=[?, 1] e=0
        "#]],
    );
}

#[test]
fn list_slices() {
    accepts(
        r"
        class C<list<int> l, int i> {
          int one = l[i];
          list<list<int>> more = [l[i,], l[1...2], l[2-0], l[0, i...3, 0], l[!range(2)]];
        }
        def X : C<[10, 11, 12, 13], 2>;
        ",
        expect![[r#"
            X one=12 more=[[12], [11, 12], [12, 11, 10], [10, 12, 13, 10], [10, 11]]
        "#]],
    );
}

#[test]
fn an_index_past_the_end_that_nothing_reads() {
    accepts(
        r"
        class C<list<int> l, int i> { int item = l[i]; int safe = !if(!lt(i, !size(l)), item, -1); }
        def X { int n = C<[1], 5>.safe; }
        ",
        expect![[r#"
            anonymous_0 item=[1][5] safe=-1
            X n=-1
        "#]],
    );
}

#[test]
fn dags() {
    accepts(
        r#"
        def op;
        def X { dag d = (op:$o 1, "s":$a, $b, (op), [1]:$c, ?); dag none = (?); }
        "#,
        expect![[r#"
            op
            X d=(op:$o 1, "s":$a, ?:$b, (op), [1]:$c, ?) none=(?)
        "#]],
    );
}

#[test]
fn paste_of_strings() {
    accepts(
        r#"
        def r;
        defvar global = "g";
        class C<int n> { string s = "a" # n # r # 0b11 # unknown # global; string t = global # "x"; string u = n #; }
        def X : C<1>;
        "#,
        expect![[r#"
            r
            X s="a1r3unknownglobal" t="gx" u="1"
        "#]],
    );
}

#[test]
fn paste_of_lists() {
    accepts(
        r"
        defvar tail = [3];
        class C<list<int> l> { list<int> r = l # [2] # tail # []; }
        def X : C<[1]>;
        ",
        expect![[r#"
            X r=[1, 2, 3]
        "#]],
    );
}

#[test]
fn field_access() {
    accepts(
        r"
        class A<int n> { int v = n; }
        class B<A a> { A inner = a; }
        def a : A<1>;
        def b : B<a>;
        class C<B b> { int v = b.inner.v; }
        def X : C<b> { int direct = B<A<2>>.inner.v; }
        ",
        expect![[r#"
            a v=1
            b inner=a
            anonymous_0 v=2
            anonymous_1 inner=anonymous_0
            X v=1 direct=2
        "#]],
    );
}

#[test]
fn field_keyword() {
    accepts(
        r"
        class C { int u; field int open = !add(u, 1); field bits<2> b; }
        def X : C;
        ",
        expect![[r#"
            X u=? open=!add(u, 1) b={ ?, ? }
        "#]],
    );
}
