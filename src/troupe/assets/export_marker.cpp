#include "troupe/assets/export_marker.hpp"

#include "troupe/assets/file_names.hpp"

namespace troupe {

bool is_export_folder(const std::filesystem::path& folder) {
    std::error_code unknown;
    if (exists(folder / export_marker_name, unknown)) return true;
    const auto has_file = [&](const char* name) { return is_regular_file(folder / name, unknown); };
    if (has_file("game.pack") && has_file("player.wasm")) return true;
    return has_file("game") && is_directory(folder / "lib", unknown) && has_project_file(folder / "assets");
}

} // namespace troupe
