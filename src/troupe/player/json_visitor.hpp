#pragma once

#include "troupe/player/json_writer.hpp"
#include "troupe/ron/visitor.hpp"

#include <string>
#include <vector>

namespace troupe::player {

/// Writes values as the report shows them. A struct or map is an object, a list or tuple an array, `Some(x)` is `x`,
/// and a variant with a payload is `{"Name": payload}`. A map's key that is no string becomes the text of its parts.
class JsonVisitor final : public ron::Visitor {
public:
    explicit JsonVisitor(JsonWriter& json) : json_(&json) {}

    void boolean(bool value) override;
    void integer(std::int64_t value) override;
    void unsigned_integer(std::uint64_t value) override;
    void float32(float value) override;
    void float64(double value) override;
    void string(std::string_view text) override;
    void identifier(std::string_view name) override { string(name); }
    void none() override;
    void begin(ron::Kind kind, std::string_view name) override;
    void field(std::string_view name) override;
    void end(ron::Kind kind) override;

private:
    struct Level {
        bool is_map = false;
        bool is_named = false;
        bool wants_key = false;
    };

    template <class Number>
    void number(Number value);
    [[nodiscard]] bool in_key() const { return !levels_.empty() && levels_.back().wants_key; }
    void add_to_key(std::string_view part);
    void end_item();

    JsonWriter* json_;
    std::vector<Level> levels_;
    std::string key_;
    /// How many containers are open inside the key.
    std::size_t key_depth_ = 0;
};

} // namespace troupe::player
