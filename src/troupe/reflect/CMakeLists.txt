troupe_room(reflect
    USES base ron
    HEADERS type_info.hpp type_ops.hpp type_registry.hpp)
