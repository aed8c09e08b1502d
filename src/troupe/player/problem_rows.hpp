#pragma once

#include "troupe/base/diagnostic.hpp"

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace troupe::player {

class JsonWriter;

/// Problems in the order met. Those with the same file, line, column and code are one row, which shows the first.
class ProblemRows {
public:
    struct Row {
        Diagnostic problem;
        std::string entity;
        std::uint64_t count = 0;
    };

    /// True if it makes a new row.
    bool add(const Diagnostic& problem, std::string_view entity = {}, std::uint64_t count = 1);

    [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
    void write(JsonWriter& json) const;

private:
    std::vector<Row> rows_;
    std::map<std::tuple<std::string, std::uint32_t, std::uint32_t, std::string, std::string>, std::size_t> indices_;
};

/// Into an object that is open.
void write_fields(JsonWriter& json, const ProblemRows::Row& row);

} // namespace troupe::player
