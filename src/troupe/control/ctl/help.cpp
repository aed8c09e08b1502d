#include "troupe/control/ctl/help.hpp"

#include "troupe/control/methods/methods.hpp"

#include <algorithm>
#include <cctype>
#include <format>
#include <ranges>

namespace troupe::control {
namespace {

/// `term`, and beside it `text`, wrapped.
std::string help_row(std::string_view term, std::string_view text, std::size_t indent) {
    constexpr std::size_t width = 100;
    std::string rows;
    std::string row{term};
    for (const auto word : std::views::split(text, ' ')) {
        if (row.size() > indent && row.size() + 1 + word.size() > width) rows += std::exchange(row, {}) + '\n';
        row.resize(row.empty() ? indent : std::max(row.size() + 1, indent), ' ');
        row += std::string_view{word};
    }
    return rows + row + '\n';
}

std::string placeholder_of(const Parameter& parameter) {
    std::string name{parameter.name};
    for (char& letter : name) letter = static_cast<char>(std::toupper(static_cast<unsigned char>(letter)));
    return name;
}

std::string_view value_of(const Parameter& parameter) {
    switch (parameter.type) {
    case ParameterType::Integer: return "N";
    case ParameterType::File: return "FILE";
    case ParameterType::Names: return "A,B,...";
    case ParameterType::JsonObjects: return "JSON|FILE";
    case ParameterType::JsonObject: return "JSON";
    case ParameterType::Text: return "TEXT";
    default: return "VALUE";
    }
}

/// The name, the parameters that it needs, and if it needs none, the first.
std::string synopsis_of(const Method& method) {
    std::string text{method.name};
    for (const Parameter& parameter : method.parameters) {
        if (parameter.is_required) text += ' ' + placeholder_of(parameter);
    }
    if (text == method.name && !method.parameters.empty())
        text += std::format(" [{}]", placeholder_of(method.parameters[0]));
    return text;
}

} // namespace

std::string ctl_help() {
    std::string text = "Control a running game or editor, and print its answer as JSON\n\n"
                       "Usage: troupe ctl [OPTIONS] METHOD [ARGUMENT...] [--PARAMETER VALUE...]\n\nMethods:\n";
    for (const Method& method : control_methods()) {
        text += help_row("  " + synopsis_of(method), method.help.substr(0, method.help.find('.')), 30);
    }
    return text + R"(
Options:
  --socket PATH               The control socket. Default: $TROUPE_SOCKET, which the editor's
                              terminals have, or else that of the project in the working folder
  --project DIR               Use the game or editor of this project
  --json                      Print a refusal as JSON too
  -h, --help                  This text; after a METHOD, its parameters

Examples:
  troupe run . --headless --control --paused &
  troupe ctl reload
  troupe ctl step 60 --hold KeyW
  troupe ctl query Player
  troupe ctl set Player Transform.translation 0,1,0

The status is 0 if all is well, 1 if the answer has `errors`, and 2 if the request is refused or
nothing answers.
)";
}

std::string ctl_help(const Method& method) {
    std::string text = std::format("{}\nUsage: troupe ctl {}\n", help_row({}, method.help, 0), synopsis_of(method));
    if (!method.parameters.empty()) text += "\nParameters, which unnamed arguments fill in this order:\n";
    for (const Parameter& parameter : method.parameters) {
        std::string help{parameter.help};
        if (parameter.type == ParameterType::File)
            help = std::format("The file to write. Default: {}.", usual_picture_file);
        for (const std::string_view choice : parameter.choices) {
            help.append(choice == parameter.choices.front() ? " One of: " : ", ").append(choice);
        }
        text += help_row(std::format("  --{} {}", parameter.name, value_of(parameter)), help, 24);
    }
    return text;
}

} // namespace troupe::control
