#pragma once

#include "troupe/ron/visitor.hpp"

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>

struct XXH3_state_s;

namespace troupe {

/// Hashes the values that it is given, with XXH3. Different sequences give different bytes, but for NaNs, which are
/// all alike.
class ValueHasher final : public ron::Visitor {
public:
    ValueHasher();

    void boolean(bool value) override;
    void integer(std::int64_t value) override;
    void unsigned_integer(std::uint64_t value) override;
    void float32(float value) override;
    void float64(double value) override;
    void string(std::string_view text) override;
    void identifier(std::string_view name) override;
    void none() override;
    void begin(ron::Kind kind, std::string_view name) override;
    void field(std::string_view name) override;
    void end(ron::Kind kind) override;

    /// The hash of all so far.
    [[nodiscard]] std::uint64_t finish();

private:
    enum class Tag : std::uint8_t;

    template <class Number>
    void add(Tag tag, Number number);
    void add_text(Tag tag, std::string_view text);
    void flush();

    std::unique_ptr<XXH3_state_s, void (*)(XXH3_state_s*)> state_;
    /// A call into the library for each field would cost more than the hashing.
    std::array<char, 4096> buffer_{};
    std::size_t used_ = 0;
};

} // namespace troupe
