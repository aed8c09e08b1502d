#include "troupe/vm/likely_slots.hpp"

#include "troupe/vm/map.hpp"
#include "troupe/vm/sequence.hpp"

namespace troupe::vm {

void LikelySlots::learn(const Node& node) {
    learn(node.value);
    for (const Node& child : node.children) learn(child);
}

void LikelySlots::learn(const Value& constant) {
    // Constants can share their parts, so a walk that came back to one might never end in practice.
    const bool container = constant.is(Type::Array) || constant.is(Type::Map);
    if (!container || !seen_.insert(constant.object()).second) return;
    if (constant.is(Type::Array)) {
        for (const Value& item : constant.as<Array>().items()) learn(item);
        return;
    }
    const auto& map = constant.as<Map>();
    for (std::uint32_t slot = 0; slot < map.size(); ++slot) {
        slots_.try_emplace(&map.key(slot), slot);
        learn(map.values()[slot]);
    }
}

std::uint32_t LikelySlots::of(const String& field) const {
    const auto found = slots_.find(&field);
    return found == slots_.end() ? 0 : found->second;
}

} // namespace troupe::vm
