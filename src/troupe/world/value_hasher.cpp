#include "troupe/world/value_hasher.hpp"

#include <xxhash.h>

#include <cmath>
#include <cstring>
#include <limits>
#include <new>

namespace troupe {
namespace {

template <class Float>
Float with_one_nan(Float value) {
    return std::isnan(value) ? std::numeric_limits<Float>::quiet_NaN() : value;
}

} // namespace

enum class ValueHasher::Tag : std::uint8_t {
    Bool,
    Signed,
    Unsigned,
    Float32,
    Float64,
    String,
    Name,
    Field,
    Begin,
    End
};

ValueHasher::ValueHasher() : state_(XXH3_createState(), [](XXH3_state_t* state) { XXH3_freeState(state); }) {
    if (!state_) throw std::bad_alloc();
    XXH3_64bits_reset(state_.get());
}

template <class Number>
void ValueHasher::add(Tag tag, Number number) {
    if (used_ + 1 + sizeof number > buffer_.size()) flush();
    buffer_[used_] = static_cast<char>(tag);
    std::memcpy(&buffer_[used_ + 1], &number, sizeof number);
    used_ += 1 + sizeof number;
}

void ValueHasher::add_text(Tag tag, std::string_view text) {
    add(tag, static_cast<std::uint32_t>(text.size()));
    if (text.size() <= buffer_.size() - used_) {
        used_ += text.copy(buffer_.data() + used_, text.size());
    } else {
        flush();
        XXH3_64bits_update(state_.get(), text.data(), text.size());
    }
}

void ValueHasher::flush() {
    XXH3_64bits_update(state_.get(), buffer_.data(), used_);
    used_ = 0;
}

void ValueHasher::boolean(bool value) {
    add(Tag::Bool, value);
}

void ValueHasher::integer(std::int64_t value) {
    add(Tag::Signed, value);
}

void ValueHasher::unsigned_integer(std::uint64_t value) {
    add(Tag::Unsigned, value);
}

void ValueHasher::float32(float value) {
    add(Tag::Float32, with_one_nan(value));
}

void ValueHasher::float64(double value) {
    add(Tag::Float64, with_one_nan(value));
}

void ValueHasher::string(std::string_view text) {
    add_text(Tag::String, text);
}

void ValueHasher::identifier(std::string_view name) {
    add_text(Tag::Name, name);
}

void ValueHasher::none() {
    add(Tag::End, ron::Kind::None);
}

void ValueHasher::begin(ron::Kind kind, std::string_view name) {
    add(Tag::Begin, kind);
    add_text(Tag::Name, name);
}

void ValueHasher::field(std::string_view name) {
    add_text(Tag::Field, name);
}

void ValueHasher::end(ron::Kind kind) {
    add(Tag::End, kind);
}

std::uint64_t ValueHasher::finish() {
    flush();
    return XXH3_64bits_digest(state_.get());
}

} // namespace troupe
