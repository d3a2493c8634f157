# What makes a release of the built files.

exports_files([
    "bundle.py",
    "make_wheel.py",
    "wheel.sh.in",
])
