troupe_room(base
    PRIVATE Threads::Threads PkgConfig::utf8proc
    HEADERS asset_handle.hpp asset_ref.hpp diagnostic.hpp entity.hpp function_ref.hpp limits.hpp log.hpp math.hpp
            shared_const.hpp source_file.hpp worker_pool.hpp)
