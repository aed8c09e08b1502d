#include "troupe/graph/file/reader.hpp"

#include "troupe/base/read_float.hpp"
#include "troupe/base/text.hpp"
#include "troupe/graph/check/wording.hpp"
#include "troupe/ron/json.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <format>
#include <utility>

namespace troupe::graph {
namespace {

using Keys = std::span<const std::string_view>;

/// Several times what any object needs. It bounds the errors that one file can give.
constexpr std::size_t max_keys = 32;
/// Past this many, it is no graph with mistakes but some other file.
constexpr std::size_t max_errors = 1'000;

constexpr auto graph_keys = std::to_array<std::string_view>({"version", "name", "nodes", "connections", "boxes"});
constexpr auto node_keys = std::to_array<std::string_view>({"id", "kind", "inputs", "position", "comment"});
constexpr auto box_keys = std::to_array<std::string_view>({"text", "position", "size"});
constexpr auto connection_keys = std::to_array<std::string_view>({"from", "to"});

std::string_view json_name(ron::Kind kind) {
    switch (kind) {
    case ron::Kind::Bool: return "true or false";
    case ron::Kind::String: return "a string";
    case ron::Kind::List: return "an array";
    case ron::Kind::Map: return "an object";
    case ron::Kind::None: return "null";
    default: return "a number";
    }
}

bool is_numbers(const ron::Value& value, std::size_t count) {
    return value.kind() == ron::Kind::List && value.items().size() == count &&
           std::ranges::all_of(value.items(), [](const ron::Value& item) { return item.as_double().has_value(); });
}

class Reader {
public:
    Reader(const SourceFile& source, Reading& reading) : source_(source), reading_(reading) {}

    void read(const ron::Value& root) {
        if (!check_version(root) || !check_object(root, "a graph", graph_keys, graph_keys.size() - 1)) return;
        const ron::Value* name = field(root, "name", ron::Kind::String);
        const ron::Value* nodes = field(root, "nodes", ron::Kind::List);
        const ron::Value* wires = field(root, "connections", ron::Kind::List);
        const bool has_too_many_nodes = nodes != nullptr && nodes->items().size() > max_nodes;
        const bool has_too_many_wires = wires != nullptr && wires->items().size() > max_connections;
        if (has_too_many_nodes) report(nodes->items()[max_nodes], too_many_nodes(nodes->items().size()));
        if (has_too_many_wires) report(wires->items()[max_connections], too_many_connections(wires->items().size()));
        if (has_too_many_nodes || has_too_many_wires || nodes == nullptr) return;

        for (const ron::Value& node : nodes->items()) {
            if (gives_up_at(node)) return;
            read_node(node);
        }
        node_id_.clear();
        if (wires != nullptr) {
            for (const ron::Value& wire : wires->items()) {
                if (gives_up_at(wire)) return;
                read_connection(wire);
            }
        }
        if (const ron::Value* boxes = field(root, "boxes", ron::Kind::List)) read_boxes(boxes->items());
        reading_.graph.emplace(std::string{name != nullptr ? name->text() : ""}, std::move(nodes_), std::move(wires_),
                               std::move(boxes_));
    }

private:
    [[nodiscard]] std::string_view spelling(const ron::Value& value) const {
        return source_.text().substr(value.span().offset, value.span().length);
    }

    void report(const ron::Value& at, GraphError error) {
        reading_.has_gaps = reading_.has_gaps || error.code == GraphErrorCode::InvalidFormat;
        reading_.errors.push_back(source_.error(at.span(), Phase::Compile, std::string{name_of(error.code)},
                                                std::move(error.message), std::move(error.hint)));
        reading_.errors.back().node = node_id_;
    }

    void malformed(const ron::Value& at, std::string message, std::string hint = {}) {
        report(at, {GraphErrorCode::InvalidFormat, std::move(message), std::move(hint)});
    }

    bool gives_up_at(const ron::Value& next) {
        if (reading_.errors.size() < max_errors) return false;
        node_id_.clear();
        malformed(next, std::format("after {} errors, the rest of the file is not read", reading_.errors.size()));
        return true;
    }

