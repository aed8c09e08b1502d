troupe_room(graph
    USES base ron vm
    PRIVATE nlohmann_json::nlohmann_json
    HEADERS connection.hpp data_type.hpp graph_error.hpp graph_file.hpp layout.hpp node_graph.hpp node_kind.hpp
        resolved_graph.hpp validate.hpp value.hpp ir.hpp script_vm.hpp)
