#pragma once

// What the reference lists, whatever its format.

#include "troupe/script/script_function.hpp"

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::api {

struct ReferenceSection {
    std::string heading;
    std::vector<ScriptFunction> functions;
    std::vector<ScriptFunction> globals;
};

struct ReferenceHook {
    /// Its parameters, result and documentation too.
    ScriptFunction function;
    /// A second name, or empty.
    std::string other_name;
};

struct ReferenceField {
    /// Empty where the component is written as this one value.
    std::string name;
    std::string type;
    /// As RON.
    std::string default_value;
    bool is_read_only = false;
};

struct ReferenceComponent {
    std::string name;
    std::vector<std::string> aliases;
    bool is_addable = false;
    std::vector<ReferenceField> fields;
};

struct ReferenceContents {
    std::vector<ReferenceHook> hooks;
    std::vector<ReferenceSection> sections;
    /// In order of name.
    std::vector<ReferenceComponent> components;
};

[[nodiscard]] ReferenceContents gather_reference(App& app);

/// `draw_text(text: name, x: float, y: float, [size: float = 24])`, and ` -> float` or the like if it has a result.
[[nodiscard]] std::string signature_of(const ScriptFunction& function);
/// "Entity or nil".
[[nodiscard]] std::string result_of(const ScriptFunction& function);

[[nodiscard]] std::string reference_as_text(const ReferenceContents& contents);
[[nodiscard]] std::string reference_as_markdown(const ReferenceContents& contents);
[[nodiscard]] std::string reference_as_json(const ReferenceContents& contents);
[[nodiscard]] std::string reference_as_lua(const ReferenceContents& contents);

} // namespace troupe::api
