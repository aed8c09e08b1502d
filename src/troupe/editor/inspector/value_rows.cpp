#include "troupe/editor/inspector/value_rows.hpp"

#include "troupe/editor/ui/icons.hpp"
#include "troupe/editor/ui/widgets.hpp"
#include "troupe/player/counts.hpp"
#include "troupe/ron/parse.hpp"
#include "troupe/ron/write.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <format>
#include <vector>

namespace troupe::editor {
namespace {

using ron::Kind;
using ron::Value;

constexpr std::size_t most_parts_shown = 100;

std::size_t part_count(const Value& value) {
    return value.items().size() + value.entries().size();
}

template <class V>
auto& part_at(V& value, std::size_t index) {
    return value.items().empty() ? value.entries()[index].value : value.items()[index];
}

std::string plain_text_of(const Value& value) {
    return value.kind() == Kind::String || value.kind() == Kind::Name ? std::string{value.text()} : ron::write(value);
}

std::string part_name(const Value& value, std::size_t index) {
    return value.items().empty() ? plain_text_of(value.entries()[index].key) : std::to_string(index);
}

/// The numbers under exactly these one-letter keys, or in a tuple that long; otherwise none.
std::vector<double> numbers_under(const Value& value, std::string_view keys) {
    const bool is_tuple = value.kind() == Kind::Tuple && value.name().empty() && keys[0] == 'x';
    if (part_count(value) != keys.size()) return {};
    std::vector<double> numbers;
    for (std::size_t index = 0; index < keys.size(); ++index) {
        const Value* part = is_tuple ? &value.items()[index] : value.find(keys.substr(index, 1));
        if (part == nullptr || !part->as_double()) return {};
        numbers.push_back(*part->as_double());
    }
    return numbers;
}

std::vector<double> numbers_under_any(const Value& value, std::initializer_list<std::string_view> choices) {
    for (const std::string_view keys : choices) {
        if (std::vector<double> numbers = numbers_under(value, keys); !numbers.empty()) return numbers;
    }
    return {};
}

std::optional<Color> hex_color_in(const Value& value) {
    const std::string_view text = value.as_string().value_or("");
    if (!text.starts_with('#') || (text.size() != 4 && text.size() != 7)) return std::nullopt;
    const std::size_t digits = text.size() / 3;
    std::array<float, 3> parts{};
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const std::string_view part = text.substr(1 + (index * digits), digits);
        unsigned level = 0;
        if (std::from_chars(part.begin(), part.end(), level, 16).ptr != part.end()) return std::nullopt;
        parts[index] = static_cast<float>(level) / (digits == 1 ? 15.0F : 255.0F);
    }
    return Color{parts[0], parts[1], parts[2]};
}

Value hex_of(Color color) {
    const auto level = [](float part) { return std::lround(std::clamp(part, 0.0F, 1.0F) * 255); };
    return Value::string(std::format("#{:02x}{:02x}{:02x}", level(color.r), level(color.g), level(color.b)));
}

std::optional<Value> edit_vector(std::string_view name, Value value, std::span<const double> parts) {
    return ui::vector_control(name, parts).transform([&](ui::PartChange change) {
        const bool is_tuple = value.kind() == Kind::Tuple;
        (is_tuple ? value.items()[change.index] : *value.find(std::string_view{"xyzw"}.substr(change.index, 1))) =
            Value::float64(change.value);
        return value;
    });
}

std::optional<Value> edit_color_parts(std::string_view name, Value value, std::span<const double> parts) {
    const auto at = [&](std::size_t index) { return index < parts.size() ? static_cast<float>(parts[index]) : 1; };
    return ui::color_control(name, {at(0), at(1), at(2), at(3)}, parts.size() == 4).transform([&](Color color) {
        const std::array changed{color.r, color.g, color.b, color.a};
        for (std::size_t index = 0; index < parts.size(); ++index) {
            value.set(std::string_view{"rgba"}.substr(index, 1), Value::float32(changed[index]));
        }
        return value;
    });
}

std::optional<Value> edit_drop_down(std::string_view name, const Value& current, const Value& options) {
    const auto field_or_self = [](const Value& option, std::string_view key) {
        return option.find(key) != nullptr ? *option.find(key) : option;
    };
    std::vector<std::string> labels;
    std::string shown = plain_text_of(current);
    for (const Value& option : options.items()) {
        labels.push_back(plain_text_of(field_or_self(option, option.find("label") != nullptr ? "label" : "value")));
        if (field_or_self(option, "value") == current) shown = labels.back();
    }
    return ui::option_control(name, shown, labels).transform([&](std::size_t index) {
        return field_or_self(options.items()[index], "value");
    });
}

std::optional<Value> edit_scalar(std::string_view name, const Value& value, bool has_integers) {
    if (std::optional<bool> flag = value.as_bool()) {
        return ui::checkbox(name, *flag) ? std::optional{Value::boolean(*flag)} : std::nullopt;
    }
    if (has_integers && value.as_int()) return ui::integer_control(name, *value.as_int()).transform(Value::integer);
    if (value.as_double()) return ui::number_control(name, *value.as_double()).transform(Value::float64);
    if (const std::optional<Color> color = hex_color_in(value)) {
        return ui::color_control(name, *color, false).transform(hex_of);
    }
    if (value.as_string()) return ui::text_control(name, value.text()).transform(Value::string);
    const ui::UseFont mono{ui::Face::Mono};
    return ui::text_control(name, ron::write(value)).transform([](const std::string& text) {
        return ron::parse(SourceFile{"", text}).value_or(Value::string(text));
    });
}

/// Only at the top is a value on its own taken to stand for its slider or drop-down.
ValueEdit edit_nested(const ui::RowLabel& label, const Value& value, bool has_integers, bool is_top) {
    const std::vector<double> vector = numbers_under_any(value, {"xy", "xyz", "xyzw"});
    const std::vector<double> color = numbers_under_any(value, {"rgb", "rgba"});
    const auto number_at = [&](std::string_view key) {
        return value.find(key) != nullptr ? value.find(key)->as_double() : std::nullopt;
    };
    const Value* options = is_top && value.find("value") != nullptr ? value.find("options") : nullptr;
    const bool is_slider = is_top && number_at("value") && number_at("min") && number_at("max");

    ValueEdit edit;
    if (part_count(value) == 0 || !vector.empty() || !color.empty() || options != nullptr || is_slider) {
        edit.wants_reset = ui::begin_row(label);
        if (!vector.empty()) {
            edit.value = edit_vector(label.name, value, vector);
        } else if (!color.empty()) {
            edit.value = edit_color_parts(label.name, value, color);
        } else if (options != nullptr) {
            edit.value = edit_drop_down(label.name, *value.find("value"), *options);
        } else if (is_slider) {
            const ui::NumberRange range{0, number_at("min"), number_at("max"), number_at("step").value_or(0)};
            edit.value = ui::number_control(label.name, *number_at("value"), range).transform(Value::float64);
        } else {
            edit.value = edit_scalar(label.name, value, has_integers);
        }
        return edit;
    }
    ui::RowLabel folding = label;
    folding.buttons = label.is_written ? 1 : 0;
    const bool is_open = ui::fold_row(folding, player::counted(part_count(value), "item"), false);
    const ui::Scope scope{label.name};
    edit.wants_reset = label.is_written && ui::row_button(icon::rotate_ccw, "Reset");
    if (!is_open) return edit;
    ImGui::Indent();
    for (std::size_t index = 0; index < std::min(part_count(value), most_parts_shown); ++index) {
        const std::string name = part_name(value, index);
        if (auto part = edit_nested({name, name}, part_at(value, index), has_integers, false).value) {
            part_at(edit.value.emplace(value), index) = std::move(*part);
        }
    }
    ImGui::Unindent();
    return edit;
}

std::string short_text_of(const Value& value) {
    if (value.kind() == Kind::Float) return std::format("{:.6g}", *value.as_double());
    if (value.kind() == Kind::None) return "nil";
    if (value.kind() == Kind::String) return std::format("\"{}\"", value.text().substr(0, 500));
    if (value.kind() != Kind::Tuple) return ron::write(value);
    std::string text;
    for (const Value& part : value.items()) {
        text += std::format("{}{:.4g}", text.empty() ? "" : ", ", part.as_double().value_or(0));
    }
    return '(' + text + ')';
}

} // namespace

