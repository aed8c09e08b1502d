#include "troupe/vm/objects.hpp"

#include "troupe/vm/heap.hpp"

namespace troupe::vm {

Value make_fn(Heap& heap, Value name, const Function* function, const Namespace* names, Value bound) {
    auto* fn = heap.make<Fn>();
    fn->name = std::move(name);
    fn->function = function;
    fn->names = names;
    fn->bound = std::move(bound);
    return Value::adopt(fn);
}

Value make_range(Heap& heap, std::int64_t start, std::int64_t end, bool inclusive) {
    auto* range = heap.make<Range>();
    range->start = start;
    range->end = end;
    range->inclusive = inclusive;
    return Value::adopt(range);
}

Value make_foreign(Heap& heap, std::unique_ptr<ForeignData> data) {
    auto* foreign = heap.make<Foreign>();
    foreign->data = std::move(data);
    return Value::adopt(foreign);
}

} // namespace troupe::vm
