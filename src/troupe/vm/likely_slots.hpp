#pragma once

#include "troupe/vm/ir.hpp"
#include "troupe/vm/string.hpp"

#include <unordered_map>
#include <unordered_set>

namespace troupe::vm {

/// Guesses the slot in which a map keeps a field, from a program's map literals. It takes the place of an inline cache,
/// which threads could not share.
class LikelySlots {
public:
    void learn(const Node& node);
    [[nodiscard]] std::uint32_t of(const String& field) const;

private:
    void learn(const Value& constant);

    std::unordered_map<const String*, std::uint32_t> slots_;
    std::unordered_set<const Object*> seen_;
};

} // namespace troupe::vm
