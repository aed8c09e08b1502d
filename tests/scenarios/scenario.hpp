#pragma once

// The files of data/, which README.md describes.

#include <cstddef>
#include <cstdint>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::testing {

enum class Language : std::uint8_t { Rhai, Lua };

/// "rhai" or "lua".
[[nodiscard]] std::string extension_of(Language language);

struct ScenarioStep {
    /// As `file:line`.
    std::string place;
    std::string command;
    /// The rest of the command's line.
    std::string argument;
    std::vector<std::string> body;

    /// That language's side of each line.
    [[nodiscard]] std::vector<std::string> lines(Language language) const;
    /// The same as the text of a file, with the language's own extension.
    [[nodiscard]] std::string text(Language language) const;
};

struct Scenario {
    /// Its file and title, as an identifier.
    std::string name;
    std::vector<ScenarioStep> steps;

    /// The words after each such command.
    [[nodiscard]] std::vector<std::string> words_of(std::string_view command) const;
    [[nodiscard]] bool is_for(Language language) const;

    friend std::ostream& operator<<(std::ostream& out, const Scenario& scenario) {
        return out << scenario.steps.front().place;
    }
};

/// Throws `std::runtime_error` for a line that belongs to nothing.
[[nodiscard]] std::vector<Scenario> read_scenarios();

/// `...` in `pattern` matches any text, and a number with a point any float that is close to it.
[[nodiscard]] bool matches(std::string_view pattern, std::string_view text);

[[nodiscard]] std::string replaced(std::string text, std::string_view from, std::string_view to);

} // namespace troupe::testing
