#include "troupe/player/data_folder.hpp"

#include "troupe/script/hash.hpp"

#include <array>
#include <cstdlib>
#include <format>
#include <string>
#include <utility>

namespace troupe::player {
namespace {

/// One safe folder name, and another for each other game.
std::string folder_name_of(std::string_view game) {
    constexpr std::size_t longest = 200;
    std::string name;
    for (const char byte : game) {
        const auto code = static_cast<unsigned char>(byte);
        const bool is_plain = code >= ' ' && !std::string_view{"/\\%"}.contains(byte) && (byte != '.' || !name.empty());
        name += is_plain ? std::string{byte} : std::format("%{:02X}", code);
    }
    return name.empty() || name.size() > longest ? std::format("%-{:016x}", script::mix(0, game)) : name;
}

/// A relative path counts as none, as the XDG specification has it.
std::optional<std::filesystem::path> folder_in(const char* variable) {
    const char* value = std::getenv(variable);
    if (value == nullptr || !std::filesystem::path{value}.is_absolute()) return std::nullopt;
    return value;
}

} // namespace

std::optional<std::filesystem::path> user_folder(UserFolder kind) {
    static constexpr std::array<std::pair<const char*, const char*>, 3> places{
        {{"XDG_DATA_HOME", ".local/share"}, {"XDG_CONFIG_HOME", ".config"}, {"XDG_STATE_HOME", ".local/state"}}};
    const auto [variable, under_home] = places[std::to_underlying(kind)];
    std::optional<std::filesystem::path> base = folder_in(variable);
    if (const auto home = folder_in("HOME"); !base && home) base = *home / under_home;
    if (!base) return std::nullopt;
    return *base / "troupe";
}

std::optional<std::filesystem::path> player_data_folder(std::string_view game) {
    return user_folder(UserFolder::Data).transform([&](const auto& folder) { return folder / folder_name_of(game); });
}

} // namespace troupe::player
