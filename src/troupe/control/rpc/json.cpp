#include "troupe/control/rpc/json.hpp"

#include "troupe/player/json_visitor.hpp"
#include "troupe/ron/json.hpp"

#include <format>
#include <ranges>
#include <sstream>

namespace troupe::control {
namespace {

std::string on_one_line(FunctionRef<void(JsonWriter&)> write) {
    std::ostringstream stream;
    JsonWriter json{stream};
    write(json);
    // A break within a string is escaped, so all of these are layout.
    std::string text;
    for (const auto part : std::views::split(stream.view(), '\n')) {
        const std::string_view line{part};
        if (text.ends_with(',')) text += ' ';
        text += line.substr(std::min(line.find_first_not_of(' '), line.size()));
    }
    return text;
}

} // namespace

std::string json_object(FunctionRef<void(JsonWriter&)> fill) {
    return on_one_line([&](JsonWriter& json) {
        json.begin_object();
        fill(json);
        json.end();
    });
}

std::string json_text(const ron::Value& value) {
    return on_one_line([&](JsonWriter& json) { write_value(json, value); });
}

std::string with_member(std::string object, std::string_view key, std::string_view json) {
    object.pop_back();
    object.append(std::format(R"(, "{}": )", key)).append(json).push_back('}');
    return object;
}

void write_value(JsonWriter& json, const ron::Value& value) {
    player::JsonVisitor visitor{json};
    ron::visit(value, visitor);
}

std::expected<ron::Value, Diagnostic> read_json(std::string text) {
    return ron::parse_json(SourceFile{{}, std::move(text)});
}

const ron::Value& member_of(const ron::Value& object, std::string_view key) {
    static const ron::Value absent = ron::Value::none();
    const ron::Value* found = object.find(key);
    return found != nullptr ? *found : absent;
}

} // namespace troupe::control
