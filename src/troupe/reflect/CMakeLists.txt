troupe_room(reflect
    USES base ron
    HEADERS object.hpp type_info.hpp type_ops.hpp type_registry.hpp)
