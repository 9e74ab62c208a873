// RUN: opsmith-opt %s --load %S/Inputs/knit.td --no-default-dialects --canonicalize | FileCheck %s --check-prefix=CANON
// RUN: opsmith-opt %s --load %S/Inputs/knit.td --no-default-dialects --cse | FileCheck %s --check-prefix=CSE
// RUN: opsmith-opt %s --load %S/Inputs/knit.td --no-default-dialects --symbol-dce | FileCheck %s --check-prefix=DCE
// RUN: opsmith-opt %s --load %S/Inputs/knit.td --no-default-dialects --loop-invariant-code-motion | FileCheck %s --check-prefixes=MOVE,LICM
// RUN: opsmith-opt %s --load %S/Inputs/knit.td --no-default-dialects --hoist-pure-ops | FileCheck %s --check-prefixes=MOVE,HOIST

// CANON-LABEL: @repeats
// CANON-NOT: knit.stitch
// CANON: knit.cut
// CSE-LABEL: @repeats
// CSE: %[[JOIN:.*]] = knit.join
// CSE-NEXT: knit.cut(%[[JOIN]], %[[JOIN]])
knit.pattern @repeats {
^bb0(%a: i32, %b: i32):
  %0 = knit.join(%a, %b)
  %1 = knit.join(%b, %a)
  %dead = knit.stitch(%a)
  %2 = knit.cut(%0, %1) {uses = @used}
}

// DCE: @used {
// DCE-NOT: @unused
knit.pattern "private" @used { %0 = knit.cut() }
knit.pattern "private" @unused { %0 = knit.cut() }

// MOVE-LABEL: @loop
// MOVE: knit.stitch(%arg0)
// LICM-NEXT: knit.stitch()
// MOVE-NEXT: knit.repeat
// HOIST-NEXT: knit.stitch()
// MOVE-NEXT: knit.row
// MOVE-NEXT: knit.pull
// MOVE-NEXT: knit.cut
// MOVE: knit.apart
// MOVE-NEXT: knit.stitch()
knit.pattern @loop {
^bb0(%a: i32):
  knit.repeat {
    %0 = knit.stitch(%a)
    %1 = knit.stitch()
    %2 = knit.row(%a)
    %3 = knit.pull(%a)
    %4 = knit.cut(%a)
  }
  knit.apart {
    %0 = knit.stitch()
  }
}

// In a graph region nothing moves down, and a cycle stays.
// HOIST-LABEL: @graph
// HOIST: knit.stitch(%arg0) {leaves}
// HOIST-NEXT: knit.web
// HOIST-NEXT: {early}
// HOIST-NEXT: {itself}
// HOIST-NEXT: knit.cut
// HOIST-NEXT: {rises}
// HOIST-NEXT: knit.cut
knit.pattern @graph {
^bb0(%a: i32):
  knit.web {
    %0 = knit.stitch(%2) {early}
    %1 = knit.stitch(%1, %a) {itself}
    %2 = knit.cut(%0)
    %3 = knit.cut(%4)
    %4 = knit.stitch(%2) {rises}
    %5 = knit.stitch(%a) {leaves}
  }
}
