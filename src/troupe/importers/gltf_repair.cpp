#include "troupe/importers/gltf_repair.hpp"

#include <assimp/Base64.hpp>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cstring>
#include <format>
#include <limits>
#include <map>
#include <set>
#include <span>
#include <stdexcept>

namespace troupe::importers {
namespace {

using Json = nlohmann::json;

/// Between a node's name and its index.
constexpr char namesake_mark = '\x1F';

enum class Component : std::uint16_t { Byte = 5120, UnsignedByte, Short, UnsignedShort, Float = 5126 };

struct Fault : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// Throws `std::out_of_range` past the end.
template <class T>
T number_at(std::string_view bytes, std::size_t at) {
    if (bytes.substr(at).size() < sizeof(T)) throw std::out_of_range{"a glTF buffer is too short"};
    T number{};
    std::memcpy(&number, &bytes[at], sizeof number);
    return number;
}

std::string word(std::size_t number) {
    const auto narrow = static_cast<std::uint32_t>(number);
    return {reinterpret_cast<const char*>(&narrow), sizeof narrow};
}

std::span<Json> list_in(Json& object, const char* key) {
    if (!object.contains(key)) return {};
    return object.at(key).get_ref<Json::array_t&>();
}

std::size_t number_in(const Json& object, const char* key) {
    return object.at(key).get<std::size_t>();
}

template <class T>
std::vector<float> floats_of(const Json& accessor, const Json& view, std::string_view buffer) {
    const auto type = accessor.at("type").get<std::string>();
    const std::size_t width = type.starts_with("VEC") ? std::clamp(type.back() - '0', 2, 4) : 1;
    const std::size_t stride = std::max(view.value("byteStride", 0UZ), width * sizeof(T));
    const std::string_view bytes = buffer.substr(view.value("byteOffset", 0UZ), number_in(view, "byteLength"))
                                       .substr(accessor.value("byteOffset", 0UZ));
    const bool is_fraction = accessor.value("normalized", false);
    std::vector<float> values;
    for (std::size_t item = 0, count = number_in(accessor, "count"); item < count; ++item) {
        for (std::size_t part = 0; part < width; ++part) {
            const float value = number_at<T>(bytes, (item * stride) + (part * sizeof(T)));
            values.push_back(is_fraction ? std::max(value / std::numeric_limits<T>::max(), -1.0F) : value);
        }
    }
    return values;
}

class Repair {
public:
    /// `body` is the buffer of a `.glb`.
    Repair(Json& file, std::string_view body, ReadBeside read) : file_(&file), body_(body), read_(read) {}

    /// Whether anything has changed.
    bool apply() {
        add_scene();
        tell_namesakes_apart();
        for (Json& skin : list_in(*file_, "skins")) add_bind_matrices(skin);
        for (Json& animation : list_in(*file_, "animations")) mend_channels(animation);
        for (Json& mesh : list_in(*file_, "meshes")) {
            for (Json& primitive : list_in(mesh, "primitives")) widen_attributes(primitive);
        }
        return has_changed_;
    }

private:
    /// A library of clips needs no scene, but assimp does.
    void add_scene() {
        if (!list_in(*file_, "scenes").empty()) return;
        std::set<std::size_t> roots;
        const std::span<Json> nodes = list_in(*file_, "nodes");
        for (std::size_t index = 0; index < nodes.size(); ++index) roots.insert(index);
        for (Json& node : nodes) {
            for (const Json& child : list_in(node, "children")) roots.erase(child.get<std::size_t>());
        }
        if (roots.empty()) return;
        (*file_)["scenes"][0]["nodes"] = roots;
        has_changed_ = true;
    }

    /// assimp gives the node of a channel or joint by name alone.
    void tell_namesakes_apart() {
        // What it calls the parent that it gives to several roots.
        std::set<std::string> taken{"ROOT"};
        const std::span<Json> nodes = list_in(*file_, "nodes");
        for (std::size_t index = 0; index < nodes.size(); ++index) {
            const std::string name = nodes[index].value("name", "");
            if (name.empty() || (taken.insert(name).second && !name.contains(namesake_mark))) continue;
            nodes[index]["name"] = std::format("{}{}{}", name, namesake_mark, index);
            has_changed_ = true;
        }
    }

