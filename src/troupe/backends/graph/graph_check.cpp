#include "troupe/backends/graph/graph_check.hpp"

#include "troupe/backends/graph/declared_call.hpp"
#include "troupe/graph/compiler/input_puller.hpp"
#include "troupe/graph/file/reader.hpp"

#include <algorithm>
#include <map>

namespace troupe::graph {
namespace {

class NodeChecker {
public:
    NodeChecker(const SourceFile& file, const FunctionIndex& functions, ScriptCheck& check)
        : file_(file), functions_(functions), check_(check), root_(read_leniently(file).root) {
        const ron::Value* nodes = root_.find("nodes");
        if (nodes == nullptr) return;
        for (const ron::Value& node : nodes->items()) {
            if (const ron::Value* id = node.find("id")) written_.emplace(id->text(), &node);
        }
    }

    void check(const ResolvedNode& node) {
        if (!node.is_reached) return;
        if (node.kind == NodeKind::Call) check_call(node);
        if (node.kind == NodeKind::PlaySound) check_first_input(node, "asset");
        if (node.kind == NodeKind::SpawnEntity) check_first_input(node, "prefab");
    }

private:
    [[nodiscard]] WrittenArgument argument_of(const ResolvedNode& node, std::size_t input) const {
        const ron::Value& written = *written_.at(node.id);
        const ron::Value* inputs = written.find("inputs");
        const ron::Value* literal = inputs != nullptr ? inputs->find(info_of(node.kind).inputs[input].name) : nullptr;
        WrittenArgument argument{(literal != nullptr ? *literal : written).span()};
        if (!node.inputs[input].wire) argument.literal = to_script_value(value_of(node.inputs[input].literal));
        return argument;
    }

    void check_first_input(const ResolvedNode& node, const char* subject) {
        const ScriptFunction action{
            .name = std::string{name_of(node.kind)}, .parameters = {{.subject = subject}}, .is_read_only = false};
        check_literals(node, action, {argument_of(node, 0)});
    }

    void check_call(const ResolvedNode& node) {
        std::vector<WrittenArgument> arguments;
        std::vector<Value> values;
        for (std::size_t input = 1, used = inputs_used(node); input < used; ++input) {
            arguments.push_back(argument_of(node, input));
            values.push_back(value_of(node.inputs[input].literal));
        }

        const auto& name = std::get<std::string>(node.inputs.front().literal);
        std::expected<const ScriptFunction*, std::string> form = functions_.match(name, values);
        if (!form && !std::ranges::all_of(arguments, [](const auto& each) { return each.literal.has_value(); })) {
            // What a wire brings may suit any form that takes as many.
            for (const ScriptBindings::Function& each : functions_.named(name)) {
                if (each->parameters.size() == values.size() && !each->is_absent) form = each.get();
            }
        }
        if (form) return check_literals(node, **form, arguments);
        add(node, file_.error(argument_of(node, 0).span, Phase::Compile, std::string{finding::wrong_arguments},
                              form.error()));
    }

    /// A graph is often drawn before its sounds and prefabs are made, and runs without them.
    void check_literals(const ResolvedNode& node, const ScriptFunction& function,
                        const std::vector<WrittenArgument>& arguments) {
        for (Diagnostic& fault : check_.faults_in(file_, function, arguments)) {
            const bool is_unmade =
                fault.hint.empty() && (fault.code == "FileNotFound" || fault.code == "UnknownPrefab");
            if (is_unmade) fault.severity = Severity::Warning;
            if (!is_unmade || check_.has_project()) add(node, std::move(fault));
        }
    }

    void add(const ResolvedNode& node, Diagnostic problem) {
        problem.node = node.id;
        check_.add(file_, problem);
    }

    const SourceFile& file_;
    const FunctionIndex& functions_;
    ScriptCheck& check_;
    /// The file's JSON, which knows the places, and its nodes by id.
    ron::Value root_;
    std::map<std::string_view, const ron::Value*> written_;
};

} // namespace

void check_nodes(const ResolvedGraph& graph, const SourceFile& file, const FunctionIndex& functions,
                 ScriptCheck& check) {
    NodeChecker checker{file, functions, check};
    for (const ResolvedNode& node : graph.nodes) checker.check(node);
}

} // namespace troupe::graph
