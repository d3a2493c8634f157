// A chain of 100,000 calls, in which only the middle function is public.

// RUN: { echo 'func.func private @f0()'; \
// RUN:   seq 100000 | awk '{ print "func.func " ($1 == 50000 ? "" : "private") " @f" $1 "() { call @f" $1 - 1 "() : () -> () return }" }'; } > %t
// RUN: test "$(holm-opt --symbol-dce %t | grep -c func.func)" = 50001
