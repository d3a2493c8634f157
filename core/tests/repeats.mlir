// What the parser and the printer remember of one op must not leak into the next.
// RUN: holm-opt --allow-unregistered-dialect --split-input-file --verify-diagnostics %s | FileCheck %s

// The same text follows the operands, but it goes on in the next line.
// CHECK: "t.a"() {x = 1 : i64} : () -> i32
// CHECK-NEXT: "t.b"() {x = 1 : i32} : () -> i32
// CHECK-NEXT: "t.c"() {x = 1 : i64, y} : () -> i32
// CHECK-NEXT: "t.d"() {x = [1, 2]} : () -> i32
// CHECK-NEXT: "t.e"() {x = [1, 3]} : () -> i32
// CHECK-NEXT: "t.f"() {x = "a,b"} : () -> i32
// CHECK-NEXT: "t.g"() {x = "a,c"} : () -> i32
"t.a"() {x = 1
} : () -> i32
"t.b"() {x = 1
: i32} : () -> i32
"t.c"() {x = 1, y} : () -> i32
"t.d"() {x = [1, 2]} : () -> i32
"t.e"() {x = [1, 3]} : () -> i32
"t.f"() {x = "a,b"} : () -> i32
"t.g"() {x = "a,c"} : () -> i32

// -----

// Regions on one line are read each time, and properties stay properties.
// CHECK-COUNT-2: "t.inner"
// CHECK: "t.p"() <{x}> {y} : () -> ()
// CHECK-NEXT: "t.q"() <{x}> {y} : () -> ()
// CHECK-NEXT: "t.q"() {x, y} : () -> ()
"t.outer"() ({ "t.inner"() : () -> () }) : () -> ()
"t.outer"() ({ "t.inner"() : () -> () }) : () -> ()
"t.p"() <{x}> {y} : () -> ()
"t.q"() <{x}> {y} : () -> ()
"t.q"() {x, y} : () -> ()

// -----

%0 = "t.a"() : () -> i32
"t.b"(%0) : (i32) -> ()
// expected-error @+1 {{has 2 operands, but its type lists 1}}
"t.b"(%0, %0) : (i32) -> ()

// -----

// Names that look alike to the quick way of reading them.
// CHECK: "t.use"(%0#0, %0#1, %0#2, %0#3, %0#4, %0#5, %0#6, %0#7, %0#8, %0#9, %0#10)
%7, %07, %7a, %a7, %12345678, %123456789, %1234567890, %abcdefgh7, %abcdefghi7, %bcdefghi7, %a7b7 =
    "t.all"() : () -> (i1, i2, i3, i4, i5, i6, i7, i8, i9, i10, i11)
"t.use"(%7, %07, %7a, %a7, %12345678, %123456789, %1234567890, %abcdefgh7, %abcdefghi7, %bcdefghi7, %a7b7)
    : (i1, i2, i3, i4, i5, i6, i7, i8, i9, i10, i11) -> ()

// -----

// One odd byte at each place of a word.
// CHECK: ["\22bcdefgh", "a\\cdefgh", "ab\0Adefgh", "abc\7Fefgh", "abcd\80fgh", "abcde\FFgh", "abcdef\1Fh", "abcdefg\00", " !#[]~~~"]
"t.a"() {x = ["\"bcdefgh", "a\\cdefgh", "ab\ndefgh", "abc\7Fefgh", "abcd\80fgh", "abcde\FFgh", "abcdef\1Fh", "abcdefg\00", " !#[]~~~"]} : () -> ()

// -----

// A type that was once a bare name may go on after a gap.
// CHECK: "t.b"() {x = !tf_type.resource<tensor<f32>>}
// CHECK: "t.d"() : () -> !tf_type.variant<tensor<i1>>
"t.a"() {y = !tf_type.resource} : () -> ()
"t.b"() {x = !tf_type.resource <tensor<f32>>} : () -> ()
"t.c"() : () -> !tf_type.variant
"t.d"() : () -> !tf_type.variant
    <tensor<i1>>
