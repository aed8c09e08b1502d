#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace troupe::audio {

/// Each of the others passes through `Master`.
enum class Bus : std::uint8_t { Master, Sfx, Music, Ambient, Voice, Ui };

inline constexpr std::array<std::string_view, 6> bus_names{"Master", "Sfx", "Music", "Ambient", "Voice", "Ui"};

[[nodiscard]] constexpr std::string_view name_of(Bus bus) {
    return bus_names[std::to_underlying(bus)];
}

/// In any letter case.
[[nodiscard]] std::optional<Bus> bus_named(std::string_view name);
/// For a name that is no bus's: the nearest, or them all.
[[nodiscard]] std::string hint_for_bus(std::string_view name);

} // namespace troupe::audio