    /// They are identities by default, but assimp crashes without them.
    void add_bind_matrices(Json& skin) {
        if (skin.contains("inverseBindMatrices")) return;
        constexpr std::array<float, 16> identity{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
        const std::size_t count = list_in(skin, "joints").size();
        std::vector<float> values;
        for (std::size_t joint = 0; joint < count; ++joint) values.append_range(identity);
        skin["inverseBindMatrices"] = append("accessors", accessor_of(values, "MAT4", count));
    }

    void mend_channels(Json& animation) {
        // One with no node is an extension's, and assimp would move the first node by it.
        const auto has_no_node = [](const Json& channel) { return !channel.at("target").contains("node"); };
        has_changed_ |= std::erase_if(animation.at("channels").get_ref<Json::array_t&>(), has_no_node) != 0;
        for (const Json& channel : list_in(animation, "channels")) {
            const Json& sampler = animation.at("samplers").at(number_in(channel, "sampler"));
            const std::size_t values_a_key = sampler.value("interpolation", "") == "CUBICSPLINE" ? 3 : 1;
            Json& values = file_->at("accessors").at(number_in(sampler, "output"));
            const Json& times = file_->at("accessors").at(number_in(sampler, "input"));
            if (number_in(values, "count") / values_a_key < number_in(times, "count")) {
                throw Fault{std::format("the clip `{}` has more times than values", animation.value("name", ""))};
            }
            widen(values);
        }
    }

    void widen_attributes(const Json& primitive) {
        for (const auto& [name, accessor] : primitive.at("attributes").get_ref<const Json::object_t&>()) {
            if (name == "POSITION" || name == "NORMAL" || name.starts_with("TEXCOORD_") ||
                name.starts_with("WEIGHTS_")) {
                widen(file_->at("accessors").at(accessor.get<std::size_t>()));
            }
        }
    }

    /// assimp takes the bytes of integers for those of floats.
    void widen(Json& accessor) {
        const auto component = static_cast<Component>(accessor.at("componentType").get<std::uint16_t>());
        if (component == Component::Float) return;
        if (accessor.contains("sparse")) throw Fault{"it has a sparse accessor of integers; export it with floats"};
        const Json& view = file_->at("bufferViews").at(number_in(accessor, "bufferView"));
        const std::string_view bytes = buffer(number_in(view, "buffer"));
        std::vector<float> values;
        switch (component) {
        case Component::Byte: values = floats_of<std::int8_t>(accessor, view, bytes); break;
        case Component::UnsignedByte: values = floats_of<std::uint8_t>(accessor, view, bytes); break;
        case Component::Short: values = floats_of<std::int16_t>(accessor, view, bytes); break;
        case Component::UnsignedShort: values = floats_of<std::uint16_t>(accessor, view, bytes); break;
        default: throw Fault{"an accessor has a `componentType` that glTF does not allow there"};
        }
        accessor = accessor_of(values, accessor.at("type").get<std::string>(), number_in(accessor, "count"));
    }

    /// Empty if it cannot be read.
    std::string_view buffer(std::size_t index) {
        const Json& given = file_->at("buffers").at(index);
        if (!given.contains("uri")) return index == 0 ? body_ : std::string_view{};
        const auto& uri = given.at("uri").get_ref<const std::string&>();
        if (!uri.starts_with("data:")) return read_(uri).value_or(std::string_view{});
        const auto [known, is_new] = decoded_.try_emplace(index);
        if (is_new) known->second = Assimp::Base64::Decode(uri.substr(uri.find(',') + 1));
        return {reinterpret_cast<const char*>(known->second.data()), known->second.size()};
    }

    /// Adds the buffer and the view that it names.
    Json accessor_of(std::span<const float> values, const std::string& type, std::size_t count) {
        std::string text;
        Assimp::Base64::Encode(reinterpret_cast<const std::uint8_t*>(values.data()), values.size_bytes(), text);
        const std::size_t added = append(
            "buffers", {{"byteLength", values.size_bytes()}, {"uri", "data:application/octet-stream;base64," + text}});
        return {{"bufferView", append("bufferViews", {{"buffer", added}, {"byteLength", values.size_bytes()}})},
                {"componentType", std::to_underlying(Component::Float)},
                {"type", type},
                {"count", count}};
    }

    std::size_t append(const char* key, Json item) {
        has_changed_ = true;
        Json& list = file_->at(key);
        list.push_back(std::move(item));
        return list.size() - 1;
    }

    Json* file_;
    std::string_view body_;
    ReadBeside read_;
    std::map<std::size_t, std::vector<std::uint8_t>> decoded_;
    bool has_changed_ = false;
};

std::string repaired(std::string_view bytes, ReadBeside read) {
    constexpr std::size_t file_header = 12;
    constexpr std::size_t chunk_header = 8;
    const bool is_binary = bytes.starts_with("glTF");
    const std::string_view text =
        is_binary ? bytes.substr(file_header + chunk_header, number_at<std::uint32_t>(bytes, file_header)) : bytes;
    const std::string_view rest = is_binary ? bytes.substr(file_header + chunk_header + text.size()) : "";
    Json file = Json::parse(text);
    if (!Repair{file, rest.substr(std::min(chunk_header, rest.size())), read}.apply()) return std::string{bytes};

    std::string json = file.dump();
    if (!is_binary) return json;
    json.append((4 - (json.size() % 4)) % 4, ' ');
    const std::size_t size = file_header + chunk_header + json.size() + rest.size();
    return std::format("{}{}{}JSON{}{}", bytes.substr(0, 8), word(size), word(json.size()), json, rest);
}

} // namespace

std::expected<std::string, std::string> repair_gltf(std::string_view bytes, ReadBeside read) {
    try {
        return repaired(bytes, read);
    } catch (const Fault& fault) {
        return std::unexpected{fault.what()};
    } catch (const std::bad_alloc&) {
        throw;
    } catch (const std::exception&) {
        return std::string{bytes};
    }
}

std::string_view name_before_repair(std::string_view name) {
    return name.substr(0, name.rfind(namesake_mark));
}

} // namespace troupe::importers
