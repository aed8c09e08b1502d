#pragma once

#include "troupe/ron/value.hpp"

#include <cstdint>
#include <string_view>

namespace troupe::ron {

/// Receives one value, depth first, with no tree being built. Views last only for the call that delivers them.
class Visitor {
public:
    virtual ~Visitor() = default;

    virtual void boolean(bool value) = 0;
    virtual void integer(std::int64_t value) = 0;
    virtual void unsigned_integer(std::uint64_t value) = 0;
    virtual void float32(float value) = 0;
    virtual void float64(double value) = 0;
    virtual void string(std::string_view text) = 0;
    /// A plain enum variant.
    virtual void identifier(std::string_view name) = 0;
    virtual void none() = 0;
    /// Only raw values hold these two. Unless overridden they arrive as a string, and as a list of integers.
    virtual void character(char32_t value);
    virtual void bytes(std::string_view bytes);

    /// Opens a `Some`, `List`, `Tuple`, `Struct` or `Map`. `name` is that of a variant with a payload, or empty.
    /// In a struct, `field` comes before each value; in a map, keys and values alternate.
    virtual void begin(Kind kind, std::string_view name) = 0;
    virtual void field(std::string_view name) = 0;
    virtual void end(Kind kind) = 0;
};

void visit(const Value& value, Visitor& visitor);

} // namespace troupe::ron
