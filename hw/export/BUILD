exports_files([
    "engine.sdc",
    "pack.py",
])
