// What the operations of the IR mean, as WebAssembly. A helper takes the addresses of cells: first the one to write,
// which may be one of those that it reads. One that can fail returns the status, and leaves it in `$status` too.
//
// Tags: 0 nil, 1 Bool, 2 Int, 3 Float, 4 String, 5 Vec3, 6 Entity.
// Statuses: 1 ExecutionLimitExceeded, 4 DivisionByZero, 5 TypeError.

#include "troupe/graph_wasm/runtime.hpp"

namespace troupe::wasm {

std::string_view runtime_text() {
    return R"wat(
(import "troupe" "call" (func $host_call (param i32 i32 i32 i32) (result i32)))
(import "troupe" "join" (func $host_join (param i32 i32 i32) (result i32)))
(import "troupe" "random" (func $host_random (result f64)))
(import "troupe" "delay" (func $host_delay (param i32 f64) (result i32)))

(global $node (export "node") (mut i32) (i32.const 0))
(global $status (mut i32) (i32.const 0))
(global $ops_left (mut i32) (i32.const 0))

(func $report (param $status i32) (result i32)
  (global.set $status (local.get $status))
  (local.get $status))

(func $charge (param $count i32) (result i32)
  (if (i32.lt_s (global.get $ops_left) (local.get $count)) (then (return (call $report (i32.const 1)))))
  (global.set $ops_left (i32.sub (global.get $ops_left) (local.get $count)))
  (i32.const 0))

;; ---- Cells

(func $copy (param $to i32) (param $from i32)
  (i32.store (local.get $to) (i32.load (local.get $from)))
  (i64.store offset=8 (local.get $to) (i64.load offset=8 (local.get $from)))
  (i64.store offset=16 (local.get $to) (i64.load offset=16 (local.get $from)))
  (i64.store offset=24 (local.get $to) (i64.load offset=24 (local.get $from))))

(func $set (param $to i32) (param $tag i32) (param $payload i64)
  (i32.store (local.get $to) (local.get $tag))
  (i64.store offset=8 (local.get $to) (local.get $payload)))

(func $set_bool (param $to i32) (param $value i32)
  (i32.store (local.get $to) (i32.const 1))
  (i64.store offset=8 (local.get $to) (i64.extend_i32_u (local.get $value))))

(func $set_float (param $to i32) (param $value f64)
  (i32.store (local.get $to) (i32.const 3))
  (f64.store offset=8 (local.get $to) (local.get $value)))

(func $set_vec3 (param $to i32) (param $x f32) (param $y f32) (param $z f32)
  (i32.store (local.get $to) (i32.const 5))
  (f64.store offset=8 (local.get $to) (f64.promote_f32 (local.get $x)))
  (f64.store offset=16 (local.get $to) (f64.promote_f32 (local.get $y)))
  (f64.store offset=24 (local.get $to) (f64.promote_f32 (local.get $z))))

;; The tags of two cells as a set: bit n stands for tag n.
(func $tags (param $a i32) (param $b i32) (result i32)
  (i32.or (i32.shl (i32.const 1) (i32.load (local.get $a))) (i32.shl (i32.const 1) (i32.load (local.get $b)))))

;; The payload as an integer, and 0 for nil.
(func $int (param $cell i32) (result i64)
  (select (i64.load offset=8 (local.get $cell)) (i64.const 0) (i32.load (local.get $cell))))

;; Of nil, an Int or a Float.
(func $float (param $cell i32) (result f64)
  (if (result f64) (i32.eq (i32.load (local.get $cell)) (i32.const 3))
    (then (f64.load offset=8 (local.get $cell)))
    (else (f64.convert_i64_s (call $int (local.get $cell))))))

;; The part of a Vec3 at that offset. A number stands for all three.
(func $part (param $cell i32) (param $offset i32) (result f32)
  (f32.demote_f64
    (if (result f64) (i32.eq (i32.load (local.get $cell)) (i32.const 5))
      (then (f64.load (i32.add (local.get $cell) (local.get $offset))))
      (else (call $float (local.get $cell))))))

;; ---- Conversions

;; Through a free cell, since a host may write its result before it has read all that it was given.
(func $join (param $to i32) (param $a i32) (param $b i32) (result i32)
  (drop (call $report (call $host_join (local.get $a) (local.get $b) (global.get $scratch))))
  (call $copy (local.get $to) (global.get $scratch))
  (global.get $status))

(func $convert (param $to i32) (param $from i32) (param $wanted i32) (result i32) (local $tag i32)
  (local.set $tag (i32.load (local.get $from)))
  (block $done
    (block $refuse
      (block $same
        (br_if $same (i32.eq (local.get $tag) (local.get $wanted)))
        (if (i32.eq (local.get $wanted) (i32.const 6))
          (then (br_if $same (i32.eq (local.get $tag) (i32.const 4))) (br $refuse)))
        (if (i32.eq (local.get $wanted) (i32.const 4))
          (then (return (call $join (local.get $to) (local.get $from) (global.get $nil)))))
        ;; The payload of nil's cell is all zeros: false, 0, 0.0 or the zero Vec3.
        (if (i32.eqz (local.get $tag))
          (then
            (call $copy (local.get $to) (global.get $nil))
            (i32.store (local.get $to) (local.get $wanted))
            (br $done)))
        (if (i32.and (i32.eq (local.get $tag) (i32.const 2)) (i32.eq (local.get $wanted) (i32.const 3)))
          (then (call $set_float (local.get $to) (call $float (local.get $from))) (br $done)))
        (br_if $refuse (i32.or (i32.ne (local.get $tag) (i32.const 3)) (i32.ne (local.get $wanted) (i32.const 2))))
        (call $set (local.get $to) (i32.const 2) (i64.trunc_sat_f64_s (f64.load offset=8 (local.get $from))))
        (br $done))
      (call $copy (local.get $to) (local.get $from))
      (br $done))
    (return (call $report (i32.const 5))))
  (i32.const 0))

;; ---- Arithmetic. `$op` is 0 Add, 1 Subtract, 2 Multiply, 3 Divide or 4 Lerp, which alone reads `$t`.

(func $on_ints (param $op i32) (param $a i64) (param $b i64) (result i64)
  (block $multiply (block $subtract (block $add (br_table $add $subtract $multiply (local.get $op)))
    (return (i64.add (local.get $a) (local.get $b))))
    (return (i64.sub (local.get $a) (local.get $b))))
  (i64.mul (local.get $a) (local.get $b)))

(func $on_floats (param $op i32) (param $a f64) (param $b f64) (param $t f64) (result f64)
  (block $lerp (block $divide (block $multiply (block $subtract (block $add
    (br_table $add $subtract $multiply $divide $lerp (local.get $op)))
    (return (f64.add (local.get $a) (local.get $b))))
    (return (f64.sub (local.get $a) (local.get $b))))
    (return (f64.mul (local.get $a) (local.get $b))))
    (if (f64.eq (local.get $b) (f64.const 0)) (then (global.set $status (i32.const 4))))
    (return (f64.div (local.get $a) (local.get $b))))
  (f64.add (local.get $a) (f64.mul (f64.sub (local.get $b) (local.get $a)) (local.get $t))))

(func $on_parts (param $op i32) (param $left i32) (param $right i32) (param $t f64) (param $offset i32) (result f32)
  (local $a f32) (local $b f32)
  (local.set $a (call $part (local.get $left) (local.get $offset)))
  (local.set $b (call $part (local.get $right) (local.get $offset)))
  (if (i32.eq (local.get $op) (i32.const 4))
    (then (return
      (f32.add (local.get $a) (f32.mul (f32.sub (local.get $b) (local.get $a)) (f32.demote_f64 (local.get $t)))))))
  ;; One operation in 64 bits, rounded, gives what it gives in 32.
  (f32.demote_f64
    (call $on_floats (local.get $op) (f64.promote_f32 (local.get $a)) (f64.promote_f32 (local.get $b)) (local.get $t))))

(func $arithmetic (param $to i32) (param $a i32) (param $b i32) (param $op i32) (param $t f64) (result i32)
  (local $tags i32)
  (local.set $tags (call $tags (local.get $a) (local.get $b)))
  ;; A Bool, a String or an Entity.
  (if (i32.and (local.get $tags) (i32.const 0x52))
    (then
      (if (i32.and (i32.eqz (local.get $op)) (i32.shr_u (local.get $tags) (i32.const 4)))
        (then (return (call $join (local.get $to) (local.get $a) (local.get $b)))))
      (return (call $report (i32.const 5)))))
  (if (i32.and (local.get $tags) (i32.const 0x20))
    (then
      (call $set_vec3 (local.get $to)
        (call $on_parts (local.get $op) (local.get $a) (local.get $b) (local.get $t) (i32.const 8))
        (call $on_parts (local.get $op) (local.get $a) (local.get $b) (local.get $t) (i32.const 16))
        (call $on_parts (local.get $op) (local.get $a) (local.get $b) (local.get $t) (i32.const 24)))
      (return (global.get $status))))
  (if (i32.or (i32.and (local.get $tags) (i32.const 0x08)) (i32.ge_u (local.get $op) (i32.const 3)))
    (then
      (call $set_float (local.get $to)
        (call $on_floats (local.get $op) (call $float (local.get $a)) (call $float (local.get $b)) (local.get $t))))
    (else
      (call $set (local.get $to) (i32.const 2)
        (call $on_ints (local.get $op) (call $int (local.get $a)) (call $int (local.get $b))))))
  (global.get $status))

(func $add (param $to i32) (param $a i32) (param $b i32) (result i32)
  (call $arithmetic (local.get $to) (local.get $a) (local.get $b) (i32.const 0) (f64.const 0)))

(func $subtract (param $to i32) (param $a i32) (param $b i32) (result i32)
  (call $arithmetic (local.get $to) (local.get $a) (local.get $b) (i32.const 1) (f64.const 0)))

(func $multiply (param $to i32) (param $a i32) (param $b i32) (result i32)
  (call $arithmetic (local.get $to) (local.get $a) (local.get $b) (i32.const 2) (f64.const 0)))

(func $divide (param $to i32) (param $a i32) (param $b i32) (result i32)
  (call $arithmetic (local.get $to) (local.get $a) (local.get $b) (i32.const 3) (f64.const 0)))

(func $lerp (param $to i32) (param $a i32) (param $b i32) (param $t i32) (result i32)
  (call $arithmetic (local.get $to) (local.get $a) (local.get $b) (i32.const 4) (f64.load offset=8 (local.get $t))))

;; Not `f64.max` and `f64.min`, which differ for NaN and for zeros of two signs.
(func $clamp (param $to i32) (param $value i32) (param $min i32) (param $max i32) (local $x f64) (local $bound f64)
  (local.set $x (f64.load offset=8 (local.get $value)))
  (local.set $bound (f64.load offset=8 (local.get $min)))
  (if (f64.lt (local.get $x) (local.get $bound)) (then (local.set $x (local.get $bound))))
  (local.set $bound (f64.load offset=8 (local.get $max)))
  (if (f64.gt (local.get $x) (local.get $bound)) (then (local.set $x (local.get $bound))))
  (call $set_float (local.get $to) (local.get $x)))

(func $random_range (param $to i32) (param $min i32) (param $max i32)
  (call $set_float (local.get $to)
    (call $on_floats (i32.const 4)
      (f64.load offset=8 (local.get $min)) (f64.load offset=8 (local.get $max)) (call $host_random))))

;; ---- Conditions

(func $is_equal (param $a i32) (param $b i32) (result i32) (local $tags i32)
  (local.set $tags (call $tags (local.get $a) (local.get $b)))
  ;; Two Floats, or a Float and an Int.
  (if (i32.eq (i32.or (local.get $tags) (i32.const 0x04)) (i32.const 0x0C))
    (then (return (f64.eq (call $float (local.get $a)) (call $float (local.get $b))))))
  (if (i32.ne (i32.load (local.get $a)) (i32.load (local.get $b))) (then (return (i32.const 0))))
  (if (i32.eq (local.get $tags) (i32.const 0x20))
    (then (return
      (i32.and (f64.eq (f64.load offset=8 (local.get $a)) (f64.load offset=8 (local.get $b)))
        (i32.and (f64.eq (f64.load offset=16 (local.get $a)) (f64.load offset=16 (local.get $b)))
                 (f64.eq (f64.load offset=24 (local.get $a)) (f64.load offset=24 (local.get $b))))))))
  (i64.eq (call $int (local.get $a)) (call $int (local.get $b))))

(func $equal (param $to i32) (param $a i32) (param $b i32)
  (call $set_bool (local.get $to) (call $is_equal (local.get $a) (local.get $b))))

(func $not_equal (param $to i32) (param $a i32) (param $b i32)
  (call $set_bool (local.get $to) (i32.eqz (call $is_equal (local.get $a) (local.get $b)))))

;; Of two Ints or two Floats.
(func $less (param $to i32) (param $a i32) (param $b i32)
  (call $set_bool (local.get $to)
    (if (result i32) (i32.eq (i32.load (local.get $a)) (i32.const 2))
      (then (i64.lt_s (i64.load offset=8 (local.get $a)) (i64.load offset=8 (local.get $b))))
      (else (f64.lt (f64.load offset=8 (local.get $a)) (f64.load offset=8 (local.get $b)))))))

(func $greater (param $to i32) (param $a i32) (param $b i32)
  (call $less (local.get $to) (local.get $b) (local.get $a)))

(func $and (param $to i32) (param $a i32) (param $b i32)
  (call $set_bool (local.get $to) (i32.and (i32.load offset=8 (local.get $a)) (i32.load offset=8 (local.get $b)))))

(func $or (param $to i32) (param $a i32) (param $b i32)
  (call $set_bool (local.get $to) (i32.or (i32.load offset=8 (local.get $a)) (i32.load offset=8 (local.get $b)))))

(func $not (param $to i32) (param $a i32)
  (call $set_bool (local.get $to) (i32.eqz (i32.load offset=8 (local.get $a)))))

;; ---- The host

(func $call (param $to i32) (param $name i32) (param $args i32) (param $count i32) (result i32)
  (drop (call $report (call $host_call (local.get $name) (local.get $args) (local.get $count) (global.get $scratch))))
  (call $copy (local.get $to) (global.get $scratch))
  (global.get $status))

(func $delay (param $entry i32) (param $seconds i32) (result i32)
  (call $report (call $host_delay (local.get $entry) (f64.load offset=8 (local.get $seconds)))))
)wat";
}

} // namespace troupe::wasm
