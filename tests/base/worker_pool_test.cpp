#include "troupe/base/worker_pool.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <atomic>
#include <latch>
#include <stdexcept>
#include <thread>

namespace troupe {

TEST(WorkerPool, EveryTaskRunsOnceInEveryRound) {
    WorkerPool pool{3};
    for (std::size_t count = 0; count < 200; ++count) {
        std::vector<int> runs(count);
        pool.run(count, [&](std::size_t index, unsigned) { ++runs[index]; });
        ASSERT_THAT(runs, ::testing::Each(1));
    }
}

TEST(WorkerPool, AllWorkersRunAtOnceUnderTheirOwnNumbers) {
    WorkerPool pool{3};
    std::latch together{3};
    std::array<unsigned, 3> workers{};
    pool.run(3, [&](std::size_t index, unsigned worker) {
        workers[index] = worker;
        together.arrive_and_wait();
    });
    EXPECT_THAT(workers, ::testing::UnorderedElementsAre(0, 1, 2));
}

TEST(WorkerPool, APoolOfOneRunsInOrderOnTheCaller) {
    WorkerPool pool{1};
    const std::thread::id caller = std::this_thread::get_id();
    std::vector<std::size_t> order;
    pool.run(3, [&](std::size_t index, unsigned) {
        if (std::this_thread::get_id() == caller) order.push_back(index);
    });
    EXPECT_THAT(order, ::testing::ElementsAre(0, 1, 2));
}

TEST(WorkerPool, AnExceptionReachesTheCallerAndThePoolGoesOn) {
    WorkerPool pool{2};
    EXPECT_THROW(pool.run(100, [](std::size_t, unsigned) { throw std::runtime_error{"failed"}; }), std::runtime_error);
    std::atomic<int> done = 0;
    pool.run(100, [&](std::size_t, unsigned) { ++done; });
    EXPECT_EQ(done, 100);
}

} // namespace troupe
