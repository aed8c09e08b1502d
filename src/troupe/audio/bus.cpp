#include "troupe/audio/bus.hpp"

#include "troupe/base/text.hpp"

#include <format>

namespace troupe::audio {

std::optional<Bus> bus_named(std::string_view name) {
    for (std::size_t index = 0; index < bus_names.size(); ++index) {
        const std::string_view known = bus_names[index];
        if (known.size() == name.size() && ascii_lower(known) == ascii_lower(name)) return static_cast<Bus>(index);
    }
    return std::nullopt;
}

std::string hint_for_bus(std::string_view name) {
    std::string hint = did_you_mean(name, bus_names);
    if (!hint.empty()) return hint;
    for (const std::string_view known : bus_names) {
        hint += std::format("{}`{}`", hint.empty() ? "the buses are " : ", ", known);
    }
    return hint;
}

} // namespace troupe::audio