ValueEdit edit_value(const ui::RowLabel& label, const Value& value, bool has_integers) {
    return edit_nested(label, value, has_integers, true);
}

void show_value(std::string_view name, const Value& value) {
    if (part_count(value) == 0 || value.kind() == Kind::Tuple) {
        ui::begin_row({name, name});
        ImGui::Dummy({ImGui::CalcItemWidth(), ImGui::GetFrameHeight()});
        const std::string text = short_text_of(value);
        ui::mark(std::format("{} = {}", name, text));
        const ui::UseFont mono{ui::Face::Mono, 0.95F};
        ui::paint_text({ImGui::GetItemRectMin().x + px(7), ImGui::GetItemRectMin().y}, ImGui::GetItemRectMax(), text);
        return;
    }
    if (!ui::fold_row({name, name}, player::counted(part_count(value), "item"), false)) return;
    const ui::Scope scope{name};
    ImGui::Indent();
    for (std::size_t index = 0; index < std::min(part_count(value), most_parts_shown); ++index) {
        show_value(part_name(value, index), part_at(value, index));
    }
    if (part_count(value) > most_parts_shown) {
        ui::label(std::format("and {} more", part_count(value) - most_parts_shown), palette::faint);
    }
    ImGui::Unindent();
}

} // namespace troupe::editor