    /// The keys of another version mean nothing to this one, so it is looked at first.
    bool check_version(const ron::Value& root) {
        const ron::Value* version = root.find("version");
        if (version == nullptr || version->as_double() == 1.0) return true;
        if (version->as_double() > 1.0) {
            malformed(*version,
                      std::format("this graph is of version {}, and the newest that is known here is 1",
                                  ticked(spelling(*version))),
                      "it needs a newer Troupe");
        } else {
            malformed(*version, std::format("`version` must be 1, not {}", ticked(spelling(*version))));
        }
        return false;
    }

    /// Whether its entries can be gone through.
    bool check_entries(const ron::Value& object, std::string_view what) {
        if (object.kind() != ron::Kind::Map) {
            malformed(object, std::format("{} must be an object, not {}", what, json_name(object.kind())));
            return false;
        }
        const std::span<const ron::Entry> entries = object.entries();
        if (entries.size() > max_keys) {
            malformed(object, std::format("{} cannot have {} keys", what, entries.size()));
            return false;
        }
        for (std::size_t i = 1; i < entries.size(); ++i) {
            const ron::Value& key = entries[i].key;
            if (std::ranges::any_of(entries.first(i), [&](const auto& e) { return e.key.text() == key.text(); })) {
                malformed(key, std::format("the key {} is given twice", ticked(key.text())));
            }
        }
        return true;
    }

    /// The first `required` of the `keys` must be there. One that is merely misspelt makes one error, not two.
    bool check_object(const ron::Value& object, std::string_view what, Keys keys, std::size_t required) {
        if (!check_entries(object, what)) return false;
        std::vector<std::string_view> misspelt;
        for (const ron::Entry& entry : object.entries()) {
            const std::string_view key = entry.key.text();
            if (std::ranges::contains(keys, key)) continue;
            malformed(entry.key, std::format("{} has no key {}", what, ticked(key)), offer(key, keys, "its keys are"));
            if (const auto meant = nearest_name(key, keys)) misspelt.push_back(*meant);
        }
        std::string missing;
        for (const std::string_view key : keys.first(required)) {
            if (object.find(key) != nullptr || std::ranges::contains(misspelt, key)) continue;
            missing += (missing.empty() ? "" : " and ") + ticked(key);
        }
        if (!missing.empty()) malformed(object, std::format("{} needs {}", what, missing));
        return true;
    }

    /// Null if it is absent or of another kind.
    const ron::Value* field(const ron::Value& object, std::string_view key, ron::Kind kind) {
        const ron::Value* value = object.find(key);
        if (value == nullptr || value->kind() == kind) return value;
        malformed(*value, std::format("`{}` must be {}, not {}", key, json_name(kind), json_name(value->kind())));
        return nullptr;
    }

    void read_node(const ron::Value& object) {
        const ron::Value* given_id = object.find("id");
        const bool has_id = given_id != nullptr && is_valid_id(given_id->as_string().value_or(""));
        node_id_ = has_id ? given_id->text() : "";
        if (!check_object(object, "a node", node_keys, 2)) return;
        if (field(object, "id", ron::Kind::String) != nullptr && !has_id)
            report(*given_id, malformed_id(given_id->text()));

        Node node{.id = node_id_};
        const ron::Value* kind = field(object, "kind", ron::Kind::String);
        if (const ron::Value* inputs = object.find("inputs"); inputs != nullptr && check_entries(*inputs, "`inputs`")) {
            for (const auto& [key, value] : inputs->entries()) {
                node.inputs.insert_or_assign(std::string{key.text()}, read_literal(key.text(), value));
            }
        }
        node.position = read_pair(object, "position", "[x, y]");
        if (const ron::Value* comment = field(object, "comment", ron::Kind::String)) node.comment = comment->text();
        if (!has_id || kind == nullptr) return;
        node.kind = find_node_kind(kind->text()).value_or(NodeKind::Unknown);
        if (node.kind == NodeKind::Unknown) node.unknown_kind = kind->text();
        nodes_.push_back(std::move(node));
    }

    void read_boxes(std::span<const ron::Value> objects) {
        if (objects.size() > max_boxes) return report(objects[max_boxes], too_many_boxes(objects.size()));
        for (const ron::Value& object : objects) {
            if (gives_up_at(object)) return;
            if (!check_object(object, "a box", box_keys, box_keys.size())) continue;
            const ron::Value* text = field(object, "text", ron::Kind::String);
            const std::optional<NodePosition> position = read_pair(object, "position", "[x, y]");
            const std::optional<NodePosition> size = read_pair(object, "size", "[width, height]");
            if (text != nullptr && position && size)
                boxes_.emplace_back(std::string{text->text()}, *position, size->x, size->y);
        }
    }

