#include "troupe/editor/nodes/document/catalog.hpp"

#include "troupe/backends/graph/declared_call.hpp"
#include "troupe/editor/nodes/document/variables.hpp"
#include "troupe/editor/ui/wording.hpp"
#include "troupe/graph/check/ports.hpp"
#include "troupe/graph/check/wording.hpp"

#include <algorithm>
#include <format>
#include <ranges>
#include <utility>

namespace troupe::editor::nodes {
namespace {

/// A Call's arguments come after its setting `function`.
std::span<const graph::InputInfo> call_arguments() {
    return std::span{info_of(NodeKind::Call).inputs}.subspan(1);
}

/// Whether a wire of that type can ever bring it what it takes. A whole Float serves as an Int.
bool may_take(const ScriptParameter& parameter, DataType type) {
    return type == DataType::Any || graph::takes(parameter, type) ||
           (type == DataType::Float && parameter.type == ScriptType::Int);
}

/// Arithmetic takes less than its `Any` says, and a Call does not turn its arguments into text.
bool may_bring(DataType type, const LooseEnd& input) {
    if (is_arithmetic(input.kind) && input.type == DataType::Any) {
        return arithmetic_result(input.kind, type, DataType::Float).has_value();
    }
    if (input.kind == NodeKind::Call && input.type == DataType::String)
        return type == input.type || type == DataType::Any;
    return fits(type, input.type);
}

Literal first_value(const ScriptParameter& parameter) {
    if (parameter.type == ScriptType::Who) return std::string{"self"};
    return graph::convert_literal({}, port_type_of(parameter.type)).value_or(Literal{});
}

} // namespace

Recipe variable_recipe(NodeKind kind, const std::string& name) {
    const bool sets = kind == NodeKind::SetVariable;
    const std::string id = (sets ? "set_" : "get_") + name;
    return {.key = (sets ? "Set " : "Get ") + name,
            .label = (sets ? "Set " : "Get ") + name,
            .heading = std::string{name_of(graph::NodeCategory::Variable)},
            .node = {.id = graph::is_valid_id(id) ? id : "", .kind = kind, .inputs = {{"name", name}}}};
}

DataType port_type_of(ScriptType type) {
    switch (type) {
    case ScriptType::Bool: return DataType::Bool;
    case ScriptType::Int: return DataType::Int;
    case ScriptType::Float: return DataType::Float;
    case ScriptType::String:
    case ScriptType::Name: return DataType::String;
    case ScriptType::Vec3: return DataType::Vec3;
    case ScriptType::Entity:
    case ScriptType::Who: return DataType::Entity;
    default: return DataType::Any;
    }
}

std::size_t argument_count(const NodeGraph& graph, const graph::Node& call) {
    const auto is_used = [&](std::string_view name) {
        return call.inputs.contains(name) || graph.wire_into(call.input(name)) != nullptr;
    };
    std::size_t count = call_arguments().size();
    while (count > 0 && !is_used(call_arguments()[count - 1].name)) --count;
    return count;
}

Catalog::Catalog(std::shared_ptr<const ScriptBindings> bindings) : index_(std::move(bindings)), table_(index_.table()) {
    for (const auto declared : {index_.bindings()->globals(), index_.bindings()->functions()}) {
        for (const ScriptBindings::Function& function : declared) add_function(*function);
    }
    for (const std::string& name : table_.names) {
        if (!forms_.contains(name)) add_function(*index_.named(name).back());
    }
    std::ranges::stable_sort(calls_, {}, &Recipe::heading);
}

void Catalog::add_function(const ScriptFunction& function) {
    if (function.is_absent) return;
    std::vector<const ScriptFunction*>& forms = forms_[function.name];
    forms.push_back(&function);
    const std::string_view section = !function.section.empty() ? function.section : function.extension;
    Recipe recipe{.key = forms.size() == 1 ? function.name : std::format("{}/{}", function.name, forms.size()),
                  .label = function.name,
                  .heading = std::format("Functions: {}", section),
                  .node = {.id = graph::is_valid_id(function.name) ? function.name : "",
                           .kind = NodeKind::Call,
                           .inputs = {{"function", function.name}}}};
    for (const auto& [parameter, argument] : std::views::zip(function.parameters, call_arguments())) {
        recipe.detail += (recipe.detail.empty() ? "" : ", ") + parameter.name;
        if (!parameter.is_optional) recipe.node.inputs.emplace(argument.name, first_value(parameter));
    }
    calls_.push_back(std::move(recipe));
}

std::vector<Recipe> Catalog::recipes(const NodeGraph& graph, const std::optional<LooseEnd>& end) const {
    const std::vector<Variable> variables = variables_of(graph);
    std::vector<Recipe> all;
    for (const graph::NodeKindInfo& info : graph::node_kinds()) {
        all.push_back({.key = std::string{info.name},
                       .label = title_of(info.name),
                       .heading = std::string{name_of(info.category)},
                       .node = {.kind = info.kind}});
        if (info.category != graph::NodeCategory::Variable) continue;
        for (const Variable& variable : variables) all.push_back(variable_recipe(info.kind, variable.name));
    }
    all.append_range(calls_);
    if (end) std::erase_if(all, [&](const Recipe& recipe) { return !port_for(recipe.node, *end); });
    return all;
}

std::optional<std::string> Catalog::port_for(const graph::Node& node, const LooseEnd& end) const {
    const graph::NodeKindInfo& info = info_of(node.kind);
    if (end.type == DataType::Flow) {
        if (end.is_output) return info.role == graph::NodeRole::Flow ? std::optional{std::string{"in"}} : std::nullopt;
        return info.flow_outputs.empty() ? std::nullopt : std::optional{std::string{info.flow_outputs[0]}};
    }
    const ScriptFunction* function = function_of({}, node);
    std::optional<std::string> best;
    int best_rank = 0;
    // Its own type is best. Nearly anything converts to a String, so that comes last.
    const auto offer = [&](std::string_view name, DataType type) {
        const int rank = type == end.type && type != DataType::String                       ? 4
                         : name == "name" && info.category == graph::NodeCategory::Variable ? 1
                         : type == end.type || type == DataType::Any                        ? 3
                                                                                            : 2;
        if (rank <= best_rank) return;
        best = name;
        best_rank = rank;
    };
    if (!end.is_output) {
        for (const graph::OutputInfo& output : info.outputs) {
            const DataType type = function != nullptr ? port_type_of(function->result) : output.type;
            const bool is_void = function != nullptr && function->result == ScriptType::Nil;
            const bool is_possible =
                !is_arithmetic(node.kind) || (end.type != DataType::Bool && end.type != DataType::Entity);
            if (!is_void && is_possible && may_bring(type, end)) offer(output.name, type);
        }
    } else if (function != nullptr) {
        for (const auto& [parameter, argument] : std::views::zip(function->parameters, call_arguments())) {
            if (may_take(parameter, end.type)) offer(argument.name, port_type_of(parameter.type));
        }
    } else {
        for (const graph::InputInfo& input : info.inputs) {
            const bool is_operand = is_arithmetic(node.kind) && input.type == DataType::Any;
            if (input.is_setting || (input.name == "name" && node.inputs.contains("name"))) continue;
            if (is_operand ? arithmetic_result(node.kind, end.type, DataType::Float).has_value()
                           : fits(end.type, input.type)) {
                offer(input.name, input.type);
            }
        }
    }
    return best;
}

Edit Catalog::add(NodeGraph& graph, GraphSelection& selection, const Recipe& recipe, NodePosition corner,
                  const std::optional<LooseEnd>& end) const {
    const std::string wanted = recipe.node.id.empty() ? "" : graph::free_id(graph.nodes(), recipe.node.id);
    const std::expected<graph::Node, graph::GraphError> node = graph.add_node(recipe.node.kind, wanted);
    if (!node) return std::unexpected{node.error()};
    selection = {.nodes = {node->id}};
    Edit made = graph.set_position(node->id, corner);
    for (const auto& [name, value] : recipe.node.inputs) {
        if (made) made = graph.set_literal(node->input(name), value);
    }
    const std::optional<std::string> name = end ? port_for(recipe.node, *end) : std::nullopt;
    if (!made || !name) return made;

    // A fresh one gives a Float, which a Vec3 input would refuse.
    if (is_arithmetic(node->kind) && !end->is_output && end->type == DataType::Vec3) {
        made = graph.set_literal(node->input("a"), Vec3{});
    }
    const Port port{node->id, *name};
    return made.and_then(
        [&] { return rewire(graph, end->is_output ? Connection{end->port, port} : Connection{port, end->port}); });
}

const ScriptFunction* Catalog::function_of(const NodeGraph& graph, const graph::Node& node) const {
    const auto setting = node.inputs.find("function");
    if (node.kind != NodeKind::Call || setting == node.inputs.end()) return nullptr;
    const auto forms = forms_.find(graph::text_of(setting->second));
    if (forms == forms_.end()) return nullptr;

    const std::size_t count = argument_count(graph, node);
    const auto misfit = [&](const ScriptFunction* form) {
        std::size_t faults = count > form->parameters.size() ? call_arguments().size() * count : 0;
        for (const auto& [parameter, argument] : std::views::zip(form->parameters, call_arguments())) {
            if (graph.wire_into(node.input(argument.name)) != nullptr) continue;
            const auto given = node.inputs.find(argument.name);
            const bool is_given = given != node.inputs.end();
            if (!may_take(parameter, is_given ? graph::type_of(given->second) : DataType::Any) ||
                (!is_given && !parameter.is_optional))
                ++faults;
        }
        return faults;
    };
    return std::ranges::min(forms->second, {}, misfit);
}

Edit Catalog::connect(NodeGraph& graph, const Connection& wire, DataType type) const {
    if (Edit made = rewire(graph, wire); !made || type == DataType::Flow) return made;
    const graph::Node& target = *graph.find_node(wire.to.node);
    const graph::PortInfo input = *find_port(target.kind, wire.to.name);
    const ScriptFunction* function = function_of(graph, target);
    if (function == nullptr) {
        return fits(type, input.type) ? Edit{} : std::unexpected{type_mismatch(wire, type, input.type)};
    }
    const std::size_t index = input.index - 1;
    const auto takes_it = [&](const ScriptFunction* form) {
        return index < form->parameters.size() && may_take(form->parameters[index], type);
    };
    if (index >= function->parameters.size() || std::ranges::any_of(forms_.at(function->name), takes_it)) return {};
    const ScriptParameter& parameter = function->parameters[index];
    return std::unexpected{graph::GraphError{graph::GraphErrorCode::TypeMismatch,
                                             std::format("parameter `{}` of `{}` must be of the type {}, but {} is {}",
                                                         parameter.name, function->name, name_of(parameter.type),
                                                         graph::ticked(wire.from), graph::with_article(type))}};
}

} // namespace troupe::editor::nodes
