#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

struct editline;
struct history;

namespace troupe::cli {

struct Input {
    enum class Kind : std::uint8_t { Line, Cancelled, End };

    Kind kind = Kind::Line;
    /// With its line break.
    std::string line;
};

/// Line editing on the standard streams, with a history that is kept in the user's state folder.
class Terminal {
public:
    Terminal();
    Terminal(const Terminal&) = delete;
    Terminal& operator=(const Terminal&) = delete;

    [[nodiscard]] Input read_line(std::string prompt);

private:
    static char* prompt_of(editline* editor);
    void remember(const std::string& line);

    std::string prompt_;
    /// Empty if the user has no folder for it.
    std::filesystem::path history_file_;
    std::unique_ptr<struct history, void (*)(struct history*)> history_;
    std::unique_ptr<editline, void (*)(editline*)> editor_;
};

} // namespace troupe::cli
