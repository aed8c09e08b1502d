// Reads the command line. The work is done in the `player` room, and in eval.cpp.

#include "eval.hpp"
#include "signals.hpp"
#include "troupe/base/text.hpp"
#include "troupe/differ/diff_games.hpp"
#include "troupe/player/commands.hpp"
#include "troupe/player/graph_commands.hpp"
#include "troupe/player/lua_definitions.hpp"
#include "troupe/tester/run_tests.hpp"

#if TROUPE_HAS_CONTROL
#include "troupe/control/commands.hpp"
#endif
#if TROUPE_HAS_EDITOR
#include "troupe/editor/edit_project.hpp"
#endif

#include <CLI/CLI.hpp>

#include <charconv>
#include <cmath>
#include <format>
#include <iostream>
#include <memory>
#include <span>
#include <sstream>

namespace troupe::cli {
namespace {

/// Far more than helps on any machine, and few enough for any to start.
constexpr std::uint64_t max_threads = 256;

/// CLI11's own conversions take `010` for 8, `-1` for a huge count, and follow the locale.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
    Number value{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    return error == std::errc{} && end == text.data() + text.size() ? std::optional{value} : std::nullopt;
}

/// `read` is given each use of the option in turn, so the last one wins.
CLI::Option* add_value(CLI::App& command, const std::string& name, const std::string& placeholder,
                       const std::string& help, const std::function<void(const std::string&)>& read) {
    return command.add_option_function<std::string>(name, read, help)->type_name(placeholder)->trigger_on_parse();
}

template <class Target>
CLI::Option* add_whole_number(CLI::App& command, const std::string& name, Target& target, const std::string& help,
                              std::uint64_t least = 0, std::uint64_t most = UINT64_MAX) {
    return add_value(command, name, "N", help, [name, &target, least, most](const std::string& text) {
        const std::optional<std::uint64_t> value = parse_number<std::uint64_t>(text);
        if (!value || *value < least || *value > most) {
            const std::string range = most == UINT64_MAX ? std::format("{} or more", least) //
                                                         : std::format("from {} to {}", least, most);
            throw CLI::ValidationError{std::format("{} takes a whole number, {}, not `{}`", name, range, text)};
        }
        const std::uint64_t number = *value;
        target = static_cast<Target>(number);
    });
}

double parse_dt(std::string_view text) {
    const std::size_t slash = text.find('/');
    double dt = parse_number<double>(text.substr(0, slash)).value_or(0);
    if (slash != std::string_view::npos) dt /= parse_number<double>(text.substr(slash + 1)).value_or(0);
    if (std::isfinite(dt) && dt > 0) return dt;
    throw CLI::ValidationError{std::format("--dt takes seconds above 0, such as 0.02 or 1/60, not `{}`", text)};
}

Project::Reload parse_reload(const std::string& text) {
    const std::string mode = ascii_lower(text);
    if (mode == "restart") return Project::Reload::Restart;
    if (mode == "keep") return Project::Reload::Keep;
    throw CLI::ValidationError{std::format("--reload takes `restart` or `keep`, not `{}`", text)};
}

using GameRunner = std::function<ExitStatus(const RunOptions&, FunctionRef<bool()>, std::ostream&, std::ostream&)>;

/// Gives what runs the game as those flags ask.
GameRunner add_control_flags([[maybe_unused]] CLI::App& run) {
#if TROUPE_HAS_CONTROL
    CLI::Option* control = run.add_flag("--control", "Serve the control socket, for `troupe ctl` and `troupe mcp`");
    const CLI::Option* paused =
        run.add_flag("--paused", "Wait for `play` or `step` before the first frame")->needs(control);
    return [=](const RunOptions& options, FunctionRef<bool()> interrupted, std::ostream& out, std::ostream& err) {
        if (control->count() == 0) return run_game(options, interrupted, out, err);
        return run_controlled_game(options, {.paused = paused->count() > 0}, interrupted, out, err);
    };
#else
    return run_game;
#endif
}

void add_run(CLI::App& program, ExitStatus& status) {
    const auto options = std::make_shared<RunOptions>();
    CLI::App& command = *program.add_subcommand("run", "Run a project, a scene or one script");
    command
        .add_option("PATH", options->path,
                    "A project's folder, a .ron scene, or one .rhai, .lua, .graph, .wasm or .js file")
        ->required();
    const CLI::Option* headless = command.add_flag("--headless", "No window; frames run back to back");
    add_whole_number(command, "--frames", options->frames, "Stop after N frames (default: at quit(), close or Ctrl+C)");
    add_value(command, "--dt", "SECONDS", "The length of a frame (default: real time in a window, else 1/60)",
              [options](const std::string& text) { options->dt = parse_dt(text); });
    command.add_flag("--realtime", options->realtime, "Pace headless frames by the clock, and reload changed files");
    add_whole_number(command, "--count", options->count, "How many entities a lone script runs on (default: 1)");
    add_value(command, "--class", "NAME", "The class of a lone .js script object (default: the file's stem)",
              [options](const std::string& name) { options->class_name = name; });
    add_whole_number(command, "--threads", options->threads, "How many threads (default: all cores)", 1, max_threads);
    command.add_flag_callback(
        "--no-batch", [options] { options->batch = false; }, "Run every instance on the plain interpreter");
    add_whole_number(command, "--seed", options->seed, "The seed of random numbers (default: 0)");
    add_value(command, "--reload", "restart|keep",
              "What becomes of a changed script's variables (default: the project's)",
              [options](const std::string& text) { options->reload = parse_reload(text); });
    add_value(command, "--input", "FILE", "Play a recording, or the events of a JSON input file",
              [options](const std::string& path) { options->input = path; });
    add_value(command, "--record", "FILE", "Record the run, for --input",
              [options](const std::string& path) { options->record = path; });
    add_value(command, "--data", "DIR",
              "Where save_data keeps its values (default: the player's folder; headless, memory)",
              [options](const std::string& path) { options->data = path; });
    add_value(command, "--report", "FILE", "Write a JSON report; - is standard output",
              [options](const std::string& path) { options->report = path; });
    add_value(command, "--screenshot", "FILE.png", "Draw the last frame; needs no display",
              [options](const std::string& path) { options->screenshot = path; });
    add_value(command, "--show", "A,B,...", "The entities that the report lists (default: the first 1,000)",
              [options](const std::string& names) {
                  if (!options->show) options->show.emplace();
                  std::istringstream list{names};
                  for (std::string name; std::getline(list, name, ',');) options->show->push_back(name);
              });
    const GameRunner run = add_control_flags(command);

    command.callback([options, headless, run, &status] {
        const InterruptCatcher catcher;
        if (headless->count() == 0) {
            options->window = true;
            options->realtime = true;
            options->saves_for_player = true;
            options->plays_sound = true;
        }
        status = run(*options, [] { return was_interrupted(); }, std::cout, std::cerr);
    });
}

void add_edit([[maybe_unused]] CLI::App& program, [[maybe_unused]] ExitStatus& status) {
#if TROUPE_HAS_EDITOR
    const auto options = std::make_shared<EditOptions>();
    CLI::App& command = *program.add_subcommand("edit", "Open the editor");
    command.add_option("PATH", options->path, "A project's folder, a scene or a prefab (default: this folder)");
    add_value(command, "--select", "NAME", "Start with this entity selected",
              [options](const std::string& name) { options->select = name; });
    command.add_flag("--play", options->play, "Start playing");
    add_whole_number(command, "--frames", options->frames, "End after N frames");
    add_value(command, "--screenshot", "FILE.png", "Draw the editor to a file, with no window",
              [options](const std::string& path) { options->screenshot = path; });
    command.callback([options, &status] {
        const InterruptCatcher catcher;
        status = edit_project(*options, [] { return was_interrupted(); }, std::cerr);
    });
#endif
}

void add_ctl_and_mcp([[maybe_unused]] CLI::App& program, [[maybe_unused]] ExitStatus& status) {
#if TROUPE_HAS_CONTROL
    // Its arguments and its help follow from the protocol's methods.
    CLI::App& ctl = *program.add_subcommand("ctl", "Control a running game or editor");
    ctl.set_help_flag();
    ctl.prefix_command()->callback([&ctl, &status] {
        const InterruptCatcher catcher;
        status = send_control_request(ctl.remaining(), [] { return was_interrupted(); }, std::cout, std::cerr);
    });

    const auto options = std::make_shared<McpOptions>(std::nullopt, TROUPE_VERSION);
    CLI::App& mcp = *program.add_subcommand("mcp", "Serve ctl's methods, check, test and api to an agent, over MCP");
    add_value(mcp, "PATH", "", "A project, a scene or a script (default: this folder)",
              [options](const std::string& path) { options->path = path; });
    mcp.footer("It speaks on standard input and output. It attaches to the game or editor at $TROUPE_SOCKET, unless\n"
               "PATH is of another project; otherwise it starts PATH headless and paused.");
    mcp.callback([options, &status] {
        const InterruptCatcher catcher;
        status = serve_mcp(*options, [] { return was_interrupted(); }, std::cerr);
    });
#endif
}

void add_eval(CLI::App& program, ExitStatus& status) {
    const auto options = std::make_shared<EvalOptions>();
    CLI::App& command = *program.add_subcommand("eval", "Run Rhai with no world; with no script, start a REPL");
    CLI::Option* file =
        add_value(command, "FILE", "", "A Rhai script", [options](const std::string& path) { options->file = path; });
    add_value(command, "-e", "SOURCE", "Run this text instead of a file", [options](const std::string& source) {
        options->source = source;
    })->excludes(file);
    command.add_flag("--json", options->json, "Print only JSON: the printed lines, and the result or the error");
    add_whole_number(command, "--max-ops", options->max_operations, "Stop after N operations (default: never)", 1);

    command.callback([options, &status] {
        if (options->json && !options->file && !options->source) {
            throw CLI::ValidationError{"--json needs a FILE or -e SOURCE"};
        }
        status = evaluate(*options);
    });
}

void add_check(CLI::App& program, ExitStatus& status) {
    const auto options = std::make_shared<CheckOptions>();
    CLI::App& command = *program.add_subcommand("check", "Find errors without running");
    command.add_option("PATH", options->path, "A project, a folder, a scene, a prefab or a script")->required();
    command.add_flag("--json", options->json, "Print the errors and warnings as JSON");
    command.add_flag("--syntax", options->syntax_only, "Only parse");
    command.callback([options, &status] { status = check_path(*options, std::cout, std::cerr); });
}

void add_test(CLI::App& program, ExitStatus& status) {
    const auto options = std::make_shared<TestOptions>();
    CLI::App& command = *program.add_subcommand("test", "Run the test_* functions in a project's tests folder");
    command.add_option("PATH", options->path, "A project, or one test file (default: this folder)");
    add_value(command, "--filter", "TEXT", "Run only the tests with TEXT in their FILE::NAME",
              [options](const std::string& text) { options->filter = text; });
    command.add_flag("--json", options->json, "Print the results as JSON");
    add_value(command, "--junit", "FILE", "Write a JUnit XML report; - is standard output",
              [options](const std::string& path) { options->junit = path; });
    add_whole_number(command, "--max-seconds", options->max_seconds, "The game time of one test (default: 600)", 1);
    add_whole_number(command, "--seed", options->seed, "The seed of random numbers (default: 0)");
    command.callback([options, &status] {
        const InterruptCatcher catcher;
        options->interrupted = was_interrupted;
        status = run_tests(*options, std::cout, std::cerr);
    });
}

void add_diff(CLI::App& program, ExitStatus& status) {
    const auto options = std::make_shared<DiffOptions>();
    CLI::App& command = *program.add_subcommand("diff", "Find where two versions of a game part, on one recording");
    command.add_option("A", options->a, "A project, a scene or a script")->required();
    command.add_option("B", options->b, "Its other version")->required();
    command.add_option("--input", options->input, "A recording, or an input file")->type_name("FILE")->required();
    add_whole_number(command, "--frames", options->frames, "Compare N frames (default: all of the recording)", 1);
    command.add_flag("--json", options->json, "Print the result as JSON");
    command.callback([options, &status] {
        const InterruptCatcher catcher;
        status = diff_games(*options, [] { return was_interrupted(); }, std::cout, std::cerr);
    });
}

void add_new(CLI::App& program, ExitStatus& status) {
    CLI::App& command = *program.add_subcommand("new", "Make a small project that runs");
    const CLI::Option* folder = command.add_option("DIR", "An empty folder, or one to make")->required();
    command.callback([folder, &status] { status = create_project(folder->as<std::string>(), std::cerr); });
}

void add_api(CLI::App& program, ExitStatus& status) {
    const auto format = std::make_shared<ReferenceFormat>(ReferenceFormat::Text);
    CLI::App& command = *program.add_subcommand("api", "List every function, global, hook and component of scripts");
    const auto add_format = [&](const std::string& flag, ReferenceFormat chosen, const std::string& help) {
        return command.add_flag_callback(flag, [format, chosen] { *format = chosen; }, help);
    };
    CLI::Option* json = add_format("--json", ReferenceFormat::Json, "As JSON");
    CLI::Option* markdown = add_format("--markdown", ReferenceFormat::Markdown, "As Markdown")->excludes(json);
    add_format("--lua", ReferenceFormat::Lua,
               "As definitions for the Lua language server; in a project, also refreshes troupe.d.lua")
        ->excludes(json, markdown);
    command.callback([format, &status] {
        // First, since a reader that closes the pipe early ends the printing.
        if (*format == ReferenceFormat::Lua) status = player::refresh_lua_definitions(".", std::cerr);
        status = std::max(status, print_reference(*format, std::cout, std::cerr));
    });
}

void add_graph(CLI::App& program, ExitStatus& status) {
    CLI::App& graph = *program.add_subcommand("graph", "Work on a .graph file");
    graph.require_subcommand(1);

    CLI::App& ir = *graph.add_subcommand("ir", "Print the program that a graph compiles to");
    const CLI::Option* listed = ir.add_option("FILE", "A .graph file")->required();
    ir.callback([listed, &status] { status = print_graph_ir(listed->as<std::string>(), std::cout, std::cerr); });

    const auto options = std::make_shared<GraphLayoutOptions>();
    CLI::App& layout = *graph.add_subcommand("layout", "Arrange a graph's nodes, and save it in place");
    layout.add_option("FILE", options->file, "A .graph file")->required();
    layout.add_flag("--missing", options->only_missing, "Place only the nodes that have no position");
    layout.callback([options, &status] { status = lay_out_graph(*options, std::cerr); });

    CLI::App& wasm = *graph.add_subcommand("wasm", "Compile a graph to a WebAssembly module");
    const CLI::Option* compiled = wasm.add_option("FILE", "A .graph file")->required();
    const CLI::Option* output =
        wasm.add_option("-o,--output", "The module's file; - is standard output")->type_name("OUT")->required();
    wasm.callback([compiled, output, &status] {
        status = export_graph_wasm(compiled->as<std::string>(), output->as<std::string>(), std::cout, std::cerr);
    });
}

/// CLI11 would say only that a subcommand is required.
std::string no_such_command(const CLI::App& program, const std::string& word) {
    std::vector<std::string_view> names;
    for (const CLI::App* command : program.get_subcommands({})) names.push_back(command->get_name());
    const std::string hint = did_you_mean(word, names);
    return std::format("no command named `{}`{}{}", word, hint.empty() ? "" : "; ", hint);
}

/// Names the help of the innermost command that was given.
void explain_usage(const CLI::App& program, std::span<char* const> words, const CLI::ParseError& error) {
    const CLI::App* command = &program;
    std::string path = program.get_name();
    for (words = words.subspan(1); !command->get_subcommands().empty(); words = words.subspan(1)) {
        command = command->get_subcommands()[0];
        path += ' ' + command->get_name();
    }
    const bool lacks_command = command->get_require_subcommand_min() > 0;
    if (lacks_command && words.empty()) {
        std::cerr << command->help(command == &program ? "" : program.get_name());
        return;
    }
    const std::string cause = lacks_command ? no_such_command(*command, words[0]) : error.what();
    std::cerr << std::format("error: {}\nSee `{} --help`.\n", cause, path);
}

ExitStatus run_program(int argc, char** argv) {
    ExitStatus status = ExitStatus::Success;
    CLI::App program{"Troupe runs the scripts of a game, and reloads them as they change.", "troupe"};
    program.set_version_flag("--version", "troupe " TROUPE_VERSION);
    program.require_subcommand(1);
    add_run(program, status);
    add_edit(program, status);
    add_eval(program, status);
    add_check(program, status);
    add_test(program, status);
    add_diff(program, status);
    add_new(program, status);
    add_graph(program, status);
    add_api(program, status);
    add_ctl_and_mcp(program, status);

    try {
        program.parse(argc, argv);
    } catch (const CLI::Success& help_or_version) {
        program.exit(help_or_version);
    } catch (const CLI::ParseError& error) {
        explain_usage(program, {argv, static_cast<std::size_t>(argc)}, error);
        return ExitStatus::Refused;
    }
    return status;
}

} // namespace
} // namespace troupe::cli

int main(int argc, char** argv) {
    troupe::cli::guard_standard_streams();
    try {
        return static_cast<int>(troupe::cli::run_program(argc, argv));
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        return static_cast<int>(troupe::ExitStatus::Refused);
    }
}
