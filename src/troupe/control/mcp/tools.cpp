#include "troupe/control/mcp/tools.hpp"

#include "troupe/assets/file_names.hpp"
#include "troupe/authoring/print_reference.hpp"
#include "troupe/base/text.hpp"
#include "troupe/checker/check_path.hpp"
#include "troupe/control/methods/methods.hpp"
#include "troupe/control/rpc/failure.hpp"
#include "troupe/tester/run_tests.hpp"

#include <format>
#include <ranges>
#include <sstream>

namespace troupe::control {
namespace {

/// The official client hangs up on a message of 10 MiB.
constexpr std::size_t max_tool_result_bytes = 8U << 20U;

std::string result_with(std::string_view text, std::string_view png_base64, bool is_error) {
    return json_object([&](JsonWriter& json) {
        json.key("content").begin_array();
        if (!png_base64.empty()) {
            json.begin_object();
            json.key("type").string("image");
            json.key("mimeType").string("image/png");
            json.key("data").string(png_base64);
            json.end();
        }
        json.begin_object();
        json.key("type").string("text");
        json.key("text").string(text);
        json.end();
        json.end();
        json.key("isError").boolean(is_error);
    });
}

/// The entries that mention `wanted`. Each starts with a line that is indented by two, and goes on with deeper ones.
std::string reference_entries(std::string_view reference, std::string_view wanted) {
    std::vector<std::string> entries;
    for (const auto part : std::views::split(reference, '\n')) {
        const std::string_view line{part};
        if (!line.starts_with("  ")) continue;
        if (entries.empty() || !line.starts_with("   ")) entries.emplace_back();
        entries.back().append(line.substr(2)).push_back('\n');
    }
    const std::string lower = ascii_lower(wanted);
    std::string found;
    std::vector<std::string_view> names;
    for (const std::string& entry : entries) {
        if (ascii_lower(entry).contains(lower)) found += entry;
        names.push_back(std::string_view{entry}.substr(0, entry.find_first_of("(: \n")));
    }
    if (found.empty()) throw Failure{ErrorCode::InvalidParams, no_such("function, hook or component", wanted, names)};
    return found;
}

} // namespace

std::span<const Method> mcp_tools() {
    static const std::vector<Method> tools = [] {
        std::vector<Method> all{std::from_range, control_methods()};
        all.push_back({"check",
                       "Finds errors in the project's files without running them, and returns the `errors` and "
                       "`warnings` with file, line and the nearest real name.",
                       {{"path", ParameterType::Text, "A file or folder, from the project's root. Default: all of it."},
                        {"syntax", ParameterType::Boolean, "Only parse."}},
                       true});
        all.push_back({"test",
                       "Runs each `test_*` function of the project's tests/*.rhai and tests/*.lua in a fresh world, "
                       "apart from the game. A failure has its line and both values.",
                       {{"filter", ParameterType::Text, "Only tests that have this in their name.", false, {"name"}},
                        {"path", ParameterType::Text, "One file of tests, from the project's root."}},
                       true});
        all.push_back({"api",
                       "The reference of every hook, function, global and component that Rhai and Lua scripts have.",
                       {{"search",
                         ParameterType::Text,
                         "Only entries that mention this, such as rotate. Default: all.",
                         false,
                         {"name", "query", "filter"}}},
                       true});
        return all;
    }();
    return tools;
}

std::string list_of_tools() {
    return json_object([](JsonWriter& json) {
        json.key("tools").begin_array();
        for (const Method& tool : mcp_tools()) {
            json.begin_object();
            json.key("name").string(tool.name);
            json.key("description").string(tool.help);
            tool.write_schema(json.key("inputSchema"));
            json.key("annotations").begin_object();
            json.key("readOnlyHint").boolean(tool.only_reads);
            json.key("openWorldHint").boolean(false);
            json.end();
            json.end();
        }
        json.end();
    });
}

std::string run_project_tool(const Method& tool, const Arguments& arguments, const player::Target& target,
                             const Setup& setup, FunctionRef<bool()> interrupted) {
    std::filesystem::path path = target.root / arguments["path"].text();
    std::ostringstream out;
    std::ostringstream err;
    ExitStatus status = ExitStatus::Success;
    if (tool.name == "check") {
        // The folder of a lone script may be the user's home.
        if (arguments.find("path") == nullptr && !has_project_file(target.root)) path /= target.path;
        const bool syntax_only = arguments["syntax"].as_bool() == true;
        status = check_path({.path = path, .json = true, .syntax_only = syntax_only, .setup = setup}, out, err);
    } else if (tool.name == "test") {
        TestOptions options;
        options.path = path;
        options.filter = arguments["filter"].text();
        options.json = true;
        options.interrupted = interrupted;
        options.setup = setup;
        status = run_tests(options, out, err);
    } else {
        status = print_reference(ReferenceFormat::Text, setup, out, err);
    }
    if (status == ExitStatus::Refused) return tool_error(err.str() + out.str());
    if (tool.name != "api") return tool_result(require(read_json(out.str())));
    const std::string_view wanted = arguments["search"].text();
    return result_with(wanted.empty() ? out.str() : reference_entries(out.view(), wanted), {}, false);
}

std::string tool_result(const ron::Value& result) {
    constexpr std::string_view picture = "png_base64";
    ron::Value rest = ron::Value::map({});
    for (const auto& [key, value] : result.entries()) {
        if (key.text() != picture) rest.set(key.text(), value);
    }
    const std::string text = json_text(rest);
    std::string whole =
        with_member(result_with(text, member_of(result, picture).text(), false), "structuredContent", text);
    if (whole.size() <= max_tool_result_bytes) return whole;
    return tool_error(std::format("the result is larger than {} MiB; ask for less, with `limit` or `width`",
                                  max_tool_result_bytes >> 20U));
}

std::string tool_error(std::string_view message) {
    return result_with(message, {}, true);
}

} // namespace troupe::control
