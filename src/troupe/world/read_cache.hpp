#pragma once

#include "troupe/reflect/object.hpp"

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace troupe {
class TypeRegistry;
} // namespace troupe

namespace troupe::detail {

/// The components that short RON texts have stood for, since a spawner gives thousands of entities the same one.
class ReadCache {
public:
    /// It is emptied whenever one of `types` comes or goes.
    explicit ReadCache(TypeRegistry& types);

    /// Null unless it is kept.
    [[nodiscard]] std::shared_ptr<const Object> find(const TypeInfo& type, std::string_view ron) const;
    /// Keeps a copy the second time that it is offered, so that texts which never come again cost only a hash.
    void offer(std::string_view ron, const Object& value);

private:
    struct Entry {
        /// Of the last text to be offered here, which need not be the one that is kept.
        std::size_t offered_hash = 0;
        std::string ron;
        std::shared_ptr<const Object> value;
    };

    /// By hash; none until the first offer.
    std::shared_ptr<std::vector<Entry>> entries_;
};

} // namespace troupe::detail
