#include "troupe/backends/rhai/code_reach.hpp"

#include "troupe/rhai/compiler/intrinsics.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <unordered_set>
#include <vector>

namespace troupe::rhai {

bool has_node(const vm::Node& node, const NodeTest& test) {
    return test(node) ||
           std::ranges::any_of(node.children, [&](const vm::Node& child) { return has_node(child, test); });
}

bool reaches_node(const vm::Function& function, const NodeTest& test) {
    std::vector<const vm::Function*> pending{&function};
    std::unordered_set<const vm::Function*> met{nullptr, &function};
    const auto meet = [&](const vm::Function* callee) {
        if (met.insert(callee).second) pending.push_back(callee);
    };
    const NodeTest test_and_follow = [&](const vm::Node& node) {
        meet(node.function);
        std::ranges::for_each(node.methods, meet);
        return test(node);
    };
    while (!pending.empty()) {
        const vm::Function& next = *pending.back();
        pending.pop_back();
        if (has_node(next.body, test_and_follow)) return true;
    }
    return false;
}

std::optional<vm::Reach> reach_of(const vm::Function& function) {
    using vm::Kind;
    std::map<std::uint32_t, bool> is_changed;
    const bool is_open = reaches_node(function, [&](const vm::Node& node) {
        if (node.kind == Kind::Global) is_changed.try_emplace(node.index);
        const bool only_looks = node.kind == Kind::Method && node.methods.empty() && !vm::may_mutate(node.natives);
        if (const vm::Node* place = only_looks ? nullptr : vm::changed_place(node)) {
            if (const vm::Node& root = vm::root_of(*place); root.kind == Kind::Global) is_changed[root.index] = true;
        }
        return node.natives != nullptr && std::ranges::any_of(node.natives->all(), &vm::Native::calls_back);
    });
    if (is_open) return std::nullopt;
    vm::Reach reach;
    for (const auto& [global, changes] : is_changed) (changes ? reach.changed : reach.only_read).push_back(global);
    return reach;
}

bool may_make_function(const vm::Node& node) {
    constexpr std::array makers{std::string_view{"Fn"}, intrinsic::read_cell, intrinsic::eval, intrinsic::import,
                                intrinsic::call_export};
    return node.kind == vm::Kind::Closure ||
           (node.natives != nullptr && std::ranges::contains(makers, vm::text_of(node.value)));
}

} // namespace troupe::rhai
