#include "rhai/case_file.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <filesystem>
#include <fstream>

namespace troupe::rhai {
namespace {

constexpr const char* folder = "tests/cases/rhai";

} // namespace

std::vector<std::string> case_families() {
    std::vector<std::string> families;
    for (const auto& entry : std::filesystem::directory_iterator{folder}) {
        if (entry.path().extension() == ".jsonl") families.push_back(entry.path().stem());
    }
    std::ranges::sort(families);
    return families;
}

std::vector<Case> read_cases(const std::string& family) {
    std::vector<Case> cases;
    std::ifstream file{std::filesystem::path{folder} / (family + ".jsonl")};
    for (std::string line; std::getline(file, line);) {
        const auto row = nlohmann::json::parse(line);
        cases.push_back({.id = row.at("id"),
                         .source = row.at("source"),
                         .modules = row.value("modules", std::map<std::string, std::string>{}),
                         .prints = row.value("prints", std::vector<std::string>{}),
                         .value = row.value("value", ""),
                         .type = row.value("type", ""),
                         .error = row.value("error", ""),
                         .line = row.value("line", 0U)});
    }
    return cases;
}

} // namespace troupe::rhai
