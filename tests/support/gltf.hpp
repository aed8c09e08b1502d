#pragma once

#include <cstdint>
#include <cstring>
#include <format>
#include <string>
#include <string_view>
#include <vector>

namespace troupe::testing {

/// Writes small glTF files: the accessors and their buffer, around whatever else a test spells out.
class Gltf {
public:
    /// `type` is `SCALAR`, `VEC2`, `VEC3`, `VEC4` or `MAT4`. Each gives the accessor's index.
    std::size_t floats(std::string_view type, const std::vector<float>& values) { return add(type, values, 5126); }
    std::size_t shorts(std::string_view type, const std::vector<std::uint16_t>& values) {
        return add(type, values, 5123);
    }
    /// Each stands for itself over 32,767.
    std::size_t fractions(std::string_view type, const std::vector<std::int16_t>& values) {
        const std::size_t index = add(type, values, 5122);
        accessors_.insert(accessors_.size() - 1, R"(, "normalized": true)");
        return index;
    }

    [[nodiscard]] const std::string& buffer() const { return buffer_; }

    /// `rest` has the other keys, `scenes` and `nodes` among them; `uri` names the file that holds `buffer`.
    [[nodiscard]] std::string text(std::string_view rest, std::string_view uri) const {
        const std::string place = uri.empty() ? "" : std::format(R"(, "uri": "{}")", uri);
        return std::format(R"({{"asset": {{"version": "2.0"}}, "scene": 0, {},
"buffers": [{{"byteLength": {}{}}}], "bufferViews": [{}], "accessors": [{}]}})",
                           rest, buffer_.size(), place, views_, accessors_);
    }

    /// A whole `.glb`.
    [[nodiscard]] std::string binary(std::string_view rest) const {
        std::string json = text(rest, "");
        json.append((4 - (json.size() % 4)) % 4, ' ');
        const std::string chunks = word(json.size()) + "JSON" + json + word(buffer_.size()) + "BIN" + '\0' + buffer_;
        return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
    }

private:
    static std::string word(std::size_t value) {
        std::string bytes(4, '\0');
        std::memcpy(bytes.data(), &value, bytes.size());
        return bytes;
    }

    template <class T>
    std::size_t add(std::string_view type, const std::vector<T>& values, int component) {
        const std::size_t vector_width = type == "SCALAR" ? 1 : static_cast<std::size_t>(type.back() - '0');
        const std::size_t width = type == "MAT4" ? 16 : vector_width;
        const std::string_view comma = count_ == 0 ? "" : ", ";
        views_ += std::format(R"({}{{"buffer": 0, "byteOffset": {}, "byteLength": {}}})", comma, buffer_.size(),
                              values.size() * sizeof(T));
        accessors_ += std::format(R"({}{{"bufferView": {}, "componentType": {}, "count": {}, "type": "{}"}})", comma,
                                  count_, component, values.size() / width, type);
        buffer_.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
        buffer_.append((4 - (buffer_.size() % 4)) % 4, '\0');
        return count_++;
    }

    std::string buffer_;
    std::string views_;
    std::string accessors_;
    std::size_t count_ = 0;
};

} // namespace troupe::testing
