// The reference as JSON.

#include "troupe/api/reference/contents.hpp"

#include <nlohmann/json.hpp>

#include <array>
#include <utility>

namespace troupe::api {
namespace {

using ReferenceJson = nlohmann::ordered_json;

constexpr std::array<std::string_view, 5> effect_names{"pure", "reads_game", "own_entity", "queues_command",
                                                       "reads_world"};

ReferenceJson text_or_null(const std::string& text) {
    return text.empty() ? ReferenceJson{} : ReferenceJson(text);
}

ReferenceJson callable_json(const ScriptFunction& function) {
    ReferenceJson parameters = ReferenceJson::array();
    for (const ScriptParameter& parameter : function.parameters) {
        parameters.push_back({{"name", parameter.name},
                              {"type", name_of(parameter.type)},
                              {"optional", parameter.is_optional},
                              {"default", text_or_null(parameter.default_text)}});
    }
    return {{"name", function.name},
            {"signature", signature_of(function)},
            {"parameters", std::move(parameters)},
            {"result", name_of(function.result)},
            {"may_be_nil", function.result_is_optional},
            {"documentation", function.documentation}};
}

ReferenceJson with_origin(ReferenceJson row, const ScriptFunction& function) {
    row["effect"] = effect_names.at(std::to_underlying(function.effect));
    row["section"] = function.section;
    row["extension"] = text_or_null(function.extension);
    return row;
}

ReferenceJson component_json(const ReferenceComponent& component) {
    ReferenceJson fields = ReferenceJson::array();
    for (const ReferenceField& field : component.fields) {
        fields.push_back({{"name", text_or_null(field.name)},
                          {"type", field.type},
                          {"default", field.default_value},
                          {"read_only", field.is_read_only}});
    }
    return {{"name", component.name},
            {"aliases", component.aliases},
            {"addable", component.is_addable},
            {"fields", std::move(fields)}};
}

} // namespace

std::string reference_as_json(const ReferenceContents& contents) {
    ReferenceJson all{{"version", 1}};
    for (const char* list : {"functions", "globals", "hooks", "components"}) all[list] = ReferenceJson::array();
    for (const ReferenceSection& section : contents.sections) {
        for (const ScriptFunction& function : section.functions) {
            ReferenceJson row = with_origin(callable_json(function), function);
            row["action"] = function.is_action;
            all["functions"].push_back(std::move(row));
        }
        for (const ScriptFunction& global : section.globals) {
            all["globals"].push_back(with_origin({{"name", global.name},
                                                  {"type", name_of(global.result)},
                                                  {"may_be_nil", global.result_is_optional},
                                                  {"documentation", global.documentation}},
                                                 global));
        }
    }
    for (const ReferenceHook& hook : contents.hooks) {
        ReferenceJson row = callable_json(hook.function);
        row["other_name"] = text_or_null(hook.other_name);
        all["hooks"].push_back(std::move(row));
    }
    for (const ReferenceComponent& component : contents.components)
        all["components"].push_back(component_json(component));
    return all.dump(2, ' ', false, ReferenceJson::error_handler_t::replace) + '\n';
}

} // namespace troupe::api
