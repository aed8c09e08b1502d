#pragma once

#include "troupe/base/function_ref.hpp"

#include <cstddef>
#include <memory>

namespace troupe {

/// Spreads numbered tasks over threads. The caller is worker 0, so a pool of one starts no thread.
class WorkerPool {
public:
    /// 0 means one worker for each core.
    explicit WorkerPool(unsigned workers = 0);
    ~WorkerPool();
    WorkerPool(const WorkerPool&) = delete;
    WorkerPool& operator=(const WorkerPool&) = delete;

    [[nodiscard]] unsigned size() const;

    /// Calls `task(index, worker)` for each index below `count`, and returns when all are done. Indices are handed out
    /// in rising order. If tasks throw, the first exception is thrown here. Not to be called from a task.
    void run(std::size_t count, FunctionRef<void(std::size_t index, unsigned worker)> task);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace troupe
