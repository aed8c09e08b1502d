#include "troupe/graph_wasm/manifest.hpp"

#include "troupe/base/limits.hpp"
#include "troupe/base/text.hpp"
#include "troupe/graph/node_graph.hpp"

#include <nlohmann/json.hpp>

#include <cmath>
#include <format>
#include <stdexcept>

namespace troupe::wasm {
namespace {

using graph::NodeKind;
using Json = nlohmann::json;

/// Caught in `read_manifest`.
struct Refusal : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Before parsing, which takes some seventy bytes for each open bracket.
void check_nesting(std::string_view json) {
    const auto limit = static_cast<std::int64_t>(Limits{}.nesting);
    std::int64_t depth = 0;
    bool in_string = false;
    for (std::size_t at = 0; at < json.size(); ++at) {
        const char byte = json[at];
        if (byte == '\\') ++at;
        if (byte == '"') in_string = !in_string;
        if (in_string) continue;
        if (byte == '[' || byte == '{') ++depth;
        if (byte == ']' || byte == '}') --depth;
        if (depth > limit) throw Refusal{std::format("it nests more than {} deep", limit)};
    }
}

/// An object of the manifest. `path` comes before the name of a key in a message.
struct Fields {
    const Json& object;
    std::string path;

    [[noreturn]] void refuse(std::string_view key, std::string_view wanted) const {
        throw Refusal{std::format("`{}{}` must be {}", path, key, wanted)};
    }

    [[nodiscard]] const Json& at(std::string_view key) const {
        const auto found = object.find(key);
        if (found == object.end()) throw Refusal{std::format("`{}{}` is missing", path, key)};
        return *found;
    }

    [[nodiscard]] std::uint32_t whole(std::string_view key, std::uint32_t least, std::uint32_t most) const {
        const double value = at(key).is_number() ? at(key).get<double>() : -1;
        if (value < least || value > most || value != std::floor(value)) {
            refuse(key, std::format("a whole number from {} to {}", least, most));
        }
        return static_cast<std::uint32_t>(value);
    }

    [[nodiscard]] std::string text(std::string_view key) const {
        if (!at(key).is_string()) refuse(key, "a string");
        return at(key).get<std::string>();
    }

    [[nodiscard]] std::vector<std::string> texts(std::string_view key) const {
        const Json& list = at(key);
        if (!list.is_array() || !std::ranges::all_of(list, &Json::is_string)) refuse(key, "a list of strings");
        return list.get<std::vector<std::string>>();
    }
};

NodeKind read_event_kind(const Fields& fields) {
    const std::string name = fields.text("kind");
    std::vector<std::string_view> events;
    for (const graph::NodeKindInfo& info : graph::node_kinds()) {
        if (info.role != graph::NodeRole::Event) continue;
        if (info.name == name) return info.kind;
        events.push_back(info.name);
    }
    const std::string hint = did_you_mean(name, events);
    fields.refuse("kind", std::format("a kind of event, not `{}`{}{}", quotable(name), hint.empty() ? "" : "; ", hint));
}

ManifestEvent read_event(const Fields& fields) {
    ManifestEvent event{.kind = read_event_kind(fields), .entry = fields.whole("entry", 0, INT32_MAX)};
    if (event.kind == NodeKind::OnMessage) event.channel = fields.text("channel");
    if (event.kind == NodeKind::OnTimer) {
        const Json& interval = fields.at("interval");
        event.interval = interval.is_number() ? interval.get<double>() : 0;
        if (event.interval <= 0) fields.refuse("interval", "a number above 0");
    }
    return event;
}

Manifest read_fields(const Json& root) {
    if (!root.is_object()) throw Refusal{"it must be a JSON object"};
    const Fields fields{root, ""};
    if (const std::uint32_t abi = fields.whole("abi", 0, INT32_MAX); abi != abi_version) {
        throw Refusal{std::format("it is for ABI version {}, and this build runs version {}", abi, abi_version)};
    }
    Manifest manifest{.nodes = fields.texts("nodes"),
                      .strings = fields.texts("strings"),
                      .registers = fields.whole("registers", 0, UINT32_MAX),
                      .frame = fields.whole("frame", min_frame_cells, max_frame_cells)};
    const Json& events = fields.at("events");
    if (!events.is_array() || events.size() > graph::max_nodes || !std::ranges::all_of(events, &Json::is_object)) {
        fields.refuse("events", std::format("a list of at most {} objects", graph::max_nodes));
    }
    for (const Json& event : events) {
        manifest.events.push_back(read_event({event, std::format("events[{}].", manifest.events.size())}));
    }
    return manifest;
}

/// Without the library's own code, such as `[json.exception.parse_error.101]`.
std::string cause_of(const Json::exception& error) {
    const std::string_view text = error.what();
    return quotable(text.substr(text.find(' ') + 1), 200);
}

std::unexpected<Diagnostic> invalid(std::string_view cause) {
    return std::unexpected{
        Diagnostic{.code = "InvalidManifest", .message = std::format("the module's manifest is wrong: {}", cause)}};
}

} // namespace

std::expected<std::string, Diagnostic> write_manifest(const Manifest& manifest) {
    using Ordered = nlohmann::ordered_json;
    Ordered events = Ordered::array();
    for (const ManifestEvent& event : manifest.events) {
        events.push_back({{"kind", name_of(event.kind)}, {"entry", event.entry}});
        if (event.kind == NodeKind::OnTimer) events.back()["interval"] = event.interval;
        if (event.kind == NodeKind::OnMessage) events.back()["channel"] = event.channel;
    }
    const Ordered root{{"abi", abi_version},          {"nodes", manifest.nodes},
                       {"strings", manifest.strings}, {"registers", manifest.registers},
                       {"frame", manifest.frame},     {"events", events}};
    try {
        return root.dump();
    } catch (const Json::exception& error) {
        return invalid(cause_of(error));
    }
}

std::expected<Manifest, Diagnostic> read_manifest(std::string_view json) {
    try {
        check_nesting(json);
        return read_fields(Json::parse(json));
    } catch (const Json::exception& error) {
        return invalid("it is not JSON: " + cause_of(error));
    } catch (const Refusal& refusal) {
        return invalid(refusal.what());
    }
}

} // namespace troupe::wasm
