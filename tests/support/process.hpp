#pragma once

// Link `troupe_test_processes`.

#include "support/temp_folder.hpp"

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include <sys/types.h>

namespace troupe::testing {

using Arguments = std::vector<std::string>;

struct Outcome {
    /// Minus the signal's number, if one ended it.
    int status = 0;
    std::string out;
    std::string err;
};

[[nodiscard]] std::string text_of(const std::filesystem::path& file);
[[nodiscard]] std::size_t occurrences(std::string_view text, std::string_view part);
/// Asks again and again until it holds. False if a minute passes first.
[[nodiscard]] bool eventually(const std::function<bool()>& holds);

/// A running program, which is killed if the test leaves it behind. It does not see the display of whoever runs the
/// tests.
class Process {
public:
    enum class Output : bool { Captured, ClosedPipe };

    Process(const std::filesystem::path& program, Arguments arguments, const std::filesystem::path& folder,
            Output output = Output::Captured);
    ~Process();
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;

    /// Waits until standard error holds `text` that many times. False if it ends, or a minute passes, first.
    [[nodiscard]] bool await(std::string_view text, std::size_t times = 1) const;
    [[nodiscard]] bool has_ended() const;
    /// So far.
    [[nodiscard]] std::string out() const { return text_of(streams_.path() / "out"); }
    [[nodiscard]] std::string err() const { return text_of(streams_.path() / "err"); }
    void send(int signal) const;
    Outcome stop(int signal);
    Outcome finish();

private:
    TempFolder streams_;
    pid_t id_ = 0;
};

} // namespace troupe::testing
