#!/bin/sh
# Has real writers turn the samples of the bytecode tests into bytecode.
#
#   tools/generators/bytecode_samples.sh PYTHON MLIR-OPT
#
# PYTHON has TensorFlow, and MLIR-OPT is that of LLVM 19.
set -eu
cd "$(dirname "$0")/../../plugins/formats/bytecode/tests"

"$1" -c 'import tensorflow as tf
tf.mlir.experimental.write_bytecode("tensorflow.mlirbc", open("tensorflow.txt").read())'

for version in 0 1 2 3 4 5 6; do
  "$2" --allow-unregistered-dialect --emit-bytecode --emit-bytecode-version=$version \
    -o structure.$version.mlirbc <structure.txt
done
