#include "troupe/rhai/library/equality.hpp"

#include <set>
#include <utility>
#include <vector>

namespace troupe::rhai::library {
namespace {

/// Remembering pairs costs more than comparing small ones again, so it starts after this many items.
constexpr std::size_t items_before_remembering = 4096;
constexpr std::size_t bytes_per_pair = 64;

std::span<const Value> members_of(const Value& container) {
    return container.is(Type::Map) ? container.as<Map>().values() : container.as<Array>().items();
}

class Comparison {
public:
    explicit Comparison(Machine& machine) : machine_(&machine) {}

    bool run(const Value& left, const Value& right) {
        if (members_of(left).size() != members_of(right).size()) return false;
        Pair pair{&left, &right};
        while (true) {
            if (pair.compared < members_of(*pair.left).size()) {
                if (!compare_next(pair)) return false;
            } else if (outer_.empty()) {
                return true;
            } else {
                pair = outer_.back();
                outer_.pop_back();
            }
        }
    }

private:
    /// Two containers of one type and size.
    struct Pair {
        const Value* left;
        const Value* right;
        std::size_t compared = 0;
    };

    /// Where the next items are containers, `pair` becomes those.
    bool compare_next(Pair& pair) {
        if (++items_ % 16 == 0) machine_->charge(1);
        const Value& left = members_of(*pair.left)[pair.compared];
        const Value* right = counterpart(pair);
        ++pair.compared;
        if (right == nullptr) return false;
        if (left.type() != right->type() || !(left.is(Type::Array) || left.is(Type::Map))) {
            return are_equal(*machine_, left, *right);
        }
        if (members_of(left).size() != members_of(*right).size()) return false;
        if (!was_met(left, *right)) outer_.push_back(std::exchange(pair, {&left, right}));
        return true;
    }

    [[nodiscard]] const Value* counterpart(const Pair& pair) const {
        if (pair.left->is(Type::Array)) return &members_of(*pair.right)[pair.compared];
        const String& key = pair.left->as<Map>().key(pair.compared);
        machine_->charge_bytes(key.size);
        return pair.right->as<Map>().find(key, static_cast<std::uint32_t>(pair.compared));
    }

    /// A pair that was met before is equal, or the comparison would have ended there.
    bool was_met(const Value& left, const Value& right) {
        if (items_ < items_before_remembering || (left.is_unique() && right.is_unique())) return false;
        machine_->charge(1);
        // Forgetting only costs time, and keeps this within the memory that one value may take.
        if (met_.size() * bytes_per_pair > machine_->limits().value_bytes) met_.clear();
        return !met_.emplace(left.object(), right.object()).second;
    }

    Machine* machine_;
    std::size_t items_ = 0;
    std::vector<Pair> outer_;
    std::set<std::pair<const vm::Object*, const vm::Object*>> met_;
};

} // namespace

bool have_equal_items(Machine& machine, const Value& left, const Value& right) {
    return Comparison{machine}.run(left, right);
}

} // namespace troupe::rhai::library
