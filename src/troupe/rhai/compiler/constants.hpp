#pragma once

#include "troupe/rhai/syntax/ast.hpp"
#include "troupe/vm/heap.hpp"
#include "troupe/vm/ir.hpp"
#include "troupe/vm/literals.hpp"

#include <optional>

namespace troupe::rhai {

/// Makes the constants of one program.
class Constants {
public:
    explicit Constants(vm::Literals& literals) : literals_(literals) {}

    [[nodiscard]] vm::Value string(std::string_view text) { return literals_.string(text); }
    [[nodiscard]] vm::Value literal(const ast::Literal& literal);
    /// A map with these keys, in this order, and `()` for each.
    [[nodiscard]] vm::Value keys(std::span<const std::string_view> names);

    /// Replaces arithmetic on constant numbers, `!` on a constant, or an array or map of constants, by its value.
    /// What would fail is left to fail when it runs.
    void fold(vm::Node& node);
    [[nodiscard]] vm::Value range(std::int64_t start, std::int64_t end, bool inclusive);

private:
    [[nodiscard]] std::optional<vm::Value> evaluate(const vm::Node& node);

    vm::Literals& literals_;
    vm::Allowance allowance_{Limits{}};
    vm::Heap scratch_{allowance_};
};

} // namespace troupe::rhai
