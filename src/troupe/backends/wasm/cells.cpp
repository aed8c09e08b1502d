#include "troupe/backends/wasm/cells.hpp"

#include "troupe/backends/wasm/sandbox_limits.hpp"
#include "troupe/graph_wasm/abi.hpp"

#include <array>
#include <bit>
#include <cstring>
#include <format>

namespace troupe::wasm {
namespace {

using graph::RuntimeError;
using graph::Value;

struct Cell {
    std::uint32_t tag = 0;
    std::uint32_t unused = 0;
    std::array<std::uint64_t, 3> payload{};
};
static_assert(sizeof(Cell) == cell_bytes && std::endian::native == std::endian::little);

std::uint64_t bits_of(double number) {
    return std::bit_cast<std::uint64_t>(number);
}

std::unexpected<RuntimeError> too_much_text() {
    return std::unexpected{
        RuntimeError{RuntimeError::Kind::ResourceLimitExceeded,
                     std::format("the bytes of text in one run passed the limit of {}", max_run_text_bytes)}};
}

} // namespace

std::size_t text_bytes(const Value& value) {
    const auto* text = std::get_if<std::string>(&value);
    return text != nullptr ? text->size() : 0;
}

std::unexpected<RuntimeError> breach(std::string_view how) {
    return std::unexpected{RuntimeError{RuntimeError::Kind::ApiError, std::format("the module {}", how)}};
}

Outcome<std::uint8_t*> Cells::locate(std::uint64_t address) const {
    const std::span<std::uint8_t> memory = sandbox_.memory();
    if (address + cell_bytes <= memory.size()) return memory.data() + address;
    return breach(std::format("gave a cell at address {}, outside its {} bytes of memory", address, memory.size()));
}

Outcome<const std::string*> Cells::text(std::uint64_t handle) {
    const std::string* found = strings_.find(handle);
    if (found == nullptr) return breach(std::format("gave the String handle {}, which names no text", handle));
    return found;
}

Outcome<Value> Cells::read(std::uint64_t address) {
    const Outcome<std::uint8_t*> place = locate(address);
    if (!place) return std::unexpected{place.error()};
    Cell cell;
    std::memcpy(&cell, *place, sizeof cell);
    if (cell.tag > std::to_underlying(Tag::Entity)) {
        return breach(std::format("gave a cell with the unknown tag {}", cell.tag));
    }
    const std::uint64_t word = cell.payload[0];
    const auto part = [&](std::size_t index) { return static_cast<float>(std::bit_cast<double>(cell.payload[index])); };
    switch (static_cast<Tag>(cell.tag)) {
    case Tag::Bool: return Value{word != 0};
    case Tag::Int: return Value{static_cast<std::int64_t>(word)};
    case Tag::Float: return Value{std::bit_cast<double>(word)};
    case Tag::String: return text(word).transform([](const std::string* found) { return Value{*found}; });
    case Tag::Vec3: return Value{Vec3{part(0), part(1), part(2)}};
    case Tag::Entity: return Value{Entity{word}};
    case Tag::Nil: break;
    }
    return Value{};
}

Outcome<std::vector<Value>> Cells::read(std::uint64_t address, std::uint32_t count) {
    std::vector<Value> values;
    values.reserve(count);
    for (std::uint64_t index = 0, bytes = 0; index < count; ++index) {
        Outcome<Value> value = read(address + (index * cell_bytes));
        if (!value) return std::unexpected{std::move(value.error())};
        bytes += text_bytes(*value);
        if (bytes > max_run_text_bytes) return too_much_text();
        values.push_back(std::move(*value));
    }
    return values;
}

Outcome<> Cells::write(std::uint64_t address, const Value& value) {
    const Outcome<std::uint8_t*> place = locate(address);
    if (!place) return std::unexpected{place.error()};
    Cell cell{.tag = static_cast<std::uint32_t>(value.index())};
    if (const auto* truth = std::get_if<bool>(&value)) cell.payload[0] = *truth ? 1 : 0;
    if (const auto* whole = std::get_if<std::int64_t>(&value)) cell.payload[0] = static_cast<std::uint64_t>(*whole);
    if (const auto* number = std::get_if<double>(&value)) cell.payload[0] = bits_of(*number);
    if (const auto* vector = std::get_if<Vec3>(&value)) {
        cell.payload = {bits_of(vector->x), bits_of(vector->y), bits_of(vector->z)};
    }
    if (const auto* entity = std::get_if<Entity>(&value)) cell.payload[0] = entity->id;
    if (const auto* string = std::get_if<std::string>(&value)) {
        const std::optional<std::uint64_t> handle = strings_.handle_of(*string);
        if (!handle) return too_much_text();
        cell.payload[0] = *handle;
    }
    std::memcpy(*place, &cell, sizeof cell);
    return {};
}

} // namespace troupe::wasm
