#pragma once

// How a method is declared. Its checks, its command line and its MCP tool all follow from this.

#include "troupe/control/rpc/json.hpp"

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace troupe::control {

struct Call;

/// A value of any of these may also be given as a string, since a command line has nothing else.
enum class ParameterType : std::uint8_t {
    Boolean,
    Integer,
    Text,
    /// Text that names a file to write.
    File,
    /// A list of strings, or one string with commas.
    Names,
    /// A list of objects.
    JsonObjects,
    JsonObject,
    Any,
};

struct Parameter {
    std::string_view name;
    ParameterType type = ParameterType::Text;
    std::string_view help;
    bool is_required = false;
    /// Other names that people guess.
    std::vector<std::string_view> aliases;
    /// If there are any, it must be one of them.
    std::vector<std::string_view> choices;
    /// For an integer.
    std::uint64_t least = 0;
    std::uint64_t most = INT64_MAX;
};

struct Method {
    std::string_view name;
    /// The first sentence can stand alone.
    std::string_view help;
    /// Unnamed arguments fill them in this order.
    std::vector<Parameter> parameters;
    bool only_reads = false;
    /// Writes the members of its result, or throws a `Failure`. Null for a method that the socket does not serve.
    void (*run)(Call&) = nullptr;

    /// By its name or an alias; null if there is none.
    [[nodiscard]] const Parameter* find(std::string_view parameter) const;
    /// The same, but throws.
    [[nodiscard]] const Parameter& parameter(std::string_view parameter) const;
    /// The JSON Schema of its arguments.
    void write_schema(JsonWriter& json) const;
};

/// Throws if there is none.
[[nodiscard]] const Method& method_named(std::span<const Method> methods, std::string_view name);

/// What a request gives a method, checked, and each value in the one form of its type.
class Arguments {
public:
    /// `params` is a map, a list or `None`. Throws at the first mistake.
    Arguments(const Method& method, const ron::Value& params);

    /// Null if it was left out.
    [[nodiscard]] const ron::Value* find(std::string_view name) const { return values_.find(name); }
    [[nodiscard]] const ron::Value& operator[](std::string_view name) const { return member_of(values_, name); }
    [[nodiscard]] const ron::Value& all() const { return values_; }

private:
    ron::Value values_ = ron::Value::map({});
};

} // namespace troupe::control
