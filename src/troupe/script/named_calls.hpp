#pragma once

#include "troupe/script/script_backend.hpp"

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::script {

struct NamedFunction {
    std::string name;
    /// Where it is defined.
    ScriptPlace place;
    std::size_t parameters = 0;
};

/// What the `ScriptGroup` of a language with functions also is, for a host that calls more than hooks.
class NamedCalls {
public:
    /// Those at the top level of a row that has started, in no set order.
    [[nodiscard]] virtual std::vector<NamedFunction> functions(std::size_t row) const = 0;
    /// Calls one of them that has no parameters, for `run.rows()`. It cannot be suspended.
    virtual void call(std::string_view name, GroupRun& run) = 0;
    /// Tells the call in progress that frames have run inside a function that it called.
    virtual void note_time_passed() {}

protected:
    ~NamedCalls() = default;
};

} // namespace troupe::script
