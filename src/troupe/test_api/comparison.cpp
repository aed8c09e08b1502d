#include "troupe/test_api/comparison.hpp"

#include "troupe/base/float_text.hpp"
#include "troupe/base/text.hpp"
#include "troupe/ron/write.hpp"
#include "troupe/world/scene.hpp"

#include <algorithm>
#include <cmath>
#include <format>
#include <utility>

namespace troupe::test_api {
namespace {

using Kind = ScriptValue::Kind;

constexpr std::size_t longest_text = 1'000;

/// Wide enough to hold every integer and every float exactly.
long double exact_number(const ScriptValue& number) {
    return number.as_int() ? static_cast<long double>(*number.as_int()) : *number.as_float();
}

/// Its parts by name, if it is a vector or holds just one's.
std::optional<ScriptValue> parts_of_vector(const ScriptValue& value) {
    const std::optional<Vec3> vector = value.as_vec3();
    if (!vector || (value.kind() == Kind::Map && value.as_map()->size() != 3)) return std::nullopt;
    return ScriptValue::Map{{"x", vector->x}, {"y", vector->y}, {"z", vector->z}};
}

/// Either may be null, for a part that is not there.
std::optional<Mismatch> mismatch_of_parts(const ScriptValue* left, const ScriptValue* right, double tolerance) {
    if (left != nullptr && right != nullptr) return find_mismatch(*left, *right, tolerance);
    return left != nullptr ? Mismatch{.left = *left} : Mismatch{.right = *right};
}

std::optional<Mismatch> mismatch_of_lists(const ScriptValue::List& left, const ScriptValue::List& right,
                                          double tolerance) {
    for (std::size_t index = 0; index < std::max(left.size(), right.size()); ++index) {
        const auto item = [index](const ScriptValue::List& list) {
            return index < list.size() ? &list[index] : nullptr;
        };
        if (std::optional<Mismatch> found = mismatch_of_parts(item(left), item(right), tolerance)) {
            found->path.insert(0, std::format("[{}]", index));
            return found;
        }
    }
    return std::nullopt;
}

std::optional<Mismatch> mismatch_of_maps(const ScriptValue& left, const ScriptValue& right, double tolerance) {
    for (const ScriptValue* side : {&left, &right}) {
        for (const auto& [key, item] : *side->as_map()) {
            if (side == &right && left.find(key) != nullptr) continue;
            if (std::optional<Mismatch> found = mismatch_of_parts(left.find(key), right.find(key), tolerance)) {
                found->path.insert(0, std::format(".{:.80}", key));
                return found;
            }
        }
    }
    return std::nullopt;
}

std::string in_quotes(std::string_view text) {
    return ron::write(ron::Value::string(text.substr(0, 2 * longest_text)));
}

void append_value(std::string& text, const ScriptValue& value, const Scene& scene) {
    const char* separator = "";
    const auto append_item = [&](std::string_view label, const ScriptValue& item) {
        text.append(std::exchange(separator, ", ")).append(label);
        append_value(text, item, scene);
        return text.size() <= longest_text;
    };
    switch (value.kind()) {
    case Kind::Nil: text += "nil"; break;
    case Kind::Bool: text += std::format("{}", *value.as_bool()); break;
    case Kind::Int: text += std::to_string(*value.as_int()); break;
    case Kind::Float: text += FloatText{*value.as_float()}.view(); break;
    case Kind::String: text += in_quotes(*value.as_string()); break;
    case Kind::Vec3: {
        const auto [x, y, z] = *value.as_vec3();
        text += std::format("vec3({}, {}, {})", FloatText{x}.view(), FloatText{y}.view(), FloatText{z}.view());
        break;
    }
    case Kind::Entity: {
        const Entity entity = *value.as_entity();
        const std::optional<std::uint64_t> number = scene.creation_number(entity);
        text += number ? std::format("entity {} {}", *number, in_quotes(scene.name_of(entity))) : "a dead entity";
        break;
    }
    case Kind::List:
        text += '[';
        for (const ScriptValue& item : *value.as_list()) {
            if (!append_item("", item)) break;
        }
        text += ']';
        break;
    case Kind::Map:
        text += '{';
        for (const auto& [key, item] : *value.as_map()) {
            if (!append_item((ron::is_name(key) ? key : in_quotes(key)) + ": ", item)) break;
        }
        text += '}';
        break;
    }
}

} // namespace

std::optional<Mismatch> find_mismatch(const ScriptValue& left, const ScriptValue& right, double tolerance) {
    if (left.as_float() && right.as_float()) {
        const long double a = exact_number(left);
        const long double b = exact_number(right);
        if (a == b || std::abs(a - b) <= tolerance) return std::nullopt;
    } else if (left.kind() == Kind::Vec3 || right.kind() == Kind::Vec3) {
        const std::optional<ScriptValue> a = parts_of_vector(left);
        const std::optional<ScriptValue> b = parts_of_vector(right);
        if (a && b) return mismatch_of_maps(*a, *b, tolerance);
    } else if (left.as_list() != nullptr && right.as_list() != nullptr) {
        return mismatch_of_lists(*left.as_list(), *right.as_list(), tolerance);
    } else if (left.as_map() != nullptr && right.as_map() != nullptr) {
        return mismatch_of_maps(left, right, tolerance);
    } else if (left == right) {
        return std::nullopt;
    }
    return Mismatch{.left = left, .right = right};
}

std::string text_of(const ScriptValue& value, const Scene& scene) {
    std::string text;
    append_value(text, value, scene);
    if (text.size() <= longest_text) return text;
    std::size_t end = longest_text;
    while (is_utf8_continuation(text[end])) --end;
    return text.substr(0, end) + "...";
}

} // namespace troupe::test_api
