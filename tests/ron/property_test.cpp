#include "troupe/ron/parse.hpp"
#include "troupe/ron/write.hpp"

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include <bit>
#include <fstream>
#include <random>

namespace troupe::ron {
namespace {

struct Case {
    std::string id;
    std::string source;
    bool ok = false;
};

/// Whether each source parses was recorded from the Rust crate, ron 0.12.2.
std::vector<Case> load_cases() {
    std::vector<Case> cases;
    std::ifstream file{"tests/cases/ron.jsonl"};
    for (std::string line; std::getline(file, line);) {
        const auto row = nlohmann::json::parse(line);
        cases.push_back({row.at("id"), row.at("source"), row.at("ok")});
    }
    return cases;
}

void expect_round_trip(const Value& value) {
    for (const Style style : {Style::Compact, Style::Pretty}) {
        const std::string text = write(value, style);
        const auto again = parse(SourceFile{"written.ron", text});
        ASSERT_TRUE(again) << render(again.error());
        ASSERT_TRUE(*again == value) << text;
    }
}

class Generator {
public:
    explicit Generator(std::uint64_t seed) : random_(seed) {}

    std::size_t below(std::size_t bound) { return random_() % bound; }

    Value value(int depth) {
        switch (below(depth > 0 ? 15 : 10)) {
        case 0: return Value::boolean(below(2) == 0);
        case 1: return Value::integer(std::bit_cast<std::int64_t>(random_()) >> below(64));
        case 2: return Value::unsigned_integer(random_());
        case 3: return Value::float32(std::bit_cast<float>(static_cast<std::uint32_t>(random_())));
        case 4: return Value::float64(std::bit_cast<double>(random_()));
        case 5: return Value::character(static_cast<char32_t>(below(below(2) == 0 ? 0x80 : 0xD800)));
        case 6: return Value::string(text());
        case 7: return Value::bytes(text() + static_cast<char>(below(256)));
        case 8: return Value::identifier(name());
        case 9: return Value::none();
        case 10: return Value::some(value(depth - 1));
        case 11: return Value::list(items(depth - 1));
        case 12: return Value::tuple(items(depth - 1), optional_name());
        case 13: return Value::structure(entries(depth - 1, true), optional_name());
        default: return Value::map(entries(depth - 1, false));
        }
    }

    std::string text() {
        static constexpr std::array pieces{"a",  "é", "龍", "😀", "\"", "'", "\\", "\r\n", "\t", "\x01", "/*",
                                           "//", "(", ")",  "[",  "}",  ",", ":",  "r#",   "0x", "e",    "."};
        std::string result;
        for (std::size_t count = below(8); count > 0; --count) result += pieces[below(pieces.size())];
        return result;
    }

private:
    std::string_view name() {
        static constexpr std::array names{"a",    "r",   "b",      "größe", "true",  "None",
                                          "Some", "inf", "NaNf32", "2d",    "a.b-c", "a_rather_long_name"};
        return names[below(names.size())];
    }

    std::string_view optional_name() { return below(2) == 0 ? name() : ""; }

    std::vector<Value> items(int depth) {
        std::vector<Value> result(below(4));
        for (Value& item : result) item = value(depth);
        return result;
    }

    std::vector<Entry> entries(int depth, bool named) {
        std::vector<Entry> result(below(4));
        for (Entry& entry : result) entry = {named ? Value::identifier(name()) : value(depth), value(depth)};
        return result;
    }

    std::mt19937_64 random_;
};

} // namespace

TEST(RonCases, ExactlyTheValidDocumentsParse) {
    const std::vector<Case> cases = load_cases();
    ASSERT_FALSE(cases.empty());
    for (const auto& [id, source, ok] : cases) {
        SCOPED_TRACE(id);
        const auto result = parse(SourceFile{id, source});
        EXPECT_EQ(result.has_value(), ok) << (result ? write(*result) : render(result.error()));
        if (result) expect_round_trip(*result);
    }
}

TEST(RonProperty, AnyValueIsReadBackEqual) {
    Generator generator{1};
    for (int round = 0; round < 2'000 && !HasFailure(); ++round) {
        const Value value = generator.value(4);
        expect_round_trip(value);
        EXPECT_TRUE(build([&](Visitor& visitor) { visit(value, visitor); }) == value) << write(value);
    }
}

TEST(RonProperty, ADamagedDocumentParsesOrGetsALocatedError) {
    const std::vector<Case> cases = load_cases();
    ASSERT_FALSE(cases.empty());
    Generator generator{2};
    for (int round = 0; round < 5'000 && !HasFailure(); ++round) {
        std::string text = cases[generator.below(cases.size())].source;
        const std::size_t at = generator.below(text.size());
        switch (generator.below(4)) {
        case 0: text.resize(at); break;
        case 1: text.erase(at, 1 + generator.below(4)); break;
        case 2: text[at] = static_cast<char>(generator.below(256)); break;
        default: text.insert(at, generator.text());
        }
        SCOPED_TRACE(text);
        const auto result = parse(SourceFile{"damaged.ron", text});
        if (result) {
            expect_round_trip(*result);
        } else {
            EXPECT_GE(result.error().line, 1U);
            EXPECT_LE(result.error().line, std::ranges::count(text, '\n') + 1);
            EXPECT_LE(result.error().caret_offset, result.error().excerpt.size());
        }
    }
}

} // namespace troupe::ron
