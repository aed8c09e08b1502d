#include "troupe/api/saved_file.hpp"

#include "troupe/assets/document.hpp"
#include "troupe/base/text.hpp"
#include "troupe/ron/parse.hpp"
#include "troupe/ron/write.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <utility>

namespace troupe::api {
namespace {

constexpr std::uint64_t saved_version = 1;

bool is_deeper_than(const ScriptValue& value, std::size_t levels) {
    if (value.kind() != ScriptValue::Kind::List && value.kind() != ScriptValue::Kind::Map) return false;
    if (levels == 0) return true;
    const auto is_deep = [levels](const ScriptValue& part) { return is_deeper_than(part, levels - 1); };
    if (const ScriptValue::List* items = value.as_list()) return std::ranges::any_of(*items, is_deep);
    return std::ranges::any_of(*value.as_map(), is_deep, &ScriptValue::Map::value_type::second);
}

/// A string from C++ may hold any bytes, and a RON string only UTF-8.
void write_saved_text(std::string_view text, ron::Visitor& out) {
    find_invalid_utf8(text) ? out.bytes(text) : out.string(text);
}

void write_saved_value(const ScriptValue& value, ron::Visitor& out) {
    switch (value.kind()) {
    case ScriptValue::Kind::String: return write_saved_text(*value.as_string(), out);
    case ScriptValue::Kind::Vec3:
        out.begin(ron::Kind::Tuple, "Vec3");
        for (const float part : {value.as_vec3()->x, value.as_vec3()->y, value.as_vec3()->z}) out.float32(part);
        return out.end(ron::Kind::Tuple);
    case ScriptValue::Kind::Entity:
        out.begin(ron::Kind::Tuple, "Entity");
        out.unsigned_integer(value.as_entity()->id);
        return out.end(ron::Kind::Tuple);
    case ScriptValue::Kind::List:
        out.begin(ron::Kind::List, {});
        for (const ScriptValue& item : *value.as_list()) write_saved_value(item, out);
        return out.end(ron::Kind::List);
    case ScriptValue::Kind::Map:
        out.begin(ron::Kind::Map, {});
        for (const auto& [key, item] : *value.as_map()) {
            write_saved_text(key, out);
            write_saved_value(item, out);
        }
        return out.end(ron::Kind::Map);
    default: return value.visit(out);
    }
}

/// Throws the `Diagnostic` of the first fault.
class SavedReader {
public:
    explicit SavedReader(const SourceFile& file) : file_(file) {}

    [[nodiscard]] ScriptValue::Map document(const ron::Value& root) const {
        if (!root.is_struct()) throw wrong_kind(file_, root, "a saved data file", "a struct, as in `(version: 1)`");
        if (const ron::Value* version = root.find("version")) {
            if (auto known = check_version(file_, *version, "saved data", saved_version); !known) {
                throw std::move(known.error());
            }
        }
        constexpr std::array<std::string_view, 2> fields{"version", "values"};
        for (const ron::Entry& entry : root.entries()) {
            const std::string_view name = entry.key.text();
            if (std::ranges::contains(fields, name)) continue;
            throw file_.error(entry.key.span(), Phase::Load, "UnknownField",
                              std::format("a saved data file has no field `{}`", name), did_you_mean(name, fields));
        }
        const ron::Value* values = root.find("values");
        if (values == nullptr) return {};
        if (values->kind() != ron::Kind::Map) throw wrong_kind(file_, *values, "`values`", "a map");
        return map(*values);
    }

private:
    static bool is_text(const ron::Value& written) {
        return written.kind() == ron::Kind::String || written.kind() == ron::Kind::Bytes;
    }

    [[nodiscard]] ScriptValue::Map map(const ron::Value& written) const {
        ScriptValue::Map entries;
        for (const auto& [key, item] : written.entries()) {
            if (!is_text(key)) throw wrong_kind(file_, key, "a key", "a string");
            entries.insert_or_assign(std::string{key.text()}, value(item));
        }
        return entries;
    }

    [[nodiscard]] ScriptValue value(const ron::Value& written) const {
        const std::span<const ron::Value> parts = written.items();
        if (is_text(written)) return written.text();
        switch (written.kind()) {
        case ron::Kind::None: return {};
        case ron::Kind::Some: return value(parts.front());
        case ron::Kind::Bool: return *written.as_bool();
        case ron::Kind::Float: return *written.as_double();
        case ron::Kind::Map: return map(written);
        case ron::Kind::Integer:
            if (written.as_int()) return *written.as_int();
            break;
        case ron::Kind::List: {
            ScriptValue::List items;
            items.reserve(parts.size());
            for (const ron::Value& part : parts) items.push_back(value(part));
            return items;
        }
        default: break;
        }
        const auto is_float = [](const ron::Value& part) { return part.as_float().has_value(); };
        if (written.name() == "Vec3" && parts.size() == 3 && std::ranges::all_of(parts, is_float)) {
            return Vec3{*parts[0].as_float(), *parts[1].as_float(), *parts[2].as_float()};
        }
        if (written.name() == "Entity" && parts.size() == 1 && parts[0].as_unsigned()) {
            return Entity{*parts[0].as_unsigned()};
        }
        throw file_.error(written.span(), Phase::Load, "BadValue", "a script cannot hold this value",
                          "write a 64-bit number, bool, string, list, map, `None`, `Vec3(x, y, z)` or `Entity(id)`");
    }

    const SourceFile& file_;
};

} // namespace

bool nests_too_deeply_to_save(const ScriptValue& value) {
    return is_deeper_than(value, deepest_saved_value);
}

std::string saved_file_text(const ScriptValue::Map& values) {
    std::string text = std::format("(\n    version: {},\n    values: {{\n", saved_version);
    for (const auto& [key, value] : values) {
        text += std::format("        {}: {},\n", ron::write([&](ron::Visitor& out) { write_saved_text(key, out); }),
                            ron::write([&](ron::Visitor& out) { write_saved_value(value, out); }));
    }
    return text + "    },\n)\n";
}

std::expected<ScriptValue::Map, Diagnostic> parse_saved_file(const SourceFile& file) {
    std::expected<ron::Value, Diagnostic> root = ron::parse(file, {.nesting = ron::deepest_nesting});
    if (!root) return std::unexpected{std::move(root.error())};
    try {
        return SavedReader{file}.document(*root);
    } catch (Diagnostic& fault) {
        return std::unexpected{std::move(fault)};
    }
}

} // namespace troupe::api
