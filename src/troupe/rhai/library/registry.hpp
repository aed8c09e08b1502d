#pragma once

// How the families of the library declare their functions.

#include "troupe/vm/machine.hpp"
#include "troupe/vm/map.hpp"
#include "troupe/vm/native.hpp"
#include "troupe/vm/objects.hpp"
#include "troupe/vm/sequence.hpp"
#include "troupe/vm/string.hpp"

#include <concepts>
#include <initializer_list>
#include <optional>
#include <string_view>
#include <type_traits>

namespace troupe::rhai::library {

using vm::Array;
using vm::Blob;
using vm::Call;
using vm::Machine;
using vm::Map;
using vm::Role;
using vm::String;
using vm::Type;
using vm::TypeSet;
using vm::Value;

inline constexpr TypeSet text_types = TypeSet{Type::String} | Type::Char;

/// A parameter, or a choice of them. A function is registered once for each choice.
struct Parameter {
    enum class Form : std::uint8_t { Required, Optional, Slice, OpenSlice };

    std::string_view name;
    TypeSet types = TypeSet::any();
    Form form = Form::Required;
};

[[nodiscard]] constexpr Parameter optional(std::string_view name, TypeSet types = TypeSet::any()) {
    return {name, types, Parameter::Form::Optional};
}

/// `start, length` or `range`. Read it with `slice_of`.
inline constexpr Parameter slice{.form = Parameter::Form::Slice};
/// The same, or `start` alone.
inline constexpr Parameter open_slice{.form = Parameter::Form::OpenSlice};

[[nodiscard]] inline std::size_t arity_of(const Call& call) {
    return call.native.parameters.size();
}

[[nodiscard]] inline Value& last_argument(const Call& call) {
    return call[arity_of(call) - 1];
}

[[nodiscard]] inline std::int64_t int_or(const Call& call, std::size_t index, std::int64_t absent) {
    return index < arity_of(call) ? call[index].as_int() : absent;
}

/// See the flags of `vm::Native`.
enum class Effect : std::uint8_t { None, Mutates, CallsBack, CallsBackAndMutates, UsesHost };

template <class T>
[[nodiscard, gnu::always_inline]] inline Value to_value(T result) {
    if constexpr (std::same_as<T, Value>) {
        return result;
    } else if constexpr (std::same_as<T, bool>) {
        return Value::boolean(result);
    } else if constexpr (std::same_as<T, char32_t>) {
        return Value::character(result);
    } else if constexpr (std::same_as<T, double>) {
        return Value::number(result);
    } else {
        return Value::integer(static_cast<std::int64_t>(result));
    }
}

class Registry {
public:
    using Parameters = std::initializer_list<Parameter>;

    explicit Registry(vm::Natives& natives) : natives_(&natives) {}

    /// `Body` is a lambda with no captures. It takes the `Call`, and returns nothing, a scalar or a `Value`.
    template <class Body>
    void add(std::string_view name, Parameters parameters, Effect effect, Body /*body*/) {
        add_native(name, parameters, effect, run<Body>, {});
    }
    template <class Body>
    void add(std::string_view name, Parameters parameters, Role role, Body /*body*/) {
        add_native(name, parameters, role >= Role::Appends ? Effect::Mutates : Effect::None, run<Body>, {}, role);
    }
    template <class Body>
    void add(std::string_view name, Parameters parameters, Body /*body*/, std::optional<vm::LaneForm> lanes = {}) {
        add_native(name, parameters, Effect::None, run<Body>, std::move(lanes));
    }

private:
    template <class Body>
    static Value run(const Call& call) {
        if constexpr (std::is_void_v<decltype(Body{}(call))>) {
            Body{}(call);
            return {};
        } else {
            return to_value(Body{}(call));
        }
    }

    void add_native(std::string_view name, Parameters parameters, Effect effect, Value (*body)(const Call&),
                    std::optional<vm::LaneForm> lanes, Role role = Role::None);
    void add_choices(vm::Native native, std::span<const Parameter> remaining);

    vm::Natives* natives_;
};

// The families, each in the file of its name.
void add_array_callbacks(Registry& registry);
void add_array_ordering(Registry& registry);
void add_bits(Registry& registry);
void add_blobs(Registry& registry);
void add_core(Registry& registry);
void add_json(Registry& registry);
void add_maps(Registry& registry);
void add_math(Registry& registry);
void add_number_text(Registry& registry);
void add_ranges(Registry& registry);
void add_sequences(Registry& registry);
void add_string_search(Registry& registry);
void add_strings(Registry& registry);
void add_time(Registry& registry);

} // namespace troupe::rhai::library
