#pragma once

#include "troupe/base/diagnostic.hpp"
#include "troupe/base/source_file.hpp"
#include "troupe/vm/value.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace troupe::vm {

struct Function;

/// Why a call stopped early. Inside the VM and its natives it is thrown; `Machine::run` returns it.
/// It refers to its heap and its program, so turn it into a `Diagnostic` before they go.
struct Fault {
    enum class Kind : std::uint8_t {
        Error,
        /// The script threw `value`.
        Thrown,
        /// A limit was passed. No script can catch this.
        Limit,
        /// The script asked to stop, with `value` as its result. No script can catch this.
        Exit,
    };
    struct Place {
        const Function* function;
        Span span;

        bool operator==(const Place&) const = default;
    };

    Kind kind = Kind::Error;
    /// Such as `DivisionByZero`. The VM's own are: DivisionByZero, Overflow, Arithmetic, TypeMismatch,
    /// FunctionNotFound, PropertyNotFound, IndexOutOfBounds, ConstantModified, UnboundThis, Thrown, HostException,
    /// OperationLimit, CallDepthLimit, ValueSizeLimit and HeapLimit.
    std::string code;
    std::string message;
    std::string hint;
    /// For `FunctionNotFound`, the call as "name (type, type)", if nothing has that name.
    Value value;
    /// Where it happened, then each call that it has left, innermost first. The VM fills it in.
    std::vector<Place> trace;
};

[[noreturn]] void fail(std::string code, std::string message, std::string hint = {});

/// "`what` passed the limit of `limit`", with the name of the setting in `Limits` that raises it.
[[noreturn]] void fail_limit(std::string code, std::string_view what, std::uint64_t limit, std::string_view setting);

/// A run-time error at the innermost place, with the call stack as notes.
[[nodiscard]] Diagnostic describe(const Fault& fault);

} // namespace troupe::vm
