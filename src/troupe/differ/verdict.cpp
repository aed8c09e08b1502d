#include "troupe/differ/verdict.hpp"

#include "troupe/player/counts.hpp"
#include "troupe/player/json_visitor.hpp"
#include "troupe/player/json_writer.hpp"
#include "troupe/ron/write.hpp"

#include <array>
#include <format>
#include <utility>

namespace troupe::differ {
namespace {

using player::JsonWriter;

struct KindWords {
    std::string_view in_json;
    std::string_view before_field;
};

/// In the order of `Difference::Kind`.
constexpr std::array<KindWords, 7> kind_words{{{"entity", ""},
                                               {"component", ""},
                                               {"variable", "the variable "},
                                               {"script", ""},
                                               {"shared", "the shared value "},
                                               {"saved", "the saved value "},
                                               {"game", ""}}};

std::string value_in_words(const std::optional<ron::Value>& value) {
    constexpr std::size_t longest = 200;
    if (!value) return "absent";
    const std::string text = ron::write(*value);
    return std::format("{:.{}}{}", text, longest, text.size() > longest ? "..." : "");
}

std::string describe_differences(const Differences& differences) {
    std::string text;
    for (const auto& [kind, entity, script, field, a, b] : differences.all()) {
        text += entity ? std::format("  entity `{:.200}` (number {}): ", entity->first, entity->second) : "  ";
        if (kind == Difference::Kind::Entity) {
            text += std::format("exists only in {}\n", a->as_bool() == true ? 'A' : 'B');
            continue;
        }
        text +=
            std::format("{}`{:.200}`{} is {} in A and {} in B\n", kind_words.at(std::to_underlying(kind)).before_field,
                        field, script.empty() ? "" : " of " + script, value_in_words(a), value_in_words(b));
    }
    return differences.is_full() ? text + "  and perhaps more\n" : text;
}

void write_difference(JsonWriter& json, const Difference& difference) {
    const auto& [kind, entity, script, field, a, b] = difference;
    json.key("kind").string(kind_words.at(std::to_underlying(kind)).in_json);
    entity ? json.key("entity").string(entity->first) : json.key("entity").null();
    entity ? json.key("entity_index").number(entity->second) : json.key("entity_index").null();
    json.key("script").string_or_null(script);
    json.key("field").string(field);
    player::JsonVisitor visitor{json};
    for (const auto& [key, value] : {std::pair{"a", &a}, std::pair{"b", &b}}) {
        json.key(key);
        *value ? ron::visit(**value, visitor) : json.null();
    }
    json.key("only_in").string_or_null(a && b ? "" : a ? "a" : "b");
}

void write_parting(JsonWriter& json, const Parting& parting) {
    json.key("frame").number(parting.frame);
    write_difference(json, parting.differences.all().front());
    json.key("differences").begin_array(JsonWriter::Layout::LinePerItem);
    for (const Difference& difference : parting.differences.all()) {
        json.begin_object();
        write_difference(json, difference);
        json.end();
    }
    json.end();
}

} // namespace

std::string describe(const Verdict& verdict) {
    if (!verdict.first) {
        return std::format("A and B are the same in {}.\n", player::counted(verdict.frames, "frame"));
    }
    std::string text = std::format("A and B part in frame {}:\n{}", verdict.first->frame,
                                   describe_differences(verdict.first->differences));
    if (verdict.effect) {
        text += std::format("Outside scripts' variables, they first differ in frame {}:\n{}", verdict.effect->frame,
                            describe_differences(verdict.effect->differences));
    }
    return text;
}

void write_json(const Verdict& verdict, std::ostream& out) {
    JsonWriter json{out};
    json.begin_object(JsonWriter::Layout::LinePerItem);
    json.key("parted").boolean(verdict.first.has_value());
    json.key("frames").number(verdict.frames);
    if (verdict.first) write_parting(json, *verdict.first);
    if (verdict.effect) {
        json.key("effect").begin_object(JsonWriter::Layout::LinePerItem);
        write_parting(json, *verdict.effect);
        json.end();
    }
    verdict.errors.write(json.key("errors"));
    json.end();
}

} // namespace troupe::differ
