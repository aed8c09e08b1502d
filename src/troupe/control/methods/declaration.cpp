#include "troupe/control/methods/declaration.hpp"

#include "troupe/base/text.hpp"
#include "troupe/control/rpc/failure.hpp"
#include "troupe/ron/write.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <ranges>

namespace troupe::control {
namespace {

using ron::Kind;
using ron::Value;

Failure wrong_type(const Parameter& parameter, std::string_view wanted, const Value& given) {
    const std::string shown = given.as_string() ? std::string{given.text()} : ron::write(given);
    return {ErrorCode::InvalidParams,
            std::format("`{}` takes {}, not {}", parameter.name, wanted, in_backquotes(shown))};
}

/// What a string spells, if that is JSON.
Value spelt_by(const Value& given) {
    return given.as_string() ? read_json(std::string{given.text()}).value_or(given) : given;
}

Value integer_argument(const Parameter& parameter, const Value& given) {
    const double number = spelt_by(given).as_double().value_or(-1);
    if (number >= static_cast<double>(parameter.least) && number <= static_cast<double>(parameter.most) &&
        number == std::floor(number)) {
        return Value::unsigned_integer(static_cast<std::uint64_t>(number));
    }
    const std::string range = parameter.most == INT64_MAX
                                  ? std::format("{} or more", parameter.least)
                                  : std::format("from {} to {}", parameter.least, parameter.most);
    throw wrong_type(parameter, "a whole number, " + range, given);
}

Value text_argument(const Parameter& parameter, const Value& given) {
    // The entities of a lone script are named `0`, `1` and so on.
    if (given.kind() == Kind::Integer) return text_argument(parameter, Value::string(ron::write(given)));
    if (!given.as_string() || given.text().contains('\0')) throw wrong_type(parameter, "a string", given);
    if (parameter.choices.empty()) return given;
    const std::string choice = ascii_lower(given.text());
    if (std::ranges::contains(parameter.choices, choice)) return Value::string(choice);
    throw Failure{ErrorCode::InvalidParams, no_such(parameter.name, given.text(), parameter.choices)};
}

Value names_argument(const Parameter& parameter, const Value& given) {
    std::vector<Value> names;
    if (const Value list = spelt_by(given); list.kind() == Kind::List) {
        for (const Value& item : list.items()) names.push_back(text_argument(parameter, item));
        return Value::list(std::move(names));
    }
    std::string text{text_argument(parameter, given).text()};
    std::ranges::replace(text, ' ', ',');
    for (const auto name : std::views::split(text, ',')) {
        if (!name.empty()) names.push_back(Value::string(std::string_view{name}));
    }
    return Value::list(std::move(names));
}

Value objects_argument(const Parameter& parameter, const Value& given) {
    Value list = spelt_by(given);
    // A file may hold the list under this same name.
    if (const Value* inner = list.find(parameter.name)) list = *inner;
    if (list.kind() == Kind::Map) list = Value::list({list});
    const auto is_object = [](const Value& item) { return item.kind() == Kind::Map; };
    if (list.kind() == Kind::List && std::ranges::all_of(list.items(), is_object)) return list;
    throw wrong_type(parameter, "a JSON array of objects", given);
}

Value argument_for(const Parameter& parameter, const Value& given) {
    const auto of_kind = [&](Kind kind, std::string_view wanted) {
        Value value = spelt_by(given);
        if (value.kind() != kind) throw wrong_type(parameter, wanted, given);
        return value;
    };
    switch (parameter.type) {
    case ParameterType::Boolean: return of_kind(Kind::Bool, "true or false");
    case ParameterType::Integer: return integer_argument(parameter, given);
    case ParameterType::Text:
    case ParameterType::File: return text_argument(parameter, given);
    case ParameterType::Names: return names_argument(parameter, given);
    case ParameterType::JsonObjects: return objects_argument(parameter, given);
    case ParameterType::JsonObject: return of_kind(Kind::Map, "a JSON object");
    case ParameterType::Any: break;
    }
    return given;
}

void write_type_schema(JsonWriter& json, const Parameter& parameter) {
    const auto array_of = [&](std::string_view items) {
        json.key("type").string("array");
        json.key("items").begin_object();
        json.key("type").string(items);
        json.end();
    };
    switch (parameter.type) {
    case ParameterType::Boolean: return json.key("type").string("boolean");
    case ParameterType::Integer:
        json.key("type").string("integer");
        json.key("minimum").number(parameter.least);
        if (parameter.most != INT64_MAX) json.key("maximum").number(parameter.most);
        return;
    case ParameterType::Text:
    case ParameterType::File: return json.key("type").string("string");
    case ParameterType::Names: return array_of("string");
    case ParameterType::JsonObjects: return array_of("object");
    case ParameterType::JsonObject: return json.key("type").string("object");
    case ParameterType::Any: return;
    }
}

template <class Named>
std::vector<std::string_view> names_of(std::span<const Named> all) {
    return all | std::views::transform(&Named::name) | std::ranges::to<std::vector>();
}

} // namespace

const Parameter* Method::find(std::string_view parameter) const {
    const auto found = std::ranges::find_if(parameters, [&](const Parameter& known) {
        return known.name == parameter || std::ranges::contains(known.aliases, parameter);
    });
    return found != parameters.end() ? &*found : nullptr;
}

const Parameter& Method::parameter(std::string_view parameter) const {
    if (const Parameter* found = find(parameter)) return *found;
    throw Failure{ErrorCode::InvalidParams,
                  std::format("`{}` has {}", name, no_such("parameter", parameter, names_of(std::span{parameters})))};
}

void Method::write_schema(JsonWriter& json) const {
    json.begin_object();
    json.key("type").string("object");
    json.key("properties").begin_object();
    for (const Parameter& parameter : parameters) {
        json.key(parameter.name).begin_object();
        write_type_schema(json, parameter);
        if (!parameter.choices.empty()) {
            json.key("enum").begin_array();
            for (const std::string_view choice : parameter.choices) json.string(choice);
            json.end();
        }
        json.key("description").string(parameter.help);
        json.end();
    }
    json.end();
    json.key("required").begin_array();
    for (const Parameter& parameter : parameters) {
        if (parameter.is_required) json.string(parameter.name);
    }
    json.end();
    json.end();
}

const Method& method_named(std::span<const Method> methods, std::string_view name) {
    const auto found = std::ranges::find(methods, name, &Method::name);
    if (found == methods.end()) throw Failure{ErrorCode::MethodNotFound, no_such("method", name, names_of(methods))};
    return *found;
}

Arguments::Arguments(const Method& method, const Value& params) {
    const auto mistake = [](std::string message) { return Failure{ErrorCode::InvalidParams, std::move(message)}; };
    const auto take = [&](const Parameter& parameter, const Value& given) {
        // Clients write null for what they leave out.
        if (given.kind() == Kind::None && (parameter.type != ParameterType::Any || !parameter.is_required)) return;
        if (find(parameter.name) != nullptr) throw mistake(std::format("`{}` is given twice", parameter.name));
        values_.set(parameter.name, argument_for(parameter, given));
    };
    if (params.kind() != Kind::Map && params.kind() != Kind::List && params.kind() != Kind::None) {
        throw mistake(std::format("the arguments of `{}` must be an object", method.name));
    }
    if (params.items().size() > method.parameters.size()) {
        throw mistake(std::format("too many arguments for `{}`", method.name));
    }
    for (const auto [parameter, given] : std::views::zip(method.parameters, params.items())) take(parameter, given);
    for (const auto& [name, given] : params.entries()) take(method.parameter(name.text()), given);
    for (const Parameter& parameter : method.parameters) {
        if (!parameter.is_required || find(parameter.name) != nullptr) continue;
        throw mistake(std::format("`{}` needs `{}`. {}", method.name, parameter.name, parameter.help));
    }
}

} // namespace troupe::control
