#include "troupe/launcher/command.hpp"

#include "troupe/base/parse_number.hpp"
#include "troupe/base/text.hpp"
#include "troupe/launcher/signals.hpp"

#include <CLI/CLI.hpp>

#include <format>
#include <iostream>
#include <utility>

namespace troupe::launcher {
namespace {

/// CLI11 would say only that a subcommand is required.
std::string no_such_command(const CLI::App& program, const std::string& word) {
    std::vector<std::string_view> names;
    for (const CLI::App* command : program.get_subcommands({})) names.push_back(command->get_name());
    const std::string hint = did_you_mean(word, names);
    return std::format("no command named `{}`{}{}", word, hint.empty() ? "" : "; ", hint);
}

/// Names the help of the innermost command that was given.
void explain_usage(const CLI::App& program, std::span<const char* const> words, const std::exception& error) {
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

ExitStatus read_and_run(std::span<const char* const> words, CLI::App& program, FunctionRef<void(Command)> declare) {
    ExitStatus status = ExitStatus::Success;
    program.set_version_flag("--version", std::format("troupe {}", troupe_version()));
    declare({program, status});
    try {
        program.parse(static_cast<int>(words.size()), words.data());
        return status;
    } catch (const CLI::Success& help_or_version) {
        program.exit(help_or_version);
        return ExitStatus::Success;
    } catch (const CLI::ParseError& error) {
        explain_usage(program, words, error);
    } catch (const UsageError& error) {
        explain_usage(program, words, error);
    }
    return ExitStatus::Refused;
}

} // namespace

Option Option::required() {
    return Option{*option_->required()};
}

Option Option::needs(Option other) {
    return Option{*option_->needs(other.option_)};
}

Option Option::excludes(Option other) {
    return Option{*option_->excludes(other.option_)};
}

Option Option::hidden() {
    return Option{*option_->group("")};
}

bool Option::is_given() const {
    return option_->count() > 0;
}

Command Command::add_command(const std::string& name, const std::string& help) {
    command_->require_subcommand(1);
    return {*command_->add_subcommand(name, help), *status_};
}

Option Command::add_flag(const std::string& name, const std::string& help, std::function<void()> on_given) {
    return Option{*command_->add_flag_callback(name, std::move(on_given), help)};
}

Option Command::add_flag(const std::string& name, bool& target, const std::string& help) {
    return Option{*command_->add_flag(name, target, help)};
}

Option Command::add_value(const std::string& name, const std::string& placeholder, const std::string& help,
                          const Reader& read) {
    return Option{
        *command_->add_option_function<std::string>(name, read, help)->type_name(placeholder)->trigger_on_parse()};
}

void Command::set_footer(const std::string& text) {
    command_->footer(text);
}

void Command::on_run(std::function<ExitStatus()> run) {
    command_->callback([run = std::move(run), status = status_] { *status = run(); });
}

void Command::on_run_with_words(std::function<ExitStatus(const std::vector<std::string>&)> run) {
    command_->set_help_flag();
    command_->prefix_command();
    on_run([run = std::move(run), command = command_] { return run(command->remaining()); });
}

std::uint64_t Command::whole_number(std::string_view name, std::string_view text, std::uint64_t least,
                                    std::uint64_t most) {
    // CLI11's own conversions take `010` for 8, `-1` for a huge count, and follow the locale.
    const std::optional<std::uint64_t> value = parse_number<std::uint64_t>(text);
    if (value && *value >= least && *value <= most) return *value;
    const std::string range = most == UINT64_MAX ? std::format("{} or more", least) //
                                                 : std::format("from {} to {}", least, most);
    throw UsageError{std::format("{} takes a whole number, {}, not `{}`", name, range, text)};
}

std::string_view troupe_version() {
    return TROUPE_VERSION;
}

ExitStatus run_command_line(std::span<const char* const> words, const std::string& name, const std::string& description,
                            FunctionRef<void(Command)> declare) {
    guard_standard_streams();
    try {
        CLI::App program{description, name};
        return read_and_run(words, program, declare);
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        return ExitStatus::Refused;
    }
}

} // namespace troupe::launcher
