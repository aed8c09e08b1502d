#include "troupe/vm/native.hpp"

#include "troupe/vm/objects.hpp"

#include <algorithm>

namespace troupe::vm {

bool Parameter::accepts_foreign(const Value& value) const {
    return !value.is(Type::Foreign) || value.as<Foreign>().data->type() == *foreign;
}

void Overloads::add(const Native& native) {
    const std::vector<Parameter>& parameters = native.parameters;
    const bool is_decided = std::ranges::all_of(parameters, [&](const Parameter& parameter) {
        return parameter.foreign == nullptr && (&parameter == parameters.data() || parameter.types == TypeSet::any());
    });
    natives_.insert(natives_.begin(), &native);
    candidates_.insert(candidates_.begin(),
                       {&native, parameters.empty() ? TypeSet::any() : parameters.front().types, is_decided});
}

void Natives::add(Native native) {
    const Native& added = natives_.emplace_back(std::move(native));
    by_name_[added.name][added.parameters.size()].add(added);
}

const Overloads* Natives::find(std::string_view name, std::size_t arity) const {
    const auto named = by_name_.find(name);
    if (named == by_name_.end()) return nullptr;
    const auto found = named->second.find(arity);
    return found == named->second.end() ? nullptr : &found->second;
}

std::vector<const Native*> Natives::named(std::string_view name) const {
    std::vector<const Native*> result;
    if (const auto found = by_name_.find(name); found != by_name_.end()) {
        for (const auto& [arity, overloads] : found->second) result.append_range(overloads.all());
    }
    return result;
}

std::vector<std::string_view> Natives::names() const {
    std::vector<std::string_view> result;
    result.reserve(by_name_.size());
    for (const auto& [name, arities] : by_name_) result.emplace_back(name);
    return result;
}

} // namespace troupe::vm
