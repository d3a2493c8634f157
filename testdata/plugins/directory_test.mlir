// RUN: mkdir %t && cd %t
// RUN: holm-opt %s --output-format=folder -o in
// RUN: echo weights > in/extra && cp -r in ../before
// CHECK: func.func private @first()

// A directory or its main file is read, and the output is one unless it is text.
// RUN: holm-opt in | FileCheck %s
// RUN: holm-opt in/folder.ir -o slash/ && cmp in/folder.ir slash/folder.ir
// RUN: holm-opt in/ -o bare.v2 && cmp in/folder.ir bare.v2/folder.ir
// RUN: holm-opt in -o text.mlir && FileCheck %s < text.mlir
// RUN: touch plain && holm-opt in -o plain && FileCheck %s < plain

// A directory keeps its mode and its other files, also behind a link.
// RUN: mkdir -m 700 empty && holm-opt in -o empty && test -f empty/folder.ir
// RUN: test "$(stat -c %%a empty)" = 700
// RUN: mkdir slash/old && ln -s ../../in slash/old/link && ln -s slash alias
// RUN: holm-opt in -o alias && test -L alias && test "$(ls -A slash | xargs)" = 'folder.ir old'
// RUN: mkdir notes && touch notes/keep && holm-opt in -o notes && test -f notes/keep -a -f notes/folder.ir

// A file, or a model of another format, is not replaced.
// RUN: mkdir other && touch other/saved_model.pb
// RUN: { not holm-opt in -o plain/; not holm-opt in -o other; } 2>&1 | FileCheck %s --check-prefix=OTHER
// OTHER: error: this is a file, but a model of the format 'folder' is a directory
// OTHER: error: this holds a model of the format 'saved_model', not 'folder'

// A model may be written over itself.
// RUN: for out in in in/. ./in/; do holm-opt in -o $out || exit; done && holm-opt in/folder.ir -o in/

// Otherwise the input stays as it is, however the output spells its place.
// RUN: ln -s in back && ln -s in/new dangling
// RUN: for out in back/sub/ in/sub/ notes/../in/x.mlir dangling; do \
// RUN:   not holm-opt in -o $out 2>&1 | FileCheck %s --check-prefix=INSIDE || exit; done
// RUN: cp -r in linked && ln -s ../notes linked/assets
// RUN: not holm-opt linked -o linked/assets/x.mlir 2>&1 | FileCheck %s --check-prefix=INSIDE
// INSIDE: error: writing here would change the input
// RUN: cp -r in slash/nested && holm-opt slash/nested -o slash && diff -r in slash/nested
// RUN: holm-opt in -o in/../beside/ && diff -r in ../before

// A writer that fails leaves no trace.
// RUN: echo 'module attributes {folder.fail} {}' > bad.mlir && ls -AR > ../listing
// RUN: not holm-opt bad.mlir --output-format=folder -o slash 2>&1 | FileCheck %s --check-prefix=FAILS
// RUN: not holm-opt bad.mlir --output-format=folder -o new 2>&1 | FileCheck %s --check-prefix=FAILS
// RUN: ls -AR | diff - ../listing && cmp in/folder.ir slash/folder.ir
// FAILS: fails halfway

// RUN: { not holm-opt slash/old; not holm-opt in -o no/parent/; not holm-opt in -o slash/folder.ir; \
// RUN:   not holm-opt in --output-format=folder; not holm-opt in --split-input-file -o parts/; } 2>&1 \
// RUN:   | FileCheck %s --check-prefix=WRONG
// WRONG: slash/old: error: this directory holds no model of a known format
// WRONG: no/parent/: error: cannot write this directory: No such file
// WRONG: error: this file is only a part of a model
// WRONG: error: a model of the format 'folder' is a directory; name one with -o
// WRONG: error: a directory holds one model

func.func private @first()
