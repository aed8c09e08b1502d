#include "troupe/api/reference/contents.hpp"

#include "troupe/api/reference.hpp"
#include "troupe/reflect/object.hpp"
#include "troupe/reflect/type_registry.hpp"
#include "troupe/script/script_bindings.hpp"
#include "troupe/script/script_host.hpp"

#include <algorithm>
#include <format>
#include <stdexcept>
#include <utility>

namespace troupe::api {
namespace {

ScriptType type_of_hook_parameter(std::string_view name) {
    if (name == "dt") return ScriptType::Float;
    if (name == "name") return ScriptType::String;
    if (name == "args") return ScriptType::Map;
    if (name == "other") return ScriptType::Entity;
    return name == "entity_id" ? ScriptType::Int : ScriptType::Any;
}

std::vector<ReferenceHook> gather_hooks() {
    std::vector<ReferenceHook> hooks;
    hooks.push_back(
        {{.name = "props",
          .result = ScriptType::Map,
          .documentation = "Once for each file, with no effect on the scene. Each entry, `name = default` or "
                           "`name = {value, hint, tab}`, makes a variable that a scene may override."}});
    for (const ScriptHookInfo& hook : script_hooks()) {
        ScriptFunction function{.name = std::string{hook.name}, .documentation = std::string{hook.documentation}};
        for (const std::string_view name : hook.parameters) {
            function.parameters.push_back({std::string{name}, type_of_hook_parameter(name)});
        }
        hooks.push_back({std::move(function), std::string{hook.other_name}});
    }
    return hooks;
}

/// These need more of a language than a declaration can ask for, so each backend has its own.
std::vector<ScriptFunction> functions_of_backends() {
    const auto given = [](const char* name, ScriptParameter parameter, const char* documentation) {
        return ScriptFunction{.name = name,
                              .parameters = {std::move(parameter)},
                              .effect = ScriptEffect::OwnEntity,
                              .is_read_only = false,
                              .documentation = documentation,
                              .section = "Built into each language"};
    };
    return {
        given("wait", {"secs", ScriptType::Float},
              "Suspends this hook call until a later frame in which the time is up. Other hooks run meanwhile."),
        given("print", {"value", ScriptType::Any}, "Writes to the log at level `info`. Lua's takes several values."),
        given("debug", {"value", ScriptType::Any}, "Writes to the log at level `debug`.")};
}

std::vector<ReferenceSection> gather_sections(const ScriptBindings& bindings) {
    std::vector<ReferenceSection> sections;
    const auto section_of = [&](const ScriptFunction& function) -> ReferenceSection& {
        const auto found = std::ranges::find(sections, function.section, &ReferenceSection::heading);
        return found != sections.end() ? *found : sections.emplace_back(function.section);
    };
    for (const auto& function : bindings.functions()) section_of(*function).functions.push_back(*function);
    for (const auto& global : bindings.globals()) section_of(*global).globals.push_back(*global);
    for (const ScriptFunction& function : functions_of_backends()) {
        if (std::ranges::contains(bindings.functions(), function.name, &ScriptFunction::name)) continue;
        section_of(function).functions.push_back(function);
    }
    return sections;
}

std::string type_text(const TypeInfo& type) {
    switch (type.kind) {
    case TypeKind::Bool: return "bool";
    case TypeKind::Signed:
    case TypeKind::Unsigned: return "int";
    case TypeKind::Float: return "float";
    case TypeKind::String: return "string";
    case TypeKind::Entity: return "Entity";
    case TypeKind::Raw: return "any";
    case TypeKind::Optional: return type_text(*type.element) + " or None";
    case TypeKind::Array: return "tuple of " + type_text(*type.element);
    case TypeKind::List: return "list of " + type_text(*type.element);
    case TypeKind::Map: return "map of " + type_text(*type.element);
    default: break;
    }
    // One level only, since a type may contain itself.
    std::string parts;
    for (const VariantInfo& variant : type.variants) parts += (parts.empty() ? "" : ", ") + variant.name;
    if (type.kind == TypeKind::Struct && !type.positional && !type.component) {
        for (const FieldInfo& field : type.fields) parts += (parts.empty() ? "" : ", ") + field.name;
    }
    return parts.empty() ? type.name : std::format("{} ({})", type.name, parts);
}

ReferenceComponent describe_component(const TypeInfo& type) {
    ReferenceComponent component{type.name, type.aliases, type.addable};
    const Object defaults{type};
    for (const FieldInfo& field : type.fields) {
        component.fields.push_back({type.kind == TypeKind::Transparent ? "" : field.name, type_text(*field.type),
                                    field.type->to_text(field.in(defaults.data())), field.options.transient});
    }
    return component;
}

} // namespace

ReferenceContents gather_reference(App& app) {
    auto* host = app.resource<ScriptHost>();
    if (host == nullptr) throw std::logic_error{"a script reference needs a ScriptModule"};
    ReferenceContents contents{gather_hooks(), gather_sections(*host->bindings())};
    for (const TypeInfo* type : app.types().components()) contents.components.push_back(describe_component(*type));
    std::ranges::sort(contents.components, {}, &ReferenceComponent::name);
    return contents;
}

std::string result_of(const ScriptFunction& function) {
    return std::format("{}{}", name_of(function.result), function.result_is_optional ? " or nil" : "");
}

std::string signature_of(const ScriptFunction& function) {
    std::string parameters;
    for (const ScriptParameter& parameter : function.parameters) {
        std::string text = parameter.name;
        if (text != name_of(parameter.type)) text += std::format(": {}", name_of(parameter.type));
        if (!parameter.default_text.empty()) text += " = " + parameter.default_text;
        parameters += (parameters.empty() ? "" : ", ") + (parameter.is_optional ? '[' + text + ']' : text);
    }
    const std::string result = function.result == ScriptType::Nil ? "" : " -> " + result_of(function);
    return std::format("{}({}){}", function.name, parameters, result);
}

} // namespace troupe::api
