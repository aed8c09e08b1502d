#include "troupe/vm/likely_slots.hpp"

#include "troupe/vm/map.hpp"
#include "troupe/vm/sequence.hpp"

#include <algorithm>
#include <vector>

namespace troupe::vm {

void LikelySlots::learn(const Node& node) {
    learn(node.value);
    for (const Node& child : node.children) learn(child);
}

// Constants can be made of one another, so they nest deeper than source does and share their parts.
void LikelySlots::learn(const Value& constant) {
    std::vector<const Value*> pending;
    const auto meet = [&](const Value& value) {
        const bool container = value.is(Type::Array) || value.is(Type::Map);
        if (container && seen_.insert(value.object()).second) pending.push_back(&value);
    };
    meet(constant);
    while (!pending.empty()) {
        const Value& container = *pending.back();
        pending.pop_back();
        if (container.is(Type::Array)) {
            std::ranges::for_each(container.as<Array>().items(), meet);
            continue;
        }
        const auto& map = container.as<Map>();
        for (std::uint32_t slot = 0; slot < map.size(); ++slot) slots_.try_emplace(&map.key(slot), slot);
        std::ranges::for_each(map.values(), meet);
    }
}

std::uint32_t LikelySlots::of(const String& field) const {
    const auto found = slots_.find(&field);
    return found == slots_.end() ? 0 : found->second;
}

} // namespace troupe::vm
