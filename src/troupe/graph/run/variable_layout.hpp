#pragma once

#include "troupe/graph/script_vm.hpp"

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::graph {

/// Where the VM keeps a graph's variables. One that a node names by a literal has two globals, which lanes can use: its
/// value, and whether it is set. All others lie in one map, in the last global.
class VariableLayout {
public:
    /// `previous` is that of the version whose variables instances may bring along, or null.
    VariableLayout(const IrProgram& program, const VmConfig& config, const VariableLayout* previous);

    [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(names_.size()); }
    [[nodiscard]] const std::string& name(std::uint32_t variable) const { return names_[variable]; }
    [[nodiscard]] std::optional<std::uint32_t> find(std::string_view name) const;
    /// What its value's global holds until it is set: nil, or a zero that no node which reads it can tell from nil.
    /// That keeps its column of one type, and so in vectors, while only some instances have set it.
    [[nodiscard]] const Literal& unset_value(std::uint32_t variable) const { return unset_values_[variable]; }
    /// If not, variables need no counting.
    [[nodiscard]] bool may_pass_limit() const { return may_pass_limit_; }

    [[nodiscard]] static std::uint32_t value_global(std::uint32_t variable) { return 2 * variable; }
    [[nodiscard]] static std::uint32_t flag_global(std::uint32_t variable) { return (2 * variable) + 1; }
    [[nodiscard]] std::uint32_t others_global() const { return 2 * size(); }

private:
    /// In byte order.
    std::vector<std::string> names_;
    std::vector<Literal> unset_values_;
    /// All that this or an earlier version can have set, while they are within the limit.
    std::set<std::string> settable_;
    bool may_pass_limit_ = false;
};

} // namespace troupe::graph