    /// Nothing if it is absent or malformed.
    std::optional<NodePosition> read_pair(const ron::Value& object, std::string_view key, std::string_view form) {
        const ron::Value* value = object.find(key);
        if (value == nullptr) return std::nullopt;
        if (!is_numbers(*value, 2)) {
            malformed(*value, std::format("`{}` must be two numbers: {}", key, form));
            return std::nullopt;
        }
        const auto whole = [&](std::size_t axis) {
            return static_cast<std::int32_t>(
                std::clamp<double>(std::round(*value->items()[axis].as_double()), INT32_MIN, INT32_MAX));
        };
        return NodePosition{whole(0), whole(1)};
    }

    /// From the digits: by way of a `double`, it would be rounded twice.
    [[nodiscard]] std::optional<float> read_part(const ron::Value& number) const {
        const std::string_view digits = spelling(number);
        float part = 0;
        const bool is_read = read_float(digits, part).ec == std::errc{};
        return is_read ? part : number.as_float();
    }

    Literal read_literal(std::string_view input, const ron::Value& value) {
        const auto refuse = [&](std::string_view fault, std::string hint) {
            report(value, {GraphErrorCode::InvalidLiteral, std::format("the value of {} {}", ticked(input), fault),
                           std::move(hint)});
            reading_.bad_literals.insert({node_id_, std::string{input}});
            return Literal{};
        };
        if (value.kind() == ron::Kind::None) return Nil{};
        if (const auto flag = value.as_bool()) return *flag;
        if (const auto text = value.as_string()) return std::string{*text};
        if (const auto integer = value.as_int()) return *integer;
        if (const auto number = value.as_double()) {
            if (spelling(value).find_first_of(".eE") != std::string_view::npos) return *number;
            return refuse("does not fit the 64 bits of an Int", "to make it a Float, add `.0`");
        }
        if (!is_numbers(value, 3)) {
            return refuse("is no literal", "give true, false, a number, a string, [x, y, z] or null");
        }
        const std::optional<float> x = read_part(value.items()[0]);
        const std::optional<float> y = read_part(value.items()[1]);
        const std::optional<float> z = read_part(value.items()[2]);
        return x && y && z ? Literal{Vec3{*x, *y, *z}} : refuse("does not fit the 32-bit floats of a Vec3", {});
    }

    std::optional<Port> read_port(const ron::Value& object, std::string_view key) {
        const ron::Value* value = field(object, key, ron::Kind::String);
        if (value == nullptr) return std::nullopt;
        const std::string_view text = value->text();
        const std::size_t dot = text.find('.');
        if (dot != std::string_view::npos && is_valid_id(text.substr(0, dot)) && is_valid_id(text.substr(dot + 1))) {
            return Port{std::string{text.substr(0, dot)}, std::string{text.substr(dot + 1)}};
        }
        malformed(*value, std::format("{} does not name a port", ticked(text)),
                  "write a node's id, a dot and the port's name, as in `start.out`");
        return std::nullopt;
    }

    void read_connection(const ron::Value& object) {
        if (!check_object(object, "a connection", connection_keys, connection_keys.size())) return;
        std::optional<Port> from = read_port(object, "from");
        std::optional<Port> to = read_port(object, "to");
        if (from && to) wires_.push_back({std::move(*from), std::move(*to)});
    }

    const SourceFile& source_;
    Reading& reading_;
    /// Of the node being read, if it has a sound one.
    std::string node_id_;
    std::vector<Node> nodes_;
    std::vector<Connection> wires_;
    std::vector<CommentBox> boxes_;
};

} // namespace

Reading read_leniently(const SourceFile& source) {
    Reading reading;
    if (std::expected<ron::Value, Diagnostic> root = ron::parse_json(source)) {
        reading.root = std::move(*root);
        Reader{source, reading}.read(reading.root);
    } else {
        Diagnostic& error = reading.errors.emplace_back(std::move(root.error()));
        error.phase = Phase::Compile;
        error.code = name_of(GraphErrorCode::InvalidFormat);
    }
    return reading;
}

} // namespace troupe::graph
