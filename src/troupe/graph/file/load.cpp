#include "troupe/graph/check/validator.hpp"
#include "troupe/graph/file/reader.hpp"
#include "troupe/graph/graph_file.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace troupe::graph {
namespace {

using enum GraphErrorCode;

/// Finds where in a file's JSON a fault of its graph lies.
class Places {
public:
    explicit Places(const ron::Value& root) : root_(root) {
        for (const ron::Value& node : items_of("nodes")) nodes_[text_at(node, "id")].push_back(&node);
        for (const ron::Value& wire : items_of("connections"))
            wires_[{text_at(wire, "from"), text_at(wire, "to")}] = &wire;
    }

    [[nodiscard]] Span of(const GraphError& error) const {
        if (error.connection) {
            const ron::Value& wire = *wires_.at({text_of(error.connection->from), text_of(error.connection->to)});
            return error.port ? wire.find(error.port == error.connection->to ? "to" : "from")->span() : wire.span();
        }
        const auto found = nodes_.find(error.node);
        if (error.node.empty() || found == nodes_.end()) return root_.span();
        const std::vector<const ron::Value*>& nodes = found->second;
        if (error.code == DuplicateNodeId) return nodes.back()->find("id")->span();
        for (const ron::Value* node : nodes) {
            if (const std::optional<Span> span = within(*node, error)) return *span;
        }
        return nodes.front()->span();
    }

private:
    static std::string_view text_at(const ron::Value& object, std::string_view key) {
        const ron::Value* value = object.find(key);
        return value != nullptr ? value->as_string().value_or("") : "";
    }

    static std::optional<Span> within(const ron::Value& node, const GraphError& error) {
        if (error.code == UnknownNodeKind) {
            const ron::Value* kind = node.find("kind");
            return kind != nullptr && !find_node_kind(kind->text()) ? std::optional{kind->span()} : std::nullopt;
        }
        const ron::Value* inputs = node.find("inputs");
        if (inputs == nullptr) return std::nullopt;
        for (const auto& [key, value] : inputs->entries()) {
            if (key.text() == error.input) return (error.code == UnknownPort ? key : value).span();
        }
        return std::nullopt;
    }

    [[nodiscard]] std::span<const ron::Value> items_of(std::string_view key) const {
        const ron::Value* list = root_.find(key);
        return list != nullptr ? list->items() : std::span<const ron::Value>{};
    }

    const ron::Value& root_;
    std::map<std::string_view, std::vector<const ron::Value*>> nodes_;
    std::map<std::pair<std::string_view, std::string_view>, const ron::Value*> wires_;
};

/// Whether it may be there only because of something that the reader has reported.
bool may_follow_from(const Reading& reading, const GraphError& error) {
    if (error.code == InvalidLiteral && reading.bad_literals.contains({error.node, error.input})) return true;
    return reading.has_gaps && (error.code == UnknownNode || error.code == NoEventNode || error.code == TypeMismatch ||
                                error.code == InvalidLiteral);
}

void sort_by_place(Diagnostics& diagnostics) {
    std::ranges::stable_sort(diagnostics, {}, [](const Diagnostic& d) { return std::pair{d.line, d.column}; });
}

LoadedGraph load(const SourceFile& source, const FunctionTable* functions) {
    Reading reading = read_leniently(source);
    LoadedGraph loaded{.diagnostics = std::move(reading.errors)};
    if (const std::optional<NodeGraph>& graph = reading.graph) {
        Validation validation = validate_parts(graph->name(), graph->nodes(), graph->connections(), functions);
        if (loaded.diagnostics.empty()) loaded.resolved = std::move(validation.resolved);
        std::optional<Places> places;
        for (const GraphError& error : loaded.resolved ? validation.warnings : validation.errors) {
            if (may_follow_from(reading, error)) continue;
            if (!places) places.emplace(reading.root);
            Diagnostic& placed = loaded.diagnostics.emplace_back(source.error(
                places->of(error), Phase::Compile, std::string{name_of(error.code)}, error.message, error.hint));
            placed.severity = loaded.resolved ? Severity::Warning : Severity::Error;
            placed.node = error.node;
        }
    }
    sort_by_place(loaded.diagnostics);
    return loaded;
}

} // namespace

std::expected<NodeGraph, Diagnostics> read_graph(const SourceFile& source) {
    Reading reading = read_leniently(source);
    if (reading.errors.empty()) return std::move(*reading.graph);
    sort_by_place(reading.errors);
    return std::unexpected{std::move(reading.errors)};
}

LoadedGraph load_graph(const SourceFile& source, const FunctionTable& functions) {
    return load(source, &functions);
}

LoadedGraph load_graph(const SourceFile& source) {
    return load(source, nullptr);
}

} // namespace troupe::graph
