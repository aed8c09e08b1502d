#pragma once

#include "cli/process.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <utility>

namespace troupe::testing {

using Json = nlohmann::json;

/// Runs the program in a folder of its own.
class CliTest : public ::testing::Test {
protected:
    Outcome troupe(Arguments arguments) const { return troupe_in(folder.path(), std::move(arguments)); }

    /// Runs `path` headless, with the report on standard output.
    Outcome run(const std::string& path, int frames, const Arguments& flags = {}) const {
        Arguments arguments{"run", path, "--headless", "--frames", std::to_string(frames), "--report", "-"};
        arguments.append_range(flags);
        return troupe(arguments);
    }

    /// The same, for a run that must end with `status`.
    Json report(const std::string& path, int frames, const Arguments& flags = {}, int status = 0) const {
        const Outcome outcome = run(path, frames, flags);
        EXPECT_EQ(outcome.status, status) << outcome.err;
        return Json::parse(outcome.out);
    }

    /// One text field of each row.
    static std::vector<std::string> column(const Json& rows, const std::string& field) {
        std::vector<std::string> values;
        values.reserve(rows.size());
        for (const Json& row : rows) values.push_back(row.at(field));
        return values;
    }

    TempFolder folder;
};

} // namespace troupe::testing
