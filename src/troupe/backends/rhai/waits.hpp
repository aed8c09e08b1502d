#pragma once

#include "troupe/base/function_ref.hpp"
#include "troupe/vm/native.hpp"
#include "troupe/vm/suspension.hpp"

#include <cstddef>
#include <cstdint>
#include <vector>

namespace troupe::rhai {

/// Adds `wait`, which needs an `InstanceHost`.
void add_wait(vm::Natives& natives);

/// The suspended calls of one group. It takes no room until there is one.
class WaitingCalls {
public:
    [[nodiscard]] std::int64_t new_token() { return ++last_token_; }
    void add(std::size_t row, std::int64_t token, vm::Suspension call);
    /// Empty if the row has no such call.
    [[nodiscard]] vm::Suspension take(std::size_t row, std::int64_t token);
    void drop(std::size_t row);
    void for_each(FunctionRef<void(const vm::Suspension&)> visit) const;

private:
    struct Waiting {
        std::int64_t token;
        vm::Suspension call;
    };

    std::vector<std::vector<Waiting>> rows_;
    std::int64_t last_token_ = 0;
};

} // namespace troupe::rhai
