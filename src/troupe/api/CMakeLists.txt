troupe_room(api
    USES base ron vm reflect world assets script
    PRIVATE nlohmann_json::nlohmann_json
    HEADERS base_api.hpp project_settings.hpp reference.hpp saved_data.hpp scene_loader.hpp shared_values.hpp)
