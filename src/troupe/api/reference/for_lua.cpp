// The reference as a definitions file for the Lua language server.

#include "troupe/api/reference/contents.hpp"

#include <algorithm>
#include <array>
#include <format>
#include <set>

namespace troupe::api {
namespace {

constexpr std::string_view lua_preamble = R"(---@meta
-- Troupe's script API, as `troupe api --lua` writes it.

---@class Entity

---An entity, or the name of one.
---@alias Who Entity|string|number

---@alias Vec3Like Vec3|{x: number, y: number, z: number}

---@class Vec3
---@field x number
---@field y number
---@field z number
---@operator add(Vec3): Vec3
---@operator sub(Vec3): Vec3
---@operator mul(Vec3|number): Vec3
---@operator div(Vec3|number): Vec3
---@operator unm: Vec3
local Vec3 = {}

---@return string
function Vec3:to_string() end
)";

std::string lua_name(const std::string& name) {
    constexpr std::array<std::string_view, 22> keywords{
        "and", "break", "do",  "else", "elseif", "end",    "false",  "for",  "function", "goto",  "if",
        "in",  "local", "nil", "not",  "or",     "repeat", "return", "then", "true",     "until", "while"};
    return std::ranges::contains(keywords, name) ? name + '_' : name;
}

std::string_view lua_type(ScriptType type) {
    switch (type) {
    case ScriptType::Nil: return "nil";
    case ScriptType::Bool: return "boolean";
    case ScriptType::Int: return "integer";
    case ScriptType::Float: return "number";
    case ScriptType::String: return "string";
    case ScriptType::Vec3: return "Vec3";
    case ScriptType::Entity: return "Entity";
    case ScriptType::Name: return "string|number";
    case ScriptType::Who: return "Who";
    case ScriptType::List: return "any[]";
    case ScriptType::Map: return "table<string, any>";
    case ScriptType::Pair: return "any, any";
    case ScriptType::Any: break;
    }
    return "any";
}

std::string lua_result(const ScriptFunction& function) {
    return std::format("{}{}", lua_type(function.result), function.result_is_optional ? "?" : "");
}

std::string lua_parameter(const ScriptParameter& parameter, std::string_view between) {
    return std::format("{}{}{}{}", lua_name(parameter.name), parameter.is_optional ? "?" : "", between,
                       parameter.type == ScriptType::Vec3 ? "Vec3Like" : lua_type(parameter.type));
}

std::string lua_comment(std::string text) {
    std::ranges::replace(text, '\n', ' ');
    return std::format("\n---{}\n", text);
}

/// `fun(x: number): number`.
std::string lua_function_type(const ScriptFunction& function) {
    std::string parameters;
    for (const ScriptParameter& parameter : function.parameters) {
        parameters += (parameters.empty() ? "" : ", ") + lua_parameter(parameter, ": ");
    }
    return std::format("fun({}){}", parameters, function.result == ScriptType::Nil ? "" : ": " + lua_result(function));
}

ScriptFunction with_three_numbers(ScriptFunction function) {
    std::vector<ScriptParameter> spread;
    for (const ScriptParameter& parameter : function.parameters) {
        if (parameter.type != ScriptType::Vec3) {
            spread.push_back(parameter);
            continue;
        }
        for (const char* part : {"_x", "_y", "_z"}) spread.push_back({parameter.name + part, ScriptType::Float});
    }
    function.parameters = std::move(spread);
    return function;
}

/// The server takes each definition of one name as an overload.
std::string lua_definition(const ScriptFunction& function, std::string_view owner = {}) {
    std::string text = lua_comment(function.documentation);
    std::string names;
    for (const ScriptParameter& parameter : std::span{function.parameters}.subspan(owner.empty() ? 0 : 1)) {
        const std::string note = parameter.default_text.empty() ? "" : " # Default: " + parameter.default_text;
        text += std::format("---@param {}{}\n", lua_parameter(parameter, " "), note);
        names += (names.empty() ? "" : ", ") + lua_name(parameter.name);
    }
    if (function.result != ScriptType::Nil) text += std::format("---@return {}\n", lua_result(function));
    if (function.effect != ScriptEffect::Pure &&
        std::ranges::contains(function.parameters, ScriptType::Vec3, &ScriptParameter::type)) {
        text += std::format("---@overload {}\n", lua_function_type(with_three_numbers(function)));
    }
    return text + std::format("function {}{}({}) end\n", owner, function.name, names);
}

/// Lua's vectors have these as methods too, but none of an extension.
bool is_vector_method(const ScriptFunction& function) {
    return function.extension == "base" && function.effect == ScriptEffect::Pure && !function.parameters.empty() &&
           function.parameters.front().type == ScriptType::Vec3;
}

} // namespace

std::string reference_as_lua(const ReferenceContents& contents) {
    std::string text{lua_preamble};
    std::set<std::string_view> functions;
    for (const ReferenceSection& section : contents.sections) {
        for (const ScriptFunction& function : section.functions) functions.insert(function.name);
    }
    text += "\n---@alias ComponentName\n";
    for (const ReferenceComponent& component : contents.components)
        text += std::format("---| \"{}\"\n", component.name);

    text += "\n-- Hooks\n";
    for (const ReferenceHook& hook : contents.hooks) {
        for (const std::string& name : {hook.function.name, hook.other_name}) {
            if (name.empty()) continue;
            text += std::format("{}---@type {}\n{} = nil\n", lua_comment(hook.function.documentation),
                                lua_function_type(hook.function), name);
        }
    }
    for (const ReferenceSection& section : contents.sections) {
        text += std::format("\n-- {}\n", section.heading);
        for (const ScriptFunction& function : section.functions) {
            // The server knows Lua's own, which takes any number of values.
            if (function.name == "print" && function.extension.empty()) continue;
            text += lua_definition(function);
            if (is_vector_method(function)) text += lua_definition(function, "Vec3:");
        }
        for (const ScriptFunction& global : section.globals) {
            if (functions.contains(global.name)) continue;
            text += std::format("{}---@type {}\n{} = nil\n", lua_comment(global.documentation), lua_result(global),
                                global.name);
        }
    }
    return text;
}

} // namespace troupe::api
