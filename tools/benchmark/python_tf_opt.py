"""As much of tf-opt as the benchmark needs, from TensorFlow's Python package.

python_tf_opt.py FILE [--PASS] -o FILE
"""

import importlib
import sys
from pathlib import Path


def main() -> None:
    source, *flags, _, target = sys.argv[1:]
    pipeline = ",".join(flag.removeprefix("--") for flag in flags)
    run = importlib.import_module("tensorflow").mlir.experimental.run_pass_pipeline
    Path(target).write_text(run(Path(source).read_text(), pipeline))


if __name__ == "__main__":
    main()
