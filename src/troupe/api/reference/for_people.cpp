// The reference as plain text and as Markdown.

#include "troupe/api/reference/contents.hpp"

#include <format>

namespace troupe::api {
namespace {

constexpr std::string_view conventions = R"(- Space is right-handed, with +Y up and -Z forward, in metres and seconds.
- `[x]` may be left out, or be nil, which Rhai writes `()`. An `int` serves as a `float`.
- A `Vec3` may be a map of `x`, `y` and `z`, and where the function reaches the game, three numbers.
- A `name` is a string or a number. `who` is an `Entity`, or a name, which means the oldest entity that has it.
- A `list` is a Rhai array or a Lua sequence, a `map` an object map or a table, and a `pair` an array of two or two results.
- A script sees its own variables and transform as it changes them. Its other changes apply when the pass ends.
- A global is current in each hook. Assigning to one does not change the world.
)";

std::string hook_documentation(const ReferenceHook& hook) {
    if (hook.other_name.empty()) return hook.function.documentation;
    return std::format("{} It may be named `{}` instead.", hook.function.documentation, hook.other_name);
}

std::string component_notes(const ReferenceComponent& component) {
    std::string notes = component.is_addable ? "addable" : "";
    for (const std::string& alias : component.aliases)
        notes += std::format("{}also `{}`", notes.empty() ? "" : ", ", alias);
    return notes.empty() ? "" : " (" + notes + ')';
}

std::string field_type(const ReferenceField& field) {
    return field.is_read_only ? field.type + ", read-only" : field.type;
}

std::string table_cell(std::string_view text) {
    std::string cell;
    for (const char letter : text) {
        if (letter == '|') cell += '\\';
        cell += letter == '\n' ? ' ' : letter;
    }
    return cell;
}

} // namespace

std::string reference_as_text(const ReferenceContents& contents) {
    std::string text = std::format("Script API\n\n{}\nHooks\n", conventions);
    const auto add = [&](std::string_view entry, std::string_view meaning) {
        text += std::format("  {}\n      {}\n", entry, meaning);
    };
    for (const ReferenceHook& hook : contents.hooks) add(signature_of(hook.function), hook_documentation(hook));
    for (const ReferenceSection& section : contents.sections) {
        text += std::format("\n{}\n", section.heading);
        for (const ScriptFunction& function : section.functions) add(signature_of(function), function.documentation);
        for (const ScriptFunction& global : section.globals) {
            add(std::format("{}: {}", global.name, result_of(global)), global.documentation);
        }
    }
    text += "\nComponent types\n";
    for (const ReferenceComponent& component : contents.components) {
        text += std::format("  {}{}\n", component.name, component_notes(component));
        for (const ReferenceField& field : component.fields) {
            text += std::format("      {}{}{} = {}\n", field.name, field.name.empty() ? "" : ": ", field_type(field),
                                field.default_value);
        }
    }
    return text;
}

std::string reference_as_markdown(const ReferenceContents& contents) {
    std::string text =
        std::format("# Script API\n\nEvery hook, function, global and component, for Rhai and Lua alike. "
                    "`troupe api --markdown` writes this page.\n\n{}",
                    conventions);
    const auto add = [&](std::string_view entry, std::string_view meaning) {
        text += std::format("| `{}` | {} |\n", table_cell(entry), table_cell(meaning));
    };
    text += "\n## Hooks\n\n| Hook | Runs |\n|---|---|\n";
    for (const ReferenceHook& hook : contents.hooks) add(signature_of(hook.function), hook_documentation(hook));
    for (const ReferenceSection& section : contents.sections) {
        text += std::format("\n## {}\n", section.heading);
        if (!section.functions.empty()) text += "\n| Function | Meaning |\n|---|---|\n";
        for (const ScriptFunction& function : section.functions) add(signature_of(function), function.documentation);
        if (!section.globals.empty()) text += "\n| Global | Meaning |\n|---|---|\n";
        for (const ScriptFunction& global : section.globals) {
            add(std::format("{}: {}", global.name, result_of(global)), global.documentation);
        }
    }
    text += "\n## Component types\n\n`add_component` adds those that are addable.\n\n"
            "| Component | Field | Type | Default |\n|---|---|---|---|\n";
    for (const ReferenceComponent& component : contents.components) {
        std::string title = std::format("`{}`{} ", table_cell(component.name), table_cell(component_notes(component)));
        if (component.fields.empty()) text += std::format("| {}| | | |\n", title);
        for (const ReferenceField& field : component.fields) {
            const std::string name = field.name.empty() ? "" : std::format("`{}` ", table_cell(field.name));
            text += std::format("| {}| {}| `{}` | `{}` |\n", title, name, table_cell(field_type(field)),
                                table_cell(field.default_value));
            title.clear();
        }
    }
    return text;
}

} // namespace troupe::api
