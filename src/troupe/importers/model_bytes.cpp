#include "troupe/importers/model_bytes.hpp"

#include "troupe/baked/plain_bytes.hpp"

namespace troupe::importers {

std::string to_bytes(const ModelImport& imported) {
    const auto& [model, error, files] = imported;
    baked::ByteWriter writer;
    writer.write(model);
    writer.write(error);
    writer.write(files);
    return std::move(writer.bytes);
}

ModelImport from_bytes(std::string_view bytes) {
    baked::ByteReader reader{bytes};
    return {reader.next<ModelData>(), reader.next<std::string>(), reader.next<std::vector<std::string>>()};
}

} // namespace troupe::importers
