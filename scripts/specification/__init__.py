"""Single ops, with which to ask a validator what it takes for valid TOSA.

`instance` writes one op for one target, and `templates` has each op in a valid form. `document`
reads the specification's tosa.xml, whose type rows `rows` compares, and whose limits `limits` does.
`sample` draws random ops, valid or nearly so, for a comparison with Arm's tools.
"""
