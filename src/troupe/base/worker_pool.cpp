#include "troupe/base/worker_pool.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace troupe {

struct WorkerPool::State {
    std::mutex mutex;
    std::condition_variable_any wake;
    std::condition_variable idle;
    /// Null once the caller has run out of tasks, so that a worker that wakes late is not waited for.
    const FunctionRef<void(std::size_t, unsigned)>* task = nullptr;
    std::size_t count = 0;
    std::atomic<std::size_t> next = 0;
    std::uint64_t round = 0;
    unsigned busy = 0;
    std::exception_ptr failure;
    /// Last, so that the threads are joined before the rest is destroyed.
    std::vector<std::jthread> threads;

    void drain(FunctionRef<void(std::size_t, unsigned)> job, unsigned worker) {
        try {
            for (std::size_t index = next++; index < count; index = next++) job(index, worker);
        } catch (...) {
            const std::scoped_lock lock{mutex};
            if (!failure) failure = std::current_exception();
        }
    }

    void serve(const std::stop_token& stop, unsigned worker) {
        std::uint64_t seen = 0;
        std::unique_lock lock{mutex};
        while (wake.wait(lock, stop, [&] { return task != nullptr && round != seen; })) {
            seen = round;
            const auto job = *task;
            ++busy;
            lock.unlock();
            drain(job, worker);
            lock.lock();
            if (--busy == 0) idle.notify_one();
        }
    }
};

WorkerPool::WorkerPool(unsigned workers) : state_(std::make_unique<State>()) {
    if (workers == 0) workers = std::max(std::thread::hardware_concurrency(), 1U);
    for (unsigned worker = 1; worker < workers; ++worker) {
        state_->threads.emplace_back(
            [state = state_.get(), worker](const std::stop_token& stop) { state->serve(stop, worker); });
    }
}

WorkerPool::~WorkerPool() = default;

unsigned WorkerPool::size() const {
    return static_cast<unsigned>(state_->threads.size()) + 1;
}

void WorkerPool::run(std::size_t count, FunctionRef<void(std::size_t, unsigned)> task) {
    State& state = *state_;
    if (count <= 1 || state.threads.empty()) {
        for (std::size_t index = 0; index < count; ++index) task(index, 0);
        return;
    }
    std::unique_lock lock{state.mutex};
    state.task = &task;
    state.count = count;
    state.next = 0;
    ++state.round;
    lock.unlock();
    state.wake.notify_all();

    state.drain(task, 0);

    lock.lock();
    state.task = nullptr;
    state.idle.wait(lock, [&] { return state.busy == 0; });
    if (state.failure) std::rethrow_exception(std::exchange(state.failure, nullptr));
}

} // namespace troupe
