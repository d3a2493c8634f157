"""The graph transformations of TensorFlow's MLIR compiler, without TensorFlow.

smaller = holm.transform(graph_def, ["--optimize-for-inference"])
holm.transform("saved_model/", ["--prune-loops"], output="out/")
holm.tensorflow.enable(["--my-pass"], plugins=["my_pass.so"])
"""

from holm import _api, tensorflow
from holm._attributes import Attr, Type
from holm._diagnostics import Diagnostic, HolmError, HolmWarning, StaleHandleError
from holm._ir import Block, Op, Value
from holm._module import Module, load
from holm._prefix import PREFIX
from holm._transform import transform

__version__ = _api.holm_version().decode()

__all__ = [
    "PREFIX",
    "Attr",
    "Block",
    "Diagnostic",
    "HolmError",
    "HolmWarning",
    "Module",
    "Op",
    "StaleHandleError",
    "Type",
    "Value",
    "load",
    "tensorflow",
    "transform",
]
