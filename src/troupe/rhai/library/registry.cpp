#include "troupe/rhai/library/registry.hpp"

#include "troupe/rhai/library/library.hpp"

namespace troupe::rhai {
namespace library {

void Registry::add_native(std::string_view name, Parameters parameters, Effect effect, Value (*body)(const Call&),
                          std::optional<vm::LaneForm> lanes, Role role) {
    vm::Native native{.name = std::string{name},
                      .run = body,
                      .pure = effect == Effect::None || effect == Effect::Mutates,
                      .mutates = effect == Effect::Mutates || effect == Effect::CallsBackAndMutates,
                      .calls_back = effect == Effect::CallsBack || effect == Effect::CallsBackAndMutates,
                      .role = role,
                      .lanes = std::move(lanes)};
    native.parameters.reserve(parameters.size());
    add_choices(std::move(native), parameters);
}

void Registry::add_choices(vm::Native native, std::span<const Parameter> remaining) {
    while (!remaining.empty()) {
        const Parameter& parameter = remaining.front();
        remaining = remaining.subspan(1);
        if (parameter.form == Parameter::Form::Required || parameter.form == Parameter::Form::Optional) {
            if (parameter.form == Parameter::Form::Optional) add_choices(native, {});
            native.parameters.push_back({std::string{parameter.name}, parameter.types});
            continue;
        }
        native.parameters.push_back({"range", Type::Range});
        add_choices(native, remaining);
        native.parameters.back() = {"start", Type::Int};
        if (parameter.form == Parameter::Form::OpenSlice) add_choices(native, remaining);
        native.parameters.push_back({"length", Type::Int});
    }
    natives_->add(std::move(native));
}

} // namespace library

void add_standard_library(vm::Natives& natives) {
    library::Registry registry{natives};
    // A call tries the latest overload first, so the types that scripts use most come last.
    library::add_core(registry);
    library::add_time(registry);
    library::add_json(registry);
    library::add_bits(registry);
    library::add_ranges(registry);
    library::add_number_text(registry);
    library::add_blobs(registry);
    library::add_strings(registry);
    library::add_string_search(registry);
    library::add_sequences(registry);
    library::add_array_ordering(registry);
    library::add_array_callbacks(registry);
    library::add_maps(registry);
    library::add_math(registry);
}

} // namespace troupe::rhai
