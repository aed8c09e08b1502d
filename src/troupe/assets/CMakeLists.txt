troupe_room(assets
    USES base reflect ron world
    HEADERS asset_codec.hpp asset_database.hpp asset_module.hpp asset_server.hpp
            image_data.hpp mesh_data.hpp model_data.hpp object_tree.hpp project.hpp scene_files.hpp
            shown.hpp sound_data.hpp)
