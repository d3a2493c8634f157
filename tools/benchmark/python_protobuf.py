"""Prints the seconds in which protobuf parses and serializes a GraphDef, at best.

python_protobuf.py FILE
"""

import importlib
import sys
import timeit
from pathlib import Path


def main() -> None:
    graph_def = importlib.import_module("tensorflow.core.framework.graph_pb2").GraphDef
    data = Path(sys.argv[1]).read_bytes()
    times = timeit.repeat(lambda: graph_def.FromString(data).SerializeToString(), number=1)
    print(min(times))


if __name__ == "__main__":
    main()
