// A state machine whose states are strings, looked up in a table.
const MOODS = #{
    calm: #{ next: "curious", seconds: 0.6, speed: 0.0 },
    curious: #{ next: "scared", seconds: 0.4, speed: 1.0 },
    scared: #{ next: "calm", seconds: 0.3, speed: -3.0 },
};

let mood = ["calm", "curious", "scared"][entity_index() % 3];
let held = (entity_index() % 10) * 0.03;
let visits = #{ calm: 0, curious: 0, scared: 0 };

fn update(dt) {
    held += dt;
    let rule = MOODS[mood];
    if held >= rule.seconds {
        held = 0.0;
        mood = rule.next;
        visits[mood] += 1;
    }
    if mood in ["curious", "scared"] { translate(rule.speed * dt, visits.calm * dt, 0); }
}
