#include "driver.hpp"

#include <format>
#include <fstream>
#include <stdexcept>

namespace troupe::bench {

Json read_json(const std::filesystem::path& path) {
    std::ifstream file(path);
    if (!file) throw std::runtime_error("cannot read " + path.string());
    return Json::parse(file);
}

Command extended(Command command, const Command& more) {
    command.insert(command.end(), more.begin(), more.end());
    return command;
}

Command sized(const Command& command, int count, int frames) {
    return extended(command, {"--count", std::to_string(count), "--frames", std::to_string(frames)});
}

Command reporting(const Command& command) {
    return extended(command, {"--show", "0,1,999", "--report", "-"});
}

Command troupe_run(const Setup& setup, const std::filesystem::path& path, int threads) {
    return {setup.programs / "troupe", "run", setup.sources / path, "--headless", "--threads", std::to_string(threads)};
}

ProcessResult best_run(const Command& command, std::optional<std::string_view> expected_output) {
    ProcessResult best;
    for (int attempt = 0; attempt < best_of; ++attempt) {
        ProcessResult result = run_process(command);
        if (expected_output && result.output != *expected_output)
            throw std::runtime_error(
                std::format("`{}` printed {:?}, not {:?}", describe(command), result.output, *expected_output));
        if (attempt == 0 || result.wall_ms < best.wall_ms) best = std::move(result);
    }
    return best;
}

} // namespace troupe::bench
