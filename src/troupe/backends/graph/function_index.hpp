#pragma once

#include "troupe/graph/validate.hpp"
#include "troupe/graph/value.hpp"
#include "troupe/script/script_bindings.hpp"

#include <expected>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::graph {

/// All that a `Call` can reach, by name: each form of each declared function, and each context global as a function
/// with no parameters. Threads share it.
class FunctionIndex {
public:
    explicit FunctionIndex(std::shared_ptr<const ScriptBindings> bindings);

    [[nodiscard]] const std::shared_ptr<const ScriptBindings>& bindings() const { return bindings_; }
    /// For validation. It includes the functions of absent modules, which fail when they are called.
    [[nodiscard]] FunctionTable table() const;

    /// Where two take the same arguments, the later wins.
    [[nodiscard]] std::span<const ScriptBindings::Function> named(std::string_view name) const;
    /// The one that takes these arguments, or why there is none.
    [[nodiscard]] std::expected<const ScriptFunction*, std::string> match(std::string_view name,
                                                                          std::span<const Value> args) const;
    /// Whether a call of that name may read other entities.
    [[nodiscard]] bool reads_world(std::string_view name) const;

private:
    std::shared_ptr<const ScriptBindings> bindings_;
    std::map<std::string, std::vector<ScriptBindings::Function>, std::less<>> by_name_;
};

} // namespace troupe::graph
