cmake_minimum_required(VERSION 3.18)
project(writer C)
add_executable(writer writer.c)
target_link_libraries(writer rdmacm ibverbs)

enable_testing()
find_program(FAUXBRIC fauxbric REQUIRED)
set(both_sides sh -c [[FAUXBRIC_NODE=node2 "$0" & "$0" node2-ib0]] $<TARGET_FILE:writer>)

add_test(NAME writes COMMAND ${FAUXBRIC} run --strict -- ${both_sides})
add_test(NAME pulled_cable
         COMMAND ${FAUXBRIC} run --event "after 500 packets link down node1/mlx5_0/1" -- ${both_sides})
set_tests_properties(pulled_cable PROPERTIES PASS_REGULAR_EXPRESSION "retry counter exceeded")
