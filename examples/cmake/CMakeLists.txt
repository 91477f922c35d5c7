# Prepares two models as part of a build, and tests that they compute what their sources do.
cmake_minimum_required(VERSION 3.18)
project(models LANGUAGES NONE)

# The Python package installs the program as `tosaopt`. If Arm's unrelated `tosa-opt` is on PATH,
# name the right one with -DTOSA_OPT=/path/to/tosa-opt.
find_program(TOSA_OPT NAMES tosaopt tosa-opt REQUIRED)

enable_testing()

# add_tosa_model(OUTPUT INPUT FLAG...)
# OUTPUT is in the build folder, and its extension chooses the format.
function(add_tosa_model output input)
  get_filename_component(input "${input}" ABSOLUTE)
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${TOSA_OPT}" ${ARGN} "${input}" -o "${output}"
    DEPENDS "${input}" "${TOSA_OPT}"
    VERBATIM)
  add_test(NAME "${output}" COMMAND "${TOSA_OPT}" "${input}" --compare "${output}")
endfunction()

add_tosa_model(scale.mlir ../scale.mlir --tosa-optimize)
add_tosa_model(classifier.tosa ../classifier.mlir --target=tosa-1.0)

add_custom_target(models ALL DEPENDS scale.mlir classifier.tosa)
