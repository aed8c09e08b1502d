#include "troupe/script/worker.hpp"

#include "troupe/script/transform_placer.hpp"
#include "troupe/world/scene_state.hpp"

#include <algorithm>
#include <bit>

namespace troupe::script {
namespace {

constexpr std::size_t cache_line = 64;

void prefetch_head(const ScriptGroup* variables) {
    const auto address = std::bit_cast<std::uintptr_t>(variables);
    for (const std::size_t line : {0, 1, 2})
        __builtin_prefetch(std::bit_cast<const void*>(address + (line * cache_line)));
}

void prefetch(const InstanceGroup& group, bool with_handles) {
    const auto* bytes = reinterpret_cast<const std::byte*>(&group);
    // Its handles come last, and lanes do not read them while its transforms stay where they were.
    const auto before_handles = static_cast<std::size_t>(std::as_bytes(group.handles()).data() - bytes);
    const std::size_t wanted = with_handles ? sizeof(InstanceGroup) : before_handles + cache_line;
    for (std::size_t offset = 0; offset < wanted; offset += cache_line) __builtin_prefetch(bytes + offset);
}

/// In a crowd that is being replaced, a start is for a row or two of each group, and is mostly waiting for memory. Each
/// step needs what the last one fetched.
void prefetch_starts(std::span<InstanceGroup* const> groups, const Scene& scene) {
    const auto each_first_row = [&](const auto& visit) {
        for (const InstanceGroup* group : groups) {
            if (const RowSet rows = group->waiting(); rows.any()) visit(*group, rows.first());
        }
    };
    for (const InstanceGroup* group : groups) group->prefetch(0);
    each_first_row([](const InstanceGroup& group, std::size_t row) {
        group.prefetch(row);
        if (group.variables() != nullptr) group.variables()->prefetch();
    });
    each_first_row([&](const InstanceGroup& group, std::size_t /*row*/) {
        if (group.variables() != nullptr) group.variables()->prefetch_further();
        group.waiting().each(
            [&](std::size_t row) { detail::SceneState::of(scene).table.prefetch(group.handles()[row]); });
    });
}

} // namespace

Worker::Worker(Pass& pass, unsigned number)
    : pass_(&pass), number_(number), transforms_(pass.scene), call_(pass, transforms_, queue, failures),
      lanes_(pass, transforms_, queue.field_writes()) {}

template <class Work>
void Worker::for_each_group(Groups groups, Purpose purpose, const Work& work) {
    for (std::size_t index = 0; index < groups.size(); ++index) {
        // Running this group reads the next one and its variables, to find out what to prefetch.
        if (index + 3 < groups.size()) prefetch(*groups[index + 3], queue.has_commands());
        if (index + 2 < groups.size()) prefetch_head(groups[index + 2]->variables());
        group_ = groups[index];
        next_ = index + 1 < groups.size() ? groups[index + 1] : nullptr;
        // One that says farewell may be gone from the scene already, which its group has yet to hear of.
        TransformMemo unknown;
        transforms_.open(group_->handles(), purpose == Purpose::Farewell ? unknown : group_->transforms, is_staging_);
        call_.open(*group_);
        work();
        const bool used = transforms_.close();
        if (purpose != Purpose::Update) continue;
        group_->transforms.used = used;
        if (used && TransformPlacer::wants_place(*group_)) unplaced.push_back(group_);
    }
    call_.publish();
}

void Worker::start(Groups groups) {
    const Build& build = *groups.front()->script().build();
    prefetch_starts(groups, pass_->scene);
    for_each_group(groups, Purpose::Start, [&] {
        if (const RowSet migrating = group_->take_migrating(); migrating.any()) {
            rows_ = migrating.rows();
            run(ScriptHook::Migrate);
            // A script that is written while it runs may gain its `init` in a reload.
            initialise(migrating);
            rows_ = migrating.rows();
            run_if_able(ScriptHook::Reload);
        }

        const RowSet starting = group_->start_waiting(pass_->app);
        rows_ = starting.rows();
        if (build.failure) return refuse(build.failure);
        run(ScriptHook::TopLevel);
        initialise(starting);
        if (!group_->script().has_run_away()) group_->note_started_well(starting);
    });
}

void Worker::initialise(RowSet rows) {
    if (!rows.any() || !group_->script().has_hook(ScriptHook::Init)) return;
    const RowSet taken = group_->take_uninitialised(rows);
    rows_ = taken.rows();
    run(ScriptHook::Init);
    if (!group_->script().has_run_away()) group_->note_started_well(taken);
}

void Worker::refuse(const SharedError& error) {
    const auto number_of = [&](std::size_t row) { return pass_->scene.creation_number(group_->handles()[row]); };
    std::size_t first = 0;
    std::uint64_t count = 0;
    vm::for_each_row(rows_, [&](std::size_t row) {
        group_->pause(row, error);
        if (count++ == 0 || number_of(row) < number_of(first)) first = row;
    });
    if (count != 0) failures.add({.first = group_->caller(first, pass_->scene), .error = error, .count = count});
}

Worker::Counts Worker::fixed_update(Groups groups) {
    Counts counts;
    for_each_group(groups, Purpose::Update, [&] { tick(ScriptHook::FixedUpdate, counts); });
    return counts;
}

Worker::Counts Worker::update(Groups groups) {
    const bool has_update = groups.front()->script().has_hook(ScriptHook::Update);
    const bool has_mail = !pass_->mail.messages.empty();
    Counts counts;
    for_each_group(groups, Purpose::Update, [&] {
        if (has_mail) deliver_mail();
        if (Agenda* agenda = group_->agenda()) run_agenda(*agenda);
        if (has_update) tick(ScriptHook::Update, counts);
    });
    return counts;
}

void Worker::say_farewell(Groups groups) {
    for_each_group(groups, Purpose::Farewell, [&] {
        rows_ = group_->leaving();
        run(ScriptHook::Destroy);
    });
}

void Worker::deliver_mail() {
    const Mail& mail = pass_->mail;
    const std::vector<Letter> inbox = std::exchange(group_->inbox, {});
    auto letter = inbox.begin();
    // Letters that follow one another, for different rows and the same hook, make one run.
    const auto deliver_letters_before = [&](std::uint32_t end) {
        while (letter != inbox.end() && letter->message < end) {
            const ScriptHook hook = mail.messages[letter->message].hook;
            rows_.fill(0);
            for (; letter != inbox.end() && letter->message < end; ++letter) {
                const Message& message = mail.messages[letter->message];
                if (message.hook != hook || rows_[letter->row] != 0) break;
                rows_[letter->row] = 1;
                messages_[letter->row] = &message;
            }
            run_if_able(hook);
        }
    };

    const ScriptUnit& script = group_->script();
    for (const std::uint32_t index :
         script.has_any_hook(mail.hooks) ? mail.broadcasts : std::span<const std::uint32_t>{}) {
        const Message& message = mail.messages[index];
        if (!script.has_hook(message.hook)) continue;
        deliver_letters_before(index);
        rows_ = group_->running();
        messages_.fill(&message);
        run_if_able(message.hook);
    }
    deliver_letters_before(UINT32_MAX);
}

void Worker::run_agenda(Agenda& agenda) {
    const std::optional<GroupRows> due = agenda.due_rows(group_->running(), pass_->clock);
    if (!due) return;
    // Each round gives every row the next call that `prepare` has for it.
    const auto run_rounds = [&](ScriptHook hook, const auto& prepare) {
        GroupRows left = *due;
        for (std::size_t round = 0; vm::count_rows(left) != 0; ++round) {
            vm::for_each_row(GroupRows{left}, [&](std::size_t row) {
                if (group_->running()[row] == 0 || !prepare(row, round)) left[row] = 0;
            });
            rows_ = left;
            run(hook);
        }
    };

    run_rounds(ScriptHook::Resume, [&](std::size_t row, std::size_t /*round*/) {
        const std::optional<Agenda::Wait> wait = agenda.take_due_wait(row, pass_->clock, pass_->frame);
        if (!wait) return false;
        timers_and_tokens_[row] = wait->token;
        resumed_hooks_[row] = wait->hook;
        return true;
    });
    vm::for_each_row(*due, [&](std::size_t row) { agenda.finish_timers(row, pass_->clock, pass_->frame); });
    if (!group_->script().has_hook(ScriptHook::Timer)) return;
    run_rounds(ScriptHook::Timer, [&](std::size_t row, std::size_t round) {
        const std::span<const std::string> names = agenda.finished(row, pass_->frame);
        if (round < names.size()) timers_and_tokens_[row] = names[round];
        return round < names.size();
    });
}

void Worker::tick(ScriptHook hook, Counts& counts) {
    rows_ = group_->running();
    if (const Agenda* agenda = group_->agenda()) agenda->exclude_suspended(hook, rows_);
    counts.calls += vm::count_rows(rows_);
    counts.in_lanes += run(hook);
}

void Worker::run_if_able(ScriptHook hook) {
    if (!group_->script().has_hook(hook)) return;
    for (std::size_t row = 0; row < script_group_size; ++row) rows_[row] &= group_->running()[row];
    run(hook);
}

std::size_t Worker::run(ScriptHook hook) {
    if (pass_->population.is_active()) fail_unpopulated();
    if (vm::count_rows(rows_) == 0 || group_->script().has_run_away()) return 0;
    hook_ = hook;
    return group_->assure_variables().run(hook, *this);
}

void Worker::fail_unpopulated() {
    vm::for_each_row(GroupRows{rows_}, [&](std::size_t row) {
        const std::string& error = pass_->population.of(group_->handles()[row]).error;
        if (error.empty()) return;
        rows_[row] = 0;
        call_.begin(row, nullptr);
        call_.fail(
            {.phase = Phase::Runtime, .code = "HostException", .message = error, .file = group_->script().path()},
            false);
    });
}

std::span<const ScriptValue> Worker::arguments(std::size_t row) const {
    if (hook_ == ScriptHook::Timer || hook_ == ScriptHook::Resume) return {&timers_and_tokens_[row], 1};
    return is_message_hook(hook_) ? messages_[row]->arguments : std::span<const ScriptValue>{};
}

vm::LaneHost* Worker::lanes() {
    if (!pass_->batch) return nullptr;
    lanes_.open(*group_, next_);
    return &lanes_;
}

WorldContext& Worker::peek(std::size_t row, const CallSite& site) {
    call_.begin(row, &site, &lanes_);
    return call_;
}

WorldContext* Worker::begin_call(std::size_t row, const CallSite& site) {
    if (group_->script().has_run_away()) return nullptr;
    // A command needs these, and where some calls have queued one, so will more.
    if (queue.has_commands()) detail::SceneState::of(pass_->scene).prefetch_identity(group_->handles()[row]);
    call_.begin(row, &site);
    return &call_;
}

void Worker::end_call() {
    call_.end();
    rows_[call_.row()] &= group_->running()[call_.row()];
}

void Worker::fail_call(Diagnostic error, bool passed_limit) {
    call_.fail(std::move(error), passed_limit);
    rows_[call_.row()] = 0;
}

bool Worker::suspend_call(double seconds, std::int64_t token) {
    return call_.suspend(hook_ == ScriptHook::Resume ? resumed_hooks_[call_.row()] : hook_, seconds, token);
}

} // namespace troupe::script
