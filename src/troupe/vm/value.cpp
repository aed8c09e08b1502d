#include "troupe/vm/value.hpp"

#include "troupe/vm/map.hpp"
#include "troupe/vm/objects.hpp"
#include "troupe/vm/sequence.hpp"

#include <algorithm>

namespace troupe::vm {
namespace {

Value shallow_copy(Heap& heap, const Value& value) {
    switch (value.type()) {
    case Type::Array: return Array::copy_of(heap, value.as<Array>().items());
    case Type::Blob: return Blob::copy_of(heap, value.as<Blob>().items());
    case Type::Foreign: return make_foreign(heap, value.as<Foreign>().data->clone());
    default: break;
    }
    Value copy = Map::with_keys(heap, value.as<Map>().shape());
    std::ranges::copy(value.as<Map>().values(), copy.edit<Map>(heap).values().begin());
    return copy;
}

} // namespace

void Value::unshare(Heap& heap) {
    Value copy = shallow_copy(heap, *this);
    copy.set_tag(tag());
    *this = std::move(copy);
}

} // namespace troupe::vm
