"""Random instances of TOSA ops, and the outside evaluators that judge tosa-opt's results.

check_ops.py is the command line. `ops` lists each op's `variants` and generates their instances,
with `builder` and `draw`; `program`, `reference` and `runner` evaluate them; `checks` pairs the
evaluators, `compare` has the bounds, and `outcome` says how one variant fared.
"""
