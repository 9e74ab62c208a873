// Parts of the generic form that repeat, or only start as an earlier one does.
!f = () -> i3
%a = "t.a"() <{x = 1}> : () -> i3
%b = "t.a"() <{x = 1}> : () -> i32
%c = "t.a"() <{x = 12}> : () -> i3 loc("here")
%d = "t.a"() <{x = 1}>: () -> !t.t
%e = "t.a"() <{x = distinct[0]<1>}> : () -> !t.t<1>
%f = "t.a"() <{x = distinct[0]<1>}> : !f
%g = "t.a"() <{x = distinct[1]<1>}> : !f
// -----
%a = "t.a"() : () -> i1
"t.b"(%a) : (i1) -> ()
"t.b"(%a, %a) : (i1) -> ()
