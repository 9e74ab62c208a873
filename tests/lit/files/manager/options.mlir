// RUN: opsmith-opt %s --test-options | FileCheck %s --check-prefix=DEFAULT
// DEFAULT: { flag: false, tile_size: 16, scale: -0.5, label: "a \"b\"", speed: Slow, sizes: [], names: [] }

// RUN: opsmith-opt %s -test-options="flag tile-size=0x20 scale=2 label='x y' speed=fast sizes=1,-2 sizes=3 names={a,{b,c},'d e'}" \
// RUN:   | FileCheck %s --check-prefix=SET
// RUN: opsmith-opt %s -p 'builtin.module( test-options{flag=1 tile-size=32 scale=2 label={x y} speed=fast sizes={1, -2, 3} names=a,"b,c",{d e}} )' \
// RUN:   | FileCheck %s --check-prefix=SET
// SET: { flag: true, tile_size: 32, scale: 2.0, label: "x y", speed: Fast, sizes: [1, -2, 3], names: ["a", "b,c", "d e"] }

// Flags run in the order that they are given, each time with its own options.
// RUN: opsmith-opt --test-options=tile-size=1 --cse --test-options %s --symbol-dce --test-options=tile-size=3 --dump-pass-pipeline 2>&1 \
// RUN:   | FileCheck %s --check-prefix=ORDER
// ORDER: builtin.module(test-options{{.*}},cse,test-options{{.*}},symbol-dce,test-options
// ORDER-NEXT: tile_size: 1,
// ORDER-NEXT: tile_size: 16,
// ORDER-NEXT: tile_size: 3,

// RUN: opsmith-opt --help | FileCheck %s --check-prefix=HELP
// HELP: --test-options
// HELP: Print the options
// HELP: tile-size=<u32> A number [default: 16]
// HELP: speed=<fast|slow> A choice [default: slow]
// HELP-NEXT: sizes=<i64,...> Some numbers{{$}}

// RUN: not opsmith-opt %s --test-options=size=1 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// UNKNOWN: error: no such option size: 'test-options' has flag, tile-size, scale,

// RUN: not opsmith-opt %s --test-options=tile-size=-1 2>&1 | FileCheck %s --check-prefix=NUMBER
// RUN: not opsmith-opt %s --test-options=tile-size=4294967296 2>&1 | FileCheck %s --check-prefix=NUMBER
// RUN: not opsmith-opt %s --test-options=tile-size 2>&1 | FileCheck %s --check-prefix=NUMBER
// NUMBER: error: invalid value '{{.*}}' for option tile-size: expected u32

// RUN: not opsmith-opt %s --test-options=speed=quick 2>&1 | FileCheck %s --check-prefix=CHOICE
// CHOICE: error: invalid value 'quick' for option speed: expected fast|slow
