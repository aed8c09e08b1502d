#include "scenarios/scenario.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <cmath>
#include <filesystem>
#include <format>
#include <fstream>
#include <optional>
#include <ranges>
#include <set>
#include <sstream>
#include <stdexcept>

namespace troupe::testing {
namespace {

constexpr std::string_view body_indent = "    ";
constexpr double float_tolerance = 1e-4;

std::string identifier_of(std::string_view text) {
    std::string name;
    for (const char letter : text) {
        if (std::isalnum(static_cast<unsigned char>(letter)) != 0) {
            name += letter;
        } else if (letter != '\'' && !name.ends_with('_')) {
            name += '_';
        }
    }
    return name;
}

void read_scenario_file(const std::filesystem::path& path, std::vector<Scenario>& scenarios) {
    const std::size_t before = scenarios.size();
    std::ifstream file{path};
    int number = 0;
    for (std::string line; std::getline(file, line);) {
        ++number;
        if (line.empty() || line.starts_with('#')) continue;
        const std::string place = std::format("{}:{}", path.string(), number);
        const std::size_t gap = std::min(line.find(' '), line.size());
        const std::string argument = line.substr(std::min(gap + 1, line.size()));
        if (line.starts_with("scenario ")) scenarios.push_back({identifier_of(path.stem().string() + ' ' + argument)});
        if (scenarios.size() == before) throw std::runtime_error{place + ": expected `scenario`"};
        std::vector<ScenarioStep>& steps = scenarios.back().steps;
        if (line.starts_with(body_indent)) {
            steps.back().body.push_back(line.substr(body_indent.size()));
        } else {
            steps.push_back({place, line.substr(0, gap), argument});
        }
    }
}

struct LeadingNumber {
    double value = 0;
    std::string_view text;

    [[nodiscard]] bool is_float() const { return text.find_first_of(".e") != std::string_view::npos; }
};

std::optional<LeadingNumber> leading_number(std::string_view text) {
    const std::size_t first_digit = text.starts_with('-') ? 1 : 0;
    if (first_digit >= text.size() || std::isdigit(static_cast<unsigned char>(text[first_digit])) == 0) return {};
    LeadingNumber number;
    const char* const first = std::to_address(text.begin());
    number.text = {first, std::from_chars(first, std::to_address(text.end()), number.value).ptr};
    // That point begins `...`, or ends a sentence.
    if (number.text.ends_with('.')) number.text.remove_suffix(1);
    return number;
}

} // namespace

std::string extension_of(Language language) {
    return language == Language::Rhai ? "rhai" : "lua";
}

std::vector<std::string> ScenarioStep::lines(Language language) const {
    std::vector<std::string> sides;
    for (const std::string& line : body) {
        const std::size_t bar = (' ' + line + ' ').find(" | ");
        std::string side = bar == std::string::npos     ? line
                           : language == Language::Rhai ? line.substr(0, bar)
                                                        : line.substr(std::min(bar + 2, line.size()));
        side.erase(side.find_last_not_of(' ') + 1);
        sides.push_back(std::move(side));
    }
    return sides;
}

std::string ScenarioStep::text(Language language) const {
    std::string text;
    for (const std::string& line : lines(language)) text += line + '\n';
    return replaced(text, ".ext", '.' + extension_of(language));
}

std::vector<std::string> Scenario::words_of(std::string_view command) const {
    std::vector<std::string> words;
    for (const ScenarioStep& step : steps) {
        if (step.command != command) continue;
        std::istringstream text{step.argument};
        for (std::string word; text >> word;) words.push_back(word);
    }
    return words;
}

bool Scenario::is_for(Language language) const {
    const std::vector<std::string> only = words_of("only");
    return only.empty() || only.front() == extension_of(language);
}

std::vector<Scenario> read_scenarios() {
    const std::filesystem::directory_iterator folder{"tests/scenarios/data"};
    std::vector<Scenario> scenarios;
    for (const auto& path : std::set<std::filesystem::path>{begin(folder), end(folder)}) {
        const std::string rooms = path.stem().string();
        const bool is_left_out =
            std::ranges::any_of(std::views::split(rooms, std::string_view{"_with_"}), [](auto room) {
                return std::string_view{TROUPE_ROOMS_LEFT_OUT}.contains(std::format("/{}/", std::string_view{room}));
            });
        if (path.extension() == ".txt" && !is_left_out) read_scenario_file(path, scenarios);
    }
    return scenarios;
}

bool matches(std::string_view pattern, std::string_view text) {
    while (!pattern.empty()) {
        if (pattern.starts_with("...")) {
            for (std::size_t skipped = 0; skipped <= text.size(); ++skipped) {
                if (matches(pattern.substr(3), text.substr(skipped))) return true;
            }
            return false;
        }
        if (const std::optional<LeadingNumber> wanted = leading_number(pattern)) {
            const std::optional<LeadingNumber> found = leading_number(text);
            if (!found) return false;
            const bool is_close = found->is_float() && std::abs(found->value - wanted->value) <= float_tolerance;
            if (wanted->is_float() ? !is_close : found->text != wanted->text) return false;
            pattern.remove_prefix(wanted->text.size());
            text.remove_prefix(found->text.size());
            continue;
        }
        if (!text.starts_with(pattern.front())) return false;
        pattern.remove_prefix(1);
        text.remove_prefix(1);
    }
    return text.empty();
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size())) {
        text.replace(at, from.size(), to);
    }
    return text;
}

} // namespace troupe::testing
