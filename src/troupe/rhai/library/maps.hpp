#pragma once

#include "troupe/rhai/library/registry.hpp"

#include <vector>

namespace troupe::rhai::library {

/// `Map::sorted_slots`, charging for the sort.
[[nodiscard]] std::vector<std::uint32_t> slots_in_order(Machine& machine, const Map& map);

/// Which entry a map ends up with when it is given one for a key that it has.
enum class OnClash : std::uint8_t { Replace, Keep };

void merge_maps(Machine& machine, Value& target, const Map& source, OnClash on_clash);

} // namespace troupe::rhai::library
