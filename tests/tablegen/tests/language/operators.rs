//! Each bang operator: on constants, and on template arguments and fields that come later.

use expect_test::expect;

use crate::accepts;

#[test]
fn add_sub_mul() {
    accepts(
        r"
        class C<int n> { int a = !add(n, 2, 3); int s = !sub(n, 10); int m = !mul(n, n, -1); }
        def X : C<4> { int wraps = !add(0x7fffffffffffffff, 1); int mixed = !add(0b11, true); }
        ",
        expect![[r#"
            X a=9 s=-6 m=-16 wraps=-9223372036854775808 mixed=4
        "#]],
    );
}

#[test]
fn div() {
    accepts(
        r"
        class C<int n> { int q = !div(n, 2); }
        def X : C<7>;
        def Y : C<-7>;
        ",
        expect![[r#"
            X q=3
            Y q=-3
        "#]],
    );
}

#[test]
fn and_or_xor_not() {
    accepts(
        r"
        class C<int n> { int a = !and(n, 6, 7); int o = !or(n, 8, 16); int x = !xor(n, 1, 4); bit no = !not(n); }
        def X : C<3>;
        def Y : C<0>;
        ",
        expect![[r#"
            X a=2 o=27 x=6 no=0
            Y a=0 o=24 x=5 no=1
        "#]],
    );
}

#[test]
fn shifts() {
    accepts(
        r"
        class C<int n> { int l = !shl(n, 4); int a = !sra(n, 1); int r = !srl(n, 60); }
        def X : C<-8> { int top = !shl(1, 63); }
        ",
        expect![[r#"
            X l=-128 a=-4 r=15 top=-9223372036854775808
        "#]],
    );
}

#[test]
fn logtwo() {
    accepts(
        r"
        def X { list<int> l = !foreach(n, [1, 2, 3, 1024, 0x7fffffffffffffff], !logtwo(n)); }
        ",
        expect![[r#"
            X l=[0, 1, 1, 10, 62]
        "#]],
    );
}

#[test]
fn eq_ne() {
    accepts(
        r#"
        def A;
        def B;
        class C<int n, string s> { list<bit> r = [!eq(n, 2), !ne(n, 0b10), !eq(s, [{x}]), !ne(s, "")]; }
        def X : C<2, "x"> { list<bit> records = [!eq(A, A), !eq(A, B), !ne(A, B)]; }
        "#,
        expect![[r#"
            A
            B
            X r=[1, 0, 1, 1] records=[1, 0, 1]
        "#]],
    );
}

#[test]
fn lt_le_gt_ge() {
    accepts(
        r#"
        class C<int n, string s> {
          list<bit> numbers = [!lt(n, 2), !le(n, 2), !gt(n, 2), !ge(n, 2)];
          list<bit> strings = [!lt(s, "b"), !le(s, "b"), !gt(s, "b"), !ge(s, "b")];
        }
        def X : C<2, "b">;
        def Y : C<-3, "ba">;
        "#,
        expect![[r#"
            X numbers=[0, 1, 0, 1] strings=[0, 1, 0, 1]
            Y numbers=[1, 1, 0, 0] strings=[0, 0, 1, 1]
        "#]],
    );
}

#[test]
fn if_operator() {
    accepts(
        r#"
        class C<int n> { string s = !if(n, "yes", "no"); list<int> l = !if(n, [], [1]); int u = !if(n, ?, 1); }
        def X : C<5>;
        def Y : C<0>;
        "#,
        expect![[r#"
            X s="yes" l=[] u=?
            Y s="no" l=[1] u=1
        "#]],
    );
}

#[test]
fn if_skips_the_other_arm() {
    accepts(
        r"
        class C<int n> { int q = !if(n, !div(12, n), -1); }
        def X : C<0>;
        ",
        expect![[r#"
            X q=-1
        "#]],
    );
}

#[test]
fn cond() {
    accepts(
        r#"
        class C<int n> { string s = !cond(!lt(n, 0): "minus", !eq(n, 0): "zero", true: "plus"); }
        foreach n = [-1, 0, 1] in def X#!add(n, 1) : C<n>;
        "#,
        expect![[r#"
            X0 s="minus"
            X1 s="zero"
            X2 s="plus"
        "#]],
    );
}

#[test]
fn cast() {
    accepts(
        r#"
        class A;
        def a : A;
        class C<string s, int n> { A r = !cast<A>(s); string t = !cast<string>(n); bits<3> b = !cast<bits<3>>(n); }
        def X : C<"a", 5> { string name = !cast<string>(a); int i = !cast<int>(0b110); }
        "#,
        expect![[r#"
            a
            X r=a t="5" b={ 1, 0, 1 } name="a" i=6
        "#]],
    );
}

#[test]
fn cast_waits_for_a_later_record() {
    accepts(
        r#"
        class A;
        class C<string s> { A r = !cast<A>(s); }
        multiclass M { def _a : A; def _c : C<NAME # "_a">; }
        defm X : M;
        "#,
        expect![[r#"
            X_a
            X_c r=X_a
        "#]],
    );
}

#[test]
fn isa() {
    accepts(
        r"
        class A;
        class B : A;
        def a : A;
        def b : B;
        class C<A r> { bit is = !isa<B>(r); }
        def X : C<a> { list<int> plain = [!isa<int>(1), !isa<string>(1), !isa<list<A>>([b])]; }
        def Y : C<b>;
        ",
        expect![[r#"
            a
            b
            X is=0 plain=[1, 0, 1]
            Y is=1
        "#]],
    );
}

#[test]
fn exists() {
    accepts(
        r#"
        class A;
        def a : A;
        def other;
        class C<string s> { bit e = !exists<A>(s); }
        def X : C<"a">;
        def Y : C<"other">;
        def Z : C<"missing">;
        def Self : A, C<"Self">;
        "#,
        expect![[r#"
            a
            other
            X e=1
            Y e=0
            Z e=0
            Self e=1
        "#]],
    );
}

#[test]
fn instances() {
    accepts(
        r#"
        class A;
        def r10 : A;
        def r2 : A;
        def s1 : A;
        def X { list<A> all = !instances<A>(); list<A> some = !instances<A>("^r"); }
        def late : A;
        "#,
        expect![[r#"
            r10
            r2
            s1
            X all=[r2, r10, s1] some=[r2, r10]
            late
        "#]],
    );
}

#[test]
fn initialized() {
    accepts(
        r"
        class C<int n> { bit set = !initialized(n); }
        def X : C<1>;
        def Y : C<?>;
        ",
        expect![[r#"
            X set=1
            Y set=0
        "#]],
    );
}

#[test]
fn strconcat() {
    accepts(
        r#"
        class C<string s> { string t = !strconcat("<", s, ">"); }
        def X : C<"a">;
        def Y : C<[{b}]>;
        "#,
        expect![[r#"
            X t="<a>"
            Y t=[{<b>}]
        "#]],
    );
}

#[test]
fn interleave() {
    accepts(
        r#"
        class C<list<string> l> { string s = !interleave(l, ", "); }
        def X : C<["a", "b"]> { string n = !interleave([1, 2], "+"); string b = !interleave([0b11], ""); }
        def Y : C<[]>;
        "#,
        expect![[r#"
            X s="a, b" n="1+2" b="3"
            Y s=""
        "#]],
    );
}

#[test]
fn subst() {
    accepts(
        r#"
        def a;
        def b;
        class C<string s> { string t = !subst("ab", "<ab>", s); }
        def X : C<"ababa"> { dag d = (a !subst(a, b, a), !subst(a, b, b)); }
        "#,
        expect![[r#"
            a
            b
            X t="<ab><ab>a" d=(a b, b)
        "#]],
    );
}

#[test]
fn substr() {
    accepts(
        r#"
        class C<string s> { list<string> l = [!substr(s, 1), !substr(s, 1, 2), !substr(s, 4), !substr(s, 2, 99)]; }
        def X : C<"abcd">;
        "#,
        expect![[r#"
            X l=["bcd", "bc", "", "cd"]
        "#]],
    );
}

#[test]
fn find() {
    accepts(
        r#"
        class C<string s> { list<int> l = [!find(s, "b"), !find(s, "b", 2), !find(s, "z"), !find(s, "", 4)]; }
        def X : C<"abcb">;
        "#,
        expect![[r#"
            X l=[1, 3, -1, 4]
        "#]],
    );
}

#[test]
fn tolower_toupper() {
    accepts(
        r#"
        class C<string s> { string l = !tolower(s); string u = !toupper(s); }
        def X : C<"MiXed_1">;
        "#,
        expect![[r#"
            X l="mixed_1" u="MIXED_1"
        "#]],
    );
}

#[test]
fn match_operator() {
    accepts(
        r#"
        def X {
          list<bit> l = [!match("abc", "b"), !match("abc", "^b"), !match("a1", "^[[:alpha:]][0-9]+$"),
                         !match("ab", "^(a|b){2}$"), !match("a.b", "a\\.b"), !match("d", "\\d"),
                         !match("]", "[]a]"), !match("\\", "[\\]"), !match("-", "[a-]"),
                         !match("a", "[[=a=]]"), !match("a b", "[[:<:]]b"), !match("ab", "a[[:>:]]")];
        }
        "#,
        expect![[r#"
            X l=[1, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0]
        "#]],
    );
}

#[test]
fn repr() {
    accepts(
        r#"
        def a { int n = 1; }
        class C<list<int> l> { string s = !repr(l); }
        def X : C<[1, 2]> { string d = !repr((a "s":$x)); string r = !repr(a); string b = !repr(0b10); }
        "#,
        expect![[r#"
            a n=1
            X s="[1, 2]" d="(a "s":$x)" r="a {
              int n = 1;
            }
            " b="{ 1, 0 }"
        "#]],
    );
}

#[test]
fn size_empty() {
    accepts(
        r#"
        def op;
        class C<list<int> l, string s, dag d> {
          list<int> sizes = [!size(l), !size(s), !size(d)];
          list<int> empty = [!empty(l), !empty(s), !empty(d)];
        }
        def X : C<[1, 2], "abc", (op 1)>;
        def Y : C<[], "", (op)>;
        "#,
        expect![[r#"
            op
            X sizes=[2, 3, 1] empty=[0, 0, 0]
            Y sizes=[0, 0, 0] empty=[1, 1, 1]
        "#]],
    );
}

#[test]
fn head_tail() {
    accepts(
        r#"
        class C<list<string> l> { string h = !head(l); list<string> t = !tail(l); }
        def X : C<["a", "b", "c"]>;
        def Y : C<["a"]>;
        "#,
        expect![[r#"
            X h="a" t=["b", "c"]
            Y h="a" t=[]
        "#]],
    );
}

#[test]
fn listconcat() {
    accepts(
        r"
        class A;
        class B : A;
        def a : A;
        def b : B;
        class C<list<int> l> { list<int> r = !listconcat(l, [], [9], l); }
        def X : C<[1, 2]> { list<A> widened = !listconcat([b], [a]); }
        ",
        expect![[r#"
            a
            b
            X r=[1, 2, 9, 1, 2] widened=[b, a]
        "#]],
    );
}

#[test]
fn listsplat() {
    accepts(
        r#"
        class C<int n> { list<string> l = !listsplat("x", n); }
        def X : C<3>;
        def Y : C<0>;
        "#,
        expect![[r#"
            X l=["x", "x", "x"]
            Y l=[]
        "#]],
    );
}

#[test]
fn listremove() {
    accepts(
        r#"
        class C<list<int> l> { list<int> r = !listremove(l, [1, 3]); }
        def X : C<[1, 2, 1, 3, 4]> { list<string> s = !listremove(["a", "b"], ["a"]); }
        "#,
        expect![[r#"
            X r=[2, 4] s=["b"]
        "#]],
    );
}

#[test]
fn listflatten() {
    accepts(
        r"
        class C<list<list<int>> l> { list<int> r = !listflatten(l); }
        def X : C<[[1], [], [2, 3]]> { list<int> flat = !listflatten([1, 2]); }
        ",
        expect![[r#"
            X r=[1, 2, 3] flat=[1, 2]
        "#]],
    );
}

#[test]
fn range() {
    accepts(
        r#"
        class C<int n> {
          list<list<int>> l = [!range(n), !range(1, n), !range(0, n, 2), !range(n, 0, -2), !range(n, 0)];
        }
        def X : C<5> { list<int> of = !range(["a", "b"]); }
        "#,
        expect![[r#"
            X l=[[0, 1, 2, 3, 4], [1, 2, 3, 4], [0, 2, 4], [5, 3, 1], []] of=[0, 1]
        "#]],
    );
}

#[test]
fn foreach_operator() {
    accepts(
        r"
        class C<list<int> l, int k> { list<list<int>> r = !foreach(a, l, !foreach(b, l, !add(!mul(a, k), b))); }
        def X : C<[1, 2], 10>;
        def Y : C<[], 10>;
        ",
        expect![[r#"
            X r=[[11, 12], [21, 22]]
            Y r=[]
        "#]],
    );
}

#[test]
fn foreach_over_a_dag() {
    accepts(
        r"
        def a;
        def b;
        def op;
        def X { dag d = !foreach(v, (op:$o a:$x, (a a, b)), !subst(a, b, v)); }
        ",
        expect![[r#"
            a
            b
            op
            X d=(op:$o b:$x, (b b, b))
        "#]],
    );
}

#[test]
fn filter() {
    accepts(
        r"
        class C<list<int> l> { list<int> odd = !filter(n, l, !and(n, 1)); }
        def X : C<[1, 2, 3]>;
        ",
        expect![[r#"
            X odd=[1, 3]
        "#]],
    );
}

#[test]
fn foldl() {
    accepts(
        r"
        class C<list<int> l> {
          int sum = !foldl(0, l, total, n, !add(total, n));
          list<int> back = !foldl([]<int>, l, total, n, [n] # total);
        }
        def X : C<[1, 2, 3]>;
        def Y : C<[]>;
        ",
        expect![[r#"
            X sum=6 back=[3, 2, 1]
            Y sum=0 back=[]
        "#]],
    );
}

#[test]
fn con() {
    accepts(
        r"
        def op;
        class C<dag d> { dag r = !con(d, (op 2:$b), (? 3)); }
        def X : C<(op:$o 1:$a)>;
        ",
        expect![[r#"
            op
            X r=(op:$o 1:$a, 2:$b, 3)
        "#]],
    );
}

#[test]
fn dag_operator() {
    accepts(
        r#"
        def op;
        class C<list<int> l, list<string> n> { list<dag> r = [!dag(op, l, n), !dag(op, l, ?), !dag(op, ?, n)]; }
        def X : C<[1, 2], ["a", ?]>;
        "#,
        expect![[r#"
            op
            X r=[(op 1:$a, 2), (op 1, 2), (op ?:$a, ?)]
        "#]],
    );
}

#[test]
fn getdagop_setdagop() {
    accepts(
        r"
        class A;
        def a : A;
        def b;
        class C<dag d> { A o = !getdagop<A>(d); dag again = (!getdagop(d) 2); dag r = !setdagop(d, b); }
        def X : C<(a 1:$x)>;
        ",
        expect![[r#"
            a
            b
            X o=a again=(a 2) r=(b 1:$x)
        "#]],
    );
}

#[test]
fn getdagopname_setdagopname() {
    accepts(
        r#"
        def op;
        class C<dag d> { string n = !getdagopname(d); dag r = !setdagopname(d, "new"); }
        def X : C<(op:$old 1)>;
        "#,
        expect![[r#"
            op
            X n="old" r=(op:$new 1)
        "#]],
    );
}

#[test]
fn getdagarg_setdagarg() {
    accepts(
        r#"
        def op;
        class C<dag d> {
          list<int> got = [!getdagarg<int>(d, 0), !getdagarg<int>(d, "a")];
          int other_type = !getdagarg<int>(d, "b");
          list<dag> set = [!setdagarg(d, 0, "x"), !setdagarg(d, "b", ?)];
        }
        def X : C<(op 1:$a, "s":$b)>;
        "#,
        expect![[r#"
            op
            X got=[1, 1] other_type=? set=[(op "x":$a, "s":$b), (op 1:$a, ?:$b)]
        "#]],
    );
}

#[test]
fn getdagname_setdagname() {
    accepts(
        r#"
        def op;
        class C<dag d> {
          list<string> got = [!getdagname(d, 0), !getdagname(d, 1)];
          list<dag> set = [!setdagname(d, 1, "b"), !setdagname(d, "a", ?)];
        }
        def X : C<(op 1:$a, 2)>;
        "#,
        expect![[r#"
            op
            X got=["a", ?] set=[(op 1:$a, 2:$b), (op 1, 2)]
        "#]],
    );
}
