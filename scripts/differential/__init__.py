"""Random instances of TOSA ops, and the outside evaluators that judge tosa-opt's results.

check_ops.py is the command line. `ops` generates instances, with `builder` and `draw`; `program`,
`reference` and `runner` evaluate them; `checks` pairs the evaluators, and `compare` has the bounds.
"""
