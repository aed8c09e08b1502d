#pragma once

// A command line's declaration. It is a thin cover for CLI11, which takes ten seconds to compile in each file that
// includes it.

#include "troupe/base/function_ref.hpp"
#include "troupe/player/exit_status.hpp"

#include <cstdint>
#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace CLI {
class App;
class Option;
} // namespace CLI

namespace troupe::launcher {

/// Thrown by what reads an option or runs a command. Its message is shown with a pointer to the help.
struct UsageError : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// A handle, good for as long as its command line is being read.
class Option {
public:
    explicit Option(CLI::Option& option) : option_(&option) {}

    Option required();
    Option needs(Option other);
    Option excludes(Option other);
    /// Leaves it out of the help.
    Option hidden();
    [[nodiscard]] bool is_given() const;

private:
    CLI::Option* option_;
};

/// A handle to a program or to one of its commands. An option whose name has no dash is a positional argument. Whatever
/// an option writes to must be kept alive, which capturing it in `on_run` does.
class Command {
public:
    using Reader = std::function<void(const std::string&)>;

    Command(CLI::App& command, ExitStatus& status) : command_(&command), status_(&status) {}

    /// A command that has others needs one of them.
    Command add_command(const std::string& name, const std::string& help);

    Option add_flag(const std::string& name, const std::string& help, std::function<void()> on_given = [] {});
    Option add_flag(const std::string& name, bool& target, const std::string& help);
    /// `read` is given each use of the option in turn, so the last one wins.
    Option add_value(const std::string& name, const std::string& placeholder, const std::string& help,
                     const Reader& read);
    template <class Target>
    Option add_text(const std::string& name, const std::string& placeholder, Target& target, const std::string& help) {
        return add_value(name, placeholder, help, [&target](const std::string& text) { target = text; });
    }
    template <class Target>
    Option add_whole_number(const std::string& name, Target& target, const std::string& help, std::uint64_t least = 0,
                            std::uint64_t most = UINT64_MAX) {
        return add_value(name, "N", help, [name, &target, least, most](const std::string& text) {
            target = static_cast<Target>(whole_number(name, text, least, most));
        });
    }

    void set_footer(const std::string& text);
    /// What it does, once all its options are read.
    void on_run(std::function<ExitStatus()> run);
    /// The same, for a command that reads all the words after its name itself, `--help` too.
    void on_run_with_words(std::function<ExitStatus(const std::vector<std::string>&)> run);

private:
    static std::uint64_t whole_number(std::string_view name, std::string_view text, std::uint64_t least,
                                      std::uint64_t most);

    CLI::App* command_;
    ExitStatus* status_;
};

/// Such as "0.1.0".
[[nodiscard]] std::string_view troupe_version();

/// All of a `main`: reads `words`, of which the first is the program, as `declare` says, and runs what they ask for.
/// Wrong usage and exceptions are explained on standard error, and are refusals.
[[nodiscard]] ExitStatus run_command_line(std::span<const char* const> words, const std::string& name,
                                          const std::string& description, FunctionRef<void(Command)> declare);

} // namespace troupe::launcher
