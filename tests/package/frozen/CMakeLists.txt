# Never edited: see README.md.
cmake_minimum_required(VERSION 3.28)
project(frozen LANGUAGES CXX)

find_package(troupe 0.1 REQUIRED COMPONENTS
    animation api assets audio backend_graph backend_lua backend_rhai backend_wasm base checker cli colliders graph graph_wasm
    importers launcher lua navigation objects physics platform player reflect render rhai ron script watch world)
find_package(EnTT REQUIRED)

add_executable(frozen main.cpp)
target_link_libraries(frozen PRIVATE
    troupe::animation troupe::api troupe::assets troupe::audio troupe::backend_graph troupe::backend_lua
    troupe::backend_rhai troupe::backend_wasm troupe::base troupe::colliders troupe::graph troupe::graph_wasm
    troupe::importers troupe::lua troupe::navigation troupe::objects troupe::physics troupe::platform troupe::reflect
    troupe::render troupe::rhai troupe::ron troupe::script troupe::watch troupe::world troupe::checker
    troupe::cli troupe::launcher troupe::player EnTT::EnTT)
target_compile_definitions(frozen PRIVATE GAME="${PROJECT_SOURCE_DIR}/game")
