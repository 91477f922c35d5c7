"""Deliberate faults, to show that check_ops.py can fail.

check_faults.py is the command line. `table` lists the faults, `edits` has the changes to a module's
text that they are made of, and `wrapper` stands in for tosa-opt. None of them imports NumPy, since
the wrapper starts once for each run of the program.
"""
