#include "troupe/rhai/library/access.hpp"

#include "troupe/base/text.hpp"
#include "troupe/rhai/library/host_types.hpp"
#include "troupe/rhai/library/library.hpp"
#include "troupe/vm/program.hpp"

#include <array>
#include <format>
#include <vector>

namespace troupe::rhai::library {
namespace {

constexpr std::string_view getter_prefix = "get$";
constexpr std::string_view setter_prefix = "set$";

/// Each property is the library's function of the same name.
constexpr auto property_names = std::to_array<std::string_view>(
    {"len",      "is_empty", "bytes",  "chars",   "floor",  "ceiling",      "round",        "int",
     "fraction", "is_zero",  "is_odd", "is_even", "is_nan", "is_finite",    "is_infinite",  "bits",
     "start",    "end",      "name",   "elapsed", "tag",    "is_inclusive", "is_exclusive", "is_anonymous"});

/// The getters of each type. They come from a library of their own, so a host's `len(x)` is not taken for `x.len`.
class Getters {
public:
    Getters() {
        add_standard_library(natives_);
        for (const std::string_view name : property_names) {
            for (const vm::Native* native : natives_.find(name, 1)->all()) {
                for (std::size_t type = 0; type < by_type_.size(); ++type) {
                    if (native->parameters[0].types.has(static_cast<Type>(type))) by_type_[type].push_back(native);
                }
            }
        }
    }

    [[nodiscard]] std::span<const vm::Native* const> of(Type type) const {
        return by_type_[static_cast<std::size_t>(type)];
    }

private:
    vm::Natives natives_;
    std::array<std::vector<const vm::Native*>, static_cast<std::size_t>(Type::Shape)> by_type_;
};

std::span<const vm::Native* const> getters_of(Type type) {
    static const Getters getters;
    return getters.of(type);
}

const vm::Native* find_getter(Machine& machine, const Value& base, std::string_view name) {
    if (base.is(Type::Foreign)) {
        const vm::Native* getter = find_host_native(machine, std::string{getter_prefix}.append(name), base, {});
        if (getter != nullptr) return getter;
    }
    return library_getter(base.type(), name);
}

std::string hint_for(Machine& machine, const Value& base, std::string_view name) {
    const vm::Natives& natives = machine.place().function->program->natives();
    const vm::Overloads* methods = natives.find(name, 1);
    if (methods != nullptr && methods->match(&base, nullptr) != nullptr) {
        return std::format("it is a function: write `{}()`", name);
    }
    if (base.is(Type::Unit)) return "`?.` gives () here instead of failing";

    std::vector<std::string_view> names;
    if (base.is(Type::Vec3)) names = {"x", "y", "z"};
    for (const vm::Native* getter : getters_of(base.type())) names.emplace_back(getter->name);
    for (const std::string_view getter : natives.names()) {
        if (getter.starts_with(getter_prefix) && find_host_native(machine, getter, base, {}) != nullptr) {
            names.push_back(getter.substr(getter_prefix.size()));
        }
    }
    return did_you_mean(name, names);
}

[[noreturn]] void fail_property(Machine& machine, const Value& base, std::string_view name) {
    vm::fail("PropertyNotFound", std::format("{} has no property `{}`", language().type_name(base), name),
             hint_for(machine, base, name));
}

} // namespace

const vm::Native* library_getter(Type type, std::string_view name) {
    for (const vm::Native* getter : getters_of(type)) {
        if (getter->name == name) return getter;
    }
    return nullptr;
}

Value get_property(Machine& machine, const Value& base, const String& name) {
    // Loops ask for these on every turn.
    if (name.view() == "len") {
        if (base.is(Type::Array)) return to_value(base.as<Array>().size());
        if (base.is(Type::String)) return to_value(base.as<String>().code_points);
    }
    const vm::Native* getter = find_getter(machine, base, name.view());
    if (getter == nullptr) fail_property(machine, base, name.view());
    Value object = base;
    return getter->run({machine, *getter, &object, nullptr});
}

bool set_property(Machine& machine, Value& base, const String& name, Value value) {
    bool has_setter = name.view() == "tag";
    if (base.is(Type::Foreign)) {
        const std::string setter = std::string{setter_prefix}.append(name.view());
        if (call_host(machine, setter, base, {&value, 1})) return true;
        for (const vm::Native* native : machine.place().function->program->natives().named(setter)) {
            const std::type_info* type = native->parameters.empty() ? nullptr : native->parameters[0].foreign;
            has_setter = has_setter || (type != nullptr && *type == base.as<vm::Foreign>().data->type());
        }
    }
    if (name.view() == "tag" && value.is(Type::Int)) {
        set_tag(base, value.as_int());
        return true;
    }
    if (has_setter) {
        vm::fail("TypeMismatch", std::format("the property `{}` of {} cannot be set to {}", name.view(),
                                             language().type_name(base), language().type_name(value)));
    }
    if (find_getter(machine, base, name.view()) == nullptr) fail_property(machine, base, name.view());
    return false;
}

void set_tag(Value& value, std::int64_t tag) {
    if (!std::in_range<std::int32_t>(tag)) vm::fail("Overflow", std::format("the tag {} does not fit in 32 bits", tag));
    value.set_tag(static_cast<std::int32_t>(tag));
}

} // namespace troupe::rhai::library
